//! What a server remembers between commands.

use std::collections::BTreeMap;

use go_board::{Color, Game, IllegalMove, Move, Outcome, PointSet, Rules, Size};
use go_engine::{Assessment, Engine, Request, Seed, Stop};

use super::loaded::Loaded;
use super::time::Timekeeper;
use super::{Failure, Server};

type Explain = dyn Fn(&Game, Color, Move) -> super::Reply;

pub(super) struct Session {
    pub(super) engine: Box<dyn Engine>,
    pub(super) time: Timekeeper,
    pub(super) given_seed: Option<Seed>,
    /// Why the engine made its last move.
    pub(super) last_reason: String,
    /// That move's colour and the turns up to it, if the engine had no words for it.
    pub(super) unexplained: Option<(Color, usize)>,
    pub(super) explainer: Option<Box<Explain>>,
    /// The reason for each of its moves in this game, by the move's number.
    pub(super) reasons: BTreeMap<usize, String>,
    /// Whether searches draw on GoGui's board.
    pub(super) live_graphics: bool,
    pub(super) loaded: Option<Loaded>,
    pub(super) force: bool,
    pub(super) params: super::kata::Params,
    game: Game,
    /// The rules, if the user or the controller named them.
    rules: Option<Rules>,
    drawn_seed: Option<Seed>,
    /// Kept until the game changes, so that the score and the dead stones agree.
    assessment: Option<Assessment>,
}

impl Session {
    pub(super) fn new(engine: Box<dyn Engine>) -> Session {
        Session {
            engine,
            time: Timekeeper::new(Server::DEFAULT_LAG),
            given_seed: None,
            last_reason: String::new(),
            unexplained: None,
            explainer: None,
            reasons: BTreeMap::new(),
            live_graphics: false,
            loaded: None,
            force: false,
            params: Default::default(),
            game: Game::new(Size::NINETEEN).with_passes_in_handicap(),
            rules: None,
            drawn_seed: None,
            assessment: None,
        }
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn game_mut(&mut self) -> &mut Game {
        self.assessment = None;
        &mut self.game
    }

    /// Komi, rules and time settings stay: many controllers send them first.
    pub(super) fn new_game(&mut self, size: Size) {
        self.start(Game::new(size).with_komi(self.game.komi()));
    }

    /// Rules that were named outrank the game's own.
    pub(super) fn start(&mut self, game: Game) {
        let rules = self.rules.unwrap_or(game.rules());
        *self.game_mut() = game.with_rules(rules).with_passes_in_handicap();
        self.time.restart();
        self.drawn_seed = None;
        self.last_reason.clear();
        self.unexplained = None;
        self.reasons.clear();
        self.loaded = None;
    }

    pub(super) fn set_rules(&mut self, rules: Rules) {
        self.rules = Some(rules);
        self.game_mut().set_rules(rules);
    }

    /// A controller that names no rules may pass on any move that some rule set allows.
    pub(super) fn play(&mut self, color: Color, mv: Move) -> Result<(), IllegalMove> {
        match self.rules {
            Some(_) => self.game_mut().play(color, mv)?,
            None => self.game_mut().play_leniently(color, mv)?,
        }
        // A move that was taken back may have had this number.
        self.reasons.remove(&self.game.move_count());
        Ok(())
    }

    pub(super) fn engine(
        &mut self,
        color: Color,
    ) -> Result<(&mut dyn Engine, Request<'_>), Failure> {
        let seed = match (&self.given_seed, &mut self.drawn_seed) {
            (Some(seed), _) => seed,
            (None, Some(seed)) => seed,
            (None, undrawn) => {
                let seed = undrawn.insert(Seed::draw()?);
                tracing::info!("the seed of this game is {seed}");
                seed
            }
        };
        Ok((&mut *self.engine, Request::new(&self.game, color, seed)))
    }

    pub(super) fn assessment(&mut self, stop: &Stop) -> Result<Assessment, Failure> {
        if let Some(assessment) = &self.assessment {
            return Ok(assessment.clone());
        }
        // Only rules without a marking phase finish by themselves, and there every stone lives.
        if let Some(Outcome::Counted(_)) = self.game.outcome() {
            return Ok(Assessment::new(&self.game, PointSet::EMPTY));
        }
        let (engine, request) = self.engine(self.game.to_move())?;
        let assessment = engine
            .assess(&request.with_stop(stop.clone()))
            .inspect_err(|error| tracing::error!("cannot score: {error}"))
            .ok()
            .flatten()
            .ok_or_else(|| Failure::new("cannot score"))?;
        self.assessment = (!stop.is_raised()).then(|| assessment.clone());
        Ok(assessment)
    }
}
