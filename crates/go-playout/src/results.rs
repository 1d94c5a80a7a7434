//! What playouts give.

use go_board::{ByColor, Color, Komi, Margin, Point, PointMap};

use crate::Start;

/// One finished playout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Playout {
    lead: i16,
    moves: u16,
    capped: bool,
}

impl Playout {
    #[inline]
    pub(crate) fn new(start: &Start, lead: i32, moves: usize) -> Playout {
        Playout {
            lead: lead as i16,
            moves: moves as u16,
            capped: moves >= start.move_cap(),
        }
    }

    /// Black's area less White's, before komi.
    #[inline]
    pub fn lead(self) -> i32 {
        i32::from(self.lead)
    }

    /// Who won at this komi; `None` for a draw.
    #[inline]
    pub fn winner(self, komi: Komi) -> Option<Color> {
        Margin::new(self.lead(), komi).winner()
    }

    /// Its length, passes included.
    #[inline]
    pub fn moves(self) -> usize {
        usize::from(self.moves)
    }

    /// Whether it ran to the [move cap](Start::move_cap).
    #[inline]
    pub fn capped(self) -> bool {
        self.capped
    }
}

/// The playouts of one [`Batch`](crate::Batch).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Results {
    pub(crate) playouts: Vec<Playout>,
    pub(crate) ownership: Option<Box<PointMap<ByColor<u32>>>>,
}

impl Results {
    /// Each playout, in the order of the batch's first moves.
    pub fn playouts(&self) -> &[Playout] {
        &self.playouts
    }

    /// In how many playouts the point ended as this colour's stone or eye; `None`
    /// unless the batch asked for [ownership](crate::Batch::with_ownership).
    pub fn owned(&self, color: Color, point: Point) -> Option<u32> {
        self.ownership.as_ref().map(|owned| owned[point][color])
    }
}
