//! Ray casts against the scenery as it is drawn, with no collision shapes.
//!
//! A [`CastMesh`] is the scenery's triangles in a BVH. It answers single casts on
//! the CPU, with the same result on every machine. Put on a device as a [`Caster`], it answers
//! batches in a compute shader.
//!
//! ```no_run
//! # use stadium_renderer::{*, raycast::*};
//! # fn aim(renderer: &mut Renderer, scenery: &Scenery, segments: &[Segment]) -> Result<(), Error> {
//! let caster = renderer.caster(&CastMesh::new(scenery)?)?;
//! let casts = renderer.cast(&caster, segments)?;
//! // In each later frame:
//! if let Some(hits) = casts.poll()? {
//!     // One for each segment.
//! }
//! # Ok(())
//! # }
//! ```

mod caster;

pub use stadium_scenery::raycast::{CastMesh, Hit, Segment};

pub use self::caster::{Caster, Casts, Search};
