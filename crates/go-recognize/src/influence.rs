//! HARUKA's influence: c/d² from each stone, where c is its strength.

use go_board::{ByColor, Color};

use crate::grid::{Cell, RIGHT, SIDES, UP, across};
use crate::strings::Strings;

/// The influence of each colour on an empty cell, in units of one living stone
/// beside it. `strength` is by string.
///
/// It reaches as far as a one-point jump. It passes neither through a stone, nor
/// between two diagonal ones, nor through the gap of an enemy bamboo joint.
#[inline(always)]
pub(crate) fn at(strings: &Strings, strength: &[f32], cell: Cell) -> ByColor<f32> {
    let mut sum = ByColor::new(0.0, 0.0);
    for side in SIDES {
        let next = cell.step(side);
        if let Some(number) = strings.number(next) {
            sum[strings.list[number].color] += strength[number];
        } else if let Some(number) = strings.number(next.step(side)) {
            let color = strings.list[number].color;
            if !is_bamboo_gap(strings, !color, [cell, next], across(side)) {
                sum[color] += strength[number] / 4.0;
            }
        }
    }
    for (along, up) in [(RIGHT, UP), (RIGHT, -UP), (-RIGHT, UP), (-RIGHT, -UP)] {
        if let Some(number) = strings.number(cell.step(along + up))
            && (strings.is_empty(cell.step(along)) || strings.is_empty(cell.step(up)))
        {
            sum[strings.list[number].color] += strength[number] / 2.0;
        }
    }
    sum
}

#[inline(always)]
fn is_bamboo_gap(strings: &Strings, color: Color, gap: [Cell; 2], aside: isize) -> bool {
    let holds = |cell: Cell| strings.at(cell).is_some_and(|it| it.color == color);
    gap.iter()
        .all(|cell| holds(cell.step(aside)) && holds(cell.step(-aside)))
}

#[cfg(test)]
mod tests {
    use go_board::Board;

    use super::*;

    fn check(diagram: &str, strength: f32, expected: &[(&str, f32)]) {
        let (board, mut strings): (Board, _) = (diagram.parse().unwrap(), Strings::new());
        strings.find(&board, &board);
        let strength = vec![strength; strings.list.len()];
        for &(point, black) in expected {
            let cell = Cell::of(point.parse().unwrap());
            assert_eq!(
                at(&strings, &strength, cell)[Color::Black],
                black,
                "{point}"
            );
        }
    }

    #[test]
    fn it_is_strength_over_the_square_of_the_distance_up_to_a_jump() {
        let lone = ". . . .
                    . . . .
                    . . . .
                    X . . .";
        let reached = [("B1", 0.5), ("B2", 0.25), ("C1", 0.125)];
        check(lone, 0.5, &reached);
        check(lone, 0.5, &[("C2", 0.0), ("D1", 0.0)]);
    }

    #[test]
    fn stones_block_it() {
        let walled = ". . . .
                      O . . .
                      X O . .
                      . . . .";
        check(walled, 1.0, &[("B3", 0.0), ("C2", 0.0), ("B1", 0.5)]);
    }

    #[test]
    fn a_bamboo_joint_blocks_it() {
        let bamboo = ". . . .
                      . O O .
                      X . . .
                      . O O .";
        check(bamboo, 1.0, &[("B2", 1.0), ("C2", 0.0)]);
        check(&bamboo.replacen("O O", "O .", 1), 1.0, &[("C2", 0.25)]);
    }
}
