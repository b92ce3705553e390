//! A window's surface and images. The finished picture is copied into them.

use std::sync::Arc;

use ash::{khr, vk};
use raw_window_handle::{HandleError, HasDisplayHandle, HasWindowHandle};

use super::instance::Instance;
use super::owned::Owned;
use super::{Device, Gpu, Image, ImageState, Submission};
use crate::error::{Error, Result};

/// A window that is out of sight may never give an image back. That frame is then not shown.
const PATIENCE_NANOSECONDS: u64 = 1_000_000_000;

pub type PresentHook = Arc<dyn Fn() + Send + Sync>;

pub struct Surface {
    raw: vk::SurfaceKHR,
    calls: khr::surface::Instance,
    _instance: Arc<Instance>,
    _window: Arc<dyn Send + Sync>,
}

impl Surface {
    pub fn new<W>(instance: &Arc<Instance>, window: Arc<W>) -> Result<Self>
    where
        W: HasDisplayHandle + HasWindowHandle + Send + Sync + 'static,
    {
        let refused = |error: HandleError| Error::Window(error.to_string());
        let display = window.display_handle().map_err(refused)?.as_raw();
        let handle = window.window_handle().map_err(refused)?.as_raw();
        // SAFETY: the instance has the display's extensions, and the surface keeps both alive.
        let raw = unsafe {
            ash_window::create_surface(&instance.entry, &instance.raw, display, handle, None)
        }?;
        let calls = khr::surface::Instance::new(&instance.entry, &instance.raw);
        Ok(Self { raw, calls, _instance: instance.clone(), _window: window })
    }

    pub fn is_served_by(&self, device: vk::PhysicalDevice, family: u32) -> bool {
        // SAFETY: the device is of the surface's instance, and has this family.
        unsafe {
            self.calls.get_physical_device_surface_support(device, family, self.raw) == Ok(true)
        }
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        // SAFETY: a swapchain holds its surface, so none is left.
        unsafe { self.calls.destroy_surface(self.raw, None) };
    }
}

/// One frame's copy into the window. It is a submission of its own, so that no other work waits
/// for the window's image.
struct Blit {
    submission: Submission,
    image_free: Owned<vk::Semaphore>,
}

/// Dropping it waits for the device.
pub struct Swapchain {
    raw: vk::SwapchainKHR,
    calls: khr::swapchain::Device,
    extent: vk::Extent2D,
    /// The size of the picture that the images were made for, until they stop suiting the window.
    made_for: Option<[u32; 2]>,
    /// Each has its own semaphore, since nothing says when a present is done with one.
    images: Vec<(vk::Image, Owned<vk::Semaphore>)>,
    /// One for each frame in flight, the oldest first.
    blits: Vec<Blit>,
    before_present: Option<PresentHook>,
    surface: Arc<Surface>,
    device: Device,
}

impl Swapchain {
    /// `None` for a device that has no window.
    pub fn of(gpu: &Gpu, frames_in_flight: usize) -> Result<Option<Self>> {
        let (device, Some(surface)) = (&gpu.device, &gpu.surface) else { return Ok(None) };
        let blit = |_| {
            Ok(Blit {
                submission: Submission::new(device, "window blit")?,
                image_free: semaphore(device, "window image free")?,
            })
        };
        Ok(Some(Self {
            raw: vk::SwapchainKHR::null(),
            calls: khr::swapchain::Device::new(&device.shared.host.instance, device.raw()),
            extent: vk::Extent2D::default(),
            made_for: None,
            images: Vec::new(),
            blits: (0..frames_in_flight).map(blit).collect::<Result<_>>()?,
            before_present: gpu.before_present.clone(),
            surface: Arc::clone(surface),
            device: device.clone(),
        }))
    }

    /// Shows a picture whose commands have been submitted, if the window has an image just now.
    pub fn show(&mut self, picture: &Image) -> Result<()> {
        self.blits[0].submission.wait()?;
        let Some(index) = self.acquire(picture.size())? else { return Ok(()) };
        self.blit(picture, index)?;
        self.blits.rotate_left(1);
        self.present(index)
    }

    fn acquire(&mut self, size: [u32; 2]) -> Result<Option<u32>> {
        // A window that was resized since the last frame gets a second try.
        for _ in 0..2 {
            if self.made_for != Some(size) && !self.rebuild(size)? {
                break;
            }
            // SAFETY: the oldest blit, which waited on the semaphore, is done.
            match unsafe {
                self.calls.acquire_next_image(
                    self.raw,
                    PATIENCE_NANOSECONDS,
                    *self.blits[0].image_free,
                    vk::Fence::null(),
                )
            } {
                Ok((index, _)) => return Ok(Some(index)),
                Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => self.made_for = None,
                Err(vk::Result::TIMEOUT | vk::Result::NOT_READY) => break,
                Err(result) => return Err(result.into()),
            }
        }
        Ok(None)
    }

