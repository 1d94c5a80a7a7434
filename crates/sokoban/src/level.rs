//! A checked level, and the plain rules by which solutions are replayed.

use std::fmt;

use crate::direction::Direction;
use crate::run_length;

/// Why a board is not a level. Lines count from 1 in the text that was read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum LevelError {
    #[error(
        "line {line}: {found:?} is not a Sokoban square (expected one of # @ + $ * . - _ or a space)"
    )]
    #[non_exhaustive]
    UnknownSquare { line: usize, found: char },
    #[error("line {line}: a tab has no fixed width; use spaces")]
    #[non_exhaustive]
    Tab { line: usize },
    #[error("line {line}: broken run-length coding: {cause}")]
    #[non_exhaustive]
    RunLength { line: usize, cause: &'static str },
    #[error(
        "line {line}: the board is larger than {0} by {0} squares",
        Level::MAX_SIDE
    )]
    #[non_exhaustive]
    TooLarge { line: usize },
    #[error(
        "line {line}: the level has {boxes} boxes, and the limit is {}",
        Level::MAX_BOXES
    )]
    #[non_exhaustive]
    TooManyBoxes { line: usize, boxes: usize },
    #[error("line {line}: the level has no player (@ or +)")]
    #[non_exhaustive]
    NoPlayer { line: usize },
    #[error("line {line}: a second player")]
    #[non_exhaustive]
    SecondPlayer { line: usize },
    #[error("line {line}: the level has no box")]
    #[non_exhaustive]
    NoBoxes { line: usize },
    #[error("line {line}: the numbers of boxes ({boxes}) and goals ({goals}) differ")]
    #[non_exhaustive]
    Unbalanced {
        line: usize,
        boxes: usize,
        goals: usize,
    },
    #[error("line {line}: the outer wall is open at column {column}")]
    #[non_exhaustive]
    Open { line: usize, column: usize },
}

/// Why the rules refuse a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalStep {
    /// The letter is none of `lurdLURD`.
    #[error("not a LURD letter")]
    NotALetter,
    /// The player would walk into a wall.
    #[error("the player walks into a wall")]
    Wall,
    /// A wall or another box is behind the box.
    #[error("the box is blocked")]
    Blocked,
    /// A capital that pushes nothing, or a small letter that does.
    #[error("capitals are for pushes, and only for pushes")]
    WrongCase,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tile {
    pub(crate) wall: bool,
    pub(crate) goal: bool,
    pub(crate) has_box: bool,
    /// The player could stand here if every movable box were gone.
    pub(crate) inside: bool,
}

/// A walled board with one player and as many boxes as goals. It prints as XSB text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub(crate) width: usize,
    pub(crate) tiles: Vec<Tile>,
    pub(crate) player: usize,
}

impl Level {
    /// The most rows, and the most columns, walls included.
    pub const MAX_SIDE: usize = 64;
    /// The most boxes.
    pub const MAX_BOXES: usize = 500;

    /// Builds a level from its lines of text, each with its line number.
    pub(crate) fn from_lines(lines: &[(usize, &str)]) -> Result<Self, LevelError> {
        let first = lines.first().map_or(1, |&(line, _)| line);
        let rows = split_rows(lines)?;
        let width = rows.iter().map(|(_, row)| row.len()).max().unwrap_or(0);
        let mut tiles = vec![Tile::default(); width * rows.len()];
        let mut player = None;
        for (y, &(line, ref row)) in rows.iter().enumerate() {
            for (x, square) in row.chars().enumerate() {
                let tile = &mut tiles[y * width + x];
                tile.wall = square == '#';
                tile.goal = ".*+".contains(square);
                tile.has_box = "$*".contains(square);
                if "@+".contains(square) && player.replace(y * width + x).is_some() {
                    return Err(LevelError::SecondPlayer { line });
                }
            }
        }
        let line = first;
        let player = player.ok_or(LevelError::NoPlayer { line })?;
        let boxes = tiles.iter().filter(|tile| tile.has_box).count();
        let goals = tiles.iter().filter(|tile| tile.goal).count();
        let mut level = Self {
            width,
            tiles,
            player,
        };
        level.mark_inside().map_err(|edge| LevelError::Open {
            line: rows[edge / width].0,
            column: edge % width + 1,
        })?;
        if boxes != goals {
            Err(LevelError::Unbalanced { line, boxes, goals })
        } else if boxes == 0 {
            Err(LevelError::NoBoxes { line })
        } else if boxes > Self::MAX_BOXES {
            Err(LevelError::TooManyBoxes { line, boxes })
        } else {
            Ok(level)
        }
    }

    /// Whether every box is on a goal.
    pub fn is_solved(&self) -> bool {
        self.tiles.iter().all(|tile| tile.goal == tile.has_box)
    }

