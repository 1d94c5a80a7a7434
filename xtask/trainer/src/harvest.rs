//! Finds the shapes that were played often enough to deserve a weight.

use std::cmp::Reverse;

use go_patterns::training::{Nest, ShapeTable, Survey};

use crate::games::Record;
use crate::progress::Progress;

/// A shape played less often would mostly learn its own games by heart.
const LEAST_PLAYS: usize = 4;
/// At three bytes a slot, this keeps the table near 4 MB.
const MOST_SHAPES: usize = 1_000_000;
/// Slots for every hundred shapes. With fewer, full buckets turn more away.
const SLOTS_PER_HUNDRED: usize = 135;

pub(crate) fn harvest(records: &[Record]) -> ShapeTable {
    let mut progress = Progress::new("shapes", records.len());
    let mut circles: [Vec<u64>; Nest::DEPTH] = Default::default();
    let mut nests = Vec::new();
    for (done, record) in records.iter().enumerate() {
        let mut walk = record.walk();
        while let Some(example) = walk.advance() {
            let survey = Survey::of_shapes(example.board, example.color, example.history);
            survey.add_nests(example.played, 0, &mut nests);
            for mut nest in nests.drain(..) {
                for (circle, shapes) in circles.iter_mut().enumerate() {
                    shapes.push(survey.widen(&mut nest, circle));
                }
            }
        }
        progress.reach(done + 1, String::new);
    }
    let mut counted = Vec::new();
    for (circle, mut shapes) in circles.into_iter().enumerate() {
        shapes.sort_unstable();
        let common = shapes
            .chunk_by(u64::eq)
            .filter(|it| it.len() >= LEAST_PLAYS);
        counted.extend(common.map(|it| (Reverse(it.len()), circle, it[0])));
    }
    // In this order a shape comes before every wider one that contains it.
    counted.sort_unstable();
    counted.truncate(MOST_SHAPES);
    let mut table = ShapeTable::with_slots(counted.len() * SLOTS_PER_HUNDRED / 100);
    let kept = counted.iter().filter(|it| table.insert(it.2)).count();
    let least = counted.last().map_or(0, |it| it.0.0);
    eprintln!("shapes: kept {kept}, each played at least {least} times");
    table
}
