//! A Go board for web pages: its scripts and style, and positions as the JSON that it draws.
//!
//! ```
//! let board: go_board::Board = "X . .\n. O .\n. . .".parse()?;
//! assert_eq!(go_view::stones(&board), "X...O....");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A grid is a string with one character for each point, in rows from the top. This crate
//! knows no review, server or engine.

mod json;
mod markup;
mod overlay;

pub use json::{chance, color_name, grid, names, points, reasons, rules_name, stones};
pub use markup::markup;
pub use overlay::{candidates, overlays};

/// The style of the board, and of the page around it.
pub const STYLE: &str = include_str!("../assets/board.css");

/// The board's ES modules by name, each after those that it imports.
pub const SCRIPTS: [(&str, &str); 5] = [
    ("dom.js", include_str!("../assets/dom.js")),
    ("go.js", include_str!("../assets/go.js")),
    ("board.js", include_str!("../assets/board.js")),
    ("overlays.js", include_str!("../assets/overlays.js")),
    ("parts.js", include_str!("../assets/parts.js")),
];

/// Two stones, for the browser's tab.
pub const ICON: &str = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' \
    viewBox='0 0 16 16'%3E%3Crect width='16' height='16' rx='3' fill='%23dfb368'/%3E\
    %3Ccircle cx='5.3' cy='5.3' r='3.7'/%3E%3Ccircle cx='10.7' cy='10.7' r='3.7' \
    fill='%23fff'/%3E%3C/svg%3E";
