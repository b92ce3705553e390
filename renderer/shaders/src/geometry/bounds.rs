//! Boxes for occlusion culling: one for each bone of a chunk, and one for each motion.
//!
//! A skinned vertex is a weighted mean of where its bones take it. So if each bone has a box round
//! the vertices that it moves, whatever holds the posed boxes holds the mesh.

use glam::{IVec3, Mat3A, Vec3A, Vec4};
use rayon::prelude::*;
use stadium_controller::{ModelId, MotionId};
use stadium_pack::skeleton::{BONES, Bone, Pose, Skeleton, Transform};
use stadium_pack::{POSITION_STEPS, Pack, SkinVertex};

use crate::{OBJECTS, PackedBox};

/// For the rounding of bones and of positions far from the origin, in [`POSITION_STEPS`]: 2 mm.
const ROUNDING: i32 = 16;
/// A motion is tried at each key, and at no fewer phases than this.
const LEAST_PHASES: usize = 32;
/// For the arcs between those phases, in metres.
const BETWEEN_PHASES: f32 = 0.03;

const EMPTY: [Vec3A; 2] = [Vec3A::splat(1e9), Vec3A::splat(-1e9)];

fn union([low, high]: [Vec3A; 2], [other_low, other_high]: [Vec3A; 2]) -> [Vec3A; 2] {
    [low.min(other_low), high.max(other_high)]
}

/// Appends a box for each bone that moves any of these vertices.
pub fn add_bone_boxes(vertices: &[SkinVertex], boxes: &mut Vec<PackedBox>) {
    let (mut corners, mut used) = ([[IVec3::MAX, IVec3::MIN]; BONES], 0u128);
    for &SkinVertex { position: [x, y, z], bones, weights, .. } in vertices {
        let position = IVec3::new(x.into(), y.into(), z.into());
        for influence in 0..4 {
            if weights[influence] > 0 {
                let [low, high] = &mut corners[usize::from(bones[influence])];
                (*low, *high) = (low.min(position), high.max(position));
                used |= 1 << bones[influence];
            }
        }
    }
    while used != 0 {
        let bone = used.trailing_zeros();
        used &= used - 1;
        let [low, high] = corners[bone as usize];
        let (centre, half_size) = ((low + high) / 2, (high - low) / 2 + 1 + ROUNDING);
        let pair = |low: i32, high: i32| (low & 0xffff | high << 16) as u32;
        boxes.push(PackedBox {
            centre_xy: pair(centre.x, centre.y),
            centre_z_bone: pair(centre.z, bone as i32),
            half_size_xy: pair(half_size.x, half_size.y),
            half_size_z: half_size.z as u32,
        });
    }
}

/// Its bone, and its lowest and highest corners in metres.
pub fn unpack_box(packed: &PackedBox) -> (Bone, [Vec3A; 2]) {
    let [x, y, z, bone, wide, high, deep, _]: [u16; 8] = bytemuck::cast(*packed);
    let centre = Vec3A::new((x as i16).into(), (y as i16).into(), (z as i16).into());
    let half_size = Vec3A::new(wide.into(), high.into(), deep.into());
    (
        Bone(bone as u8),
        [(centre - half_size) / POSITION_STEPS, (centre + half_size) / POSITION_STEPS],
    )
}

/// By object and bone: a box at rest round all that the bone moves.
#[derive(Clone)]
pub struct RestBoxes(Vec<[Vec3A; 2]>);

impl Default for RestBoxes {
    fn default() -> Self {
        Self(vec![EMPTY; OBJECTS as usize * BONES])
    }
}

impl RestBoxes {
    /// Adds a chunk's boxes to each object whose bit is set.
    pub fn add(&mut self, objects: u32, boxes: &[PackedBox]) {
        for object in (0..OBJECTS as usize).filter(|object| objects >> object & 1 == 1) {
            for (bone, corners) in boxes.iter().map(unpack_box) {
                let whole = &mut self.0[object * BONES + bone.index()];
                *whole = union(*whole, corners);
            }
        }
    }

    pub fn include(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, &other)| *own = union(*own, other));
    }
}

/// A piece of an object that one bone carries: a box, and a ball round the box.
struct Part {
    object: usize,
    bone: Bone,
    /// From the bone's joint.
    centre: Vec3A,
    half_size: Vec3A,
    radius: f32,
}

