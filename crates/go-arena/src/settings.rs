//! Everything that decides a match's games.

use std::time::Duration;

use go_board::{Game, Komi, Rules, Size, free_handicap};
use go_engine::{Seed, Spec, TimeControl};

use crate::error::require;
use crate::{Error, Format, Openings, Sprt};

/// Far above real use; they keep a slip of the finger from taking all memory.
const MOST_ENGINES: usize = 256;
const MOST_GAMES: u64 = 1_000_000_000;
/// Random play, the longest there is, takes under two moves for each point.
const MOVES_PER_POINT: usize = 5;
const MOVES_ON_ANY_BOARD: usize = 100;

/// What a match is. [`Match::new`](crate::Match::new) checks it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The players. In a `gtp:` command, `{seed}` becomes each game's seed.
    pub engines: Vec<Spec>,
    /// Who meets whom; a round robin by default.
    pub format: Format,
    /// The games of each pairing; 100 by default.
    pub games: u64,
    /// The board; 9x9 by default.
    pub size: Size,
    /// The rules; Chinese by default.
    pub rules: Rules,
    /// The komi; by default the usual one for the rules and handicap.
    pub komi: Option<Komi>,
    /// Black's handicap stones. A handicap of 1 only lowers the usual komi.
    pub handicap: usize,
    /// The source of every opening and every game's seed.
    pub seed: Seed,
    /// How games begin; with two random moves by default.
    pub openings: Openings,
    /// Each player's clock, in wall time.
    pub time: TimeControl,
    /// The longest that any one turn may take.
    pub timeout: Option<Duration>,
    /// The moves after which a game is counted as it stands; by default 100 and
    /// five for each point.
    pub max_moves: Option<usize>,
    /// The engine that settles disputes. Without one they are played out.
    pub referee: Option<Spec>,
    /// A test that ends a match of two engines as soon as it is decided.
    pub sprt: Option<Sprt>,
}

impl Settings {
    /// The default settings for these engines.
    pub fn new(engines: Vec<Spec>) -> Settings {
        Settings {
            engines,
            format: Format::RoundRobin,
            games: 100,
            size: Size::NINE,
            rules: Rules::default(),
            komi: None,
            handicap: 0,
            seed: Seed::new("match"),
            openings: Openings::random(2),
            time: TimeControl::Unlimited,
            timeout: None,
            max_moves: None,
            referee: None,
            sprt: None,
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_counts(self.engines.len(), self.format, self.games)?;
        require(
            self.sprt.is_none() || self.engines.len() == 2,
            "a sequential test compares exactly two engines",
        )?;
        require(self.max_moves != Some(0), "the move limit must be above 0")?;
        require(
            self.timeout != Some(Duration::ZERO),
            "the time-out must be above 0",
        )?;
        self.openings.check(self)
    }

    /// The board before any opening.
    pub(crate) fn start(&self) -> Result<Game, Error> {
        let mut game = Game::new(self.size)
            .with_rules(self.rules)
            .with_komi(self.komi_in_force());
        if self.handicap >= 2 {
            free_handicap(self.size, self.handicap)
                .and_then(|stones| game.place_handicap(&stones))
                .map_err(|cause| Error::Setting(cause.to_string()))?;
        }
        Ok(game)
    }

    pub(crate) fn komi_in_force(&self) -> Komi {
        self.komi.unwrap_or(self.rules.usual_komi(self.handicap))
    }

    pub(crate) fn move_limit(&self) -> usize {
        self.max_moves
            .unwrap_or(MOVES_ON_ANY_BOARD + MOVES_PER_POINT * self.size.area())
    }
}

pub(crate) fn check_counts(engines: usize, format: Format, games: u64) -> Result<(), Error> {
    require(
        (2..=MOST_ENGINES).contains(&engines),
        format!("a match has from 2 to {MOST_ENGINES} engines, not {engines}"),
    )?;
    let most = MOST_GAMES / format.pairings(engines).len() as u64;
    require(
        (1..=most).contains(&games),
        format!("each pairing plays from 1 to {most} games, not {games}"),
    )
}
