//! Drawing a playout's move: by the weight of each point's shape, multiplied around
//! the last move and for the answers to what it threatened.

use go_board::{Board, Color, Move, Point, PointMap};
use go_eval::Position;

use super::board::{Content, FastBoard};
use super::boosts::Boosts;
use super::policy::{MOVES_PER_POINT, PlayoutPolicy};
use super::{Dice, Grid, PASS, Slot, around, beside, point, slot};

/// A long chain has many neighbours, but a playout needs only a few answers.
const MOST_ANSWERS: usize = 12;
/// A rescue or vital point counts as at least an ordinary shape, however ugly it is.
const ORDINARY: u64 = go_patterns::PlayoutModel::UNIT as u64;

/// The built-in playout policy: learned shapes, and answers to threats.
#[derive(Clone, Copy, Debug, Default)]
pub struct Learned;

impl PlayoutPolicy for Learned {
    fn name(&self) -> String {
        "learned shapes".to_owned()
    }

    fn choose(&self, board: &Board, color: Color, last: Option<Point>, dice: &mut Dice) -> Move {
        let chosen = choose(
            &mut FastBoard::new(board, color, last),
            color,
            &Boosts::TUNED,
            dice,
        );
        point(chosen).map_or(Move::Pass, Move::Play)
    }

    fn play_out(&self, position: &Position, dice: &mut Dice) -> PointMap<i8> {
        let (color, last) = (
            position.to_move(),
            position.recent().first().and_then(|mv| mv.point()),
        );
        let ending = play_out(
            &mut FastBoard::new(position.board(), color, last),
            color,
            dice,
        );
        let mut owners = PointMap::filled(0);
        for point in position.board().size().points() {
            owners[point] = ending[slot(point)];
        }
        owners
    }
}

/// Plays the game out with `color` to move, and gives each point's owner.
pub(super) fn play_out(board: &mut FastBoard, mut color: Color, dice: &mut Dice) -> Grid<i8> {
    let mut passes = 0;
    for _ in 0..MOVES_PER_POINT * board.size().area() {
        let slot = choose(board, color, &Boosts::TUNED, dice);
        board.play(color, slot);
        passes = if slot == PASS { passes + 1 } else { 0 };
        if passes == 2 {
            break;
        }
        color = !color;
    }
    board.owners()
}

/// Weight on top of the shapes' own.
struct Answers {
    moves: [(Slot, u64); MOST_ANSWERS],
    count: usize,
    total: u64,
}

impl Answers {
    #[inline]
    fn add(&mut self, board: &FastBoard, color: Color, slot: Slot, factor: f32) {
        let weight = board.weights.get(color, slot);
        if weight > 0 && self.count < MOST_ANSWERS {
            let extra = (weight.max(ORDINARY) as f32 * factor) as u64;
            self.moves[self.count] = (slot, extra);
            self.count += 1;
            self.total += extra;
        }
    }

    /// The answer that holds this much of the way through the total. It is used up.
    fn take(&mut self, mut rest: u64) -> Slot {
        let mut at = 0;
        while rest >= self.moves[at].1 {
            rest -= self.moves[at].1;
            at += 1;
        }
        self.total -= std::mem::take(&mut self.moves[at].1);
        self.moves[at].0
    }
}

/// The answers to the last move.
fn answers(board: &FastBoard, color: Color, boosts: &Boosts) -> Answers {
    let mut answers = Answers {
        moves: [(PASS, 0); MOST_ANSWERS],
        count: 0,
        total: 0,
    };
    if board.last == PASS {
        return answers;
    }
    let mut add = |slot: Slot, factor: f32| answers.add(board, color, slot, factor * boosts.near);
    attack(
        board,
        color,
        board.last,
        [boosts.capture, boosts.atari],
        &mut add,
    );
    let is_short = |side: Slot| {
        (board.content[side] == Content::Stone(color)) & (board.chain(side).liberties <= 2)
    };
    if beside(board.last)
        .into_iter()
        .fold(false, |any, side| any | is_short(side))
    {
        for anchor in board
            .anchors_beside(board.last)
            .filter(|&anchor| is_short(anchor))
        {
            defend(board, color, anchor, boosts, &mut add);
        }
    }
    let is_racing = |side: Slot| {
        let chain = board.chain(side);
        (board.content[side] == Content::Stone(color))
            & (chain.liberties == 3)
            & (f32::from(chain.stones) >= boosts.race_stones)
    };
    if let Some(stone) = beside(board.last).into_iter().find(|&side| is_racing(side)) {
        race(board, color, board.anchor(stone), |slot| {
            add(slot, boosts.race)
        });
    }
    if board.captured.0 >= 3
        && let Some(vital) = board.nakade_around(board.captured.1)
    {
        add(vital, boosts.nakade);
    }
    answers
}

