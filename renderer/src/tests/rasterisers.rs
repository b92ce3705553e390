//! The compute rasteriser against the hardware's, as a host sees them: in its attachments.

use ash::vk;
use glam::camera::rh::{proj, view};
use glam::{Mat4, Vec2, Vec3, vec3};
use stadium_controller::Record;

use super::stage::*;
use crate::crowd::{CrowdConfig, CrowdFrame, CrowdRenderer, DepthOrder, HostDepth, View};
use crate::vulkan::{Buffer, Heap, Image, ImageShape, ImageState, Load, Submission};
use crate::*;

/// The viewport lies inside the attachments, and is no whole number of tiles.
const SIDE: u32 = 320;
const ORIGIN: [u32; 2] = [9, 21];
const VIEWPORT: [u32; 2] = [301, 283];
const COUNT: u32 = 480;

/// Each pixel of the attachments.
struct Drawn {
    depths: Vec<f32>,
    shadows: Vec<f32>,
    albedos: Vec<[u8; 4]>,
    normals: Vec<[u8; 4]>,
    velocities: Vec<Vec2>,
    statistics: Statistics,
}

struct Host {
    crowd: CrowdRenderer,
    /// The base pass's four, then the depth and the shadow map.
    images: Vec<Image>,
    order: DepthOrder,
    gpu: Gpu,
}

impl Host {
    fn new(int64_atomics: bool, order: DepthOrder) -> Self {
        let mut gpu = gpu();
        gpu.device = gpu.device.changed(|host| host.int64_atomics &= int64_atomics);
        let mut config = CrowdConfig::new(COUNT, Budgets::suggested(&PACK, COUNT, VIEWPORT));
        (config.depth.order, config.shadow_depth.order) = (order, order);
        config.base.normal = vk::Format::R8G8B8A8_UNORM;
        config.base.velocity = vk::Format::R32G32_SFLOAT;
        let formats = config.base.in_order().into_iter().chain([vk::Format::D32_SFLOAT; 2]);
        let image =
            |format| Image::attachment(&gpu.device, "host", ImageShape::Layers(SIDE, 1), format);
        let images = formats.map(|format| image(format).unwrap()).collect();
        Self {
            crowd: CrowdRenderer::new(&gpu.device, &PACK, &SHEETS, &config).unwrap(),
            images,
            order,
            gpu,
        }
    }

    /// The second of two frames, between which the people and the camera move.
    fn draw(
        &mut self,
        eye: Vec3,
        compute_raster: u32,
        colouring: Colouring,
        lends_depth: bool,
    ) -> Drawn {
        let [surfaces @ .., depth, shadow] = &self.images[..] else { unreachable!() };
        let surfaces = Vec::from_iter(surfaces.iter().map(|image| (image, Load::Clear)));
        let in_viewport = |matrix| {
            let mut view = View::new(matrix, VIEWPORT);
            view.origin = ORIGIN;
            view
        };
        let is_standard = self.order == DepthOrder::Standard;
        let planes = |near, far| if is_standard { (near, far) } else { (far, near) };
        let far_depth = f32::from(is_standard);
        let matrix = |eye| {
            let (first, second) = planes(0.1, 90.0);
            Mat4::from_scale(vec3(1.0, -1.0, 1.0))
                * proj::directx::perspective(0.7, 1.0, first, second)
                * view::look_at_mat4(eye, vec3(0.0, 1.5, -2.0), Vec3::Y)
        };
        let (first, second) = planes(0.0, 40.0);
        let cascades = [in_viewport(
            proj::directx::orthographic(-5.0, 5.0, -5.0, 5.0, first, second)
                * view::look_at_mat4(vec3(-5.0, 17.0, 8.0), Vec3::ZERO, Vec3::Y),
        )];
        for step in 0..2u16 {
            let later = |it: Record| Record {
                body_phase: it.body_phase.map(|at| at.wrapping_add(step * 400)),
                ..it
            };
            let people = Vec::from_iter(crowd(COUNT).into_iter().map(later));
            let mut camera = in_viewport(matrix(eye + Vec3::X * 0.02 * f32::from(step)));
            camera.jitter = Vec2::new(0.3, -0.2);
            let slices = [&people[..]];
            let frame = CrowdFrame {
                previous_clip_from_world: (step > 0).then(|| matrix(eye)),
                cascades: &cascades,
                compute_raster,
                colouring,
                ..CrowdFrame::new(0, &slices, camera)
            };
            let crowd = &mut self.crowd;
            Submission::once(&self.gpu.device, |commands| {
                let on_depth = |load, draw: &dyn Fn()| {
                    commands.render(&[], Some((depth, 0, load)), draw);
                    commands.transition(&[(depth, ImageState::Sampled)]);
                };
                on_depth(Load::Clear, &|| commands.clear_depth(depth, far_depth));
                if lends_depth {
                    crowd.begin(commands, &frame, &HostDepth::of_layer(depth), |_| {}).unwrap();
                    crowd.cull_early(commands, &camera, |_| {});
                    on_depth(Load::Keep, &|| crowd.draw_occluders(commands));
                    crowd.cull_late(commands, |_| {});
                } else {
                    crowd.prepare(commands, &frame, |_| {}).unwrap();
                }
                on_depth(Load::Keep, &|| crowd.draw_depth(commands, &camera));
                if lends_depth {
                    crowd.cull_shadows(commands, |_| {});
                }
                commands.render(&surfaces, Some((depth, 0, Load::Keep)), || {
                    crowd.draw_base(commands, &camera)
                });
                commands.render(&[], Some((shadow, 0, Load::Clear)), || {
                    commands.clear_depth(shadow, far_depth);
                    crowd.draw_shadow(commands, 0)
                });
                crowd.count(commands);
            })
            .unwrap();
        }
        self.gpu.validation_log.check().unwrap();
        Drawn {
            depths: self.read(4),
            shadows: self.read(5),
            albedos: self.read(0),
            normals: self.read(1),
            velocities: self.read(3),
            statistics: self.crowd.take_statistics(0).unwrap(),
        }
    }

