//! Generated eye shapes, against `go_life`'s own proofs.

use go_board::{Board, Color, Game, Point, PointSet, Size};
use go_ending::Judge;
use go_engine::{Seed, Stream};
use go_life::{Limits, Status};
use go_net::Network;

fn pick(points: PointSet, stream: &mut Stream) -> Option<Point> {
    points.iter().nth(stream.below(points.len().max(1)))
}

fn halo(size: Size, points: PointSet) -> PointSet {
    let corners: PointSet = points.iter().flat_map(|it| size.diagonals(it)).collect();
    (points | points.adjacent() | corners) & size.points()
}

/// A white ring round an eye space that may hold black stones, inside a black wall.
fn shape(stream: &mut Stream) -> Option<(Board, PointSet)> {
    let size = Size::new([9, 11, 13][stream.below(3)]).unwrap();
    let part = |keeps: &dyn Fn(Point) -> bool| -> PointSet {
        size.points().iter().filter(|&it| keeps(it)).collect()
    };
    let room = part(&|it| it.row() < 3 && it.column() < 6);
    let mut space: PointSet = pick(room & part(&|it| it.row() == 0), stream)?.into();
    for _ in 0..2 + stream.below(7) {
        space.insert(pick((space.adjacent() & room) - space, stream)?);
    }
    let ring = halo(size, space) - space;
    let inner: PointSet = space.iter().filter(|_| stream.below(5) < 2).collect();
    let outside = (ring.adjacent() & size.points()) - ring - space;
    let dame: PointSet = (0..stream.below(3))
        .filter_map(|_| pick(outside, stream))
        .collect();
    let top = size.lines() - 1;
    let eyes = part(&|it| it.row() == top - 2 && it.column() % 4 == 1);
    let wall = part(&|it| it.row() < top - 1) - ring - space - dame - eyes;
    let cap = part(&|it| it.row() == top - 1);
    // The row above Black's eyes is Black's, and the last is empty.
    let board = Board::from_stones(size, wall | cap | inner, ring).ok()?;
    let is_sound =
        ring.components().count() == 1 && wall.is_subset(board.pass_alive(Color::Black).stones());
    is_sound.then_some((board, ring))
}

/// The diagrams on which the judge disagrees with a proof, among so many that have one.
fn disagreements(count: usize, seed: &str) -> Vec<String> {
    let (judge, mut stream) = (
        Judge::new(Network::builtin()),
        Seed::new(seed).stream("", Color::Black, 0),
    );
    let limits = Limits::default().with_playouts(0).with_memory(1 << 20);
    let check = |(board, ring): (Board, PointSet)| {
        let (board, owner) = match ring.len() % 2 {
            0 => (board.inverted(), Color::Black),
            _ => (board, Color::White),
        };
        let read = |first| go_life::read(&board, ring.first().unwrap(), first, &limits).unwrap();
        let fates = [read(!owner), read(owner)].map(|it| it.status());
        let assessment = judge.assess(&Game::from_position(&board, Color::Black));
        let inner = board.stones(!owner) - board.pass_alive(!owner).stones();
        let agrees = match fates {
            [Status::Unknown, _] | [_, Status::Unknown] => return None,
            [Status::Dead, Status::Dead] => assessment.dead() == ring,
            [Status::Alive, _] => assessment.dead() == inner,
            [Status::Seki, Status::Seki] => assessment.dead().is_empty(),
            [Status::Seki, _] => !assessment.dead().intersects(ring),
            _ => assessment
                .unsettled()
                .iter()
                .any(|it| it.stones.intersects(ring)),
        };
        Some((!agrees).then(|| format!("{fates:?}, dead: {}\n{board}", assessment.dead())))
    };
    let shapes = std::iter::repeat_with(|| shape(&mut stream)).flatten();
    shapes.filter_map(check).take(count).flatten().collect()
}

#[test]
fn the_judge_agrees_with_proofs() {
    let wrong = disagreements(150, "quick");
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "takes half a minute"]
fn the_judge_agrees_with_two_thousand_proofs() {
    let wrong = disagreements(2000, "report");
    assert!(
        wrong.is_empty(),
        "{} of them\n{}",
        wrong.len(),
        wrong.join("\n")
    );
}
