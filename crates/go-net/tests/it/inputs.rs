//! What a network is shown.

use go_board::{Color, Game, Komi, PointSet, Rules, Size, Symmetry, fixed_handicap};
use go_eval::Evaluator;
use go_net::{Inputs, Network};

use crate::{played, position};

fn inputs(game: &Game) -> Inputs {
    Network::builtin().inputs(&position(game), Symmetry::ALL[0])
}

fn plane(game: &Game, number: usize) -> String {
    let inputs = inputs(game);
    let is_set = |&point: &_| inputs.planes()[inputs.index(point)] >> number & 1 == 1;
    game.size()
        .points()
        .iter()
        .filter(is_set)
        .collect::<PointSet>()
        .to_string()
}

fn game(diagram: &str) -> Game {
    Game::from_position(&diagram.parse().unwrap(), Color::Black)
}

#[test]
fn a_ladder_is_marked_until_a_stone_breaks_it() {
    let ladder = game(
        ". . . . . . .
         . . . . . . .
         . . . . . . .
         . . . . . . .
         . X . . . . .
         X O . . . . .
         . X X . . . .",
    );
    assert_eq!([14, 17].map(|it| plane(&ladder, it)), ["B2", ""]);
    let ladder = game(
        ". . . . . . .
         . . . . . . .
         . . . . . . .
         . . . . . . .
         . X O . . . .
         . . X X . . .
         . . . . . . .",
    );
    assert_eq!([14, 17].map(|it| plane(&ladder, it)), ["C3", "C4"]);
    let broken = played(ladder, "pass F5");
    assert_eq!([14, 15].map(|it| plane(&broken, it)), ["", "C3"]);
}

#[test]
fn only_provably_dead_stones_leave_the_area() {
    let game = game(
        ". O X O .
         X X X O .
         . X X O X
         X X X O .
         X X X O .",
    );
    assert_eq!(plane(&game, 19), "D1 D2 D3 D4 D5");
    assert!(plane(&game, 18).ends_with("A5 B5 C5"));
    assert_eq!(plane(&game.with_rules(Rules::JAPANESE), 18), "");
}

#[test]
fn komi_follows_the_way_of_counting() {
    let mut game = Game::new(Size::NINE).with_komi(Komi::from_halves(1));
    game.place_handicap(&fixed_handicap(Size::NINE, 3).unwrap())
        .unwrap();
    let game = played(game, "E5");
    let komi = |rules| 20.0 * inputs(&game.clone().with_rules(rules)).globals()[5];
    let rules = [
        Rules::CHINESE,
        Rules::AGA,
        Rules::TROMP_TAYLOR,
        Rules::JAPANESE,
    ];
    assert_eq!(rules.map(komi), [-3.5, -2.5, -0.5, -2.5]);
}

#[test]
fn a_pass_is_hidden_where_it_would_not_get_dead_stones_counted() {
    let game = played(Game::new(Size::NINE), "E5 pass");
    assert_eq!(
        (plane(&game, 10), inputs(&game).globals()[14]),
        (String::new(), 0.0)
    );
    let game = game.with_rules(Rules::TROMP_TAYLOR);
    assert_eq!(
        (plane(&game, 10), inputs(&game).globals()[14]),
        ("E5".to_owned(), 1.0)
    );
}

#[test]
fn komi_beyond_what_can_be_shown_still_counts() {
    let lead = |komi| {
        let game = Game::new(Size::new(5).unwrap()).with_komi(Komi::new(komi).unwrap());
        Network::builtin()
            .evaluate(&position(&game))
            .forecast()
            .lead(Color::Black)
    };
    assert!((lead(-190.0) - lead(-90.0) - 100.0).abs() < 0.01);
    assert!(lead(-90.0) > 60.0);
}
