//! The game's small things in JSON.

use go_board::{Board, Color, Point, Rules, Size};
use go_explain::{Claim, Reason};
use serde_json::{Value, json};

/// `black` or `white`.
pub fn color_name(color: Color) -> String {
    color.to_string().to_lowercase()
}

/// Such as `New Zealand rules`.
pub fn rules_name(rules: Rules) -> String {
    let name = match rules {
        Rules::CHINESE => "Chinese",
        Rules::JAPANESE => "Japanese",
        Rules::AGA => "AGA",
        Rules::NEW_ZEALAND => "New Zealand",
        Rules::TROMP_TAYLOR => "Tromp-Taylor",
        _ => return format!("Rules {rules}"),
    };
    format!("{name} rules")
}

/// Points or moves by their names.
pub fn names(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// Points to a tenth, and never -0.
pub fn points(points: Option<f64>) -> Option<f64> {
    points.map(|points| (points * 10.0).round() / 10.0 + 0.0)
}

/// A chance to a thousandth.
pub fn chance(chance: Option<f64>) -> Option<f64> {
    chance.map(|chance| (chance * 1000.0).round() / 1000.0 + 0.0)
}

/// The grid with this symbol on each point.
pub fn grid(size: Size, symbol: impl FnMut(Point) -> char) -> String {
    size.rows().flatten().map(symbol).collect()
}

/// The grid of stones: `X`, `O` or `.`.
pub fn stones(board: &Board) -> String {
    grid(board.size(), |point| match board.stone(point) {
        Some(Color::Black) => 'X',
        Some(Color::White) => 'O',
        None => '.',
    })
}

/// Each reason's cause, text, stones and claims.
pub fn reasons(reasons: &[Reason]) -> Value {
    let claim = |it: &Claim| json!({"after": it.after.to_string(), "stones": names(it.stones), "fate": it.fate.to_string()});
    let reason = |it: &Reason| {
        json!({
            "cause": it.cause().to_string(),
            "text": it.to_string(),
            "stones": names(it.stones()),
            "claims": it.claims().iter().map(claim).collect::<Value>(),
        })
    };
    reasons.iter().map(reason).collect()
}
