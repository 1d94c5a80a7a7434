//! The passes of a review: scan every move, search the suspects twice more, explain.

use go_board::{Color, Komi, Move, Rules};
use go_engine::{Engine, Request, Seed, Stop};
use go_sgf::Tree;

use crate::line::{self, Position};
use crate::opinion::{Loss, Opinion};
use crate::panel::Panel;
use crate::tuning::{
    MISTAKE, REPEAT_MOVES, SECOND_LOOK, SUSPECT, SUSPECTS_PER_MISTAKE, THIRD_LOOK, WORST,
};
use crate::why::{self, Comparison};
use crate::{Error, Mistake, Review};

/// A judge, and how hard it looks. One reviewer serves for any number of games.
pub struct Reviewer {
    name: String,
    judges: Vec<Box<dyn Engine>>,
    work: Option<u64>,
    worst: usize,
    rules: Option<Rules>,
    komi: Option<Komi>,
    stop: Stop,
    progress: Box<dyn Fn(f64) + Send + Sync>,
}

impl Reviewer {
    /// A reviewer whose judge searches at its own level, on one thread. Reviews call
    /// the judge `name`.
    pub fn new(name: impl Into<String>, judge: Box<dyn Engine>) -> Reviewer {
        Reviewer {
            name: name.into(),
            judges: vec![judge],
            work: None,
            worst: WORST,
            rules: None,
            komi: None,
            stop: Stop::new(),
            progress: Box::new(|_| {}),
        }
    }

    /// Adds a thread, with a judge just like the first.
    pub fn add_judge(&mut self, judge: Box<dyn Engine>) -> &mut Reviewer {
        self.judges.push(judge);
        self
    }

    /// Has each position analysed with this much work, in the judge's unit. Suspect
    /// moves get several times as much.
    pub fn set_work(&mut self, work: u64) -> &mut Reviewer {
        self.work = Some(work.max(1));
        self
    }

    /// Lists up to this many mistakes for each player, instead of 5.
    pub fn set_worst(&mut self, mistakes: usize) -> &mut Reviewer {
        self.worst = mistakes;
        self
    }

    /// Judges by these rules, whatever a record says.
    pub fn set_rules(&mut self, rules: Rules) -> &mut Reviewer {
        self.rules = Some(rules);
        self
    }

    /// Judges with this komi, whatever a record says.
    pub fn set_komi(&mut self, komi: Komi) -> &mut Reviewer {
        self.komi = Some(komi);
        self
    }

    /// Ends a review with [`Error::Stopped`] when this signal is raised.
    pub fn set_stop(&mut self, stop: Stop) -> &mut Reviewer {
        self.stop = stop;
        self
    }

    /// Tells this function how much of a review is done, from 0 to 1.
    pub fn set_progress(&mut self, tell: impl Fn(f64) + Send + Sync + 'static) -> &mut Reviewer {
        self.progress = Box::new(tell);
        self
    }

    /// Reviews the record's main line.
    pub fn review(&mut self, tree: &Tree, seed: &Seed) -> Result<Review, Error> {
        let positions = line::positions(tree, self.rules, self.komi)?;
        let inquiry = Inquiry {
            positions: &positions,
            seed,
            work: self.work,
            stop: &self.stop,
        };
        let mut panel = Panel {
            judges: &mut self.judges,
            stop: &self.stop,
            progress: &self.progress,
        };

        let mut opinions = inquiry.scan(&mut panel)?;
        let mut losses = inquiry.losses(&opinions);

        let suspects = inquiry.suspects(&opinions, &losses, self.worst);
        let looks = panel.ask(&suspects, 0.45..0.75, |judge, &index| {
            inquiry.second_look(judge, index)
        })?;
        let mut cases = Vec::new();
        for (index, (opinion, case)) in suspects.into_iter().zip(looks) {
            opinions[index] = opinion;
            losses[index] =
                (case.as_ref().map(|case| case.loss)).or(losses[index].map(Loss::cleared));
            cases.extend(case.filter(|case| case.loss.size() >= MISTAKE));
        }

        let cases = worst(cases, self.worst, |case| Charge {
            index: case.index,
            color: positions[case.index].to_play,
            better: Some(case.better),
            size: case.loss.size(),
        });
        let mut mistakes = panel.ask(&cases, 0.75..1.0, |judge, case| {
            inquiry.third_look(judge, case)
        })?;
        for mistake in &mistakes {
            losses[mistake.number - 1] = Some(mistake.loss);
        }
        mistakes.retain(|mistake| mistake.loss.size() >= MISTAKE);
        mistakes.sort_by(|a, b| b.loss.size().total_cmp(&a.loss.size()));
        (self.progress)(1.0);
        Ok(Review {
            tree: tree.clone(),
            judge: self.name.clone(),
            work: self.work,
            seed: seed.clone(),
            positions,
            opinions,
            losses,
            mistakes,
        })
    }
}

