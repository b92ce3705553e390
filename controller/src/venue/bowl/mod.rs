//! Curved decks of seats round a field, with the walkways behind them. The built-in ballpark and a
//! file's `[[bowl]]` are both laid with these.

pub mod circulation;
mod deck;
mod ring;

pub use deck::{Block, Deck, Tier};
pub use ring::{Outline, Ring};
