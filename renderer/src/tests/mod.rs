//! Tests that draw, each under validation. They fail where there is no Vulkan.

mod atlas;
mod budgets;
mod culling;
mod edges;
mod faults;
mod layers;
mod lens;
mod lights;
mod lines;
mod motion;
mod multisampling;
mod occlusion;
#[cfg(target_os = "linux")]
mod presenting;
mod rasterisers;
mod scenery;
mod split_screen;
pub mod stage;
