//! Capturing races between two strings.
//!
//! A plain race is decided by counting outside, shared and eye liberties. Any
//! other is searched until it becomes plain, reading one of each kind of plain
//! liberty for all.
//!
//! ```
//! use go_board::Board;
//! use go_life::semeai::{Semeai, Verdict};
//!
//! // Black's eye owns the two shared liberties.
//! let board: Board = ". . . . . . . .
//!                     . . . . . . . .
//!                     . O . . . . . .
//!                     . O . . . . . .
//!                     O O O X X X X .
//!                     X X X O O X X .
//!                     X X X . O . X .
//!                     . X X . O . X .".parse()?;
//! let analysis = Semeai::default().analyze(&board, "A2".parse()?, "E1".parse()?)?;
//! assert_eq!(analysis.verdict(), Some(Verdict::Win));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod count;
mod eye;
mod layout;
mod moves;
mod race;
#[cfg(test)]
mod twin;

use go_board::{Board, Color, Move, Point};
use go_tactics::duel::{Duel, Sides};
use go_tactics::{Limits, Outcome, QuestionError, Reader, Reading, View};

pub use count::{Count, Liberties};
use layout::{Surroundings, WALL_LIMITS};
use race::Race;

/// Nodes for each of the up to five searches of a race.
const NODES: u64 = 15_000;

/// Big eyes are filled and captured several times over.
const LONGEST_LINE: usize = 200;

/// The table has an entry for each node allowed, up to this many.
const TABLE_ENTRIES: u64 = 1 << 21;

/// How a race ends for the side that moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It captures the other string.
    Win,
    /// Its string is captured.
    Loss,
    /// Neither is captured: a seki, or two living groups.
    Seki,
    /// A ko decides the fate of one or both.
    Ko,
}

/// What reading a race found, for the side that moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Analysis {
    defence: Outcome,
    attack: Outcome,
    best_move: Move,
    settled: bool,
    nodes: u64,
}

impl Analysis {
    /// The verdict if every line was read to its end, or `None` if the nodes ran
    /// out. It supposes that the walls round the race stand.
    pub fn verdict(&self) -> Option<Verdict> {
        self.settled.then(|| self.guess())
    }

    /// The verdict, or the likeliest one if it is unknown.
    pub fn guess(&self) -> Verdict {
        match (self.defence, self.attack) {
            (_, Outcome::Succeeds) => Verdict::Win,
            (Outcome::Fails, _) => Verdict::Loss,
            (Outcome::Succeeds, Outcome::Fails) => Verdict::Seki,
            _ => Verdict::Ko,
        }
    }

    /// Whether its own string lives. Seki counts as life.
    pub fn defence(&self) -> Outcome {
        self.defence
    }

    /// Whether it captures the other string.
    pub fn attack(&self) -> Outcome {
        self.attack
    }

    /// The move to play, or a pass if none is needed or none helps.
    pub fn best_move(&self) -> Move {
        self.best_move
    }

    /// The positions examined.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// Reads races. Making one allocates its tables, so keep it. An answer depends
/// only on the position and the nodes allowed.
#[derive(Debug)]
pub struct Semeai {
    limits: Limits,
    duel: Duel,
    reader: Reader,
}

impl Semeai {
    /// Allows each search `nodes` positions. A race takes up to five searches.
    pub fn new(nodes: u64) -> Semeai {
        Semeai {
            limits: Limits::HARUKA.nodes(nodes).depth(LONGEST_LINE),
            duel: Duel::new(nodes.min(TABLE_ENTRIES) as usize),
            reader: Reader::new(WALL_LIMITS),
        }
    }

    /// Reads the race between the strings on `own` and `other`, the owner of `own` moving first.
    pub fn analyze(
        &mut self,
        board: &Board,
        own: Point,
        other: Point,
    ) -> Result<Analysis, QuestionError> {
        let (mut view, mut race) = self.set_up(board, own, other)?;
        let mut analysis = self.read(&mut view.board, &mut race);
        if let Move::Play(point) = analysis.best_move {
            analysis.best_move = view.outward(point).into();
        }
        Ok(analysis)
    }

    /// The liberties of the race, or `None` if it is not plain enough for counting to be sound.
    pub fn count(
        &mut self,
        board: &Board,
        own: Point,
        other: Point,
    ) -> Result<Option<Count>, QuestionError> {
        let (view, mut race) = self.set_up(board, own, other)?;
        Ok(race
            .layout(&view.board, Color::Black)
            .and_then(|layout| Count::of(&view.board, &layout)))
    }

    /// In the view, the owner of `own` is Black.
    fn set_up(
        &mut self,
        board: &Board,
        own: Point,
        other: Point,
    ) -> Result<(View, Race), QuestionError> {
        let owner = |stone| match board.size().contains(stone) {
            true => board.stone(stone).ok_or(QuestionError::NoStone(stone)),
            false => Err(QuestionError::OffBoard(stone)),
        };
        let color = owner(own)?;
        if owner(other)? == color {
            return Err(QuestionError::SameColor(own, other));
        }
        let view = View::new(board, color, [own, other]);
        let stones = [own, other].map(|stone| view.inward(stone));
        let race = Race::new(
            &view.board,
            stones,
            Surroundings::new(&view.board, stones, &mut self.reader),
        );
        Ok((view, race))
    }

