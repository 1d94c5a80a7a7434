//! The last moves of a game: closing the borders, filling dame, and connecting.

use go_board::{Board, Chain, Color, Division, Game, Move, Point, PointSet};

use crate::reading::Reading;
use crate::threats::Threats;

/// The most living stones that one of the last moves may take.
const LAST_CAPTURE: usize = 2;

/// Chooses the moves that players make before they count. It keeps the reading's dead stones
/// dead and its living ones alive, and leaves a seki alone.
pub struct Closer<'a> {
    reading: &'a Reading<'a>,
    seki: PointSet,
    threats: Threats,
}

impl<'a> Closer<'a> {
    /// For the reading's game, and for what follows from it by this one's moves.
    pub fn new(reading: &'a Reading<'a>) -> Closer<'a> {
        Closer {
            reading,
            seki: reading.game().board().seki(reading.dead()),
            threats: Threats::new(),
        }
    }

    fn division(&self, board: &Board) -> Division {
        Division::new(board, self.dead(board))
    }

    /// The reading's dead stones that are still on the board.
    pub(crate) fn dead(&self, board: &Board) -> PointSet {
        let (first, dead) = (self.reading.game().board(), self.reading.dead());
        let [black, white] = Color::BOTH.map(|it| first.stones(it) & board.stones(it) & dead);
        black | white
    }

    /// The stones of this colour that are in danger, and where they might be saved.
    fn danger(&mut self, board: &Board, color: Color) -> (PointSet, PointSet) {
        let spared = board.whole_chains(self.seki & board.occupied()) | self.dead(board);
        self.threats.against(board, board.stones(color) - spared)
    }

    /// The stones in danger after a move, unless it is illegal or joins dead stones.
    fn danger_after(&mut self, game: &Game, color: Color, point: Point) -> Option<PointSet> {
        let mut board = game.board().snapshot();
        let dead = self.dead(&board) & board.stones(color);
        let is_sound = game.is_playable(color, point) && !dead.adjacent().contains(point);
        (is_sound && board.play(color, point).is_ok()).then(|| self.danger(&board, color).0)
    }

    /// The moves that save the most living stones from capture; none if all are safe or lost.
    pub fn defences(&mut self, game: &Game, color: Color) -> PointSet {
        let (stones, remedies) = self.danger(game.board(), color);
        let (mut least, mut best) = (stones.len(), PointSet::EMPTY);
        for point in remedies {
            let Some(left) = self.danger_after(game, color, point) else {
                continue;
            };
            if left.len() < least {
                (least, best) = (left.len(), point.into());
            } else if left.len() == least && !best.is_empty() {
                best.insert(point);
            }
        }
        // A defence on a neutral point is free.
        let free = best & self.division(game.board()).neutral;
        if free.is_empty() { best } else { free }
    }

    /// The neutral points where this player might close a border or fill dame.
    fn borders(&self, board: &Board, color: Color) -> PointSet {
        let division = self.division(board);
        let seki = |it: Color| (self.seki & board.stones(it)).adjacent();
        let open = (division.neutral & board.empty_points()) - (seki(color) & seki(!color));
        let is_own = |&it: &Point| self.reading.ownership(it) * color.sign() as f32 > 0.5;
        let own: PointSet = open.iter().filter(is_own).collect();
        let contested = (open - own) | division.living[!color];
        let stones = division.living[color];
        let diagonals: PointSet = stones.iter().flat_map(|it| board.diagonals(it)).collect();
        open & (contested | contested.adjacent()) & (stones.adjacent() | (diagonals & own))
    }

    /// Whether a stone there closes a border or fills dame, and puts no stone in danger.
    pub fn may_fill(&mut self, game: &Game, color: Color, point: Point) -> bool {
        let (board, dead) = (game.board(), self.dead(game.board()));
        // The players would have saved them in time, if they were ever in danger.
        let takes_living = |it: Chain| {
            it.color() != color
                && it.liberty_count() == 1
                && it.stone_count() > LAST_CAPTURE
                && !dead.contains(it.anchor())
        };
        self.borders(board, color).contains(point)
            && !board.chains_beside(point).any(takes_living)
            && {
                let before = self.danger(game.board(), color).0;
                (self.danger_after(game, color, point)).is_some_and(|after| after.is_subset(before))
            }
    }

    /// The next such move, or a pass. `rank` orders points, the best first, where it matters.
    pub fn next(&mut self, game: &Game, color: Color, rank: impl Fn(&Game) -> Vec<Point>) -> Move {
        let (board, defences) = (game.board(), self.defences(game, color));
        let ranked = |points: PointSet| {
            rank(game)
                .into_iter()
                .filter(move |&it| points.contains(it))
        };
        if !defences.is_empty() {
            let best = (defences.len() > 1).then(|| ranked(defences).next());
            return best
                .flatten()
                .or(defences.first())
                .map_or(Move::Pass, Move::Play);
        }
        let (division, points) = (self.division(board), self.borders(board, color));
        let between = division.living[color].adjacent() & division.living[!color].adjacent();
        let order: Vec<Point> = if points.is_empty() || division.neutral.is_subset(between) {
            // Taking the scarcest liberty first forces every connection that can be forced.
            let liberties = |&point: &Point| {
                let foes = board.chains_beside(point).filter(|it| it.color() != color);
                foes.map(|it| it.liberty_count()).min()
            };
            let mut order: Vec<Point> = points.iter().collect();
            order.sort_by_key(liberties);
            order
        } else {
            ranked(points).collect()
        };
        let first = order.into_iter().find(|&it| self.may_fill(game, color, it));
        first.map_or(Move::Pass, Move::Play)
    }

    /// The game after all such moves.
    pub(crate) fn finish(&mut self, first: Color, rank: impl Fn(&Game) -> Vec<Point>) -> Game {
        let (mut game, mut color, mut passes) = (self.reading.game().clone(), first, 0);
        for _ in 0..game.size().area() {
            let mv = self.next(&game, color, &rank);
            let is_stone = game.play(color, mv).is_ok() && mv != Move::Pass;
            (color, passes) = (!color, if is_stone { 0 } else { passes + 1 });
            if passes == 2 {
                break;
            }
        }
        game
    }
}
