//! The moves that begin a game, which no engine chooses.

use std::path::Path;
use std::sync::Arc;

use go_board::{Color, Game, Move, Point, Size};
use go_engine::Seed;
use go_file::Shown;

use crate::duplicates::fingerprint;
use crate::error::require;
use crate::{Error, Settings};

/// Stones below the third line would often decide the game by themselves.
const LOWEST_LINE: usize = 3;
/// Each is held as a whole game, so this bounds memory.
const MOST_FROM_FILE: usize = 100_000;

/// Where a match's openings come from.
#[derive(Clone, Debug)]
pub struct Openings(Source);

#[derive(Clone, Debug)]
enum Source {
    Random(usize),
    Book(Arc<[Game]>),
}

impl Openings {
    /// This many moves drawn from the match's seed, on the third line or above
    /// while there is room. With 0, games begin on the empty board.
    pub fn random(moves: usize) -> Openings {
        Openings(Source::Random(moves))
    }

    /// The main line of each game in an SGF file, up to `moves` moves or its
    /// first pass. They are used in order, and then again.
    pub fn read(path: &Path, moves: Option<usize>) -> Result<Openings, Error> {
        let too_many = format!("{} has more than {MOST_FROM_FILE} openings", path.shown());
        // Counting is much quicker than replaying, but a pipe can be read only once.
        if path.is_file() {
            let beyond = go_sgf::Reader::open(path)?.nth(MOST_FROM_FILE);
            require(!matches!(beyond, Some(Ok(_))), &too_many)?;
        }
        let mut book = Vec::new();
        for tree in go_sgf::Reader::open(path)? {
            require(book.len() < MOST_FROM_FILE, &too_many)?;
            let before = moves.unwrap_or(usize::MAX).saturating_add(1);
            book.push(tree?.replay_before(before)?);
        }
        Ok(Openings(Source::Book(book.into())))
    }

    /// The board that the openings need, if they came from a file.
    pub fn size(&self) -> Option<Size> {
        self.book().first().map(Game::size)
    }

    /// The handicap of the first opening, if they came from a file.
    pub fn handicap(&self) -> Option<usize> {
        self.book().first().map(Game::handicap)
    }

    fn book(&self) -> &[Game] {
        match &self.0 {
            Source::Random(_) => &[],
            Source::Book(book) => book,
        }
    }

    pub(crate) fn check(&self, settings: &Settings) -> Result<(), Error> {
        let start = settings.start()?;
        if let Source::Random(moves) = self.0 {
            let most = settings.size.area() / 2;
            return require(
                moves <= most,
                format!("a random opening on this board has at most {most} moves"),
            );
        }
        for (number, opening) in (1..).zip(self.book()) {
            let (size, wanted) = (opening.size().lines(), settings.size.lines());
            require(
                size == wanted,
                format!(
                    "opening {number} is on {size}x{size}, but the match is on {wanted}x{wanted}"
                ),
            )?;
            let (stones, wanted) = (opening.handicap(), start.handicap());
            require(
                stones == wanted || stones.max(wanted) < 2,
                format!("opening {number} has a handicap of {stones}, but the match has {wanted}"),
            )?;
            from_book(opening, &start)
                .map_err(|problem| Error::Setting(format!("opening {number}: {problem}")))?;
        }
        Ok(())
    }

    /// The game at the end of this round's opening.
    pub(crate) fn opening(&self, start: &Game, seed: &Seed, round: u64) -> Game {
        match &self.0 {
            Source::Random(moves) => at_random(start, *moves, &seed.child("opening", round)),
            Source::Book(book) => from_book(&book[(round % book.len() as u64) as usize], start)
                .unwrap_or_else(|_| unreachable!("`check` has replayed every opening")),
        }
    }

    /// Words that differ whenever the openings do, wherever their file lies.
    pub(crate) fn describe(&self) -> String {
        match &self.0 {
            Source::Random(moves) => format!("{moves} random moves"),
            Source::Book(book) => {
                let digest = book.iter().fold(Seed::new(""), |digest, game| {
                    digest
                        .child("opening", fingerprint(game))
                        .child("position", game.board().situation_hash(game.to_move()))
                });
                format!("{} from a file with digest {digest:.16}", book.len())
            }
        }
    }
}

fn at_random(start: &Game, moves: usize, seed: &Seed) -> Game {
    let (mut game, size) = (start.clone(), start.size());
    let mut stream = seed.stream("arena opening", Color::Black, 0);
    for _ in 0..moves {
        let color = game.to_move();
        let height = |&point: &Point| size.line(point).min(LOWEST_LINE);
        let mut points: Vec<Point> = game.playable(color).iter().collect();
        let best = points.iter().map(height).max();
        points.retain(|point| Some(height(point)) == best);
        let Some(&point) = stream.pick(&points) else {
            break;
        };
        if game.play(color, point.into()).is_err() {
            break;
        }
    }
    game
}

/// The opening again, under the match's rules and komi.
fn from_book(opening: &Game, start: &Game) -> Result<Game, String> {
    let mut game = Game::from_position(opening.start(), opening.first_to_move())
        .with_rules(start.rules())
        .with_komi(start.komi());
    game.set_handicap(start.handicap());
    let stones = opening.moves().take_while(|&(_, mv)| mv != Move::Pass);
    for (number, (color, mv)) in (1..).zip(stones) {
        game.play(color, mv)
            .map_err(|cause| format!("move {number}, {color} {mv}, is illegal: {cause}"))?;
    }
    Ok(game)
}
