//! One game, from its opening to its result.
//!
//! No player's word on dead stones counts against the other's. A dispute goes to
//! the referee if there is one. Otherwise it is played out once, and then only
//! stones that both call dead, or that cannot possibly live, are lifted.

use go_board::{Action, ByColor, Color, Counting, Game, Move, Outcome, Phase, PointSet};
use go_engine::{Assessment, Decision, Engine, EngineError, Request, Seed, Step, take_turn};
use go_record::Record;

use crate::entry::{Ending, Fault, FaultKind};
use crate::ruling::Ruling;
use crate::seat::{Seat, fault};

type Forfeit = (Color, Fault);

pub(crate) struct Table<'a> {
    pub(crate) game: Game,
    pub(crate) seats: ByColor<Seat<'a>>,
    pub(crate) referee: Option<Seat<'a>>,
    pub(crate) referee_fault: Option<String>,
    /// Kept in step with the game, if that is to be saved.
    pub(crate) record: Option<Record>,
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
        while let Some(color) = self.game.to_act() {
            if called_off() {
                return Ok(None);
            }
            let ruling = match self.game.phase() {
                Phase::Playing if self.game.move_count() >= limit => {
                    let dead = match self.ask_referee() {
                        Some(dead) => dead,
                        None => agreed(&mut self.seats, &self.game)?,
                    };
                    Some(self.count(Ending::MoveLimit, dead))
                }
                Phase::Playing => {
                    let step = self.seats[color].turn(&self.game, true);
                    self.take(color, &step.map_err(|fault| (color, fault))?, true)?;
                    None
                }
                _ => self.mark(color, called_off)?,
            };
            if ruling.is_some() {
                return Ok(ruling);
            }
        }
        Ok(self.game.outcome().map(|outcome| match outcome {
            Outcome::Resigned(_) => Ruling::Outcome(Ending::Resigned, outcome),
            _ if self.was_disputed() => Ruling::Outcome(Ending::PlayedOut, outcome),
            _ => Ruling::Outcome(Ending::Counted, outcome),
        }))
    }

    /// One step of the marking phase, or the ruling that takes its place.
    fn mark(
        &mut self,
        color: Color,
        called_off: &dyn Fn() -> bool,
    ) -> Result<Option<Ruling>, Forfeit> {
        let assessment = self.seats[color]
            .reading(&self.game)
            .map_err(|fault| (color, fault))?;
        let dead = assessment
            .as_ref()
            .map_or_else(|| trapped(&self.game), Assessment::dead);
        if let Some(proposal) = self.game.proposal().filter(|&proposal| proposal != dead) {
            let undisputed = dead & proposal;
            if let Some(dead) = self.ask_referee() {
                return Ok(Some(self.count(Ending::Refereed, dead)));
            } else if self.was_disputed() {
                return Ok(Some(
                    self.count(Ending::PlayedOut, undisputed | trapped(&self.game)),
                ));
            } else if self.game.rules().counting == Counting::Territory {
                let captured = (dead | proposal) & self.play_out_aside(color, called_off)?;
                return Ok(Some(self.count(Ending::PlayedOut, undisputed | captured)));
            }
        }
        let (is_own, seed) = (assessment.is_some(), Seed::new(""));
        let mut marker = Marker(assessment.unwrap_or_else(|| Assessment::new(&self.game, dead)));
        match take_turn(&mut marker, &Request::new(&self.game, color, &seed)) {
            Ok(Some(step)) => self.take(color, &step, is_own).map(|()| None),
            _ => unreachable!("it is this player's turn to mark, and a marker cannot fail"),
        }
    }

    fn was_disputed(&self) -> bool {
        Color::BOTH
            .iter()
            .any(|&color| self.game.disputes(color) > 0)
    }

    /// The record credits the engine only with its own steps, which must replay.
    fn take(&mut self, color: Color, step: &Step, is_own: bool) -> Result<(), Forfeit> {
        act(&mut self.game, color, step.action)?;
        let recorded = match &mut self.record {
            Some(record) if is_own => record.add_step(color, step),
            Some(record) => record.act(color, step.action),
            None => Ok(()),
        };
        recorded.map_err(|cause| (color, fault(FaultKind::Illegal, &cause.to_string())))
    }

    fn count(&self, ending: Ending, dead: PointSet) -> Ruling {
        let score = self.game.score(dead);
        Ruling::Count(ending, score.margin(), score.dead())
    }

    /// A referee that fails is not asked again, and the game goes on without it.
    fn ask_referee(&mut self) -> Option<PointSet> {
        self.referee_fault = Some(match self.referee.take()?.reading(&self.game) {
            Ok(Some(reading)) => return Some(reading.dead()),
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

/// Marks from a reading that was already made, so no engine is asked twice.
struct Marker(Assessment);

impl Engine for Marker {
    fn decide(&mut self, _: &Request) -> Result<Decision, EngineError> {
        Ok(Decision::play(Move::Pass))
    }

    fn assess(&mut self, _: &Request) -> Result<Option<Assessment>, EngineError> {
        Ok(Some(self.0.clone()))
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
    Ok(reading.map_or_else(|| trapped(game), |reading| reading.dead()))
}

fn agreed(seats: &mut ByColor<Seat>, game: &Game) -> Result<PointSet, Forfeit> {
    let by_black = reading(seats, Color::Black, game)?;
    Ok(by_black & reading(seats, Color::White, game)? | trapped(game))
}
