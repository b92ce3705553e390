//! A small pack, a plain stand and a seeded crowd, for the tests to draw.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use glam::{Quat, Vec2, Vec3, vec3};
use stadium_assets::bake::{self, Selection};
use stadium_assets::pack::Pack;
use stadium_assets::teams::{PatternSheets, Teams};
use stadium_controller::{FaceId, ModelId, MotionId, PatternId, Record, SpectatorId};

use crate::*;

pub const SIZE: [u32; 2] = [256, 144];
pub const PEOPLE: u32 = 2000;
const SEATS_IN_A_ROW: u32 = 80;
const ROW_STEP: Vec3 = vec3(0.0, 0.35, -0.9);

/// A man who can hold a flag, and a child.
pub static PACK: LazyLock<Pack> = LazyLock::new(|| {
    bake::builtin(&Selection::models(&["fan_m03", "child_f01"]), &|_| {}).unwrap()
});
pub static SHEETS: LazyLock<PatternSheets> =
    LazyLock::new(|| Teams::default().paint(&PACK.catalogue));

pub const WIDE: Camera = Camera::new(vec3(9.0, 14.0, 34.0), vec3(0.0, 3.0, -10.0), 0.6);
pub const TELEPHOTO: Camera = Camera::new(vec3(20.0, 9.0, 110.0), vec3(0.0, 2.0, -3.0), 0.04);
/// At head height in a row, with the near plane through the neighbours.
pub const AMONG: Camera = Camera::new(vec3(0.02, 1.3, -0.75), vec3(4.0, 1.1, -1.2), 1.1);

/// Under validation, with calls that a test can make fail.
pub fn gpu() -> Gpu {
    let mut gpu = Gpu::headless(&GpuOptions { device: None, validate: true })
        .unwrap_or_else(|error| panic!("{error}"));
    gpu.device = gpu.device.changed(vulkan::faults::intercept);
    gpu
}

pub fn renderer(adjust: impl FnOnce(&mut Settings)) -> Renderer {
    let mut settings = Settings::new(SIZE, PEOPLE);
    adjust(&mut settings);
    Renderer::new(gpu(), &PACK, &SHEETS, &stand(), &settings).unwrap()
}

/// The renderer with the usual settings. It is shared, since a software driver is slow to start.
pub fn shared() -> MutexGuard<'static, Renderer> {
    static SHARED: LazyLock<Mutex<Renderer>> = LazyLock::new(|| Mutex::new(renderer(|_| {})));
    SHARED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Draws these people after a cut, unless `adjust` says otherwise.
pub fn shoot(
    renderer: &mut Renderer,
    people: &[Record],
    camera: Camera,
    adjust: impl FnOnce(&mut Frame),
) -> (Picture, Statistics) {
    let slices: Vec<_> = people.chunks(300).collect();
    let mut frame = Frame { cut: true, statistics: true, ..Frame::new(&slices, camera) };
    adjust(&mut frame);
    renderer.draw(&frame).unwrap_or_else(|error| panic!("{error}"));
    (renderer.read_picture().unwrap(), renderer.statistics().unwrap().clone())
}

/// How many pixels differ by more than `tolerance` in some channel.
pub fn differing(a: &Picture, b: &Picture, tolerance: u8) -> usize {
    assert_eq!(a.size, b.size);
    let differs =
        |(a, b): &(&[u8], &[u8])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > tolerance);
    a.rgba.chunks(4).zip(b.rgba.chunks(4)).filter(differs).count()
}

/// The mean of each square of so many pixels a side.
pub fn shrunk(picture: &Picture, side: u32) -> Picture {
    let size = picture.size.map(|length| length / side);
    let mean = |at: u32| {
        let (x, y, channel) = (at / 4 % size[0] * side, at / 4 / size[0] * side, at % 4);
        let byte = |n: u32| 4 * ((y + n / side) * picture.size[0] + x + n % side) + channel;
        let sum: u32 = (0..side * side).map(|n| u32::from(picture.rgba[byte(n) as usize])).sum();
        (sum / (side * side)) as u8
    };
    Picture { size, rgba: (0..4 * size[0] * size[1]).map(mean).collect() }
}

