//! A game: a board with rules, komi and history.

use crate::repetition::Seen;
use crate::{
    Action, Board, ByColor, Color, DeadStones, HandicapError, IllegalMove, KoRule, Komi, Move,
    PassAlive, Phase, Point, PointSet, Rules, Size, Suicide, Turn,
};

/// Everything but the board that a turn changes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct State {
    pub(crate) phase: Phase,
    pub(crate) to_move: Color,
    /// Passes in a row since the last stone or dispute.
    pub(crate) passes: u8,
    pub(crate) disputes: ByColor<u32>,
    pub(crate) prisoners: ByColor<u32>,
}

/// A game from its first position to its result.
///
/// [`play`](Game::play) takes moves as GTP and game records give them: in any
/// order of colours, and even after the game has stopped. [`act`](Game::act) is
/// the referee for two players, and also runs the marking phase.
#[derive(Clone, Debug)]
pub struct Game {
    rules: Rules,
    komi: Komi,
    handicap: usize,
    /// Whether White's passes may part the stones of a handicap.
    passes_in_handicap: bool,
    start: Board,
    board: Board,
    seen: Seen,
    pub(crate) state: State,
    turns: Vec<Turn>,
    before: Vec<State>,
}

impl Game {
    /// An empty board under Chinese rules with komi 7.5.
    pub fn new(size: Size) -> Game {
        Game::from_position(&Board::new(size), Color::Black)
    }

    /// A game that starts from this position, under Chinese rules with komi 7.5.
    pub fn from_position(board: &Board, to_move: Color) -> Game {
        let mut seen = Seen::default();
        seen.add(board.hash(), to_move);
        Game {
            rules: Rules::default(),
            komi: Rules::default().usual_komi(0),
            handicap: 0,
            passes_in_handicap: false,
            start: board.snapshot(),
            board: board.snapshot(),
            seen,
            state: State {
                phase: Phase::Playing,
                to_move,
                passes: 0,
                disputes: ByColor::default(),
                prisoners: ByColor::default(),
            },
            turns: Vec::new(),
            before: Vec::new(),
        }
    }

    /// The same game under these rules. The komi stays as it is.
    #[must_use]
    pub fn with_rules(mut self, rules: Rules) -> Game {
        self.set_rules(rules);
        self
    }

    /// The same game with this komi.
    #[must_use]
    pub fn with_komi(mut self, komi: Komi) -> Game {
        self.set_komi(komi);
        self
    }

    /// Changes the rules from here on; earlier moves stand.
    pub fn set_rules(&mut self, rules: Rules) {
        self.rules = rules;
    }

    /// Changes the komi.
    pub fn set_komi(&mut self, komi: Komi) {
        self.komi = komi;
    }

    /// Declares how many of Black's stones were a handicap, as a record does.
    pub fn set_handicap(&mut self, stones: usize) {
        self.handicap = stones.min(self.size().area());
    }

    /// Makes this position the start, as set-up stones in a record do. Rules,
    /// komi, handicap and prisoners stay; the turns so far are forgotten.
    pub fn set_up(&mut self, board: &Board, to_move: Color) {
        let (handicap, prisoners) = (self.handicap(), self.state.prisoners);
        *self = Game {
            rules: self.rules,
            komi: self.komi,
            handicap,
            ..Game::from_position(board, to_move)
        };
        self.state.prisoners = prisoners;
    }

    /// Puts Black's handicap on the empty board, with White to move. The stones
    /// are part of the start and cannot be undone.
    pub fn place_handicap(&mut self, stones: &[Point]) -> Result<(), HandicapError> {
        if !self.board.occupied().is_empty() {
            return Err(HandicapError::BoardNotEmpty);
        }
        let mut black = PointSet::EMPTY;
        for &point in stones {
            if !self.size().contains(point) {
                return Err(HandicapError::OffBoard(point));
            }
            if !black.insert(point) {
                return Err(HandicapError::Repeated(point));
            }
        }
        let board = Board::from_stones(self.size(), black, PointSet::EMPTY)
            .ok()
            .filter(|_| stones.len() >= 2);
        self.set_up(
            &board.ok_or(HandicapError::Count(self.size().area() - 1))?,
            Color::White,
        );
        self.handicap = stones.len();
        Ok(())
    }

    /// The board's size.
    #[inline]
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The komi, without handicap compensation.
    pub fn komi(&self) -> Komi {
        self.komi
    }

    /// The same game, but Black's first stones are a [handicap](Game::handicap) even if White
    /// passes between them, as it does where a server insists on alternating turns.
    #[must_use]
    pub fn with_passes_in_handicap(mut self) -> Game {
        self.passes_in_handicap = true;
        self
    }

    /// Black's handicap stones; 0 in an even game.
    ///
    /// Some servers send a handicap as ordinary moves, so two or more black
    /// stones in a row on the empty board count too, unless White then also
    /// plays twice, which sets up a position.
    pub fn handicap(&self) -> usize {
        if self.handicap > 0 || !self.start.occupied().is_empty() {
            return self.handicap;
        }
        let is_white_pass =
            |&mv: &(Color, Move)| self.passes_in_handicap && mv == (Color::White, Move::Pass);
        let moves = self.moves().filter(|mv| !is_white_pass(mv));
        let is_black_stone =
            |&(color, mv): &(Color, Move)| color == Color::Black && mv != Move::Pass;
        let run = moves.clone().take_while(is_black_stone).count();
        let rest = self
            .moves()
            .skip_while(|mv| is_black_stone(mv) || is_white_pass(mv));
        let replies = rest.take(2).filter(|it| it.0 == Color::White).count();
        if run >= 2 && replies < 2 { run } else { 0 }
    }

