//! The report in words and columns, for a terminal and for the page.

use std::fmt;

use super::{Conditions, Gaps, Report, Results, SprtReport};
use crate::{Estimate, Verdict};

/// Rows of cells, the first of them headings.
pub(super) type Rows = Vec<Vec<String>>;

impl fmt::Display for Results {
    /// Wins, losses and any draws: `12-8` or `12-7-1`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.wins, self.losses)?;
        match self.draws {
            0 => Ok(()),
            draws => write!(f, "-{draws}"),
        }
    }
}

impl fmt::Display for Conditions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{0}x{0}, {1} rules, komi {2}",
            self.size, self.rules, self.komi
        )?;
        if self.handicap > 0 {
            write!(f, ", handicap {}", self.handicap)?;
        }
        self.time
            .iter()
            .try_for_each(|time| write!(f, ", clock {time}"))
    }
}

impl fmt::Display for SprtReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((elo0, elo1), bound) = (self.test.elos(), self.test.bound());
        write!(
            f,
            "SPRT {elo0},{elo1}: LLR {:.2} (bounds -{bound:.2}, {bound:.2}), ",
            self.llr
        )?;
        match self.verdict {
            Some(Verdict::H0) => write!(f, "H0 accepted: {elo0:+} Elo rather than {elo1:+}"),
            Some(Verdict::H1) => write!(f, "H1 accepted: {elo1:+} Elo rather than {elo0:+}"),
            None => write!(f, "undecided"),
        }
    }
}

impl fmt::Display for Gaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers: Vec<String> = self.first.iter().map(u64::to_string).collect();
        let more = if self.count > numbers.len() as u64 {
            ", ..."
        } else {
            ""
        };
        write!(f, "{} ({}{more})", self.count, numbers.join(", "))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.title())?;
        for (rows, names) in [(self.rating_rows(), 2), (self.pairing_rows(), 1)] {
            if rows.len() > 1 {
                writeln!(f)?;
                write_columns(f, &rows, names)?;
            }
        }
        writeln!(f)?;
        self.notes()
            .iter()
            .try_for_each(|note| writeln!(f, "{}", printable(note)))
    }
}

impl Report {
    pub(super) fn title(&self) -> String {
        let plural = if self.games == 1 { "" } else { "s" };
        format!("{} game{plural} on {}", self.games, self.conditions)
    }

    /// The engines' places, strongest first if there are several.
    pub(super) fn ranking(&self) -> Vec<usize> {
        let elo = |engine: usize| self.engines[engine].elo.map_or(f64::MIN, |elo| elo.value);
        let mut order: Vec<usize> = (0..self.engines.len()).collect();
        if order.len() > 2 {
            order.sort_by(|&a, &b| elo(b).total_cmp(&elo(a)));
        }
        order
    }

    pub(super) fn rating_rows(&self) -> Rows {
        // For two engines the pairing's own line is the better figure.
        let rated = self.engines.len() > 2;
        let row = |engine: usize| {
            let report = &self.engines[engine];
            let mut row = vec![
                (engine + 1).to_string(),
                report.name.clone(),
                report.results.to_string(),
                report.faults.to_string(),
                report.cpu_seconds_per_move.map_or("-".to_owned(), seconds),
            ];
            row.extend(rated.then(|| match report.elo {
                _ if engine == 0 => "0".to_owned(),
                Some(rating) => elo(rating),
                None => "no link".to_owned(),
            }));
            row
        };
        let headings = ["No.", "Engine", "Won-lost", "Faults", "CPU s/move"];
        let headings = headings.into_iter().chain(rated.then_some("Elo (95%)"));
        let rows = self.ranking().into_iter().map(row);
        [headings.map(String::from).collect()]
            .into_iter()
            .chain(rows)
            .collect()
    }

