//! Plays a performance on a skeleton: with the feet on the floor, and the hips on the seat.

use glam::{Quat, Vec3};
use stadium_controller::catalogue::{Motion, Posture};

use super::performance::Frame;
use crate::motions::{self, limb_reaching};
use crate::skeleton::{BONES, Bone, Clip, Side, Skeleton, TIERS, Transform};

type Bones = [Transform; BONES];

/// The sine of the steepest that a thigh may slope over the front of the seat.
const THIGH_SLOPE: f32 = 0.15;
/// The bones that carry others without being their parents in the layout. They are posed first.
const TRUNK: [Bone; 5] = [Bone::SPINE, Bone::CHEST, Bone::NECK, Bone::CLAVICLE_L, Bone::CLAVICLE_R];

/// `frames` run from the start to the end, also in a loop.
pub fn clip(frames: &[Frame], motion: &Motion, skeleton: &Skeleton) -> Clip {
    let free: Vec<Bones> = frames.iter().map(|frame| free_pose(frame, skeleton)).collect();
    let floor = free.iter().flat_map(|bones| Side::BOTH.map(|side| lowest(bones, skeleton, side)));
    let floor = floor.fold(f32::MAX, f32::min);

    // A loop is placed by its mean, and any other motion by its ends.
    let hips: Vec<Vec3> = free.iter().map(|bones| bones[0].translation).collect();
    let mean = hips.iter().sum::<Vec3>() / hips.len() as f32;
    let (first, last) = (hips[0], hips[hips.len() - 1]);
    let changes = (motion.from == Posture::Seated) != (motion.to == Posture::Seated);
    let [start, end] = [(motion.from, first), (motion.to, last)].map(|(posture, hips)| {
        let hips = if motion.looping {
            mean
        } else if changes {
            hips
        } else {
            first
        };
        match posture {
            Posture::Seated => (motions::seated_hips(skeleton) - hips, 1.0),
            _ => (-hips.with_y(floor), 0.0),
        }
    });

    let place = |(frame, free): (&Frame, &Bones)| {
        let risen = (free[0].translation.y - first.y) / (last.y - first.y);
        let share = if changes && risen.is_finite() { risen.clamp(0.0, 1.0) } else { 0.0 };
        let (shift, seated) = (start.0.lerp(end.0, share), start.1 + (end.1 - start.1) * share);
        let mut frame = frame.clone();
        for side in Side::BOTH.into_iter().filter(|_| seated > 0.0) {
            plant(&mut frame, free, skeleton, side, -floor - shift.y, seated);
        }
        pose(&frame, skeleton, free[0].translation + shift)
    };
    let count = frames.len() - usize::from(motion.looping);
    motions::finish(frames.iter().zip(&free).take(count).map(place).collect(), motion, skeleton)
}

/// The pose where the performance has it, with no regard to floor or seat.
pub fn free_pose(frame: &Frame, skeleton: &Skeleton) -> Bones {
    let leg = skeleton[Bone::THIGH_L].distance(skeleton[Bone::FOOT_L]);
    pose(frame, skeleton, frame.hips * leg)
}

/// The height of the lowest point of a sole.
pub fn lowest(bones: &Bones, skeleton: &Skeleton, side: Side) -> f32 {
    let foot = Bone::FOOT_L.on(side);
    let [heel, ball, _] =
        skeleton.sole(side).map(|at| bones[foot.index()].point(at - skeleton[foot]));
    heel.y.min(ball.y)
}

/// Bends a leg so that its ankle rises by `lift`, as far as a thigh on the seat lets it fall.
fn plant(frame: &mut Frame, free: &Bones, skeleton: &Skeleton, side: Side, lift: f32, seated: f32) {
    let bones = [Bone::THIGH_L, Bone::SHIN_L, Bone::FOOT_L].map(|bone| bone.on(side));
    let [hip, knee, ankle] = bones.map(|bone| free[bone.index()].translation);
    let [thigh, shin] =
        [0, 1].map(|link| skeleton[bones[link]].distance(skeleton[bones[link + 1]]));
    let mut reach = ankle - hip + Vec3::Y * lift;
    reach.y = reach.y.max(-shin - thigh * (1.0 + (THIGH_SLOPE - 1.0) * seated * seated));
    let forward = free[bones[0].index()].rotation * Vec3::Z;
    let limb = limb_reaching(reach, [thigh, shin], knee - hip.midpoint(ankle) + forward * 0.05);
    for (bone, from, to) in
        [(bones[0], knee - hip, limb.upper), (bones[1], ankle - knee, limb.lower)]
    {
        let turn = Quat::from_rotation_arc(from.normalize(), to) * free[bone.index()].rotation;
        frame.turns[bone.index()] = Some(turn);
    }
}

fn pose(frame: &Frame, skeleton: &Skeleton, hips: Vec3) -> Bones {
    let mut bones = [Transform::new(turn(frame, skeleton, Bone::PELVIS), hips); BONES];
    for bone in TRUNK.into_iter().chain(Bone::all().skip(1)) {
        let carrier = match bone {
            Bone::CHEST => Bone::SPINE,
            Bone::HEAD => Bone::NECK,
            Bone::UPPER_ARM_L | Bone::SHOULDER_L => Bone::CLAVICLE_L,
            Bone::UPPER_ARM_R | Bone::SHOULDER_R => Bone::CLAVICLE_R,
            _ => bone.parent().unwrap_or_default(),
        };
        let joint = bones[carrier.index()].point(skeleton[bone] - skeleton[carrier]);
        bones[bone.index()] = Transform::new(turn(frame, skeleton, bone), joint);
    }
    bones
}

/// A bone's rotation. One that the file lacks takes it from its neighbours.
fn turn(frame: &Frame, skeleton: &Skeleton, bone: Bone) -> Quat {
    let given = |bone: Bone| frame.turns[bone.index()];
    let side = bone.side().unwrap_or(Side::Left);
    let of = |other: Bone| turn(frame, skeleton, other.on(side));
    given(bone).unwrap_or_else(|| match bone.on(Side::Left) {
        Bone::PELVIS => given(Bone::SPINE).or(given(Bone::CHEST)).unwrap_or_default(),
        Bone::CHEST => given(Bone::SPINE).unwrap_or_else(|| of(Bone::PELVIS)),
        Bone::SPINE => of(Bone::PELVIS).slerp(of(Bone::CHEST), 0.5),
        Bone::NECK => of(Bone::CHEST).slerp(of(Bone::HEAD), 0.5),
        Bone::SHOULDER_L => of(Bone::CHEST).slerp(of(Bone::UPPER_ARM_L), 0.5),
        Bone::ELBOW_L => of(Bone::UPPER_ARM_L).slerp(of(Bone::FOREARM_L), 0.5),
        Bone::HIP_L => of(Bone::PELVIS).slerp(of(Bone::THIGH_L), 0.5),
        Bone::KNEE_L => of(Bone::THIGH_L).slerp(of(Bone::SHIN_L), 0.5),
        Bone::WRIST_L => {
            let (forearm, hand) = (of(Bone::FOREARM_L), of(Bone::HAND_L));
            let along = skeleton.hand(side).along;
            forearm.slerp(Quat::from_rotation_arc(hand * along, forearm * along) * hand, 0.6)
        }
        // Fingers follow the middle one, and the rest their parents.
        _ => match bone.in_tier(TIERS[1]) {
            fallback if fallback != bone => of(fallback),
            _ => of(bone.parent().unwrap_or_default()),
        },
    })
}
