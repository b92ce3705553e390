//! Handles and memory that are given back on drop.

use std::ops::Deref;

use ash::prelude::VkResult;
use ash::vk;
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::{Allocation, AllocationCreateDesc, AllocationScheme};

use super::{Device, within};
use crate::error::{Error, Result};

/// A handle that its device destroys.
pub trait Destroy: vk::Handle + Copy {
    /// # Safety
    ///
    /// It must be the device's, and no longer in use.
    unsafe fn destroy(self, device: &ash::Device);
}

macro_rules! destroyed_by {
    ($($handle:ident: $destroy:ident,)*) => {$(
        impl Destroy for vk::$handle {
            unsafe fn destroy(self, device: &ash::Device) {
                // SAFETY: the caller's promise is all that Vulkan asks.
                unsafe { device.$destroy(self, None) }
            }
        }
    )*};
}

destroyed_by! {
    Buffer: destroy_buffer,
    BufferView: destroy_buffer_view,
    CommandPool: destroy_command_pool,
    DescriptorPool: destroy_descriptor_pool,
    DescriptorSetLayout: destroy_descriptor_set_layout,
    Fence: destroy_fence,
    Image: destroy_image,
    ImageView: destroy_image_view,
    Pipeline: destroy_pipeline,
    PipelineLayout: destroy_pipeline_layout,
    QueryPool: destroy_query_pool,
    Sampler: destroy_sampler,
    Semaphore: destroy_semaphore,
    ShaderModule: destroy_shader_module,
}

pub struct Owned<T: Destroy> {
    handle: T,
    pub(super) device: Device,
}

impl Device {
    /// Takes over and names what a `create_*` call on this device returned.
    pub(super) fn own<T: Destroy>(&self, name: &str, made: VkResult<T>) -> Result<Owned<T>> {
        let handle = made?;
        self.name(handle, name);
        Ok(Owned { handle, device: self.clone() })
    }
}

impl<T: Destroy> Deref for Owned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.handle
    }
}

impl<T: Destroy> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: it was made on this device, and owners wait for the queue before they drop.
        unsafe { self.handle.destroy(self.device.raw()) }
    }
}

pub struct Memory {
    pub allocation: Allocation,
    device: Device,
}

impl Memory {
    pub fn new(
        device: &Device,
        name: &'static str,
        requirements: vk::MemoryRequirements,
        location: MemoryLocation,
        linear: bool,
    ) -> Result<Self> {
        within(name, requirements.size, device.shared.largest_allocation, "bytes")?;
        let allocation_scheme = AllocationScheme::GpuAllocatorManaged;
        let allocation = device
            .lock_allocator()
            .allocate(&AllocationCreateDesc {
                name,
                requirements,
                location,
                linear,
                allocation_scheme,
            })
            .map_err(|error| Error::Memory { what: name, cause: error.to_string() })?;
        Ok(Self { allocation, device: device.clone() })
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        // It can only fail for an allocation that is not this allocator's.
        let _ = self.device.lock_allocator().free(std::mem::take(&mut self.allocation));
    }
}