/// One game before the judges.
struct Inquiry<'a> {
    positions: &'a [Position],
    seed: &'a Seed,
    work: Option<u64>,
    stop: &'a Stop,
}

/// A move that was searched against a better one.
struct Case {
    index: usize,
    played: Move,
    better: Move,
    loss: Loss,
}

/// The game's move and the better one, each searched from the position after it.
struct Hearing {
    after_played: Opinion,
    after_better: Opinion,
    loss: Loss,
}

impl Inquiry<'_> {
    /// Each depth has its own seed, so that a later search cannot repeat a fluke.
    fn opinion(
        &self,
        judge: &mut dyn Engine,
        position: &Position,
        index: usize,
        depth: u64,
    ) -> Result<Opinion, Error> {
        let seed = self.seed.child("review", depth);
        let mut request =
            Request::new(&position.game, position.to_play, &seed).with_stop(self.stop.clone());
        if let Some(work) = self.work {
            request = request
                .with_budget(work.saturating_mul(depth))
                .with_analysis();
        }
        Opinion::ask(judge, &request).map_err(|cause| Error::Judge(index, cause))
    }

    fn scan(&self, panel: &mut Panel) -> Result<Vec<Opinion>, Error> {
        let indices: Vec<usize> = (0..self.positions.len()).collect();
        let mut opinions = panel.ask(&indices, 0.0..0.45, |judge, &index| {
            let position = &self.positions[index];
            if position.is_over() {
                return Ok(Opinion::default());
            }
            let opinion = self.opinion(judge, position, index, 1)?;
            if index == 0 && !opinion.worth.is_known() {
                return Err(Error::NoNumbers);
            }
            Ok(opinion)
        })?;
        for index in 1..opinions.len() {
            if self.positions[index].is_over() {
                opinions[index] = Opinion {
                    candidates: Vec::new(),
                    ..opinions[index - 1].clone()
                };
            }
        }
        Ok(opinions)
    }

    /// What each move lost by the scan alone.
    fn losses(&self, opinions: &[Opinion]) -> Vec<Option<Loss>> {
        let loss = |(pair, opinions): (&[Position], &[Opinion])| {
            let (before, after) = (&opinions[0], &opinions[1]);
            let played = pair[0].next.map(|(mv, _)| mv);
            // A drop after the judge's own move is the judge's error, not the player's.
            let is_best = before.best().map(|best| best.mv) == played;
            let actual = if is_best { before } else { after };
            (pair[0].leads_to(&pair[1])).then(|| before.worth.loss(actual.worth, pair[0].to_play))
        };
        let steps = self.positions.windows(2).zip(opinions.windows(2));
        steps.map(loss).collect()
    }

    fn suspects(&self, opinions: &[Opinion], losses: &[Option<Loss>], listed: usize) -> Vec<usize> {
        let size = |index: usize| losses[index].map_or(0.0, Loss::size);
        let suspects = (0..losses.len()).filter(|&index| size(index) >= SUSPECT);
        let most = listed.saturating_mul(SUSPECTS_PER_MISTAKE);
        worst(suspects.collect(), most, |&index| Charge {
            index,
            color: self.positions[index].to_play,
            better: opinions[index].best().map(|best| best.mv),
            size: size(index),
        })
    }

    /// Looks deeper for the best move, and tries it against the game's.
    fn second_look(
        &self,
        judge: &mut dyn Engine,
        index: usize,
    ) -> Result<(Opinion, Option<Case>), Error> {
        let position = &self.positions[index];
        let opinion = self.opinion(judge, position, index, SECOND_LOOK)?;
        let (Some((played, _)), Some(best)) = (position.next, opinion.best()) else {
            return Ok((opinion, None));
        };
        let better = best.mv;
        let hearing = self.hear(judge, index, [played, better], SECOND_LOOK)?;
        let case = hearing.map(|hearing| Case {
            index,
            played,
            better,
            loss: hearing.loss,
        });
        Ok((opinion, case))
    }

    /// Both moves get the same work with the same side to play, so that the judge's
    /// bias towards the mover cancels.
    fn hear(
        &self,
        judge: &mut dyn Engine,
        index: usize,
        moves: [Move; 2],
        depth: u64,
    ) -> Result<Option<Hearing>, Error> {
        let position = &self.positions[index];
        let after = |mv| position.after(mv).filter(|after| !after.is_over());
        let ([Some(played), Some(better)], false) = (moves.map(after), moves[0] == moves[1]) else {
            return Ok(None);
        };
        let after_played = self.opinion(judge, &played, index + 1, depth)?;
        let after_better = self.opinion(judge, &better, index + 1, depth)?;
        Ok(Some(Hearing {
            loss: (after_better.worth).loss(after_played.worth, position.to_play),
            after_played,
            after_better,
        }))
    }

    /// A move is charged with the smaller of its two losses.
    fn third_look(&self, judge: &mut dyn Engine, case: &Case) -> Result<Mistake, Error> {
        let position = &self.positions[case.index];
        let mut mistake = Mistake {
            number: case.index + 1,
            color: position.to_play,
            played: case.played,
            better: case.better,
            loss: case.loss.cleared(),
            variation: Vec::new(),
            refutation: Vec::new(),
            reasons: Vec::new(),
        };
        let Some(hearing) = self.hear(judge, case.index, [case.played, case.better], THIRD_LOOK)?
        else {
            return Ok(mistake);
        };
        let is_smaller = hearing.loss.size() < case.loss.size();
        mistake.loss = if is_smaller { hearing.loss } else { case.loss };
        let line = |first: Move, after: &Opinion| {
            let rest = after.best().map(|best| match best.variation.as_slice() {
                [] => std::slice::from_ref(&best.mv),
                variation => variation,
            });
            position.legal_line(first, rest.unwrap_or_default())
        };
        mistake.variation = line(case.better, &hearing.after_better);
        mistake.refutation = line(case.played, &hearing.after_played);
        if mistake.loss.size() >= MISTAKE {
            let ownership = |opinion: Opinion| opinion.ownership;
            mistake.reasons = why::reasons(&Comparison {
                game: &position.game,
                color: position.to_play,
                played: case.played,
                better: case.better,
                reply: mistake.refutation.get(1).and_then(|reply| reply.point()),
                ownership: ownership(hearing.after_played).zip(ownership(hearing.after_better)),
            });
        }
        Ok(mistake)
    }
}

/// What ranks a move among a player's worst.
#[derive(Clone, Copy)]
struct Charge {
    index: usize,
    color: Color,
    better: Option<Move>,
    size: f64,
}

/// Each player's `most` largest losses, with a chance that was missed time after time
/// counted once.
fn worst<T>(mut moves: Vec<T>, most: usize, charge: impl Fn(&T) -> Charge) -> Vec<T> {
    moves.sort_by(|a, b| charge(b).size.total_cmp(&charge(a).size));
    let mut kept: Vec<Charge> = Vec::new();
    moves.retain(|it| {
        let new = charge(it);
        let own = || kept.iter().filter(|old| old.color == new.color);
        let repeats = |old: &Charge| {
            old.better == new.better && old.index.abs_diff(new.index) <= REPEAT_MOVES
        };
        let is_kept = own().count() < most && !own().any(repeats);
        kept.extend(is_kept.then_some(new));
        is_kept
    });
    moves
}
