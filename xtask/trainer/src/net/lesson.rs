//! Positions as the Python half reads them.

use go_board::{Size, Symmetry};
use go_eval::Position;
use go_net::{Inputs, Instructions, Logits, Network};

const LABELLED: u32 = 1;
const HELD_OUT: u32 = 2;

/// One position, as little-endian words: each point's planes with its legality above them,
/// the global inputs, and perhaps the teacher's [outputs].
pub(super) struct Lesson {
    pub(super) size: Size,
    labelled: bool,
    bytes: Vec<u8>,
}

impl Lesson {
    pub(super) fn new(
        position: &Position,
        symmetry: Symmetry,
        teacher: &Network,
        labelled: bool,
    ) -> Lesson {
        let inputs = teacher.inputs(position, symmetry);
        let mut words = inputs.planes().to_vec();
        for point in position.legal() {
            words[inputs.index(point)] |= 1 << Inputs::PLANES;
        }
        words.extend(inputs.globals().map(f32::to_bits));
        if labelled {
            words.extend(outputs(&teacher.logits(&inputs, Instructions::best())).map(f32::to_bits));
        }
        Lesson {
            size: inputs.size(),
            labelled,
            bytes: words.into_iter().flat_map(u32::to_le_bytes).collect(),
        }
    }
}

/// Each point's two policies and owner, and then the pass, the result and the score.
pub(super) fn outputs(logits: &Logits) -> impl Iterator<Item = f32> {
    let points = logits.policy.iter().zip(&logits.ownership);
    (points.flat_map(|(&[plain, optimistic], &owner)| [plain, optimistic, owner]))
        .chain(logits.policy[logits.ownership.len()])
        .chain(logits.result)
        .chain(logits.score)
}

/// A header and some lessons of one size. There must be at least one.
pub(super) fn block(lessons: &[Lesson], held_out: bool) -> Vec<u8> {
    let flags = u32::from(lessons[0].labelled) * LABELLED + u32::from(held_out) * HELD_OUT;
    let [lines, count, words] = [
        lessons[0].size.lines(),
        lessons.len(),
        lessons[0].bytes.len() / 4,
    ];
    let mut bytes = [lines as u32, flags, count as u32, words as u32]
        .map(u32::to_le_bytes)
        .concat();
    lessons
        .iter()
        .for_each(|lesson| bytes.extend(&lesson.bytes));
    bytes
}

/// Sorts lessons by size into blocks.
pub(super) struct Sorter {
    /// A GPU labels whole batches. A CPU labels so slowly that rare sizes would never fill one.
    pub(super) length: usize,
    waiting: [Vec<Lesson>; Size::MAX.lines() + 1],
}

impl Sorter {
    pub(super) fn new(labelled: bool) -> Sorter {
        Sorter {
            length: if labelled { 32 } else { 512 },
            waiting: Default::default(),
        }
    }

    /// The block that this lesson completes.
    pub(super) fn add(&mut self, lesson: Lesson) -> Option<Vec<u8>> {
        let waiting = &mut self.waiting[lesson.size.lines()];
        waiting.push(lesson);
        (waiting.len() == self.length).then(|| block(&std::mem::take(waiting), false))
    }

    /// The blocks that are not full.
    pub(super) fn finish(self) -> impl Iterator<Item = Vec<u8>> {
        (self.waiting.into_iter().filter(|it| !it.is_empty())).map(|it| block(&it, false))
    }
}
