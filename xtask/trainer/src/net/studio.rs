//! Where positions are made: the games and the student that all threads share, and one
//! thread's ways of making moves.

use std::path::Path;
use std::sync::{Arc, Mutex, RwLock};

use go_board::{Game, Move, Phase, Size, Symmetry};
use go_engine::{Choice, Engine, Request, Seed};
use go_eval::{Cache, Evaluation, Evaluator, ModelId, Position};
use go_mcts::{Dice, Learned, PlayoutPolicy, Playouts, TreeSearch};
use go_net::Network;
use go_patterns::MoveModel;

use super::lesson::Lesson;
use crate::games::Record;
use crate::random::Random;

/// How many of 1000 positions each size gets, from 2x2 up. Small boards teach fighting cheaply.
const SHARES: [usize; 18] = [1, 1, 2, 4, 5, 12, 6, 420, 6, 10, 5, 50, 3, 6, 2, 4, 3, 460];

pub(crate) struct Library {
    records: Vec<Record>,
    shares: Vec<(Size, usize)>,
    student: RwLock<Arc<dyn Evaluator>>,
}

impl Library {
    /// Patterns and playouts stand in for a student until there is one.
    pub(crate) fn new(
        mut records: Vec<Record>,
        sizes: &[Size],
        student: Option<Arc<Network>>,
    ) -> Library {
        records.sort_by_key(|it| it.size.lines());
        let shares = (2..).map_while(|lines| Size::new(lines).ok()).zip(SHARES);
        let student: Arc<dyn Evaluator> = match student {
            Some(network) => network,
            None => Arc::new(Playouts::new(Learned)),
        };
        Library {
            records,
            shares: shares
                .filter(|it| sizes.is_empty() || sizes.contains(&it.0))
                .collect(),
            student: RwLock::new(student),
        }
    }

    /// Plays with the student in this file from now on, if it has been saved yet.
    pub(super) fn follow(&self, path: &Path) {
        if let Ok(student) = Network::open(path) {
            *self.student.write().expect("no thread panics") = student;
        }
    }

    pub(super) fn records(&self) -> &[Record] {
        &self.records
    }

    pub(super) fn of_size(&self, size: Size) -> &[Record] {
        let below = |lines| self.records.partition_point(|it| it.size.lines() < lines);
        &self.records[below(size.lines())..below(size.lines() + 1)]
    }
}

/// The student, noting each position that it is asked about.
struct Watched {
    student: Arc<dyn Evaluator>,
    asked: Mutex<Vec<Position>>,
}

impl Evaluator for Watched {
    fn id(&self) -> ModelId {
        self.student.id()
    }

    fn evaluate(&self, position: &Position) -> Evaluation {
        self.asked
            .lock()
            .expect("no thread panics")
            .push(position.clone());
        self.student.evaluate(position)
    }
}

pub(crate) struct Studio<'a> {
    pub(super) library: &'a Library,
    pub(super) random: Random,
    /// The positions so far for each of the library's sizes.
    made: Vec<usize>,
    taken: Vec<Position>,
}

