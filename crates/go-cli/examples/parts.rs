//! The whole of `deiri` with two more engines, each `mcts` with one part swapped.
//!
//! ```sh
//! cargo run -p go-cli --example parts -- match nearest greedy --games 10
//! ```

use std::process::ExitCode;
use std::sync::Arc;

use go_board::{Board, Color, Move, Point};
use go_engine::{Engine, EngineError, Kind, Recipe, Registry, Setting};
use go_eval::{Evaluation, Evaluator, Forecast, ModelId, Position};
use go_mcts::{Dice, PlayoutPolicy, Playouts, TreeSearch};

/// Gives each point to the colour whose stone is nearest.
struct Nearest;

impl Evaluator for Nearest {
    fn id(&self) -> ModelId {
        ModelId::of(b"nearest 1")
    }

    fn evaluate(&self, position: &Position) -> Evaluation {
        let (board, size) = (position.board(), position.board().size());
        let distance = |color: Color, from: Point| {
            let steps =
                |to: Point| to.column().abs_diff(from.column()) + to.row().abs_diff(from.row());
            board
                .stones(color)
                .iter()
                .map(steps)
                .min()
                .unwrap_or(size.area())
        };
        let owner = |point| {
            f32::from(distance(Color::White, point).cmp(&distance(Color::Black, point)) as i8)
        };
        let black = size.points().iter().map(owner).sum::<f32>() - position.komi();
        let lead = position.to_move().sign() as f32 * black;
        let forecast = Forecast::new(position, 0.5 + lead / size.area() as f32, lead);
        // The third line and above look better than the edge, and a pass worst.
        let odds = |mv: Move| {
            mv.point()
                .map_or(0.1, |point| size.line(point).min(3) as f32)
        };
        Evaluation::new(position, forecast, odds).with_ownership(position, owner)
    }
}

/// Captures the last stone if it can, and else plays anywhere but in its own eyes.
struct Greedy;

impl PlayoutPolicy for Greedy {
    fn name(&self) -> String {
        "greedy 1".to_owned()
    }

    fn choose(&self, board: &Board, color: Color, last: Option<Point>, dice: &mut Dice) -> Move {
        let is_good = |&point: &Point| board.is_legal(color, point) && !board.is_eye(color, point);
        let capture = last.and_then(|point| board.chain(point)?.last_liberty());
        if let Some(point) = capture.filter(is_good) {
            return point.into();
        }
        let points: Vec<Point> = board.empty_points().iter().filter(is_good).collect();
        match points.len() {
            0 => Move::Pass,
            count => points[dice.below(count as u64) as usize].into(),
        }
    }
}

/// Any of `mcts`'s options can be offered.
const SETTINGS: &[Setting] = &[
    Setting::number("playouts", 1, 1_000_000, "playouts a move").with_default("100"),
    Setting::number("threads", 1, 256, "threads")
        .with_match_default("1")
        .speed_only(),
    Setting::switch("share", "whether to share the cache")
        .with_match_default("false")
        .speed_only(),
];

fn search(
    recipe: &Recipe,
    evaluator: impl Evaluator + 'static,
) -> Result<Box<dyn Engine>, EngineError> {
    Ok(Box::new(
        TreeSearch::from_recipe(recipe)?.with_evaluator(Arc::new(evaluator)),
    ))
}

const MINE: [Kind; 2] = [
    Kind::new("nearest", "mcts with its own evaluator", |recipe| {
        search(recipe, Nearest)
    })
    .with_settings(SETTINGS),
    Kind::new("greedy", "mcts with its own playouts", |recipe| {
        search(recipe, Playouts::new(Greedy))
    })
    .with_settings(SETTINGS),
];

fn main() -> ExitCode {
    go_cli::run(Registry::new([go_cli::ENGINES, &MINE].concat().leak()))
}

#[test]
fn each_kind_beats_random_moves() {
    const REGISTRY: Registry = Registry::new(&[MINE[0], MINE[1], go_random::KIND]);
    for spec in ["nearest:playouts=40", "greedy:playouts=40"] {
        let mut settings =
            go_arena::Settings::new([spec, "random"].map(|it| it.parse().unwrap()).to_vec());
        (settings.games, settings.size) = (8, go_board::Size::new(6).unwrap());
        let report = go_arena::Match::new(REGISTRY, settings)
            .unwrap()
            .run(|_| {})
            .unwrap();
        let own = &report.engines[0];
        assert!(
            own.faults == 0 && own.results.wins > own.results.losses,
            "{report}"
        );
    }
}
