//! The playout board against go-board's.

use go_board::{Board, Color, Point, Size};

use super::arena::{Arena, PASS};
use super::features::WEIGHTS;
use super::fight::{EMPTY, Fight, SAFE, stone};
use super::playout::Playouts;
use super::policy::{LEARNED, STORED, TAG};
use crate::frame::{Frame, Side};

#[test]
fn the_stored_policy_fits_the_features() {
    assert_eq!(STORED.strip_prefix(TAG).map(<[u8]>::len), Some(2 * WEIGHTS));
}

#[test]
fn playouts_agree_with_the_plain_board_after_every_move() {
    let size = Size::new(6).unwrap();
    let (empty, target) = (Board::new(size), Point::new(0, 0).unwrap());
    let frame = Frame::new(&empty, target, Color::White, size.points());
    let arena = Arena::new(&frame, target.into()).unwrap();
    let start = Fight::new(&arena, &frame, &[], Side::Attacker, None).endless();
    let (mut moves, mut secured) = (0, 0);
    for seed in 0..60 {
        let mut playouts = Playouts::new(&arena, &LEARNED, seed);
        playouts.finish(&mut start.clone());
        let (mut fight, mut board) = (start.clone(), empty.clone());
        for decision in &playouts.decisions {
            let color = frame.color(decision.side);
            match arena.to_move(decision.played.cell).point() {
                Some(point) => _ = board.play(color, point).unwrap(),
                None => board.pass(),
            }
            fight.play(&arena, decision.played.cell);
            assert_eq!(
                fight.ko,
                board.ko(!color).map_or(PASS, |point| arena.cell[point])
            );
            let alive = board.pass_alive(Color::White).stones();
            for point in size.points() {
                let cell = arena.cell[point];
                assert_eq!(
                    fight.content[cell],
                    board
                        .stone(point)
                        .map_or(EMPTY, |color| stone(frame.side(color)))
                );
                let gaps = board
                    .neighbours(point)
                    .filter(|&next| board.stone(next) != Some(Color::White));
                assert_eq!(usize::from(fight.gaps[cell]), gaps.count());
                if board.is_empty(point) {
                    continue;
                }
                match fight.chain(cell).liberty_count {
                    SAFE => {
                        assert!(alive.contains(point), "{point} in {board:?}");
                        secured += 1;
                    }
                    count => assert_eq!(usize::from(count), board.liberty_count(point)),
                }
            }
            moves += 1;
        }
    }
    assert!(
        moves > 1_000 && secured > 0,
        "{moves} moves, {secured} secured"
    );
}
