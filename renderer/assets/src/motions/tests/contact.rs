//! Hands, hips and feet are where they must be.

use super::*;

#[test]
fn palms_meet_on_the_beat_and_part_between_beats() {
    let claps = |case: &Case| case.motion.mood == "clap";
    let gap = |case: &Case, sample: usize| {
        let [left, right] = Side::BOTH.map(|side| case.palm(&case.poses[sample], side));
        left.distance(right)
    };
    at_most(0.02, claps, |case| gap(case, 0));
    at_most(-0.08, claps, |case| -gap(case, SAMPLES / 2));
}

#[test]
fn seated_hips_rest_on_the_seat() {
    at_most(0.015, Case::is_seated, |case| {
        case.worst(|pose, side| {
            let hip = pose[Bone::THIGH_L.on(side)].translation;
            let off_the_pan = (hip.z + 0.26).abs() - 0.1;
            (hip.y - case.skeleton.seat_depth() - SEAT_HEIGHT).abs().max(off_the_pan)
        })
    });
}

#[test]
fn feet_do_not_sink_below_the_floor() {
    let depth = |case: &Case| case.worst_sole(|sole| max(sole.map(|height| -height)));
    at_most(0.008, |case| case.travel().y == 0.0, depth);
    // A level shoe on a slope has one end under it, as it has on a real step.
    at_most(0.008, |case| case.travel().y != 0.0, |case| case.worst_sole(|[_, ball, _]| -ball));
}

#[test]
fn a_planted_foot_slides_under_two_centimetres_a_step() {
    let slide = |case: &Case, side: Side, part: usize| {
        let (mut landed, mut slide, mut planted) = (None, 0.0f32, 0);
        for (sample, pose) in case.poses.iter().enumerate() {
            let point = case.sole(pose, side)[part];
            let down = case.above_ground(point, sample) < 0.003;
            let point = point + case.travel() * sample as f32 / SAMPLES as f32;
            landed = landed.or(Some(point)).filter(|_| down);
            slide = slide.max(landed.map_or(0.0, |landed| point.distance(landed)));
            planted += usize::from(down);
        }
        assert!(case.motion.stride == 0.0 || planted > SAMPLES * 2 / 5, "{}", case.motion.name);
        slide
    };
    at_most(
        0.02,
        |case| case.motion.from != Posture::Seated && case.motion.looping,
        |case| max(Side::BOTH.map(|side| slide(case, side, 1))),
    );
}

#[test]
fn every_gait_starts_with_the_left_foot_down() {
    at_most(
        0.004,
        |case| case.motion.stride > 0.0,
        |case| {
            let ball =
                |side| case.above_ground(case.sole(&case.poses[SAMPLES / 4], side)[1], SAMPLES / 4);
            ball(Side::Left).max(0.02 - ball(Side::Right))
        },
    );
}

#[test]
fn a_fist_still_closes_at_the_tier_with_two_fingers() {
    at_most(
        0.2,
        |case| case.motion.name == "cheer_fist_pump",
        |case| {
            let (skeleton, hand) = (&case.skeleton, case.skeleton.hand(Side::Right));
            let pose = Pose::from_local(TIERS[1], |bone| case.clip.sample(bone, 0.0));
            max(Finger::ALL[1..].iter().map(|&finger| {
                let tip = skeleton.fingertip(finger, Side::Right);
                let tip = pose.carry(skeleton, finger.bones(Side::Right)[2], tip);
                let from_palm = tip - case.palm(&pose, Side::Right);
                from_palm.reject_from(pose[Bone::HAND_R].rotation * hand.thumb).length()
                    / hand.length
            }))
        },
    );
}

#[test]
fn cards_and_placards_face_forward_in_both_hands() {
    let boards = |case: &Case| ["card", "placard"].contains(&case.motion.mood.as_str());
    at_most(20.0, boards, |case| {
        case.worst(|pose, _| {
            (pose[Bone::PROP].rotation * Vec3::Z).angle_between(Vec3::Z).to_degrees()
        })
    });
    at_most(0.04, boards, |case| {
        let to_rest = Grip::PLACARD.to_rest(&case.skeleton);
        case.worst(|pose, side| {
            let palm =
                pose[Bone::PROP].inverse().point(case.palm(pose, side)) + case.skeleton[Bone::PROP];
            let palm = to_rest.inverse().transform_point3(palm);
            palm.distance(palm.clamp(Grip::PLACARD.min, Grip::PLACARD.max))
        })
    });
}

