//! Every entry point, compiled for Vulkan, as a constant of its name.

use std::ffi::CStr;

pub use self::compiled::*;

/// One entry point.
pub struct Shader {
    /// Its name in the WGSL.
    pub name: &'static CStr,
    /// The resources that it uses.
    pub bindings: &'static [Binding],
    /// SPIR-V.
    pub code: &'static [u8],
}

/// One resource of set 0.
#[derive(Clone, Copy)]
pub struct Binding {
    /// Its name in the WGSL.
    pub name: &'static str,
    /// Its number in the set.
    pub number: u32,
    /// What it is.
    pub kind: BindingKind,
}

/// The types of descriptor that the shaders use.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum BindingKind {
    UniformBuffer,
    StorageBuffer,
    TexelBuffer,
    Sampler,
    SampledImage,
    StorageImage,
}

#[allow(missing_docs)]
mod compiled {
    use super::{Binding, BindingKind, Shader};

    include!(concat!(env!("OUT_DIR"), "/spirv.rs"));
}
