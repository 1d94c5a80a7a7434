//! A numbered diagram of a line of play, as a book prints it.

use go_board::{Color, Move, Point, PointMap};
use go_life::problem::{Boundary, Problem};

/// The problem's part of the board, with the moves of `line` numbered. Those
/// that fall where a stone is already shown are listed beneath.
pub(super) fn numbered(problem: &Problem, line: &[Move]) -> String {
    let (board, region) = (problem.board(), problem.region());
    let mut numbers = PointMap::filled(0);
    let mut notes = Vec::new();
    for (number, step) in (1..).zip(line) {
        match step.point() {
            None => notes.push(format!("{number} elsewhere")),
            Some(point) if numbers[point] > 0 => {
                notes.push(format!("{number} at {}", numbers[point]))
            }
            Some(point) if !board.is_empty(point) => notes.push(format!("{number} at {point}")),
            Some(point) => numbers[point] = number,
        }
    }
    let shown = (region | region.adjacent()) & board.size().points();
    let shown = shown | line.iter().filter_map(|step| step.point()).collect();
    let span = |key: fn(Point) -> usize| {
        shown.iter().map(key).min().unwrap_or(0)..=shown.iter().map(key).max().unwrap_or(0)
    };
    let (columns, rows) = (span(Point::column), span(Point::row));
    let symbol = |point: Point| match (numbers[point], board.stone(point)) {
        (0, Some(Color::Black)) => "X".to_owned(),
        (0, Some(Color::White)) => "O".to_owned(),
        (0, None) if region.contains(point) || problem.boundary() == Boundary::Open => {
            ".".to_owned()
        }
        (0, None) => String::new(),
        (number, _) => number.to_string(),
    };
    let cells = |row: usize, show: &dyn Fn(Point) -> String| -> String {
        let points = columns.clone().filter_map(|column| Point::new(column, row));
        points.map(|point| format!("{:>3}", show(point))).collect()
    };
    let mut lines = vec![format!(
        "    {}",
        cells(0, &|point| point.letter().to_string())
    )];
    lines.extend(rows.rev().map(|row| {
        format!("{:4}{}", row + 1, cells(row, &symbol))
            .trim_end()
            .to_owned()
    }));
    if !notes.is_empty() {
        lines.push(format!("  {}", notes.join(", ")));
    }
    lines.join("\n")
}
