//! Decisions: what a person in their place does next, and when. They are rare, so they are scalar.

mod actor;
mod alarms;
pub mod cards;
mod check;
mod conditions;
mod mind;
mod news;
mod orders;
mod performance;
mod reactions;
mod staged;
mod stand_ins;
mod stimulus;
mod transitions;
mod variants;
mod voice;
pub mod wave;

pub use actor::{Actor, DecisionContext};
pub use alarms::Alarms;
pub use conditions::{Chant, Recess};
pub use conditions::{Conditions, Gates};
pub use mind::{Act, Cue, Mind, Opening, Priority};
pub use news::{News, QUICKEST_SECONDS};
pub use reactions::{Choice, PlayFacts, ReactionTable, SituationId};
pub use staged::StagedAct;
pub use voice::Noise;
