//! A race as a goal for the search: capture the other string before losing your own.

use go_board::{Board, Color, Move, Point, PointSet};
use go_search::alpha_beta::{Depth, Moves};
use go_tactics::duel::{Decided, Goal, Turn, WIN};

use super::count::{Count, is_doomed};
use super::eye::Eyes;
use super::layout::{Layout, Racer, Surroundings, enclosure};
use super::moves;

/// A string has left the race with this many liberties on new ground, or with the
/// smaller number if it also has more liberties than its rival.
const ESCAPED: usize = 7;
const ESCAPED_AND_AHEAD: usize = 4;

/// A move costs its rank, up to this, and a little for how far its urgency falls short.
const RANK_COST: usize = 6;
const URGENCY_GAP: i32 = 80;
const URGENCY_PER_COST: i32 = 30;

/// The first depth, the last and the least step.
const DEPTHS: [Depth; 3] = [0, 4000, 3];

pub(super) struct Race {
    /// A stone of Black's string, then one of White's.
    stones: [Point; 2],
    around: Surroundings,
    /// The empty points away from the race. Liberties there are a way out.
    far: PointSet,
    /// The board's depth at the position asked about, which needs a move and not a count.
    pub(super) root: usize,
    /// Counting can be turned off to test it against the search.
    pub(super) counts: bool,
    /// A side whose string is a nakade inside the other's eye, so that losing it decides nothing.
    pub(super) sacrificing: Option<Color>,
    eyes: Eyes,
    moves: Vec<(i32, Move)>,
}

impl Race {
    pub(super) fn new(board: &Board, stones: [Point; 2], around: Surroundings) -> Race {
        let empty = board.empty_points();
        let near = board.whole_chains(stones.into_iter().collect()).adjacent() & empty;
        Race {
            stones,
            around,
            far: empty - near,
            root: board.depth(),
            counts: true,
            sacrificing: None,
            eyes: Eyes::default(),
            moves: Vec::new(),
        }
    }

    /// `None` if a string is gone.
    pub(super) fn layout(&mut self, board: &Board, mover: Color) -> Option<Layout> {
        let string = |color: Color| match board.chain(self.stones[color as usize]) {
            _ if self.sacrificing == Some(color) => Some(PointSet::EMPTY),
            chain => chain
                .filter(|chain| chain.color() == color)
                .map(|chain| chain.stones()),
        };
        let (own, other) = (string(mover)?, string(!mover)?);
        let mut racers =
            [(own, mover, other), (other, !mover, own)].map(|(stones, color, rival)| match stones
                .is_empty()
            {
                true => Racer::absent(color),
                false => Racer::new(board, stones, color, rival, &self.around),
            });
        if self.counts {
            racers
                .iter_mut()
                .for_each(|racer| racer.weigh_eye(board, &mut self.eyes, mover));
        }
        for (own, other) in [(0, 1), (1, 0)] {
            let (racer, rival) = (racers[own], racers[other]);
            let out = ((racer.liberties & self.far) - racer.eye_space).len();
            let ahead = rival.alive || racer.liberties.len() > rival.liberties.len() + 1;
            racers[own].alive |= out >= ESCAPED || (out >= ESCAPED_AND_AHEAD && ahead);
        }
        Some(Layout::new(board, racers, &self.around))
    }

    /// Whether this side's string lies inside an eye of the other string.
    pub(super) fn is_nakade(&self, board: &Board, color: Color) -> bool {
        let [inner, outer] =
            [color, !color].map(|color| board.whole_chains(self.stones[color as usize].into()));
        enclosure(inner, board.size().points() - outer, PointSet::EMPTY).1
    }

    /// Whether it is also on the first line, on or beside a corner point.
    pub(super) fn is_corner_nakade(&self, board: &Board, color: Color) -> bool {
        let stones = board.whole_chains(self.stones[color as usize].into());
        let is_corner = |point| board.neighbours(point).count() == 2;
        self.is_nakade(board, color)
            && stones.iter().all(|stone| board.size().line(stone) == 1)
            && (stones | stones.adjacent()).iter().any(is_corner)
    }

    fn after_capture(&self, board: &Board, turn: Turn, moves: &mut Moves<Move>) -> Option<Decided> {
        let own = self.stones[turn.color as usize];
        if board.stone(own) == Some(turn.color) || self.sacrificing == Some(turn.color) {
            return Some(Decided::Wins(Move::Pass));
        }
        if !turn.may_put_back(board, own) {
            return Some(Decided::Loses);
        }
        moves.push(own.into(), 0, -WIN);
        None
    }
}

impl Goal for Race {
    fn examine(&mut self, board: &Board, turn: Turn, moves: &mut Moves<Move>) -> Option<Decided> {
        let Some(layout) = self.layout(board, turn.color) else {
            return self.after_capture(board, turn, moves);
        };
        let [own, other] = &layout.racers;
        let (hunter, prey) = if turn.seeking {
            (own, other)
        } else {
            (other, own)
        };
        if prey.alive {
            return Some(Decided::over(turn, false));
        }
        let last = other
            .liberties
            .first()
            .filter(|_| other.liberties.len() == 1 && other.stones.len() > 1);
        if let Some(last) = last.filter(|&last| turn.may_play(board, last)) {
            return Some(Decided::Wins(last.into()));
        }
        if self.counts && board.depth() > self.root {
            if hunter.alive && is_doomed(board, prey) {
                return Some(Decided::over(turn, true));
            }
            if let Some(count) = Count::of(board, &layout) {
                return Some(Decided::over(
                    turn,
                    if turn.seeking {
                        count.wins()
                    } else {
                        count.loses()
                    },
                ));
            }
        }
        moves::list(board, turn, &layout, &self.around, &mut self.moves);
        let best = self.moves.first().map_or(0, |&(urgency, _)| urgency);
        for (rank, &(urgency, mv)) in self.moves.iter().enumerate() {
            // The best move is free, so every line is played out and depth counts departures from it.
            let cost =
                rank.min(RANK_COST) as i32 + (best - urgency).min(URGENCY_GAP) / URGENCY_PER_COST;
            moves.push(mv, cost as Depth, -WIN);
        }
        None
    }

    fn depths(&self) -> [Depth; 3] {
        if self.counts { DEPTHS } else { [DEPTHS[1]; 3] }
    }
}
