//! Why a frame cost what it did.

/// How full a buffer is, in its own units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BufferUse {
    /// In this frame.
    pub used: u32,
    /// The most in any frame that gathered statistics.
    pub peak: u32,
    /// The budget.
    pub capacity: u32,
}

/// The crowd in one view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ViewStatistics {
    /// People in its frustum, hidden or not.
    pub people: u32,
    /// Chunks into the triangle cull.
    pub chunks: u32,
    /// Their vertices, which it skins.
    pub vertices: u32,
    /// Triangles into the triangle cull.
    pub triangles_in: u32,
    /// Triangles out of it, to either rasteriser.
    pub triangles_drawn: u32,
    /// Those of them that went to the indirect draws.
    pub triangles_hardware: u32,
}

/// The people whom the camera sees at one level of detail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LodStatistics {
    /// How many they are.
    pub people: u32,
    /// Their posed bones.
    pub bones: u32,
}

/// The figures of one frame.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Statistics {
    /// The camera's view.
    pub camera: ViewStatistics,
    /// Each shadow cascade, nearest first.
    pub cascades: Vec<ViewStatistics>,
    /// By level of detail, finest first.
    pub lods: Vec<LodStatistics>,
    /// People who were posed, for any view.
    pub posed: u32,
    /// Triangles of the indirect draws, summed over every pass that drew them.
    pub triangles_hardware: u64,
    /// Bones of the people in any view's frustum.
    pub bones: BufferUse,
    /// Chunk slots, in the view that takes most.
    pub chunks: BufferUse,
    /// Room for triangles in the index buffer, in the view that takes most.
    pub triangles: BufferUse,
    /// The size of the bone buffers, this frame's and the last's together.
    pub pose_bytes: u64,
    /// What the host sent to the device for the crowd, decals aside.
    pub upload_bytes: u64,
    /// All the memory that the renderer's buffers and images hold.
    pub device_bytes: u64,
    /// Indirect draws that the CPU recorded for the crowd.
    pub draw_calls: u32,
    /// Whether a budget forced coarser levels of detail.
    pub overflow: bool,
    /// The triangles of the base pass's indirect draw as the device counted them, if it can.
    pub triangles_queried: Option<u64>,
    /// Each pass's name and time on the device in milliseconds, in order.
    pub pass_ms: Vec<(&'static str, f32)>,
}

impl Statistics {
    /// Vertices skinned by the triangle culls of all views.
    pub fn vertices_skinned(&self) -> u64 {
        self.cascades.iter().chain([&self.camera]).map(|view| u64::from(view.vertices)).sum()
    }

    /// Triangles into the triangle culls of all cascades.
    pub fn shadow_triangles_in(&self) -> u64 {
        self.cascades.iter().map(|view| u64::from(view.triangles_in)).sum()
    }
}
