//! A review as one page.

use go_board::Color;
use go_recognize::Recognizer;
use go_sgf::Node;
use go_view::{ICON, color_name, markup, overlays, rules_name, stones};
use maud::{DOCTYPE, PreEscaped, html};
use serde_json::{Value, json};

use crate::Review;
use crate::json::{mistake, summary};

/// A review's style, which follows go-view's.
pub const STYLE: &str = include_str!("../assets/review.css");

/// A review's ES modules by name, each after those that it imports. They follow go-view's.
pub const SCRIPTS: [(&str, &str); 4] = [
    ("graph.js", include_str!("../assets/graph.js")),
    ("summary.js", include_str!("../assets/summary.js")),
    ("steps.js", include_str!("../assets/steps.js")),
    ("review.js", include_str!("../assets/review.js")),
];
const START: &str = include_str!("../assets/page.js");

const POLICY: &str =
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

pub(crate) fn html(review: &Review) -> String {
    // Without a `<`, no text can close the element or open a comment in it.
    let data = data(review).to_string().replace('<', "\\u003c");
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (review.title()) " · Deiri review" }
                link rel="icon" href=(ICON);
                style { (PreEscaped(go_view::STYLE)) (PreEscaped(STYLE)) }
            }
            body {
                header.masthead { span.brand { "Deiri" } span.muted { "Game review" } }
                main #review {}
                noscript { pre { (review) } }
                script #data type="application/json" { (PreEscaped(data)) }
                script type="module" { (PreEscaped(bundle())) }
            }
        }
    };
    page.into_string()
}

/// The modules as one. Each import is a single line, and no top-level name is used twice.
fn bundle() -> String {
    let sources = go_view::SCRIPTS
        .iter()
        .chain(&SCRIPTS)
        .map(|&(_, source)| source)
        .chain([START]);
    let lines = sources.flat_map(str::lines).map(str::trim_start);
    let code: Vec<&str> = lines.filter(|line| !line.starts_with("import ")).collect();
    code.join("\n")
}

pub(crate) fn data(review: &Review) -> Value {
    let (nodes, mut recognizer) = (nodes(review), Recognizer::new());
    let position = |index: usize| {
        let position = &review.positions[index];
        let previous = index.checked_sub(1).map(|index| &review.positions[index]);
        let nodes = nodes[index].iter();
        let comments = nodes
            .clone()
            .filter_map(|it| Some(it.comment()?.trim().to_owned()));
        let seen = recognizer.recognize(position.game.board(), position.to_play);
        json!({
            "stones": stones(position.game.board()),
            "toPlay": color_name(position.to_play),
            "last": previous.and_then(|previous| Some(json!({
                "color": color_name(previous.to_play),
                "move": previous.next?.0.to_string(),
            }))),
            "prisoners": Color::BOTH.map(|color| position.game.prisoners(color)),
            "comment": comments.collect::<Vec<_>>().join("\n"),
            "markup": nodes.flat_map(|&it| markup(it, position.game.size())).collect::<Value>(),
            "analysis": overlays(&seen, &review.opinions[index]),
        })
    };
    let game = &review.positions[review.positions.len() - 1].game;
    let facts = [
        review.fact("EV"),
        review.fact("DT"),
        Some(rules_name(game.rules())),
        Some(format!("komi {}", game.komi())),
        (game.handicap() > 1).then(|| format!("handicap {}", game.handicap())),
        review.fact("RE"),
    ];
    let assumed = review.assumptions.iter().map(|it| format!("assumed: {it}"));
    json!({
        "size": game.size().lines(),
        "players": Color::BOTH.map(|color| review.player(color)),
        "facts": facts.into_iter().flatten().chain(assumed).collect::<Value>(),
        "judge": review.judge,
        "positions": (0..review.positions.len()).map(position).collect::<Value>(),
        "mistakes": review.mistakes.iter().map(mistake).collect::<Value>(),
        "summaries": Color::BOTH.map(|color| summary(&review.summary(color))),
    })
}

/// The record's nodes for each position.
fn nodes(review: &Review) -> Vec<Vec<Node<'_>>> {
    let (mut nodes, mut index) = (vec![Vec::new(); review.positions.len()], 0);
    for node in review.tree.main_line() {
        index += usize::from((review.positions[index].next).is_some_and(|it| it.1 == node.id()));
        nodes[index].push(node);
    }
    nodes
}
