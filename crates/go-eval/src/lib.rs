//! The interface between a search and whatever judges its positions.
//!
//! An [`Evaluator`] turns a [`Position`] into an [`Evaluation`], and a [`Cache`]
//! remembers the answers. This one counts stones:
//!
//! ```
//! use go_board::{Color, Game, Size};
//! use go_eval::{Cache, Evaluation, Evaluator, Forecast, ModelId, Position};
//!
//! struct Stones;
//!
//! impl Evaluator for Stones {
//!     fn id(&self) -> ModelId {
//!         ModelId::of(b"stones 1")
//!     }
//!
//!     fn evaluate(&self, position: &Position) -> Evaluation {
//!         let stones = |color| position.board().stones(color).len() as f32;
//!         let black = stones(Color::Black) - stones(Color::White) - position.komi();
//!         let lead = position.to_move().sign() as f32 * black;
//!         let forecast = Forecast::new(position, 0.5 + lead / 100.0, lead);
//!         Evaluation::new(position, forecast, |_every_move| 1.0)
//!     }
//! }
//!
//! let position = Position::new(&Game::new(Size::NINE), Color::Black);
//! let view = Cache::shared().evaluate(&Stones, &position);
//! assert_eq!(view.forecast().lead(Color::White), 7.5);
//! assert_eq!(view.moves().len(), 81);
//! ```

mod cache;
mod evaluation;
mod evaluator;
mod forecast;
mod position;

pub use cache::Cache;
pub use evaluation::Evaluation;
pub use evaluator::{Evaluator, ModelId};
pub use forecast::Forecast;
pub use position::Position;
