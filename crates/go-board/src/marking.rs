//! Taking turns to the end of a game: play, the marking phase and the result.

use std::fmt;
use std::str::FromStr;

use crate::game::State;
use crate::{Color, Counting, DeadStones, Game, IllegalMove, Move, Point, PointSet, Score};

/// Where a game stands.
///
/// ```text
/// Playing --two passes--> Proposing --propose--> Answering --accept--> Finished
///    ^                                               |
///    +--------------------dispute--------------------+
/// ```
///
/// Whoever passed first proposes, and moves first after a dispute. Either player
/// may resign in any phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// The players move in turn.
    Playing,
    /// One player says which chains are dead.
    Proposing,
    /// The other accepts or disputes that.
    Answering,
    /// The game has a result.
    Finished,
}

/// Something a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Plays a stone or passes.
    Move(Move),
    /// Gives up.
    Resign,
    /// Marks as dead the chains that hold these points.
    Propose(PointSet),
    /// Agrees with the proposal, which ends the game.
    Accept,
    /// Disagrees with the proposal, which resumes play.
    Dispute,
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::Move(mv) => mv.fmt(f),
            Action::Resign => f.pad("resign"),
            Action::Propose(dead) if dead.is_empty() => f.pad("propose"),
            Action::Propose(dead) => f.pad(&format!("propose {dead}")),
            Action::Accept => f.pad("accept"),
            Action::Dispute => f.pad("dispute"),
        }
    }
}

/// Text that names no action.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a point, pass, resign, accept, dispute, or propose and the dead stones")]
pub struct ParseActionError(String);

impl FromStr for Action {
    type Err = ParseActionError;

    /// Reads what an action prints as, in any case.
    fn from_str(text: &str) -> Result<Action, ParseActionError> {
        let lower = text.to_ascii_lowercase();
        let words: Vec<&str> = lower
            .split([' ', '\t', ','])
            .filter(|word| !word.is_empty())
            .collect();
        let action = match words[..] {
            ["resign"] => Some(Action::Resign),
            ["accept"] => Some(Action::Accept),
            ["dispute"] => Some(Action::Dispute),
            ["propose", ref dead @ ..] => dead
                .iter()
                .map(|word| word.parse::<Point>().ok())
                .collect::<Option<_>>()
                .map(Action::Propose),
            [mv] => mv.parse().ok().map(Action::Move),
            _ => None,
        };
        action.ok_or_else(|| ParseActionError(text.to_owned()))
    }
}

/// One entry in a game's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    color: Color,
    action: Action,
}

impl Turn {
    pub(crate) fn new(color: Color, action: Action) -> Turn {
        Turn { color, action }
    }

    /// Who acted.
    pub fn color(&self) -> Color {
        self.color
    }

    /// What they did. A proposal lists every stone of its chains.
    pub fn action(&self) -> &Action {
        &self.action
    }
}

/// Why the referee refuses an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalAction {
    /// The move breaks a rule.
    #[error(transparent)]
    Move(#[from] IllegalMove),
    /// This player must wait.
    #[error("it is not {0}'s turn")]
    OutOfTurn(Color),
    /// The game is in this phase, which has no such action.
    #[error("{}", match .0 {
        Phase::Playing => "dead stones are marked only after two passes",
        Phase::Proposing => "play has stopped, and dead stones must be proposed",
        Phase::Answering => "the proposal must be accepted or disputed",
        Phase::Finished => "the game is over",
    })]
    WrongPhase(Phase),
    /// This point is marked but holds no stone.
    #[error("there is no stone on {0}")]
    NoStone(Point),
    /// This point is marked but can never be captured.
    #[error("the chain at {0} is unconditionally alive")]
    PassAlive(Point),
}

/// How a game ended. It prints as SGF's result: `W+R`, `B+2.5` or `0`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// This player resigned.
    Resigned(Color),
    /// The board was counted.
    Counted(Box<Score>),
}

