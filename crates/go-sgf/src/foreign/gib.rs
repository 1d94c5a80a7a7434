//! Tygem's GIB: a header of `\[KEY=value\]` lines, and then a line for each move.

use go_board::{Color, Move, Size};

use super::{A_HANDICAP, A_MOVE, Line, Transcript};
use crate::error::Repair;
use crate::parser::Fault;

pub(super) fn read(lines: &[Line], record: &mut Transcript) -> Result<(), Fault> {
    record.set_size(Size::NINETEEN);
    record.set("RU", "Korean");
    read_header(lines, record)?;
    let mut next = Color::Black;
    for &line in lines {
        let words: Vec<&str> = line.text.split_whitespace().take(6).collect();
        let (color, mv) = match words[..] {
            [r"\GE"] => return Ok(()),
            ["INI", _, _, stones, ..] => {
                let stones = line.parse(stones, A_HANDICAP)?;
                record.place_handicap(line, stones)?;
                next = if stones >= 2 { Color::White } else { next };
                continue;
            }
            ["STO", _, _, color @ ("1" | "2"), x, y] => {
                let stone = record.stone_at(line.parse(x, A_MOVE)?, line.parse(y, A_MOVE)?);
                let color = if color == "1" {
                    Color::Black
                } else {
                    Color::White
                };
                (color, stone.ok_or_else(|| line.refuse(A_MOVE))?)
            }
            ["STO", ..] => return Err(line.refuse(A_MOVE)),
            ["SKI", ..] => (next, Move::Pass),
            _ => continue,
        };
        record.play(line, color, mv);
        next = !color;
    }
    record.tree.note(lines.len() as u32, Repair::CutShort);
    Ok(())
}

fn read_header(lines: &[Line], record: &mut Transcript) -> Result<(), Fault> {
    let field = |key: &str| {
        lines.iter().find_map(|&line| {
            let (name, value) = line
                .text
                .strip_prefix(r"\[")?
                .strip_suffix(r"\]")?
                .split_once('=')?;
            (name == key).then_some((line, value))
        })
    };
    // Each number may stand in a list, in a tag, or in a line of its own.
    let number = |name: &str, letter: char| {
        let item = |key: &str, prefix: &str| {
            let (line, list) = field(key)?;
            Some((
                line,
                list.split(',')
                    .find_map(|it| it.trim().strip_prefix(prefix))?,
            ))
        };
        let found = (item("GAMEINFOMAIN", &format!("{name}:")))
            .or_else(|| item("GAMETAG", &letter.to_string()))
            .or_else(|| field(&format!("GAME{name}")));
        let found = found.filter(|(_, text)| !text.is_empty());
        let parse = |(line, text): (Line, &str)| {
            Ok((line.number, line.parse::<i32>(text, "a whole number")?))
        };
        found.map(parse).transpose()
    };
    let points = |tenths: i32| (f64::from(tenths) / 10.0).to_string();
    for (color, key) in [
        (Color::Black, "GAMEBLACKNAME"),
        (Color::White, "GAMEWHITENAME"),
    ] {
        let text = field(key).map_or("", |it| it.1);
        let parts = text.strip_suffix(')').and_then(|it| it.rsplit_once('('));
        let (name, rank) = parts.unwrap_or((text, ""));
        record.set_player(color, name, rank);
    }
    for (name, key) in [("GN", "GAMENAME"), ("PC", "GAMEPLACE")] {
        record.set(name, field(key).map_or("", |it| it.1));
    }
    let began = field("GAMETAG")
        .and_then(|(_, tag)| tag.split(',').find_map(|it| it.trim().strip_prefix('C')));
    if let Some(date) = began.and_then(|it| it.get(..10)) {
        record.set("DT", &date.replace(':', "-"));
    }
    if let Some((_, komi)) = number("GONGJE", 'G')? {
        record.set("KM", &points(komi));
    }
    if let Some((line, 1..)) = number("DUM", 'D')? {
        record
            .tree
            .note(line, Repair::NotRead("DUM, a second komi"));
    }
    let margin = number("ZIPSU", 'Z')?.map_or(String::new(), |(_, tenths)| points(tenths));
    let result = match number("GRLT", 'W')?.map(|it| it.1) {
        Some(0) => &format!("B+{margin}"),
        Some(1) => &format!("W+{margin}"),
        Some(3) => "B+R",
        Some(4) => "W+R",
        Some(7) => "B+T",
        Some(8) => "W+T",
        _ => "",
    };
    record.set("RE", result);
    Ok(())
}
