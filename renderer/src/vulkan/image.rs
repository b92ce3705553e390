//! Images, and what each is being used for.

use std::cell::Cell;

use ash::vk::{self, AccessFlags2 as Access, ImageLayout as Layout, PipelineStageFlags2 as Stages};
use gpu_allocator::MemoryLocation;

use super::owned::{Memory, Owned};
use super::{Buffer, Commands, Device, Heap, Submission};
use crate::error::Result;

/// What an image is being used for, which gives its layout and its side of a barrier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageState {
    Nothing,
    Color,
    Depth,
    Sampled,
    /// Written by a compute shader, which may read it first.
    Stored,
    CopySource,
    CopyTarget,
    Present,
}

impl ImageState {
    pub(super) fn state(self) -> (Layout, Stages, Access) {
        match self {
            // A swapchain image is acquired for the transfer stage, so its barrier starts there.
            Self::Nothing => (Layout::UNDEFINED, Stages::TRANSFER, Access::NONE),
            Self::Color => (
                Layout::COLOR_ATTACHMENT_OPTIMAL,
                Stages::COLOR_ATTACHMENT_OUTPUT,
                Access::COLOR_ATTACHMENT_READ | Access::COLOR_ATTACHMENT_WRITE,
            ),
            Self::Depth => (
                Layout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
                Stages::EARLY_FRAGMENT_TESTS | Stages::LATE_FRAGMENT_TESTS,
                Access::DEPTH_STENCIL_ATTACHMENT_READ | Access::DEPTH_STENCIL_ATTACHMENT_WRITE,
            ),
            Self::Sampled => (
                Layout::SHADER_READ_ONLY_OPTIMAL,
                Stages::FRAGMENT_SHADER | Stages::COMPUTE_SHADER,
                Access::SHADER_READ,
            ),
            Self::Stored => (
                Layout::GENERAL,
                Stages::COMPUTE_SHADER,
                Access::SHADER_READ | Access::SHADER_WRITE,
            ),
            Self::CopySource => {
                (Layout::TRANSFER_SRC_OPTIMAL, Stages::TRANSFER, Access::TRANSFER_READ)
            }
            Self::CopyTarget => {
                (Layout::TRANSFER_DST_OPTIMAL, Stages::TRANSFER, Access::TRANSFER_WRITE)
            }
            Self::Present => (Layout::PRESENT_SRC_KHR, Stages::ALL_COMMANDS, Access::NONE),
        }
    }

    /// The barrier that takes a whole image from this use to the next.
    pub(super) fn barrier_to(
        self,
        next: Self,
        image: vk::Image,
        aspect: vk::ImageAspectFlags,
    ) -> vk::ImageMemoryBarrier2<'static> {
        let ((old, from_stages, from_access), (new, to_stages, to_access)) =
            (self.state(), next.state());
        vk::ImageMemoryBarrier2::default()
            .image(image)
            .subresource_range(range(aspect, 0, vk::REMAINING_ARRAY_LAYERS))
            .old_layout(old)
            .src_stage_mask(from_stages)
            .src_access_mask(from_access)
            .new_layout(new)
            .dst_stage_mask(to_stages)
            .dst_access_mask(to_access)
    }
}

#[derive(Clone, Copy)]
pub enum ImageShape {
    Flat([u32; 2]),
    /// Square layers: the side, and how many.
    Layers(u32, u32),
    Volume([u32; 3]),
    /// A square with this side, and four samples to a pixel.
    #[cfg(test)]
    Multisampled(u32),
}

pub struct Image {
    pub(super) view: Owned<vk::ImageView>,
    /// One for each layer of an attachment.
    pub(super) layer_views: Vec<Owned<vk::ImageView>>,
    pub(super) raw: Owned<vk::Image>,
    _memory: Memory,
    pub(super) extent: vk::Extent3D,
    pub(super) aspect: vk::ImageAspectFlags,
    layers: u32,
    /// As of the last command recorded. Commands are submitted in the order that they are recorded.
    pub(super) current: Cell<ImageState>,
}

impl Image {
    /// An image to draw into, and then to sample. Layers can be copied too.
    pub fn attachment(
        device: &Device,
        name: &'static str,
        shape: ImageShape,
        format: vk::Format,
    ) -> Result<Self> {
        use vk::ImageUsageFlags as Usage;
        let mut usage = match format {
            vk::Format::D16_UNORM | vk::Format::D32_SFLOAT => Usage::DEPTH_STENCIL_ATTACHMENT,
            _ => Usage::COLOR_ATTACHMENT,
        };
        if !matches!(shape, ImageShape::Flat(_)) {
            usage |= Usage::TRANSFER_SRC | Usage::TRANSFER_DST;
        }
        Self::written(device, name, shape, format, usage)
    }

    /// An image that a compute shader writes. It can be drawn over and copied too.
    pub fn storage(
        device: &Device,
        name: &'static str,
        size: [u32; 2],
        format: vk::Format,
    ) -> Result<Self> {
        use vk::ImageUsageFlags as Usage;
        Self::written(
            device,
            name,
            ImageShape::Flat(size),
            format,
            Usage::STORAGE | Usage::COLOR_ATTACHMENT | Usage::TRANSFER_SRC | Usage::TRANSFER_DST,
        )
    }

    fn written(
        device: &Device,
        name: &'static str,
        shape: ImageShape,
        format: vk::Format,
        usage: vk::ImageUsageFlags,
    ) -> Result<Self> {
        let mut image = Self::new(device, name, shape, format, 1, usage)?;
        for layer in 0..image.layers {
            let range = range(image.aspect, layer, 1);
            image.layer_views.push(view_of(
                &image.raw,
                name,
                vk::ImageViewType::TYPE_2D,
                format,
                range,
            )?);
        }
        Ok(image)
    }