impl Outcome {
    /// Who won; `None` for a draw.
    pub fn winner(&self) -> Option<Color> {
        match self {
            Outcome::Resigned(loser) => Some(!*loser),
            Outcome::Counted(score) => score.margin().winner(),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::Resigned(loser) => write!(f, "{}+R", loser.opponent().letter()),
            Outcome::Counted(score) => score.margin().fmt(f),
        }
    }
}

impl Game {
    /// Where the game stands.
    pub fn phase(&self) -> Phase {
        self.state.phase
    }

    /// Who must act next, in play or in marking; `None` once the game is over.
    pub fn to_act(&self) -> Option<Color> {
        match self.phase() {
            Phase::Playing | Phase::Proposing => Some(self.to_move()),
            Phase::Answering => Some(!self.to_move()),
            Phase::Finished => None,
        }
    }

    /// Whether one more pass stops play.
    pub fn pass_stops_play(&self) -> bool {
        self.state.passes > 0
    }

    /// How many proposals this player has disputed.
    pub fn disputes(&self, color: Color) -> usize {
        self.state.disputes[color] as usize
    }

    /// Whether dead stones should be captured before passing: the rules demand
    /// it, or a proposal was disputed and capturing costs no point.
    pub fn needs_cleanup(&self) -> bool {
        let disputed = Color::BOTH.iter().any(|&color| self.disputes(color) > 0);
        self.rules().dead_stones == DeadStones::Captured
            || disputed && self.rules().counting == Counting::Area
    }

    /// The dead stones of the proposal that is open or was accepted.
    pub fn proposal(&self) -> Option<PointSet> {
        match self
            .turns()
            .iter()
            .rev()
            .map(Turn::action)
            .find(|&&action| action != Action::Accept)?
        {
            Action::Propose(dead) => Some(*dead),
            _ => None,
        }
    }

    /// The whole chains on these points, if the rules let them be marked dead.
    pub fn check_marks(&self, marks: PointSet) -> Result<PointSet, IllegalAction> {
        if let Some(point) = (marks - self.board().occupied()).first() {
            return Err(IllegalAction::NoStone(point));
        }
        for color in Color::BOTH {
            if let Some(point) = (marks & self.pass_alive(color).stones()).first() {
                return Err(IllegalAction::PassAlive(point));
            }
        }
        Ok(self.board().whole_chains(marks))
    }

    /// Takes one turn, if it is this player's and the phase allows it. A refusal
    /// changes nothing.
    pub fn act(&mut self, color: Color, action: Action) -> Result<(), IllegalAction> {
        let Some(to_act) = self.to_act() else {
            return Err(IllegalAction::WrongPhase(Phase::Finished));
        };
        if color != to_act && action != Action::Resign {
            return Err(IllegalAction::OutOfTurn(color));
        }
        let mut next = self.state;
        let (action, phase) = match (self.phase(), action) {
            (Phase::Playing, Action::Move(mv)) => return Ok(self.play(color, mv)?),
            (Phase::Proposing, Action::Propose(marks)) => {
                (Action::Propose(self.check_marks(marks)?), Phase::Answering)
            }
            (Phase::Answering, Action::Dispute) => {
                next.disputes[color] += 1;
                next.passes = 0;
                (action, Phase::Playing)
            }
            (Phase::Answering, Action::Accept) | (_, Action::Resign) => (action, Phase::Finished),
            (phase, _) => return Err(IllegalAction::WrongPhase(phase)),
        };
        self.push(Turn::new(color, action), State { phase, ..next });
        Ok(())
    }

    /// The result, once the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        let last = self
            .turns()
            .last()
            .filter(|_| self.phase() == Phase::Finished)?;
        Some(match last.action {
            Action::Resign => Outcome::Resigned(last.color),
            _ => Outcome::Counted(Box::new(self.score(self.proposal().unwrap_or_default()))),
        })
    }
}
