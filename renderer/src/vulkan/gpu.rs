//! Opening a device of our own.

use std::sync::Arc;

use ash::{khr, vk};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use super::adapter::{Adapter, DeviceReport};
use super::device::{Device, HostDevice, OwnDevice};
use super::instance::{Instance, ValidationLog};
use super::swapchain::{PresentHook, Surface};
use crate::error::{Error, Result};

/// Which device to open, and how.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GpuOptions {
    /// Part of the device's name, in any case. `None` takes the best.
    pub device: Option<String>,
    /// Turns on the validation layer with its synchronization checks. A finding is then an error.
    pub validate: bool,
}

/// An open device, to make a [`Renderer`](crate::Renderer) on.
pub struct Gpu {
    pub(crate) device: Device,
    pub(super) surface: Option<Arc<Surface>>,
    pub(super) before_present: Option<PresentHook>,
    pub(crate) validation_log: Arc<ValidationLog>,
    pub(crate) timestamp_bits: u32,
    pub(crate) pipeline_statistics: bool,
    report: DeviceReport,
}

impl Gpu {
    /// Opens a device that draws to memory.
    pub fn headless(options: &GpuOptions) -> Result<Self> {
        Self::open(Arc::new(Instance::new(options.validate, &[])?), None, options)
    }

    /// Opens a device that draws to a window, and keeps the window alive.
    pub fn for_window<W>(window: Arc<W>, options: &GpuOptions) -> Result<Self>
    where
        W: HasDisplayHandle + HasWindowHandle + Send + Sync + 'static,
    {
        let display = window.display_handle().map_err(|error| Error::Window(error.to_string()))?;
        let extensions = ash_window::enumerate_required_extensions(display.as_raw())?;
        let instance = Arc::new(Instance::new(options.validate, extensions)?);
        let surface = Surface::new(&instance, window)?;
        Self::open(instance, Some(surface), options)
    }

    /// Has `notify` called just before each present, and never for a frame that is not shown.
    /// This is the place for winit's `Window::pre_present_notify`.
    pub fn before_present(&mut self, notify: impl Fn() + Send + Sync + 'static) {
        self.before_present = Some(Arc::new(notify));
    }

    /// The device's name.
    pub fn name(&self) -> &str {
        &self.report.name
    }

    /// Whether it draws on the CPU.
    pub fn is_software(&self) -> bool {
        self.report.software
    }

    fn open(
        instance: Arc<Instance>,
        surface: Option<Surface>,
        options: &GpuOptions,
    ) -> Result<Self> {
        let adapter = Adapter::choose(&instance, surface.as_ref(), options.device.as_deref())?;
        // In software, anisotropic filtering costs more than the rest of a pass.
        let anisotropy = adapter.features.sampler_anisotropy != 0 && !adapter.report.software;
        let block_compression = adapter.features.texture_compression_bc != 0;
        let pipeline_statistics = adapter.features.pipeline_statistics_query != 0;
        let features = vk::PhysicalDeviceFeatures::default()
            .multi_draw_indirect(true)
            .draw_indirect_first_instance(true)
            .shader_int64(adapter.int64_atomics)
            .sampler_anisotropy(anisotropy)
            .texture_compression_bc(block_compression)
            .pipeline_statistics_query(pipeline_statistics);
        let mut features_12 = vk::PhysicalDeviceVulkan12Features::default()
            .shader_buffer_int64_atomics(adapter.int64_atomics)
            .draw_indirect_count(adapter.draw_indirect_count);
        let mut features_13 = vk::PhysicalDeviceVulkan13Features::default()
            .dynamic_rendering(true)
            .synchronization2(true);
        let mut extensions = Vec::new();
        extensions.extend(surface.is_some().then_some(khr::swapchain::NAME.as_ptr()));
        extensions
            .extend(adapter.portability_subset.then_some(khr::portability_subset::NAME.as_ptr()));
        let queues = [vk::DeviceQueueCreateInfo::default()
            .queue_family_index(adapter.queue_family)
            .queue_priorities(&[1.0])];
        let mut info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions)
            .enabled_features(&features)
            .push_next(&mut features_12)
            .push_next(&mut features_13);
        // On such a device, the shadow maps' sampler is a feature like any other.
        let mut portable = vk::PhysicalDevicePortabilitySubsetFeaturesKHR::default()
            .mutable_comparison_samplers(true);
        if adapter.portability_subset {
            info = info.push_next(&mut portable);
        }
        // SAFETY: the adapter has everything that is asked for.
        let raw = unsafe { instance.raw.create_device(adapter.raw, &info, None) }?;
        let host = HostDevice {
            instance: instance.raw.clone(),
            physical_device: adapter.raw,
            device: raw.clone(),
            // SAFETY: the device was made with this queue.
            queue: unsafe { raw.get_device_queue(adapter.queue_family, 0) },
            queue_family: adapter.queue_family,
            draw_indirect_count: adapter.draw_indirect_count,
            int64_atomics: adapter.int64_atomics,
            anisotropy,
            block_compression,
            debug_utils: instance.debug_utils,
        };
        Ok(Self {
            validation_log: instance.validation_log.clone(),
            device: Device::new(host, Some(OwnDevice { raw, _instance: instance }))?,
            surface: surface.map(Arc::new),
            before_present: None,
            timestamp_bits: adapter.timestamp_bits,
            pipeline_statistics,
            report: adapter.report,
        })
    }
}
