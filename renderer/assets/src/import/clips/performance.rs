//! A clip in terms that fit any skeleton: how each bone is turned from the layout's rest pose, and
//! where the hips are, in leg lengths.

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::calibration;
use crate::import::rig::{Rig, nearest_axis};
use crate::import::take::Take;
use crate::motions::aim;
use crate::skeleton::{BONES, Bone, Side};

/// In degrees. A clip whose body is on the whole further from its rest pose's up has an up of its own.
const MOST_LEAN: f32 = 55.0;

#[derive(Clone)]
pub struct Frame {
    /// In the person's space. `None` for a bone that the file lacks.
    pub turns: [Option<Quat>; BONES],
    pub hips: Vec3,
}

/// Its frames but for any calibration pose, upright and on the whole facing +Z.
pub fn frames(rig: &Rig, take: &Take) -> Vec<Frame> {
    // Of several joints in one bone of the back, the last has the whole turn.
    let mut drivers = rig.joints.clone();
    rig.spine.iter().for_each(|&(node, bone)| drivers[bone] = Some(node));
    let leg = [Bone::THIGH_L, Bone::FOOT_L].map(|bone| rig.rest_joint(bone).unwrap_or_default());
    let leg = leg[0].distance(leg[1]);

    let frame = |locals: &Vec<Affine3A>| {
        let world = rig.bind.tree.world(|node| locals[node]);
        let turn = |bone: Bone| {
            let node = drivers[bone].filter(|_| !bone.is_face())?;
            let moved = (world[node] * rig.to_rest(node).inverse()).matrix3;
            let [x, y] = [moved.x_axis, moved.y_axis].map(|axis| Vec3::from(axis).try_normalize());
            Some(aim([Vec3::Y, Vec3::X], [y?, x?]))
        };
        let hips = rig.joints.between(Bone::THIGH_L, |node| world[node].translation.into());
        Frame { turns: std::array::from_fn(|bone| turn(Bone(bone as u8))), hips: hips / leg }
    };
    let mut frames: Vec<Frame> = take.frames.iter().map(frame).collect();
    let mut first = take.frames[0].iter().zip(&rig.bind.tree.nodes);
    let at_rest = first.all(|(local, node)| local.matrix3.abs_diff_eq(node.local.matrix3, 0.01));
    calibration::drop_from(&mut frames, at_rest);

    let mean = |bone: Bone, axis: Vec3| -> Vec3 {
        frames.iter().filter_map(|frame| frame.turns[bone.index()]).map(|turn| turn * axis).sum()
    };
    // A rig may rest along one axis and be animated along another. Thighs are left out: they sit.
    let lines = [Bone::PELVIS, Bone::CHEST, Bone::SHIN_L, Bone::SHIN_R];
    let played: Vec3 = lines.into_iter().map(|bone| mean(bone, Vec3::Y)).sum();
    let rested = nearest_axis(Mat3::IDENTITY, rig.upright.inverse() * Vec3::Y);
    let strays = played.angle_between(rested).to_degrees() > MOST_LEAN;
    let up = if strays { nearest_axis(Mat3::IDENTITY, played) } else { rested };
    let left = Side::BOTH.map(|side| mean(Bone::THIGH_L.on(side), Vec3::X));
    let facing = aim([up, left[0] + left[1] + mean(Bone::PELVIS, Vec3::X)], [Vec3::Y, Vec3::X]);
    for frame in &mut frames {
        frame.hips = facing * frame.hips;
        frame.turns.iter_mut().flatten().for_each(|turn| *turn = facing * *turn);
    }
    if rig.bind.skinless {
        level_feet(&mut frames);
    }
    frames
}

/// Without a mesh there is no bind pose, and the file's own may have a foot in the air. But a foot
/// is mostly flat while its ankle is at its lowest.
fn level_feet(frames: &mut [Frame]) {
    for side in Side::BOTH {
        let turn =
            |frame: &Frame, bone: Bone| frame.turns[bone.on(side).index()].unwrap_or_default();
        let ankle = |frame: &Frame| {
            let leg = [Bone::THIGH_L, Bone::SHIN_L].map(|bone| turn(frame, bone) * Vec3::Y);
            frame.hips.y - leg[0].midpoint(leg[1]).y
        };
        let mut planted = Vec::from_iter(frames.iter());
        planted.sort_by(|a, b| ankle(a).total_cmp(&ankle(b)));
        planted.truncate(frames.len().div_ceil(3));
        let median = |axis: usize| {
            let ups = planted.iter().map(|frame| turn(frame, Bone::FOOT_L).inverse() * Vec3::Y);
            let mut values = Vec::from_iter(ups.map(|up| up[axis]));
            values.sort_by(f32::total_cmp);
            values[values.len() / 2]
        };
        let up = Vec3::from([0, 1, 2].map(median)).normalize_or(Vec3::Y);
        let level = Quat::from_rotation_arc(Vec3::Y, up);
        for frame in frames.iter_mut() {
            for bone in [Bone::FOOT_L, Bone::TOES_L] {
                let turn = &mut frame.turns[bone.on(side).index()];
                *turn = turn.map(|turn| turn * level);
            }
        }
    }
}
