use go_board::{Board, Color, Point, PointSet, Size};
use go_tactics::{Ladders, Stones};
use proptest::prelude::*;

use crate::{at, board, cases, positions};

/// Attacks a stone on C3 that can be chased only towards T19, past these extra stones.
fn one_way(black: &[&str], white: &[&str]) -> Option<Point> {
    let set = |base: &[&str], more: &[&str]| {
        base.iter()
            .chain(more)
            .map(|name| at(name))
            .collect::<PointSet>()
    };
    let board = Board::from_stones(
        Size::NINETEEN,
        set(&["B3", "C2", "D2"], black),
        set(&["C3"], white),
    )
    .unwrap();
    Ladders::new(&board).attack(at("C3"))
}

#[test]
fn a_ladder_crosses_the_board() {
    assert_eq!(one_way(&[], &[]), Some(at("C4")));
}

#[test]
fn a_breaker_far_away_saves_the_stone() {
    assert_eq!(one_way(&[], &["R17"]), None);
    assert_eq!(one_way(&["P15"], &["R17"]), Some(at("C4")));
    assert_eq!(one_way(&[], &["D17"]), Some(at("C4")));
}

#[test]
fn the_prey_escapes_by_capturing_a_chaser() {
    let board = board(
        ". . . . . .
         . . . . . .
         . . . . . .
         . . O . . .
         . O X . . .
         X X O . X .",
    );
    assert_eq!(Ladders::new(&board).escape(at("C1")), Some(at("A2").into()));
}

#[test]
fn a_stone_in_a_ko_is_not_caught() {
    let board = board(
        ". . . . .
         . X O . .
         X O . O .
         . X O . .
         . . . . .",
    );
    assert_eq!(Ladders::new(&board).attack(at("B3")), None);
    assert_eq!(Ladders::new(&board).escape(at("B3")), Some(at("C3").into()));
}

#[test]
fn moves_can_be_tried_without_playing_them() {
    let board = board(
        ". . . . .
         . . . . .
         . . . . .
         . X X X .
         . X O . .",
    );
    let mut ladders = Ladders::new(&board);
    assert!(ladders.is_caught_after(Color::White, at("D1")));
    assert!(!ladders.is_caught_after(Color::White, at("C4")));
    assert!(!ladders.catches(Color::Black, at("E5"), at("B2")));
    assert!(ladders.catches(Color::Black, at("E1"), at("C1")));
    assert_eq!(ladders.attack(at("A5")), None);
    assert_eq!(ladders.escape(at("T19")), None);
}

/// A board that offers only what the trait demands.
struct Bare<'a>(&'a Board);

impl Stones for Bare<'_> {
    fn size(&self) -> Size {
        self.0.size()
    }

    fn stone(&self, point: Point) -> Option<Color> {
        self.0.stone(point)
    }
}

/// The slow twin: the same rules, played out on a real board.
fn slow_attack(board: &mut Board, prey: Point) -> bool {
    let chain = board.chain(prey).unwrap();
    let (hunter, alone, liberties) = (!chain.color(), chain.stone_count() == 1, chain.liberties());
    liberties.len() <= 2
        && liberties.iter().any(|point| {
            after(board, hunter, point, |board| match board.stone(prey) {
                None => !alone || board.liberty_count(point) > 1,
                Some(_) => board.ko(!hunter).is_none() && !slow_escape(board, prey),
            })
        })
}

fn slow_escape(board: &mut Board, prey: Point) -> bool {
    let chain = board.chain(prey).unwrap();
    let captures = chain
        .enemies()
        .iter()
        .filter_map(|enemy| board.chain(enemy)?.last_liberty());
    let (color, moves) = (chain.color(), chain.liberties() | captures.collect());
    moves
        .iter()
        .any(|point| after(board, color, point, |board| !slow_attack(board, prey)))
        || !slow_attack(board, prey)
}

/// Ignores the ko ban, and is false for a suicide.
fn after(
    board: &mut Board,
    color: Color,
    point: Point,
    ask: impl FnOnce(&mut Board) -> bool,
) -> bool {
    board.pass();
    let legal = board.play(color, point).is_ok();
    let answer = legal && ask(board);
    if legal {
        board.undo();
    }
    board.undo();
    answer
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn ladders_agree_with_the_slow_twin(board in positions(9)) {
        let mut scratch = board.snapshot();
        for chain in board.chains() {
            let stone = chain.anchor();
            let caught = slow_attack(&mut scratch, stone);
            prop_assert_eq!(Ladders::new(&board).attack(stone).is_some(), caught, "{}", stone);
            prop_assert_eq!(Ladders::new(&Bare(&board)).attack(stone).is_some(), caught);
            if chain.liberty_count() == 1 {
                prop_assert_eq!(Ladders::new(&board).escape(stone).is_some(), slow_escape(&mut scratch, stone));
            }
        }
    }

    #[test]
    fn no_move_outside_the_zone_changes_a_ladder(mut board in positions(9)) {
        let Some(stone) = board.chains().find(|chain| chain.liberty_count() == 2).map(|chain| chain.anchor()) else {
            return Ok(());
        };
        let mut ladders = Ladders::new(&board);
        let (answer, zone) = (ladders.attack(stone), ladders.zone());
        for (n, point) in (board.empty_points() - zone).iter().enumerate() {
            let _ = board.play(Color::BOTH[n % 2], point);
            prop_assert_eq!(Ladders::new(&board).attack(stone), answer);
        }
    }
}
