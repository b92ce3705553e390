//! For tests: watches a device's calls or makes them fail, by standing between it and its driver.

use std::cell::{Cell, RefCell};
use std::sync::Mutex;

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
thread_local!(static WAITS: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) });
/// The validation layer's. They are the same for all the devices that are alive at once, but the
/// layer is unloaded after the last, so each new device gives them afresh.
static REAL: Mutex<Option<ash::DeviceFnV1_0>> = Mutex::new(None);

/// Runs `body` with every such call of this thread failing, on devices that were [`intercept`]ed.
pub fn failing<T>(call: Call, result: vk::Result, body: impl FnOnce() -> T) -> T {
    FAILING.set(Some((call, result)));
    let outcome = body();
    FAILING.set(None);
    outcome
}

/// Runs `body`, and returns how many semaphores each of its submissions waited for.
pub fn semaphore_waits(body: impl FnOnce()) -> Vec<u32> {
    WAITS.take();
    body();
    WAITS.take()
}

pub fn intercept(HostDevice { device, .. }: &mut HostDevice) {
    let real = device.fp_v1_0().clone();
    *REAL.lock().unwrap() = Some(real.clone());
    *device = ash::Device::from_parts_1_3(
        device.handle(),
        ash::DeviceFnV1_0 { allocate_memory, queue_submit, wait_for_fences, ..real },
        device.fp_v1_1().clone(),
        device.fp_v1_2().clone(),
        device.fp_v1_3().clone(),
    );
}

fn real() -> ash::DeviceFnV1_0 {
    REAL.lock().unwrap().clone().expect("a device was intercepted")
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
    let real = real().allocate_memory;
    // SAFETY: the arguments are the caller's.
    fault(Call::Allocate).unwrap_or_else(|| unsafe { real(device, info, callbacks, memory) })
}

unsafe extern "system" fn queue_submit(
    queue: vk::Queue,
    count: u32,
    submits: *const vk::SubmitInfo<'_>,
    fence: vk::Fence,
) -> vk::Result {
    let real = real().queue_submit;
    // SAFETY: the caller passes this many batches.
    let batches = unsafe { std::slice::from_raw_parts(submits, count as usize) };
    WAITS.with_borrow_mut(|waits| waits.extend(batches.iter().map(|it| it.wait_semaphore_count)));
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
    let result = unsafe { (real().wait_for_fences)(device, count, fences, all, timeout) };
    fault(Call::Wait).unwrap_or(result)
}
