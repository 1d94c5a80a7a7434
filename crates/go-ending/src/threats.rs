//! The living stones that could be captured, once the neutral points round them are gone.

use go_board::{Board, Color, Point, PointSet};
use go_tactics::{Limits, Outcome, Reader};

/// Chains with more liberties are safe from the capture reader.
const MOST_LIBERTIES: usize = 3;
const LIMITS: Limits = Limits::HARUKA.nodes(300);

pub(crate) struct Threats(Reader);

impl Threats {
    pub(crate) fn new() -> Threats {
        Threats(Reader::new(LIMITS))
    }

    fn attack(&mut self, board: &Board, stone: Point) -> Option<(Outcome, Option<Point>)> {
        let reading = self.0.attack(board, stone).ok()?;
        let point = reading.best_move().and_then(|it| it.point());
        Some((reading.outcome().filter(|&it| it != Outcome::Fails)?, point))
    }

    /// Those of `living`, all of one colour, that the opponent would capture by moving first,
    /// and the points where they might be saved.
    pub(crate) fn against(&mut self, board: &Board, living: PointSet) -> (PointSet, PointSet) {
        let (mut stones, mut remedies) = (PointSet::EMPTY, PointSet::EMPTY);
        let short = |it: &go_board::Chain| {
            living.contains(it.anchor()) && it.liberty_count() <= MOST_LIBERTIES
        };
        let mut ataris = PointSet::EMPTY;
        for chain in board.chains().filter(short) {
            if let Some((_, attack)) = self.attack(board, chain.anchor()) {
                let defence = self.0.defend(board, chain.anchor()).ok();
                stones |= chain.stones();
                remedies |= chain.liberties() | attack.into_iter().collect();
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
