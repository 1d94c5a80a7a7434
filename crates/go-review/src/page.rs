//! A review as one page.

use go_board::Color;
use go_recognize::Recognizer;
use go_sgf::NodeId;
use maud::{DOCTYPE, PreEscaped, html};
use serde_json::{Value, json};

use crate::Review;
use crate::json::{color_name, mistake};
use crate::overlay::{overlays, stones};

/// The style of the board and of reviews.
pub const STYLE: &str = include_str!("../assets/board.css");

/// The modules of the board and of reviews, each after those that it imports.
pub const SCRIPTS: [(&str, &str); 6] = [
    ("dom.js", include_str!("../assets/dom.js")),
    ("go.js", include_str!("../assets/go.js")),
    ("board.js", include_str!("../assets/board.js")),
    ("overlays.js", include_str!("../assets/overlays.js")),
    ("graph.js", include_str!("../assets/graph.js")),
    ("review.js", include_str!("../assets/review.js")),
];
const START: &str = include_str!("../assets/page.js");

/// Two stones, for the browser's tab.
pub const ICON: &str = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' \
    viewBox='0 0 16 16'%3E%3Crect width='16' height='16' rx='3' fill='%23dfb368'/%3E\
    %3Ccircle cx='5.3' cy='5.3' r='3.7'/%3E%3Ccircle cx='10.7' cy='10.7' r='3.7' \
    fill='%23fff'/%3E%3C/svg%3E";

const POLICY: &str =
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

pub(crate) fn html(review: &Review) -> String {
    // Without a `<`, no text can close the element or open a comment in it.
    let data = page_data(review).to_string().replace('<', "\\u003c");
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (review.title()) " · Deiri review" }
                link rel="icon" href=(ICON);
                style { (PreEscaped(STYLE)) }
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
    let sources = SCRIPTS.iter().map(|&(_, source)| source).chain([START]);
    let lines = sources.flat_map(str::lines).map(str::trim_start);
    let code: Vec<&str> = lines.filter(|line| !line.starts_with("import ")).collect();
    code.join("\n")
}

/// All that `review.js` shows.
pub fn page_data(review: &Review) -> Value {
    let (comments, mut recognizer) = (comments(review), Recognizer::new());
    let position = |index: usize| {
        let position = &review.positions[index];
        let previous = index.checked_sub(1).map(|index| &review.positions[index]);
        let seen = recognizer.recognize(position.game.board(), position.to_play);
        json!({
            "stones": stones(position.game.board()),
            "toPlay": color_name(position.to_play),
            "last": previous.and_then(|previous| Some(json!({
                "color": color_name(previous.to_play),
                "move": previous.next?.0.to_string(),
            }))),
            "prisoners": Color::BOTH.map(|color| position.game.prisoners(color)),
            "comment": comments[index].join("\n"),
            "analysis": overlays(&seen, &review.opinions[index]),
        })
    };
    let game = &review.positions[review.positions.len() - 1].game;
    let facts = [
        review.fact("EV"),
        review.fact("DT"),
        Some(format!("{} rules", game.rules())),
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
    })
}

/// The record's own comments on each position.
fn comments(review: &Review) -> Vec<Vec<String>> {
    let mut comments = vec![Vec::new(); review.positions.len()];
    let leads_on = |index: usize, node: NodeId| {
        (review.positions[index].next).is_some_and(|(_, next)| next == node)
    };
    let mut index = 0;
    for node in review.tree.main_line() {
        index += usize::from(leads_on(index, node.id()));
        comments[index].extend(node.comment().map(|text| text.trim().to_owned()));
    }
    comments
}
