//! Back-propagation against finite differences, and the options.

use go_net::training::Cell;

use super::*;

const GAMES: &str = "(;SZ[5]KM[0.5]RE[B+R];B[cc];W[cb];B[bb];W[dc];B[db];W[bc];B[ca];W[cd])
                     (;SZ[11]KM[6.5];B[cc];W[ii];B[ci];W[ic];B[ff];W[fc];B[fi];W[if];B[cf];W[ec];B[hh];W[ih];B[hi]
                      ;W[ij];B[hj];W[dd];B[cd];W[ge];B[gf];W[he];B[dc];W[db];B[cb];W[eb];B[de];W[ed])";

#[test]
fn slopes_agree_with_finite_differences() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.sgf");
    fs::write(&path, GAMES).unwrap();
    let course = course(&[path]).unwrap();
    let (mut weights, mut random) = (descent::fresh_weights(), Random::default());
    weights
        .parts()
        .1
        .into_iter()
        .flat_map(|cell| &mut cell.0)
        .for_each(|it| *it += 0.1 * (random.unit() - 0.5));
    // Ownership follows a matching loss and not the slope of its own error, so it stays flat.
    weights.heads.ownership = Cell::ZERO;
    for small in [true, false] {
        let judge = |weights: &Weights| {
            let (mut random, mut marks, school) =
                (Random::default(), Marks::default(), &mut School::default());
            let mut series: Vec<_> = (0..2).map(|_| course.draw(&mut random)).collect();
            series
                .iter_mut()
                .flat_map(|it| &mut it.lessons)
                .for_each(|it| it.reply = None);
            let slope = go_net::training::run::<true, _>(Batch {
                school,
                weights,
                series,
                hindsight: 1.0,
                small,
                marks: &mut marks,
            });
            (marks.policy + f64::from(loss::WIN) * marks.win, slope)
        };
        let slope = judge(&weights).1;
        let places: [fn(&mut Weights) -> &mut [Cell]; 7] = [
            |it| &mut it.features,
            |it| it.blocks[0].convolutions[0].taps.as_flattened_mut(),
            |it| it.blocks[3].convolutions[1].taps.as_flattened_mut(),
            |it| &mut it.blocks[2].pooled,
            |it| std::slice::from_mut(&mut it.blocks[1].convolutions[0].bias),
            |it| std::slice::from_mut(&mut it.heads.policy),
            |it| std::slice::from_mut(&mut it.heads.spread),
        ];
        for (number, place) in places.into_iter().enumerate() {
            const STEP: f32 = 0.004;
            let direction = place(&mut slope.clone()).to_vec();
            let length = direction.iter().map(|it| it.dot(it)).sum::<f32>().sqrt();
            let [up, down] = [STEP, -STEP].map(|step| {
                let mut moved = weights.clone();
                place(&mut moved)
                    .iter_mut()
                    .zip(&direction)
                    .for_each(|(cell, by)| cell.add(step / length, by));
                judge(&moved).0
            });
            let measured = (up - down) as f32 / (2.0 * STEP);
            assert!(
                (measured / length - 1.0).abs() < 0.05,
                "place {number}: {measured} against {length}"
            );
        }
    }
}

#[test]
fn a_run_that_learns_nothing_leaves_the_table_alone() {
    let folder = tempfile::tempdir().unwrap();
    let [games, out] = ["games.sgf", "table.bin"].map(|name| folder.path().join(name));
    fs::write(&games, GAMES).unwrap();
    fs::write(&out, "kept").unwrap();
    for (batches, rate, test, message) in [
        (0, 0.01, vec![], "--batches 0 needs games to --test on"),
        (0, 0.01, vec![games.clone()], "not a table of this format"),
        (1, 0.0, vec![], "--rate must be a positive number"),
    ] {
        let options = Options {
            files: vec![games.clone()],
            out: out.clone(),
            batches,
            from: None,
            rate,
            test,
        };
        let error = run(&options).unwrap_err().to_string();
        assert!(error.ends_with(message), "{error}");
        assert_eq!(fs::read(&out).unwrap(), b"kept");
    }
}
