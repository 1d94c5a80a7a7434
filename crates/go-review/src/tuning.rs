//! The review's limits and tuned numbers, together.

/// The longest game that is reviewed, in moves.
pub const MOST_MOVES: usize = 2000;

/// The most mistakes that are listed for each player, unless the reviewer is told otherwise.
pub const WORST: usize = 10;
/// Moves that are searched again, for each one that may be listed.
pub(crate) const SUSPECTS_PER_MISTAKE: usize = 2;
/// The work of the second look, as a multiple of the first's.
pub(crate) const SECOND_LOOK: u64 = 2;

/// Points lost that make a move worth a second look, a mistake, and a blunder.
pub(crate) const SUSPECT: f64 = 2.5;
pub(crate) const MISTAKE: f64 = 3.5;
pub(crate) const BLUNDER: f64 = 8.0;
/// A blunder must go on costing this many points while the judge plays so many moves on.
pub(crate) const LASTING: f64 = 5.5;
pub(crate) const PLAY_ON: usize = 6;
/// A loss counts for more if the judge's own move also looked far likelier at first sight: by this
/// power of the odds over the usual ones, within these bounds.
pub(crate) const ODDS_POWER: f64 = 0.2;
pub(crate) const USUAL_ODDS: f64 = 8.0;
pub(crate) const ODDS: [f64; 2] = [1.0 / 3.0, 100.0];
/// What it must count for to be listed.
pub(crate) const CONVINCING: f64 = 4.0;
/// The same chance missed again within this many moves is one lesson.
pub(crate) const REPEAT_MOVES: usize = 12;