    fn blit(&self, picture: &Image, index: u32) -> Result<()> {
        let Blit { submission, image_free } = &self.blits[0];
        let (image, filled) = &self.images[index as usize];
        let commands = submission.begin()?;
        let change = |from: ImageState, to| {
            let barrier = from.barrier_to(to, *image, vk::ImageAspectFlags::COLOR);
            commands.depend(&vk::DependencyInfo::default().image_memory_barriers(&[barrier]));
        };
        change(ImageState::Nothing, ImageState::CopyTarget);
        commands.stretch_onto(picture, *image, [self.extent.width, self.extent.height]);
        change(ImageState::CopyTarget, ImageState::Present);
        submission.submit_with(
            vk::SubmitInfo::default()
                .wait_semaphores(&[**image_free])
                .wait_dst_stage_mask(&[vk::PipelineStageFlags::TRANSFER])
                .signal_semaphores(&[**filled]),
        )
    }

    fn present(&mut self, index: u32) -> Result<()> {
        let (filled, chains, indices) = ([*self.images[index as usize].1], [self.raw], [index]);
        let info = vk::PresentInfoKHR::default()
            .wait_semaphores(&filled)
            .swapchains(&chains)
            .image_indices(&indices);
        if let Some(notify) = &self.before_present {
            notify();
        }
        // SAFETY: the blit that fills the image and signals the semaphore was submitted.
        match unsafe { self.calls.queue_present(self.device.shared.host.queue, &info) } {
            Ok(false) => {}
            Ok(true) | Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => self.made_for = None,
            Err(result) => return Err(result.into()),
        }
        Ok(())
    }

    /// Makes new images, unless the window has no size.
    fn rebuild(&mut self, size: [u32; 2]) -> Result<bool> {
        let (surface, physical) = (&self.surface, self.device.shared.host.physical_device);
        // SAFETY: the device was chosen for this surface.
        let (limits, formats) = unsafe {
            (
                surface.calls.get_physical_device_surface_capabilities(physical, surface.raw)?,
                surface.calls.get_physical_device_surface_formats(physical, surface.raw)?,
            )
        };
        let (least, most) = (limits.min_image_extent, limits.max_image_extent);
        let extent = match limits.current_extent.width {
            u32::MAX => vk::Extent2D {
                width: size[0].max(least.width).min(most.width),
                height: size[1].max(least.height).min(most.height),
            },
            _ => limits.current_extent,
        };
        if extent.width == 0 || extent.height == 0 {
            return Ok(false);
        }
        let format = formats
            .iter()
            .filter(|it| it.color_space == vk::ColorSpaceKHR::SRGB_NONLINEAR)
            .find(|it| matches!(it.format, vk::Format::B8G8R8A8_UNORM | vk::Format::R8G8B8A8_UNORM))
            .filter(|_| limits.supported_usage_flags.contains(vk::ImageUsageFlags::TRANSFER_DST))
            .ok_or_else(|| {
                Error::Window("it has no 8-bit format that can be copied to".to_owned())
            })?;
        let most_images =
            if limits.max_image_count == 0 { u32::MAX } else { limits.max_image_count };
        // The lowest bit is the opaque mode, where there is one.
        let alpha = 1 << limits.supported_composite_alpha.as_raw().trailing_zeros();
        // Any other says that the picture was drawn already turned.
        let upright = vk::SurfaceTransformFlagsKHR::IDENTITY;
        let can_be_upright = limits.supported_transforms.contains(upright);
        let info = vk::SwapchainCreateInfoKHR::default()
            .surface(surface.raw)
            .min_image_count((limits.min_image_count + 1).min(most_images))
            .image_format(format.format)
            .image_color_space(format.color_space)
            .image_extent(extent)
            .image_array_layers(1)
            .image_usage(vk::ImageUsageFlags::TRANSFER_DST)
            .pre_transform(if can_be_upright { upright } else { limits.current_transform })
            .composite_alpha(vk::CompositeAlphaFlagsKHR::from_raw(alpha))
            .present_mode(vk::PresentModeKHR::FIFO)
            .clipped(true)
            .old_swapchain(self.raw);

        self.device.wait_idle()?;
        // SAFETY: the surface allows all of this, and the old images are no longer in use.
        let images = unsafe {
            let new = self.calls.create_swapchain(&info, None)?;
            self.calls.destroy_swapchain(std::mem::replace(&mut self.raw, new), None);
            self.calls.get_swapchain_images(new)?
        };
        self.images.clear();
        for image in images {
            self.device.name(image, "window image");
            self.images.push((image, semaphore(&self.device, "window image filled")?));
        }
        (self.extent, self.made_for) = (extent, Some(size));
        Ok(true)
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        // If the device is lost, nothing is running on it either.
        let _ = self.device.wait_idle();
        // SAFETY: the device is idle, and a null handle is allowed.
        unsafe { self.calls.destroy_swapchain(self.raw, None) };
    }
}

fn semaphore(device: &Device, name: &str) -> Result<Owned<vk::Semaphore>> {
    // SAFETY: the call has no preconditions.
    device.own(name, unsafe {
        device.raw().create_semaphore(&vk::SemaphoreCreateInfo::default(), None)
    })
}
