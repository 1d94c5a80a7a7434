//! Engines that each do one thing wrong.

use std::time::Duration;

use go_board::{Color, Game, Move, PointSet};
use go_engine::{
    Assessment, Choice, Decision, Engine, EngineError, Kind, Recipe, Registry, Request, Setting,
};

const MOCK: Kind = Kind::new("mock", "Plays at random but for one habit", build)
    .with_settings(&[Setting::text("habit", "What it does")]);

pub(crate) const REGISTRY: Registry = Registry::new(&[go_random::KIND, MOCK]);

struct Mock {
    habit: String,
    random: Box<dyn Engine>,
    turns: u32,
}

fn build(recipe: &Recipe) -> Result<Box<dyn Engine>, EngineError> {
    match recipe.text("habit").unwrap() {
        "absent" => Err(EngineError::failed("no such program")),
        habit => Ok(Box::new(Mock {
            habit: habit.to_owned(),
            random: REGISTRY
                .resolve(&"random".parse().unwrap())
                .unwrap()
                .build()?,
            turns: 0,
        })),
    }
}

/// In the test position, the one stone on the first line of Black's side.
fn invader(game: &Game) -> PointSet {
    PointSet::from("A3".parse::<go_board::Point>().unwrap()) & game.board().stones(Color::White)
}

impl Engine for Mock {
    fn decide(&mut self, request: &Request) -> Result<Decision, EngineError> {
        let game = request.game();
        self.turns += 1;
        match self.habit.as_str() {
            "crash" if self.turns == 3 => return Err(EngineError::failed("<b>out\x1b of memory")),
            "panic" => panic!("lost my place"),
            "cheat" => {
                return Ok(Decision::play(
                    game.board().occupied().first().unwrap().into(),
                ));
            }
            "resign" => return Ok(Decision::new(Choice::Resign)),
            "first" => {
                return Ok(Decision::play(
                    game.playable(request.color()).first().unwrap().into(),
                ));
            }
            "slow" => std::thread::sleep(Duration::from_millis(150)),
            "hang" => {
                while !request.is_spent(0) {
                    std::thread::sleep(Duration::from_millis(1));
                }
                return Err(EngineError::failed("no answer"));
            }
            "honest" | "liar" => {
                let target = game
                    .board()
                    .chains()
                    .find(|chain| chain.stones() == invader(game));
                let attack = target
                    .filter(|_| request.cleanup() && request.color() == Color::Black)
                    .and_then(|chain| chain.liberties().first());
                return Ok(Decision::play(attack.map_or(Move::Pass, Move::Play)));
            }
            habit => {
                if let Some(seed) = habit.strip_prefix("seed ") {
                    assert_eq!(seed, request.seed().as_str());
                }
            }
        }
        self.random.decide(request)
    }

    fn assess(&mut self, request: &Request) -> Result<Option<Assessment>, EngineError> {
        let game = request.game();
        Ok(match self.habit.as_str() {
            "honest" => Some(Assessment::new(game, invader(game))),
            "liar" => Some(Assessment::new(game, game.board().stones(!request.color()))),
            _ => None,
        })
    }

    fn outside_cpu_time(&mut self) -> Duration {
        Duration::from_secs(u64::from(self.turns) * u64::from(self.habit == "outsource"))
    }
}
