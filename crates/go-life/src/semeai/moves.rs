//! The moves of a race, and their order.

use go_board::{Board, Chain, Move, Point, PointSet};
use go_tactics::duel::Turn;

use super::layout::{Layout, Racer, Surroundings};

// Urgencies. Filling a plain outside liberty is the yardstick.
const FORCED: i32 = 100;
const UNSETTLED_EYE: i32 = 70;
const OUTSIDE_LIBERTY: i32 = 30;
const DEAD_EYE: i32 = 15;
const PASS: i32 = 5;
const SHARED_LIBERTY: i32 = 4;
const OWN_DEAD_EYE: i32 = 0;

// What an irregular move adds up from, each for one liberty, neighbour or stone.
const LIBERTY_TAKEN: i32 = 28;
const LIBERTY_LOST: i32 = 24;
const LIBERTY_GAINED: i32 = 14;
const LIBERTY_DENIED: i32 = 14;
const EYE_SHAPE: i32 = 5;
const SELF_ATARI: i32 = 22;
const STONE_IN_ATARI: i32 = 6;
const SUICIDAL: i32 = 100;
/// Attacking or helping a weak string, by its liberties. It doubles for a cutting string.
const WEAK_STRING: [i32; 5] = [0, 12, 8, 4, 2];

// Moves in an eye whose worth is uncertain.
const EYE_ARM: i32 = 8;
const OPEN_EYE_ARM: i32 = 6;
const OTHER_EYE: i32 = 8;
const CAPTURE_IN_EYE: i32 = 3;
const OWN_EYE: i32 = -12;

/// Lists the moves worth reading, each with its urgency.
pub(super) fn list(
    board: &Board,
    turn: Turn,
    layout: &Layout,
    around: &Surroundings,
    moves: &mut Vec<(i32, Move)>,
) {
    let [own, other] = &layout.racers;
    let mut weak = Weak::default();
    let mut points = PointSet::EMPTY;
    for racer in layout.racers.iter().filter(|racer| !racer.alive) {
        points |= near(board, racer, layout, around, &mut weak);
    }
    // Of liberties that are all alike, one stands for the rest.
    points -= (own.plain | other.plain | layout.plain_shared) - weak.liberties;
    for racer in &layout.racers {
        if let (Some(eye), Some(worth)) = (racer.eye, racer.worth) {
            points = (points - eye) | worth.moves;
        }
    }
    points.extend(other.plain.first());
    points.extend(layout.plain_shared.first());
    // Only a lone stone can afford to ignore an atari, as in a ko.
    if !own.alive && own.liberties.len() == 1 && own.stones.len() > 1 {
        points = own.liberties | captures(board, own);
    }
    moves.clear();
    for point in points.iter().filter(|&point| turn.may_play(board, point)) {
        moves.push((urgency(board, layout, &weak, point), point.into()));
    }
    if turn.may_pass(board) {
        moves.push((PASS, Move::Pass));
    }
    moves.sort_unstable_by_key(|&(urgency, mv)| (-urgency, mv));
}

/// The strings beside a race that might be captured.
#[derive(Default)]
struct Weak {
    stones: PointSet,
    liberties: PointSet,
}

impl Weak {
    /// Adds the strings among `stones` that are short of liberties, and returns them.
    fn add(
        &mut self,
        board: &Board,
        stones: PointSet,
        most: usize,
        around: &Surroundings,
    ) -> PointSet {
        let is_weak = |&stone: &Point| {
            let most = if around.walls.contains(stone) {
                most.min(2)
            } else {
                most
            };
            (1..=most).contains(&board.liberty_count(stone))
        };
        let found = board.whole_chains(
            (stones - self.stones - around.immortal)
                .iter()
                .filter(is_weak)
                .collect(),
        );
        self.stones |= found;
        self.liberties |= found.adjacent() & board.empty_points();
        found
    }
}

/// The points that bear on one string: its liberties and eyes, the ways out, and
/// the liberties of weak strings nearby.
fn near(
    board: &Board,
    racer: &Racer,
    layout: &Layout,
    around: &Surroundings,
    weak: &mut Weak,
) -> PointSet {
    let racing = layout.racers[0].stones | layout.racers[1].stones;
    let loose = racer.liberties - racer.plain - layout.plain_shared;
    let contacts = (racer.stones.adjacent() | loose.adjacent()) - racing;
    let found = weak.add(board, contacts & board.occupied(), 4, around) - racer.eye_space;
    let rim = found.adjacent() | (found.adjacent() & board.empty_points()).adjacent();
    weak.add(board, (rim & board.occupied()) - racing, 2, around);
    // A friend that shares a liberty is part of the group, however many liberties it has.
    let friends =
        board.whole_chains((loose.adjacent() & board.stones(racer.color)) - racing - around.walls);
    let empty = board.empty_points();
    (racer.liberties | racer.eye_space | loose.adjacent() | friends.adjacent() | weak.liberties)
        & empty
}

