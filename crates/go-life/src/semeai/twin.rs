//! Counting and eye solving, checked against the search with both turned off.

use go_board::{Board, Color, Point, PointSet, Size};

use super::{Analysis, Semeai};

const RACES: usize = 40;

/// Without counting, the longer races need more than this, and are left out.
const NODES: u64 = 3000;

/// Eyes within a block of three by three: `.` is empty and `x` an enemy stone.
const EYES: [&str; 14] = [
    "",
    ".",
    "..",
    "x.",
    "...",
    ".x.",
    "../..",
    "x./..",
    ".x./ .",
    "xx./ x",
    "xx./xx",
    "xxx/.x",
    " x/xxx/.x",
    "x../ .",
];

/// One side of a race: its eye, as an index into `EYES`, and its outside liberties.
type Side = (usize, usize);

/// Two solid bands across the board, each backed by a living wall of the other colour.
fn race(sides: [Side; 2], shared: usize) -> Board {
    let size = Size::NINETEEN;
    let mut stones = [PointSet::EMPTY; 2];
    for point in size.points() {
        stones[usize::from(matches!(point.row(), 0..3 | 10..16))].insert(point);
    }
    let mut put = |column, row, color: Option<usize>| {
        let point = Point::new(column, row).unwrap();
        stones.iter_mut().for_each(|stones| stones.remove(point));
        color.inspect(|&color| _ = stones[color].insert(point));
    };
    for (color, (eye, outside)) in sides.into_iter().enumerate() {
        let [wall, edge, middle] = [[0, 3, 5], [18, 15, 11]][color];
        [0, 2]
            .into_iter()
            .for_each(|column| put(column, wall, None));
        (0..outside).for_each(|n| put(2 * n, edge, None));
        for (row, line) in EYES[eye].split('/').enumerate() {
            for (column, mark) in line.chars().enumerate().filter(|&(_, mark)| mark != ' ') {
                put(
                    12 + column,
                    middle + row,
                    (mark == 'x').then_some(1 - color),
                );
            }
        }
    }
    (0..shared).for_each(|column| put(column, 9, None));
    Board::from_stones(size, stones[0], stones[1]).unwrap()
}

fn read(semeai: &mut Semeai, board: &Board, counts: bool) -> Analysis {
    let [own, other] = [8, 10].map(|row| Point::new(18, row).unwrap());
    assert_eq!(
        [own, other].map(|stone| board.stone(stone)),
        Color::BOTH.map(Some)
    );
    let (mut view, mut race) = semeai.set_up(board, own, other).unwrap();
    race.counts = counts;
    semeai.read(&mut view.board, &mut race)
}

#[test]
fn counting_agrees_with_search() {
    let mut semeai = Semeai::new(NODES);
    let (mut compared, mut counted) = (0, 0);
    for n in 0..RACES {
        // Strides that visit the combinations in a scattered order.
        let sides = [
            (n % EYES.len(), n / 3 % 4),
            (n * 5 / 3 % EYES.len(), n / 2 % 5),
        ];
        let shared = n / 5 % 4;
        if sides
            .iter()
            .any(|&(eye, outside)| eye + outside + shared == 0)
        {
            continue;
        }
        let board = race(sides, shared);
        let (fast, slow) = (
            read(&mut semeai, &board, true),
            read(&mut semeai, &board, false),
        );
        if slow.verdict().is_some() {
            assert_eq!(
                (fast.verdict(), fast.attack),
                (slow.verdict(), slow.attack),
                "{sides:?}, {shared} shared"
            );
            compared += 1;
            counted += usize::from(fast.nodes < slow.nodes);
        }
    }
    assert!(
        compared > RACES / 4 && counted > RACES / 5,
        "{compared} compared, {counted} counted"
    );
}

#[test]
fn dead_shapes_have_their_known_liberties() {
    let mut semeai = Semeai::new(NODES);
    let mut liberties = |eye| {
        let [own, other] = [8, 10].map(|row| Point::new(18, row).unwrap());
        let count = semeai
            .count(&race([(eye, 2), (0, 2)], 0), own, other)
            .unwrap();
        count.map(|count| count.own().eye())
    };
    // The empty three is not settled. Each stone inside takes one off 1, 2, 3, 5, 8 and 12.
    let known =
        [0, 1, 2, 1, -1, 2, 5, 4, 4, 2, 4, 4, 7].map(|worth: i32| usize::try_from(worth).ok());
    assert_eq!(std::array::from_fn(&mut liberties), known);
}
