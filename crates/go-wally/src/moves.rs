//! The kinds of move that Wally thinks of.

use std::fmt;

use go_board::{Chain, Move, Point, PointSet};
use go_patterns::{Shapes, ryder_influence};
use go_tactics::Ladders;

use crate::field::Field;

/// The opening lasts from 10 own moves on 9x9 to 15 on 19x19.
const OPENING_MOVES_ON_NINE: usize = 10;
/// With more influence than a neighbour's, no point is open any more.
const MOST_OPENING_INFLUENCE: i16 = 13;

/// Shapes valued up to this are bad, and cost a move that also makes a good one.
const BAD: u8 = 64;
const BAD_SHAPE_COST: i32 = 40;
/// Shapes valued from this up are played however they look.
const URGENT: u8 = 200;
/// What a move gains by being 1, 2, 3 or 4 steps from the last.
const REPLY_BONUS: [i32; 5] = [0, 30, 30, 20, 10];

pub(crate) struct Idea<'a> {
    pub(crate) point: Point,
    /// Compares ideas of one kind; the second number breaks ties.
    pub(crate) merit: (i32, i32),
    pub(crate) reason: Reason<'a>,
}

pub(crate) enum Reason<'a> {
    Named(&'a str),
    Influence(i16),
}

impl fmt::Display for Reason<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reason::Named(name) => f.write_str(name),
            Reason::Influence(influence) => write!(f, "open area (influence {influence})"),
        }
    }
}

fn named(point: Point, merit: (i32, i32), name: &str) -> Idea<'_> {
    Idea {
        point,
        merit,
        reason: Reason::Named(name),
    }
}

/// The stones that a move on this point captures.
fn captures(field: &Field<'_>, point: Point) -> usize {
    let beside = field.board.chains_beside(point);
    let prey = beside.filter(|it| it.color() != field.color && it.liberty_count() == 1);
    prey.map(Chain::stone_count).sum()
}

/// Moves that save a chain in atari, the largest first. One that a ladder would
/// capture anyway is given up.
pub(crate) fn answers_to_atari(field: &Field<'_>) -> Vec<Idea<'static>> {
    let mut ladders = Ladders::new(field.board);
    let chains = field.board.chains();
    let in_atari = chains.filter(|it| it.color() == field.color && it.liberty_count() == 1);
    let mut ideas = Vec::new();
    for chain in in_atari {
        let escape = ladders.escape(chain.anchor()).and_then(Move::point);
        if let Some(point) = escape.filter(|&it| field.open.contains(it)) {
            let captured = captures(field, point);
            let name = if captured > 0 {
                "capture out of atari"
            } else {
                "escape from atari"
            };
            ideas.push(named(
                point,
                ((chain.stone_count() + captured) as i32, 0),
                name,
            ));
        }
    }
    ideas
}

/// Points from the third line up whose influence is nearest zero. Among equals
/// it likes corners, then sides, then room.
pub(crate) fn openings(field: &Field<'_>) -> Vec<Idea<'static>> {
    let (board, size) = (field.board, field.board.size());
    // A position that was set up has had its opening too.
    let placed = board
        .stones(field.color)
        .len()
        .saturating_sub(field.game.handicap());
    let played = field.game.moves().filter(|it| it.0 == field.color).count();
    if played.max(placed) >= OPENING_MOVES_ON_NINE + size.lines().saturating_sub(9) / 2 {
        return Vec::new();
    }
    let influence = ryder_influence(board, field.color);
    let mut ladders = Ladders::new(board);
    let idea = |point: Point| {
        let near_edge = |at: usize| at.min(size.lines() - 1 - at) < 4;
        let edges = i32::from(near_edge(point.column())) + i32::from(near_edge(point.row()));
        let room = board
            .occupied()
            .iter()
            .map(|it| it.distance(point))
            .fold(5, Ord::min);
        Idea {
            point,
            merit: (-i32::from(influence[point].abs()), 2 * room as i32 + edges),
            reason: Reason::Influence(influence[point]),
        }
    };
    let inner = field.open.iter().filter(|&it| size.line(it) >= 3);
    inner
        .filter(|&it| influence[it].abs() <= MOST_OPENING_INFLUENCE)
        .filter(|&it| !ladders.is_caught_after(field.color, it))
        .map(idea)
        .collect()
}

/// The best shape on each point. It stays out of territory, except to capture.
pub(crate) fn shapes<'a>(field: &Field<'_>, shapes: &'a Shapes) -> Vec<Idea<'a>> {
    let mut matches = shapes.matches(field.board, field.color);
    let bad: PointSet = matches
        .iter()
        .filter(|it| it.value <= BAD)
        .map(|it| it.point)
        .collect();
    let (territory, mut listed) = (field.own_territory | field.enemy_territory, PointSet::EMPTY);
    matches.retain(|it| {
        it.value > BAD
            && field.open.contains(it.point)
            && (!territory.contains(it.point) || captures(field, it.point) > 0)
            && listed.insert(it.point)
    });
    let last = field.game.last_move().and_then(|(_, mv)| mv.point());
    let ideas = matches.into_iter().map(|it| {
        let bonus = last.and_then(|last| REPLY_BONUS.get(last.distance(it.point)));
        let cost = i32::from(it.value < URGENT && bad.contains(it.point)) * BAD_SHAPE_COST;
        let merit = i32::from(it.value) + bonus.unwrap_or(&0) - cost;
        named(it.point, (merit, captures(field, it.point) as i32), it.name)
    });
    ideas.collect()
}

/// When dead stones must be captured, every enemy stone is tried. It throws in
/// single stones, but never puts a chain in atari, which would break a seki.
pub(crate) fn cleanup(field: &Field<'_>) -> Vec<Idea<'static>> {
    let (board, color) = (field.board, field.color);
    let idea = |point| {
        let liberties = board.liberties_after(color, point).len();
        let alone = board.chains_beside(point).all(|it| it.color() != color);
        (liberties > 1 || alone).then(|| named(point, (liberties as i32, 0), "cleanup"))
    };
    (field.open - field.own_territory)
        .iter()
        .filter_map(idea)
        .collect()
}
