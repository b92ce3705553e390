//! The scenery, for balls and clicks to meet.

use std::sync::Arc;

use anyhow::Result;
use stadium_controller::venue::Venue;
use stadium_renderer::Scenery;
use stadium_renderer::casts::CastMesh;

use crate::ballpark::scenery_of;

/// It is sorted into boxes when first asked for, since many runs end before any ball is hit.
#[derive(Default)]
pub struct Stands {
    /// Spares building it again, where it has been built to be drawn.
    pub scenery: Option<Scenery>,
    mesh: Option<Arc<CastMesh>>,
}

impl Stands {
    pub fn mesh(&mut self, venue: &Venue) -> Result<Arc<CastMesh>> {
        if let Some(mesh) = &self.mesh {
            return Ok(Arc::clone(mesh));
        }
        let scenery = self.scenery.take().unwrap_or_else(|| scenery_of(venue));
        Ok(Arc::clone(self.mesh.insert(Arc::new(CastMesh::new(&scenery)?))))
    }
}
