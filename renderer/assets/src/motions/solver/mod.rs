//! From keys to bones, for one skeleton.
//!
//! Each frame is solved alone, in the person's space: trunk, legs, arms, fingers. Hair and cloth
//! then trail behind those frames, and last the bones are made relative to their parents.

mod arms;
mod fingers;
mod follow_through;
mod legs;
mod limb;
mod scarf;
mod trunk;

use glam::{EulerRot, Quat, Vec3};
use stadium_controller::catalogue::Motion;

#[cfg(feature = "import")]
pub use self::{limb::aim, limb::limb_reaching, trunk::seated_hips};
use super::curve::Moment;
use super::keying::{Keys, Triple};
use crate::skeleton::{BONES, Bone, Clip, Side, Skeleton, Transform};

/// The top of a seat's pan.
pub const SEAT_HEIGHT: f32 = 0.43;

/// Every bone of one frame.
type Bones = [Transform; BONES];

pub fn solve(keys: &Keys, motion: &Motion, skeleton: &Skeleton) -> Clip {
    let spans = spans(motion);
    let frame = |frame: usize| {
        let now = Moment { phase: frame as f32 / spans as f32, looping: motion.looping };
        Rig { keys, motion, skeleton, now, bones: [Transform::default(); BONES] }.solve()
    };
    let mut frames = Vec::from_iter((0..spans + usize::from(!motion.looping)).map(frame));
    follow_through::trail(&mut frames, motion, skeleton);
    if let Some(hold) = keys.scarf {
        scarf::hold(&mut frames, hold, skeleton);
    }
    clip_of(frames, motion)
}

/// The clip of frames in the person's space. A loop's lack the last, which repeats the first.
#[cfg(feature = "import")]
pub fn finish(mut frames: Vec<Bones>, motion: &Motion, skeleton: &Skeleton) -> Clip {
    follow_through::trail(&mut frames, motion, skeleton);
    clip_of(frames, motion)
}

fn clip_of(mut frames: Vec<Bones>, motion: &Motion) -> Clip {
    if motion.looping {
        frames.push(frames[0]);
    }
    Clip { frames: frames.iter().map(relative_to_parents).collect() }
}

/// Long motions are slow ones, so they need fewer frames a second. Gaits need many to stay planted,
/// and most on steps.
fn spans(motion: &Motion) -> usize {
    match (motion.stride > 0.0, motion.variant.is_some()) {
        (true, true) => 64,
        (true, false) => 32,
        (false, _) => (motion.seconds * 9.0 + 12.0).min(36.0) as usize,
    }
}

fn relative_to_parents(bones: &Bones) -> Bones {
    std::array::from_fn(|index| {
        let parent = Bone(index as u8).parent().map(|parent| bones[parent.index()]);
        let local = parent.unwrap_or_default().inverse() * bones[index];
        Transform::new(local.rotation.normalize(), local.translation)
    })
}

/// One frame being solved.
struct Rig<'a> {
    keys: &'a Keys,
    motion: &'a Motion,
    skeleton: &'a Skeleton,
    now: Moment,
    bones: Bones,
}

impl Rig<'_> {
    fn solve(mut self) -> Bones {
        let feet = Side::BOTH.map(|side| self.footing(side));
        self.pose_trunk(&feet);
        for (side, foot) in Side::BOTH.into_iter().zip(&feet) {
            self.pose_leg(side, foot);
            self.pose_arm(side);
        }
        self.bones
    }

    fn bone(&self, bone: Bone) -> Transform {
        self.bones[bone.index()]
    }

    /// Where a posed bone takes a point of the rest pose.
    fn carry(&self, bone: Bone, point: Vec3) -> Vec3 {
        self.bone(bone).point(point - self.skeleton[bone])
    }

    /// Poses a bone with its joint where `carrier` takes it.
    fn hang(&mut self, bone: Bone, carrier: Bone, rotation: Quat) {
        self.bones[bone.index()] =
            Transform::new(rotation, self.carry(carrier, self.skeleton[bone]));
    }

    fn length(&self, from: Bone, to: Bone) -> f32 {
        self.skeleton[from].distance(self.skeleton[to])
    }

    /// Metres for each keyed centimetre of the hips and feet.
    fn leg_unit(&self) -> f32 {
        self.skeleton[Bone::THIGH_L].y / 90.0
    }

    /// From 0, on the seat, to 1, standing.
    fn risen(&self) -> f32 {
        self.now.sample(self.keys.rise, |&percent| f32::from(percent) / 100.0)
    }
}

fn vector(triple: &Triple) -> Vec3 {
    Vec3::from_array(triple.map(f32::from))
}

/// From (out, up, forward) to the person's axes.
fn mirror(vector: Vec3, side: Side) -> Vec3 {
    vector.with_x(vector.x * side.sign())
}

/// The rotation that leans forward, turns left and tips right by these degrees.
fn turn(degrees: Vec3) -> Quat {
    let [lean, twist, tip] = degrees.to_array().map(f32::to_radians);
    Quat::from_euler(EulerRot::YXZ, twist, lean, tip)
}
