//! The numbers that weigh one consideration against another. Worth is in points.

/// What a move gains each time that strong players are twice as likely to choose it.
pub(crate) const SHAPE: f32 = 1.1;
/// What each halving of a move's probability costs it inside a search.
pub(crate) const DISTRUST: f32 = 0.7;
/// How much of a position's value in a search is its own evaluation.
pub(crate) const STANDING: f32 = 0.3;
/// What leaving a place costs, against the evaluation that supposes the best move anywhere.
pub(crate) const TENUKI: f32 = 3.0;
/// A move this far behind the best is not read again.
pub(crate) const HOPELESS: f32 = 12.0;
/// A move this near to the best is read exactly, so that bonuses can decide.
pub(crate) const WINDOW: f32 = 3.0;
/// What playing on around its own last stone gains.
pub(crate) const FOLLOW_UP: f32 = 0.3;
/// What each stone in doubt costs when far ahead, and gains when far behind.
pub(crate) const RISK: f32 = 0.1;
/// The most that risk can change a move's worth.
pub(crate) const MOST_RISK: f32 = 1.0;
/// The most that chance adds to each of the first moves, so that games differ.
pub(crate) const VARIETY: f32 = 0.5;
