use go_board::{Color, Symmetry};
use go_patterns::{FusekiKind, fuseki_moves};

use crate::{game, point, random_games};

fn at(moves: &str, name: &str, strength: u8) -> Option<(FusekiKind, u8)> {
    let found = fuseki_moves(game(moves).board(), Color::Black, |_| strength);
    found
        .iter()
        .find(|it| it.point == point(name))
        .map(|it| (it.kind, it.value))
}

#[test]
fn corners_have_harukas_values() {
    assert_eq!(
        fuseki_moves(game("").board(), Color::Black, |_| 50).len(),
        12
    );
    assert_eq!(at("R16 D4", "Q4", 50), Some((FusekiKind::StarPoint, 18)));
    assert_eq!(at("R16 D4", "C16", 50), Some((FusekiKind::ThreeFour, 18)));
    assert_eq!(at("R16 D4", "F3", 50), Some((FusekiKind::Kakari, 17)));
    assert_eq!(at("R16 D4", "P17", 50), Some((FusekiKind::Enclosure, 16)));
    assert_eq!(at("R16 D4", "Q17", 50), None);
}

#[test]
fn a_weak_stone_extends_narrowly_and_urgently() {
    let moves = "F3 D4 pass Q4";
    assert_eq!(at(moves, "J3", 0), Some((FusekiKind::Extension, 13)));
    assert_eq!(at(moves, "M3", 100), Some((FusekiKind::Extension, 10)));
    assert_eq!(at(moves, "M3", 0), None);
}

#[test]
fn a_split_is_worth_more_in_a_wider_gap_between_weaker_stones() {
    assert_eq!(
        at("pass D4 pass Q4", "K3", 100),
        Some((FusekiKind::Split, 11))
    );
    assert_eq!(
        at("pass C4 pass R4", "K3", 0),
        Some((FusekiKind::Split, 15))
    );
    assert_eq!(at("pass G3 pass N3", "K3", 50), None);
}

#[test]
fn moves_are_legal_in_range_and_turn_with_the_board() {
    for game in random_games() {
        let (board, turn) = (game.board(), Symmetry::ALL[5]);
        let turned = fuseki_moves(&board.transformed(turn).inverted(), Color::White, |_| 255);
        for it in fuseki_moves(board, Color::Black, |_| 255) {
            assert!(board.is_legal(Color::Black, it.point) && (8..=18).contains(&it.value));
            let twin = (turn.apply(board.size(), it.point), it.value);
            assert!(turned.iter().any(|it| (it.point, it.value) == twin));
        }
    }
}
