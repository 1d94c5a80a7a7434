//! Game records, cut down to what learning needs.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use go_board::{Board, Color, Game, Move, Point, PointSet, Size};
use go_sgf::{NodeId, Reader, Tree};

/// The main line of a game, up to any set-up stones after its first move.
pub(crate) struct Record {
    pub(crate) size: Size,
    stones: [PointSet; 2],
    colors: Vec<Color>,
    pub(crate) moves: Vec<Move>,
    pub(crate) year: Option<u16>,
}

/// The games of these files, and of the records in these folders. A game that
/// does not replay is skipped with a warning.
pub(crate) fn load(paths: &[PathBuf]) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    for path in paths {
        for tree in Reader::open(path)? {
            match Record::of(&tree?) {
                Ok(record) => records.push(record),
                Err(error) => eprintln!("warning: {error}; skipped the game"),
            }
        }
    }
    ensure!(
        records.iter().any(|it| it.stones_played() > 0),
        "the files hold no moves"
    );
    Ok(records)
}

impl Record {
    pub(crate) fn of(tree: &Tree) -> Result<Record, go_sgf::Error> {
        let mut replay = tree.line(NodeId::ROOT)?;
        replay.run_until_move(1)?;
        let start = replay.game().board();
        let mut record = Record {
            size: start.size(),
            stones: Color::BOTH.map(|color| start.stones(color)),
            colors: Vec::new(),
            moves: Vec::new(),
            year: replay.info().year(),
        };
        while replay.step()?.is_some() && replay.game().move_count() == replay.moves() {
            if replay.moves() > record.moves.len()
                && let Some((color, mv)) = replay.game().last_move()
            {
                record.colors.push(color);
                record.moves.push(mv);
            }
        }
        Ok(record)
    }

    pub(crate) fn stones_played(&self) -> usize {
        self.moves.iter().filter(|&&mv| mv != Move::Pass).count()
    }

    /// The game after so many moves, under Chinese rules.
    pub(crate) fn game(&self, moves: usize) -> Game {
        let mut game = Game::from_position(&self.walk().board, self.mover(0));
        if self.stones[1].is_empty() {
            game.set_handicap(self.stones[0].len());
        }
        let mut turns = self.colors.iter().zip(&self.moves).take(moves);
        _ = turns.try_for_each(|(&color, &mv)| game.play_allowing_repetition(color, mv));
        game
    }

    /// Who makes the move after so many, or would if the game went on.
    pub(crate) fn mover(&self, done: usize) -> Color {
        let following = || self.colors.last().map_or(Color::Black, |&last| !last);
        self.colors.get(done).copied().unwrap_or_else(following)
    }

    pub(crate) fn walk(&self) -> Walk<'_> {
        let [black, white] = self.stones;
        let board = Board::from_stones(self.size, black, white).expect("it was a position");
        Walk {
            record: self,
            board,
            done: 0,
            visited: false,
        }
    }
}

/// A position, and the stone that was played in it.
pub(crate) struct Example<'a> {
    pub(crate) board: &'a Board,
    pub(crate) color: Color,
    pub(crate) history: &'a [Move],
    pub(crate) played: Point,
}

impl Example<'_> {
    pub(crate) fn last(&self) -> Option<Point> {
        self.history.last()?.point()
    }
}

/// Goes through a game's examples, passing over passes and stopping at a suicide.
pub(crate) struct Walk<'a> {
    record: &'a Record,
    board: Board,
    done: usize,
    /// The next move has been given as an example.
    visited: bool,
}

impl Walk<'_> {
    pub(crate) fn advance(&mut self) -> Option<Example<'_>> {
        loop {
            let color = *self.record.colors.get(self.done)?;
            match self.record.moves[self.done] {
                Move::Pass => self.board.pass(),
                Move::Play(played) if !std::mem::replace(&mut self.visited, true) => {
                    self.board.check(color, played).ok()?;
                    let (board, history) = (&self.board, &self.record.moves[..self.done]);
                    return Some(Example {
                        board,
                        color,
                        history,
                        played,
                    });
                }
                Move::Play(played) => _ = self.board.play(color, played).ok()?,
            }
            (self.done, self.visited) = (self.done + 1, false);
        }
    }
}
