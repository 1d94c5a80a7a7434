//! The report as one page that needs no other file.

use std::cmp::Ordering;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::text::Rows;
use super::{Report, Results, plot};

const STYLE: &str = "
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 62rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.4rem } h2 { font-size: 1.1rem; margin-top: 2rem }
.scroll { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .7rem; border-bottom: 1px solid #8884; text-align: right; white-space: nowrap }
.name { text-align: left; white-space: normal }
li { overflow-wrap: anywhere }
.ahead { background: #3b82f630 } .behind { background: #f59e0b30 }
svg { width: 100%; max-width: 48rem; font-size: 12px; fill: currentColor }
.grid { stroke: #8884 } .mark { stroke: #3b82f6; fill: #3b82f6; stroke-width: 2 }
";

impl Report {
    /// A page with the tables, the cross table and a plot of Elo against CPU time.
    pub fn to_html(&self) -> String {
        html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { "Deiri match: " (self.title()) }
                    style { (PreEscaped(STYLE)) }
                }
                body {
                    h1 { (self.title()) }
                    (table(&self.rating_rows(), 2))
                    ul { @for note in self.notes() { li { (note) } } }
                    h2 { "Elo against CPU time per move" }
                    (plot::elo_against_cpu(&self.engines))
                    h2 { "Cross table" }
                    p { "Each row's wins and losses against each column." }
                    (self.cross_table())
                    h2 { "Pairings" }
                    (table(&self.pairing_rows(), 1))
                }
            }
        }
        .into_string()
    }

    fn cross_table(&self) -> Markup {
        let ranking = self.ranking();
        let between = |own: usize, other: usize| {
            let engines = [own.min(other), own.max(other)];
            let results = self
                .pairings
                .iter()
                .find(|pairing| pairing.engines == engines)?
                .results;
            Some(if own < other {
                results
            } else {
                results.reversed()
            })
        };
        html! {
            div.scroll { table {
                tr {
                    th.name { "No." } th.name { "Engine" }
                    @for engine in &ranking { th { (engine + 1) } }
                }
                @for &own in &ranking { tr {
                    td.name { (own + 1) } td.name { (self.engines[own].name) }
                    @for &other in &ranking {
                        @if let Some(results) = between(own, other) {
                            td class=(shade(results)) { (results) }
                        } @else { td {} }
                    }
                } }
            } }
        }
    }
}

fn shade(results: Results) -> &'static str {
    match results.wins.cmp(&results.losses) {
        Ordering::Greater => "ahead",
        Ordering::Equal => "level",
        Ordering::Less => "behind",
    }
}

fn table(rows: &Rows, names: usize) -> Markup {
    html! {
        div.scroll { table {
            @for (index, row) in rows.iter().enumerate() { tr {
                @for (column, cell) in row.iter().enumerate() {
                    @if index == 0 { th.name[column < names] { (cell) } }
                    @else { td.name[column < names] { (cell) } }
                }
            } }
        } }
    }
}