    /// The position before the first turn, with handicap and set-up stones.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// Who was to move at the start.
    pub fn first_to_move(&self) -> Color {
        self.before.first().unwrap_or(&self.state).to_move
    }

    /// The position now.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whose move it is, or would be if play resumed.
    pub fn to_move(&self) -> Color {
        self.state.to_move
    }

    /// The stones that this colour has captured.
    pub fn prisoners(&self, color: Color) -> usize {
        self.state.prisoners[color] as usize
    }

    /// Everything that has happened since the start, marking included.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The stones and passes since the start.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = (Color, Move)> + Clone + '_ {
        self.turns.iter().filter_map(|turn| match *turn.action() {
            Action::Move(mv) => Some((turn.color(), mv)),
            _ => None,
        })
    }

    /// The number of stones and passes since the start.
    pub fn move_count(&self) -> usize {
        self.board.depth()
    }

    /// The latest stone or pass.
    pub fn last_move(&self) -> Option<(Color, Move)> {
        self.moves().next_back()
    }

    /// The game as it was before this colour's last stone or pass, and that move.
    pub fn before_last_move(&self, color: Color) -> Option<(Game, Move)> {
        let mut game = self.clone();
        loop {
            let turn = game.undo()?;
            if let (true, Action::Move(mv)) = (turn.color() == color, *turn.action()) {
                return Some((game, mv));
            }
        }
    }

    /// Says why the rules refuse this move, whoever's turn it is.
    pub fn check(&self, color: Color, mv: Move) -> Result<(), IllegalMove> {
        let Move::Play(point) = mv else { return Ok(()) };
        self.check_board(color, point)?;
        let repeats = match self.rules.ko {
            KoRule::Simple => false,
            KoRule::Positional => self.seen.position(self.board.hash_after(color, point)),
            KoRule::Situational => self
                .seen
                .situation(self.board.hash_after(color, point), !color),
        };
        if repeats {
            Err(IllegalMove::Superko)
        } else {
            Ok(())
        }
    }

    /// Whether every rule set allows this stone: it is no suicide and brings back
    /// no earlier position. An engine that keeps to these moves is safe on a
    /// server that does not name its rules, and cannot loop.
    #[inline]
    pub fn is_playable(&self, color: Color, point: Point) -> bool {
        self.board.is_legal(color, point)
            && !self.seen.position(self.board.hash_after(color, point))
    }

    /// All points that are [playable](Game::is_playable).
    pub fn playable(&self, color: Color) -> PointSet {
        self.board
            .empty_points()
            .iter()
            .filter(|&point| self.is_playable(color, point))
            .collect()
    }

    /// [`Board::pass_alive`], allowing for suicide where the rules do.
    pub fn pass_alive(&self, color: Color) -> PassAlive {
        match self.rules.suicide {
            Suicide::Forbidden => self.board.pass_alive(color),
            Suicide::Allowed => self.board.pass_alive_despite_suicide(color),
        }
    }

    /// Plays a move for either colour. A stone resumes a game that has stopped.
    /// A refusal changes nothing.
    pub fn play(&mut self, color: Color, mv: Move) -> Result<(), IllegalMove> {
        self.check(color, mv)?;
        self.play_allowing_repetition(color, mv)
    }

    /// Like [`play`](Game::play), but with no superko: for moves that another
    /// referee has already allowed.
    pub fn play_allowing_repetition(&mut self, color: Color, mv: Move) -> Result<(), IllegalMove> {
        let mut next = State {
            phase: Phase::Playing,
            to_move: !color,
            passes: 0,
            ..self.state
        };
        match mv {
            Move::Play(point) => match self.board.play(color, point) {
                Ok(captured) => next.prisoners[color] += captured as u32,
                Err(_) => {
                    self.check_board(color, point)?;
                    next.prisoners[!color] += self.board.play_suicide(color, point) as u32;
                }
            },
            Move::Pass => {
                self.board.pass();
                next.passes = self.state.passes.saturating_add(1);
                if next.passes >= 2 {
                    next.phase = match self.rules.dead_stones {
                        DeadStones::Marked => Phase::Proposing,
                        DeadStones::Captured => Phase::Finished,
                    };
                }
            }
        }
        self.seen.add(self.board.hash(), !color);
        self.push(Turn::new(color, Action::Move(mv)), next);
        Ok(())
    }

    /// Plays any move that some rule set allows: a repetition, or the suicide of a chain.
    pub fn play_leniently(&mut self, color: Color, mv: Move) -> Result<(), IllegalMove> {
        let own = std::mem::replace(&mut self.rules.suicide, Suicide::Allowed);
        let played = self.play_allowing_repetition(color, mv);
        self.rules.suicide = own;
        played
    }

    /// Takes back the last turn exactly and returns it.
    pub fn undo(&mut self) -> Option<Turn> {
        let (turn, before) = self.turns.pop().zip(self.before.pop())?;
        if let Action::Move(_) = turn.action() {
            self.seen.remove(self.board.hash(), !turn.color());
            self.board.undo();
        }
        self.state = before;
        Some(turn)
    }

    pub(crate) fn push(&mut self, turn: Turn, next: State) {
        self.turns.push(turn);
        self.before.push(std::mem::replace(&mut self.state, next));
    }

    fn check_board(&self, color: Color, point: Point) -> Result<(), IllegalMove> {
        let joins_chain = || {
            self.board
                .neighbours(point)
                .any(|beside| self.board.stone(beside) == Some(color))
        };
        match self.board.check(color, point) {
            Err(IllegalMove::Suicide)
                if self.rules.suicide == Suicide::Allowed && joins_chain() =>
            {
                Ok(())
            }
            verdict => verdict,
        }
    }
}