    fn read(&mut self, board: &mut Board, race: &mut Race) -> Analysis {
        let (own, other) = (Color::Black, Color::White);
        let attack = self.search(board, race, own, None);
        let mut analysis = Analysis {
            defence: attack.guess(),
            attack: attack.guess(),
            best_move: attack.best_move().unwrap_or(Move::Pass),
            settled: attack.outcome().is_some(),
            nodes: attack.nodes(),
        };
        // Capturing a nakade wins nothing unless the string round it then lives.
        let surrounds = race.is_nakade(board, other);
        if analysis.attack != Outcome::Succeeds || surrounds {
            self.add_defence(board, race, &mut analysis);
        }
        if analysis.guess() == Verdict::Ko && self.settle_bent_four(board, race, &mut analysis) {
            return analysis;
        }
        let seekers: &[Color] = match analysis.guess() {
            Verdict::Win if surrounds => &[own, other],
            Verdict::Win => &[own],
            Verdict::Seki => &[other],
            _ => return analysis,
        };
        let can_wait = seekers.iter().all(|&seeker| {
            let pass = self.search(board, race, seeker, Some(Move::Pass));
            analysis.nodes += pass.nodes();
            // A needless move costs little, so a win is left alone only when that is certain.
            pass.guess() == Outcome::Fails && (seeker == other || pass.outcome().is_some())
        });
        if can_wait {
            analysis.best_move = Move::Pass;
        }
        analysis
    }

    /// Completes an `analysis` of the attack alone, choosing one move for both aims.
    fn add_defence(&mut self, board: &mut Board, race: &mut Race, analysis: &mut Analysis) {
        let reading = self.search(board, race, Color::White, None);
        let defence = reading.guess();
        analysis.settled &= reading.outcome().is_some();
        analysis.nodes += reading.nodes();
        let surrounds = race.is_nakade(board, Color::White);
        if defence <= analysis.attack && !surrounds {
            return;
        }
        analysis.defence = defence;
        analysis.attack = analysis.attack.min(defence);
        // The attack's move stands if it risks nothing but a nakade.
        let stands = analysis.attack != Outcome::Fails
            && (race.is_nakade(board, Color::Black) || {
                let risk = self.search(board, race, Color::White, Some(analysis.best_move));
                analysis.nodes += risk.nodes();
                risk.guess().reversed() >= defence
            });
        if !stands {
            analysis.best_move = reading.best_move().unwrap_or(Move::Pass);
            if !surrounds {
                analysis.attack = Outcome::Fails;
            }
        }
    }

    /// A nakade in the corner may give a ko that its owner can start whenever it likes,
    /// and that the other side can do nothing about: bent four. The owner removes
    /// all ko threats first, so the string round it is simply dead.
    fn settle_bent_four(
        &mut self,
        board: &mut Board,
        race: &mut Race,
        analysis: &mut Analysis,
    ) -> bool {
        let Some(inner) = Color::BOTH
            .into_iter()
            .find(|&color| race.is_corner_nakade(board, color))
        else {
            return false;
        };
        // The outer string must be helpless although it moves first.
        let outer_first = match inner {
            Color::White => analysis.defence,
            Color::Black => {
                let reading = self.search(board, race, inner, Some(Move::Pass));
                analysis.nodes += reading.nodes();
                reading.guess()
            }
        };
        if outer_first != Outcome::BadKo {
            return false;
        }
        let outcome = if inner == Color::Black {
            Outcome::Succeeds
        } else {
            Outcome::Fails
        };
        (analysis.defence, analysis.attack, analysis.best_move) = (outcome, outcome, Move::Pass);
        true
    }

    /// Reads with Black to move, or with White to move after Black's `first` move.
    fn search(
        &mut self,
        board: &mut Board,
        race: &mut Race,
        seeker: Color,
        first: Option<Move>,
    ) -> Reading {
        let start = board.depth();
        let sacrificing = Some(seeker).filter(|&seeker| race.is_nakade(board, seeker));
        if let Some(first) = first {
            // This also lifts a ko ban, as the threat before a retake would.
            board.pass();
            if let Move::Play(point) = first {
                let played = board.play(Color::Black, point);
                debug_assert!(played.is_ok(), "the search suggested an illegal move");
            }
        }
        race.root = board.depth();
        race.sacrificing = sacrificing;
        let first = if first.is_some() {
            Color::White
        } else {
            Color::Black
        };
        let reading = self
            .duel
            .read(board, race, Sides { seeker, first }, self.limits);
        while board.depth() > start {
            board.undo();
        }
        reading
    }
}

impl Default for Semeai {
    fn default() -> Semeai {
        Semeai::new(NODES)
    }
}
