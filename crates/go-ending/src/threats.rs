//! The living stones that could be captured, once the neutral points round them are gone.

use std::collections::HashMap;

use go_board::{Board, Chain, Color, Point, PointSet};
use go_tactics::{Limits, Outcome, Reader};

/// Chains with more liberties are safe from the capture reader.
const MOST_LIBERTIES: usize = 3;
const LIMITS: Limits = Limits::HARUKA.nodes(150);

pub(crate) struct Threats {
    reader: Reader,
    /// The last answer for each chain that could not be captured.
    safe: HashMap<PointSet, Safety>,
}

/// An answer holds until a stone comes or goes where it looked.
struct Safety {
    zone: PointSet,
    stones: [PointSet; 2],
}

impl Threats {
    pub(crate) fn new() -> Threats {
        Threats {
            reader: Reader::new(LIMITS),
            safe: HashMap::new(),
        }
    }

    /// The move that captures the chain, if one does.
    fn attack(&mut self, board: &Board, chain: Chain) -> Option<Point> {
        let seen = |zone: PointSet| Color::BOTH.map(|color| board.stones(color) & zone);
        if (self.safe.get(&chain.stones())).is_some_and(|it| seen(it.zone) == it.stones) {
            return None;
        }
        let reading = self.reader.attack(board, chain.anchor()).ok()?;
        // A guess is often a false alarm, but not for a chain in atari.
        let guess = (chain.liberty_count() == 1).then(|| reading.guess());
        if reading
            .outcome()
            .or(guess)
            .is_some_and(|it| it != Outcome::Fails)
        {
            return reading.best_move()?.point();
        }
        let zone = reading.zone() | chain.liberties();
        let stones = seen(zone);
        self.safe.insert(chain.stones(), Safety { zone, stones });
        None
    }

    /// Those of `living`, all of one colour, that the opponent would capture by moving first,
    /// and the points where they might be saved.
    pub(crate) fn against(&mut self, board: &Board, living: PointSet) -> (PointSet, PointSet) {
        let (mut stones, mut remedies) = (PointSet::EMPTY, PointSet::EMPTY);
        let short =
            |it: &Chain| living.contains(it.anchor()) && it.liberty_count() <= MOST_LIBERTIES;
        let mut ataris = PointSet::EMPTY;
        for chain in board.chains().filter(short) {
            if let Some(attack) = self.attack(board, chain) {
                let defence = self.reader.defend(board, chain.anchor()).ok();
                stones |= chain.stones();
                remedies |= chain.liberties() | attack.into();
                remedies |= (defence.and_then(|it| it.best_move()?.point()).into_iter()).collect();
            } else if chain.liberty_count() == 2 {
                for point in chain.liberties() & ataris {
                    if self.is_double_atari(board, !chain.color(), point) {
                        stones |= chain.stones();
                        remedies.insert(point);
                    }
                }
                ataris |= chain.liberties();
            }
        }
        (stones, remedies)
    }

    /// Whether a stone that puts two chains in atari takes one, whatever the answer.
    fn is_double_atari(&mut self, board: &Board, color: Color, point: Point) -> bool {
        let mut after = board.snapshot();
        if after.play(color, point).is_err() || after.liberty_count(point) == 1 {
            return false;
        }
        let victims = after.chains_beside(point).filter(|it| it.color() != color);
        let victims: Vec<_> = victims.filter(|it| it.liberty_count() == 1).collect();
        let escapes: PointSet = victims.iter().filter_map(|it| it.last_liberty()).collect();
        let can_capture = victims
            .iter()
            .any(|victim| (victim.enemies().iter()).any(|stone| after.liberty_count(stone) == 1));
        escapes.len() >= 2 && !can_capture
    }
}
