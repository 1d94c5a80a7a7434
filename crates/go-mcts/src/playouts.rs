//! An evaluator with no network: patterns rank the moves, and playouts judge the result.

use go_board::{Color, Counting, Move, Point, PointMap, PointSet, Size};
use go_eval::{Evaluation, Evaluator, Forecast, ModelId, Position};
use go_patterns::MoveModel;

use crate::playout::{Dice, Learned, PlayoutPolicy};

/// The games behind one evaluation.
const GAMES: usize = 2;
/// Flattens the patterns' probabilities, which know nothing of tactics.
const PRIOR_POWER: f32 = 0.8;
/// A pass is considered once so few points are open, since all may be self-atari.
const PASS_WITH_MOVES: usize = 12;

/// Judges a position by learned patterns and by playing it out with a policy.
#[derive(Clone, Debug)]
pub struct Playouts<P = Learned> {
    policy: P,
    id: ModelId,
}

impl<P: PlayoutPolicy> Playouts<P> {
    /// With this policy in its playouts.
    pub fn new(policy: P) -> Playouts<P> {
        let id = ModelId::of(format!("playouts by {}", policy.name()).as_bytes());
        Playouts { policy, id }
    }
}

impl<P: PlayoutPolicy> Evaluator for Playouts<P> {
    fn id(&self) -> ModelId {
        self.id
    }

    fn evaluate(&self, position: &Position) -> Evaluation {
        let (board, color) = (position.board(), position.to_move());
        let (mut dice, mut owners) = (Dice::new(position.key()), PointMap::filled(0.0));
        let (mut win, mut lead) = (0.0, 0.0);
        for _ in 0..GAMES {
            let (ending, mut black) = (
                self.policy.play_out(position, &mut dice),
                -area_komi(position),
            );
            for point in board.size().points() {
                owners[point] += f32::from(ending[point]) / GAMES as f32;
                black += f32::from(ending[point]);
            }
            let own = color.sign() as f32 * black;
            win += (0.5 + own).clamp(0.0, 1.0) / GAMES as f32;
            lead += own / GAMES as f32;
        }
        let odds = odds(position);
        let pass = if open(position).len() <= PASS_WITH_MOVES {
            0.02
        } else {
            0.0
        };
        let forecast = Forecast::new(position, win, lead);
        Evaluation::new(position, forecast, |mv| {
            mv.point().map_or(pass, |point| odds[point])
        })
        .with_ownership(position, |point| owners[point])
    }

    fn cost(&self, size: Size) -> u64 {
        (2 * size.area()) as u64
    }
}

/// The legal moves that fill no eye.
fn open(position: &Position) -> PointSet {
    let is_open = |&point: &Point| !position.board().is_eye(position.to_move(), point);
    position.legal().iter().filter(is_open).collect()
}

fn odds(position: &Position) -> PointMap<f32> {
    let history: Vec<Move> = position.recent().iter().rev().copied().collect();
    let ranking = MoveModel::builtin().rank_among(
        position.board(),
        position.to_move(),
        &history,
        open(position),
    );
    let mut odds = PointMap::filled(0.0);
    for ranked in ranking.moves() {
        odds[ranked.point()] = libm::powf(ranked.probability(), PRIOR_POWER);
    }
    odds
}

/// What comes off Black's lead in area. Territory is area less a point for each stone played,
/// and both sides are taken to play equally many more.
fn area_komi(position: &Position) -> f32 {
    let played =
        |color: Color| (position.board().stones(color).len() + position.prisoners(!color)) as f32;
    match position.rules().counting {
        Counting::Territory => position.komi() + played(Color::Black) - played(Color::White),
        _ => position.komi(),
    }
}
