//! The compiled shaders, and the Rust definitions of their structs and constants. See `build/`.

// Some definitions are only ever used by the shaders.
#![allow(dead_code, clippy::approx_constant)]

use std::mem::offset_of;

use ash::vk::DescriptorType;
use bytemuck::{Pod, Zeroable};

use crate::vulkan::{Binding, Shader};

include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
