//! What a weaker player thinks of.
//!
//! People seldom pick a bad move over a good one that they have seen. They fail to see it, and
//! their eye stays near the last move and on what can be put in atari.

use go_board::{Chain, Point, PointSet};
use go_engine::Request;
use go_eval::Evaluation;

use crate::tuning::Tuning;

/// Steps from the last move that are beside it, and that are in the same fight.
const BESIDE: usize = 2;
const NEARBY: usize = 4;
/// A move into atari is thought of only if it is at least this likely, as a throw-in is.
const LIKELY: f32 = 0.2;

/// One turn's attention.
pub(crate) struct Attention<'a> {
    request: &'a Request<'a>,
    /// In thousandths.
    oversight: u64,
    tuning: Tuning,
}

impl<'a> Attention<'a> {
    pub(crate) fn new(request: &'a Request, oversight: u64, tuning: Tuning) -> Attention<'a> {
        Attention {
            request,
            oversight,
            tuning,
        }
    }

    /// From 0 for a quiet move far away to 3 for an atari beside the last move.
    fn salience(&self, point: Point) -> u32 {
        let (game, color) = (self.request.game(), self.request.color());
        let last = game.last_move().and_then(|it| it.1.point());
        let steps = last.map_or(usize::MAX, |last| last.distance(point));
        let is_pressed = |it: Chain| it.color() != color && it.liberty_count() == 2;
        let is_atari = game.board().chains_beside(point).any(is_pressed);
        [steps <= BESIDE, steps <= NEARBY, is_atari]
            .map(u32::from)
            .iter()
            .sum()
    }

    /// How much better than it is a move looks.
    pub(crate) fn allure(&self, point: Point) -> f32 {
        if self.oversight == 0 {
            return 1.0;
        }
        let each = 1.0 + self.tuning.allure * self.oversight as f64 / 1000.0;
        (0..self.salience(point)).map(|_| each as f32).product()
    }

    /// Those of the `sensible` points that are noticed, if any are. An atari is never missed.
    pub(crate) fn noticed(&self, sensible: PointSet, view: &Evaluation) -> Option<PointSet> {
        if self.oversight == 0 {
            return None;
        }
        let (board, color) = (self.request.game().board(), self.request.color());
        let ataris: PointSet = board.chains().filter_map(Chain::last_liberty).collect();
        let mut stream = self.request.stream("oversight");
        let is_noticed = |&&(point, prior): &&(Point, f32)| {
            let looks = 1 + (self.tuning.looks * f64::from(self.salience(point))) as u32;
            sensible.contains(point)
                && (ataris.contains(point) && prior >= LIKELY
                    || (prior >= LIKELY || board.liberties_after(color, point).len() > 1)
                        && (0..looks).any(|_| stream.below(1000) as u64 >= self.oversight))
        };
        let noticed: PointSet = view
            .moves()
            .iter()
            .filter(is_noticed)
            .map(|it| it.0)
            .collect();
        (!noticed.is_empty()).then_some(noticed)
    }
}
