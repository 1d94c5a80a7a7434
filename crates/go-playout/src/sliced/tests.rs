//! Bit-sliced games, followed move by move on an ordinary board.

use go_board::{Board, Color, Move, Point, PointSet, Size};
use go_engine::Seed;

use super::play_with;
use crate::scalar::area;
use crate::{Batch, Results, Start};

/// Plays a batch and writes down every game.
fn traced(batch: Batch, size: Size) -> (Vec<Vec<Move>>, Results) {
    let mut results = batch.blank_results();
    let mut games = vec![Vec::new(); results.playouts().len()];
    let job = batch.job(&mut Seed::new("trace").stream("test", Color::Black, size.lines()));
    play_with::<u64, 0>(0, &job, &mut results, |lanes, queue| {
        for lane in (0..64).filter(|lane| lanes.verdict.moved >> lane & 1 == 1) {
            let find = |line: &[u64]| line.iter().position(|word| word >> lane & 1 == 1);
            let point = find(&lanes.column)
                .zip(find(&lanes.row))
                .map(|(x, y)| Point::new(x - 1, y - 1).unwrap());
            games[queue.game(0, lane)].push(point.map_or(Move::Pass, Move::Play));
        }
    });
    (games, results)
}

fn candidates(board: &Board, color: Color) -> PointSet {
    board
        .empty_points()
        .iter()
        .filter(|&point| board.is_legal(color, point) && !board.is_eye(color, point))
        .collect()
}

/// Checks every move and result, and returns how far down the list of candidates
/// each free choice was, from 0 to 1.
fn replay(start: &Start, batch: Batch, forced: usize) -> Vec<f64> {
    let (games, results) = traced(batch.with_ownership(), start.size());
    let (mut ranks, mut black_owns) = (Vec::new(), go_board::PointMap::filled(0));
    for (moves, playout) in games.iter().zip(results.playouts()) {
        let (mut board, mut color) = (start.board().clone(), start.to_move());
        for (number, &mv) in moves.iter().enumerate() {
            let open = candidates(&board, color);
            match mv.point() {
                Some(point) => {
                    if number >= forced {
                        let rank = open
                            .iter()
                            .position(|other| other == point)
                            .expect("the move is a candidate");
                        ranks.push((rank as f64 + 0.5) / open.len() as f64);
                    }
                    board.play(color, point).unwrap();
                }
                None => {
                    assert!(
                        number < forced || open.is_empty(),
                        "{color} passed with {open} left on {board:?}"
                    );
                    board.pass();
                }
            }
            color = !color;
        }
        let passes = moves[forced..]
            .windows(2)
            .position(|pair| pair == [Move::Pass; 2]);
        assert_eq!(
            passes.map_or(start.move_cap(), |at| forced + at + 2),
            moves.len()
        );
        let [black, white] = Color::BOTH.map(|color| area(&board, color));
        assert_eq!(
            (playout.moves(), playout.lead()),
            (moves.len(), black.len() as i32 - white.len() as i32)
        );
        black.iter().for_each(|point| black_owns[point] += 1);
    }
    for point in start.size().points() {
        assert_eq!(results.owned(Color::Black, point), Some(black_owns[point]));
    }
    ranks
}

#[test]
fn games_are_legal_and_even_on_every_size() {
    let mut ranks = Vec::new();
    for lines in 2..=19 {
        let start = Start::new(&Board::new(Size::new(lines).unwrap()), Color::Black);
        // More games than lanes on the small boards, so that lanes are used again.
        ranks.extend(replay(
            &start,
            Batch::new(&start, if lines < 10 { 1200 } else { 40 }),
            0,
        ));
    }
    let mean = ranks.iter().sum::<f64>() / ranks.len() as f64;
    assert!((mean - 0.5).abs() < 0.002, "choices lean to {mean}");
}

#[test]
fn games_start_from_any_position_and_first_move() {
    let mut board: Board = ". X . X O . .
                            X X X X O O .
                            . . X O . O .
                            . X O . O . .
                            . . X O . . .
                            . . . . . O O
                            . . . . . O ."
        .parse()
        .unwrap();
    board.play(Color::Black, "D4".parse().unwrap()).unwrap();
    assert!(board.ko(Color::White).is_some());
    let start = Start::new(&board, Color::White);
    replay(&start, Batch::new(&start, 1000), 0);

    // Black's first move may fill one of the two eyes that would otherwise settle.
    let start = Start::new(&board, Color::Black);
    let first: Vec<Move> = ["A7", "pass", "C4", "A1"]
        .iter()
        .cycle()
        .take(1000)
        .map(|mv| mv.parse().unwrap())
        .collect();
    let batch = Batch::after(&start, &first).unwrap();
    replay(&start, batch, 1);
    assert!(
        traced(batch, start.size())
            .0
            .iter()
            .map(|moves| moves[0])
            .eq(first.iter().copied())
    );
}
