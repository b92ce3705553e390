//! The built-in people as the controller sees them. `stadium-assets` builds a mesh or a clip for
//! every row here, so a crowd can be simulated with no pack at hand.

mod models;
mod motions;
mod props;
mod variants;

use crate::catalogue::{Catalogue, Pattern, Team};
use crate::playbook::Playbook;
use crate::sport::Sport;

/// The placards of each team until a playbook gives its own.
const PLAIN_PLACARDS: [&str; 3] = ["rally"; 3];

impl Catalogue {
    /// The catalogue of the default built-in pack, which is baseball's.
    pub fn builtin() -> Self {
        Self::for_sport(Sport::Baseball)
    }

    /// The catalogue of a sport's built-in pack. Every sport has baseball's motions and props,
    /// under the same ids, and the others add those of terraces, courts and concerts.
    pub fn for_sport(sport: Sport) -> Self {
        let (mut motions, mut props) = (motions::body_motions(), props::props(props::BALLPARK));
        motions.extend(variants::variants(&motions));
        let patterns = if sport == Sport::Baseball {
            Playbook::baseball().patterns()
        } else {
            motions.extend(motions::show_motions());
            props.extend(props::props(props::SHOWS));
            let of_team = |team| PLAIN_PLACARDS.map(|kind| Pattern::new(team, kind));
            Team::ALL.into_iter().flat_map(of_team).collect()
        };
        Self {
            models: models::models(sport),
            motions,
            faces: motions::face_motions(),
            props,
            patterns,
        }
    }
}
