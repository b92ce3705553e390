//! The Vulkan layer, which holds all of the crate's `unsafe`.
//!
//! Every object has an owner that destroys it on drop. The crate-private wrappers rely on two
//! things that the compiler cannot check: an object outlives the commands that use it, since
//! whoever owns a queue waits for it before dropping anything; and shaders are given only indices
//! that were checked on the host.

#![allow(unsafe_code)]

mod adapter;
mod buffer;
mod commands;
mod device;
#[cfg(test)]
pub mod faults;
mod gpu;
#[cfg(test)]
mod host_commands;
mod host_depth;
mod image;
mod instance;
mod limits;
#[cfg(feature = "egui")]
mod overlay;
mod owned;
mod pipeline;
mod queries;
mod rendering;
mod sampler;
mod submission;
mod swapchain;
mod transfer;
#[cfg(all(test, target_os = "linux"))]
pub mod xvfb;

pub use adapter::{DeviceReport, devices};
pub use buffer::{Buffer, Heap};
pub use commands::{Commands, Stage};
pub use device::{Device, HostDevice};
pub use gpu::{Gpu, GpuOptions};
pub use host_depth::HostDepth;
pub use image::{Image, ImageShape, ImageState};
pub use instance::validation_available;
pub use limits::within;
#[cfg(feature = "egui")]
pub use overlay::{Overlay, OverlayPainter};
pub use pipeline::{DescriptorSet, Pass, Pipeline, Raster, Resource};
pub use queries::{PassTimer, TriangleCounter};
pub use rendering::Load;
pub use sampler::Sampler;
pub use submission::Submission;
pub use swapchain::Swapchain;
