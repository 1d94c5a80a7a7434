//! Amateur ranks.

use std::fmt;
use std::str::FromStr;

const KYUS: u8 = 30;
const DANS: u8 = 9;

/// A rank from 30 kyu up to 9 dan, each a handicap stone above the last. It prints as `12k` or `2d`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(u8);

/// Text that is no rank.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a rank: write one from 30k to 9d, such as 12k or 2d")]
pub struct ParseRankError(String);

impl Rank {
    /// The nearest kyu rank from 30 to 1.
    pub const fn kyu(number: u8) -> Rank {
        Rank(KYUS.saturating_sub(if number == 0 { 1 } else { number }))
    }

    /// The nearest dan rank from 1 to 9.
    pub const fn dan(number: u8) -> Rank {
        Rank(
            KYUS - 1
                + if number == 0 {
                    1
                } else if number > DANS {
                    DANS
                } else {
                    number
                },
        )
    }

    /// The handicap stones that it gives to `other`, or takes if that is stronger.
    pub const fn above(self, other: Rank) -> i32 {
        self.0 as i32 - other.0 as i32
    }

    /// The ranks from this one up to `strongest`.
    pub fn up_to(self, strongest: Rank) -> impl Iterator<Item = Rank> {
        (self.0..=strongest.0).map(Rank)
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.0.checked_sub(KYUS) {
            None => format!("{}k", KYUS - self.0),
            Some(dan) => format!("{}d", dan + 1),
        })
    }
}

impl FromStr for Rank {
    type Err = ParseRankError;

    /// Also takes `12 kyu` and `2-dan`, in either case.
    fn from_str(text: &str) -> Result<Rank, ParseRankError> {
        let word = text.trim().to_ascii_lowercase();
        let unit = word.trim_start_matches(|it: char| it.is_ascii_digit());
        match (
            word[..word.len() - unit.len()].parse(),
            unit.trim_start_matches([' ', '-']),
        ) {
            (Ok(number @ 1..=KYUS), "k" | "kyu") => Ok(Rank::kyu(number)),
            (Ok(number @ 1..=DANS), "d" | "dan") => Ok(Rank::dan(number)),
            _ => Err(ParseRankError(text.chars().take(40).collect())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_dan_is_a_stone_above_one_kyu() {
        assert_eq!(Rank::dan(1).above(Rank::kyu(1)), 1);
        assert_eq!(Rank::kyu(12).above(Rank::dan(2)), -13);
    }

    #[test]
    fn ranks_read_as_people_write_them() {
        for rank in Rank::kyu(30).up_to(Rank::dan(9)) {
            assert_eq!(rank.to_string().parse(), Ok(rank));
        }
        assert_eq!(" 12 Kyu".parse(), Ok(Rank::kyu(12)));
        assert_eq!("2-dan".parse(), Ok(Rank::dan(2)));
        for text in ["", "12", "0k", "31k", "10d", "1p", "k", "-3k", "９k"] {
            assert!(text.parse::<Rank>().is_err(), "{text}");
        }
    }
}
