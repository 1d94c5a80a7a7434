//! Each kernel beside the plain sums that it stands for.

use super::attention::{Columns, Memory};
use super::matrix::{Matrix, Write};
use super::pointwise::{Activation, Norm};
use super::winograd::Winograd;
use super::{blocks, padded};
use crate::lanes::{Floats, LANES, Portable};

fn noise(seed: usize, count: usize) -> Vec<f32> {
    let each = |i: usize| libm::sinf((i * i % 9973 + 31 * seed) as f32);
    (0..count).map(each).collect()
}

fn plane(values: &[f32], width: usize) -> Vec<Floats> {
    values.chunks(width).flat_map(padded).collect()
}

fn norm(width: usize, activation: Activation) -> Norm {
    Norm {
        scale: padded(&vec![1.0; width]),
        bias: padded(&vec![0.0; width]),
        activation,
    }
}

fn assert_near(plane: &[Floats], width: usize, within: f32, plain: impl Fn(usize, usize) -> f32) {
    for (row, values) in plane.chunks(blocks(width)).enumerate() {
        for (column, value) in values.iter().flat_map(|it| it.0).take(width).enumerate() {
            let plain = plain(row, column);
            assert!(
                (value - plain).abs() < within,
                "{row}, {column}: {value} for {plain}"
            );
        }
    }
}

#[test]
fn a_product_is_the_plain_sum_even_where_every_term_is_largest() {
    let (inputs, outputs) = (300, 21);
    for (rows, weights) in [
        (noise(1, 53 * inputs), noise(2, inputs * outputs)),
        (vec![1.0; inputs], vec![-1.0; inputs * outputs]),
    ] {
        let matrix = Matrix::new(inputs, outputs, |i, o| weights[i * outputs + o]);
        let mut out = vec![Floats([1.0; LANES]); rows.len() / inputs * 2];
        matrix.apply(Portable, &plane(&rows, inputs), &mut out, Write::Add);
        assert_near(&out, outputs, 0.05, |row, o| {
            let terms = (0..inputs).map(|i| rows[row * inputs + i] * weights[i * outputs + o]);
            1.0 + terms.sum::<f32>()
        });
    }
}

#[test]
fn winograd_is_the_plain_convolution_on_every_board() {
    let (inputs, outputs) = (5, 18);
    let weights = noise(3, 9 * inputs * outputs);
    let winograd = Winograd::new(inputs, outputs, weights.clone());
    for lines in 2..=19 {
        let board = noise(lines, lines * lines * inputs);
        let mut out = vec![Floats([f32::NAN; LANES]); lines * lines * 2];
        let input = (&norm(inputs, Activation::Identity), &*plane(&board, inputs));
        winograd.apply(Portable, lines, input, &mut out, Write::Over);
        assert_near(&out, outputs, 0.02, |point, o| {
            let term = |at: usize| {
                let (tap, i) = (at / inputs, at % inputs);
                let near = |line: usize, step: usize| {
                    (line + step).checked_sub(1).filter(|&it| it < lines)
                };
                let (y, x) = (near(point / lines, tap / 3)?, near(point % lines, tap % 3)?);
                Some(board[(y * lines + x) * inputs + i] * weights[at * outputs + o])
            };
            (0..9 * inputs).filter_map(term).sum()
        });
    }
}

#[test]
fn activations_follow_their_definitions() {
    let values: Vec<f32> = (-400..400).map(|it| it as f32 / 4.0).collect();
    type Plain = fn(f32) -> f32;
    let plain: [(Activation, Plain); 3] = [
        (Activation::Relu, |x| x.max(0.0)),
        (Activation::Silu, |x| x / (1.0 + (-x).exp())),
        (Activation::Mish, |x| x * x.exp().ln_1p().tanh()),
    ];
    for (activation, plain) in plain {
        let mut out = padded(&values);
        norm(LANES, activation).apply(Portable, &padded(&values), &mut out);
        assert_near(&out, values.len(), 1e-4, |_, at| plain(values[at]));
    }
}

#[test]
fn attention_is_the_plain_softmax() {
    for (points, sharpness) in [(4, 1.0), (81, 1.0), (361, 0.3), (361, 0.0)] {
        let mut all = noise(points, points * 80);
        all.chunks_mut(80)
            .for_each(|row| row[..32].iter_mut().for_each(|it| *it *= sharpness));
        all.chunks_mut(80).for_each(|row| row[79] = 1.0);
        let plane = plane(&all, 80);
        let columns = |first, width| Columns {
            plane: &plane,
            stride: 5,
            first,
            width,
        };
        let unturned = [Floats([1.0; LANES]), Floats::default()].repeat(points);
        let [queries, keys] = [0, 2].map(|first| columns(first, 2).rotated(Portable, &unturned));
        let mut out = vec![Floats::default(); points];
        Memory::new(Portable, &keys, columns(4, 1)).attend(Portable, &queries, &mut out, 1);
        assert_near(&out, LANES, 0.005, |query, channel| {
            let (mut seen, mut total) = (0.0, 0.0);
            for key in all.chunks(80) {
                let score: f32 = (0..32).map(|i| all[query * 80 + i] * key[32 + i]).sum();
                seen += score.exp2() * key[64 + channel];
                total += score.exp2();
            }
            seen / total
        });
    }
}
