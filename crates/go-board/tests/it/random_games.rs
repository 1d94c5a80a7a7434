use go_board::{
    Board, Color, Counting, Game, Komi, Margin, Move, Point, PointSet, Rules, Size, Symmetry,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::plain::{Place, Plain};

const PRESETS: [Rules; 5] = [
    Rules::CHINESE,
    Rules::JAPANESE,
    Rules::AGA,
    Rules::NEW_ZEALAND,
    Rules::TROMP_TAYLOR,
];

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn set(places: Vec<Place>) -> PointSet {
    places
        .into_iter()
        .map(|(x, y)| Point::new(x, y).unwrap())
        .collect()
}

fn assert_same(game: &Game, plain: &Plain) {
    let board = game.board();
    for point in game.size().points() {
        let place = (point.column(), point.row());
        assert_eq!(board.stone(point), plain.grid[place.0][place.1]);
    }
    for chain in board.chains() {
        let place = (chain.anchor().column(), chain.anchor().row());
        let liberties = set(plain.liberties(place));
        assert_eq!(chain.stones(), set(plain.flood(place).0));
        assert_eq!(
            (chain.liberties(), chain.liberty_count()),
            (liberties, liberties.len())
        );
        assert_eq!(chain.stone_count(), chain.stones().len());
    }
    assert_eq!(
        board
            .chains()
            .map(|chain| chain.stone_count())
            .sum::<usize>(),
        board.occupied().len()
    );
    assert_eq!(
        Color::BOTH.map(|color| game.prisoners(color)),
        plain.prisoners
    );
}

/// Everything about a board that undo must restore, the order of stones included.
fn fingerprint(board: &Board) -> (u64, Vec<(Vec<Point>, usize)>) {
    (
        board.situation_hash(Color::Black),
        board
            .chains()
            .map(|chain| (chain.iter().collect(), chain.liberty_count()))
            .collect(),
    )
}

/// Most moves go to empty points, so that large boards fill up too.
fn pick(board: &Board, draw: usize) -> Move {
    let from = if draw.is_multiple_of(16) {
        board.size().points()
    } else {
        board.empty_points()
    };
    from.iter()
        .nth(draw / 16 % (from.len() + 1))
        .map_or(Move::Pass, Move::Play)
}

fn compare(lines: usize, rules: Rules, draws: &[usize]) {
    let mut game = Game::new(Size::new(lines).unwrap())
        .with_rules(rules)
        .with_komi(Komi::ZERO);
    let (mut plain, mut earlier) = (Plain::new(lines), Vec::new());
    for &draw in draws {
        let (color, mv, before) = (
            game.to_move(),
            pick(game.board(), draw),
            game.board().snapshot(),
        );
        let expected = match mv.point() {
            Some(point) => plain.play(rules, color, (point.column(), point.row())),
            None => {
                plain.pass(color);
                Ok(())
            }
        };
        assert_eq!(game.play(color, mv), expected, "{color} {mv} on {before:?}");
        assert_same(&game, &plain);
        if expected.is_ok() {
            earlier.push(fingerprint(&before));
        }
        if let (Ok(()), Some(point)) = (expected, mv.point()) {
            assert_eq!(before.hash_after(color, point), game.board().hash());
            assert_eq!(
                before.liberties_after(color, point),
                game.board()
                    .chain(point)
                    .map_or(PointSet::EMPTY, |chain| chain.liberties())
            );
        }
    }
    if rules.counting == Counting::Area {
        assert_eq!(
            game.score(PointSet::EMPTY).margin(),
            Margin::new(plain.lead(), Komi::ZERO)
        );
    }
    for symmetry in Symmetry::ALL {
        let back = game
            .board()
            .transformed(symmetry)
            .inverted()
            .transformed(symmetry.inverse())
            .inverted();
        assert_eq!((&back, back.hash()), (game.board(), game.board().hash()));
    }
    while game.undo().is_some() {
        assert_eq!(Some(fingerprint(game.board())), earlier.pop());
    }
    assert_same(&game, &Plain::new(lines));
    assert_eq!(game.playable(Color::Black), game.size().points());
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn small_boards_agree_with_a_plain_one(lines in 2..8usize, rules in 0..5usize, draws in prop::collection::vec(any::<usize>(), 0..200)) {
        compare(lines, PRESETS[rules], &draws);
    }
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn large_boards_agree_with_a_plain_one(lines in prop_oneof![8..19usize, Just(19)], rules in 0..5usize, draws in prop::collection::vec(any::<usize>(), 700)) {
        compare(lines, PRESETS[rules], &draws);
    }
}

proptest! {
    #![proptest_config(config(400))]

    /// Benson's theorem both ways: with the owner passing, pass-alive stones are never
    /// captured, and enough random attacks capture all the others.
    #[test]
    fn exactly_the_pass_alive_stones_survive(suicide: bool, draws in prop::collection::vec(any::<usize>(), 20..45), mut state: u64) {
        let rules = if suicide { Rules::NEW_ZEALAND } else { Rules::CHINESE };
        let mut game = Game::new(Size::new(5).unwrap()).with_rules(rules);
        for (turn, &draw) in draws.iter().enumerate() {
            let _ = game.play(if turn % 3 == 2 { Color::White } else { Color::Black }, pick(game.board(), draw));
        }
        let mut survivors = game.board().stones(Color::Black);
        for _ in 0..60 {
            let mut attack = Game::from_position(game.board(), Color::White).with_rules(rules);
            attack.play(Color::White, Move::Pass).unwrap();
            for _ in 0..150 {
                state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
                let _ = attack.play_allowing_repetition(Color::White, pick(attack.board(), (state >> 33) as usize));
                survivors &= attack.board().stones(Color::Black);
            }
        }
        prop_assert_eq!(game.pass_alive(Color::Black).stones(), survivors, "{:?}", game.board());
    }
}