/// By skeleton, body motion and object, the corners of a box in the person's space that holds the
/// object throughout the motion, with any gaze and any face.
pub fn motion_boxes(pack: &Pack, skeletons: &[RestBoxes]) -> Vec<[Vec4; 2]> {
    let motions = pack.catalogue.motions.len();
    let of_skeleton = |(skeleton, rest_boxes): (usize, &RestBoxes)| {
        let Some(model) = pack.models.iter().position(|it| it.skeleton as usize == skeleton) else {
            return vec![[EMPTY; OBJECTS as usize]; motions];
        };
        let model = ModelId(model as u16);
        let parts = parts(pack, skeleton, &pack.skeleton_of(model), rest_boxes);
        let of_motion = |motion| sweep(pack, model, MotionId(motion as u16), &parts);
        (0..motions).into_par_iter().map(of_motion).collect()
    };
    let boxes: Vec<Vec<_>> = skeletons.par_iter().enumerate().map(of_skeleton).collect();
    let widened = |[low, high]: [Vec3A; 2]| {
        [(low - BETWEEN_PHASES).extend(0.0), (high + BETWEEN_PHASES).extend(0.0)]
    };
    boxes.into_iter().flatten().flatten().map(widened).collect()
}

fn sweep(
    pack: &Pack,
    model: ModelId,
    motion: MotionId,
    parts: &[Part],
) -> [[Vec3A; 2]; OBJECTS as usize] {
    let clip = pack.body_clip(model, motion);
    let keyed = clip.frames.len() - 1;
    let spans = keyed * LEAST_PHASES.div_ceil(keyed);
    let mut boxes = [EMPTY; OBJECTS as usize];
    for step in 0..=spans {
        let pose = match spans == keyed {
            true => Pose::from_local(BONES, |bone| clip.frames[step][bone.index()]),
            false => Pose::of_clip(&clip, step as f32 / spans as f32),
        };
        for part in parts {
            let Transform { rotation, translation } = pose[part.bone];
            let turn = Mat3A::from_quat(rotation);
            let centre = turn * part.centre + Vec3A::from(translation);
            let reach = turn.abs() * part.half_size + part.radius;
            boxes[part.object] = union(boxes[part.object], [centre - reach, centre + reach]);
        }
    }
    boxes
}

/// The gaze turns the head and the neck any way at all, so what they carry becomes a ball.
fn parts(pack: &Pack, skeleton: usize, rest: &Skeleton, boxes: &RestBoxes) -> Vec<Part> {
    let farthest_from_parent = |bone: Bone| {
        let clips = pack.clips_per_skeleton();
        let tracks = pack.tracks[skeleton * clips * BONES..][..clips * BONES].iter();
        let keys = tracks
            .skip(bone.index())
            .step_by(BONES)
            .flat_map(|track| &pack.keys[track.first_key as usize..][..track.keys as usize]);
        let length = |steps: [i16; 3]| Vec3A::from(steps.map(f32::from)).length() / POSITION_STEPS;
        keys.map(|key| length(key.translation)).fold(0.0, f32::max)
    };
    // The joint that the gaze turns a bone about, and how far from it the bone's own can be.
    let mut pivots = [None; BONES];
    for bone in Bone::all() {
        pivots[bone.index()] = match bone {
            Bone::HEAD | Bone::NECK => Some((bone, 0.0)),
            _ => (bone.parent().and_then(|parent| pivots[parent.index()]))
                .map(|(pivot, reach)| (pivot, reach + farthest_from_parent(bone))),
        };
    }
    let part = |(row, &[low, high]): (usize, &[Vec3A; 2])| {
        let (object, bone) = (row / BONES, Bone((row % BONES) as u8));
        let (centre, half_size) =
            ((low + high) / 2.0 - Vec3A::from(rest[bone]), (high - low) / 2.0);
        match pivots[bone.index()] {
            None => Part { object, bone, centre, half_size, radius: 0.0 },
            Some((bone, reach)) => {
                let radius = reach + (centre.abs() + half_size).length();
                Part { object, bone, centre: Vec3A::ZERO, half_size: Vec3A::ZERO, radius }
            }
        }
    };
    boxes.0.iter().enumerate().filter(|(_, corners)| **corners != EMPTY).map(part).collect()
}
