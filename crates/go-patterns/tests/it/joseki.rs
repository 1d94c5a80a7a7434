use std::collections::BTreeSet;

use go_board::{Color, Game, Size, Symmetry};
use go_engine::Seed;
use go_patterns::Joseki;

use crate::{game, point};

/// The window in which the book offers this move to the player whose turn it is.
fn window(game: &Game, at: &str) -> Option<usize> {
    let moves = Joseki::builtin().moves(game, game.to_move());
    moves
        .iter()
        .find(|it| it.point() == point(at))
        .map(|it| it.window())
}

#[test]
fn the_book_answers_in_every_corner_for_either_colour() {
    let game = game("D4 C3 C4");
    for symmetry in Symmetry::ALL {
        let turned =
            Game::from_position(&game.board().transformed(symmetry).inverted(), Color::Black);
        let moves = Joseki::builtin().moves(&turned, Color::Black);
        assert_eq!(moves[0].point(), symmetry.apply(game.size(), point("D3")));
        assert!(moves[0].is_immediate() && moves[0].permille() > 800);
    }
}

#[test]
fn a_stone_nearby_makes_a_match_only_promising() {
    assert_eq!(window(&game("D4 C3 C4 pass L11"), "D3"), Some(9));
    let crowded = game("D4 C3 C4 pass H8");
    assert_eq!(window(&crowded, "D3"), Some(7));
    let mut stream = Seed::new("x").stream("joseki", Color::White, 0);
    assert_eq!(
        Joseki::builtin().choose(&crowded, Color::White, &mut stream),
        None
    );
}

#[test]
fn transpositions_and_tenuki_are_known() {
    assert_eq!(window(&game("C4 C3 D4"), "D3"), Some(11));
    assert!(window(&game("D4 F3 Q16"), "C6").is_some());
}

#[test]
fn the_seed_chooses_among_several() {
    let choose = |seed: u32| {
        let mut stream = Seed::new(seed.to_string()).stream("joseki", Color::Black, 2);
        Joseki::builtin()
            .choose(&game("D4 C3"), Color::Black, &mut stream)
            .unwrap()
            .point()
    };
    assert_eq!(choose(1), choose(1));
    let chosen: BTreeSet<_> = (0..20).map(choose).collect();
    assert_eq!(chosen, [point("C4"), point("D3")].into());
}

#[test]
fn small_boards_have_none() {
    let mut game = Game::new(Size::NINE);
    game.play(Color::Black, point("D4").into()).unwrap();
    assert_eq!(Joseki::builtin().moves(&game, Color::White), []);
}
