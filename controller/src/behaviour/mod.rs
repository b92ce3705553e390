//! Decisions: what a person in their place does next, and when. They are rare, so they are scalar.

mod actor;
mod alarms;
pub mod cards;
mod check;
mod direction;
mod fast_forward;
mod loudness;
mod mind;
mod names;
mod orders;
mod repertoire;
mod traits;
pub mod wave;

pub use actor::{Actor, Conditions, Situated};
pub use alarms::Alarms;
pub use direction::Direction;
pub use mind::{Act, Cue, Mind, Priority};
pub use repertoire::{Choice, PlayFacts, Repertoire, SituationId};
pub use traits::Traits;
