//! A judge with its settings, and the order of a review's passes.

use std::collections::BTreeMap;

use go_board::{Komi, Rules};
use go_engine::{Engine, Seed, Stop};
use go_explain::{Loss, Worth};
use go_sgf::Tree;

use crate::inquiry::Inquiry;
use crate::panel::Panel;
use crate::tuning::{REPEAT_MOVES, SUSPECT, SUSPECTS_PER_MISTAKE, WORST};
use crate::{Error, Mistake, Review, line};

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
    /// moves get more.
    pub fn set_work(&mut self, work: u64) -> &mut Reviewer {
        self.work = Some(work.max(1));
        self
    }

    /// Lists up to this many mistakes for each player, instead of [`WORST`].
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

        let sizes = losses
            .iter()
            .map(|it| it.map_or(0.0, Loss::size))
            .enumerate();
        let most = self.worst.saturating_mul(SUSPECTS_PER_MISTAKE);
        let suspects = inquiry.worst(sizes.filter(|it| it.1 >= SUSPECT), most);
        let cases = panel.ask(&suspects, 0.4..0.95, |judge, &index| {
            inquiry.second_look(judge, index, losses[index].unwrap_or_default())
        })?;
        let cases: BTreeMap<usize, _> = suspects.into_iter().zip(cases).collect();

        let listed = inquiry.worst(
            cases.iter().map(|(&index, case)| (index, case.weight)),
            self.worst,
        );
        let mistakes = panel.ask(&listed, 0.95..1.0, |judge, index| {
            Ok(inquiry.mistake(judge, *index, &cases[index]))
        })?;
        let mut mistakes: Vec<Mistake> = mistakes.into_iter().flatten().collect();
        for (index, case) in cases {
            (opinions[index], losses[index]) = (case.opinion, Some(case.loss));
        }
        mistakes.sort_by(|a, b| b.loss.size().total_cmp(&a.loss.size()));
        mark_repeats(&mut mistakes);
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

/// A chance that was missed time after time is one lesson, told at its worst.
fn mark_repeats(mistakes: &mut [Mistake]) {
    for index in 0..mistakes.len() {
        let own = &mistakes[index];
        let is_same = |worse: &&Mistake| {
            (worse.color, worse.better) == (own.color, own.better)
                && worse.number.abs_diff(own.number) <= REPEAT_MOVES
        };
        let first = mistakes[..index].iter().find(is_same);
        mistakes[index].repeats = first.map(|it| it.repeats.unwrap_or(it.number));
    }
}
