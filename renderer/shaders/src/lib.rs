//! Stadium's WGSL, and the data that a host prepares for it. It links no graphics API, so the Vulkan
//! renderer and the Bevy plug-in share it.
//!
//! It is released with them, and its API is for them alone. `README.md` says how the shaders are
//! written.

mod budgets;
mod geometry;
mod includes;
#[cfg(feature = "spirv")]
mod spirv;
mod uniforms;
mod view;

/// The Rust definitions of the structs and constants in the `layout.wgsl` files, which document them.
#[allow(missing_docs, clippy::approx_constant)]
mod layouts {
    use std::mem::offset_of;

    use bytemuck::{Pod, Zeroable};

    include!(concat!(env!("OUT_DIR"), "/layouts.rs"));
}

pub use self::budgets::{BudgetRange, Budgets};
pub use self::geometry::{CullGeometry, unpack_box};
pub use self::layouts::*;
#[cfg(feature = "spirv")]
pub use self::spirv::*;
pub use self::uniforms::CasterDetail;
pub use self::view::{DepthOrder, View};

/// The most people that can be drawn. Two frames of their bones fill most of the 128 MiB that
/// Vulkan promises for one storage buffer.
pub const MAX_PEOPLE: u32 = 250_000;

/// The text of these files, such as `crowd/pose.wgsl`, with all that they include.
///
/// # Panics
///
/// If there is no such file.
pub fn source(files: &[&str]) -> String {
    const SOURCES: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/sources.rs"));
    includes::paste(files, &|file| {
        let found = SOURCES.iter().find(|(name, _)| *name == file);
        found.unwrap_or_else(|| panic!("there is no shader {file}")).1.to_owned()
    })
}
