//! Servers' own formats, each with one game in a file, read into SGF's tree.

mod gib;
mod ngf;
mod ugf;

use std::str::FromStr;

use go_board::{Color, Move, Size, fixed_handicap};

use crate::charset::encoding_of;
use crate::error::{ErrorKind, excerpt};
use crate::parser::Fault;
use crate::tree::{NodeId, Tree};

#[derive(Clone, Copy)]
pub(crate) enum Format {
    Gib,
    Ngf,
    Ugf,
}

impl Format {
    /// By content, as a stream or a dropped file has no name to go by.
    pub(crate) fn of(head: &[u8]) -> Option<Format> {
        let head = String::from_utf8_lossy(head);
        let lines: Vec<&str> = lines(&head).map(|line| line.text).collect();
        match *lines
            .iter()
            .find(|it| !it.is_empty() && !it.starts_with('#'))?
        {
            r"\HS" => Some(Format::Gib),
            "[Header]" => Some(Format::Ugf),
            _ => ngf::has_header(&lines).then_some(Format::Ngf),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Format::Gib => "GIB",
            Format::Ngf => "NGF",
            Format::Ugf => "UGF",
        }
    }

    pub(crate) fn read(self, bytes: &[u8]) -> Result<Tree, Fault> {
        let declared = matches!(self, Format::Ugf).then(|| ugf::declared(bytes));
        let text = encoding_of(bytes, declared.flatten())
            .decode(bytes)
            .0
            .replace('\u{a0}', " ");
        let (lines, mut record) = (Vec::from_iter(lines(&text)), Transcript::new());
        match self {
            Format::Gib => gib::read(&lines, &mut record),
            Format::Ngf => ngf::read(&lines, &mut record),
            Format::Ugf => ugf::read(&lines, &mut record),
        }?;
        Ok(record.tree)
    }
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: u32,
    text: &'a str,
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let end = if text.contains('\n') { '\n' } else { '\r' };
    let texts = text
        .trim_start_matches('\u{feff}')
        .split(end)
        .map(str::trim);
    (1..).zip(texts).map(|(number, text)| Line { number, text })
}

impl Line<'_> {
    fn refuse(self, expected: &'static str) -> Fault {
        let found = format!("`{}`", excerpt(self.text));
        (self.number, ErrorKind::Unexpected { expected, found })
    }

    fn parse<T: FromStr>(self, text: &str, expected: &'static str) -> Result<T, Fault> {
        text.trim().parse().map_err(|_| self.refuse(expected))
    }
}

const A_SIZE: &str = "a board size from 2 to 19";
const A_MOVE: &str = "a move on the board";
const A_HANDICAP: &str = "a handicap that fits the star points";

/// A tree that grows move by move.
struct Transcript {
    tree: Tree,
    last: NodeId,
    size: Size,
}

impl Transcript {
    fn new() -> Transcript {
        Transcript {
            tree: Tree::new(),
            last: NodeId::ROOT,
            size: Size::NINETEEN,
        }
    }

    fn set(&mut self, name: &'static str, text: &str) {
        if !text.trim().is_empty() {
            self.tree.root_mut().set(name, text.trim());
        }
    }

    fn set_size(&mut self, size: Size) {
        self.size = size;
        self.set("SZ", &size.lines().to_string());
    }

    fn set_player(&mut self, color: Color, name: &str, rank: &str) {
        let names = if color == Color::Black {
            ["PB", "BR"]
        } else {
            ["PW", "WR"]
        };
        self.set(names[0], name);
        self.set(names[1], rank);
    }

    /// The Korean servers give only the number. Their third stone is in the upper left, as GTP's.
    fn place_handicap(&mut self, line: Line, stones: usize) -> Result<(), Fault> {
        if stones >= 2 {
            let points = fixed_handicap(self.size, stones).map_err(|_| line.refuse(A_HANDICAP))?;
            self.set("HA", &stones.to_string());
            (self.tree.root_mut()).set_points("AB", self.size, points.into_iter().collect());
        }
        Ok(())
    }

    /// Counted from 0 at the upper left.
    fn stone_at(&self, column: usize, down: usize) -> Option<Move> {
        let row = (self.size.lines() - 1).checked_sub(down)?;
        self.size.point(column, row).map(Move::Play)
    }

    fn play(&mut self, line: Line, color: Color, mv: Move) {
        self.last = NodeId(self.tree.push_node(self.last.0, line.number));
        self.tree.node_mut(self.last).set_move(self.size, color, mv);
    }
}
