//! Each player's area if the game ended now, with only the provably dead removed.

use go_board::{Board, ByColor, Color, PointSet, Suicide};

pub(super) fn count(board: &Board, suicide: Suicide) -> ByColor<PointSet> {
    let mut area = ByColor::<PointSet>::default();
    for color in Color::BOTH {
        let (own, enemy) = (board.stones(color), board.stones(!color));
        if own.is_empty() {
            continue;
        }
        let alive = match suicide {
            Suicide::Allowed => board.pass_alive_despite_suicide(color),
            _ => board.pass_alive(color),
        };
        let (touched, exposed) = (own.adjacent(), (own - alive.stones()).adjacent());
        let mut safe = alive.stones();
        for region in (board.size().points() - own).components() {
            let is_clear = !region.intersects(enemy);
            if !region.intersects(exposed) && (is_clear || (region - touched).len() <= 1) {
                safe |= region;
            } else if is_clear {
                area[color] = area[color] | (region - area[!color]);
            }
        }
        area[color] |= safe;
        area[!color] -= safe;
    }
    ByColor::from_fn(|color| area[color] | (board.stones(color) - area[!color]))
}
