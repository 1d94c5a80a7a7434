//! PI-corrals: enclosed areas that may as well be opened at once.
//!
//! If an enclosure needs work, and each push that could ever be the first to
//! disturb it goes inward and is possible now, then some push-optimal solution
//! starts with one of those pushes.

use super::maze::Maze;
use super::position::{Move, Position};
use super::squares::Squares;
use crate::direction::Direction;

/// Of all the pushes of a position, keeps those of the PI-corral that has the
/// fewest, if there is one. `needed` are the goals that a solution must fill.
pub(super) fn prune<const W: usize>(
    maze: &Maze<W>,
    position: &Position<W>,
    needed: Squares<W>,
    moves: &mut Vec<Move>,
) {
    let enclosed = position.enclosed(maze);
    if enclosed.is_empty() {
        return;
    }
    // A corral cannot hold a box that can be pushed into the player's own region.
    let outward: Squares<W> = moves
        .iter()
        .filter(|mv| position.reach.has(mv.to))
        .map(|mv| mv.from)
        .collect();
    let spoiled = maze.flood(maze.grown(outward) & enclosed, &enclosed);
    let work = (position.boxes - maze.goals) | (needed - position.boxes);
    let best = maze
        .regions(enclosed - spoiled)
        .filter_map(|area| close(maze, position, area, outward | spoiled))
        .filter(|&corral| corral.meets(work))
        .min_by_key(|corral| moves.iter().filter(|mv| corral.has(mv.from)).count());
    if let Some(corral) = best {
        moves.retain(|mv| corral.has(mv.from));
    }
}

/// Grows `area` by its fence, and by whatever else now prevents a push of that
/// fence. `None` if it would take in a `forbidden` square.
fn close<const W: usize>(
    maze: &Maze<W>,
    position: &Position<W>,
    mut area: Squares<W>,
    forbidden: Squares<W>,
) -> Option<Squares<W>> {
    let enclosed = position.enclosed(maze);
    let mut fence = Squares::EMPTY;
    loop {
        fence |= maze.grown(area) & position.boxes;
        let corral = area | fence;
        let (outside, room) = (maze.floor - corral, maze.live - fence);
        let mut obstacles = Squares::EMPTY;
        for way in Direction::ALL {
            let threatened =
                fence & maze.shifted(outside, way) & maze.shifted(room, way.opposite());
            let at_hand = threatened & maze.shifted(position.reach, way);
            obstacles |= maze.shifted(threatened - at_hand, way.opposite());
            obstacles |= maze.shifted(at_hand, way) - area;
        }
        if (obstacles | fence).meets(forbidden | position.reach) {
            return None;
        }
        if obstacles.is_empty() {
            return Some(corral);
        }
        fence |= obstacles & position.boxes;
        area |= maze.flood(obstacles & enclosed, &enclosed);
    }
}
