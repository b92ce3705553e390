//! The built-in people as the controller sees them. `stadium-assets` builds a mesh or a clip for
//! every row here, so a crowd can be simulated with no pack at hand.

mod models;
mod motions;
mod props;

use crate::catalogue::Catalogue;
use crate::playbook::Playbook;

impl Catalogue {
    /// The catalogue of the built-in pack.
    pub fn builtin() -> Self {
        Self {
            models: models::models(),
            motions: motions::body_motions(),
            faces: motions::face_motions(),
            props: props::props(),
            patterns: Playbook::baseball().patterns(),
        }
    }
}
