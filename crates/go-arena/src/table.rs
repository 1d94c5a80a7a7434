//! One game, from its opening to its result.
//!
//! No player's word on dead stones counts against the other's. A dispute goes to
//! the referee if there is one. Otherwise it is played out once, and then only
//! stones that both call dead, or that cannot possibly live, are lifted.

use go_board::{Action, ByColor, Color, Counting, Game, Margin, Move, Outcome, Phase, PointSet};

use crate::entry::{Ending, Fault, FaultKind};
use crate::seat::{Seat, fault};

/// How a game was decided.
#[derive(Clone, Debug)]
pub(crate) enum Ruling {
    /// By the players themselves.
    Outcome(Ending, Outcome),
    /// By a count that they did not agree on.
    Count(Ending, Margin, PointSet),
    /// Against this player.
    Forfeit(Color, Fault),
}

impl Ruling {
    pub(crate) fn ending(&self) -> Ending {
        match self {
            Ruling::Outcome(ending, _) | Ruling::Count(ending, ..) => *ending,
            Ruling::Forfeit(..) => Ending::Fault,
        }
    }

    pub(crate) fn winner(&self) -> Option<Color> {
        match self {
            Ruling::Outcome(_, outcome) => outcome.winner(),
            Ruling::Count(_, margin, _) => margin.winner(),
            Ruling::Forfeit(loser, _) => Some(!*loser),
        }
    }

    /// As SGF writes a result.
    pub(crate) fn result(&self) -> String {
        match self {
            Ruling::Outcome(_, outcome) => outcome.to_string(),
            Ruling::Count(_, margin, _) => margin.to_string(),
            Ruling::Forfeit(loser, fault) => {
                let how = if fault.kind == FaultKind::Time {
                    'T'
                } else {
                    'F'
                };
                format!("{}+{how}", loser.opponent().letter())
            }
        }
    }
}

type Forfeit = (Color, Fault);

pub(crate) struct Table<'a> {
    pub(crate) game: Game,
    pub(crate) seats: ByColor<Seat<'a>>,
    pub(crate) referee: Option<Seat<'a>>,
    pub(crate) referee_fault: Option<String>,
    /// The work behind each turn after the opening.
    pub(crate) work: Vec<u64>,
    pub(crate) move_limit: usize,
}

