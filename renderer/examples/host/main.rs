//! A host that owns its device, command buffer, attachments, cascade and depth convention, and
//! records the crowd into its own frame and shadow map. It uses standard depth, and no
//! `drawIndirectCount`. It checks its picture, and prints it as text.

#![allow(unsafe_code)]

mod engine;

use std::error::Error;

use ash::vk;
use glam::camera::rh::{proj, view};
use glam::{Mat4, Quat, Vec3};
use stadium_assets::bake::{self, Selection};
use stadium_assets::teams::Teams;
use stadium_controller::{Crowd, Output, venue::Venue};
use stadium_renderer::Budgets;
use stadium_renderer::crowd::{
    Commands, CrowdConfig, CrowdFrame, CrowdRenderer, DepthOrder, Device, View,
};

use self::engine::Engine;

const SIZE: [u32; 2] = [192, 108];
const SHADOW_SIZE: [u32; 2] = [256, 256];

fn main() -> Result<(), Box<dyn Error>> {
    let pack = bake::builtin(&Selection::models(&["fan_m01"]), &|_| {})?;
    let sheets = Teams::default().paint(&pack.catalogue);
    let mut crowd = Crowd::builder(Venue::ballpark(300))
        .catalogue(pack.catalogue.clone())
        .spectators(300)
        .output(Output::Changes)
        .build()?;
    let people = crowd.id_count() as u32;

    let mut engine = Engine::new()?;
    let mut config = CrowdConfig::new(people, Budgets::suggested(&pack, people, SIZE));
    (config.cascades, config.frames_in_flight) = (1, 1);
    (config.depth.order, config.shadow_depth.order) = (DepthOrder::Standard, DepthOrder::Standard);
    config.base.normal = vk::Format::R8G8B8A8_UNORM;
    let shadow_map = engine.attachment(config.shadow_depth.format, SHADOW_SIZE)?;
    let depth = engine.attachment(config.depth.format, SIZE)?;
    let surfaces = config.base.in_order().map(|format| engine.attachment(format, SIZE));
    let surfaces = surfaces.into_iter().collect::<Result<Vec<_>, _>>()?;

    // SAFETY: the engine made the device as `HostDevice` asks, and is dropped last.
    let device = unsafe { Device::borrow(engine.vulkan.clone()) }?;
    let mut renderer = CrowdRenderer::new(&device, &pack, &sheets, &config)?;

    let crowd_frame = crowd.step(1.0 / 60.0)?;
    let fan = crowd_frame.people().next().ok_or("nobody came")?;
    let facing = Quat::from_rotation_y(fan.yaw_radians()) * Vec3::Z;
    let chest = fan.position + Vec3::Y * 0.8 - facing * 0.2;
    let camera = View::new(camera_matrix(chest + facing * 2.5, chest), SIZE);
    let cascades = [View::new(cascade_matrix(chest), SHADOW_SIZE)];
    let mut frame = CrowdFrame::timed(0, crowd_frame, camera);
    frame.cascades = &cascades;

    engine.frame(|| {
        // SAFETY: the engine is recording this buffer, outside a render pass.
        let commands = unsafe { Commands::borrow(&device, engine.command_buffer) };
        renderer.prepare(&commands, &frame, |_pass| {})?;
        engine.pass(&[], shadow_map, || renderer.draw_shadow(&commands, 0));
        engine.pass(&[], depth, || renderer.draw_depth(&commands, &camera));
        engine.pass(&surfaces, depth, || renderer.draw_base(&commands, &camera));
        Ok::<_, stadium_renderer::Error>(())
    })??;

    check(&engine.read(depth), &engine.read(surfaces[1]), &engine.read(shadow_map), facing);
    Ok(())
}

/// Vulkan's y points down, so the projection is flipped.
fn camera_matrix(eye: Vec3, target: Vec3) -> Mat4 {
    let flip = Mat4::from_scale(Vec3::new(1.0, -1.0, 1.0));
    let projection = proj::directx::perspective(0.7, SIZE[0] as f32 / SIZE[1] as f32, 0.1, 100.0);
    flip * projection * view::look_at_mat4(eye, target, Vec3::Y)
}

/// A shadow map may as well stay upside down.
fn cascade_matrix(middle: Vec3) -> Mat4 {
    let sun = middle + Vec3::new(0.1, 1.0, 0.1) * 20.0;
    proj::directx::orthographic(-4.0, 4.0, -4.0, 4.0, 0.0, 40.0)
        * view::look_at_mat4(sun, middle, Vec3::Z)
}

fn check(depths: &[u32], normals: &[u32], shadow_map: &[u32], to_camera: Vec3) {
    let facing = |normal: u32| {
        (Vec3::from_slice(&normal.to_le_bytes().map(f32::from)) / 127.5 - 1.0).dot(to_camera)
    };
    for row in normals.chunks(SIZE[0] as usize).step_by(4) {
        let shade = |&normal: &u32| {
            if normal == 0 {
                ' '
            } else {
                ['.', ':', '+', '#'][((facing(normal) * 4.0) as usize).min(3)]
            }
        };
        println!("{}", String::from_iter(row.iter().step_by(2).map(shade)));
    }
    let is_covered = |depth: u32| f32::from_bits(depth) < 1.0;
    let middle = |[width, height]: [u32; 2]| (height / 2 * width + width / 2) as usize;
    assert!(is_covered(depths[middle(SIZE)]), "the fan is in the middle of the picture");
    assert!(f32::from_bits(shadow_map[middle(SHADOW_SIZE)]) < 0.52, "and casts a shadow");
    let agree =
        depths.iter().zip(normals).all(|(&depth, &normal)| is_covered(depth) == (normal != 0));
    assert!(agree, "the base pass fills just what the prepass did");
    let seen =
        Vec::from_iter(normals.iter().filter(|normal| **normal != 0).map(|&normal| facing(normal)));
    assert!(seen.iter().sum::<f32>() > 0.3 * seen.len() as f32, "people are seen from outside");
}

#[test]
fn a_host_records_the_crowd_into_its_own_frame_and_shadow_map() -> Result<(), Box<dyn Error>> {
    main()
}
