//! Capture search: the seeker wants one string off the board.

use go_board::{Board, Chain, Move, Point, PointSet};

use crate::duel::{Decided, Turn};
use crate::guide::{Fight, Focus, Look, Survey};
use crate::ladder::Ladders;

/// The liberties at which the network is told what an extension would gain.
const EXITS: usize = 6;

#[derive(Clone, Copy)]
pub(crate) struct Capture {
    pub(crate) prey: Point,
    /// With more liberties than this the prey is safe.
    pub(crate) liberties: usize,
}

impl Capture {
    /// The endings that need no search.
    fn shortcut(
        self,
        (board, turn): (&Board, Turn),
        prey: Chain,
        ladders: &mut Ladders,
    ) -> Option<Decided> {
        let liberties = prey.liberties();
        if prey.liberty_count() > self.liberties || has_two_eyes(board, prey, liberties) {
            return Some(Decided::over(turn, false));
        }
        if turn.seeking {
            let atari = (prey.liberty_count() <= 2).then(|| ladders.attack(self.prey))??;
            return turn
                .may_play(board, atari)
                .then_some(Decided::Wins(atari.into()));
        }
        if prey.liberty_count() == 1 && ladders.escape(self.prey).is_none() {
            return Some(Decided::Loses);
        }
        let room = |point| (board.liberties_after(turn.color, point).len(), point);
        let (room, exit) = liberties.iter().map(room).max()?;
        (room > self.liberties && turn.may_play(board, exit)).then_some(Decided::Wins(exit.into()))
    }
}

impl Fight for Capture {
    fn look(
        &mut self,
        at: (&Board, Turn),
        ladders: &mut Ladders,
        survey: &mut Survey,
        touched: &mut PointSet,
    ) -> Look {
        let (board, turn) = at;
        touched.insert(self.prey);
        let Some(prey) = board.chain(self.prey) else {
            return after_capture(at, self.prey);
        };
        let liberties = prey.liberties();
        touched.extend(liberties.iter().take(self.liberties.saturating_add(1)));
        if let Some(decided) = self.shortcut(at, prey, ladders) {
            return Look::Decided(decided);
        }
        let (stones, count) = (prey.stones(), prey.liberty_count());
        let beyond = (liberties.adjacent() & board.empty_points()) - liberties;
        // The attacker has to fill shared liberties too, so in a race they count for little.
        let (mut weakest, mut racing) = (usize::MAX, PointSet::EMPTY);
        for enemy in prey
            .enemies()
            .iter()
            .filter_map(|anchor| board.chain(anchor))
        {
            weakest = weakest.min(enemy.liberty_count());
            if count > 2 && (5..=2 * count).contains(&enemy.liberty_count()) {
                let outside = enemy.liberties() - liberties;
                if outside.len() <= count && outside.len() + 2 <= enemy.liberty_count() {
                    racing |= outside;
                }
            }
        }
        let focus = Focus {
            targets: stones,
            allies: PointSet::EMPTY,
            keys: [liberties, beyond],
            moves: liberties | beyond | racing,
            weak: count.max(2) + 1 + usize::from(turn.seeking && count < 4),
        };
        let paired = liberties & liberties.adjacent();
        let mut exits = [(self.prey, PointSet::EMPTY, 0); EXITS];
        for (exit, point) in exits.iter_mut().zip(liberties) {
            let room = board.liberties_after(prey.color(), point);
            *exit = (point, room, room.len());
        }
        let exits = &exits[..count.min(EXITS)];
        let facts = [
            count,
            prey.stone_count(),
            beyond.len(),
            weakest.min(13),
            paired.len(),
            (liberties - (liberties | beyond).adjacent()).len(),
        ];
        let second_ring = beyond.adjacent();
        let about_move = |point: Point| {
            let ring = [liberties, beyond, second_ring]
                .iter()
                .position(|ring| ring.contains(point));
            let ring = ring.unwrap_or(3) * 5 + count.min(5) - 1;
            let ring = if racing.contains(point) {
                20 + count.min(5) - 2
            } else {
                ring
            };
            // What the prey could run to if the attacker stood here.
            let others = exits.iter().filter(|&&(exit, ..)| exit != point);
            let rooms = others.map(|(_, room, size)| size - usize::from(room.contains(point)));
            let (best, next) = rooms.fold((0, 0), |(best, next), room| {
                (room.max(best), room.min(best).max(next))
            });
            let own = exits.iter().find(|&&(exit, ..)| exit == point);
            let openness = own.map_or(0, |(_, room, _)| {
                ((room.adjacent() & board.empty_points()) - *room).len() + 1
            });
            [ring, best.min(5) * 4 + (best - next).min(3), openness]
        };
        survey.describe(at, ladders, &focus, &facts, about_move);
        Look::Surveyed
    }
}

/// The position once the resister's `stone` is gone. It is lost, unless it stood
/// alone and can be put back at once, as in a ko or a snapback.
fn after_capture((board, turn): (&Board, Turn), stone: Point) -> Look {
    if !turn.seeking && turn.may_put_back(board, stone) {
        Look::Forced(Move::Play(stone))
    } else {
        Look::Decided(Decided::over(turn, true))
    }
}

/// Whether two of the string's liberties are one-point eyes that can never be
/// filled, because every string around either touches both.
pub(crate) fn has_two_eyes(board: &Board, string: Chain, liberties: PointSet) -> bool {
    let outside = board.size().points() - board.stones(string.color());
    let eyes = liberties - outside.adjacent();
    let walls = |eye| {
        board
            .chains_beside(eye)
            .map(Chain::anchor)
            .collect::<PointSet>()
    };
    eyes.iter().enumerate().any(|(n, first)| {
        eyes.iter()
            .skip(n + 1)
            .any(|second| walls(first) == walls(second))
    })
}