    pub(super) fn pairing_rows(&self) -> Rows {
        let headings = [
            "Pairing",
            "Won-lost",
            "As Black",
            "As White",
            "Win rate (95%)",
            "Elo (95%)",
        ];
        let rows = self.pairings.iter().map(|pairing| {
            let ([first, second], rate) = (pairing.engines, pairing.win_rate);
            let [value, low, high] = [rate.value, rate.low, rate.high].map(|rate| 100.0 * rate);
            vec![
                format!("{} v {}", first + 1, second + 1),
                pairing.results.to_string(),
                pairing.as_black.to_string(),
                pairing.as_white.to_string(),
                format!("{value:.1}% ({low:.1} to {high:.1})"),
                elo(pairing.elo),
            ]
        });
        [headings.map(String::from).to_vec()]
            .into_iter()
            .chain(rows)
            .collect()
    }

    /// Everything that a reader must know before trusting the tables.
    pub(super) fn notes(&self) -> Vec<String> {
        let Results {
            wins,
            losses,
            draws,
        } = self.black;
        let drawn = if draws > 0 {
            format!(", {draws} drawn")
        } else {
            String::new()
        };
        let mut notes = vec![format!(
            "Wins by colour: Black {wins}, White {losses}{drawn}"
        )];
        let endings = [
            (self.endings.counted, "counted"),
            (self.endings.resigned, "resigned"),
            (self.endings.played_out, "disputed and played out"),
            (self.endings.refereed, "settled by the referee"),
            (self.endings.move_limit, "stopped at the move limit"),
            (self.endings.fault, "lost by a fault"),
        ];
        let endings = endings.iter().filter(|(count, _)| *count > 0);
        let endings: Vec<_> = endings
            .map(|(count, how)| format!("{count} {how}"))
            .collect();
        notes.extend((self.games > 0).then(|| format!("Endings: {}", endings.join(", "))));
        notes.push(match self.duplicates {
            0 => "Duplicate games: 0".to_owned(),
            count => format!(
                "Duplicate games: {count}, so the intervals are too narrow; use longer openings"
            ),
        });
        notes.extend(self.sprt.map(|sprt| sprt.to_string()));
        for (gaps, what) in [
            (&self.missing, "Missing games"),
            (&self.repeated, "Repeated games, counted once"),
        ] {
            notes.extend((gaps.count > 0).then(|| format!("{what}: {gaps}")));
        }
        notes.extend(self.referee_fault.iter().map(|first| {
            format!(
                "Games that the referee failed to settle: {} ({first})",
                self.referee_faults
            )
        }));
        notes.extend(self.faults.iter().map(|fault| {
            let engine = fault.engine + 1;
            format!(
                "Fault in game {}: engine {engine} {}: {}",
                fault.game, fault.kind, fault.message
            )
        }));
        let unlisted = self.endings.fault.saturating_sub(self.faults.len() as u64);
        notes.extend((unlisted > 0).then(|| format!("Further faults: {unlisted}")));
        notes
    }
}

fn elo(estimate: Estimate) -> String {
    // Adding zero turns -0 into 0.
    let [value, low, high] =
        [estimate.value, estimate.low, estimate.high].map(|elo| elo.round() + 0.0);
    format!("{value:+} ({low:+} to {high:+})")
}

/// Three significant digits, with no exponent.
pub(super) fn seconds(time: f64) -> String {
    let decimals = (2.0 - libm::log10(time).floor()).clamp(0.0, 9.0) as usize;
    format!("{time:.decimals$}")
}

/// An engine's words on one line, and with no power over the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The first `names` columns are set left, and the figures right.
fn write_columns(f: &mut fmt::Formatter<'_>, rows: &Rows, names: usize) -> fmt::Result {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<usize> = (0..rows[0].len()).filter_map(width).collect();
    for row in rows {
        let cells = row
            .iter()
            .zip(&widths)
            .enumerate()
            .map(|(column, (cell, &width))| {
                let padding = " ".repeat(width - cell.chars().count());
                if column < names {
                    format!("{cell}{padding}")
                } else {
                    padding + cell
                }
            });
        writeln!(f, "{}", printable(&cells.collect::<Vec<_>>().join("  ")))?;
    }
    Ok(())
}