#[test]
fn hands_are_up_through_the_middle_of_the_wave() {
    at_most(
        0.0,
        |case| case.motion.mood == "wave",
        |case| {
            let middle = &case.poses[SAMPLES / 4..SAMPLES * 3 / 4];
            let below =
                |pose: &Pose, side| pose[Bone::EYE_L].translation.y - case.palm(pose, side).y;
            max(middle.iter().flat_map(|pose| Side::BOTH.map(|side| below(pose, side))))
        },
    );
}

#[test]
fn a_scarf_is_stretched_through_both_fists_above_the_head() {
    let scarves = |case: &Case| case.motion.mood == "scarf";
    at_most(0.04, scarves, |case| {
        let from_rest = Grip::SCARF.to_rest(&case.skeleton).inverse();
        case.worst(|pose, side| {
            // The last link carries the far end, so the cloth is straight if both fists lie in it.
            let palm = pose[Bone::TOWEL_2].inverse().point(case.palm(pose, side));
            let palm = from_rest.transform_point3(palm + case.skeleton[Bone::TOWEL_2]);
            palm.distance(palm.clamp(Grip::SCARF.min, Grip::SCARF.max))
        })
    });
    at_most(-0.1, scarves, |case| {
        case.worst(|pose, side| pose[Bone::EYE_L].translation.y - case.palm(pose, side).y)
    });
}

#[test]
fn dancers_and_bouncers_are_lowest_on_the_beat() {
    let on_foot = |case: &Case| case.motion.from == Posture::Standing;
    at_most(
        -0.015,
        |case| on_foot(case) && ["dance", "bounce"].contains(&case.motion.mood.as_str()),
        |case| {
            let hips = |sample: usize| case.poses[sample][Bone::PELVIS].translation.y;
            hips(0) - hips(SAMPLES / usize::from(2 * case.motion.beats))
        },
    );
}

#[test]
fn a_twirled_scarf_goes_round_even_at_the_coarsest_tier() {
    at_most(
        -0.8,
        |case| case.motion.mood == "scarf_twirl",
        |case| {
            let end =
                Grip::SCARF.to_rest(&case.skeleton).transform_point3(Vec3::Y * Grip::SCARF.max.y);
            let at = |phase| {
                let pose = Pose::from_local(TIERS[0], |bone| case.clip.sample(bone, phase));
                pose.carry(&case.skeleton, Bone::TOWEL_2, end)
            };
            -at(0.0).distance(at(0.5)).min(at(0.25).distance(at(0.75)))
        },
    );
}

#[test]
fn the_arms_are_up_before_a_leap_has_left_the_seat_behind() {
    at_most(
        0.0,
        |case| case.motion.mood == "leap",
        |case| {
            let hips = |pose: &Pose| pose[Bone::PELVIS].translation.y;
            let standing = hips(&case.idle(Posture::Standing).poses[0]);
            let risen = case.poses.iter().find(|pose| hips(pose) > standing - 0.03).unwrap();
            risen[Bone::HEAD].translation.y - max(Side::BOTH.map(|side| case.palm(risen, side).y))
        },
    );
}

#[test]
fn the_hands_of_a_high_five_or_a_fist_bump_meet_whatever_the_two_heights() {
    for name in ["cheer_high_five", "cheer_fist_bump"] {
        let of = |side: &str| {
            let name = format!("{name}_{side}");
            CASES.iter().filter(move |case| case.motion.name == name && case.is_cast())
        };
        for (first, second) in of("left").flat_map(|a| of("right").map(move |b| (a, b))) {
            let gap = |(a, b): (&Pose, &Pose)| {
                -first.palm(a, Side::Right).distance(second.palm(b, Side::Left) + Vec3::X * 0.55)
            };
            let least = -max(first.poses.iter().zip(&second.poses).map(gap));
            let heights = [first, second].map(|case| case.skeleton.height);
            assert!(least < 0.25, "{name} at {heights:?}: {least}");
        }
    }
}

#[test]
fn those_who_sit_back_reach_the_backrest_and_do_not_go_through_it() {
    use Sitting::*;
    let sits_back = |case: &Case| {
        case.motion.mood == "idle"
            && case.skeleton.height > 1.55
            && matches!(
                case.motion.fit(),
                Some(Fit::Sitting(Reclined | Slouched | ArmLeft | ArmRight))
            )
    };
    // The backrest is 0.5 m back at the chest, whose joint is about 0.1 m inside the skin.
    at_most(0.06, sits_back, |case| {
        case.worst(|pose, _| (pose[Bone::CHEST].translation.z + 0.4).abs())
    });
}
