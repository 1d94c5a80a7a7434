//! Backing scores up the tree, and finding what has none yet.

use go_board::{Color, Game, Margin, Move, Phase};

use crate::book::Book;
use crate::key::{Context, Key, KeyMap};

/// Hundredths of a point for the side to move.
type Value = i32;

const INFINITY: Value = Value::MAX;
/// The search recurses for each move. No play-out is this long, but an import may be.
pub(crate) const MOST_PLIES: usize = 2000;

/// What has been proved of a position's value.
#[derive(Clone, Copy)]
struct Bounds {
    lower: Value,
    upper: Value,
    /// The move that gives an exact value.
    best: Option<Move>,
}

/// One pass over the tree below a position. It never asks the oracle: a move without
/// a score is left out, and noted as wanting a play-out.
pub(crate) struct AlphaBeta<'a> {
    book: &'a Book,
    context: Context,
    game: Game,
    path: Vec<Move>,
    /// `None` for a position with no score anywhere below it.
    seen: KeyMap<Option<Bounds>>,
    /// `None` in a [survey](Self::survey).
    wanted: Option<Vec<Vec<Move>>>,
}

impl<'a> AlphaBeta<'a> {
    pub(crate) fn new(book: &'a Book, context: Context, game: &Game) -> AlphaBeta<'a> {
        AlphaBeta {
            book,
            context,
            game: game.clone(),
            path: Vec::new(),
            seen: KeyMap::default(),
            wanted: Some(Vec::new()),
        }
    }

    /// A pass that wants nothing, and so also takes values through positions that the
    /// oracle has not played from, such as a game's opening. A search must not: their
    /// only moves may be blunders.
    pub(crate) fn survey(book: &'a Book, context: Context, game: &Game) -> AlphaBeta<'a> {
        AlphaBeta {
            wanted: None,
            ..AlphaBeta::new(book, context, game)
        }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// The lines to the positions met that want a play-out, nearest first.
    pub(crate) fn into_wanted(self) -> Vec<Vec<Move>> {
        let mut wanted = self.wanted.unwrap_or_default();
        wanted.sort_by_key(Vec::len);
        wanted
    }

    /// Whether the line followed has ended in two passes. At its start a move is
    /// wanted whatever came before.
    pub(crate) fn is_over(&self) -> bool {
        !self.path.is_empty() && self.game.phase() != Phase::Playing
    }

    pub(crate) fn key(&self, color: Color) -> Key {
        if self.is_over() {
            self.context.final_key(&self.game)
        } else {
            self.context.key(&self.game, color)
        }
    }

    /// The moves in the tree here.
    pub(crate) fn moves(&self, color: Color) -> Vec<Move> {
        if self.is_over() || self.path.len() >= MOST_PLIES {
            return Vec::new();
        }
        self.book.moves(self.key(color), &self.game, color)
    }

    /// Does something in the position after one of [`moves`](Self::moves).
    pub(crate) fn after<T>(
        &mut self,
        color: Color,
        mv: Move,
        visit: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.enter(color, mv);
        let result = visit(self);
        self.leave();
        result
    }

    pub(crate) fn enter(&mut self, color: Color, mv: Move) {
        let played = self.game.play_allowing_repetition(color, mv);
        played.expect("the book lists only playable moves");
        self.path.push(mv);
    }

    pub(crate) fn leave(&mut self) {
        self.path.pop();
        self.game.undo();
    }

    /// The exact value of the position.
    pub(crate) fn margin(&mut self, color: Color) -> Option<Margin> {
        let value = self.value(color, -INFINITY, INFINITY)?;
        Some(Margin::from_points(f64::from(value * color.sign()) / 100.0))
    }

    /// Each move with its exact value, best first and those without one last. The
    /// oracle's order settles ties.
    pub(crate) fn valued_moves(&mut self, color: Color) -> Vec<(Move, Option<Margin>)> {
        let moves = self.moves(color);
        let valued = |mv| (mv, self.after(color, mv, |search| search.margin(!color)));
        let mut moves: Vec<_> = moves.into_iter().map(valued).collect();
        moves
            .sort_by_key(|(_, margin)| margin.map_or(INFINITY, |margin| -value_for(color, margin)));
        moves
    }

    /// The best line from a position whose [`margin`](Self::margin) has been asked for.
    pub(crate) fn main_line(&mut self, mut color: Color) -> Vec<Move> {
        let mut line = Vec::new();
        while let Some(&Some(Bounds { best: Some(mv), .. })) = self.seen.get(&self.key(color))
            && self.moves(color).contains(&mv)
        {
            self.enter(color, mv);
            line.push(mv);
            color = !color;
        }
        line.iter().for_each(|_| self.leave());
        line
    }

    /// Notes the position if the oracle has neither moved nor stopped in it, and says so.
    pub(crate) fn want_if_unplayed(&mut self, color: Color) -> bool {
        let key = self.key(color);
        let unplayed =
            self.book.choice(key, &self.game, color).is_none() && self.book.end(key).is_none();
        let wanted = self
            .wanted
            .as_mut()
            .filter(|_| unplayed && self.path.len() < MOST_PLIES);
        wanted
            .map(|wanted| wanted.push(self.path.clone()))
            .is_some()
    }

    fn value(&mut self, color: Color, alpha: Value, beta: Value) -> Option<Value> {
        let key = self.key(color);
        let mut bounds = Bounds {
            lower: -INFINITY,
            upper: INFINITY,
            best: None,
        };
        if let Some(&known) = self.seen.get(&key) {
            bounds = known?;
        } else if self.want_if_unplayed(color) {
            self.seen.insert(key, None);
            return None;
        }
        if bounds.lower >= beta || (bounds.lower == bounds.upper && bounds.best.is_some()) {
            return Some(bounds.lower);
        } else if bounds.upper <= alpha {
            return Some(bounds.upper);
        }

        let mut best: Option<(Value, Option<Move>)> = None;
        for mv in self.moves(color) {
            let floor = best.map_or(alpha, |(value, _)| value.max(alpha));
            if floor >= beta {
                break;
            }
            if let Some(reply) = self.after(color, mv, |search| search.value(!color, -beta, -floor))
                && best.is_none_or(|(value, _)| -reply > value)
            {
                best = Some((-reply, Some(mv)));
            }
        }
        let best = best.or_else(|| Some((value_for(color, self.book.end(key)?.margin), None)));

        let proved = best.map(|(value, best)| match value {
            _ if value <= alpha => Bounds {
                upper: value,
                ..bounds
            },
            _ if value >= beta => Bounds {
                lower: value,
                ..bounds
            },
            _ => Bounds {
                lower: value,
                upper: value,
                best,
            },
        });
        // A final position's key has no side to move, so its value cannot be kept by side.
        if !self.is_over() || proved.is_none() {
            self.seen.insert(key, proved);
        }
        best.map(|(value, _)| value)
    }
}

fn value_for(color: Color, margin: Margin) -> Value {
    (margin.lead(color) * 100.0).round() as Value
}