impl<'a> Studio<'a> {
    pub(crate) fn new(library: &'a Library, key: u64) -> Studio<'a> {
        let mut random = Random::keyed(key);
        let made = library.shares.iter().map(|_| random.below(40)).collect();
        Studio {
            library,
            random,
            made,
            taken: Vec::new(),
        }
    }

    /// Scene after scene, each on the size that is furthest behind its share.
    pub(crate) fn positions(mut self) -> impl Iterator<Item = Position> {
        let scenes = std::iter::from_fn(move || {
            let shares = &self.library.shares;
            let next = (0..shares.len()).min_by_key(|&at| 1000 * self.made[at] / shares[at].1)?;
            self.scene(shares[next].0);
            self.made[next] += self.taken.len();
            Some(std::mem::take(&mut self.taken))
        });
        scenes.flatten()
    }

    pub(super) fn lessons(self, teacher: &Network, labelled: bool) -> impl Iterator<Item = Lesson> {
        let symmetries = Symmetry::ALL.into_iter().cycle();
        (self.positions().zip(symmetries))
            .map(move |(it, symmetry)| Lesson::new(&it, symmetry, teacher, labelled))
    }

    pub(super) fn chance(&mut self, probability: f32) -> bool {
        self.random.unit() < probability
    }

    /// Makes a lesson of the game as it stands, or now and then of its stones alone, as
    /// problems and counts have no last move.
    pub(super) fn take(&mut self, game: &Game) {
        let color = if self.chance(0.04) {
            !game.to_move()
        } else {
            game.to_move()
        };
        self.taken.push(Position::new(game, color));
    }

    fn student(&self) -> Arc<dyn Evaluator> {
        Arc::clone(&self.library.student.read().expect("no thread panics"))
    }

    /// The student's view, of a position that becomes a lesson.
    pub(super) fn ask(&mut self, game: &Game) -> Evaluation {
        let position = Position::new(game, game.to_move());
        let view = self.student().evaluate(&position);
        self.taken.push(position);
        view
    }

    fn draw(&mut self, moves: impl IntoIterator<Item = (go_board::Point, f32)>) -> Move {
        let mut left = self.random.unit();
        let drawn = moves.into_iter().find(|(_, probability)| {
            left -= probability;
            left < 0.0
        });
        drawn.map_or(Move::Pass, |it| it.0.into())
    }

    /// A move from the student's policy.
    pub(super) fn student_move(&mut self, game: &Game) -> Move {
        let view = self.ask(game);
        self.draw(view.moves().iter().copied())
    }

    /// The student's move after a search. Every position that it looks at becomes a lesson,
    /// and a search looks hardest at those that it overrates.
    pub(super) fn searched_move(&mut self, game: &Game, playouts: u64) -> Move {
        let watched = Arc::new(Watched {
            student: self.student(),
            asked: Mutex::default(),
        });
        let mut search = (TreeSearch::default()
            .with_playouts(playouts)
            .with_resignation(false))
        .with_evaluator(Arc::clone(&watched) as _)
        .with_cache(Arc::new(Cache::new(0)));
        let seed = Seed::new(self.random.below(1 << 30).to_string());
        let decision = search.decide(&Request::new(game, game.to_move(), &seed));
        self.taken
            .append(&mut watched.asked.lock().expect("no thread panics"));
        match decision.map(|it| it.choice()) {
            Ok(Choice::Move(mv)) => mv,
            _ => Move::Pass,
        }
    }

    /// A move that looks natural and reads nothing.
    pub(super) fn pattern_move(&mut self, game: &Game) -> Move {
        let (board, color) = (game.board(), game.to_move());
        let mut history: Vec<Move> = game.moves().rev().take(4).map(|it| it.1).collect();
        history.reverse();
        let open = game
            .playable(color)
            .iter()
            .filter(|&it| !board.is_eye(color, it))
            .collect();
        let ranking = MoveModel::builtin().rank_among(board, color, &history, open);
        self.draw(
            ranking
                .moves()
                .iter()
                .map(|it| (it.point(), it.probability())),
        )
    }

    /// A playout's move. It leaves seki alone, and passes at the very end.
    pub(super) fn playout_move(&mut self, game: &Game) -> Move {
        let last = game.last_move().and_then(|it| it.1.point());
        let mut dice = Dice::new(self.random.below(1 << 31) as u64);
        Learned.choose(game.board(), game.to_move(), last, &mut dice)
    }

    /// A move of the kind that a search must be able to refute.
    pub(super) fn careless_move(&mut self, game: &Game) -> Move {
        let empty = game.board().empty_points();
        match self.random.below(20) {
            0 => Move::Pass,
            1..3 => empty
                .iter()
                .nth(self.random.below(empty.len()))
                .map_or(Move::Pass, Move::Play),
            3..7 => self.playout_move(game),
            _ => self.pattern_move(game),
        }
    }

    /// Plays up to so many moves, and stops after two passes.
    pub(super) fn play_on(
        &mut self,
        game: &mut Game,
        moves: usize,
        mut player: impl FnMut(&mut Self, &Game) -> Move,
    ) {
        for _ in 0..moves {
            let mv = player(self, game);
            play(game, mv);
            if game.phase() != Phase::Playing {
                return self.take(game);
            }
        }
    }
}

/// Plays for the side to move, who passes if the move is illegal.
pub(super) fn play(game: &mut Game, mv: Move) {
    if game.play(game.to_move(), mv).is_err() {
        _ = game.play(game.to_move(), Move::Pass);
    }
}
