//! How many unanswered moves lie between two strings.

use go_board::{Board, Color, PointSet};

/// The longest route that is followed, in moves.
pub(crate) const LONGEST: usize = 10;

/// An enemy string with at most this many liberties can be crossed by capturing it.
const CAPTURABLE: usize = 4;

/// For each number of moves, all that they could join to some stones. It is an
/// estimate: it ignores suicide, and liberties that two captures share.
pub(crate) struct Spread {
    pub(crate) within: [PointSet; LONGEST + 2],
    /// Enemy strings, by the number of moves after which they are captured.
    captures: [PointSet; LONGEST + 2 + CAPTURABLE],
    met: PointSet,
    pub(crate) moves: usize,
}

impl Spread {
    pub(crate) fn from(stones: PointSet) -> Spread {
        let mut within = [PointSet::EMPTY; LONGEST + 2];
        within[0] = stones;
        Spread {
            within,
            captures: [PointSet::EMPTY; _],
            met: PointSet::EMPTY,
            moves: 0,
        }
    }

    /// Allows one more move.
    pub(crate) fn grow(&mut self, board: &Board, color: Color) {
        let reached = self.within[self.moves];
        let rim = reached.adjacent() - reached;
        for chain in ((rim & board.stones(!color)) - self.met)
            .iter()
            .filter_map(|stone| board.chain(stone))
        {
            if chain.liberty_count() <= CAPTURABLE && !self.met.contains(chain.anchor()) {
                let stones = chain.stones();
                self.met |= stones;
                self.captures[self.moves + chain.liberty_count()] |= stones;
            }
        }
        self.moves += 1;
        let new = (rim & board.empty_points()) | self.captures[self.moves];
        let joined = board.whole_chains((new.adjacent() & board.stones(color)) - reached);
        self.within[self.moves] = reached | new | joined;
    }

    /// Grows until `goal` is reached, and returns the moves that took.
    pub(crate) fn reach(
        &mut self,
        board: &Board,
        color: Color,
        goal: PointSet,
        most: usize,
    ) -> Option<usize> {
        while !self.within[self.moves].intersects(goal) {
            if self.moves >= most.min(LONGEST) {
                return None;
            }
            self.grow(board, color);
        }
        Some(self.moves)
    }

    /// The fewest moves that reach `point`, or one more than were allowed.
    pub(crate) fn moves_to(&self, point: go_board::Point) -> usize {
        self.within[..=self.moves]
            .iter()
            .take_while(|set| !set.contains(point))
            .count()
    }

    /// Everything whose moves from here and from `other` add up to at most `sum`.
    pub(crate) fn meeting(&self, other: &Spread, sum: usize) -> PointSet {
        (sum.saturating_sub(other.moves)..=sum.min(self.moves))
            .fold(PointSet::EMPTY, |all, moves| {
                all | (self.within[moves] & other.within[sum - moves])
            })
    }
}
