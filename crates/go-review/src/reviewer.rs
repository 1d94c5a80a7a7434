//! A judge with its settings, and the order of a review's passes.

use go_board::{Komi, Rules};
use go_engine::{Engine, Seed, Stop};
use go_sgf::Tree;

use crate::charge::{Charge, worst};
use crate::inquiry::Inquiry;
use crate::opinion::{Loss, Worth};
use crate::panel::Panel;
use crate::tuning::{MISTAKE, WORST};
use crate::{Error, Review, line};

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
        let looks = panel.ask(&suspects, 0.4..0.68, |judge, &index| {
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
        let mut mistakes = panel.ask(&cases, 0.68..1.0, |judge, case| {
            inquiry.third_look(judge, case)
        })?;
        for mistake in &mistakes {
            losses[mistake.number - 1] = Some(mistake.loss);
        }
        mistakes.retain(|mistake| mistake.loss.size() >= MISTAKE);
        mistakes.sort_by(|a, b| b.loss.size().total_cmp(&a.loss.size()));
        // Only now, so that the judge's error is not charged to the last move.
        if let Some(margin) = inquiry.count(&mut *self.judges[0], tree)? {
            let is_final = |it: &&line::Position| it.next.is_none() || it.is_over();
            let count = positions.iter().rev().take_while(is_final).count();
            for opinion in opinions.iter_mut().rev().take(count) {
                opinion.worth = Worth::counted(margin);
            }
        }
        (self.progress)(1.0);
        Ok(Review {
            tree: tree.clone(),
            judge: self.name.clone(),
            work: self.work,
            seed: seed.clone(),
            assumptions: tree.info()?.assumptions(self.rules, self.komi),
            positions,
            opinions,
            losses,
            mistakes,
        })
    }
}
