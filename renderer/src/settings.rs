//! What is chosen once, when a renderer is made.

pub use crate::shaders::Budgets;

/// How the crowd's triangles reach the rasteriser.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DrawPath {
    /// A compute pass culls each triangle, rasterises the small ones and writes the indices of the rest.
    #[default]
    Culled,
    /// No triangle culling: one GPU-written command per model and LOD.
    Instanced,
}

/// How much is spent on the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quality {
    /// Four shadow cascades and screen-space occlusion.
    #[default]
    High,
    /// Two smaller cascades, coarser LODs and no screen-space occlusion.
    Lite,
    /// For a software device. At most 640x360 pixels are drawn, and then enlarged under any
    /// overlay. There is no prepass, and only the scenery casts shadows.
    Draft,
}

/// What a [`Renderer`](crate::Renderer) is made with.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The picture's width and height, of at most [`MAX_PIXELS`](crate::MAX_PIXELS) in all.
    pub size: [u32; 2],
    /// One more than the greatest id that a record may have: the crowd's `id_count`.
    pub id_count: u32,
    /// See [`DrawPath`].
    pub path: DrawPath,
    /// See [`Quality`].
    pub quality: Quality,
    /// `None` sizes them for the crowd and the picture.
    pub budgets: Option<Budgets>,
    /// Draws with plain multi-draw indirect even where the device has `drawIndirectCount`.
    pub force_multi_draw: bool,
    /// Whether the crowd's depth is drawn before its surfaces, as it is by default. It costs
    /// vertices and saves pixels. [`Quality::Draft`] never has one.
    pub prepass: bool,
    /// Triangles up to this many pixels across are rasterised in compute, and 0 sends them all
    /// through the indirect draws. More than 64 counts as 64.
    pub compute_raster: u32,
}

impl Settings {
    /// The default of [`Self::compute_raster`].
    pub const COMPUTE_RASTER: u32 = 32;

    /// The culled path at high quality.
    pub fn new(size: [u32; 2], id_count: u32) -> Self {
        Self {
            size,
            id_count,
            path: DrawPath::default(),
            quality: Quality::default(),
            budgets: None,
            force_multi_draw: false,
            prepass: true,
            compute_raster: Self::COMPUTE_RASTER,
        }
    }
}
