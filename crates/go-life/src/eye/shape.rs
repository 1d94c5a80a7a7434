//! The shapes of enclosed spaces, and their vital points.

use go_board::{Board, Color, Point, PointSet, Size};

/// The shape of an eye space, by its traditional name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// One point.
    One,
    /// Two points.
    Two,
    /// Three in a line.
    StraightThree,
    /// Three round a corner.
    BentThree,
    /// Two by two, which is one eye whoever moves.
    SquareFour,
    /// A T.
    PyramidFour,
    /// An L whose bend is the corner of the board.
    CornerBentFour,
    /// A square and one more point.
    BulkyFive,
    /// A cross.
    CrossFive,
    /// A cross with one angle filled in.
    RabbitySix,
    /// Two by three in the corner of the board.
    CornerSix,
    /// Any other shape, all of which give life.
    Living,
}

/// A space that one colour's stones enclose, with any enemy stones in it.
///
/// Its judgements suppose a wall with no cutting points and no shortage of
/// liberties. [`read`](crate::read) supposes neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EyeSpace {
    points: PointSet,
    shape: Shape,
    vital: Option<Point>,
    vital_is_taken: bool,
}

impl EyeSpace {
    /// Larger spaces are territory, and have no shape to speak of.
    pub const MAX_POINTS: usize = 7;

    /// The space of `color`'s that holds `point`, unless it is too large.
    pub fn at(board: &Board, color: Color, point: Point) -> Option<EyeSpace> {
        let room = board.size().points() - board.stones(color);
        let points = room
            .contains(point)
            .then(|| PointSet::from(point).flood(room))?;
        (points.len() <= EyeSpace::MAX_POINTS && points != board.size().points()).then(|| {
            let (shape, vital) = classify(board.size(), points);
            let vital_is_taken = vital.is_some_and(|vital| !board.is_empty(vital));
            EyeSpace {
                points,
                shape,
                vital,
                vital_is_taken,
            }
        })
    }

    /// The points, empty or not.
    pub fn points(&self) -> PointSet {
        self.points
    }

    /// The shape.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Where the owner makes two eyes and the opponent stops them, if the shape
    /// has such a point. In the two corner shapes the opponent gets a kill, a
    /// ko or nothing there, depending on the outside liberties.
    pub fn vital_point(&self) -> Option<Point> {
        self.vital
    }

    /// The eyes, 1 or 2, that the owner can count on if it moves first.
    /// Seki counts as two.
    pub fn eyes_moving_first(&self) -> u8 {
        if self.vital.is_some() {
            2 - u8::from(self.vital_is_taken)
        } else {
            self.eyes_moving_second()
        }
    }

    /// The same if the opponent moves first.
    pub fn eyes_moving_second(&self) -> u8 {
        1 + u8::from(self.shape == Shape::Living)
    }
}

fn classify(size: Size, points: PointSet) -> (Shape, Option<Point>) {
    let beside = |point: Point| PointSet::from(point).adjacent() & points;
    let links = points
        .iter()
        .map(|point| beside(point).len())
        .sum::<usize>()
        / 2;
    let hub = points.iter().max_by_key(|&point| beside(point).len());
    let corner = points
        .iter()
        .find(|&point| size.neighbours(point).count() == 2);
    let on_edge = |point: Point| size.line(point) == 1;
    let in_line =
        |key: fn(Point) -> usize| points.iter().all(|point| Some(key(point)) == hub.map(key));
    match (
        points.len(),
        hub.map_or(0, |hub| beside(hub).len()),
        links,
        corner,
    ) {
        (1, ..) => (Shape::One, None),
        (2, ..) => (Shape::Two, None),
        (3, ..) if in_line(Point::row) || in_line(Point::column) => (Shape::StraightThree, hub),
        (3, ..) => (Shape::BentThree, hub),
        (4, _, 4, _) => (Shape::SquareFour, None),
        (4, 3, ..) => (Shape::PyramidFour, hub),
        (4, _, _, Some(corner)) if beside(corner).len() == 2 && points.iter().all(on_edge) => (
            Shape::CornerBentFour,
            beside(corner)
                .iter()
                .find(|&point| beside(point).len() == 2),
        ),
        (5, 4, ..) => (Shape::CrossFive, hub),
        (5, _, 5, _) => (Shape::BulkyFive, hub),
        (6, 4, 6, _) => (Shape::RabbitySix, hub),
        (6, _, 7, Some(_)) => {
            let vital = points
                .iter()
                .find(|&point| beside(point).len() == 3 && !on_edge(point));
            (Shape::CornerSix, vital)
        }
        _ => (Shape::Living, None),
    }
}
