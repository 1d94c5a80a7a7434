//! What a search makes of the position itself.

/// The worth of a position for the side to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value {
    win: f64,
    lead: f64,
}

impl Value {
    /// A chance of winning from 0 to 1, and a lead in points. A chance outside that range
    /// is brought into it, and what is no number counts as even.
    pub fn new(win: f64, lead: f64) -> Value {
        Value {
            win: if win.is_nan() {
                0.5
            } else {
                win.clamp(0.0, 1.0)
            },
            lead: if lead.is_finite() { lead } else { 0.0 },
        }
    }

    /// The chance of winning, from 0 to 1.
    pub fn win(self) -> f64 {
        self.win
    }

    /// The same from 0 to 1000, as [candidates](crate::Candidate) have it.
    pub fn win_permille(self) -> u16 {
        (self.win * 1000.0).round() as u16
    }

    /// The expected lead in points, komi included.
    pub fn lead(self) -> f64 {
        self.lead
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_always_a_chance_and_a_number() {
        assert_eq!(Value::new(1.5, f64::INFINITY), Value::new(1.0, 0.0));
        assert_eq!(Value::new(f64::NAN, -3.0), Value::new(0.5, -3.0));
        assert_eq!(Value::new(0.6186, 0.0).win_permille(), 619);
    }
}
