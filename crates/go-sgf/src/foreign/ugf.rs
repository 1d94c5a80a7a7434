//! Pandanet's UGF and UGI: sections as in an INI file, with a line such as `QP,B1,1,0` for
//! each move.

use encoding_rs::Encoding;
use go_board::{Color, Move};

use super::{A_MOVE, A_SIZE, Line, Transcript};
use crate::charset;
use crate::error::Repair;
use crate::parser::Fault;
use crate::tree::NodeId;

pub(super) fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let mut lines = bytes.split(|&byte| byte == b'\n');
    charset::named(lines.find_map(|line| line.strip_prefix(b"Lang="))?)
}

pub(super) fn read(lines: &[Line], record: &mut Transcript) -> Result<(), Fault> {
    let section = |name: &'static str| {
        let body = lines
            .iter()
            .skip_while(move |line| line.text != name)
            .skip(1);
        let is_heading = |text: &str| text.starts_with('[') && text.ends_with(']');
        (body.take_while(move |line| !is_heading(line.text))).filter(|line| !line.text.is_empty())
    };
    let mut is_from_top = false;
    for &line in section("[Header]") {
        let (key, value) = line.text.split_once('=').unwrap_or_default();
        let part = |at: usize| value.split(',').nth(at).unwrap_or_default().trim();
        match key.trim() {
            "Size" => record.set_size(line.parse(value, A_SIZE)?),
            "PlayerB" => record.set_player(Color::Black, part(0), part(1)),
            "PlayerW" => record.set_player(Color::White, part(0), part(1)),
            "Hdcp" => {
                record.set("HA", if part(0) == "0" { "" } else { part(0) });
                record.set("KM", part(1));
            }
            "Rule" | "Rules" => record.set("RU", value),
            "Date" => record.set("DT", &part(0).replace('/', "-")),
            "Place" => record.set("PC", value),
            "Copyright" => record.set("CP", value),
            "Winner" => record.set("RE", &result(part(0), part(1))),
            "CoordinateType" => is_from_top = value == "JPN",
            _ => {}
        }
    }
    let mut nodes = vec![NodeId::ROOT];
    for &line in section("[Data]") {
        let read = read_stone(line.text, record, is_from_top);
        match read.ok_or_else(|| line.refuse(A_MOVE))? {
            (color, mv, 1..) => {
                record.play(line, color, mv);
                nodes.push(record.last);
            }
            (color, mv, 0) => {
                let name = if color == Color::Black { "AB" } else { "AW" };
                let mut stones = record
                    .tree
                    .root()
                    .points(name, record.size)
                    .unwrap_or_default();
                stones |= mv.point().into_iter().collect();
                record.tree.root_mut().set_points(name, record.size, stones);
            }
        }
    }
    if !lines.iter().any(|line| line.text == "[Data]") {
        record.tree.note(lines.len() as u32, Repair::CutShort);
    }
    // A review's nodes are numbered from 1 at the root, and its variations follow the game's.
    let comments: Vec<_> = section("[ReviewComment]").collect();
    for comment in comments.chunk_by(|_, next| !next.text.starts_with(".Comment")) {
        let number = comment[0]
            .text
            .strip_prefix(".Comment,")
            .and_then(|it| it.parse::<usize>().ok());
        let text: Vec<_> = comment[1..].iter().map(|line| line.text).collect();
        match number.and_then(|it| nodes.get(it.checked_sub(1)?)) {
            Some(&node) => _ = record.tree.node_mut(node).set("C", &text.join("\n")),
            None => (record.tree).note(comment[0].number, Repair::NotRead("a review's variations")),
        }
    }
    Ok(())
}

/// With the move's number, which is 0 for a set-up stone. A pass is in column `Y` or `Z`.
fn read_stone(text: &str, record: &Transcript, is_from_top: bool) -> Option<(Color, Move, u32)> {
    let mut parts = text.split(',').map(str::trim);
    let mv = match *parts.next()?.as_bytes() {
        [b'Y' | b'Z', _] => Move::Pass,
        [x @ b'A'..=b'Z', y @ b'A'..=b'Z'] => {
            let (x, y) = (usize::from(x - b'A'), usize::from(y - b'A'));
            match is_from_top {
                true => record.stone_at(x, y)?,
                false => Move::Play(record.size.point(x, y)?),
            }
        }
        _ => return None,
    };
    Some((
        parts.next()?.get(..1)?.parse().ok()?,
        mv,
        parts.next()?.parse().ok()?,
    ))
}

fn result(winner: &str, how: &str) -> String {
    match (winner, how, how.parse::<f64>()) {
        ("B" | "W", _, Ok(points)) => format!("{winner}+{points}"),
        // Chuoshi.
        ("B" | "W", "C", _) => format!("{winner}+R"),
        ("B" | "W", ..) => format!("{winner}+{how}"),
        _ => String::new(),
    }
}
