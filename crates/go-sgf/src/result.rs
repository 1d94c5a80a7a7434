//! Results as records state them.

use go_board::Color;

/// How a record says that the game ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum GameResult {
    /// This player won by so many points.
    Points(Color, f64),
    /// This player won by resignation.
    Resignation(Color),
    /// This player won on time.
    Time(Color),
    /// This player won by forfeit.
    Forfeit(Color),
    /// This player won, and the record does not say how.
    Win(Color),
    /// Jigo.
    Draw,
    /// The game has no result.
    Void,
}

impl GameResult {
    /// Who won.
    pub fn winner(self) -> Option<Color> {
        use GameResult::*;
        match self {
            Points(color, _) | Resignation(color) | Time(color) | Forfeit(color) | Win(color) => {
                Some(color)
            }
            Draw | Void => None,
        }
    }

    /// Reads a value of RE, such as `B+2.5` or `W+Resign`; `None` for an unknown form.
    pub fn from_text(text: &str) -> Option<GameResult> {
        let text = text.to_ascii_lowercase().replace(char::is_whitespace, "");
        let (winner, how) = match text.trim_end_matches('.') {
            "0" | "draw" | "jigo" => return Some(GameResult::Draw),
            "void" => return Some(GameResult::Void),
            "whiteresigns" => ("b", "r"),
            "blackresigns" => ("w", "r"),
            text => text.split_once('+')?,
        };
        let winner = winner.parse().ok()?;
        Some(match how {
            "r" | "res" | "resign" | "resignation" => GameResult::Resignation(winner),
            "t" | "time" => GameResult::Time(winner),
            "f" | "forfeit" => GameResult::Forfeit(winner),
            _ => match how.replace(',', ".").parse::<f64>() {
                Ok(points) if points.is_finite() => GameResult::Points(winner, points),
                _ => GameResult::Win(winner),
            },
        })
    }
}
