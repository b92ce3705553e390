//! The plug-in in a headless Bevy app. `scripts/check_bevy` runs these.

mod game;
mod pictures;
mod prepass;
mod shadows;
mod stage;
