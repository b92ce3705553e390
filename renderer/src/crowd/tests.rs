//! The crowd's passes alone, used as a host would, against their reference implementations.

use std::mem::offset_of;

use bytemuck::Pod;
use glam::camera::rh::{proj, view};
use glam::{Mat4, Quat, Vec3, vec3};
use stadium_assets::skeleton::{self, Bone, Pose, Transform};
use stadium_assets::{figure, pack, teams};
use stadium_controller::venue::{SectionId, Venue};
use stadium_controller::{
    Crowd, Cut, Event, Flags, GazeTarget, Output, Record, Selection, SpectatorId, Team,
};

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
    let placed = read::<shaders::Person>(&gpu.device, &renderer.camera().buffers.people);
    let bones = read::<[u32; 4]>(&gpu.device, &renderer.camera().buffers.bones);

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

/// Where a record differs from another by more than a device's rounding can explain.
fn disagreement(ours: &Record, theirs: &Record) -> Option<&'static str> {
    let near = |a: u16, b: u16, steps| (a.wrapping_sub(b) as i16).unsigned_abs() <= steps;
    let bytes = |it: &Record| [it.body_weight, it.face_weight, it.excitement];
    let looks = |it: &Record| {
        (it.id, it.model, it.body, it.face, it.props, it.palette, it.pattern, it.card, it.flags)
    };
    let checks = [
        ("looks", looks(ours) == looks(theirs)),
        ("position", ours.position.distance(theirs.position) < 1e-4),
        ("yaw", near(ours.yaw, theirs.yaw, 1)),
        ("body", [0, 1].iter().all(|&n| near(ours.body_phase[n], theirs.body_phase[n], 2))),
        (
            "face",
            [0, 1].iter().all(|&n| {
                (ours.face_phase[n].wrapping_sub(theirs.face_phase[n]) as i8).unsigned_abs() <= 1
            }),
        ),
        ("gaze", [0, 1].iter().all(|&n| ours.gaze[n].abs_diff(theirs.gaze[n]) <= 2)),
        ("weights", bytes(ours).into_iter().zip(bytes(theirs)).all(|(a, b)| a.abs_diff(b) <= 1)),
    ];
    checks.into_iter().find(|check| !check.1).map(|check| check.0)
}

#[test]
fn the_device_evaluates_changes_as_the_controller_does_live_and_in_a_replay() {
    let builder = Crowd::builder(Venue::ballpark(1500)).catalogue(PACK.catalogue.clone());
    let (gpu, mut crowd) = (gpu(), builder.output(Output::Changes).threads(0).build().unwrap());
    let people = crowd.id_count() as u32;
    let config = CrowdConfig::new(people, Budgets::suggested(&PACK, people, SIZE));
    let mut renderer = CrowdRenderer::new(&gpu.device, &PACK, &SHEETS, &config).unwrap();
    let mut upload_bytes = |timed: stadium_controller::Frame| {
        let frame =
            CrowdFrame::timed(0, timed, View::new(Mat4::from_translation(Vec3::splat(1e4)), SIZE));
        Submission::once(&gpu.device, |commands| {
            renderer.prepare(commands, &frame, |_| {}).unwrap()
        })
        .unwrap();
        let records = read::<Record>(&gpu.device, &renderer.camera().buffers.records);
        for (id, theirs) in (0..people).map(SpectatorId).zip(&records) {
            match timed.record(id) {
                Some(ours) => assert_eq!(disagreement(&ours, theirs), None, "{ours:?}\n{theirs:?}"),
                None => assert!(!theirs.is_present()),
            }
        }
        renderer.camera().upload_bytes
    };

    crowd.keep_replay(60.0).unwrap();
    assert!(upload_bytes(crowd.frame()) > 80 * u64::from(people));
    crowd.post(Event::Interval).unwrap();
    for number in 0..40 {
        match number {
            15 => crowd.post(Event::play("home_run", Team::Home)).unwrap(),
            20 => drop(
                crowd
                    .cut(Cut::reacting(Selection::Section(SectionId(1)), "home_run", Team::Away))
                    .unwrap(),
            ),
            _ => crowd.aim(GazeTarget::Ball, vec3(number as f32 * 3.0 - 60.0, 9.0, 20.0)).unwrap(),
        }
        // Some frames are never drawn.
        if number % 4 != 3 {
            upload_bytes(crowd.frame());
        }
        crowd.step([0.007, 0.03, 1.913][number % 3]).unwrap();
    }
    assert!(crowd.finish().unwrap().walking_counts().walking > 20);
    upload_bytes(crowd.frame());
    crowd.step(1.0 / 60.0).unwrap();
    assert!(upload_bytes(crowd.finish().unwrap()) < 8 * u64::from(people));

    let mut replay = crowd.replay().unwrap();
    for time in [20.0, 12.345, 12.3, 0.0, 25.001] {
        upload_bytes(replay.at(time).unwrap());
    }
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
        [shaders::NO_PANEL, shaders::ABSENT, shaders::TELEPORTED],
        [pack::NO_PANEL, Flags::ABSENT.0.into(), Flags::TELEPORTED.0.into()]
    );
}
