//! A command buffer with the fence that says when it is done.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ash::vk;

use super::owned::Owned;
use super::{Commands, Device, Stage};
use crate::error::Result;

/// Dropping it waits for its commands.
pub struct Submission {
    pub(super) pool: Owned<vk::CommandPool>,
    buffer: vk::CommandBuffer,
    done: Owned<vk::Fence>,
    /// After a submission that failed, nothing will ever signal the fence.
    submitted: AtomicBool,
}

impl Submission {
    pub fn new(device: &Device, name: &str) -> Result<Self> {
        let pool = vk::CommandPoolCreateInfo::default()
            .queue_family_index(device.shared.host.queue_family);
        // SAFETY: the family is the queue's, and the pool is new.
        unsafe {
            let pool = device.own(name, device.raw().create_command_pool(&pool, None))?;
            let info = vk::CommandBufferAllocateInfo::default()
                .command_pool(*pool)
                .command_buffer_count(1);
            let buffer = device.raw().allocate_command_buffers(&info)?[0];
            device.name(buffer, name);
            Ok(Self {
                pool,
                buffer,
                done: device.own(name, device.raw().create_fence(&Default::default(), None))?,
                submitted: AtomicBool::new(false),
            })
        }
    }

    /// Runs some copies after all earlier work and before all later work, and waits for them.
    pub fn once(device: &Device, record: impl FnOnce(&Commands)) -> Result<()> {
        let submission = Self::new(device, "copies")?;
        let commands = submission.begin()?;
        commands.barrier(&[Stage::Copy, Stage::Compute, Stage::Draw], &[Stage::Copy]);
        record(&commands);
        commands.barrier(&[Stage::Copy], &[Stage::Copy, Stage::Compute, Stage::Draw, Stage::Host]);
        submission.submit()?;
        submission.wait()
    }

    pub fn wait(&self) -> Result<()> {
        if self.submitted.load(Relaxed) {
            // SAFETY: the fence is the device's.
            unsafe { self.pool.device.raw().wait_for_fences(&[*self.done], true, u64::MAX) }?;
        }
        Ok(())
    }

    pub fn is_done(&self) -> Result<bool> {
        // SAFETY: the fence is the device's.
        Ok(unsafe { self.pool.device.raw().get_fence_status(*self.done) }?)
    }

    /// Waits for the last submission, and starts afresh.
    pub fn begin(&self) -> Result<Commands<'_>> {
        self.wait()?;
        let device = &self.pool.device;
        let info = vk::CommandBufferBeginInfo::default()
            .flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: the buffer is not pending.
        unsafe {
            device.raw().reset_command_pool(*self.pool, vk::CommandPoolResetFlags::empty())?;
            device.raw().begin_command_buffer(self.buffer, &info)?;
        }
        Ok(Commands { device, raw: self.buffer })
    }

    /// Runs what has been recorded and waits for it. The same [`Commands`] then record on.
    pub fn flush(&self) -> Result<()> {
        self.submit()?;
        self.begin().map(drop)
    }

    /// Submits what was recorded since [`Self::begin`].
    pub fn submit(&self) -> Result<()> {
        self.submit_with(vk::SubmitInfo::default())
    }

    /// The same, with the semaphores of `info`.
    pub(super) fn submit_with(&self, info: vk::SubmitInfo) -> Result<()> {
        let device = &self.pool.device;
        let buffers = [self.buffer];
        let info = info.command_buffers(&buffers);
        self.submitted.store(false, Relaxed);
        // SAFETY: the buffer is recording, the fence is idle, and nothing else uses the queue.
        unsafe {
            device.raw().end_command_buffer(self.buffer)?;
            device.raw().reset_fences(&[*self.done])?;
            device.raw().queue_submit(device.shared.host.queue, &[info], *self.done)?;
        }
        self.submitted.store(true, Relaxed);
        Ok(())
    }
}

impl Drop for Submission {
    fn drop(&mut self) {
        // If the device is lost, nothing is running on it either.
        let _ = self.wait();
    }
}
