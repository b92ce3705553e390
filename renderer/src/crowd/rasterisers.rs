//! The shaders that differ for a pack with cut-outs, so that any other pays nothing for the alpha test.

use crate::shaders::{self, Shader};

pub struct Rasterisers {
    /// In compute: for wide subgroups, and for narrow ones.
    pub camera: [&'static Shader; 2],
    pub cascade: [&'static Shader; 2],
    pub culled_depth: &'static Shader,
    pub instanced_depth: &'static Shader,
    pub depth_fragment: Option<&'static Shader>,
    /// The base pass's, where no prepass has decided which pixels are covered.
    pub surface: &'static Shader,
}

pub const SOLID: Rasterisers = Rasterisers {
    camera: [&shaders::RASTERISE_CAMERA, &shaders::RASTERISE_CAMERA_NARROW],
    cascade: [&shaders::RASTERISE_CASCADE, &shaders::RASTERISE_CASCADE_NARROW],
    culled_depth: &shaders::CULLED_DEPTH,
    instanced_depth: &shaders::INSTANCED_DEPTH,
    depth_fragment: None,
    surface: &shaders::CROWD_SURFACE,
};

pub const CUT_OUTS: Rasterisers = Rasterisers {
    camera: [&shaders::RASTERISE_CAMERA_CUT_OUTS, &shaders::RASTERISE_CAMERA_CUT_OUTS_NARROW],
    cascade: [&shaders::RASTERISE_CASCADE_CUT_OUTS, &shaders::RASTERISE_CASCADE_CUT_OUTS_NARROW],
    culled_depth: &shaders::CULLED_CUT_OUT_DEPTH,
    instanced_depth: &shaders::INSTANCED_CUT_OUT_DEPTH,
    depth_fragment: Some(&shaders::CUT_OUT_DEPTH),
    surface: &shaders::CUT_OUT_SURFACE,
};
