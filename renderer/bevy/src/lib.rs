//! A Stadium crowd in a Bevy scene. It is culled and posed in compute, with no entity for anyone.
//!
//! Add [`StadiumPlugin`] and insert a [`Stadium`]. Every 3D camera then draws the crowd, in Bevy's
//! light and shadows. Write a [`CrowdEvent`] when something happens.
//!
//! ```no_run
#![doc = include_str!("../examples/ballpark.rs")]
//! ```

mod crowd;
mod pack;
mod render;
mod stands;

use bevy::prelude::*;
/// The controller, for venues, events and orders. Its vectors are those of its own `glam`, which
/// may be newer than Bevy's: convert one with `vector.to_array().into()`.
pub use stadium_controller as controller;
/// The crate of [`Pack`](stadium_pack::Pack) and [`Teams`](stadium_pack::teams::Teams).
pub use stadium_pack;
/// The crate of the [`Scenery`](stadium_scenery::Scenery) in [`Stands`].
pub use stadium_scenery;

pub use self::crowd::{CrowdEvent, CrowdTeams, Stadium, StepCrowd, Watched};
pub use self::pack::CrowdPack;
pub use self::render::CrowdSettings;
pub use self::stands::Stands;

/// Steps and draws the [`Stadium`]. Add it after Bevy's own plug-ins. In an app that does not
/// render, it only steps the crowd.
#[derive(Clone, Copy, Debug, Default)]
pub struct StadiumPlugin;

impl Plugin for StadiumPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((pack::plugin, crowd::plugin, stands::plugin, render::plugin));
    }
}
