//! The review's limits and tuned numbers, together.

use std::time::Duration;

use go_board::Size;
use go_engine::Recipe;

/// The longest game that is reviewed, in moves.
pub const MOST_MOVES: usize = 2000;

/// The work for each position with which this judge reviews a full game in about a minute
/// on two cores, unless it is too slow to search at all in that time.
pub fn default_work(judge: &Recipe, size: Size) -> u64 {
    match judge.cost(size) {
        Some(cost) => {
            let work = POSITION_TIME.as_nanos() / cost.as_nanos().max(1);
            work.clamp(LEAST_WORK, MOST_WORK) as u64
        }
        None => WORK_ON_19 * 19 / size.lines().max(9) as u64,
    }
}

/// One thread's time for a position, by the judge's own estimate.
const POSITION_TIME: Duration = Duration::from_millis(180);
const LEAST_WORK: u128 = 4;
const MOST_WORK: u128 = 1000;
/// For a judge that gives no estimate.
const WORK_ON_19: u64 = 130;

/// Mistakes listed for each player.
pub(crate) const WORST: usize = 5;
/// Moves that are searched again, for each one that may be listed.
pub(crate) const SUSPECTS_PER_MISTAKE: usize = 2;
/// The work of the second and third searches, as multiples of the first.
pub(crate) const SECOND_LOOK: u64 = 3;
pub(crate) const THIRD_LOOK: u64 = 6;

/// Points lost that make a move worth a second search, a mistake, and a blunder.
pub(crate) const SUSPECT: f64 = 2.0;
pub(crate) const MISTAKE: f64 = 4.0;
pub(crate) const BLUNDER: f64 = 8.0;
/// A blunder must go on costing this many points while the judge plays so many moves on.
pub(crate) const LASTING: f64 = 5.5;
pub(crate) const PLAY_ON: usize = 7;
/// What the whole game is worth in points, to a judge that gives only win rates.
pub(crate) const POINTS_PER_WIN: f64 = 40.0;
/// The same chance missed again within this many moves is listed once.
pub(crate) const REPEAT_MOVES: usize = 12;

/// The share of some stones' ownership that must change hands, in the judge's view,
/// before their fate is given as a reason.
pub(crate) const SWING: f64 = 0.2;
/// The same for a group's strength, out of 100, where the judge gives no ownership.
pub(crate) const STRENGTH_SWING: u8 = 30;
/// Positions for each question about a capture or a cut.
pub(crate) const TACTICS_NODES: u64 = 2000;
/// Nodes and playouts for each question of life and death.
pub(crate) const LIFE_NODES: u64 = 50_000;
pub(crate) const LIFE_PLAYOUTS: u32 = 2000;
