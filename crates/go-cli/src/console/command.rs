//! What the player types.

use std::path::PathBuf;

use go_board::Point;
use go_engine::Rank;

use super::coords::Names;

pub(super) const HELP: &str = "\
d4         play there; when marking, call that chain dead or alive again
pass       pass; after two passes the dead stones are marked
done       agree with the marked stones
dispute    disagree with them, and play on
.          resign and see the score
undo       take back your last move and the answer to it
hint       ask for a good move, and what it does
why        ask what the program's last move does
teach      switch warnings about your costly moves on or off
review     list your mistakes so far, and why
rank 12k   have the program play at that rank from now on
score      estimate the score
board      show the board again
save FILE  save the game as SGF, to resume with --load FILE
quit       save the game and leave";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Points(Vec<Point>),
    Pass,
    Done,
    Dispute,
    Resign,
    Undo,
    Hint,
    Why,
    Teach,
    Review,
    Rank(Rank),
    Score,
    Board,
    Save {
        path: Option<PathBuf>,
        replace: bool,
    },
    Help,
    Quit,
}

const WORDS: [(&[&str], Command); 13] = [
    (&["pass"], Command::Pass),
    (
        &["done", "accept", "agree", "ok", "yes", "y"],
        Command::Done,
    ),
    (&["dispute", "no", "n"], Command::Dispute),
    (&["resign", "."], Command::Resign),
    (&["undo"], Command::Undo),
    (&["hint"], Command::Hint),
    (&["why"], Command::Why),
    (&["teach"], Command::Teach),
    (&["review"], Command::Review),
    (&["score"], Command::Score),
    (&["board"], Command::Board),
    (&["help", "?", "h"], Command::Help),
    (&["quit", "exit", "q"], Command::Quit),
];

/// Reads a line that is not blank, or says what is wrong with it.
pub(super) fn parse(line: &str, names: Names) -> Result<Command, String> {
    let line = line.trim();
    let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    if let verb @ ("save" | "save!") = verb.to_lowercase().as_str() {
        return Ok(Command::Save {
            path: file_name(rest.trim()),
            replace: verb.ends_with('!'),
        });
    }
    if verb.eq_ignore_ascii_case("rank") {
        return rest
            .parse()
            .map(Command::Rank)
            .map_err(|cause| format!("{cause}."));
    }
    let squeezed: String = line.to_lowercase().split_whitespace().collect();
    if let Some((_, command)) = WORDS
        .iter()
        .find(|(words, _)| words.contains(&squeezed.as_str()))
    {
        return Ok(command.clone());
    }
    if let Some(places) = places(&line.to_lowercase()) {
        let points = places
            .into_iter()
            .map(|(letter, number)| names.point(letter, number));
        return points.collect::<Result<_, _>>().map(Command::Points);
    }
    let mut verbs = WORDS
        .iter()
        .map(|(words, _)| words[0])
        .chain(["save", "rank"]);
    let advice = match verbs.find(|verb| strsim::damerau_levenshtein(verb, &squeezed) == 1) {
        Some(verb) => format!("Did you mean {verb}?"),
        None => "Type a point such as d4, or help.".to_owned(),
    };
    let shown: String = line.chars().take(40).collect();
    Err(format!("{shown:?} is not a point or a command. {advice}"))
}

/// A name as people type one: perhaps in quotes, perhaps under `~`.
fn file_name(text: &str) -> Option<PathBuf> {
    let unquoted = ['"', '\'']
        .iter()
        .find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote));
    let text = unquoted.unwrap_or(text);
    let at_home = text
        .strip_prefix("~/")
        .and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    at_home.or_else(|| (!text.is_empty()).then(|| text.into()))
}

/// Letters each followed by a number, if the text holds nothing else.
fn places(mut text: &str) -> Option<Vec<(char, usize)>> {
    let mut places = Vec::new();
    while !text.is_empty() {
        let letter = text.chars().next().filter(char::is_ascii_lowercase)?;
        let after = text[1..].trim_start();
        let rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
        places.push((letter, after[..after.len() - rest.len()].parse().ok()?));
        text = rest.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
    }
    Some(places)
}

#[cfg(test)]
mod tests {
    use go_board::Size;

    use super::super::coords::Coords;
    use super::*;

    fn read(line: &str) -> Result<Command, String> {
        parse(
            line,
            Names {
                coords: Coords::Gtp,
                size: Size::NINE,
            },
        )
    }

    #[test]
    fn case_and_stray_spaces_do_not_matter() {
        for line in ["d4", "  D4\r", "d 4", "\tD  04 "] {
            assert_eq!(read(line), Ok(Command::Points(vec!["D4".parse().unwrap()])));
        }
        assert_eq!(read(" PaSs "), Ok(Command::Pass));
    }

    #[test]
    fn a_file_name_keeps_its_case_and_spaces() {
        for line in ["SAVE  My Game.sgf ", "save \"My Game.sgf\""] {
            assert_eq!(
                read(line),
                Ok(Command::Save {
                    path: Some("My Game.sgf".into()),
                    replace: false
                })
            );
        }
    }

    #[test]
    fn a_bad_line_says_why() {
        for (line, why) in [
            ("i5", "no column i"),
            ("k1", "columns go from a to j"),
            ("a0", "rows from 1 to 9"),
            ("a10", "off the board"),
            ("udno", "Did you mean undo?"),
            ("é4", "not a point or a command"),
            ("a99999999999999999999999", "not a point or a command"),
        ] {
            assert!(read(line).unwrap_err().contains(why), "{line}");
        }
    }
}
