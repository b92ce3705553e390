//! Culls, poses and draws a Stadium crowd with Vulkan compute and indirect draws.
//!
//! There are two layers. [`Renderer`] is safe, opens its own device and draws the whole picture:
//! crowd, scenery, shadows, light and anti-aliasing. Under it, [`crowd::CrowdRenderer`] records the
//! crowd's passes alone into a host's command buffer, for the host's views and attachments.
//!
//! ```no_run
//! # use stadium_renderer::*;
//! # use stadium_pack::{Pack, teams::PatternSheets};
//! # fn draw(pack: &Pack, art: &PatternSheets, people: &[&[stadium_controller::Record]], camera: Camera)
//! # -> Result<(), Error> {
//! let gpu = Gpu::headless(&GpuOptions::default())?;
//! let settings = Settings::new([1280, 720], 40_000);
//! let mut renderer = Renderer::new(gpu, pack, art, &Scenery::default(), &settings)?;
//! renderer.draw(&Frame::new(people, camera))?;
//! let picture = renderer.read_picture()?;
//! # Ok(())
//! # }
//! ```

pub mod crowd;
mod error;
mod frame;
mod lens;
mod picture;
pub mod raycast;
mod renderer;
mod scenery;
mod settings;
mod statistics;
#[cfg(test)]
mod tests;
mod view;
mod vulkan;

/// The crate of the API's Vulkan handles, for a host that has another version of it.
pub use ash;
/// The crate of [`Overlay`], likewise.
#[cfg(feature = "egui")]
pub use egui;
/// The crate of a window's handles, likewise.
pub use raw_window_handle;

use stadium_shaders as shaders;
pub use stadium_shaders::MAX_PEOPLE;

pub use crowd::decals::{Decal, DecalCounts, DecalId, Decals};
pub use error::Error;
pub use frame::{Colouring, Detail, Frame, Light};
pub use lens::Lens;
pub use picture::SkyMap;
pub use raycast as casts;
#[cfg(feature = "egui")]
pub use renderer::LoadingScreen;
pub use renderer::{Measurement, Renderer};
pub use settings::{Budgets, DrawPath, Quality, Settings};
pub use stadium_scenery::{
    Camera, Folding, Instance, Line, Material, MaterialId, Mesh, Picture, Scenery, SceneryError,
    Shape, ShapeId, ShapeLod, Surface, Vertex,
};
pub use statistics::{BufferUse, LodStatistics, Statistics, ViewStatistics};
#[cfg(feature = "egui")]
pub use vulkan::Overlay;
pub use vulkan::{DeviceReport, Gpu, GpuOptions, devices, validation_available};

/// The most pixels in a picture: 8192 by 8192. Each takes up to 77 bytes of the device's memory, and
/// 40 more with a lens, a plate and measurements. The device also limits each side, to no less than 4096.
pub const MAX_PIXELS: u64 = 1 << 26;