    /// Makes one step, given as a LURD letter. An illegal step changes nothing.
    pub fn step(&mut self, letter: char) -> Result<(), IllegalStep> {
        let direction = Direction::ALL
            .into_iter()
            .find(|direction| direction.letter() == letter.to_ascii_lowercase())
            .ok_or(IllegalStep::NotALetter)?;
        let floor = |from| {
            self.next(from, direction)
                .filter(|&to| !self.tiles[to].wall)
        };
        let to = floor(self.player).ok_or(IllegalStep::Wall)?;
        if self.tiles[to].has_box != letter.is_ascii_uppercase() {
            return Err(IllegalStep::WrongCase);
        }
        if self.tiles[to].has_box {
            let beyond = floor(to).filter(|&beyond| !self.tiles[beyond].has_box);
            self.tiles[beyond.ok_or(IllegalStep::Blocked)?].has_box = true;
            self.tiles[to].has_box = false;
        }
        self.player = to;
        Ok(())
    }

    pub(crate) fn next(&self, from: usize, direction: Direction) -> Option<usize> {
        let (dx, dy) = direction.offset();
        let x = (from % self.width).checked_add_signed(dx)?;
        let to = (from / self.width).checked_add_signed(dy)? * self.width + x;
        (x < self.width && to < self.tiles.len()).then_some(to)
    }

    /// Walls, and the boxes on goals that can never move. Some authors build with these.
    fn fixtures(&self) -> Vec<bool> {
        let solid = |tile: &Tile| tile.wall || (tile.goal && tile.has_box);
        let mut fixed: Vec<bool> = self.tiles.iter().map(solid).collect();
        loop {
            let blocked = |at, way| self.next(at, way).is_none_or(|next| fixed[next]);
            let loose = (0..fixed.len()).find(|&at| {
                let clear = |&way: &Direction| !blocked(at, way) && !blocked(at, way.opposite());
                fixed[at] && !self.tiles[at].wall && Direction::ALL[..2].iter().any(clear)
            });
            match loose {
                Some(at) => fixed[at] = false,
                None => return fixed,
            }
        }
    }

    /// Fails with the nearest square from which the player could leave the board.
    fn mark_inside(&mut self) -> Result<(), usize> {
        let fixed = self.fixtures();
        let mut queue = std::collections::VecDeque::from([self.player]);
        while let Some(at) = queue.pop_front() {
            if !fixed[at] && !std::mem::replace(&mut self.tiles[at].inside, true) {
                for direction in Direction::ALL {
                    queue.push_back(self.next(at, direction).ok_or(at)?);
                }
            }
        }
        Ok(())
    }
}

/// The rows of a board in plain ASCII, without the indentation that they share.
fn split_rows(lines: &[(usize, &str)]) -> Result<Vec<(usize, String)>, LevelError> {
    let is_blank = |c: char| c == ' ' || c == '\t';
    let margin = lines
        .iter()
        .map(|&(_, text)| text)
        .fold(None, |shared: Option<&str>, text| {
            let shared = shared.unwrap_or(text);
            let pairs = shared.chars().zip(text.chars());
            Some(&shared[..pairs.take_while(|&(a, b)| a == b && is_blank(a)).count()])
        });
    // In a line of several rows, leading spaces belong to the first row alone.
    let packed = lines
        .iter()
        .any(|(_, text)| text.trim_end_matches('|').contains('|'));
    let margin = if packed {
        0
    } else {
        margin.map_or(0, str::len)
    };
    let mut rows = Vec::new();
    for (index, &(line, text)) in lines.iter().enumerate() {
        // A line of nothing but row ends adds no row, and must still be counted.
        if index == 2 * Level::MAX_SIDE {
            return Err(LevelError::TooLarge { line });
        }
        for row in run_length::expand(&text[margin..], line)?.split('|') {
            match row.chars().find(|&c| !"#@+$*.-_ ".contains(c)) {
                Some('\t') => return Err(LevelError::Tab { line }),
                Some(found) => return Err(LevelError::UnknownSquare { line, found }),
                None if row.is_empty() => {}
                None => rows.push((line, row.trim_end_matches([' ', '-', '_']).to_owned())),
            }
            let wide = rows
                .last()
                .is_some_and(|(_, row)| row.len() > Level::MAX_SIDE);
            if wide || rows.len() > Level::MAX_SIDE {
                return Err(LevelError::TooLarge { line });
            }
        }
    }
    Ok(rows)
}

impl std::str::FromStr for Level {
    type Err = LevelError;

    /// Reads one board with nothing around it. For files, see
    /// [`read_collection`](crate::read_collection).
    fn from_str(text: &str) -> Result<Self, LevelError> {
        let lines = (1..).zip(text.lines().map(str::trim_end));
        Self::from_lines(
            &lines
                .filter(|(_, text)| !text.is_empty())
                .collect::<Vec<_>>(),
        )
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (y, row) in self.tiles.chunks(self.width).enumerate() {
            let square = |(x, tile): (usize, &Tile)| {
                let pair = match tile {
                    Tile { wall: true, .. } => ['#', '#'],
                    Tile { has_box: true, .. } => ['$', '*'],
                    _ if y * self.width + x == self.player => ['@', '+'],
                    _ => [' ', '.'],
                };
                pair[usize::from(tile.goal)]
            };
            let text: String = row.iter().enumerate().map(square).collect();
            // An empty line would end the board.
            let text = Some(text.trim_end()).filter(|text| !text.is_empty());
            writeln!(f, "{}", text.unwrap_or("-"))?;
        }
        Ok(())
    }
}
