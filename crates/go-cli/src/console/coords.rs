//! How the console names points.

use go_board::{Point, Size};

/// Where row 1 is. The stones stay where they are; only the numbers change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Coords {
    /// Row 1 at the top, so a1 is the upper left
    #[default]
    #[value(alias = "wally")]
    Wallyplus,
    /// Row 1 at the bottom, as in GTP and most books
    Gtp,
}

/// The names of one board's points.
#[derive(Clone, Copy, Debug)]
pub(super) struct Names {
    pub(super) coords: Coords,
    pub(super) size: Size,
}

impl Names {
    /// Turns a row number of GTP's into one of the console's, or back.
    pub(super) fn row(self, number: usize) -> usize {
        match self.coords {
            Coords::Wallyplus => self.size.lines() + 1 - number,
            Coords::Gtp => number,
        }
    }

    pub(super) fn name(self, point: Point) -> String {
        format!(
            "{}{}",
            point.letter().to_ascii_lowercase(),
            self.row(point.row() + 1)
        )
    }

    /// The point at this lower-case letter and number, or why there is none.
    pub(super) fn point(self, letter: char, number: usize) -> Result<Point, String> {
        let lines = self.size.lines();
        let letters = || ('a'..='z').filter(|&letter| letter != 'i').take(lines);
        let column = letters().position(|own| own == letter);
        let row = (1..=lines).contains(&number).then(|| self.row(number) - 1);
        column
            .zip(row)
            .and_then(|(column, row)| self.size.point(column, row))
            .ok_or_else(|| {
                let last = letters().last().unwrap_or('a');
                let lacks = if letter == 'i' {
                    "There is no column i"
                } else {
                    "That is off the board"
                };
                format!("{lacks}: columns go from a to {last} and rows from 1 to {lines}.")
            })
    }

    /// Engines and the rules name points as GTP does, such as `D4`. This gives
    /// their words with the console's names.
    pub(super) fn translate(self, text: &str) -> String {
        let piece = |piece: &str| {
            let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
            match word.parse::<Point>() {
                Ok(point) if self.size.contains(point) && point.to_string() == word => {
                    self.name(point) + &piece[word.len()..]
                }
                _ => piece.replace(char::is_control, " "),
            }
        };
        text.split_inclusive(|c: char| !c.is_alphanumeric())
            .map(piece)
            .collect()
    }

    /// The same for text of several lines.
    pub(super) fn translate_lines(self, text: &str) -> String {
        text.lines()
            .map(|it| self.translate(it))
            .collect::<Vec<_>>()
            .join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(coords: Coords) -> Names {
        Names {
            coords,
            size: Size::NINE,
        }
    }

    #[test]
    fn a1_is_the_upper_left_unless_the_rows_are_turned_over() {
        let gtp = |coords, letter, number| names(coords).point(letter, number).unwrap().to_string();
        assert_eq!(gtp(Coords::Wallyplus, 'a', 1), "A9");
        assert_eq!(gtp(Coords::Wallyplus, 'j', 9), "J1");
        assert_eq!(gtp(Coords::Gtp, 'a', 1), "A1");
    }

    #[test]
    fn an_engines_words_get_the_consoles_names() {
        assert_eq!(
            names(Coords::Wallyplus).translate("saves D4, (J9) and A1; 3x3, T19 and AD4 stay"),
            "saves d6, (j1) and a9; 3x3, T19 and AD4 stay"
        );
    }
}
