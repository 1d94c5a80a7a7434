//! wBaduk's NGF: a fact on each of the first lines, and then a line such as `PMABBREER` for
//! each move. An older form has `GI` before each fact, in another order.

use go_board::{Color, Move};

use super::{A_HANDICAP, A_MOVE, A_SIZE, Line, Transcript};
use crate::error::Repair;
use crate::parser::Fault;

/// The lines, from 0, of the size, the handicap, the komi and the number of moves.
fn layout(first: &str) -> [usize; 4] {
    if first.starts_with("GI") {
        [6, 7, 9, 10]
    } else {
        [1, 5, 7, 11]
    }
}

pub(super) fn has_header(lines: &[&str]) -> bool {
    let is_number = |at: &usize| {
        (lines.get(*at)).is_some_and(|it| it.trim_start_matches("GI").parse::<f64>().is_ok())
    };
    layout(lines[0])[..3].iter().all(is_number)
}

pub(super) fn read(lines: &[Line], record: &mut Transcript) -> Result<(), Fault> {
    let is_old = lines[0].text.starts_with("GI");
    let fact = |at: usize| {
        let text = lines.get(at).map_or("", |line| line.text);
        text.strip_prefix("GI").filter(|_| is_old).unwrap_or(text)
    };
    let line = |at: usize| lines[at.min(lines.len() - 1)];
    let [size, handicap, komi, count] = layout(lines[0].text);
    record.set_size(line(size).parse(fact(size), A_SIZE)?);
    record.set("RU", "Korean");
    let stones = line(handicap).parse(fact(handicap), A_HANDICAP)?;
    record.place_handicap(line(handicap), stones)?;
    // An even game's komi is written without its half point.
    let points: f64 = line(komi).parse(fact(komi), "a komi")?;
    let half = if stones == 0 && points.fract() == 0.0 {
        0.5
    } else {
        0.0
    };
    record.set("KM", &(points + half).to_string());
    record.set("GN", fact(0));
    if is_old {
        // Nothing says which of the two is Black.
        record.set("GC", &format!("{}, {}", fact(1), fact(2)));
        record.set("DT", fact(5));
    } else {
        for (color, at) in [(Color::White, 2), (Color::Black, 3)] {
            let (name, rank) = fact(at).rsplit_once(' ').unwrap_or((fact(at), ""));
            record.set_player(color, name, &rank.to_lowercase().replace("dp", "p"));
        }
        record.set("PC", fact(4));
        if let Some(date) = fact(8)
            .get(..8)
            .filter(|it| it.bytes().all(|b| b.is_ascii_digit()))
        {
            record.set(
                "DT",
                &format!("{}-{}-{}", &date[..4], &date[4..6], &date[6..]),
            );
        }
        record.set(
            "RE",
            &result(fact(10)).unwrap_or_else(|| fact(10).to_owned()),
        );
    }
    let mut moves = 0;
    for &line in lines
        .iter()
        .skip(count)
        .filter(|it| it.text.starts_with("PM"))
    {
        let (color, mv) = read_move(line.text, record).ok_or_else(|| line.refuse(A_MOVE))?;
        record.play(line, color, mv);
        moves += 1;
    }
    if !fact(count)
        .parse()
        .is_ok_and(|promised: usize| moves >= promised)
    {
        record.tree.note(lines.len() as u32, Repair::CutShort);
    }
    Ok(())
}

/// Two letters number the move. Lines are counted from `B`, and `AA` is a pass.
fn read_move(text: &str, record: &Transcript) -> Option<(Color, Move)> {
    let mv = match *text.as_bytes().get(5..7)? {
        [b'A', b'A'] => Move::Pass,
        [x @ b'B'..=b'Z', y @ b'B'..=b'Z'] => {
            record.stone_at((x - b'B').into(), (y - b'B').into())?
        }
        _ => return None,
    };
    Some((text.get(4..5)?.parse().ok()?, mv))
}

/// From a sentence such as "Black wins by 0.5!" or "White loses on time".
fn result(sentence: &str) -> Option<String> {
    let sentence = sentence.to_lowercase();
    let says = |words: [&str; 2]| words.iter().any(|it| sentence.contains(it));
    let winner = match (
        says(["black win", "white lose"]),
        says(["white win", "black lose"]),
    ) {
        (true, false) => "B",
        (false, true) => "W",
        _ => return None,
    };
    let mut numbers = sentence.split(|c: char| !c.is_ascii_digit() && c != '.');
    let how = match numbers.find_map(|it| it.trim_matches('.').parse::<f64>().ok()) {
        _ if sentence.contains("resign") => "R",
        _ if sentence.contains("time") => "T",
        Some(points) => &points.to_string(),
        None => "",
    };
    Some(format!("{winner}+{how}"))
}
