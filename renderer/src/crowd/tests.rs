//! The crowd's passes alone, used as a host would, against their reference implementations.

use std::mem::offset_of;

use bytemuck::Pod;
use glam::camera::rh::{proj, view};
use glam::{Mat4, Quat, Vec3, vec3};
use stadium_assets::skeleton::{self, Bone, Pose, Transform};
use stadium_assets::{figure, pack, teams};
use stadium_controller::{Flags, Record};

use super::*;
use crate::tests::stage::{PACK, SHEETS, SIZE, crowd, dice, gpu};
use crate::vulkan::{Buffer, Heap, Submission};
use crate::{Budgets, shaders};

fn read<T: Pod>(device: &Device, buffer: &Buffer) -> Vec<T> {
    let download = Buffer::of::<u8>(device, "download", buffer.bytes, Heap::Download).unwrap();
    Submission::once(device, |commands| commands.copy(buffer, &download, buffer.bytes)).unwrap();
    bytemuck::pod_collect_to_vec(download.mapped())
}

fn unpack_bone([xy, zw, x, y]: [u32; 4]) -> Transform {
    let rotation = bytemuck::cast::<_, [i16; 4]>([xy, zw]).map(|part| f32::from(part) / 32767.0);
    let steps = [x & 0x3f_ffff, y & 0x3f_ffff, x >> 22 | (y >> 22) << 10].map(|steps| steps as f32);
    Transform::new(
        Quat::from_array(rotation).normalize(),
        Vec3::from(steps) / vec3(262144.0, 262144.0, 65536.0) - 8.0,
    )
}

#[test]
fn poses_match_the_cpu_reference_within_2_mm() {
    let (gpu, mut people) = (gpu(), crowd(160));
    for (id, person) in (0..).zip(&mut people) {
        person.yaw = dice(id, 20) as u16;
        if id.is_multiple_of(7) {
            (person.body_phase, person.face_phase) = ([u16::MAX, 0], [0, u8::MAX]);
        }
    }
    let lods: Vec<u8> = (0..160).map(|id| id % 16).collect();
    let config = CrowdConfig::new(160, Budgets::most(&PACK, 160));
    let mut renderer = CrowdRenderer::new(&gpu.device, &PACK, &SHEETS, &config).unwrap();
    let slices = [&people[..]];
    let frame = CrowdFrame {
        detail: Detail::PerPerson(&lods),
        cull_people: false,
        ..CrowdFrame::new(0, &slices, View::new(Mat4::IDENTITY, SIZE))
    };
    Submission::once(&gpu.device, |commands| renderer.prepare(commands, &frame, |_| {}).unwrap())
        .unwrap();
    let placed = read::<shaders::Person>(&gpu.device, &renderer.buffers.people);
    let bones = read::<[u32; 4]>(&gpu.device, &renderer.buffers.bones);

    let (mut worst, mut tiers) = (0.0f32, Vec::new());
    for ((record, placed), lod) in people.iter().zip(placed).zip(lods) {
        let tier = PACK.lods_of(record.model)[usize::from(lod)].bones as usize;
        let body = record.body.map(|motion| PACK.body_clip(record.model, motion));
        let face = record.face.map(|face| PACK.face_clip(record.model, face));
        let (pose, rest) = (
            Pose::of_record(record, body.each_ref(), face.each_ref(), tier),
            PACK.skeleton_of(record.model),
        );
        for bone in Bone::all().take(tier) {
            // A vertex may be as far from its joint as a flag's tip is from the hand.
            for point in [Vec3::ZERO, Vec3::X, Vec3::Y].map(|reach| rest[bone] + reach * 0.8) {
                let expected =
                    Quat::from_rotation_y(record.yaw_radians()) * pose.carry(&rest, bone, point);
                worst = worst.max(
                    unpack_bone(bones[placed.first_bone as usize + bone.index()])
                        .point(point)
                        .distance(expected),
                );
            }
        }
        tiers.push(tier);
    }
    assert!(tiers.contains(&16) && tiers.iter().any(|&tier| tier >= skeleton::BONES), "{tiers:?}");
    assert!(worst < 0.002, "a point is {worst} m from its place");
    gpu.validation_log.check().unwrap();
}

