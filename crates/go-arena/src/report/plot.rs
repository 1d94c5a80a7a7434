//! Elo against CPU time, as inline SVG.

use maud::{Markup, html};

use super::EngineReport;
use super::text::seconds;

/// The frame's edges, in a picture of 760 by 420.
const LEFT: f64 = 70.0;
const RIGHT: f64 = 730.0;
const TOP: f64 = 20.0;
const BOTTOM: f64 = 370.0;
const LONGEST_LABEL: usize = 28;

/// A range of whole steps, laid over a stretch of the picture.
struct Axis {
    first: i32,
    last: i32,
    step: f64,
    ends: [f64; 2],
}

impl Axis {
    fn new((least, most): (f64, f64), step: f64, ends: [f64; 2]) -> Axis {
        let first = (least / step).floor() as i32;
        let last = ((most / step).ceil() as i32).max(first + 1);
        Axis {
            first,
            last,
            step,
            ends,
        }
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (self.first..=self.last).map(|tick| f64::from(tick) * self.step)
    }

    fn place(&self, value: f64) -> f64 {
        let share = (value / self.step - f64::from(self.first)) / f64::from(self.last - self.first);
        (self.ends[0] + share * (self.ends[1] - self.ends[0])).round()
    }
}

fn range(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::MAX, f64::MIN), |(least, most), value| {
        (least.min(value), most.max(value))
    })
}

pub(super) fn elo_against_cpu(engines: &[EngineReport]) -> Markup {
    let dots: Vec<_> = (1..)
        .zip(engines)
        .filter_map(|(number, engine)| {
            let cpu = engine.cpu_seconds_per_move.filter(|&cpu| cpu > 0.0)?;
            Some((number, &engine.name, cpu, engine.elo?))
        })
        .collect();
    if dots.is_empty() {
        return html! { p { "No engine has both a rating and a CPU time." } };
    }
    let across = Axis::new(
        range(dots.iter().map(|dot| libm::log10(dot.2))),
        1.0,
        [LEFT, RIGHT],
    );
    let elos = range(dots.iter().flat_map(|dot| [dot.3.low, dot.3.high]));
    let steps = (1..8).flat_map(|power| [1.0, 2.0, 5.0].map(|unit| unit * 10_f64.powi(power)));
    let step = steps.into_iter().find(|step| step * 7.0 >= elos.1 - elos.0);
    let up = Axis::new(elos, step.unwrap_or(f64::MAX), [BOTTOM, TOP]);
    html! {
        svg viewBox="0 0 760 420" role="img" aria-label="Elo against CPU seconds per move" {
            @for power in across.ticks() {
                @let (x, decimals) = (across.place(power), (-power).max(0.0) as usize);
                line.grid x1=(x) x2=(x) y1=(TOP) y2=(BOTTOM) {}
                text x=(x) y=(BOTTOM + 18.0) text-anchor="middle" { (format!("{:.decimals$}", libm::exp10(power))) }
            }
            @for elo in up.ticks() {
                @let y = up.place(elo);
                line.grid x1=(LEFT) x2=(RIGHT) y1=(y) y2=(y) {}
                text x=(LEFT - 8.0) y=(y + 4.0) text-anchor="end" { (elo) }
            }
            text x="400" y="412" text-anchor="middle" { "CPU seconds per move" }
            text transform="translate(16 195) rotate(-90)" text-anchor="middle" { "Elo over engine 1, with 95% intervals" }
            @for &(number, name, cpu, elo) in &dots {
                @let (x, y) = (across.place(libm::log10(cpu)), up.place(elo.value));
                @let (gap, anchor) = if x > RIGHT - 190.0 { (-9.0, "end") } else { (9.0, "start") };
                line.mark x1=(x) x2=(x) y1=(up.place(elo.low)) y2=(up.place(elo.high)) {}
                circle.mark cx=(x) cy=(y) r="4" {
                    title { (name) ": " (elo.value.round()) " Elo, " (seconds(cpu)) " s" }
                }
                text x=(x + gap) y=(y - 5.0) text-anchor=(anchor) {
                    (number) ". " (name.chars().take(LONGEST_LABEL).collect::<String>())
                }
            }
        }
    }
}
