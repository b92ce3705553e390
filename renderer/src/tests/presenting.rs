//! How frames reach a window.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use ash::vk;

use super::stage::*;
use crate::vulkan::faults::{Call, failing, intercept, semaphore_waits};
use crate::vulkan::xvfb::Window;
use crate::*;

fn in_a_window(before_present: impl Fn() + Send + Sync + 'static) -> Renderer {
    let options = GpuOptions { device: None, validate: true };
    let mut gpu = Gpu::for_window(Arc::new(Window::open(SIZE)), &options).unwrap();
    gpu.device = gpu.device.changed(intercept);
    gpu.before_present(before_present);
    Renderer::new(gpu, &PACK, &SHEETS, &Scenery::default(), &Settings::new(SIZE, 1)).unwrap()
}

#[test]
fn a_frame_is_submitted_before_the_blit_that_waits_for_the_windows_image() {
    let mut renderer = in_a_window(|| {});
    let waits = semaphore_waits(|| {
        (0..3).try_for_each(|_| renderer.draw(&Frame::new(&[], WIDE))).unwrap();
    });
    assert_eq!(waits, [0, 1, 0, 1, 0, 1]);
    renderer.finish().unwrap();
}

#[test]
fn the_window_is_notified_only_of_frames_that_are_presented() {
    static NOTICES: AtomicU32 = AtomicU32::new(0);
    let mut renderer = in_a_window(|| _ = NOTICES.fetch_add(1, Relaxed));
    let frame = Frame::new(&[], WIDE);
    renderer.draw(&frame).unwrap();
    assert_eq!(NOTICES.load(Relaxed), 1);

    renderer.resize([0, 0]).unwrap();
    renderer.draw(&frame).unwrap();
    renderer.resize(SIZE).unwrap();
    renderer.draw(&Frame { samples: 0, ..frame }).unwrap_err();
    failing(Call::Submit, vk::Result::ERROR_DEVICE_LOST, || renderer.draw(&frame)).unwrap_err();
    assert_eq!(NOTICES.load(Relaxed), 1);
}