/// The points where a string can capture a neighbour.
fn captures(board: &Board, racer: &Racer) -> PointSet {
    let enemies = racer.stones.adjacent() & board.stones(!racer.color);
    enemies
        .iter()
        .filter_map(|stone| board.chain(stone)?.last_liberty())
        .collect()
}

/// What a stone of the string's colour on `point` does to its liberties.
fn gain(board: &Board, racer: &Racer, point: Point, after: PointSet) -> i32 {
    if racer.alive {
        return 0;
    }
    if racer.liberties.contains(point) {
        return after.len() as i32 - racer.liberties.len() as i32;
    }
    let is_captured = |chain: &Chain| chain.color() != racer.color && chain.liberty_count() == 1;
    let freed = board
        .chains_beside(point)
        .filter(is_captured)
        .map(|chain| (chain.stones() & racer.stones.adjacent()).len());
    freed.sum::<usize>() as i32
}

fn urgency(board: &Board, layout: &Layout, weak: &Weak, point: Point) -> i32 {
    let [own, other] = &layout.racers;
    let color = own.color;
    if other.plain.contains(point) {
        return OUTSIDE_LIBERTY;
    }
    if layout.plain_shared.contains(point) {
        return if own.liberties.len() <= 2 && other.liberties.len() > 1 {
            -SUICIDAL
        } else {
            SHARED_LIBERTY
        };
    }
    for racer in &layout.racers {
        if let Some(worth) = racer.worth.filter(|worth| worth.moves.contains(point)) {
            return match worth.liberties {
                None => {
                    UNSETTLED_EYE
                        + (PointSet::from(point).adjacent() & racer.eye_space).len() as i32
                }
                Some(_) if racer.color != color => DEAD_EYE,
                Some(_) if racer.liberties.len() == 1 => FORCED,
                Some(_) => OWN_DEAD_EYE,
            };
        }
    }
    let (mine, theirs) = (
        board.liberties_after(color, point),
        board.liberties_after(!color, point),
    );
    let (gained, denied) = (
        gain(board, own, point, mine),
        gain(board, other, point, theirs),
    );
    let mut urgency = 0;
    if let Some(owner) = layout
        .racers
        .iter()
        .find(|racer| racer.eye_space.contains(point))
    {
        // The vital point of an eye is the one with most neighbours in it.
        let beside = PointSet::from(point).adjacent() & owner.eye_space;
        let (arms, open) = (
            beside.len() as i32,
            (beside & board.empty_points()).len() as i32,
        );
        let is_centre = arms >= 2 && (owner.eye_space - beside).len() <= 4 && open >= 1;
        urgency += if is_centre {
            EYE_ARM * arms + OPEN_EYE_ARM * open
        } else {
            arms
        };
        return urgency
            + match owner.color == color {
                true if gained > 0 => CAPTURE_IN_EYE,
                true => OWN_EYE,
                false => OTHER_EYE,
            };
    }
    if other.liberties.contains(point) && !other.alive {
        urgency += LIBERTY_TAKEN;
    }
    urgency += if gained < 0 {
        LIBERTY_LOST * gained
    } else {
        LIBERTY_GAINED * gained.min(4)
    };
    urgency += LIBERTY_DENIED * denied.clamp(0, 4);
    for chain in board
        .chains_beside(point)
        .filter(|chain| weak.stones.contains(chain.anchor()))
    {
        let (liberties, stones) = (chain.liberty_count(), chain.stones());
        let against = if chain.color() == color { other } else { own };
        let cuts = !against.alive && stones.adjacent().intersects(against.stones);
        let helps = chain.color() != color || mine.len() > liberties;
        if helps {
            urgency += WEAK_STRING[liberties.min(4)] * (1 + i32::from(cuts));
        }
    }
    // Eye shape is made, and spoiled, beside a string's own liberties.
    for racer in layout.racers.iter().filter(|racer| !racer.alive) {
        let open = board.stones(!racer.color).adjacent();
        urgency +=
            EYE_SHAPE * (PointSet::from(point).adjacent() & (racer.liberties - open)).len() as i32;
    }
    if mine.len() == 1 {
        let stones: usize = board
            .chains_beside(point)
            .filter(|chain| chain.color() == color)
            .map(Chain::stone_count)
            .sum();
        urgency -= if own.liberties.contains(point) {
            SUICIDAL
        } else {
            SELF_ATARI + STONE_IN_ATARI * stones.min(4) as i32
        };
    }
    urgency
}