    fn read<T: bytemuck::Pod>(&self, image: usize) -> Vec<T> {
        let download =
            Buffer::of::<T>(&self.gpu.device, "download", SIDE * SIDE, Heap::Download).unwrap();
        Submission::once(&self.gpu.device, |commands| {
            self.images[image].copy_to(commands, &download)
        })
        .unwrap();
        bytemuck::pod_collect_to_vec(&download.mapped()[..download.bytes as usize])
    }
}

const EYES: [Vec3; 3] = [vec3(0.1, 1.4, 0.5), vec3(1.0, 2.5, 4.0), vec3(4.0, 6.0, 16.0)];

/// The pixels in which one has a surface that the other lacks: a depth that differs by over a
/// thousandth.
fn holes(a: &[f32], b: &[f32]) -> usize {
    a.iter().zip(b).filter(|(a, b)| (*a - *b).abs() > 1e-3 * a.max(**b)).count()
}

fn decibels(a: &[[u8; 4]], b: &[[u8; 4]], covered: usize) -> f32 {
    let pairs = a.as_flattened().iter().zip(b.as_flattened());
    let squares: f32 = pairs.map(|(a, b)| f32::from(a.abs_diff(*b)).powi(2)).sum();
    10.0 * (255.0f32.powi(2) * 3.0 * covered as f32 / squares).log10()
}

#[test]
fn the_rasterisers_agree_and_meet_without_holes_at_any_threshold() {
    let mut host = Host::new(true, DepthOrder::Reversed);
    for eye in EYES {
        let hardware = host.draw(eye, 0, Colouring::Shaded, false);
        let chunks = host.draw(eye, 0, Colouring::Chunk, false).albedos;
        let covered = hardware.depths.iter().filter(|&&depth| depth > 0.0).count();
        let drawn = hardware.statistics.camera;
        assert!(covered > 10_000 && drawn.triangles_hardware == drawn.triangles_drawn);
        for threshold in [1, 4, 16, 1000] {
            let mixed = host.draw(eye, threshold, Colouring::Shaded, false);
            let what = format!("from {eye} at {threshold} pixels");
            let left = mixed.statistics.camera.triangles_hardware;
            assert!(threshold == 1 || left < drawn.triangles_drawn, "{what}");
            let holes =
                [holes(&hardware.depths, &mixed.depths), holes(&hardware.shadows, &mixed.shadows)];
            assert!(holes.iter().all(|&holes| holes <= covered / 10_000), "{what}: {holes:?}");
            assert!(decibels(&hardware.albedos, &mixed.albedos, covered) > 40.0, "{what}");
            assert!(decibels(&hardware.normals, &mixed.normals, covered) > 40.0, "{what}");
            let pixels = Vec2::from(VIEWPORT.map(|side| side as f32));
            let velocities = hardware.velocities.iter().zip(&mixed.velocities);
            let astray = velocities.filter(|(a, b)| ((*a - *b) * pixels).length() > 0.05).count();
            assert!(astray <= covered / 1000, "{what}: {astray} velocities differ");
        }
        // A pixel shows the same triangle if it is of the same chunk, and at the same depth.
        let computed = host.draw(eye, 1000, Colouring::Chunk, false);
        let differs = |&at: &usize| {
            (0..3).any(|channel| chunks[at][channel].abs_diff(computed.albedos[at][channel]) > 1)
                || (hardware.depths[at] - computed.depths[at]).abs() > 1e-4 * hardware.depths[at]
        };
        let others = (0..chunks.len()).filter(differs).count();
        assert!(others <= covered / 1000, "from {eye}, {others} of {covered} pixels differ");
        assert!(hardware.velocities.iter().any(|it| it.length() * VIEWPORT[0] as f32 > 0.5));
    }
}

#[test]
fn a_host_that_lends_its_depth_draws_the_same_from_less_in_either_order_and_without_64_bit_atomics()
{
    use DepthOrder::{Reversed, Standard};
    let mut pictures = Vec::new();
    for (int64_atomics, order) in [(true, Reversed), (false, Reversed), (true, Standard)] {
        let mut host = Host::new(int64_atomics, order);
        let [alone, lent] =
            [false, true].map(|lends| host.draw(EYES[0], 16, Colouring::Shaded, lends));
        assert!(alone.depths == lent.depths && alone.velocities == lent.velocities);
        assert!(lent.statistics.shadow_triangles_in() < alone.statistics.shadow_triangles_in());
        assert!(lent.statistics.camera.triangles_in < alone.statistics.camera.triangles_in);
        let (camera, cascade) = (alone.statistics.camera, alone.statistics.cascades[0]);
        assert_eq!(camera.triangles_hardware < camera.triangles_drawn, int64_atomics);
        assert!(cascade.triangles_hardware < cascade.triangles_drawn);
        let hardware = host.draw(EYES[0], 0, Colouring::Shaded, false);
        assert!(holes(&hardware.shadows, &alone.shadows) <= 3, "{order:?}");
        pictures.push(lent.albedos);
    }
    let covered = pictures[0].iter().filter(|albedo| albedo[3] > 0).count();
    assert!(decibels(&pictures[0], &pictures[2], covered) > 35.0, "the orders disagree");
}
