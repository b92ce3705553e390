//! A game as a timeline of events, and a Stadium crowd that watches it.
//!
//! A [`Game`] is a sport's built-in [programme](Game::programme), or is read from an events CSV or
//! a Retrosheet file. A [`Show`] plays it to a crowd: it posts each event, aims people's gaze, and
//! has them duck where a ball lands.
//!
//! ```
//! use stadium_controller::{Crowd, venue::Venue};
//! use stadium_game::{Game, Show};
//!
//! let settings = Crowd::builder(Venue::ballpark(300)).spectators(300);
//! let mut show = Show::new(Game::builtin(1), settings)?;
//! show.play_to(2.0)?;
//! assert!(show.frame().people().count() >= 300);
//! # Ok::<(), stadium_game::ShowError>(())
//! ```

mod ball_path;
mod builtin;
mod choreography;
mod event;
mod events_file;
mod field;
mod flight;
mod landing;
mod programme;
mod retrosheet;
mod scoreboard;
mod script;
mod show;
mod timeline;

pub use stadium_scenery::ballpark::{Action, Player};

pub use self::choreography::lay_surface;
pub use self::event::{GameEvent, Kind};
pub use self::field::Field;
use self::landing::Landing;
pub use self::scoreboard::Scoreboard;
pub use self::show::{Show, ShowError};
pub use self::timeline::{Game, ReadError};
