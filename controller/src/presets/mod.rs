//! The built-in people as the controller sees them. `stadium-assets` builds a mesh or a clip for
//! every row here, so a crowd can be simulated with no pack at hand.

mod baseball;
mod models;
mod motions;
mod props;

use crate::catalogue::{Catalogue, Pattern, Team};

/// Each team's placards, in the order of their patterns.
const PLACARDS: [&str; 8] =
    ["rally", "rally", "rally", "celebrate", "celebrate", "home_run", "defend", "strikeout"];

impl Catalogue {
    /// The catalogue of the built-in pack.
    pub fn builtin() -> Self {
        Self {
            models: models::models(),
            motions: motions::body_motions(),
            faces: motions::face_motions(),
            props: props::props(),
            patterns: Team::ALL
                .into_iter()
                .flat_map(|team| PLACARDS.map(|placard| Pattern::new(team, placard)))
                .collect(),
        }
    }
}