#[test]
fn the_culls_keep_the_same_triangles_in_any_depth_order_and_either_way_up() {
    let (gpu, people) = (gpu(), crowd(160));
    let camera_from_world = view::look_at_mat4(vec3(0.0, 2.0, 6.0), Vec3::Y, Vec3::Y);
    let mut counts = Vec::new();
    for (order, [near, far]) in
        [(DepthOrder::Standard, [0.1, 90.0]), (DepthOrder::Reversed, [90.0, 0.1])]
    {
        let mut config = CrowdConfig::new(160, Budgets::most(&PACK, 160));
        config.depth.order = order;
        let mut renderer = CrowdRenderer::new(&gpu.device, &PACK, &SHEETS, &config).unwrap();
        for flip in [1.0, -1.0] {
            let projection = Mat4::from_scale(vec3(1.0, flip, 1.0))
                * proj::directx::perspective(0.6, 16.0 / 9.0, near, far);
            let slices = [&people[..]];
            let frame =
                CrowdFrame::new(1, &slices, View::new(projection * camera_from_world, SIZE));
            Submission::once(&gpu.device, |commands| {
                renderer.prepare(commands, &frame, |_| {}).unwrap();
                renderer.count(commands);
            })
            .unwrap();
            counts.push(renderer.take_statistics(1).unwrap().camera);
        }
    }
    assert!((10..80).contains(&counts[0].people) && counts[0].triangles_drawn > 1000, "{counts:?}");
    for count in &counts {
        assert_eq!(count.triangles_in, counts[0].triangles_in);
        assert!(count.triangles_drawn.abs_diff(counts[0].triangles_drawn) <= 3, "{counts:?}");
    }
    gpu.validation_log.check().unwrap();
}

/// Each field of a shader's struct starts where the named field of the host's does.
macro_rules! assert_same_layout {
    ($shader:ident = $host:ty: $($ours:ident $(= $theirs:ident)?),+) => {
        assert_eq!(size_of::<shaders::$shader>(), size_of::<$host>());
        $(assert_eq!(offset_of!(shaders::$shader, $ours), assert_same_layout!(@offset $host, $($theirs)? $ours));)+
    };
    (@offset $host:ty, $field:ident $($unused:ident)?) => { offset_of!($host, $field) };
}

#[test]
fn the_shaders_read_records_and_packs_as_they_are_laid_out() {
    assert_same_layout!(Record = Record: position, id, yaw_model = yaw, body, props_palette_pattern = props,
        card_flags = card, body_phase, face_phase_face = face_phase, gaze, weights_excitement = body_weight);
    assert_same_layout!(ModelRow = pack::ModelRow: centre, radius, skeleton, first_palette, palettes);
    assert_same_layout!(Lod = pack::Lod: error, bones, first_chunk, body_chunks, chunks, first_triangle,
        body_triangles, triangles, first_vertex);
    assert_same_layout!(Chunk = pack::Chunk: first_vertex, first_triangle, vertices_triangles = vertices, objects);
    assert_same_layout!(Joint = pack::Joint: position, parent);
    assert_same_layout!(Track = pack::Track: first_key, keys);
    assert_same_layout!(PatternRow = teams::PatternRow: primary, secondary, layers);
    assert_eq!(
        [
            shaders::LODS,
            shaders::BONES,
            shaders::PALETTE_SLOTS,
            shaders::CHUNK_VERTICES,
            shaders::CHUNK_TRIANGLES
        ],
        [
            pack::LODS,
            skeleton::BONES,
            figure::PALETTE_SLOTS,
            pack::CHUNK_VERTICES,
            pack::CHUNK_TRIANGLES
        ]
        .map(|it| it as u32)
    );
    assert_eq!(
        [shaders::POSITION_STEPS, shaders::PATTERN_STEPS],
        [pack::POSITION_STEPS, pack::PATTERN_STEPS]
    );
    assert_eq!(
        shaders::OUT_OF_THE_ROWS,
        u32::from(Flags::STAFF.0 | Flags::WALKING.0 | Flags::QUEUEING.0 | Flags::TO_POINT.0)
    );
    assert_eq!(
        [shaders::NO_PANEL, shaders::TELEPORTED],
        [pack::NO_PANEL, Flags::TELEPORTED.0.into()]
    );
}
