//! Counting nodes, so that a search stopped by the clock replays from its count.

use go_engine::Request;

/// The nodes or the time ran out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spent;

pub(crate) struct Meter<'a> {
    request: &'a Request<'a>,
    ceiling: u64,
    work: u64,
    /// While set, work is neither counted nor refused: a move must be found somehow.
    pub(crate) free: bool,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(request: &'a Request<'a>, ceiling: u64) -> Meter<'a> {
        Meter {
            request,
            ceiling,
            work: 0,
            free: false,
        }
    }

    pub(crate) fn raise_to(&mut self, ceiling: u64) {
        self.ceiling = ceiling;
    }

    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    /// Pays for nodes one at a time, so that it stops at the same count however they come.
    pub(crate) fn charge(&mut self, nodes: u64) -> Result<(), Spent> {
        for _ in 0..nodes * u64::from(!self.free) {
            if self.work >= self.ceiling || self.request.is_spent(self.work) {
                return Err(Spent);
            }
            self.work += 1;
        }
        Ok(())
    }
}
