use go_board::{Board, Color, IllegalMove, Move, Size};
use go_engine::{Seed, Stream};
use go_playout::{Batch, Instructions, Playout, Start};

fn stream() -> Stream {
    Seed::new("batches").stream("test", Color::Black, 0)
}

fn empty(lines: usize) -> Start {
    Start::new(&Board::new(Size::new(lines).unwrap()), Color::Black)
}

#[test]
fn all_instructions_give_identical_results() {
    for (lines, games) in [(2, 700), (5, 9), (9, 1500), (12, 130), (13, 600), (19, 600)] {
        let start = empty(lines);
        let first: Vec<Move> = start
            .board()
            .empty_points()
            .iter()
            .map(Move::Play)
            .cycle()
            .take(games)
            .collect();
        for batch in [
            Batch::new(&start, games),
            Batch::after(&start, &first).unwrap().with_ownership(),
        ] {
            let plain = batch
                .with_instructions(Instructions::Plain)
                .play(&mut stream());
            for instructions in Instructions::available() {
                assert!(
                    batch.with_instructions(instructions).play(&mut stream()) == plain,
                    "{instructions} on {lines}x{lines}"
                );
            }
        }
    }
}

/// The mean of a value, and the variance of that mean.
fn estimate(playouts: &[Playout], value: fn(Playout) -> f64) -> (f64, f64) {
    let count = playouts.len() as f64;
    let mean = playouts.iter().map(|&playout| value(playout)).sum::<f64>() / count;
    (
        mean,
        playouts
            .iter()
            .map(|&playout| (value(playout) - mean).powi(2))
            .sum::<f64>()
            / count
            / count,
    )
}

#[test]
fn bit_sliced_games_have_the_statistics_of_scalar_ones() {
    for lines in [3, 5, 9] {
        let (start, mut stream) = (empty(lines), stream());
        let sliced = Batch::new(&start, 100_000).play(&mut stream);
        // A batch this small is played on an ordinary board.
        let scalar: Vec<Playout> = (0..5000)
            .flat_map(|_| Batch::new(&start, 4).play(&mut stream).playouts().to_vec())
            .collect();
        let values: [fn(Playout) -> f64; 3] = [
            |game| game.moves() as f64,
            |game| game.lead().into(),
            |game| game.lead().abs().into(),
        ];
        for value in values {
            let (a, b) = (estimate(sliced.playouts(), value), estimate(&scalar, value));
            assert!(
                (a.0 - b.0).abs() < 4.0 * (a.1 + b.1).sqrt(),
                "{lines}x{lines}: {a:?} against {b:?}"
            );
        }
    }
}

#[test]
fn a_finished_position_is_counted_as_it_stands() {
    let board: Board = ". X O . O
                        X X O O O
                        . X X O .
                        X X X O O
                        X X X O O"
        .parse()
        .unwrap();
    for games in [1, 100] {
        let results = Batch::new(&Start::new(&board, Color::White), games)
            .with_ownership()
            .play(&mut stream());
        assert!(
            results
                .playouts()
                .iter()
                .all(|game| (game.lead(), game.moves(), game.capped()) == (1, 2, false))
        );
        assert_eq!(
            results.owned(Color::White, "E3".parse().unwrap()),
            Some(games as u32)
        );
    }
}

#[test]
fn endless_games_stop_at_the_cap() {
    let start = empty(2);
    let results = Batch::new(&start, 500).play(&mut stream());
    assert!(results.playouts().iter().any(|game| game.capped()));
    assert!(
        results
            .playouts()
            .iter()
            .all(|game| game.moves() <= start.move_cap())
    );
}

#[test]
fn an_illegal_first_move_is_refused() {
    let first = [Move::Pass, "T19".parse().unwrap()];
    assert_eq!(
        Batch::after(&empty(9), &first).err(),
        Some(IllegalMove::OffBoard)
    );
    assert!(
        Batch::new(&empty(9), 0)
            .play(&mut stream())
            .playouts()
            .is_empty()
    );
}
