//! A position as a network sees it: version 7 of KataGo's inputs.

mod area;
mod ladder;

use go_board::{Color, Counting, DeadStones, KoRule, Move, Point, Size, Suicide, Symmetry};
use go_eval::Position;

/// Planes of ones and zeros, and some numbers about the whole game.
#[derive(Clone, Debug, PartialEq)]
pub struct Inputs {
    size: Size,
    symmetry: Symmetry,
    planes: Vec<u32>,
    globals: [f32; Inputs::GLOBALS],
}

impl Inputs {
    /// The number of planes.
    pub const PLANES: usize = 22;
    /// The number of global inputs.
    pub const GLOBALS: usize = 19;

    /// `cautious` networks call stones pass-alive only if not even suicide could kill them.
    pub(crate) fn new(position: &Position, symmetry: Symmetry, cautious: bool) -> Inputs {
        let (board, own, rules) = (position.board(), position.to_move(), position.rules());
        let mut inputs = Inputs {
            size: board.size(),
            symmetry,
            planes: vec![1; board.size().area()],
            globals: globals(position),
        };
        inputs.mark(1, board.stones(own));
        inputs.mark(2, board.stones(!own));
        for chain in board.chains().filter(|chain| chain.liberty_count() <= 3) {
            inputs.mark(2 + chain.liberty_count(), chain.iter());
        }
        inputs.mark(6, position.banned());
        let recent = shown(position);
        for (ago, mv) in recent.iter().enumerate() {
            inputs.mark(9 + ago, mv.point());
        }
        let mut ladders = ladder::read(board, own);
        inputs.mark(14, ladders.caught);
        inputs.mark(17, ladders.ataris);
        for (ago, earlier) in position.earlier().into_iter().enumerate() {
            if ago < recent.len() {
                ladders = ladder::read(earlier, own);
            }
            inputs.mark(15 + ago, ladders.caught);
        }
        if rules.counting == Counting::Area {
            let area = area::count(
                board,
                if cautious {
                    Suicide::Allowed
                } else {
                    rules.suicide
                },
            );
            inputs.mark(18, area[own]);
            inputs.mark(19, area[!own]);
        }
        inputs
    }

    fn mark(&mut self, plane: usize, points: impl IntoIterator<Item = Point>) {
        for point in points {
            let index = self.index(point);
            self.planes[index] |= 1 << plane;
        }
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Where a point of the position is, in the inputs and the outputs. They run
    /// from left to right and from the top down.
    pub fn index(&self, point: Point) -> usize {
        let (turned, lines) = (self.symmetry.apply(self.size, point), self.size.lines());
        (lines - 1).saturating_sub(turned.row()) * lines + turned.column()
    }

    /// For each point, a bit for each plane.
    pub fn planes(&self) -> &[u32] {
        &self.planes
    }

    /// Recent passes, the komi and the rules.
    pub fn globals(&self) -> &[f32; Inputs::GLOBALS] {
        &self.globals
    }
}

/// The recent moves that the network may know of.
fn shown(position: &Position) -> &[Move] {
    let rules = position.rules();
    // Networks learn that a second pass has every stone counted as alive. Where dead stones
    // are marked instead, that would mislead them.
    let misleads = rules.counting == Counting::Area && rules.dead_stones == DeadStones::Marked;
    match position.recent() {
        [Move::Pass, ..] if misleads => &[],
        [Move::Pass, Move::Pass, ..] => &[Move::Pass],
        recent => recent,
    }
}

/// The komi of the side to move: as much as a network can be shown, and the rest.
pub(crate) fn komi(position: &Position) -> (f32, f32) {
    let (board, mut komi) = (position.board(), position.komi());
    if position.rules().counting == Counting::Territory {
        // Territory is area, less a point for each stone played.
        let played = |color| board.stones(color).len() + position.prisoners(!color);
        komi += played(Color::Black) as f32 - played(Color::White) as f32;
    }
    let (own, most) = (
        -position.to_move().sign() as f32 * komi,
        board.size().area() as f32 + 20.0,
    );
    (own.clamp(-most, most), own - own.clamp(-most, most))
}

fn globals(position: &Position) -> [f32; Inputs::GLOBALS] {
    let (board, rules) = (position.board(), position.rules());
    let mut globals = [0.0; Inputs::GLOBALS];
    for (flag, mv) in globals.iter_mut().zip(shown(position)) {
        *flag = f32::from(*mv == Move::Pass);
    }
    let (area, (own_komi, _)) = (board.size().area() as f32, komi(position));
    globals[5] = own_komi / 20.0;
    (globals[6], globals[7]) = match rules.ko {
        KoRule::Simple => (0.0, 0.0),
        KoRule::Situational => (1.0, -0.5),
        _ => (1.0, 0.5),
    };
    globals[8] = f32::from(rules.suicide == Suicide::Allowed);
    globals[14] = globals[0];
    if rules.counting == Counting::Territory {
        // The second says that eyes in seki do not count.
        (globals[9], globals[10]) = (1.0, 1.0);
    } else {
        // Area scores move in twos. This wave rises through each komi that allows a draw.
        let above_draw = own_komi - area - 2.0 * ((own_komi - area) / 2.0).floor();
        globals[18] = match above_draw {
            ..0.5 => above_draw,
            0.5..1.5 => 1.0 - above_draw,
            _ => above_draw - 2.0,
        };
    }
    globals
}
