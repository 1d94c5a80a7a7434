//! What moves lose, and its statistics.

use std::collections::HashMap;
use std::fmt;

use anyhow::Result;
use go_board::{Game, Move};
use go_explain::{Explainer, Worth};
use go_mcts::TreeSearch;

/// A move that loses this many points is a large mistake.
const LARGE: f64 = 5.0;
/// A move within this many steps of the last is an answer to it.
const NEAR: usize = 2;

/// Judges the moves of one position against its own.
pub(crate) struct Referee<'a> {
    explainer: Explainer<'a>,
    game: &'a Game,
    best: Move,
    worths: HashMap<Move, Worth>,
}

impl<'a> Referee<'a> {
    pub(crate) fn new(
        judge: &'a mut TreeSearch,
        visits: u64,
        game: &'a Game,
    ) -> Result<Referee<'a>> {
        let mut explainer = Explainer::new(judge).with_work(visits);
        let best = explainer
            .opinion(game, game.to_move())?
            .best()
            .unwrap_or(Move::Pass);
        Ok(Referee {
            explainer,
            game,
            best,
            worths: HashMap::new(),
        })
    }

    fn worth(&mut self, mv: Move) -> Result<Worth> {
        if !self.worths.contains_key(&mv) {
            let mut game = self.game.clone();
            game.play_allowing_repetition(game.to_move(), mv)?;
            self.worths
                .insert(mv, self.explainer.opinion(&game, game.to_move())?.worth);
        }
        Ok(self.worths[&mv])
    }

    pub(crate) fn loss(&mut self, mv: Move) -> Result<f64> {
        if mv == self.best {
            return Ok(0.0);
        }
        Ok(self
            .worth(self.best)?
            .loss(self.worth(mv)?, self.game.to_move())
            .size())
    }
}

/// It prints as cells under its [`HEADINGS`](Losses::HEADINGS).
#[derive(Clone, Default)]
pub(crate) struct Losses {
    points: Vec<f64>,
    near: usize,
    same: usize,
}

impl Losses {
    pub(crate) const HEADINGS: &str = "Points a move (95%) | Deviation | Loses 5 or more | Beside the last move | The person's move";

    pub(crate) fn add(&mut self, game: &Game, mv: Move, person_s: Move, loss: f64) {
        let last = game.last_move().and_then(|it| it.1.point());
        self.points.push(loss);
        self.near += usize::from(
            last.zip(mv.point())
                .is_some_and(|(a, b)| a.distance(b) <= NEAR),
        );
        self.same += usize::from(mv == person_s);
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.points.len() as f64;
        let mean = self.points.iter().sum::<f64>() / count;
        let deviation = (self
            .points
            .iter()
            .map(|it| (it - mean).powi(2))
            .sum::<f64>()
            / count)
            .sqrt();
        write!(
            f,
            "{mean:.2} ± {:.2} | {deviation:.1}",
            1.96 * deviation / count.sqrt()
        )?;
        let large = self.points.iter().filter(|&&it| it >= LARGE).count();
        [large, self.near, self.same]
            .iter()
            .try_for_each(|&it| write!(f, " | {:.0}%", 100.0 * it as f64 / count))
    }
}
