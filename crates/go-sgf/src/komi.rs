//! Komi as servers write it.

use go_board::Komi;

/// Without Fox's signature, only a komi that no game uses is read as hundredths.
const LEAST_HUNDREDTHS: f64 = 200.0;

/// The program that wrote a record, as far as that changes its komi.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Writer {
    Deiri,
    Fox,
    Other,
}

impl Writer {
    /// `application` is every AP value, in lower case.
    pub(crate) fn of(application: &str) -> Writer {
        if application.contains("deiri") {
            Writer::Deiri
        } else if application.contains("foxwq") || application.contains("yuanyu") {
            Writer::Fox
        } else {
            Writer::Other
        }
    }
}

/// The komi in points, and whether that differs from a plain reading.
pub(crate) fn read(written: &str, writer: Writer) -> Option<(Komi, bool)> {
    let text = &in_ascii(written);
    let is_digit = |c: char| c.is_ascii_digit() || "+-.,".contains(c);
    let (digits, unit) = text.split_at(text.find(|c| !is_digit(c)).unwrap_or(text.len()));
    let number: f64 = digits.replace(',', ".").parse().ok()?;
    let fox = writer == Writer::Fox;
    let hundredths = number % 25.0 == 0.0 && (fox || number.abs() >= LEAST_HUNDREDTHS);
    let points = match unit.trim().to_ascii_lowercase().as_str() {
        "" if writer == Writer::Deiri => number,
        "" if hundredths => from_stones_if_quarter(number / 100.0),
        "" => from_stones_if_quarter(number),
        "point" | "points" | "pt" | "pts" | "moku" | "目" | "집" => number,
        "目半" | "집반" | "집 반" => number + 0.5_f64.copysign(number),
        "子" => 2.0 * number,
        _ => return None,
    };
    let interpreted =
        points != number || !unit.is_empty() || digits.contains(',') || text != written;
    Some((Komi::new(points).ok()?, interpreted))
}

/// Fractions and wide digits as plain decimals.
fn in_ascii(text: &str) -> String {
    let narrow = |c: char| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        '\u{2212}' => '-',
        c => c,
    };
    let mut text: String = text.chars().map(narrow).collect();
    for (sign, slashed, decimal) in [("½", "1/2", ".5"), ("¼", "1/4", ".25"), ("¾", "3/4", ".75")]
    {
        if let Some((whole, unit)) = text.split_once(sign).or(text.split_once(slashed)) {
            text = format!("{}{decimal}{unit}", whole.trim_end_matches([' ', '又']));
        }
    }
    text
}

/// Chinese records count in stones, each worth two points: 2¾, 3¼ or 3¾.
fn from_stones_if_quarter(number: f64) -> f64 {
    if [2.75, 3.25, 3.75].contains(&number.abs()) {
        2.0 * number
    } else {
        number
    }
}