    /// An image to sample, from its mips, finest first.
    pub fn texture(
        device: &Device,
        name: &'static str,
        shape: ImageShape,
        format: vk::Format,
        mips: &[&[u8]],
    ) -> Result<Self> {
        let image = Self::new(
            device,
            name,
            shape,
            format,
            mips.len() as u32,
            vk::ImageUsageFlags::TRANSFER_DST,
        )?;
        image.upload(mips)?;
        Ok(image)
    }

    /// Replaces a texture's mips, each with all its layers, and waits for that.
    pub fn upload(&self, mips: &[&[u8]]) -> Result<()> {
        let device = &self.raw.device;
        let stage = |mip: &&[u8]| Buffer::with(device, "texture staging", mip, Heap::Upload);
        let staging = mips.iter().map(stage).collect::<Result<Vec<_>>>()?;
        Submission::once(device, |commands| commands.replace_layers(self, 0..self.layers, &staging))
    }

    pub fn size(&self) -> [u32; 2] {
        [self.extent.width, self.extent.height]
    }

    /// Records a copy of the whole image into a buffer that has room for it.
    pub fn copy_to(&self, commands: &Commands, buffer: &Buffer) {
        commands.transition(&[(self, ImageState::CopySource)]);
        let (layout, region) = (Layout::TRANSFER_SRC_OPTIMAL, [self.region(0)]);
        // SAFETY: the image is in that layout, and both outlive the commands.
        unsafe {
            commands.device.raw().cmd_copy_image_to_buffer(
                commands.raw,
                *self.raw,
                layout,
                *buffer.raw,
                &region,
            )
        };
    }

    pub(super) fn region(&self, level: u32) -> vk::BufferImageCopy {
        let [width, height, depth] = [self.extent.width, self.extent.height, self.extent.depth]
            .map(|side| (side >> level).max(1));
        let layers = vk::ImageSubresourceLayers::default().aspect_mask(self.aspect);
        vk::BufferImageCopy::default()
            .image_subresource(layers.mip_level(level).layer_count(self.layers))
            .image_extent(vk::Extent3D { width, height, depth })
    }

    fn new(
        device: &Device,
        name: &'static str,
        shape: ImageShape,
        format: vk::Format,
        mips: u32,
        usage: vk::ImageUsageFlags,
    ) -> Result<Self> {
        use vk::{ImageType as Type, ImageViewType as View};
        let single = vk::SampleCountFlags::TYPE_1;
        let ([width, height, depth], layers, samples, image_type, view_type) = match shape {
            ImageShape::Flat([width, height]) => {
                ([width, height, 1], 1, single, Type::TYPE_2D, View::TYPE_2D)
            }
            ImageShape::Layers(side, layers) => {
                ([side, side, 1], layers, single, Type::TYPE_2D, View::TYPE_2D_ARRAY)
            }
            ImageShape::Volume(size) => (size, 1, single, Type::TYPE_3D, View::TYPE_3D),
            #[cfg(test)]
            ImageShape::Multisampled(side) => {
                ([side, side, 1], 1, vk::SampleCountFlags::TYPE_4, Type::TYPE_2D, View::TYPE_2D)
            }
        };
        let extent = vk::Extent3D { width, height, depth };
        let info = vk::ImageCreateInfo::default()
            .image_type(image_type)
            .format(format)
            .extent(extent)
            .mip_levels(mips)
            .array_layers(layers)
            .samples(samples)
            .usage(usage | vk::ImageUsageFlags::SAMPLED);
        device.check_image(name, &info)?;
        // SAFETY: the size is within the limits, and the new memory meets the image's requirements.
        let (raw, memory) = unsafe {
            let raw = device.own(name, device.raw().create_image(&info, None))?;
            let requirements = device.raw().get_image_memory_requirements(*raw);
            let memory = Memory::new(device, name, requirements, MemoryLocation::GpuOnly, false)?;
            device.raw().bind_image_memory(
                *raw,
                memory.allocation.memory(),
                memory.allocation.offset(),
            )?;
            (raw, memory)
        };
        let is_depth = usage.contains(vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT);
        let aspect =
            if is_depth { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR };
        Ok(Self {
            view: view_of(&raw, name, view_type, format, range(aspect, 0, layers))?,
            layer_views: Vec::new(),
            raw,
            _memory: memory,
            extent,
            aspect,
            layers,
            current: Cell::new(ImageState::Nothing),
        })
    }
}

fn range(aspect: vk::ImageAspectFlags, first_layer: u32, layers: u32) -> vk::ImageSubresourceRange {
    vk::ImageSubresourceRange::default()
        .aspect_mask(aspect)
        .level_count(vk::REMAINING_MIP_LEVELS)
        .base_array_layer(first_layer)
        .layer_count(layers)
}

fn view_of(
    image: &Owned<vk::Image>,
    name: &str,
    view_type: vk::ImageViewType,
    format: vk::Format,
    range: vk::ImageSubresourceRange,
) -> Result<Owned<vk::ImageView>> {
    let info = vk::ImageViewCreateInfo::default()
        .image(**image)
        .view_type(view_type)
        .format(format)
        .subresource_range(range);
    // SAFETY: the image has its memory, this format and these layers.
    image.device.own(name, unsafe { image.device.raw().create_image_view(&info, None) })
}
