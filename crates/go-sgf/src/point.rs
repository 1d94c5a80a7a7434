//! SGF's coordinates: two letters, from `aa` at the upper left.

use go_board::{Move, Point, PointSet, Size};

use crate::value::Value;

pub(crate) fn read_move(raw: &str, size: Size) -> Option<Move> {
    let exact = |text: &[u8]| match *text {
        [] | [b't', b't'] => Some(Move::Pass),
        [x @ b'a'..=b'z', y @ b'a'..=b'z'] => {
            let row = size.lines().checked_sub(usize::from(y - b'a') + 1)?;
            size.point(usize::from(x - b'a'), row).map(Move::Play)
        }
        [_, b'1'..=b'9', ..] => {
            let point = str::from_utf8(text).ok()?.parse().ok()?;
            size.contains(point).then_some(Move::Play(point))
        }
        _ if text.eq_ignore_ascii_case(b"pass") => Some(Move::Pass),
        _ => None,
    };
    // Mail programs wrap lines anywhere.
    exact(raw.as_bytes()).or_else(|| {
        let unwrapped = Value(raw).text().replace(char::is_whitespace, "");
        exact(unwrapped.as_bytes())
    })
}

/// One point or a rectangle of them. A pass is no point.
pub(crate) fn read_area(value: Value<'_>, size: Size) -> Option<PointSet> {
    let Some((from, to)) = value.pair() else {
        return Some(read_move(value.raw(), size)?.point().into_iter().collect());
    };
    let from = read_move(from.raw(), size)?.point()?;
    let to = read_move(to.raw(), size)?.point()?;
    let between = |a: usize, b: usize| a.min(b)..=a.max(b);
    let row = |row| between(from.column(), to.column()).filter_map(move |x| size.point(x, row));
    Some(between(from.row(), to.row()).flat_map(row).collect())
}

pub(crate) fn write(point: Point, size: Size) -> Option<String> {
    let letter = |index: usize| char::from(b'a' + index as u8);
    let letters = || [point.column(), size.lines() - 1 - point.row()].map(letter);
    size.contains(point).then(|| String::from_iter(letters()))
}