/// A number that depends on nothing but these two.
pub fn dice(id: u32, throw: u32) -> u32 {
    let mixed =
        (id.wrapping_mul(0x9e37_79b1) ^ throw.wrapping_mul(0x85eb_ca6b)).wrapping_mul(0xc2b2_ae35);
    (mixed ^ mixed >> 15).wrapping_mul(0x27d4_eb2f) >> 8
}

/// The man, in a motion and with its props.
pub fn person(id: u32, position: Vec3, motion: &str) -> Record {
    let motion = PACK.catalogue.motion(motion).unwrap();
    let props = PACK.catalogue.motions[motion.index()].props;
    assert!(PACK.catalogue.models[0].props.contains(props));
    Record { id: SpectatorId(id), position, body: [motion; 2], props, ..Record::default() }
}

/// People on the stand, in all sorts of motions. Every fifth waves a flag.
pub fn crowd(people: u32) -> Vec<Record> {
    let catalogue = &PACK.catalogue;
    let one = |id: u32| {
        let roll = |throw, sides: usize| dice(id, throw) as usize % sides;
        let mut record = person(id, seat(id), "cheer_flag");
        if !id.is_multiple_of(5) {
            record.model = ModelId(roll(0, 2) as u16);
            record.body = [1, 2].map(|throw| MotionId(roll(throw, catalogue.motions.len()) as u16));
            record.props = catalogue.motions[record.body[1].index()].props;
        }
        Record {
            yaw: (dice(id, 3) as u16 / 8).wrapping_sub(4096),
            palette: dice(id, 4) as u8,
            pattern: PatternId(roll(5, catalogue.patterns.len()) as u8),
            body_phase: [6, 7].map(|throw| dice(id, throw) as u16),
            face: [8, 9].map(|throw| FaceId(roll(throw, catalogue.faces.len()) as u8)),
            face_phase: [10, 11].map(|throw| dice(id, throw) as u8),
            gaze: [12, 13].map(|throw| dice(id, throw) as i16 / 4),
            body_weight: [0, 255, 255, dice(id, 14) as u8][roll(15, 4)],
            face_weight: dice(id, 16) as u8,
            ..record
        }
    };
    (0..people).map(one).collect()
}

fn seat(id: u32) -> Vec3 {
    let across = (id % SEATS_IN_A_ROW) as f32 - SEATS_IN_A_ROW as f32 / 2.0;
    Vec3::X * across * 0.55 + ROW_STEP * (id / SEATS_IN_A_ROW) as f32
}

/// A floor or a wall, from one corner and two sides.
pub fn add_quad(mesh: &mut Mesh, corner: Vec3, [a, b]: [Vec3; 2]) {
    let (first, normal) = (mesh.vertices.len() as u32, a.cross(b).normalize());
    let vertex = |position| Vertex { position, normal, uv: Vec2::ZERO, material: MaterialId(0) };
    mesh.vertices.extend([corner, corner + a, corner + a + b, corner + b].map(vertex));
    mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
}

/// Level ground in front of a raked stand, with a backrest for every seat.
pub fn stand() -> Scenery {
    let (mut fixed, mut backrest) = (Mesh::default(), Mesh::default());
    add_quad(&mut fixed, vec3(-25.0, 0.0, 0.38), [Vec3::Z * 20.0, Vec3::X * 50.0]);
    for row in 0..PEOPLE / SEATS_IN_A_ROW {
        let back = vec3(-25.0, 0.0, -0.52) + ROW_STEP * row as f32;
        add_quad(&mut fixed, back, [Vec3::Z * 0.9, Vec3::X * 50.0]);
        add_quad(&mut fixed, back, [Vec3::X * 50.0, Vec3::Y * ROW_STEP.y]);
    }
    add_quad(&mut backrest, vec3(-0.22, 0.4, -0.47), [Vec3::X * 0.44, Vec3::Y * 0.4]);
    let mut scenery = Scenery::new(vec![Material::new([150, 150, 145], 0.9)], fixed);
    scenery.shapes = vec![Shape::new(vec![ShapeLod::new(backrest, 0.0)])];
    scenery
        .instances
        .extend((0..PEOPLE).map(|id| Instance::new(ShapeId(0), seat(id), Quat::IDENTITY)));
    scenery.floodlights = vec![vec3(20.0, 25.0, 20.0), vec3(-20.0, 25.0, -20.0)];
    scenery
}
