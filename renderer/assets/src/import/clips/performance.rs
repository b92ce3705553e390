//! A clip in terms that fit any skeleton: how each bone is turned from the layout's rest pose, and
//! where the hips are, in leg lengths.

use glam::{Affine3A, Mat3, Quat, Vec3};

use crate::import::rig::{Rig, nearest_axis};
use crate::import::scene::Take;
use crate::motions::aim;
use crate::skeleton::{BONES, Bone, Side};

#[derive(Clone)]
pub struct Frame {
    /// In the person's space. `None` for a bone that the file lacks.
    pub turns: [Option<Quat>; BONES],
    pub hips: Vec3,
}

/// Its frames, upright and on the whole facing +Z.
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

    let mean = |bone: Bone, axis: Vec3| -> Vec3 {
        frames.iter().filter_map(|frame| frame.turns[bone.index()]).map(|turn| turn * axis).sum()
    };
    let up = nearest_axis(Mat3::IDENTITY, rig.upright.inverse() * Vec3::Y);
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
/// is flat while it bears the weight and the other passes it.
fn level_feet(frames: &mut [Frame]) {
    for side in Side::BOTH {
        let turn = |frame: &Frame, bone: Bone| frame.turns[bone.index()].unwrap_or_default();
        let bearing = |frame: &&Frame| {
            let [left, right] = Side::BOTH.map(|side| {
                let leg = [Bone::THIGH_L, Bone::SHIN_L].map(|bone| turn(frame, bone.on(side)));
                leg[0] * Vec3::Y + leg[1] * Vec3::Y
            });
            (left.y - right.y) * side.sign() - (left.z - right.z).abs()
        };
        let planted = frames.iter().max_by(|a, b| bearing(a).total_cmp(&bearing(b)));
        let foot = planted.map_or(Quat::IDENTITY, |frame| turn(frame, Bone::FOOT_L.on(side)));
        let level = Quat::from_rotation_arc(Vec3::Y, foot.inverse() * Vec3::Y);
        for frame in frames.iter_mut() {
            for bone in [Bone::FOOT_L, Bone::TOES_L] {
                let turn = &mut frame.turns[bone.on(side).index()];
                *turn = turn.map(|turn| turn * level);
            }
        }
    }
}
