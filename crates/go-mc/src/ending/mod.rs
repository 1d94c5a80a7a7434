//! Judging the end of a game by playing it out.

mod nakade;
mod plan;
mod policy;

use go_board::{Board, ByColor, Color, Counting, Game, Margin, Point, PointMap, PointSet};
use go_engine::{Assessment, Seed};
use go_playout::{Start, area, play_out};

pub(crate) use self::plan::{Plan, is_hopeless, plan};
use self::policy::Careful;

/// Playouts in a glance, and in each round of a full reading.
const ROUND: u32 = 32;
/// A full reading has at least the first number of rounds, and goes on to the
/// second while some chain is in doubt.
const ROUNDS: (u32, u32) = (4, 32);
/// A point is decided when its owner's share exceeds the other's by this, in permille.
const DECIDED: i32 = 600;

/// Who ends up with each point when a position is played out with care: threats
/// are answered, vital points taken and seki left alone.
///
/// A reading depends only on the stones, never on a seed, a ko or who is to move,
/// so passing does not change it and everyone who reads a position agrees.
#[derive(Clone, Debug)]
pub struct Reading<'a> {
    game: &'a Game,
    playouts: u32,
    owned: PointMap<ByColor<u32>>,
    wins: ByColor<u32>,
}

impl<'a> Reading<'a> {
    /// A reading good enough to score the game by.
    pub fn new(game: &'a Game) -> Reading<'a> {
        Reading::glance(game).deepen()
    }

    /// The first few playouts of a reading: enough to see that a game is not over.
    pub fn glance(game: &'a Game) -> Reading<'a> {
        let mut reading = Reading {
            game,
            playouts: 0,
            owned: PointMap::default(),
            wins: ByColor::default(),
        };
        reading.play_round();
        reading
    }

    /// Turns a glance into the full reading.
    #[must_use]
    pub fn deepen(mut self) -> Reading<'a> {
        let in_doubt = |reading: &Reading| {
            reading
                .game
                .board()
                .occupied()
                .iter()
                .any(|stone| reading.ownership(stone).abs() < DECIDED / 2)
        };
        while self.playouts < ROUNDS.0 * ROUND
            || self.playouts < ROUNDS.1 * ROUND && in_doubt(&self)
        {
            self.play_round();
        }
        self
    }

    fn play_round(&mut self) {
        let position = self.game.board();
        // Rebuilding forgets the ko and the order in which chains were made.
        let stones = Color::BOTH.map(|color| position.stones(color));
        let mut board = Board::from_stones(position.size(), stones[0], stones[1])
            .unwrap_or_else(|_| position.snapshot());
        let mut stream = Seed::new(format!("{:016x}", board.hash())).stream(
            "reading",
            Color::Black,
            self.playouts as usize,
        );
        let (move_cap, handicap) = (
            Start::new(&board, Color::Black).move_cap(),
            area_handicap(self.game),
        );
        for first in Color::BOTH.into_iter().cycle().take(ROUND as usize) {
            play_out(&mut board, first, move_cap, &Careful, &mut stream);
            let mut lead = -handicap;
            for color in Color::BOTH {
                let area = area(&board, color);
                lead += color.sign() * area.len() as i32;
                area.iter().for_each(|point| self.owned[point][color] += 1);
            }
            if let Some(winner) = Margin::new(lead, self.game.komi()).winner() {
                self.wins[winner] += 1;
            }
            while board.undo() {}
        }
        self.playouts += ROUND;
    }

    /// From -1000 if the point always ends as White's to 1000 if always as Black's.
    pub fn ownership(&self, point: Point) -> i32 {
        let owned = self.owned[point];
        (owned[Color::Black] as i32 - owned[Color::White] as i32) * 1000 / self.playouts as i32
    }

    /// The share of playouts that this colour did not lose, in permille.
    pub fn hope(&self, color: Color) -> u32 {
        1000 - self.wins[!color] * 1000 / self.playouts
    }

    /// The dead stones and the score that follows from them.
    pub fn assessment(&self) -> Assessment {
        let mut dead = PointSet::EMPTY;
        for chain in self.game.board().chains() {
            let kept: i32 = chain
                .iter()
                .map(|stone| self.ownership(stone) * chain.color().sign())
                .sum();
            if kept < 0 {
                dead |= chain.stones();
            }
        }
        let mut permille = PointMap::default();
        for point in self.game.size().points() {
            permille[point] = self.ownership(point) as i16;
        }
        Assessment::new(self.game, dead).with_ownership(permille)
    }

    /// The points that the playouts do not give to whoever the
    /// [assessment](Reading::assessment) counts them for, and the neutral points
    /// that can be filled. The game is settled when there are none.
    pub fn unsettled(&self) -> PointSet {
        let (board, assessment) = (self.game.board(), self.assessment());
        let living = ByColor::from_fn(|color| board.stones(color) - assessment.dead());
        let open = board.empty_points() | assessment.dead();
        let reach = ByColor::from_fn(|color| living[color].flood(open));
        let settled = |&point: &Point| match Color::BOTH.map(|color| reach[color].contains(point)) {
            [true, false] => self.ownership(point) >= DECIDED,
            [false, true] => self.ownership(point) <= -DECIDED,
            // Only the liberties of a seki stay empty.
            _ => {
                (self.owned[point][Color::Black] + self.owned[point][Color::White]) * 2
                    < self.playouts
            }
        };
        board
            .size()
            .points()
            .iter()
            .filter(|point| !settled(point))
            .collect()
    }
}

/// The points to take off Black's lead in area, beside komi, to get the lead under
/// the game's own rules.
///
/// Territory counting is area counting less a point for each stone played. It is
/// exact if both sides play equally many stones from here on.
pub(crate) fn area_handicap(game: &Game) -> i32 {
    let played = |color: Color| (game.board().stones(color).len() + game.prisoners(!color)) as i32;
    let stones = if game.rules().counting == Counting::Territory {
        played(Color::Black) - played(Color::White)
    } else {
        0
    };
    game.compensation() as i32 + stones
}
