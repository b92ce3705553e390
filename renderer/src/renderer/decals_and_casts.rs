//! The whole-frame renderer's decals and segment casts.

use super::Renderer;
use crate::raycast::{CastMesh, Caster, Casts, Segment};
use crate::{Decals, Error};

impl Renderer {
    /// The decals on the people and on the scenery.
    pub fn decals(&self) -> &Decals {
        self.scene.crowd.decals()
    }

    /// The same, to add to and remove from.
    pub fn decals_mut(&mut self) -> &mut Decals {
        self.scene.crowd.decals_mut()
    }

    /// [`Gpu::caster`](crate::Gpu::caster), on the device that it draws with.
    pub fn caster(&mut self, mesh: &CastMesh) -> Result<Caster, Error> {
        self.gpu.caster(mesh)
    }

    /// [`Gpu::cast`](crate::Gpu::cast), on the device that it draws with.
    pub fn cast(&mut self, caster: &Caster, segments: &[Segment]) -> Result<Casts, Error> {
        self.gpu.cast(caster, segments)
    }
}
