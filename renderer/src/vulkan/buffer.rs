//! Buffers.

use ash::vk;
use bytemuck::Pod;
use gpu_allocator::MemoryLocation;

use super::owned::{Memory, Owned};
use super::{Device, Submission, within};
use crate::error::Result;

/// Vulkan has no empty buffers, and a binding must hold one row of any table.
const LEAST_BYTES: u64 = 64;

/// Where a buffer lives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heap {
    /// In the device's own memory, for these uses besides copies.
    Device(vk::BufferUsageFlags),
    /// Where the host writes it, to be copied from.
    Upload,
    /// Where the host reads it, to be copied to.
    Download,
}

impl Heap {
    pub const UNIFORM: Self = Self::Device(vk::BufferUsageFlags::UNIFORM_BUFFER);
    /// Shaders only read it, as texels.
    pub const TABLE: Self = Self::Device(vk::BufferUsageFlags::UNIFORM_TEXEL_BUFFER);
    pub const STORAGE: Self = Self::storage_and(vk::BufferUsageFlags::UNIFORM_TEXEL_BUFFER);
    pub const VERTEX: Self = Self::Device(vk::BufferUsageFlags::VERTEX_BUFFER);
    pub const INDEX: Self = Self::Device(vk::BufferUsageFlags::INDEX_BUFFER);
    pub const WRITTEN_INDEX: Self = Self::storage_and(vk::BufferUsageFlags::INDEX_BUFFER);
    pub const INDIRECT: Self = Self::storage_and(vk::BufferUsageFlags::INDIRECT_BUFFER);

    const fn storage_and(usage: vk::BufferUsageFlags) -> Self {
        let storage = vk::BufferUsageFlags::STORAGE_BUFFER;
        Self::Device(vk::BufferUsageFlags::from_raw(storage.as_raw() | usage.as_raw()))
    }
}

pub struct Buffer {
    pub(super) raw: Owned<vk::Buffer>,
    memory: Memory,
    pub bytes: u64,
    /// The size of the values that it was made for.
    row_bytes: usize,
}

impl Buffer {
    /// Room for `count` values, with undefined contents.
    pub fn of<T>(
        device: &Device,
        name: &'static str,
        count: impl Into<u64>,
        heap: Heap,
    ) -> Result<Self> {
        use vk::BufferUsageFlags as Usage;
        let bytes = (count.into() * size_of::<T>() as u64).max(LEAST_BYTES).next_multiple_of(4);
        let (usage, location) = match heap {
            Heap::Device(usage) => {
                (usage | Usage::TRANSFER_SRC | Usage::TRANSFER_DST, MemoryLocation::GpuOnly)
            }
            Heap::Upload => (Usage::TRANSFER_SRC, MemoryLocation::CpuToGpu),
            Heap::Download => (Usage::TRANSFER_DST, MemoryLocation::GpuToCpu),
        };
        if usage.contains(Usage::STORAGE_BUFFER) {
            within(name, bytes, device.shared.limits.max_storage_buffer_range, "bytes")?;
        }
        within(name, bytes, device.shared.largest_buffer, "bytes")?;
        let info = vk::BufferCreateInfo::default().size(bytes).usage(usage);
        // SAFETY: the memory is new, and meets the new buffer's requirements.
        unsafe {
            let raw = device.own(name, device.raw().create_buffer(&info, None))?;
            let requirements = padded(device, device.raw().get_buffer_memory_requirements(*raw));
            let memory = Memory::new(device, name, requirements, location, true)?;
            device.raw().bind_buffer_memory(
                *raw,
                memory.allocation.memory(),
                memory.allocation.offset(),
            )?;
            Ok(Self { raw, memory, bytes, row_bytes: size_of::<T>() })
        }
    }

    /// A buffer that holds these values by the time that it is returned.
    pub fn with<T: Pod>(
        device: &Device,
        name: &'static str,
        values: &[T],
        heap: Heap,
    ) -> Result<Self> {
        let bytes: &[u8] = bytemuck::cast_slice(values);
        let mut buffer = Self::of::<T>(device, name, values.len() as u64, heap)?;
        let properties = buffer.memory.allocation.memory_properties();
        let coherent = properties.contains(vk::MemoryPropertyFlags::HOST_COHERENT);
        // Where the device shares the host's memory, no copy is needed.
        if let Some(mapped) = buffer.memory.allocation.mapped_slice_mut().filter(|_| coherent) {
            mapped[..bytes.len()].copy_from_slice(bytes);
        } else {
            let staging = Self::with(device, name, values, Heap::Upload)?;
            Submission::once(device, |commands| commands.copy(&staging, &buffer, buffer.bytes))?;
        }
        Ok(buffer)
    }

    /// A [`Heap::TABLE`] of these rows, with the name that shaders bind it by.
    pub fn table<T: Pod>(
        device: &Device,
        name: &'static str,
        rows: &[T],
    ) -> Result<(&'static str, Self)> {
        Ok((name, Self::with(device, name, rows, Heap::TABLE)?))
    }

    /// The same, from the bytes of rows of this size.
    pub fn table_of_bytes(
        device: &Device,
        name: &'static str,
        bytes: &[u8],
        row_bytes: usize,
    ) -> Result<(&'static str, Self)> {
        Ok((name, Self { row_bytes, ..Self::with(device, name, bytes, Heap::TABLE)? }))
    }

    /// A view whose texels are a row of one or two words, or else four words of a row.
    pub(super) fn texels(&self, name: &'static str) -> Result<Owned<vk::BufferView>> {
        let (format, texel_bytes) = match self.row_bytes {
            4 => (vk::Format::R32_UINT, 4),
            8 => (vk::Format::R32G32_UINT, 8),
            _ => (vk::Format::R32G32B32A32_UINT, 16),
        };
        let device = &self.raw.device;
        let most = device.shared.limits.max_texel_buffer_elements;
        within(name, self.bytes / texel_bytes, most, "texels")?;
        let info = vk::BufferViewCreateInfo::default().buffer(*self.raw).format(format);
        // SAFETY: every device has these formats for texel buffers, and the size was checked.
        device.own(name, unsafe {
            device.raw().create_buffer_view(&info.range(vk::WHOLE_SIZE), None)
        })
    }

    /// The contents of a [`Heap::Upload`] buffer that the device is not using.
    pub fn mapped_mut<T: Pod>(&mut self) -> &mut [T] {
        let bytes = self.memory.allocation.mapped_slice_mut().expect("upload buffers are mapped");
        bytemuck::cast_slice_mut(
            &mut bytes[..self.bytes as usize / size_of::<T>() * size_of::<T>()],
        )
    }

    /// The contents of a [`Heap::Download`] buffer that the device has finished with.
    pub fn mapped(&self) -> &[u8] {
        self.memory.allocation.mapped_slice().expect("download buffers are mapped")
    }
}

/// Vulkan may ask for no alignment at all, and the host reads mapped memory as structs. Whole pages
/// also keep a buffer apart from egui's images, which it allocates as if they were buffers.
fn padded(device: &Device, needs: vk::MemoryRequirements) -> vk::MemoryRequirements {
    let page = device.shared.limits.buffer_image_granularity.next_power_of_two().max(LEAST_BYTES);
    needs.alignment(needs.alignment.max(page)).size(needs.size.next_multiple_of(page))
}
