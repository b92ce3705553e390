//! A logical device with its queue and its memory: our own, or a host's.

use std::ffi::CString;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ash::{ext, vk};
use gpu_allocator::AllocationSizes;
use gpu_allocator::vulkan::{Allocator, AllocatorCreateDesc};

use super::adapter;
use super::instance::Instance;
use crate::error::{Error, Result};

/// Memory is taken from the driver in blocks of this size, or larger for one large resource.
const MEMORY_BLOCK: u64 = 64 << 20;

/// A Vulkan 1.3 device that a host made, with `dynamicRendering`, `synchronization2`,
/// `multiDrawIndirect` and `drawIndirectFirstInstance` turned on.
#[derive(Clone)]
#[non_exhaustive]
pub struct HostDevice {
    /// Its instance.
    pub instance: ash::Instance,
    /// What it was made from.
    pub physical_device: vk::PhysicalDevice,
    /// The device.
    pub device: ash::Device,
    /// A graphics and compute queue, which the pack is uploaded through.
    pub queue: vk::Queue,
    /// That queue's family. Command buffers are of this family too.
    pub queue_family: u32,
    /// Whether `drawIndirectCount` is on. Without it, plain multi-draw indirect is used.
    pub draw_indirect_count: bool,
    /// Whether `shaderInt64` and `shaderBufferInt64Atomics` are on. Without them, all of the camera's
    /// triangles go through the indirect draws.
    pub int64_atomics: bool,
    /// Whether `samplerAnisotropy` is on.
    pub anisotropy: bool,
    /// Whether `textureCompressionBC` is on. Without it, a compressed atlas is unpacked to upload.
    pub block_compression: bool,
    /// Whether the instance has `VK_EXT_debug_utils`, to name objects and passes with.
    pub debug_utils: bool,
}

impl HostDevice {
    /// One with none of the optional features.
    pub fn new(
        instance: ash::Instance,
        physical_device: vk::PhysicalDevice,
        device: ash::Device,
        queue: vk::Queue,
        queue_family: u32,
    ) -> Self {
        Self {
            instance,
            physical_device,
            device,
            queue,
            queue_family,
            draw_indirect_count: false,
            int64_atomics: false,
            anisotropy: false,
            block_compression: false,
            debug_utils: false,
        }
    }
}

/// The device that a [`CrowdRenderer`](crate::crowd::CrowdRenderer) lives on. Clones share it.
#[derive(Clone)]
pub struct Device {
    pub(crate) shared: Arc<Shared>,
}

pub(crate) struct Shared {
    pub(crate) host: HostDevice,
    pub(crate) limits: vk::PhysicalDeviceLimits,
    pub(crate) subgroup_size: u32,
    /// In bytes.
    pub(super) largest_buffer: u64,
    pub(super) largest_allocation: u64,
    pub(super) debug: Option<ext::debug_utils::Device>,
    pub(super) allocator: Arc<Mutex<Allocator>>,
    /// Last, so that the memory is freed before the device goes.
    _ours: Option<OwnDevice>,
}

/// Destroys a device that we made.
pub struct OwnDevice {
    pub raw: ash::Device,
    pub _instance: Arc<Instance>,
}

impl Drop for OwnDevice {
    fn drop(&mut self) {
        // SAFETY: every object holds the `Device` that holds this, so none is left.
        unsafe { self.raw.destroy_device(None) };
    }
}

impl Device {
    /// Borrows a host's device, unless it lacks what the crowd needs.
    ///
    /// # Safety
    ///
    /// The handles must be as [`HostDevice`] says, and outlive all that is made from the result.
    /// Nothing else may use the queue while a renderer is being made, or is preparing the first
    /// frame that has a decal. A renderer must outlive the commands that it records.
    pub unsafe fn borrow(host: HostDevice) -> Result<Self> {
        adapter::check_host(&host)?;
        Self::new(host, None)
    }

    pub(super) fn new(host: HostDevice, ours: Option<OwnDevice>) -> Result<Self> {
        let allocator = Allocator::new(&AllocatorCreateDesc {
            instance: host.instance.clone(),
            device: host.device.clone(),
            physical_device: host.physical_device,
            debug_settings: Default::default(),
            buffer_device_address: false,
            allocation_sizes: AllocationSizes::new(MEMORY_BLOCK, MEMORY_BLOCK),
        })
        .map_err(|error| Error::Memory { what: "the allocator", cause: error.to_string() })?;
        let mut memory = vk::PhysicalDeviceMaintenance3Properties::default();
        let mut buffers = vk::PhysicalDeviceMaintenance4Properties::default();
        let mut subgroups = vk::PhysicalDeviceSubgroupProperties::default();
        let mut all = vk::PhysicalDeviceProperties2::default()
            .push_next(&mut subgroups)
            .push_next(&mut memory)
            .push_next(&mut buffers);
        // SAFETY: the physical device is the instance's, and has Vulkan 1.3.
        unsafe { host.instance.get_physical_device_properties2(host.physical_device, &mut all) };
        let shared = Arc::new(Shared {
            limits: all.properties.limits,
            subgroup_size: subgroups.subgroup_size,
            largest_buffer: buffers.max_buffer_size,
            largest_allocation: memory.max_memory_allocation_size,
            debug: host
                .debug_utils
                .then(|| ext::debug_utils::Device::new(&host.instance, &host.device)),
            allocator: Arc::new(Mutex::new(allocator)),
            host,
            _ours: ours,
        });
        Ok(Self { shared })
    }

    /// The same device, described otherwise. Nothing has been made on it yet.
    #[cfg(test)]
    pub(crate) fn changed(self, change: impl FnOnce(&mut HostDevice)) -> Self {
        let Shared { mut host, _ours, .. } = Arc::into_inner(self.shared).expect("it is unused");
        change(&mut host);
        Self::new(host, _ours).expect("it was made once")
    }

    pub(super) fn raw(&self) -> &ash::Device {
        &self.shared.host.device
    }

    pub(super) fn lock_allocator(&self) -> MutexGuard<'_, Allocator> {
        self.shared.allocator.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The memory that everything made on it holds.
    pub(crate) fn allocated_bytes(&self) -> u64 {
        self.lock_allocator().generate_report().total_allocated_bytes
    }

    pub(crate) fn wait_idle(&self) -> Result<()> {
        // SAFETY: only the one renderer that owns the device calls this, and uses its queue.
        Ok(unsafe { self.raw().device_wait_idle() }?)
    }

    /// Names an object for debuggers and for the validation layer.
    pub(super) fn name(&self, object: impl vk::Handle, name: &str) {
        if let (Some(debug), Ok(name)) = (&self.shared.debug, CString::new(name)) {
            let info =
                vk::DebugUtilsObjectNameInfoEXT::default().object_handle(object).object_name(&name);
            // SAFETY: the object was just made on this device. A name that fails to stick is no loss.
            let _ = unsafe { debug.set_debug_utils_object_name(&info) };
        }
    }
}
