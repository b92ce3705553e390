//! What must hold of every motion at every height, measured on the clips as they are played.

use std::sync::LazyLock;

use glam::{Vec3, vec3};
use stadium_controller::Catalogue;
use stadium_controller::catalogue::{Age, Motion, Posture};

use super::solver::SEAT_HEIGHT;
use super::*;
use crate::skeleton::{BONES, Bone, Build, Finger, Grip, LID_TRAVEL, Pose, Side, TIERS};

/// Not a multiple of any clip's frames, so that poses between frames are measured too.
const SAMPLES: usize = 101;

/// One motion on one skeleton.
struct Case {
    motion: Motion,
    skeleton: Skeleton,
    clip: Clip,
    poses: Vec<Pose>,
}

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::builtin);

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let motions = &CATALOGUE.motions;
    skeletons().iter().flat_map(|body| motions.iter().map(|row| Case::new(row, body))).collect()
});

/// The built-in skeletons, and one that no built-in person has.
fn skeletons() -> Vec<Skeleton> {
    let mut skeletons = vec![Skeleton::new(1.52, Build::Man)];
    for skeleton in CATALOGUE.models.iter().map(Skeleton::of) {
        if !skeletons.contains(&skeleton) {
            skeletons.push(skeleton);
        }
    }
    skeletons
}

impl Case {
    fn new(motion: &Motion, skeleton: &Skeleton) -> Self {
        let clip = body_clip(motion, skeleton).unwrap_or_else(|| panic!("no {}", motion.name));
        let poses =
            (0..=SAMPLES).map(|n| Pose::of_clip(&clip, n as f32 / SAMPLES as f32)).collect();
        Self { motion: motion.clone(), skeleton: skeleton.clone(), clip, poses }
    }

    /// The greatest value over the motion, for either side.
    fn worst(&self, measure: impl Fn(&Pose, Side) -> f32) -> f32 {
        max(self.poses.iter().flat_map(|pose| Side::BOTH.map(|side| measure(pose, side))))
    }

    fn palm(&self, pose: &Pose, side: Side) -> Vec3 {
        pose.carry(&self.skeleton, Bone::HAND_L.on(side), self.skeleton.hand(side).palm_centre())
    }

    /// The heel, ball and tip.
    fn sole(&self, pose: &Pose, side: Side) -> [Vec3; 3] {
        let (points, bones) =
            (self.skeleton.sole(side), [Bone::FOOT_L, Bone::TOES_L, Bone::TOES_L]);
        [0, 1, 2].map(|n| pose.carry(&self.skeleton, bones[n].on(side), points[n]))
    }

    /// How far the body travels in a loop.
    fn travel(&self) -> Vec3 {
        let gait = library::find(&self.motion.name).and_then(|keys| keys.gait);
        let way =
            gait.map_or(Vec3::ZERO, |gait| vec3(gait.heading[0], gait.slope, gait.heading[1]));
        way * self.motion.stride * self.skeleton.height
    }

    fn above_ground(&self, point: Vec3) -> f32 {
        let travel = self.travel();
        point.y - if travel.y == 0.0 { 0.0 } else { point.z * travel.y / travel.z }
    }

    /// The plainest motion of a posture, on the same skeleton.
    fn idle(&self, posture: Posture) -> &'static Self {
        let name = if posture == Posture::Seated { "sit_idle" } else { "stand_idle" };
        let idle =
            CASES.iter().find(|case| case.motion.name == name && case.skeleton == self.skeleton);
        idle.expect("an idle motion")
    }

    /// Whether a built-in person plays this motion on this skeleton.
    fn is_cast(&self) -> bool {
        let plays = |model| self.motion.suits(model) && Skeleton::of(model) == self.skeleton;
        CATALOGUE.models.iter().any(plays)
    }

    fn is_seated(&self) -> bool {
        self.motion.looping && self.motion.from == Posture::Seated
    }
}

/// Every bone but those of cloth, which may whip round.
fn body() -> impl Iterator<Item = Bone> {
    Bone::all().filter(|bone| !["FLAG", "TOWEL"].iter().any(|name| bone.name().starts_with(name)))
}

/// The greatest value, or NaN if there is one.
fn max(values: impl IntoIterator<Item = f32>) -> f32 {
    values
        .into_iter()
        .fold(f32::MIN, |most, value| if value > most || value.is_nan() { value } else { most })
}

