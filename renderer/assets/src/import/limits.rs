//! The most that one model may hold. Each is checked before the memory for it is taken.

use std::cell::Cell;

use super::error::{Fault, Result};

#[derive(Clone, Copy)]
pub struct Limit {
    most: u64,
    /// What is counted, and how to have less of it.
    what: &'static str,
}

const fn limit(most: u64, what: &'static str) -> Limit {
    Limit { most, what }
}

pub const BYTES: Limit = limit(1 << 30, "bytes, with its buffers and textures");
pub const NODES: Limit = limit(4096, "joints and other nodes; export only the deforming bones");
pub const PARTS: Limit = limit(1024, "parts; join its meshes");
pub const MATERIALS: Limit = limit(256, "materials; merge them");
pub const TRIANGLES: Limit = limit(1_000_000, "triangles; decimate it");
/// Three for each triangle, so that no exporter's splitting counts against a model.
pub const VERTICES: Limit = limit(3_000_000, "vertices; decimate it");
pub const TEXTURE_SIDE: Limit = limit(8192, "texels along a texture's side; scale that down");
pub const TEXELS: Limit = limit(1 << 29, "texels in all its textures; scale them down");
/// Enough for the longest clip of the most nodes.
pub const POSES: Limit = limit(1 << 23, "keys in its clips; say which to use with `take`");
pub const KEYS: Limit = limit(1 << 24, "keys in one clip's curves; export it at 30 a second");
/// Over half an hour of 80 joints, at 120 frames a second.
pub const CAPTURED: Limit = limit(1 << 26, "numbers in its frames; cut it");
pub const MORPHED: Limit = limit(1 << 26, "vertices in morph targets that are on; apply them");

/// A building has more of these than a character may. Its meshes count once, however often shown.
pub mod building {
    use super::{Limit, limit};

    pub const NODES: Limit = limit(500_000, "nodes; join its meshes");
    pub const PARTS: Limit = limit(65_536, "parts; join its meshes");
    pub const MATERIALS: Limit = limit(4096, "materials; merge them");
    pub const COPIES: Limit = limit(500_000, "placed parts; join its meshes");
    pub const TEXTURES: Limit =
        limit(stadium_scenery::Scenery::MOST_TEXTURES as u64, "colour textures; merge them");
    /// Even with no vertex shared, they fit the 128 MiB that Vulkan promises a buffer.
    pub const STORED: Limit = limit(
        1_200_000,
        "triangles, with both sides of two-sided ones; decimate it, or cull its back faces",
    );
    pub const SHOWN: Limit = limit(50_000_000, "triangles with every copy counted; decimate it");
    pub const REACH: Limit = limit(100_000, "metres from the origin; check its units");
}

impl Limit {
    pub fn check(self, count: impl TryInto<u64>) -> Result<()> {
        match count.try_into().unwrap_or(u64::MAX) {
            count if count <= self.most => Ok(()),
            count => Err(Fault::TooLarge(format!(
                "{count} is over the limit of {} {}",
                self.most, self.what
            ))),
        }
    }
}

/// A running count that is held to a limit.
pub struct Tally(Limit, Cell<u64>);

impl Tally {
    pub fn of(limit: Limit) -> Self {
        Self(limit, Cell::new(0))
    }

    pub fn add(&self, count: impl TryInto<u64>) -> Result<()> {
        self.1.update(|sum| sum.saturating_add(count.try_into().unwrap_or(u64::MAX)));
        self.0.check(self.1.get())
    }
}
