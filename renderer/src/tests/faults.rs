//! Memory that runs out, a device that is lost, and what is past a device's limits.

use std::sync::Arc;

use ash::vk;
use glam::Vec3;

use super::stage::*;
use crate::crowd::{CrowdConfig, CrowdRenderer};
use crate::raycast::{CastMesh, Segment};
use crate::vulkan::faults::{Call, failing};
use crate::*;

const NO_MEMORY: vk::Result = vk::Result::ERROR_OUT_OF_DEVICE_MEMORY;
const LOST: vk::Result = vk::Result::ERROR_DEVICE_LOST;

#[test]
fn a_renderer_that_cannot_be_made_says_why_and_leaks_nothing() {
    for (call, result, words) in [
        (Call::Allocate, NO_MEMORY, "no GPU memory for"),
        (Call::Submit, NO_MEMORY, "no GPU memory for"),
        (Call::Submit, LOST, "device was lost"),
        (Call::Wait, LOST, "device was lost"),
    ] {
        let (gpu, settings) = (gpu(), Settings::new(SIZE, PEOPLE));
        let validation_log = Arc::clone(&gpu.validation_log);
        let made =
            failing(call, result, || Renderer::new(gpu, &PACK, &SHEETS, &stand(), &settings));
        let message = made.err().unwrap().to_string();
        assert!(message.contains(words), "{message}");
        validation_log.check().unwrap();
    }
}

#[test]
fn after_a_size_that_is_refused_a_smaller_one_draws_as_before() {
    let (mut renderer, people) = (shared(), crowd(200));
    let (before, _) = shoot(&mut renderer, &people, TELEPHOTO, |_| {});
    let refused = failing(Call::Allocate, NO_MEMORY, || renderer.resize([4096, 4096]));
    assert!(matches!(refused, Err(Error::Memory { .. })), "{refused:?}");
    renderer.resize(SIZE).unwrap();

    let refused = renderer.resize([8193, 8192]).unwrap_err().to_string();
    assert!(refused.contains("8193x8192") && refused.contains("67108864"), "{refused}");
    let refused = renderer.resize([1 << 20, 1]);
    assert!(matches!(refused, Err(Error::TooLarge { .. })), "{refused:?}");
    assert_eq!(differing(&before, &shoot(&mut renderer, &people, TELEPHOTO, |_| {}).0, 0), 0);
}

#[test]
fn after_a_frame_that_could_not_be_submitted_nothing_waits_for_it() {
    let (mut renderer, people) = (renderer(|_| {}), crowd(3));
    let slices = [&people[..]];
    let frame = Frame { statistics: true, ..Frame::new(&slices, WIDE) };
    let failed = failing(Call::Submit, NO_MEMORY, || renderer.draw(&frame));
    assert!(matches!(failed, Err(Error::Memory { .. })), "{failed:?}");
    let validation_log = Arc::clone(&renderer.gpu().validation_log);
    for later in [renderer.draw(&frame), renderer.read_picture().map(drop), renderer.finish()] {
        assert!(
            matches!(&later, Err(Error::Broken(cause)) if cause.contains("memory")),
            "{later:?}"
        );
    }
    validation_log.check().unwrap();
}

#[test]
fn casts_on_a_lost_device_fail_and_are_dropped_without_waiting() {
    let mut gpu = gpu();
    let caster = gpu.caster(&CastMesh::new(&Scenery::default()).unwrap()).unwrap();
    let mut cast = || gpu.cast(&caster, &[Segment { start: Vec3::Y, end: Vec3::ZERO }]);
    assert!(matches!(failing(Call::Submit, LOST, &mut cast), Err(Error::DeviceLost)));
    let casts = cast().unwrap();
    assert!(matches!(failing(Call::Wait, LOST, || casts.wait()), Err(Error::DeviceLost)));
}

#[test]
fn attachments_that_the_device_cannot_draw_to_are_refused() {
    let gpu = gpu();
    let refusal = |spoil: fn(&mut CrowdConfig)| {
        let mut config = CrowdConfig::new(1, Budgets::most(&PACK, 1));
        spoil(&mut config);
        CrowdRenderer::new(&gpu.device, &PACK, &SHEETS, &config).err().unwrap().to_string()
    };
    let message = refusal(|config| config.base.normal = vk::Format::BC5_UNORM_BLOCK);
    assert!(message.contains("BC5_UNORM_BLOCK lacks COLOR_ATTACHMENT"), "{message}");
    let message = refusal(|config| config.samples = vk::SampleCountFlags::TYPE_64);
    assert!(message.contains("64 samples"), "{message}");
    gpu.validation_log.check().unwrap();
}
