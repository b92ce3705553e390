//! Decals: meshes that lie on a person or on the stands, and carry a picture.
//!
//! A [`Receiver`] is posed, its triangles that are far from a [`DecalBox`] are thrown out, and the
//! rest are clipped to the box. That gives a [`DecalMesh`]. A [`DecalShape`] has one for each of a
//! model's LODs, so that it lies on whichever is drawn.
//!
//! ```no_run
//! # use std::sync::Arc;
//! # use stadium_pack::{Pack, decals::{DecalShape, Pending}};
//! # fn paint(pack: Arc<Pack>, model: stadium_controller::ModelId) {
//! let mut pending = Pending::start(move || DecalShape::on_face(&pack, model));
//! // In each later frame:
//! if let Some(shape) = pending.poll() {
//!     // Hand it to the renderer, with a picture.
//! }
//! # }
//! ```

mod clip;
mod mesh;
#[cfg(feature = "art")]
mod paint;
mod pending;
mod picture;
mod projection;
mod receiver;
mod scalar;
mod shape;
mod simd;
#[cfg(test)]
mod tests;

pub use mesh::{DecalMesh, DecalVertex};
pub use pending::Pending;
pub use picture::DecalPicture;
pub use projection::DecalBox;
pub use receiver::Receiver;
pub use shape::{DecalShape, world_bones};

/// Why no decal can be cut.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum DecalError {
    /// The box holds no space.
    #[error("a decal's box of {0} m is flat: each side must be finite, and at least 0.1 mm")]
    FlatBox(glam::Vec3),
    /// The box is nowhere, or faces no way.
    #[error("a decal's box needs a finite centre and a direction to face")]
    LostBox,
    /// A receiver's mesh is malformed.
    #[error("{part} {row} of the receiver {fault}")]
    #[non_exhaustive]
    Receiver {
        /// `vertex` or `triangle`.
        part: &'static str,
        /// Its row.
        row: usize,
        /// What is wrong with it.
        fault: &'static str,
    },
    /// A record or an id names something that the pack does not have.
    #[error("the pack lacks the {0} that the decal is for")]
    NotInPack(&'static str),
}
