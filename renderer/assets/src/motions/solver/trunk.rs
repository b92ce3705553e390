//! The pelvis, back and head: their keys, the rhythms laid over them, and breathing.

use glam::{Quat, Vec3, vec3};

use super::legs::{Footing, leg_bones};
use super::limb::FULL_REACH;
use super::{Rig, SEAT_HEIGHT, turn, vector};
use crate::motions::curve::ease;
use crate::skeleton::{Bone, Side, Skeleton, Transform};

/// Where seated hips are, unless the thighs are too short to clear the pan from there.
const SEATED_HIP_Z: f32 = -0.27;
/// How far forward a seated knee must be for the calf to clear the pan.
const KNEE_CLEAR_Z: f32 = -0.01;
/// A rolled pelvis sits on more than the thighs' depth.
const BUTTOCKS: f32 = 1.15;
/// The share of a motion's own lean that is added to a way of sitting.
const OWN_LEAN: f32 = 0.6;
const BREATH_SECONDS: f32 = 3.6;
/// A seated back is rounded: the pelvis rolls back and the chest forward, by these degrees.
const SLUMP: [Vec3; 2] = [vec3(-14.0, 0.0, 0.0), vec3(4.0, 0.0, 0.0)];

/// Keyed centimetres of the hips, and degrees of the three parts.
struct TrunkPose {
    hips: Vec3,
    pelvis: Vec3,
    chest: Vec3,
    head: Vec3,
}

/// The point between the hip joints of someone sitting back.
pub fn seated_hips(skeleton: &Skeleton) -> Vec3 {
    let z = SEATED_HIP_Z.max(KNEE_CLEAR_Z - skeleton.offset(Bone::SHIN_L).length());
    vec3(0.0, SEAT_HEIGHT + BUTTOCKS * skeleton.seat_depth(), z)
}

impl Rig<'_> {
    pub fn pose_trunk(&mut self, feet: &[Footing; 2]) {
        let trunk_pose = self.trunk_pose();
        let (pelvis, chest) = (turn(trunk_pose.pelvis), turn(trunk_pose.chest));
        let head = turn(trunk_pose.head + trunk_pose.chest * vec3(0.25, 0.3, 0.4));
        let hips = self.hips() + trunk_pose.hips * self.leg_unit();
        let between_hips = self.skeleton[Bone::THIGH_L].with_x(0.0);
        let root = hips + pelvis * (self.skeleton[Bone::PELVIS] - between_hips);
        self.bones[0] = Transform::new(pelvis, root);
        self.bones[0].translation.y -= self.sag(feet) * ease(self.risen() * 2.0);

        self.hang(Bone::SPINE, Bone::PELVIS, pelvis.slerp(chest, 0.55));
        self.hang(Bone::CHEST, Bone::SPINE, chest);
        self.hang(Bone::NECK, Bone::CHEST, chest.slerp(head, 0.45));
        self.hang(Bone::HEAD, Bone::NECK, head);
        for bone in Bone::all().filter(|bone| bone.is_face()) {
            self.hang(bone, Bone::HEAD, head);
        }
    }

    /// From -1, breathed out, to 1. Motions too short for a breath have none.
    pub fn breath(&self) -> f32 {
        self.now.sine((self.motion.seconds / BREATH_SECONDS).round() as u8)
    }

    /// The weight comes forward over the feet before it goes up.
    fn hips(&self) -> Vec3 {
        let (seated, risen) = (seated_hips(self.skeleton), self.risen());
        let standing = self.skeleton[Bone::THIGH_L].y * 0.997;
        let up = risen * (0.4 + 0.6 * risen);
        vec3(0.0, seated.y + (standing - seated.y) * up, seated.z * (1.0 - risen).powf(1.5))
    }

    fn trunk_pose(&self) -> TrunkPose {
        let (keys, now, risen) = (self.keys, self.now, self.risen());
        let sided = |turn: Vec3| turn * vec3(1.0, keys.side, keys.side);
        let mut hips = now.sample(keys.hips, vector) * vec3(keys.side, 1.0, 1.0);
        let [mut chest, mut head] = [keys.torso, keys.head].map(|it| sided(now.sample(it, vector)));
        if let Some(underlay) = keys.underlay {
            // Whoever is against the backrest can lean back no further.
            chest = chest.with_x((chest.x * OWN_LEAN).max(-1.0)) + vector(&underlay.torso);
            (hips, head) = (hips + vector(&underlay.hips), head + vector(&underlay.head));
        }
        let mut trunk_pose = TrunkPose {
            hips,
            pelvis: chest * vec3(0.65, 0.35 * risen, 0.0) + SLUMP[0] * (1.0 - risen),
            chest: chest + SLUMP[1] * (1.0 - risen),
            head: head + vector(&keys.nod.0) * now.sine(keys.nod.1),
        };

        let (depth, times) = keys.bounce;
        // On the spot the dip is brief, so that the knees are straight between beats.
        let (sharpness, nodding) = if keys.gait.is_some() { (1, 0.25) } else { (2, 0.8) };
        trunk_pose.hips.y -= risen * depth * (0.5 + 0.5 * now.cosine(times, 0.0)).powi(sharpness);

        trunk_pose.chest.x += nodding * depth * now.cosine(times, 0.08);
        trunk_pose.head.x += nodding * depth * now.cosine(times, 0.2);

        // The hip over the loaded foot rises, and the shoulders tip against it.
        let (width, times) = keys.shift;
        let (shift, late) = (width * now.sine(times), width * now.cosine(times, 0.33));
        trunk_pose.hips.x += shift * risen;
        trunk_pose.pelvis.z += 0.9 * shift * risen;
        trunk_pose.chest.z += late * (1.5 * risen - 1.0) * 0.9;

        let swagger = f32::from(keys.swagger);
        trunk_pose.pelvis.y -= swagger * now.cosine(1, 0.0);
        trunk_pose.chest.y += swagger * now.cosine(1, 0.03);

        trunk_pose.chest.x -= 0.9 * self.breath();
        if self.motion.seconds >= 2.0 {
            trunk_pose.head +=
                vec3(0.9 * now.cosine(2, 0.1), 1.4 * now.cosine(1, 0.6), now.sine(1));
        }
        trunk_pose
    }

    /// How far the hips must sink for both ankles to be in reach.
    fn sag(&self, feet: &[Footing; 2]) -> f32 {
        let sag = |side: Side, foot: &Footing| {
            let bones = leg_bones(side);
            let reach = self.limb_lengths(bones).iter().sum::<f32>() * FULL_REACH;
            let leg = self.carry(Bone::PELVIS, self.skeleton[bones[0]]) - foot.ankle;
            leg.y - (reach * reach - leg.with_y(0.0).length_squared()).max(0.0).sqrt()
        };
        sag(Side::Left, &feet[0]).max(sag(Side::Right, &feet[1])).max(0.0)
    }

    /// The point between the shoulders, and the chest's rotation.
    pub fn yoke(&self) -> (Vec3, Quat) {
        let between = self.skeleton[Bone::UPPER_ARM_L].with_x(0.0);
        (self.carry(Bone::CHEST, between), self.bone(Bone::CHEST).rotation)
    }
}
