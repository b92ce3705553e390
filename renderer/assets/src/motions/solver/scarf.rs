//! A scarf's bones. The prop's bone gives its heading, since the coarsest LODs have no links.

use glam::{Quat, Vec3};

use super::Bones;
use super::limb::aim;
use crate::motions::keying::Scarf;
use crate::skeleton::{Bone, Grip, Side, Skeleton, Transform};

/// For the near and the far part of a twirled scarf: the share of a turn that it is behind the
/// fist, and its slope.
const TWIRL: [(f32, f32); 2] = [(0.05, 0.15), (0.17, -0.15)];

/// Poses the scarf in frames that are in the person's space. A twirl's are one turn of the fist.
pub fn hold(frames: &mut [Bones], hold: Scarf, skeleton: &Skeleton) {
    let fist = |bones: &Bones, side: Side| {
        let hand = Bone::HAND_L.on(side);
        bones[hand.index()].point(skeleton.hand(side).fist(0.01) - skeleton[hand])
    };
    let hand = skeleton.hand(Side::Right);
    let upright = |heading: Vec3| aim([hand.thumb, hand.along], [heading.normalize(), Vec3::NEG_Y]);
    let path = Vec::from_iter(frames.iter().map(|bones| fist(bones, Side::Right)));
    let middle = path.iter().sum::<Vec3>() / path.len() as f32;
    for (frame, bones) in frames.iter_mut().enumerate() {
        let (prop, far): (Transform, Quat) = match hold {
            Scarf::Taut => {
                let (left, right, grip) = (fist(bones, Side::Left), path[frame], Grip::SCARF);
                let rotation = upright(left - right);
                let centre = grip.to_rest(skeleton).transform_point3(grip.min.midpoint(grip.max));
                let joint = left.midpoint(right) + rotation * (skeleton[Bone::PROP] - centre);
                (Transform::new(rotation, joint), rotation)
            }
            Scarf::Twirled => {
                let [near, far] = TWIRL.map(|(late, slope)| {
                    let back = (late * path.len() as f32).round() as usize;
                    let outward = path[(frame + path.len() - back) % path.len()] - middle;
                    upright(outward.with_y(0.0).normalize_or(Vec3::Z).with_y(slope))
                });
                (Transform::new(near, bones[Bone::PROP.index()].translation), far)
            }
        };
        let near = Transform::new(prop.rotation, prop.point(skeleton.offset(Bone::TOWEL_1)));
        bones[Bone::PROP.index()] = prop;
        bones[Bone::TOWEL_1.index()] = near;
        bones[Bone::TOWEL_2.index()] =
            Transform::new(far, near.point(skeleton.offset(Bone::TOWEL_2)));
    }
}
