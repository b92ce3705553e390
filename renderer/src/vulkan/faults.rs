//! For tests: makes a device's calls fail, by standing between it and its driver.

use std::cell::Cell;
use std::sync::OnceLock;

use ash::vk;

use super::HostDevice;

/// A call that can be made to fail.
#[derive(Clone, Copy, PartialEq)]
pub enum Call {
    Allocate,
    Submit,
    Wait,
}

thread_local!(static FAILING: Cell<Option<(Call, vk::Result)>> = const { Cell::new(None) });
/// The validation layer's, which are the same for every device.
static REAL: OnceLock<ash::DeviceFnV1_0> = OnceLock::new();

/// Runs `body` with every such call of this thread failing, on devices that were [`intercept`]ed.
pub fn failing<T>(call: Call, result: vk::Result, body: impl FnOnce() -> T) -> T {
    FAILING.set(Some((call, result)));
    let outcome = body();
    FAILING.set(None);
    outcome
}

pub fn intercept(HostDevice { device, .. }: &mut HostDevice) {
    let real = REAL.get_or_init(|| device.fp_v1_0().clone());
    *device = ash::Device::from_parts_1_3(
        device.handle(),
        ash::DeviceFnV1_0 { allocate_memory, queue_submit, wait_for_fences, ..real.clone() },
        device.fp_v1_1().clone(),
        device.fp_v1_2().clone(),
        device.fp_v1_3().clone(),
    );
}

fn fault(call: Call) -> Option<vk::Result> {
    FAILING.get().filter(|(failing, _)| *failing == call).map(|(_, result)| result)
}

unsafe extern "system" fn allocate_memory(
    device: vk::Device,
    info: *const vk::MemoryAllocateInfo<'_>,
    callbacks: *const vk::AllocationCallbacks<'_>,
    memory: *mut vk::DeviceMemory,
) -> vk::Result {
    let real = REAL.wait().allocate_memory;
    // SAFETY: the arguments are the caller's.
    fault(Call::Allocate).unwrap_or_else(|| unsafe { real(device, info, callbacks, memory) })
}

unsafe extern "system" fn queue_submit(
    queue: vk::Queue,
    count: u32,
    submits: *const vk::SubmitInfo<'_>,
    fence: vk::Fence,
) -> vk::Result {
    let real = REAL.wait().queue_submit;
    // SAFETY: the arguments are the caller's.
    fault(Call::Submit).unwrap_or_else(|| unsafe { real(queue, count, submits, fence) })
}

/// It really waits first, since nothing runs on a device that is lost.
unsafe extern "system" fn wait_for_fences(
    device: vk::Device,
    count: u32,
    fences: *const vk::Fence,
    all: vk::Bool32,
    timeout: u64,
) -> vk::Result {
    // SAFETY: the arguments are the caller's.
    let result = unsafe { (REAL.wait().wait_for_fences)(device, count, fences, all, timeout) };
    fault(Call::Wait).unwrap_or(result)
}
