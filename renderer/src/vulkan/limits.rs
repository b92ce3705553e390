//! Holds what is asked of a device to its limits, since going past one is undefined in Vulkan.

use ash::vk;

use super::Device;
use crate::error::{Error, Result, require};

/// [`Error::TooLarge`], unless what is asked is at most `most`.
pub fn within(
    what: &'static str,
    asked: impl Into<u64>,
    most: impl Into<u64>,
    unit: &'static str,
) -> Result<()> {
    let (asked, most) = (asked.into(), most.into());
    if asked > most { Err(Error::TooLarge { what, asked, most, unit }) } else { Ok(()) }
}

impl Device {
    /// For an attachment, or the far corner of a viewport in one.
    pub(crate) fn check_area(&self, what: &'static str, [width, height]: [u32; 2]) -> Result<()> {
        let (limits, [wide, high]) =
            (&self.shared.limits, self.shared.limits.max_viewport_dimensions);
        within(what, width, limits.max_framebuffer_width.min(wide), "pixels across")?;
        within(what, height, limits.max_framebuffer_height.min(high), "rows of pixels")
    }

    /// How near a pixel's centre a cull must let a triangle come, in pixels. The rasteriser snaps
    /// vertices to a grid, and the cull's arithmetic rounds in its own way.
    pub(crate) fn snapping_reach(&self) -> f32 {
        2.0 * 0.5f32.powi(self.shared.limits.sub_pixel_precision_bits as i32)
    }

    /// Whether few enough threads run in step for the compute rasteriser's narrow forms.
    pub(crate) fn has_narrow_subgroups(&self) -> bool {
        self.shared.subgroup_size <= crate::shaders::NARROW_SUBGROUP
    }

    /// For the commands of one indirect draw.
    pub(crate) fn check_draws(&self, what: &'static str, draws: u32) -> Result<()> {
        within(what, draws, self.shared.limits.max_draw_indirect_count, "draw commands")
    }

    /// For an image, whose format and uses have limits of their own.
    pub(super) fn check_image(&self, what: &'static str, info: &vk::ImageCreateInfo) -> Result<()> {
        let most = self.image_limits(info)?;
        for (asked, most, unit) in [
            (info.extent.width, most.max_extent.width, "pixels across"),
            (info.extent.height, most.max_extent.height, "rows of pixels"),
            (info.extent.depth, most.max_extent.depth, "slices"),
            (info.array_layers, most.max_array_layers, "layers"),
            (info.mip_levels, most.max_mip_levels, "mips"),
        ] {
            within(what, asked, most, unit)?;
        }
        let drawn_to =
            vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT;
        if info.usage.intersects(drawn_to) {
            self.check_area(what, [info.extent.width, info.extent.height])?;
        }
        Ok(())
    }

    /// For an attachment that a pipeline draws to, whose format and samples may be a host's choice.
    pub(super) fn check_attachment(
        &self,
        format: vk::Format,
        needs: vk::FormatFeatureFlags,
        samples: vk::SampleCountFlags,
    ) -> Result<()> {
        let has =
            format_features(&self.shared.host.instance, self.shared.host.physical_device, format);
        require!(has.contains(needs), "on this device the format {format:?} lacks {needs:?}");
        let counts = match needs {
            vk::FormatFeatureFlags::DEPTH_STENCIL_ATTACHMENT => {
                self.shared.limits.framebuffer_depth_sample_counts
            }
            _ => self.shared.limits.framebuffer_color_sample_counts,
        };
        require!(
            samples.as_raw().is_power_of_two() && counts.contains(samples),
            "this device cannot draw with {} samples to a pixel",
            samples.as_raw()
        );
        Ok(())
    }

    fn image_limits(&self, info: &vk::ImageCreateInfo) -> Result<vk::ImageFormatProperties> {
        let vk::ImageCreateInfo { format, image_type, tiling, usage, flags, .. } = *info;
        // SAFETY: the physical device is the instance's.
        let limits = unsafe {
            self.shared.host.instance.get_physical_device_image_format_properties(
                self.shared.host.physical_device,
                format,
                image_type,
                tiling,
                usage,
                flags,
            )
        };
        require!(
            !matches!(limits, Err(vk::Result::ERROR_FORMAT_NOT_SUPPORTED)),
            "on this device the format {format:?} lacks {usage:?}"
        );
        Ok(limits?)
    }
}

/// What an optimally tiled image of this format can be used for.
pub fn format_features(
    instance: &ash::Instance,
    device: vk::PhysicalDevice,
    format: vk::Format,
) -> vk::FormatFeatureFlags {
    // SAFETY: callers pass a device of the instance.
    unsafe { instance.get_physical_device_format_properties(device, format) }
        .optimal_tiling_features
}
