//! A small convolutional network that looks at a whole position, and says which
//! moves are likely, who will own each point, and who will win.
//!
//! ```
//! use go_board::{Color, Game, Size};
//!
//! let mut game = Game::new(Size::NINE);
//! game.play(Color::Black, "E5".parse()?)?;
//! let view = go_net::evaluate(game.board(), Color::White, &["E5".parse()?]);
//! assert!(game.size().line(view.moves()[0].0) >= 3);
//! assert!(view.ownership("E5".parse()?) > 0.0);
//! assert!(view.forecast().black_wins(0.5) > 0.5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! It corrects go-patterns' move values, and reads nothing deeper than a ladder. It
//! knows area counting only, and neither passes nor superko. One version of this
//! crate gives the same bits on every machine; a later one may have better weights.

mod evaluation;
mod inputs;
mod lanes;
mod mixing;
mod network;
mod plane;
mod weights;
mod winograd;

pub use evaluation::{Evaluation, Forecast};
// For go-mcts. It is no part of the stable interface.
#[doc(hidden)]
pub use network::HISTORY;
pub use network::evaluate;

/// What the trainer shares with the network, so that both compute alike.
/// It is no part of the stable interface.
#[doc(hidden)]
pub mod training {
    pub use crate::evaluation::{spread, squash};
    pub use crate::inputs::{Inputs, Site};
    pub use crate::lanes::{Lanes, Task, run};
    pub use crate::mixing::{Four, Mixing, Three, Tiling, Transposed, transform};
    pub use crate::network::{Prepared, is_small};
    pub use crate::plane::{CHANNELS, Cell, Matrix, Plane};
    pub use crate::weights::{BLOCKS, Block, Convolution, Heads, Weights};
    pub use crate::winograd::{Kernel, Tile, Tiles, multiply, origins, transform_input};
}
