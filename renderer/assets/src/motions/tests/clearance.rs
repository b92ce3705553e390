//! Limbs keep to their range, and out of the body and the neighbours.

use super::*;

#[test]
fn wrists_bend_no_further_than_real_ones() {
    at_most(
        80.0,
        |_| true,
        |case| {
            case.worst(|pose, side| {
                let along =
                    |bone: Bone| pose[bone.on(side)].rotation * case.skeleton.hand(side).along;
                along(Bone::FOREARM_L).angle_between(along(Bone::HAND_L)).to_degrees()
            })
        },
    );
}

#[test]
fn arms_stay_out_of_the_trunk_and_the_head() {
    // How deep in an ellipsoid, as a share of its radius.
    let depth = |case: &Case, pose: &Pose, bone, centre: Vec3, radii: Vec3, point| {
        let at_rest = pose[bone].inverse().point(point) + case.skeleton[bone];
        1.0 - ((at_rest - centre) / radii).length()
    };
    at_most(
        0.0,
        |_| true,
        |case| {
            let (skeleton, width) = (&case.skeleton, case.skeleton[Bone::UPPER_ARM_L].x);
            let (trunk, head) =
                (vec3(0.95, 2.2, 0.75) * width, vec3(0.33, 0.5, 0.4) * skeleton.head_height());
            case.worst(|pose, side| {
                let [elbow, wrist] =
                    [Bone::FOREARM_L, Bone::HAND_L].map(|b| pose[b.on(side)].translation);
                max([elbow, elbow.midpoint(wrist), wrist, case.palm(pose, side)].map(|point| {
                    depth(case, pose, Bone::CHEST, skeleton[Bone::CHEST], trunk, point).max(depth(
                        case,
                        pose,
                        Bone::HEAD,
                        skeleton.head_centre(),
                        head,
                        point,
                    ))
                }))
            })
        },
    );
}

#[test]
fn people_in_a_row_keep_to_their_own_place() {
    let elsewhere = ["guard", "vendor_call", "queue", "take", "attend", "serve"];
    let in_a_row =
        |case: &Case| case.motion.stride == 0.0 && !elsewhere.contains(&&*case.motion.mood);
    let is_meant_to_touch = |case: &Case| {
        case.motion.mood.starts_with("pair_")
            || matches!(case.motion.fit(), Some(Fit::Sitting(Sitting::ArmLeft | Sitting::ArmRight)))
    };
    // A neighbour's shoulder is about 0.35 m away, and above it there is more room.
    at_most(
        0.0,
        |case| in_a_row(case) && !is_meant_to_touch(case),
        |case| {
            case.worst(|pose, side| {
                let shoulder = pose[Bone::UPPER_ARM_L.on(side)].translation.y;
                max([Bone::FOREARM_L, Bone::HAND_L, Bone::SHIN_L].map(|bone| {
                    let joint = pose[bone.on(side)].translation;
                    joint.x.abs() - if joint.y > shoulder { 0.45 } else { 0.37 }
                }))
            })
        },
    );
    // The tread ends at the back of the seat in front.
    at_most(
        0.38,
        |case| in_a_row(case) && case.is_cast(),
        |case| case.worst(|pose, side| case.sole(pose, side)[2].z),
    );
}
