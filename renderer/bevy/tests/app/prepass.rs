//! The depth and the motion vectors that Bevy's effects read.

use std::sync::{Arc, Mutex};

use bevy::core_pipeline::prepass::{DepthPrepass, MotionVectorPrepass, ViewPrepassTextures};
use bevy::pbr::ScreenSpaceAmbientOcclusion;
use bevy::prelude::*;
use bevy::render::camera::TemporalJitter;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::{Render, RenderApp, RenderSystems};
use bevy_stadium::CrowdSettings;

use crate::stage::*;

const PROBE: &str = "
@group(0) @binding(0) var depth: texture_depth_2d;
@group(0) @binding(1) var motion: texture_2d<f32>;
@group(0) @binding(2) var<storage, read_write> copies: array<vec4f>;
@compute @workgroup_size(1) fn main(@builtin(workgroup_id) at: vec3u) {
    copies[at.y * textureDimensions(depth).x + at.x] =
        vec4(textureLoad(motion, at.xy, 0).xy, textureLoad(depth, at.xy, 0), 0.0);
}";

/// Each pixel's motion and depth in the last frame.
#[derive(Resource, Clone, Default)]
struct Probed(Arc<Mutex<Vec<[f32; 4]>>>);

fn probe(
    textures: Single<&ViewPrepassTextures>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    probed: Res<Probed>,
) {
    let source = ShaderModuleDescriptor { label: None, source: ShaderSource::Wgsl(PROBE.into()) };
    let pipeline = device.create_compute_pipeline(&RawComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &device.create_and_validate_shader_module(source),
        entry_point: None,
        compilation_options: default(),
        cache: None,
    });
    let size = u64::from(16 * SIZE.x * SIZE.y);
    let [copies, download] = [
        BufferUsages::STORAGE | BufferUsages::COPY_SRC,
        BufferUsages::MAP_READ | BufferUsages::COPY_DST,
    ]
    .map(|usage| {
        device.create_buffer(&BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        })
    });
    let entries = (
        textures.depth_view().unwrap(),
        textures.motion_vectors_view().unwrap(),
        copies.as_entire_binding(),
    );
    let group = device.create_bind_group(
        None,
        &pipeline.get_bind_group_layout(0).into(),
        &BindGroupEntries::sequential(entries),
    );
    let mut encoder = device.create_command_encoder(&default());
    let mut pass = encoder.begin_compute_pass(&default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &group, &[]);
    pass.dispatch_workgroups(SIZE.x, SIZE.y, 1);
    drop(pass);
    encoder.copy_buffer_to_buffer(&copies, 0, &download, 0, size);
    queue.submit([encoder.finish()]);
    download.slice(..).map_async(MapMode::Read, |mapped| mapped.unwrap());
    device.poll(PollType::wait_indefinitely()).unwrap();
    *probed.0.lock().unwrap() =
        bytemuck::pod_collect_to_vec(&download.slice(..).get_mapped_range());
}

#[test]
fn motion_vectors_follow_the_camera_by_the_crowds_depth_and_follow_people_who_move() {
    let probed = Probed::default();
    let mut stage = Stage::with(|app| {
        let probing = probe.after(RenderSystems::Render).before(RenderSystems::Cleanup);
        app.sub_app_mut(RenderApp).insert_resource(probed.clone()).add_systems(Render, probing);
    });
    let before = stage.facing_the_seat(4.0);
    let camera = stage.camera(before, (Msaa::Off, DepthPrepass, MotionVectorPrepass));
    let people = || {
        let pixels = probed
            .0
            .lock()
            .unwrap()
            .clone()
            .into_iter()
            .zip(0..)
            .filter(|(pixel, _)| pixel[2] > 0.0);
        Vec::from_iter(pixels.map(|([x, y, depth, _], at)| {
            (uvec2(at % SIZE.x, at / SIZE.x), depth, vec2(x, y) * SIZE.as_vec2())
        }))
    };
    for compute_raster in [32, 0] {
        stage.world().resource_mut::<CrowdSettings>().compute_raster = compute_raster;
        stage.world().entity_mut(camera).insert(before);
        stage.picture();
        assert!(people().iter().all(|(.., motion)| motion.length() < 0.02), "nothing moves");

        let after =
            before.with_translation(before.translation + before.right() * 0.1 + before.up() * 0.05);
        stage.world().entity_mut(camera).insert(after);
        stage.update();
        let lens = stage.world().get::<Camera>(camera).unwrap().clip_from_view();
        let then_from_now =
            lens * before.to_matrix().inverse() * after.to_matrix() * lens.inverse();
        assert!(people().len() > 10_000);
        for (pixel, depth, motion) in people() {
            let now = ((pixel.as_vec2() + 0.5) / SIZE.as_vec2() * 2.0 - 1.0) * vec2(1.0, -1.0);
            let expected = (now - then_from_now.project_point3(now.extend(depth)).truncate())
                * vec2(0.5, -0.5)
                * SIZE.as_vec2();
            assert!(motion.distance(expected) < 0.25, "{motion} at {pixel}, and not {expected}");
        }

        stage.play(4);
        let moving = people().iter().filter(|(.., motion)| motion.length() > 0.3).count();
        assert!(moving > 500, "{moving} pixels move");
    }
}

#[test]
fn jitter_shifts_the_crowd_as_it_does_bevys_meshes() {
    let mut stage = Stage::new();
    let place = stage.facing_the_seat(4.0);
    stage.block(place.translation + place.forward() * 2.0, Vec3::splat(0.3));
    let plain = stage.shoot(place, Msaa::Off);
    let shifted = stage.shoot(place, (Msaa::Off, TemporalJitter { offset: vec2(1.0, -1.0) }));
    // A pixel to the left, and one down.
    let step = SIZE.x as usize - 1;
    let likeness = decibels(&plain[..plain.len() - step].to_vec(), &shifted[step..].to_vec());
    assert!(likeness > decibels(&plain, &shifted) + 10.0, "{likeness} dB");
}

#[test]
fn bevys_ambient_occlusion_darkens_the_crowd() {
    let mut stage = Stage::new();
    let place = stage.facing_the_seat(4.0);
    let plain = stage.shoot(place, Msaa::Off);
    let occluded = stage.shoot(place, (Msaa::Off, ScreenSpaceAmbientOcclusion::default()));
    let shares = [darkened(&plain, &occluded), darkened(&occluded, &plain)];
    assert!(shares[0] > 0.001 && shares[1] == 0.0, "{shares:?}");
}
