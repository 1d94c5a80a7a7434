//! Boards as text.

use std::fmt;
use std::str::FromStr;

use crate::{Board, ByColor, Color, Point, PointSet, SetupError, Size, SizeError};

/// Why a diagram is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DiagramError {
    /// The number of rows is no board size.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// This row, counted from 1 at the top, is too short or too long.
    #[error("row {0} from the top does not have as many points as there are rows")]
    Ragged(usize),
    /// This row, counted from 1 at the top, holds this unknown symbol.
    #[error("row {0} from the top holds {1:?}: use X, O and .")]
    Symbol(usize, char),
    /// The stones are not a position.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

impl FromStr for Board {
    type Err = DiagramError;

    /// Reads one row a line, the top first: `X` or `#` is Black, `O` is White,
    /// and `.` or `+` is empty. Spaces and blank lines do not matter.
    fn from_str(text: &str) -> Result<Board, DiagramError> {
        let lines = || text.lines().filter(|line| !line.trim().is_empty());
        let size = Size::new(lines().count())?;
        let mut stones = ByColor::<PointSet>::default();
        for (number, (line, row)) in (1..).zip(lines().zip(size.rows())) {
            let symbols = line.chars().filter(|symbol| !symbol.is_whitespace());
            if symbols.clone().count() != size.lines() {
                return Err(DiagramError::Ragged(number));
            }
            for (symbol, point) in symbols.zip(row) {
                match symbol {
                    'X' | '#' => _ = stones[Color::Black].insert(point),
                    'O' => _ = stones[Color::White].insert(point),
                    '.' | '+' => {}
                    other => return Err(DiagramError::Symbol(number, other)),
                }
            }
        }
        Ok(Board::from_stones(
            size,
            stones[Color::Black],
            stones[Color::White],
        )?)
    }
}

impl Board {
    /// Draws the board inside GTP coordinates, with no final newline. Where
    /// `mark` gives a symbol, it replaces the point's own.
    pub fn diagram(&self, mark: impl Fn(Point) -> Option<char>) -> String {
        let columns = self.size().points().iter().take(self.size().lines());
        let letters: String = columns.flat_map(|point| [' ', point.letter()]).collect();
        let mut text = format!("  {letters}\n");
        for (row, number) in self.size().rows().zip((1..=self.size().lines()).rev()) {
            let symbols: String = row
                .flat_map(|point| [' ', mark(point).unwrap_or(self.symbol(point))])
                .collect();
            text += &format!("{number:2}{symbols} {number}\n");
        }
        text + "  " + &letters
    }

    fn symbol(&self, point: Point) -> char {
        match self.stone(point) {
            Some(Color::Black) => 'X',
            Some(Color::White) => 'O',
            None => '.',
        }
    }
}

/// The bare diagram that [`FromStr`] reads.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.size().rows() {
            let symbols: String = row.flat_map(|point| [' ', self.symbol(point)]).collect();
            writeln!(f, "{}", symbols.trim_start())?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ko = self.ko(Color::Black).or(self.ko(Color::White));
        writeln!(
            f,
            "\n{}",
            self.diagram(|point| (Some(point) == ko).then_some('^'))
        )
    }
}
