//! One Elo scale for several engines: the Bradley-Terry model, fitted to pairs.

use super::{ELO_PER_NAT, Estimate, Pairs, Z, win_rate};

/// Each pairing gets half a pair that is not real, half of it won and half
/// lost, so that a clean sweep has a finite rating and some spread.
const PRIOR: f64 = 0.5;
/// Newton's method may overshoot from afar.
const LONGEST_STEP: f64 = 2.0 * ELO_PER_NAT;
const MOST_STEPS: usize = 200;

type Matrix = Vec<Vec<f64>>;

/// Each engine's Elo, with engine 0 at 0; `None` if no chain of games leads there.
pub(crate) fn ratings(engines: usize, meetings: &[([usize; 2], Pairs)]) -> Vec<Option<Estimate>> {
    let linked = linked_to_first(engines, meetings);
    let meetings: Vec<_> = meetings
        .iter()
        .filter(|([first, _], _)| linked[*first])
        .collect();
    let (mut elo, mut inverse) = (vec![0.0; engines], Matrix::new());
    for _ in 0..MOST_STEPS {
        let (mut gradient, mut curvature) = (vec![0.0; engines], vec![vec![0.0; engines]; engines]);
        for &&([a, b], pairs) in &meetings {
            let rate = win_rate(elo[a] - elo[b]);
            let surplus = pairs.sum(|score| score - rate) + PRIOR * (0.5 - rate);
            let weight = (pairs.total() + PRIOR) * rate * (1.0 - rate) / ELO_PER_NAT;
            for (own, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                gradient[own] += sign * surplus;
                curvature[own][own] += weight;
                curvature[own][other] -= weight;
            }
        }
        inverse = invert(curvature, |engine| engine > 0 && linked[engine]);
        let dot = |row: &Vec<f64>| row.iter().zip(&gradient).map(|(a, b)| a * b).sum();
        let step: Vec<f64> = inverse.iter().map(dot).collect();
        let longest = step
            .iter()
            .fold(0.0, |longest, step| step.abs().max(longest));
        for (elo, step) in elo.iter_mut().zip(step) {
            *elo += step * (LONGEST_STEP / longest).min(1.0);
        }
        if longest < 1e-6 {
            break;
        }
    }
    // The spread comes from the pairs as they fell, not from the model, which
    // would take the two games of a pair for independent.
    let variance = |row: &[f64]| -> f64 {
        let spread = |&&([a, b], pairs): &&([usize; 2], Pairs)| {
            let squared = |score: f64| (score - win_rate(elo[a] - elo[b])).powi(2);
            let scatter = pairs.sum(squared) + PRIOR * (squared(0.0) + squared(1.0)) / 2.0;
            scatter * (row[a] - row[b]).powi(2)
        };
        meetings.iter().map(spread).sum()
    };
    let estimate = |engine: usize| {
        let (value, error) = (elo[engine], Z * variance(&inverse[engine]).sqrt());
        Estimate {
            value,
            low: value - error,
            high: value + error,
        }
    };
    (0..engines)
        .map(|engine| linked[engine].then(|| estimate(engine)))
        .collect()
}

fn linked_to_first(engines: usize, meetings: &[([usize; 2], Pairs)]) -> Vec<bool> {
    let mut linked: Vec<bool> = (0..engines).map(|engine| engine == 0).collect();
    while let Some(&([a, b], _)) = meetings.iter().find(|([a, b], _)| linked[*a] != linked[*b]) {
        (linked[a], linked[b]) = (true, true);
    }
    linked
}

/// The inverse of the `free` rows and columns, and zero elsewhere. That part is
/// positive definite, so Gauss-Jordan elimination needs no pivoting.
fn invert(mut matrix: Matrix, free: impl Fn(usize) -> bool) -> Matrix {
    for (index, row) in matrix.iter_mut().enumerate() {
        for (column, cell) in row.iter_mut().enumerate() {
            if !free(index) || !free(column) {
                *cell = 0.0;
            }
        }
    }
    for pivot in (0..matrix.len()).filter(|&index| free(index)) {
        let scale = std::mem::replace(&mut matrix[pivot][pivot], 1.0);
        let scaled: Vec<f64> = matrix[pivot].iter().map(|cell| cell / scale).collect();
        for row in &mut matrix {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut()
                .zip(&scaled)
                .for_each(|(cell, unit)| *cell -= factor * unit);
        }
        matrix[pivot] = scaled;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::super::simulation::Rivals;
    use super::*;

    #[test]
    fn intervals_hold_the_true_ratings_even_on_lopsided_openings() {
        let truth = [0.0, 80.0, -60.0, 20.0];
        let mut rivals = [[0, 1], [0, 2], [1, 2], [2, 3]].map(|[a, b]| {
            (
                [a, b],
                Rivals::new(truth[a] - truth[b], 0.3, &format!("{a}{b}")),
            )
        });
        let mut held = [0; 4];
        for _ in 0..1000 {
            let meetings = rivals
                .each_mut()
                .map(|(pairing, rivals)| (*pairing, rivals.pairs(100)));
            for (engine, rating) in ratings(4, &meetings).into_iter().flatten().enumerate() {
                held[engine] += u32::from((rating.low..=rating.high).contains(&truth[engine]));
            }
        }
        assert!(
            held[1..].iter().all(|held| (930..=975).contains(held)),
            "{held:?}"
        );
    }

    #[test]
    fn a_ladder_of_sweeps_is_finite_and_strangers_have_no_rating() {
        let mut lost = Pairs::default();
        (0..1000).for_each(|_| lost.add_pair(0));
        let found = ratings(5, &[([0, 1], lost), ([1, 2], lost), ([3, 4], lost)]);
        let step = 400.0 * (1000.25_f64 / 0.25).log10();
        assert!(
            (found[2].unwrap().value - 2.0 * step).abs() < 0.01,
            "{found:?}"
        );
        assert_eq!(found[3..], [None, None]);
    }
}
