//! Tests that draw, each under validation. They fail where there is no Vulkan.

mod atlas;
mod budgets;
mod culling;
mod edges;
mod faults;
mod motion;
mod occlusion;
#[cfg(target_os = "linux")]
mod presenting;
mod rasterisers;
pub mod stage;
