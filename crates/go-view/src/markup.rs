//! A record's own labels and marks.

use go_board::Size;
use go_sgf::Node;
use serde_json::{Value, json};

const SHAPES: [(&str, &str); 4] = [
    ("TR", "triangle"),
    ("SQ", "square"),
    ("CR", "circle"),
    ("MA", "cross"),
];

/// What a node draws on the board. Markup that cannot be read is only decoration, and is left out.
pub fn markup(node: Node, size: Size) -> Vec<Value> {
    let shapes = SHAPES.iter().flat_map(|&(name, kind)| {
        let points = node.points(name, size).unwrap_or_default().iter();
        points.map(move |at| json!({"at": at.to_string(), "kind": kind}))
    });
    let labels = node.labels(size).unwrap_or_default().into_iter();
    shapes
        .chain(
            labels.map(|(at, text)| json!({"at": at.to_string(), "kind": "label", "text": text})),
        )
        .collect()
}
