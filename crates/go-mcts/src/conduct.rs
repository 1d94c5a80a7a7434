//! Playing as people expect: when to pass or resign, leaving settled territory alone, and
//! not running out a lost ladder.

use go_board::{Move, Phase, Point, PointSet};
use go_engine::{Candidate, Choice, Decision, Request};
use go_eval::Evaluation;
use go_tactics::Ladders;

use crate::level;
use crate::reading::Reading;
use crate::report::explain;

/// A move with fewer visits than this is too rough to resign on or to overrule a ladder.
pub(crate) const VISITS_TO_TRUST: u64 = 10;
/// However weak the level, the end of a game gets this many playouts.
const ENDING_PLAYOUTS: u64 = 24;
/// The pass's prior once the game is nearly settled. Networks learn to capture everything first.
const ENDING_PASS: f32 = 0.15;
/// What is left of the prior of a move that is probably useless.
const DISFAVOUR: f32 = 0.1;
/// Two moves are as good if they differ by no more than this, in permille and in points.
const AS_GOOD: (u16, f64) = (30, 0.6);
/// It resigns with no more hope than this, in permille.
const HOPELESS: u16 = 15;
/// The points that a weaker player may yet give back for each handicap stone.
const POINTS_A_STONE: f64 = 10.0;

/// What the first look at a position says about one turn.
pub(crate) struct Conduct<'a> {
    request: &'a Request<'a>,
    reading: Reading<'a>,
    is_ending: bool,
    points: PointSet,
    idle: PointSet,
    lost_ladders: PointSet,
    /// The likeliest move that runs none of them.
    plainest: Move,
}

