//! The tuned numbers of selective search.

// The frame. Distances are in half steps.

/// How far from the group play is allowed.
pub(crate) const REACH: u8 = 10;
/// The reach shrinks, but no further than this...
pub(crate) const LEAST_REACH: u8 = 5;
/// ...until no more points than this are empty.
pub(crate) const MOST_EMPTY: usize = 55;
/// The largest reach tried for a frame that is searched exactly.
pub(crate) const SEALED_REACH: u8 = 7;
/// The most empty points in such a frame, for a group from a game.
pub(crate) const SEALED_EMPTY: usize = 16;
/// An enclosed space with no more empty points than this joins the frame.
pub(crate) const POCKET: usize = 6;
/// How many whole steps from its stones the attacker can stop an escape.
pub(crate) const GRIP: usize = 2;
/// The same for the defender's offer of a connection.
pub(crate) const SHELTER: usize = 2;
/// Running along this line, or a lower one, is no escape.
pub(crate) const CRAWL_LINE: usize = 2;
/// A stone of the target's own string is worth this many others of its group.
pub(crate) const TARGET_WORTH: u16 = 2;

// The tree.

/// How much a move's prior draws visits to it.
pub(crate) const EXPLORATION: f32 = 0.4;
/// The part of the priors that is spread evenly.
pub(crate) const EVEN_PRIOR: f32 = 0.1;
/// An untried move is expected to beat its parent's value by this much.
pub(crate) const OPTIMISM: f32 = 0.1;
/// The visits that this expectation counts for.
pub(crate) const PRIOR_VISITS: f32 = 0.5;
/// What a playout in which a move came later counts for, in visits.
pub(crate) const LATER_WEIGHT: f32 = 0.1;
/// The most that such playouts count for together.
pub(crate) const LATER_LIMIT: f32 = 30.0;
/// A value is the mean of about this many playouts at most.
pub(crate) const MEMORY: f32 = 1000.0;
/// The visits after which a node's value is what playouts are measured against.
pub(crate) const BASELINE_VISITS: f32 = 10.0;
/// No first move gets more than this share of the visits, so that each of the
/// best few is read properly.
pub(crate) const ROOT_SHARE: f32 = 0.9;
/// How fast playouts learn the factor for a point...
pub(crate) const POINT_RATE: f32 = 0.2;
/// ...for its surroundings...
pub(crate) const CONTEXT_RATE: f32 = 0.35;
/// ...and for the move it answers.
pub(crate) const REPLY_RATE: f32 = 0.12;
/// Each move of a playout learns this much of what the one before it does,
/// since the early moves decide the fight.
pub(crate) const FADING: f32 = 0.94;

// The verdict. Values are shares of playouts won.

/// The ko threats of the side that is to win kos.
pub(crate) const THREATS: u8 = 2;
/// A search ends early at this value.
pub(crate) const SURE: f32 = 0.93;
/// Above this value against the opponent's threats, ko is not looked for.
pub(crate) const CLEAR: f32 = 0.55;
/// Above this one a move succeeds, unless it turns out to be a ko.
pub(crate) const HOPEFUL: f32 = 0.35;
/// A ko is a fight that has this value with the threats...
pub(crate) const KO_VALUE: f32 = 0.55;
/// ...and this much less against them.
pub(crate) const KO_GAP: f32 = 0.35;
/// A group that survives is in seki if making two eyes has less than this value.
pub(crate) const SEKI_VALUE: f32 = 0.15;

// Problems.

/// The strict search gets one of so many shares of the nodes. It takes at least so many times as
/// many as the quick one, and is not begun if they would not do.
pub(crate) const STRICT_SHARE: u64 = 3;
pub(crate) const STRICT_COST: u64 = 2;
/// The first moves that are played off against each other.
pub(crate) const CONTENDERS: usize = 16;
/// The part of a move's chance that is its chance with the ko threats.
pub(crate) const WITH_THREATS_WEIGHT: f32 = 0.55;
/// What the first search's own favourite adds to its chance, which settles ties.
pub(crate) const FAVOUR: f32 = 0.06;
/// How much better than a pass, or than its rivals, a move must do.
pub(crate) const GAIN: f32 = 0.12;
/// The empty points of the small frames that are searched exactly for a second opinion, the nodes
/// for each, and the weight of that opinion beside a chance.
pub(crate) const FOCUS_POINTS: [usize; 2] = [13, 16];
pub(crate) const FOCUS_NODES: u64 = 800_000;
pub(crate) const FOCUS_WEIGHT: f32 = 0.4;
/// In choosing those points, half a step from the group counts as so many places in the ranking.
pub(crate) const PLACES_A_HALF_STEP: usize = 4;
