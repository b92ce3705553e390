//! The host's own Vulkan: what an engine already has before it meets the crowd.

use std::error::Error;
use std::ffi::{CStr, c_char};

use ash::prelude::VkResult;
use ash::vk;
use stadium_renderer::crowd::HostDevice;

pub struct Engine {
    pub vulkan: HostDevice,
    pub command_buffer: vk::CommandBuffer,
    pool: vk::CommandPool,
    attachments: Vec<Attachment>,
    memory: Vec<vk::DeviceMemory>,
    _entry: ash::Entry,
}

/// An image that stays in the general layout, with a buffer to read it back through.
#[derive(Clone, Copy)]
pub struct Attachment {
    image: vk::Image,
    view: vk::ImageView,
    aspect: vk::ImageAspectFlags,
    extent: vk::Extent2D,
    download: vk::Buffer,
    mapped: *const u32,
}

impl Engine {
    pub fn new() -> Result<Self, Box<dyn Error>> {
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let features = vk::PhysicalDeviceFeatures::default()
            .multi_draw_indirect(true)
            .draw_indirect_first_instance(true);
        let mut newer = vk::PhysicalDeviceVulkan13Features::default()
            .dynamic_rendering(true)
            .synchronization2(true);
        // SAFETY: each call gets handles from the calls before it.
        unsafe {
            let entry = ash::Entry::load()?;
            // MoltenVK is hidden from an engine that does not ask for the portability extensions.
            let offered = entry.enumerate_instance_extension_properties(None)?;
            let portable = if_offered(&offered, ash::khr::portability_enumeration::NAME);
            let mut info = vk::InstanceCreateInfo::default()
                .application_info(&application)
                .enabled_extension_names(portable.as_slice());
            if portable.is_some() {
                info = info.flags(vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR);
            }
            let instance = entry.create_instance(&info, None)?;
            let physical_device =
                *instance.enumerate_physical_devices()?.first().ok_or("no Vulkan device")?;
            let families = instance.get_physical_device_queue_family_properties(physical_device);
            let draws = |family: &vk::QueueFamilyProperties| {
                family.queue_flags.contains(vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE)
            };
            let queue_family = families.iter().position(draws).ok_or("no graphics queue")? as u32;
            let queues = [vk::DeviceQueueCreateInfo::default()
                .queue_family_index(queue_family)
                .queue_priorities(&[1.0])];
            let offered = instance.enumerate_device_extension_properties(physical_device)?;
            let subset = if_offered(&offered, ash::khr::portability_subset::NAME);
            let info = vk::DeviceCreateInfo::default()
                .enabled_extension_names(subset.as_slice())
                .queue_create_infos(&queues)
                .enabled_features(&features)
                .push_next(&mut newer);
            let device = instance.create_device(physical_device, &info, None)?;
            let pool = device.create_command_pool(
                &vk::CommandPoolCreateInfo::default().queue_family_index(queue_family),
                None,
            )?;
            let info =
                vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            let command_buffer = device.allocate_command_buffers(&info)?[0];
            let queue = device.get_device_queue(queue_family, 0);
            let vulkan = HostDevice::new(instance, physical_device, device, queue, queue_family);
            Ok(Self {
                vulkan,
                command_buffer,
                pool,
                attachments: Vec::new(),
                memory: Vec::new(),
                _entry: entry,
            })
        }
    }

