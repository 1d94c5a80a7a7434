//! Games that have been finished and counted, so that each point has an owner.

use go_board::{Board, Color, Game, Move, Point, PointMap, PointSet, Size};
use go_mc::Reading;
use go_patterns::MoveModel;

use crate::games::Record;
use crate::random::Random;

/// A game is not read until this much of the board is filled, in per cent,
/// unless its players ended it.
const FILLED_GAME: usize = 42;
const FILLED_BRANCH: usize = 58;
/// A point whose ownership is nearer to zero than this, in permille, is in doubt.
const DOUBT: i32 = 500;
const SETTLED: i32 = 950;
/// How often a game is played on before its reading is taken as it is.
const ROUNDS: usize = 4;
/// The share of a branch's first moves that are passes, and that are drawn from
/// the unlikely moves too.
const PASSES: f32 = 0.2;
const SURPRISES: f32 = 0.5;

/// A game, and who owned each point at its end.
#[derive(Clone)]
pub(super) struct Lesson {
    pub(super) size: Size,
    pub(super) start: [PointSet; 2],
    pub(super) moves: Vec<(Color, Move)>,
    /// The positions before this move belong to another lesson.
    pub(super) first: usize,
    /// From 0 for White to 255 for Black.
    pub(super) owners: PointMap<u8>,
}

impl Lesson {
    /// The record, played on by the learned move values until nothing is in doubt.
    pub(super) fn of(record: &Record) -> Option<Lesson> {
        let (mut walk, mut start, mut moves) = (record.walk(), None, Vec::new());
        while let Some(example) = walk.advance() {
            start.get_or_insert(Color::BOTH.map(|color| example.board.stones(color)));
            if moves.last().is_some_and(|&(last, _)| last == example.color) {
                moves.push((!example.color, Move::Pass));
            }
            moves.push((example.color, example.played.into()));
        }
        let lesson = Lesson {
            size: record.size,
            start: start?,
            moves,
            first: 0,
            owners: PointMap::default(),
        };
        let ended = record.moves.last() == Some(&Move::Pass);
        Some(lesson.finished(if ended { 0 } else { FILLED_GAME }))
    }

    /// A game that leaves this one by a few doubtful moves or passes, as a search does.
    pub(super) fn branch(&self, random: &mut Random) -> Lesson {
        let mut branch = self.clone();
        branch.moves.truncate(1 + random.below(self.moves.len()));
        let mut board = branch.position(branch.moves.len());
        for _ in 0..=random.below(3) {
            let power = if random.unit() < SURPRISES { 0.5 } else { 1.0 };
            let allowed = match random.unit() < PASSES {
                true => PointSet::EMPTY,
                false => self.size.points(),
            };
            branch.play_on(&mut board, allowed, |moves| {
                let weight = |it: &(Point, f32)| libm::powf(it.1, power);
                let mut left = random.unit() * moves.iter().map(weight).sum::<f32>();
                moves.iter().position(|it| {
                    left -= weight(it);
                    left <= 0.0
                })
            });
        }
        branch.first = branch.moves.len();
        branch.finished(FILLED_BRANCH)
    }

    /// The position after so many moves.
    pub(super) fn position(&self, moves: usize) -> Board {
        let board = Board::from_stones(self.size, self.start[0], self.start[1]);
        let mut board = board.unwrap_or_else(|_| Board::new(self.size));
        for &(color, mv) in &self.moves[..moves] {
            play(&mut board, color, mv);
        }
        board
    }

    /// Who is to play after so many moves.
    pub(super) fn to_move(&self, moves: usize) -> Color {
        match self.moves.get(moves) {
            Some(&(color, _)) => color,
            None => self.moves.last().map_or(Color::Black, |last| !last.0),
        }
    }

    fn finished(mut self, filled: usize) -> Lesson {
        let (size, mut board) = (self.size, self.position(self.moves.len()));
        for _ in 0..size.area() {
            if board.occupied().len() * 100 < filled * size.area() {
                self.play_on(&mut board, size.points(), |_| Some(0));
            }
        }
        for round in 0..=ROUNDS {
            let game = Game::from_position(&board, Color::Black);
            let reading = Reading::glance(&game);
            let under = |limit: i32| -> PointSet {
                let points = size.points().iter();
                points
                    .filter(|&it| reading.ownership(it).abs() < limit)
                    .collect()
            };
            let doubt = under(DOUBT);
            let weight = doubt.len() + 2 * (doubt & board.occupied()).len();
            if round == ROUNDS || weight <= size.area() / 10 {
                for point in size.points() {
                    self.owners[point] = sharpen(reading.ownership(point), &board, point);
                }
                break;
            }
            let open = under(SETTLED);
            for _ in 0..(doubt.len() / 2).max(size.lines() / 2) {
                self.play_on(&mut board, open | open.adjacent(), |_| Some(0));
            }
        }
        self
    }

    /// Plays the move that `choose` takes from the ranking, or passes.
    fn play_on(
        &mut self,
        board: &mut Board,
        allowed: PointSet,
        choose: impl FnOnce(&[(Point, f32)]) -> Option<usize>,
    ) {
        let color = self.to_move(self.moves.len());
        let recent = &self.moves[self.moves.len().saturating_sub(4)..];
        let history: Vec<Move> = recent.iter().map(|it| it.1).collect();
        let allowed = (allowed & board.empty_points()).iter();
        let allowed = allowed.filter(|&it| !board.is_eye(color, it)).collect();
        let ranking = MoveModel::builtin().rank_among(board, color, &history, allowed);
        let moves = ranking.moves().iter();
        let moves: Vec<_> = moves.map(|it| (it.point(), it.probability())).collect();
        let chosen = choose(&moves).and_then(|at| moves.get(at));
        let mv = chosen.map_or(Move::Pass, |it| it.0.into());
        play(board, color, mv);
        self.moves.push((color, mv));
    }
}

pub(super) fn play(board: &mut Board, color: Color, mv: Move) {
    if mv.point().is_none_or(|it| board.play(color, it).is_err()) {
        board.pass();
    }
}

/// Random games lose now and then what players never would, and stones most of all.
fn sharpen(permille: i32, board: &Board, point: Point) -> u8 {
    let sure = if board.is_empty(point) { 750 } else { 450 };
    ((permille.clamp(-sure, sure) + sure) * 255 / (2 * sure)) as u8
}