/// Fails with every motion, of those picked, that measures over the limit on some skeleton.
#[track_caller]
fn at_most(limit: f32, pick: impl Fn(&Case) -> bool, measure: impl Fn(&Case) -> f32) {
    let mut measured: Vec<_> = CASES.iter().filter(|c| pick(c)).map(|c| (c, measure(c))).collect();
    assert!(!measured.is_empty(), "no motion was picked");
    println!("at most {:.4}", max(measured.iter().map(|row| row.1)));
    measured.retain(|row| row.1 > limit || row.1.is_nan());
    measured.sort_by(|a, b| a.0.motion.name.cmp(&b.0.motion.name).then(b.1.total_cmp(&a.1)));
    measured.dedup_by_key(|row| row.0.motion.name.clone());
    let line = |(case, value): &(&Case, f32)| {
        format!("{} at {} m: {value:.3}\n", case.motion.name, case.skeleton.height)
    };
    assert!(
        measured.is_empty(),
        "over {limit}:\n{}",
        measured.iter().map(line).collect::<String>()
    );
}

#[test]
fn the_library_and_the_catalogue_name_the_same_motions() {
    let catalogue = &*CATALOGUE;
    assert_eq!(skeletons().len(), 1 + 7);
    assert!(catalogue.motions.len() >= 48 && catalogue.faces.len() >= 8);
    for (name, _) in library::all() {
        assert!(catalogue.motion(name).is_some(), "{name} is not in the catalogue");
    }
    let stranger = Motion::new("moonwalk", 1.0, Posture::Walking, "walk");
    assert_eq!(body_clip(&stranger, &skeletons()[0]), None);
}

#[test]
fn names_say_which_motions_clap_cheer_and_wave() {
    for Motion { name, mood, .. } in &CATALOGUE.motions {
        let cheers = ["cheer", "jump", "prop_cheer"].contains(&mood.as_str());
        assert!(name.contains("cheer") == cheers || mood == "placard", "{name}");
        assert!(name.contains("clap") == (mood == "clap") || mood == "prop_beat", "{name}");
        assert_eq!(name.contains("wave"), mood == "wave", "{name}");
    }
}

#[test]
fn every_age_can_sit_clap_rise_cheer_settle_and_walk() {
    let motions = &CATALOGUE.motions;
    for age in Age::ALL {
        for mood in ["idle", "clap", "rise", "cheer", "settle", "walk"] {
            let suits = |row: &Motion| row.ages.is_empty() || row.ages.contains(&age);
            assert!(motions.iter().any(|row| row.mood == mood && suits(row)), "{age:?} {mood}");
        }
    }
}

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
    at_most(0.01, Case::is_seated, |case| {
        case.worst(|pose, side| {
            let hip = pose[Bone::THIGH_L.on(side)].translation;
            let off_the_pan = (hip.z + 0.26).abs() - 0.1;
            (hip.y - case.skeleton.seat_depth() - SEAT_HEIGHT).abs().max(off_the_pan)
        })
    });
}

#[test]
fn feet_do_not_sink_below_the_floor() {
    let depth = |case: &Case| {
        case.worst(|pose, side| max(case.sole(pose, side).map(|point| -case.above_ground(point))))
    };
    at_most(0.008, |case| case.travel().y == 0.0, depth);
    // A level shoe on a slope has one end under it, as it has on a real step.
    at_most(
        0.008,
        |case| case.travel().y != 0.0,
        |case| case.worst(|pose, side| -case.above_ground(case.sole(pose, side)[1])),
    );
}

#[test]
fn a_planted_foot_slides_under_two_centimetres_a_step() {
    let slide = |case: &Case, side: Side, part: usize| {
        let (mut landed, mut slide, mut planted) = (None, 0.0f32, 0);
        for (sample, pose) in case.poses.iter().enumerate() {
            let point = case.sole(pose, side)[part];
            let down = case.above_ground(point) < 0.003;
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
            let ball = |side| case.above_ground(case.sole(&case.poses[SAMPLES / 4], side)[1]);
            ball(Side::Left).max(0.02 - ball(Side::Right))
        },
    );
}

