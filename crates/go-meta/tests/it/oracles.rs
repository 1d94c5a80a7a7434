//! Built-in oracles for tests, and helpers.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use go_board::{Color, Game, Komi, Move, PointSet, Size};
use go_engine::{
    Assessment, Candidate, Choice, Decision, Engine, EngineError, Kind, Registry, Request, Seed,
    Setting,
};
use go_meta::{Error, Meta};

/// The questions put to each test's oracles.
static CALLS: Mutex<BTreeMap<u64, u64>> = Mutex::new(BTreeMap::new());

/// Ranks the points that are not its own eyes in an order that the stones alone decide.
pub(crate) fn shuffled(game: &Game, color: Color) -> Vec<Move> {
    let points = game
        .playable(color)
        .iter()
        .filter(|&point| !game.board().is_eye(color, point));
    let mut moves: Vec<_> = points.map(Move::Play).collect();
    Seed::new(game.board().hash().to_string())
        .stream("test", color, 0)
        .shuffle(&mut moves);
    moves
}

struct Shuffler {
    test: u64,
    quirk: String,
    /// The number of the call on which the quirk shows.
    at: u64,
}

impl Engine for Shuffler {
    fn decide(&mut self, request: &Request) -> Result<Decision, EngineError> {
        let call = *CALLS
            .lock()
            .unwrap()
            .entry(self.test)
            .and_modify(|calls| *calls += 1)
            .or_insert(1);
        let (game, color) = (request.game(), request.color());
        let mut moves = shuffled(game, color);
        match self.quirk.as_str() {
            "panic" if call == self.at => panic!("a scripted crash"),
            "fail" if call >= self.at => return Err(EngineError::failed("out of cheese")),
            "stop" if call == self.at => request.stop().unwrap().raise(),
            "resign" if game.move_count() as u64 >= self.at => {
                return Ok(Decision::new(Choice::Resign));
            }
            "ko" => _ = moves.splice(0..0, game.board().ko(color).map(Move::Play)),
            "endless" => moves.extend(game.playable(color).iter().map(Move::Play)),
            _ => {}
        }
        let candidates = moves.iter().copied().map(Candidate::new).collect();
        Ok(Decision::play(*moves.first().unwrap_or(&Move::Pass)).with_candidates(candidates))
    }

    fn assess(&mut self, request: &Request) -> Result<Option<Assessment>, EngineError> {
        Ok(Some(Assessment::new(request.game(), PointSet::EMPTY)))
    }
}

const SHUFFLER: Kind = Kind::new("shuffler", "", |recipe| {
    Ok(Box::new(Shuffler {
        test: recipe.number("test").unwrap(),
        quirk: recipe.text("quirk").unwrap_or_default().to_owned(),
        at: recipe.number("at").unwrap_or(0),
    }))
})
.with_settings(&[
    Setting::number("test", 0, u64::MAX, "")
        .with_default("0")
        .speed_only(),
    Setting::text("quirk", "").speed_only(),
    Setting::number("at", 0, u64::MAX, "").speed_only(),
    Setting::text("alias", ""),
]);

/// Builds `meta:OPTIONS`.
pub(crate) fn build(options: &str) -> Result<Meta, Error> {
    let registry = Registry::new(&[go_meta::KIND, go_gtp::KIND, SHUFFLER]);
    Meta::new(&registry.resolve(&format!("meta:{options}").parse()?)?)
}

/// A metamachine over a shuffler whose calls are counted.
pub(crate) struct Counted {
    pub(crate) meta: Meta,
    test: u64,
}

impl Counted {
    /// `own` options end in a comma, and the `oracle`'s begin with one.
    pub(crate) fn new(own: &str, oracle: &str) -> Counted {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        let test = NEXT.fetch_add(1, Ordering::Relaxed);
        Counted {
            meta: build(&format!("{own}oracle=shuffler:test={test}{oracle}")).unwrap(),
            test,
        }
    }

    pub(crate) fn calls(&self) -> u64 {
        CALLS.lock().unwrap().get(&self.test).copied().unwrap_or(0)
    }

    pub(crate) fn decide(&mut self, game: &Game) -> Decision {
        decide(&mut self.meta, game).unwrap()
    }
}

pub(crate) fn decide(meta: &mut Meta, game: &Game) -> Result<Decision, EngineError> {
    meta.decide(&Request::new(game, game.to_move(), &Seed::new("test")))
}

/// Black and White play these in turn on 5x5, with komi 0.5.
pub(crate) fn game(moves: &str) -> Game {
    let mut game = Game::new(Size::new(5).unwrap()).with_komi(Komi::from_halves(1));
    for mv in moves.split_whitespace() {
        game.play(game.to_move(), mv.parse().unwrap()).unwrap();
    }
    game
}

/// Black has just taken the ko at C3, and White may not retake at B3.
pub(crate) const KO: &str = "A3 B3 B4 C4 B2 C2 E1 D3 C3";
