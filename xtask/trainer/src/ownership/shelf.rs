//! Lessons kept in a file, since finishing games takes as long as learning from them.

use anyhow::{Context, Result};
use go_board::{Color, Move, Point, PointMap, PointSet, Size};

use super::lessons::Lesson;

const HEADER: &[u8] = b"DEIRIles\x01\0\0\0";
const PASS: usize = 0;

pub(super) fn to_bytes(lessons: &[Lesson]) -> Vec<u8> {
    let mut bytes = HEADER.to_vec();
    let mut put = |number: usize| bytes.extend((number as u16).to_le_bytes());
    for lesson in lessons {
        put(lesson.size.lines());
        put(lesson.first);
        for stones in lesson.start {
            put(stones.len());
            stones.iter().for_each(|stone| put(stone.index()));
        }
        put(lesson.moves.len());
        for &(color, mv) in &lesson.moves {
            put(2 * mv.point().map_or(PASS, Point::index) + color as usize);
        }
        for point in lesson.size.points() {
            put(lesson.owners[point].into());
        }
    }
    bytes
}

pub(super) fn from_bytes(bytes: &[u8]) -> Result<Vec<Lesson>> {
    let body = bytes.strip_prefix(HEADER);
    let words = body.context("not lessons of this version")?.as_chunks().0;
    let mut numbers = words.iter().map(|&it| usize::from(u16::from_le_bytes(it)));
    let mut lessons = Vec::new();
    while let Some(lines) = numbers.next() {
        lessons.push(read(lines, &mut numbers).context("the lessons are damaged")?);
    }
    Ok(lessons)
}

fn read(lines: usize, numbers: &mut impl Iterator<Item = usize>) -> Option<Lesson> {
    let (size, first) = (Size::new(lines).ok()?, numbers.next()?);
    let mut start = [PointSet::EMPTY; 2];
    for stones in &mut start {
        for _ in 0..numbers.next()? {
            stones.insert(Point::from_index(numbers.next()?)?);
        }
    }
    let mut moves = Vec::new();
    for _ in 0..numbers.next()? {
        let number = numbers.next()?;
        let mv = Point::from_index(number / 2).map_or(Move::Pass, Move::Play);
        moves.push((Color::BOTH[number % 2], mv));
    }
    let mut owners = PointMap::default();
    for point in size.points() {
        owners[point] = u8::try_from(numbers.next()?).ok()?;
    }
    (first <= moves.len()).then_some(Lesson {
        size,
        start,
        moves,
        first,
        owners,
    })
}
