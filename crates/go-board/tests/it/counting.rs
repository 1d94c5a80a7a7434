use go_board::{Color, Game, Komi, Rules, Size, fixed_handicap};

use crate::{game, play, points};

const FINISHED: &str = ". O . O X . .
                        . O . O X . .
                        . O X O X O .
                        . O . O X O .
                        . O . O X . .
                        . O . O X . .
                        . O . O X . .";

const SEKI: &str = ". X . O . O X . .
                    X X X O O O X . .
                    O O O X X X X . .
                    . . O X . . . . .
                    . . O X . . . . .
                    . . O X . . . . .
                    . . O X . . . . .
                    . . O X . . . . .
                    . . O X . . . . .";

#[test]
fn area_counts_stones_and_territory_counts_prisoners() {
    let count = |rules| game(FINISHED).with_rules(rules).score(points("C5 F5"));
    let (area, territory) = (count(Rules::CHINESE), count(Rules::JAPANESE));
    assert_eq!(area.dead(), points("C5 F5 F4"));
    assert_eq!(
        area.to_string(),
        "Black: 14 territory + 7 stones = 21\nWhite: 14 territory + 14 stones + 7.5 komi = 35.5"
    );
    assert_eq!(
        territory.to_string(),
        "Black: 14 territory + 2 prisoners = 16\nWhite: 14 territory + 1 prisoner + 7.5 komi = 22.5"
    );
    assert_eq!(
        [area.margin().to_string(), territory.margin().to_string()],
        ["W+14.5", "W+6.5"]
    );
}

#[test]
fn eyes_in_seki_count_as_area_but_not_as_territory() {
    let game = game(SEKI);
    assert_eq!(
        game.board().seki(points("")),
        points("B9 A8 B8 C8 D9 D8 E8 F8 F9")
    );
    let eyes = |rules| {
        let score = game.clone().with_rules(rules).score(points(""));
        (score.territory(Color::Black) | score.territory(Color::White)) & points("A9 C9 E9")
    };
    assert_eq!(eyes(Rules::CHINESE), points("A9 E9"));
    assert_eq!(eyes(Rules::JAPANESE), points(""));
}

#[test]
fn unfilled_neutral_points_make_no_seki() {
    let game = game(
        ". X . O .
         X X . O O
         . X . O .
         X X . O .
         . X . O .",
    );
    assert!(game.board().seki(points("")).is_empty());
    assert_eq!(
        game.with_rules(Rules::JAPANESE)
            .with_komi(Komi::ZERO)
            .score(points(""))
            .margin()
            .to_string(),
        "W+1"
    );
}

#[test]
fn handicap_compensation_follows_the_rules() {
    let mut placed = Game::new(Size::NINE);
    placed
        .place_handicap(&fixed_handicap(Size::NINE, 3).unwrap())
        .unwrap();
    let mut played = Game::new(Size::NINE);
    play(&mut played, "b C3, b G7, b C7, w E5, b G3").unwrap();
    for game in [placed, played] {
        let points = [
            Rules::CHINESE,
            Rules::AGA,
            Rules::JAPANESE,
            Rules::NEW_ZEALAND,
        ]
        .map(|rules| {
            game.clone()
                .with_rules(rules)
                .score(points(""))
                .tally(Color::White)
                .compensation
        });
        assert_eq!(points, [3, 2, 0, 0]);
    }
}

#[test]
fn white_may_pass_between_handicap_stones() {
    let mut game = Game::new(Size::NINE);
    play(&mut game, "b C3, w pass, b G7, w pass, b C7, w E5, b G3").unwrap();
    assert_eq!(game.handicap(), 0);
    assert_eq!(game.with_passes_in_handicap().handicap(), 3);
}

#[test]
fn a_position_sent_as_moves_is_no_handicap() {
    let mut game = Game::new(Size::NINE);
    play(&mut game, "b C3, b G7, w E5, w G3").unwrap();
    assert_eq!(game.handicap(), 0);
}

#[test]
fn a_whole_komi_can_draw() {
    let game = game(FINISHED).with_komi(Komi::new(-7.0).unwrap());
    let margin = game.score(points("C5 F5")).margin();
    assert_eq!((margin.winner(), margin.to_string().as_str()), (None, "0"));
}
