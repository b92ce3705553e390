//! Several cameras in a frame, from one `CrowdRenderer`.

use ash::vk;
use glam::Vec3;
use stadium_controller::Record;

use super::stage::*;
use crate::crowd::{CrowdConfig, CrowdFrame, CrowdRenderer, MAX_CAMERAS, View};
use crate::vulkan::{Buffer, Heap, Image, ImageShape, Load, Submission};
use crate::*;

const COUNT: u32 = 400;
const SIDE: u32 = 192;
const CAMERAS: [Camera; 2] = [WIDE, AMONG];

fn config(cameras: usize) -> CrowdConfig {
    let budgets = Budgets::suggested(&PACK, COUNT, [SIDE; 2]);
    CrowdConfig { cameras, cascades: 1, ..CrowdConfig::new(COUNT, budgets) }
}

/// Each camera has its own half of the attachments, and sees its own moment.
fn view(camera: usize, step: u16) -> (View, Vec<Record>) {
    let mut moved = CAMERAS[camera];
    moved.eye += Vec3::X * 0.01 * f32::from(step);
    let mut view = View::new(moved.view_projection(2.0), [SIDE, SIDE / 2]);
    view.origin = [0, camera as u32 * SIDE / 2];
    let ahead = 900 * step + 7000 * camera as u16;
    let later =
        |it: Record| Record { body_phase: it.body_phase.map(|at| at.wrapping_add(ahead)), ..it };
    (view, crowd(COUNT).into_iter().map(later).collect())
}

/// The words of each attachment after two frames, and the people that each camera saw. Each pass
/// is recorded for all the cameras before the next.
fn draw(gpu: &Gpu, shown: &[usize]) -> (Vec<Vec<u32>>, Vec<u32>) {
    let (device, config) = (&gpu.device, config(shown.len()));
    let crowd =
        std::cell::RefCell::new(CrowdRenderer::new(device, &PACK, &SHEETS, &config).unwrap());
    let each = |call: &dyn Fn(&mut CrowdRenderer, usize)| {
        for (at, &camera) in shown.iter().enumerate() {
            crowd.borrow_mut().select_camera(at).unwrap();
            call(&mut crowd.borrow_mut(), camera);
        }
    };
    let formats = config.base.in_order().into_iter().chain([vk::Format::D32_SFLOAT; 2]);
    let image = |format| Image::attachment(device, "host", ImageShape::Layers(SIDE, 1), format);
    let images = Vec::from_iter(formats.map(|format| image(format).unwrap()));
    let [surfaces @ .., depth, shadows] = &images[..] else { unreachable!() };
    let surfaces = Vec::from_iter(surfaces.iter().map(|image| (image, Load::Clear)));
    for step in 0..2 {
        Submission::once(device, |commands| {
            each(&|crowd, camera| {
                let (own, people) = view(camera, step);
                let (slices, mut cascade) = ([&people[..]], own);
                cascade.clip_from_world = glam::camera::rh::proj::directx::orthographic(
                    -20.0,
                    20.0,
                    -4.0 - camera as f32,
                    4.0,
                    9.0,
                    -9.0,
                );
                let cascades = [cascade];
                let frame = CrowdFrame {
                    previous_clip_from_world: (step > 0).then(|| view(camera, 0).0.clip_from_world),
                    cascades: &cascades,
                    ..CrowdFrame::new(0, &slices, own)
                };
                crowd.prepare(commands, &frame, |_| {}).unwrap();
            });
            commands.render(&[], Some((shadows, 0, Load::Clear)), || {
                each(&|crowd, _| crowd.draw_shadow(commands, 0))
            });
            commands.render(&[], Some((depth, 0, Load::Clear)), || {
                each(&|crowd, camera| crowd.draw_depth(commands, &view(camera, step).0))
            });
            commands.render(&surfaces, Some((depth, 0, Load::Keep)), || {
                each(&|crowd, camera| crowd.draw_base(commands, &view(camera, step).0))
            });
            each(&|crowd, _| crowd.count(commands));
        })
        .unwrap();
    }
    let read = |image: &Image| {
        let download = Buffer::of::<u32>(device, "download", SIDE * SIDE, Heap::Download).unwrap();
        Submission::once(device, |commands| image.copy_to(commands, &download)).unwrap();
        bytemuck::pod_collect_to_vec(&download.mapped()[..download.bytes as usize])
    };
    let seen = |at| {
        crowd.borrow_mut().select_camera(at).unwrap();
        crowd.borrow_mut().take_statistics(0).unwrap().camera.people
    };
    (images.iter().map(read).collect(), (0..shown.len()).map(seen).collect())
}

#[test]
fn each_camera_of_a_split_screen_draws_what_it_would_alone() {
    let gpu = gpu();
    let (together, seen) = draw(&gpu, &[0, 1]);
    assert_ne!(seen[0], seen[1]);
    for (camera, seen) in seen.into_iter().enumerate() {
        let (alone, seen_alone) = draw(&gpu, &[camera]);
        assert_eq!(seen_alone, [seen]);
        for (attachment, (alone, together)) in alone.iter().zip(&together).enumerate() {
            let [alone, together] =
                [alone, together].map(|words| words.chunks(words.len() / 2).nth(camera).unwrap());
            assert!(alone.iter().filter(|&&word| word != 0).count() > 100, "{attachment} is empty");
            assert!(alone == together, "attachment {attachment} of camera {camera} differs");
        }
    }
    gpu.validation_log.check().unwrap();
}

#[test]
fn more_cameras_share_the_pack_and_a_camera_that_is_not_there_is_refused() {
    let gpu = gpu();
    let make = |cameras| {
        let config = CrowdConfig { budgets: Budgets::least(&PACK, COUNT), ..config(cameras) };
        CrowdRenderer::new(&gpu.device, &PACK, &SHEETS, &config)
    };
    let bytes = |cameras| make(cameras).map(|_alive| gpu.device.allocated_bytes()).unwrap();
    assert!(bytes(2) - bytes(1) < PACK.bytes() / 4);
    assert!(make(2).unwrap().select_camera(2).is_err());
    assert!(make(0).is_err() && make(MAX_CAMERAS + 1).is_err());
}