    /// The format has four bytes to a pixel.
    pub fn attachment(
        &mut self,
        format: vk::Format,
        [width, height]: [u32; 2],
    ) -> VkResult<Attachment> {
        use vk::{
            ImageAspectFlags as Aspect, ImageUsageFlags as Usage, MemoryPropertyFlags as Memory,
        };
        let (aspect, usage) = match format {
            vk::Format::D32_SFLOAT => (Aspect::DEPTH, Usage::DEPTH_STENCIL_ATTACHMENT),
            _ => (Aspect::COLOR, Usage::COLOR_ATTACHMENT),
        };
        let (device, extent) = (self.vulkan.device.clone(), vk::Extent2D { width, height });
        let image = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(extent.into())
            .mip_levels(1)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage | Usage::TRANSFER_SRC);
        let download = vk::BufferCreateInfo::default()
            .size(u64::from(4 * width * height))
            .usage(vk::BufferUsageFlags::TRANSFER_DST);
        let view = vk::ImageViewCreateInfo::default()
            .view_type(vk::ImageViewType::TYPE_2D)
            .format(format)
            .subresource_range(whole(aspect));
        // SAFETY: each object gets memory of its own that meets its requirements.
        unsafe {
            let (image, download) =
                (device.create_image(&image, None)?, device.create_buffer(&download, None)?);
            let memory =
                self.allocate(device.get_image_memory_requirements(image), Memory::DEVICE_LOCAL)?;
            device.bind_image_memory(image, memory, 0)?;
            let readable = Memory::HOST_VISIBLE | Memory::HOST_COHERENT;
            let memory =
                self.allocate(device.get_buffer_memory_requirements(download), readable)?;
            device.bind_buffer_memory(download, memory, 0)?;
            let mapped =
                device.map_memory(memory, 0, vk::WHOLE_SIZE, vk::MemoryMapFlags::empty())?.cast();
            let view = device.create_image_view(&view.image(image), None)?;
            let attachment = Attachment { image, view, aspect, extent, download, mapped };
            self.attachments.push(attachment);
            Ok(attachment)
        }
    }

    /// Records a frame, copies every attachment back, and waits.
    pub fn frame<T>(&self, record: impl FnOnce() -> T) -> VkResult<T> {
        let (device, commands, general) =
            (&self.vulkan.device, self.command_buffer, vk::ImageLayout::GENERAL);
        // SAFETY: the last frame was waited for, and each buffer has room for its image.
        unsafe {
            device.reset_command_pool(self.pool, vk::CommandPoolResetFlags::empty())?;
            device.begin_command_buffer(commands, &vk::CommandBufferBeginInfo::default())?;
            self.barrier(vk::ImageLayout::UNDEFINED);
            let recorded = record();
            for attachment in &self.attachments {
                let layers = vk::ImageSubresourceLayers::default()
                    .aspect_mask(attachment.aspect)
                    .layer_count(1);
                let region = vk::BufferImageCopy::default()
                    .image_subresource(layers)
                    .image_extent(attachment.extent.into());
                device.cmd_copy_image_to_buffer(
                    commands,
                    attachment.image,
                    general,
                    attachment.download,
                    &[region],
                );
            }
            self.barrier(general);
            device.end_command_buffer(commands)?;
            let submit =
                [vk::SubmitInfo::default().command_buffers(std::slice::from_ref(&commands))];
            device.queue_submit(self.vulkan.queue, &submit, vk::Fence::null())?;
            device.queue_wait_idle(self.vulkan.queue).map(|()| recorded)
        }
    }

    /// A render pass. Colours are cleared to 0, and depth to 1 unless there are colours.
    pub fn pass(&self, colors: &[Attachment], depth: Attachment, draw: impl FnOnce()) {
        let attach = |attachment: &Attachment| {
            let info = vk::RenderingAttachmentInfo::default().image_view(attachment.view);
            info.image_layout(vk::ImageLayout::GENERAL).load_op(vk::AttachmentLoadOp::CLEAR)
        };
        let far =
            vk::ClearValue { depth_stencil: vk::ClearDepthStencilValue { depth: 1.0, stencil: 0 } };
        let load = if colors.is_empty() {
            vk::AttachmentLoadOp::CLEAR
        } else {
            vk::AttachmentLoadOp::LOAD
        };
        let (colors, tested) = (
            Vec::from_iter(colors.iter().map(attach)),
            attach(&depth).load_op(load).clear_value(far),
        );
        let info = vk::RenderingInfo::default().render_area(depth.extent.into()).layer_count(1);
        // SAFETY: a frame is being recorded, and the attachments are in the general layout.
        unsafe {
            self.vulkan.device.cmd_begin_rendering(
                self.command_buffer,
                &info.color_attachments(&colors).depth_attachment(&tested),
            );
            draw();
            self.vulkan.device.cmd_end_rendering(self.command_buffer);
        }
        self.barrier(vk::ImageLayout::GENERAL);
    }

    /// An attachment's pixels after a frame, top row first.
    pub fn read(&self, attachment: Attachment) -> Vec<u32> {
        let pixels = attachment.extent.width * attachment.extent.height;
        // SAFETY: the buffer is mapped for as long as the engine lives, and the device is idle.
        unsafe { std::slice::from_raw_parts(attachment.mapped, pixels as usize) }.to_vec()
    }

    /// Everything after waits for everything before. A real engine would be more exact.
    fn barrier(&self, from: vk::ImageLayout) {
        let (stages, access) = (
            vk::PipelineStageFlags::ALL_COMMANDS,
            vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE,
        );
        let memory = [vk::MemoryBarrier::default().src_access_mask(access).dst_access_mask(access)];
        let images = Vec::from_iter(self.attachments.iter().map(|attachment| {
            let barrier = vk::ImageMemoryBarrier::default()
                .image(attachment.image)
                .subresource_range(whole(attachment.aspect));
            barrier
                .old_layout(from)
                .new_layout(vk::ImageLayout::GENERAL)
                .src_access_mask(access)
                .dst_access_mask(access)
        }));
        let (and_host, flags) =
            (stages | vk::PipelineStageFlags::HOST, vk::DependencyFlags::empty());
        // SAFETY: a frame is being recorded, outside a render pass.
        unsafe {
            self.vulkan.device.cmd_pipeline_barrier(
                self.command_buffer,
                stages,
                and_host,
                flags,
                &memory,
                &[],
                &images,
            )
        };
    }

    fn allocate(
        &mut self,
        needs: vk::MemoryRequirements,
        flags: vk::MemoryPropertyFlags,
    ) -> VkResult<vk::DeviceMemory> {
        let HostDevice { instance, physical_device, device, .. } = &self.vulkan;
        // SAFETY: the physical device is the instance's.
        let kinds = unsafe { instance.get_physical_device_memory_properties(*physical_device) }
            .memory_types;
        let suits = |&kind: &u32| {
            needs.memory_type_bits >> kind & 1 == 1
                && kinds[kind as usize].property_flags.contains(flags)
        };
        let kind = (0..32).find(suits).ok_or(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY)?;
        let info =
            vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(kind);
        // SAFETY: the device has this kind of memory.
        unsafe { device.allocate_memory(&info, None) }.inspect(|memory| self.memory.push(*memory))
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let device = &self.vulkan.device;
        // SAFETY: every frame was waited for, and the crowd's renderer was dropped first.
        unsafe {
            for attachment in &self.attachments {
                device.destroy_image_view(attachment.view, None);
                device.destroy_image(attachment.image, None);
                device.destroy_buffer(attachment.download, None);
            }
            self.memory.iter().for_each(|memory| device.free_memory(*memory, None));
            device.destroy_command_pool(self.pool, None);
            device.destroy_device(None);
            self.vulkan.instance.destroy_instance(None);
        }
    }
}

fn whole(aspect: vk::ImageAspectFlags) -> vk::ImageSubresourceRange {
    vk::ImageSubresourceRange::default().aspect_mask(aspect).level_count(1).layer_count(1)
}

fn if_offered(offered: &[vk::ExtensionProperties], name: &'static CStr) -> Option<*const c_char> {
    offered.iter().any(|it| it.extension_name_as_c_str() == Ok(name)).then_some(name.as_ptr())
}