#[test]
fn loops_close_with_no_jump() {
    at_most(
        1.5,
        |case| case.motion.looping,
        |case| {
            assert_eq!(case.clip.frames.first(), case.clip.frames.last());
            let spans = case.clip.frames.len() - 1;
            let poses: Vec<_> =
                (0..=spans).map(|n| Pose::of_clip(&case.clip, n as f32 / spans as f32)).collect();
            let step = |pair: &[Pose]| {
                max(body()
                    .map(|bone| pair[0][bone].translation.distance(pair[1][bone].translation)))
            };
            step(&poses[spans - 1..]) / max(poses[..spans].windows(2).map(step))
        },
    );
}

#[test]
fn a_change_of_posture_starts_and_ends_near_the_idle_pose() {
    at_most(
        0.12,
        |case| !case.motion.looping,
        |case| {
            let ends = [(case.motion.from, &case.poses[0]), (case.motion.to, &case.poses[SAMPLES])];
            max(ends.map(|(posture, pose)| {
                let idle = &case.idle(posture).poses[0];
                let gap = |bone| pose[bone].translation.distance(idle[bone].translation);
                max(Bone::all().take(TIERS[0]).map(gap))
            }))
        },
    );
}

#[test]
fn no_bone_of_the_body_snaps_between_frames() {
    at_most(
        60.0,
        |_| true,
        |case| {
            max(case.clip.frames.windows(2).flat_map(|pair| {
                let bones = body().map(Bone::index);
                bones.map(|bone| {
                    pair[0][bone].rotation.angle_between(pair[1][bone].rotation).to_degrees()
                })
            }))
        },
    );
}

/// A blend takes the short way round, so near half a turn it would jump from one way to the other.
#[test]
fn a_fade_from_the_idle_pose_never_turns_a_limb_half_way_round() {
    at_most(
        170.0,
        |case| case.motion.looping,
        |case| {
            let idle = &case.idle(case.motion.from).clip.frames[0];
            max(case.clip.frames.iter().flat_map(|frame| {
                let limbs = Bone::all().take(Bone::PROP.index()).map(Bone::index);
                limbs.map(|bone| {
                    frame[bone].rotation.angle_between(idle[bone].rotation).to_degrees()
                })
            }))
        },
    );
}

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
    let staff = ["guard", "vendor_call", "queue"];
    let in_a_row = |case: &Case| case.motion.stride == 0.0 && !staff.contains(&&*case.motion.mood);
    // A neighbour's shoulder is about 0.35 m away, and above it there is more room.
    at_most(0.0, in_a_row, |case| {
        case.worst(|pose, side| {
            let shoulder = pose[Bone::UPPER_ARM_L.on(side)].translation.y;
            max([Bone::FOREARM_L, Bone::HAND_L, Bone::SHIN_L].map(|bone| {
                let joint = pose[bone.on(side)].translation;
                joint.x.abs() - if joint.y > shoulder { 0.45 } else { 0.37 }
            }))
        })
    });
    // The tread ends at the back of the seat in front.
    at_most(
        0.38,
        |case| in_a_row(case) && case.is_cast(),
        |case| case.worst(|pose, side| case.sole(pose, side)[2].z),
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
fn every_face_blinks_loops_and_moves_only_the_face() {
    for (skeleton, face) in skeletons().iter().cycle().zip(&CATALOGUE.faces) {
        let clip = face_clip(face, skeleton).expect("a built-in face");
        let shut =
            clip.frames.iter().map(|frame| frame[Bone::LID_R.index()].rotation.to_scaled_axis().x);
        assert!((max(shut) - LID_TRAVEL).abs() < 1e-3, "{}", face.name);
        assert_eq!(clip.frames.first(), clip.frames.last());
        let rest = Clip::rest(skeleton).frames[0];
        for bone in Bone::all().filter(|bone| !bone.is_face()).map(Bone::index) {
            assert!(clip.frames.iter().all(|frame| frame[bone] == rest[bone]));
        }
    }
}

#[test]
fn all_clips_fit_in_25_megabytes() {
    let (catalogue, skeletons) = (&*CATALOGUE, skeletons());
    let faces = catalogue.faces.iter().filter_map(|face| face_clip(face, &skeletons[0]));
    let bodies = CASES[..catalogue.motions.len()].iter().map(|case| case.clip.frames.len());
    let frames: usize = faces.map(|clip| clip.frames.len()).chain(bodies).sum();
    let bytes = frames * (skeletons.len() - 1) * BONES * 16;
    println!("{frames} frames, {bytes} bytes");
    assert!(bytes <= 25_000_000);
}