/// Captures the enemy chain on `stone`, or puts it in atari.
#[inline]
fn attack(
    board: &FastBoard,
    color: Color,
    stone: Slot,
    [capture, atari]: [f32; 2],
    add: &mut impl FnMut(Slot, f32),
) {
    let chain = board.chain(stone);
    match chain.liberties {
        1 => add(chain.last_liberty(), capture),
        2 => chain
            .both_liberties()
            .into_iter()
            .filter(|&slot| board.is_safe(color, slot))
            .for_each(|slot| add(slot, atari)),
        _ => {}
    }
}

/// Helps a chain with one or two liberties: attacks a neighbour as short, or extends.
#[inline]
fn defend(
    board: &FastBoard,
    color: Color,
    anchor: Slot,
    boosts: &Boosts,
    add: &mut impl FnMut(Slot, f32),
) {
    let chain = board.chain(anchor);
    if chain.liberties == 2 && f32::from(chain.stones) < boosts.fight_stones {
        return;
    }
    let capture = if chain.liberties == 1 {
        boosts.rescue_by_capture
    } else {
        boosts.counter_atari
    };
    let mut seen = PASS;
    for stone in board.stones(anchor) {
        for side in beside(stone) {
            if (board.content[side] == Content::Stone(!color))
                & (board.chain(side).liberties <= chain.liberties)
                & (board.anchor(side) != seen)
            {
                seen = board.anchor(side);
                attack(board, color, side, [capture, boosts.counter_atari], add);
            }
        }
    }
    if chain.liberties == 2 {
        chain
            .both_liberties()
            .into_iter()
            .filter(|&slot| board.liberties_after(color, slot).0 >= 3)
            .for_each(|slot| add(slot, boosts.strengthen));
        return;
    }
    let liberty = chain.last_liberty();
    match board.liberties_after(color, liberty).0 {
        3.. => add(liberty, boosts.rescue_by_extension),
        2 if f32::from(chain.stones) < boosts.ladder_stones => add(liberty, boosts.rescue_unread),
        2 if !board.is_laddered(color, liberty) => add(liberty, boosts.rescue_by_extension),
        _ => {}
    }
}

/// For a chain left with three liberties: takes one from a neighbour that has no more.
fn race(board: &FastBoard, color: Color, anchor: Slot, mut add: impl FnMut(Slot)) {
    let is_rival = |&side: &Slot| {
        let chain = board.chain(side);
        (board.content[side] == Content::Stone(!color))
            & (chain.liberties <= 3)
            & (chain.stones > 1)
    };
    let Some(rival) = board.stones(anchor).flat_map(beside).find(is_rival) else {
        return;
    };
    let (mut seen, mut count) = ([PASS; 3], 0);
    for liberty in board.stones(board.anchor(rival)).flat_map(beside) {
        if board.is_empty(liberty) && !seen.contains(&liberty) {
            (seen[count % 3], count) = (liberty, count + 1);
            // Filling a shared liberty would shorten both.
            let is_shared = beside(liberty)
                .into_iter()
                .any(|side| board.anchor(side) == anchor);
            if !is_shared && board.is_safe(color, liberty) {
                add(liberty);
            }
        }
    }
}

/// A legal move that fills no eye and wastes no stones, or a pass if there is none.
pub(super) fn choose(
    board: &mut FastBoard,
    color: Color,
    boosts: &Boosts,
    dice: &mut Dice,
) -> Slot {
    let mut answers = answers(board, color, boosts);
    let factor = if board.last == PASS {
        0
    } else {
        boosts.near as u64
    };
    // Without a last move any slot's neighbours will do, as they get no weight.
    let near = around(board.last.max(super::STRIDE + 1));
    let mut refused = Vec::new();
    let chosen = loop {
        let local = factor
            * near
                .iter()
                .map(|&slot| board.weights.get(color, slot))
                .sum::<u64>();
        let total = answers.total + local + board.weights.total(color);
        if total == 0 {
            break PASS;
        }
        let mut rest = dice.below(total);
        let slot = if rest < local {
            let mut slot = near[0];
            for pair in near.windows(2) {
                let weight = factor * board.weights.get(color, pair[0]);
                let beyond = slot == pair[0] && rest >= weight;
                (slot, rest) = if beyond {
                    (pair[1], rest - weight)
                } else {
                    (slot, rest)
                };
            }
            slot
        } else if rest < local + answers.total {
            answers.take(rest - local)
        } else {
            board.weights.find(color, rest - local - answers.total)
        };
        if slot != board.ko && !board.is_wasted_sacrifice(color, slot) {
            break slot;
        }
        board.weights.set(slot, [0; 2]);
        refused.push(slot);
    };
    refused.into_iter().for_each(|slot| board.refresh(slot));
    chosen
}