impl<'a> Conduct<'a> {
    /// `oversight` is the percent chance of overlooking each move.
    pub(crate) fn new(request: &'a Request, view: &Evaluation, oversight: usize) -> Conduct<'a> {
        let (game, color) = (request.game(), request.color());
        let reading = Reading::new(game, |point| view.ownership(point));
        let open = (reading.unsettled() | reading.neutral()) & game.board().empty_points();
        let is_ending = reading.unsettled().len() <= game.size().lines() / 2
            && open.len() <= game.size().lines();
        let mut points = game.playable(color) & request.allowed();
        let mut idle = if is_ending {
            reading.idle()
        } else {
            PointSet::EMPTY
        };
        if request.cleanup() {
            // A dead group's last liberties may need approach moves anywhere near it.
            let dead = reading.dead() & game.board().stones(!color);
            idle -= dead.flood(dead | game.board().empty_points());
        }
        let lost_ladders = lost_ladders(request) & points;
        if oversight > 0 && !is_ending {
            let is_eye = |&point: &Point| game.board().is_eye(color, point);
            let senseless = reading.idle() | lost_ladders | points.iter().filter(is_eye).collect();
            points = level::noticed(request, points - senseless, oversight).unwrap_or(points);
        }
        let plain = points - lost_ladders - idle;
        let plainest = (view.moves().iter().filter(|it| plain.contains(it.0)))
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(Move::Pass, |it| it.0.into());
        Conduct {
            plainest,
            request,
            reading,
            is_ending,
            points,
            idle,
            lost_ladders,
        }
    }

    /// Where the search may put a stone.
    pub(crate) fn points(&self) -> PointSet {
        self.points
    }

    /// What a stone's prior is multiplied by.
    pub(crate) fn favour(&self, point: Point) -> f32 {
        if self.lost_ladders.contains(point) {
            DISFAVOUR
        } else {
            1.0
        }
    }

    /// The least prior of a pass, if one may be played.
    pub(crate) fn pass_prior(&self) -> Option<f32> {
        let (game, color) = (self.request.game(), self.request.color());
        let must_capture = self.request.cleanup()
            && self.reading.dead().intersects(game.board().stones(!color))
            && (self.points - self.idle)
                .iter()
                .any(|point| !game.board().is_eye(color, point));
        (!must_capture).then_some(if self.is_ending { ENDING_PASS } else { 0.0 })
    }

    /// The playouts that this turn needs at any level.
    pub(crate) fn least_playouts(&self) -> u64 {
        if self.is_ending { ENDING_PLAYOUTS } else { 1 }
    }

    /// The search's decision, or a resignation or a more sensible move instead.
    pub(crate) fn amend(&self, decision: Decision, resigns: bool) -> Decision {
        if resigns && self.is_hopeless(&decision) {
            return (decision.with_choice(Choice::Resign))
                .with_reason("the game is lost, whatever the move");
        }
        let (mv, reason) = match self.choose(decision.candidates()) {
            Some(chosen) if chosen.mv == Move::Pass && self.is_ending => {
                (Move::Pass, "the game is settled".to_owned())
            }
            // The search was too short to look at any other move.
            Some(chosen) if chosen.visits < VISITS_TO_TRUST && is_on(self.lost_ladders, chosen) => {
                let reason = format!("{} would run a lost ladder", chosen.mv);
                (self.plainest, reason)
            }
            Some(chosen) => (chosen.mv, explain(chosen)),
            None => return decision,
        };
        decision.with_choice(Choice::Move(mv)).with_reason(reason)
    }

    fn choose<'c>(&self, candidates: &'c [Candidate]) -> Option<&'c Candidate> {
        let count = self.reading.score().margin().lead(self.request.color());
        // A pass may end the game, and then the count stands, open borders and all.
        let is_sound =
            |it: &&Candidate| it.mv != Move::Pass || count + 2.0 * slack(count) >= lead(it);
        let mut sound = candidates.iter().filter(is_sound);
        let plain = sound.clone().find(|it| !is_on(self.lost_ladders, it));
        let best = sound.clone().next()?;
        let gains = |other: &Candidate| best.visits >= VISITS_TO_TRUST && lead(best) > lead(other);
        let best = plain.filter(|other| !gains(other)).unwrap_or(best);
        if best.mv != Move::Pass && !is_on(self.idle, best) {
            return Some(best);
        }
        let is_as_good = |it: &Candidate| {
            it.win_permille.map(|win| win + AS_GOOD.0) >= best.win_permille
                && lead(it) + slack(lead(best)) >= lead(best)
        };
        let neutral = sound
            .clone()
            .find(|it| is_on(self.reading.neutral(), it) && is_as_good(it));
        neutral
            .or_else(|| sound.find(|it| it.mv == Move::Pass && is_as_good(it)))
            .or(Some(best))
    }

    fn is_hopeless(&self, decision: &Decision) -> bool {
        let (game, color) = (self.request.game(), self.request.color());
        let filled = game.board().occupied().len() as f64 / game.size().area() as f64;
        let stones = if color == go_board::Color::White {
            game.handicap()
        } else {
            0
        };
        let margin = POINTS_A_STONE * stones as f64 * (1.0 - 1.5 * filled).max(0.0);
        let is_lost = |it: &Candidate| it.win_permille <= Some(HOPELESS) && lead(it) < -margin;
        game.phase() == Phase::Playing
            && filled >= 1.0 / 3.0
            && !self.is_ending
            && decision
                .candidates()
                .iter()
                .map(|it| it.visits)
                .sum::<u64>()
                >= VISITS_TO_TRUST
            && decision.candidates().iter().take(3).all(is_lost)
    }
}

fn is_on(points: PointSet, candidate: &Candidate) -> bool {
    candidate.mv.point().is_some_and(|at| points.contains(at))
}

fn lead(candidate: &Candidate) -> f64 {
    candidate.lead.unwrap_or_default()
}

/// The points that are noise in a lead of this size.
fn slack(lead: f64) -> f64 {
    AS_GOOD.1 + 0.04 * lead.abs()
}

/// Where a chain in atari would extend, only to be chased and caught.
fn lost_ladders(request: &Request) -> PointSet {
    let (board, color) = (request.game().board(), request.color());
    let own = board.chains().filter(|chain| chain.color() == color);
    let escapes: PointSet = own.filter_map(|chain| chain.last_liberty()).collect();
    let mut ladders = Ladders::new(board);
    let is_lost = |&point: &Point| {
        board.liberties_after(color, point).len() == 2 && ladders.is_caught_after(color, point)
    };
    escapes.iter().filter(is_lost).collect()
}
