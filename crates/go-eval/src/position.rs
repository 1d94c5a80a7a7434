//! All that an evaluator may see.

use arrayvec::ArrayVec;
use go_board::{
    Board, ByColor, Color, Counting, DeadStones, Game, IllegalMove, KoRule, Move, PointSet, Rules,
    Suicide,
};

/// A board with the side to move, the recent moves, the rules and the komi.
///
/// Its [`key`](Position::key) covers everything that it shows, so a cached answer is
/// the one that a fresh evaluation would give.
#[derive(Clone, Debug)]
pub struct Position {
    /// Now, and one and two moves ago.
    boards: Box<[Board; 3]>,
    to_move: Color,
    recent: ArrayVec<Move, { Position::HISTORY }>,
    legal: PointSet,
    banned: PointSet,
    rules: Rules,
    komi: f32,
    prisoners: ByColor<usize>,
    key: u64,
}

impl Position {
    /// The most moves that [`recent`](Position::recent) holds.
    pub const HISTORY: usize = 5;

    /// The game as it stands, with `to_move` to play whoever's turn it is.
    pub fn new(game: &Game, to_move: Color) -> Position {
        let turns = [!to_move, to_move].into_iter().cycle();
        let recent: ArrayVec<Move, { Position::HISTORY }> = (game.moves().rev().zip(turns))
            .map_while(|((color, mv), turn)| (color == turn).then_some(mv))
            .take(Position::HISTORY)
            .collect();
        let mut past = game.board().clone();
        let boards = Box::new([0, 1, 2].map(|ago| {
            if (1..=recent.len()).contains(&ago) {
                past.undo();
            }
            past.snapshot()
        }));
        let (mut legal, mut banned) = (PointSet::EMPTY, PointSet::EMPTY);
        for point in game.board().empty_points() {
            match game.check(to_move, Move::Play(point)) {
                Ok(()) => _ = legal.insert(point),
                Err(IllegalMove::Ko | IllegalMove::Superko) => _ = banned.insert(point),
                Err(_) => {}
            }
        }
        let rules = game.rules();
        let prisoners = ByColor::from_fn(|color| match rules.counting {
            Counting::Territory => game.prisoners(color),
            _ => 0,
        });
        let position = Position {
            boards,
            to_move,
            recent,
            legal,
            banned,
            rules,
            komi: (game.komi().points() + game.compensation() as f64) as f32,
            prisoners,
            key: 0,
        };
        position.keyed()
    }

    /// A bare board under Chinese rules with komi 7.5, after these moves, the latest first.
    pub fn from_board(board: &Board, to_move: Color, recent: &[Move]) -> Position {
        let shown = |mv: &Move| mv.point().is_none_or(|point| board.size().contains(point));
        let recent = recent.iter().copied().take_while(shown);
        let position = Position {
            recent: recent.take(Position::HISTORY).collect(),
            ..Position::new(&Game::from_position(board, to_move), to_move)
        };
        position.keyed()
    }

    fn keyed(mut self) -> Position {
        let rules = [
            self.rules.ko == KoRule::Simple,
            self.rules.ko == KoRule::Positional,
            self.rules.suicide == Suicide::Allowed,
            self.rules.counting == Counting::Area,
            self.rules.dead_stones == DeadStones::Marked,
        ];
        let name = |mv: Move| mv.point().map_or(0, |at| 1 + at.row() * 32 + at.column()) as u64;
        let words = (self.boards.iter().map(|it| it.situation_hash(self.to_move)))
            .chain(rules.map(u64::from))
            .chain([self.komi.to_bits().into(), self.recent.len() as u64])
            .chain(Color::BOTH.map(|color| self.prisoners[color] as u64))
            .chain(self.recent.iter().copied().map(name))
            .chain(self.banned.iter().map(Move::Play).map(name));
        self.key = words.fold(0, |key, word| {
            let mixed = (key ^ word)
                .wrapping_add(1)
                .wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (mixed ^ mixed >> 32)
                .wrapping_mul(0xbf58_476d_1ce4_e5b9)
                .rotate_left(29)
        });
        self
    }

    /// The stones now.
    pub fn board(&self) -> &Board {
        &self.boards[0]
    }

    /// The boards one and two moves ago. Where [`recent`](Position::recent) is shorter, the
    /// earliest known board stands in.
    pub fn earlier(&self) -> [&Board; 2] {
        [&self.boards[1], &self.boards[2]]
    }

    /// Whose move it is.
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// The last moves, the latest first, as far back as the colours alternate.
    pub fn recent(&self) -> &[Move] {
        &self.recent
    }

    /// Where the rules allow a stone.
    pub fn legal(&self) -> PointSet {
        self.legal
    }

    /// Where ko or superko forbids one.
    pub fn banned(&self) -> PointSet {
        self.banned
    }

    /// The rules. Their handicap compensation is already in [`komi`](Position::komi), and
    /// is no part of the key.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// White's komi, with any compensation for a handicap.
    pub fn komi(&self) -> f32 {
        self.komi
    }

    /// The stones that this colour has captured, where the rules count them; else 0.
    pub fn prisoners(&self, color: Color) -> usize {
        self.prisoners[color]
    }

    /// A well-mixed hash of all the above, the same on every machine.
    pub fn key(&self) -> u64 {
        self.key
    }
}
