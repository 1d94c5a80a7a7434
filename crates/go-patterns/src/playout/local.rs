//! The features of a move that a playout looks for beside its shape.

use go_board::{Board, Chain, Color, Point};

use crate::offset::{between, reach};

/// What a 3x3 shape cannot show. All but self-atari concern the last move, so a
/// playout needs them on only a few points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Local {
    /// One of the eight points around the last move.
    NextToLast,
    /// A one-point jump or a knight's move from the last move.
    NearLast,
    /// Captures the chain of the last move.
    CapturesLast,
    /// Puts the chain of the last move in atari.
    AtarisLast,
    /// Captures a neighbour of an own chain that is in atari beside the last move.
    RescuesByCapture,
    /// Extends such a chain to two liberties or more.
    RescuesByExtension,
    /// Extends an own chain with two liberties beside the last move to three or more.
    Strengthens,
    /// Leaves a chain of two stones or more with one liberty.
    SelfAtari,
}

impl Local {
    /// Every feature.
    pub const ALL: &[Local] = &[
        Local::NextToLast,
        Local::NearLast,
        Local::CapturesLast,
        Local::AtarisLast,
        Local::RescuesByCapture,
        Local::RescuesByExtension,
        Local::Strengthens,
        Local::SelfAtari,
    ];

    /// Whether a legal move has this feature: the definition that the model was
    /// trained by, and that a fast board must agree with.
    pub fn holds(self, board: &Board, color: Color, point: Point, last: Option<Point>) -> bool {
        let beside = |color: Color, liberties: usize| {
            let fits = move |it: &Chain<'_>| it.color() == color && it.liberty_count() == liberties;
            board.chains_beside(point).filter(fits)
        };
        let touches = |chain: Chain<'_>, point| {
            board
                .chains_beside(point)
                .any(|it| it.anchor() == chain.anchor())
        };
        let liberties = || board.liberties_after(color, point).len();
        let holds_last = |chain: Chain<'_>, last| board.same_chain(chain.anchor(), last);
        match (self, last) {
            (Local::SelfAtari, _) => {
                board.chains_beside(point).any(|it| it.color() == color) && liberties() == 1
            }
            (_, None) => false,
            (Local::NextToLast, Some(last)) => matches!(reach(between(point, last)), 2 | 3),
            (Local::NearLast, Some(last)) => matches!(reach(between(point, last)), 4 | 5),
            (Local::CapturesLast, Some(last)) => beside(!color, 1).any(|it| holds_last(it, last)),
            (Local::AtarisLast, Some(last)) => beside(!color, 2).any(|it| holds_last(it, last)),
            (Local::RescuesByCapture, Some(last)) => beside(!color, 1).any(|prey| {
                let mut attacked = board
                    .chains_beside(last)
                    .filter(|it| it.liberty_count() == 1);
                attacked.any(|it| prey.enemies().contains(it.anchor()))
            }),
            (Local::RescuesByExtension, Some(last)) => {
                beside(color, 1).any(|it| touches(it, last)) && liberties() >= 2
            }
            (Local::Strengthens, Some(last)) => {
                beside(color, 2).any(|it| touches(it, last)) && liberties() >= 3
            }
        }
    }
}