impl Table<'_> {
    /// Plays the game; `None` if `called_off` said so before the end.
    pub(crate) fn play(&mut self, called_off: &dyn Fn() -> bool) -> Option<Ruling> {
        let ruling = self.rule(called_off);
        ruling.unwrap_or_else(|(loser, fault)| Some(Ruling::Forfeit(loser, fault)))
    }

    fn rule(&mut self, called_off: &dyn Fn() -> bool) -> Result<Option<Ruling>, Forfeit> {
        let limit = self.game.move_count().saturating_add(self.move_limit);
        let mut ending = Ending::Counted;
        while let Some(color) = self.game.to_act() {
            if called_off() {
                return Ok(None);
            }
            let phase = self.game.phase();
            if phase == Phase::Playing && self.game.move_count() >= limit {
                let dead = match self.ask_referee() {
                    Some(dead) => dead,
                    None => agreed(&mut self.seats, &self.game)?,
                };
                return Ok(Some(self.count(Ending::MoveLimit, dead)));
            }
            let Some(proposal) = self.game.proposal() else {
                let step = self.seats[color].turn(&self.game, phase == Phase::Playing);
                let step = step.map_err(|fault| (color, fault))?;
                self.act(
                    color,
                    step.action,
                    step.decision.map_or(0, |decision| decision.work()),
                )?;
                continue;
            };
            let reading = reading(&mut self.seats, color, &self.game)?;
            if reading == proposal {
                self.act(color, Action::Accept, 0)?;
            } else if let Some(dead) = self.ask_referee() {
                return Ok(Some(self.count(Ending::Refereed, dead)));
            } else if ending == Ending::PlayedOut {
                return Ok(Some(
                    self.count(ending, reading & proposal | trapped(&self.game)),
                ));
            } else if self.game.rules().counting == Counting::Territory {
                let captured = self.play_out_aside(color, called_off)?;
                let dead = reading & proposal | (reading | proposal) & captured;
                return Ok(Some(self.count(Ending::PlayedOut, dead)));
            } else {
                self.act(color, Action::Dispute, 0)?;
                ending = Ending::PlayedOut;
            }
        }
        Ok(self.game.outcome().map(|outcome| match outcome {
            Outcome::Resigned(_) => Ruling::Outcome(Ending::Resigned, outcome),
            _ => Ruling::Outcome(ending, outcome),
        }))
    }

    fn act(&mut self, color: Color, action: Action, work: u64) -> Result<(), Forfeit> {
        act(&mut self.game, color, action)?;
        self.work.push(work);
        Ok(())
    }

    fn count(&self, ending: Ending, dead: PointSet) -> Ruling {
        let score = self.game.score(dead);
        Ruling::Count(ending, score.margin(), score.dead())
    }

    /// A referee that fails is not asked again, and the game goes on without it.
    fn ask_referee(&mut self) -> Option<PointSet> {
        self.referee_fault = Some(match self.referee.take()?.reading(&self.game) {
            Ok(Some(dead)) => return Some(dead),
            Ok(None) => "it cannot tell dead stones from living ones".to_owned(),
            Err(fault) => fault.message,
        });
        None
    }

    /// Under territory counting every capture at home would cost a point, so
    /// the dispute is played on a copy. Returns the stones that did not survive.
    fn play_out_aside(
        &mut self,
        disputer: Color,
        called_off: &dyn Fn() -> bool,
    ) -> Result<PointSet, Forfeit> {
        let mut rules = self.game.rules();
        rules.counting = Counting::Area;
        let mut aside = self.game.clone().with_rules(rules);
        act(&mut aside, disputer, Action::Dispute)?;
        let limit = aside.move_count().saturating_add(self.move_limit);
        while aside.phase() == Phase::Playing && aside.move_count() < limit && !called_off() {
            let color = aside.to_move();
            let step = self.seats[color].turn(&aside, false);
            let action = match step.map_err(|fault| (color, fault))?.action {
                Action::Resign => Action::Move(Move::Pass),
                action => action,
            };
            act(&mut aside, color, action)?;
        }
        let dead = agreed(&mut self.seats, &aside)?;
        let score = aside.score(dead);
        let lost = |color: Color| {
            let enemy_area = score.territory(!color) | (aside.board().stones(!color) - dead);
            self.game.board().stones(color) & enemy_area
        };
        Ok(lost(Color::Black) | lost(Color::White))
    }
}

fn act(game: &mut Game, color: Color, action: Action) -> Result<(), Forfeit> {
    game.act(color, action).map_err(|cause| {
        let message = format!("move {}, {color} {action}: {cause}", game.move_count() + 1);
        (color, fault(FaultKind::Illegal, &message))
    })
}

/// The stones inside an enemy's pass-alive regions.
fn trapped(game: &Game) -> PointSet {
    let inside = |color: Color| game.pass_alive(color).regions() & game.board().stones(!color);
    inside(Color::Black) | inside(Color::White)
}

fn reading(seats: &mut ByColor<Seat>, color: Color, game: &Game) -> Result<PointSet, Forfeit> {
    let reading = seats[color].reading(game).map_err(|fault| (color, fault))?;
    Ok(reading.unwrap_or_else(|| trapped(game)))
}

fn agreed(seats: &mut ByColor<Seat>, game: &Game) -> Result<PointSet, Forfeit> {
    let by_black = reading(seats, Color::Black, game)?;
    Ok(by_black & reading(seats, Color::White, game)? | trapped(game))
}
