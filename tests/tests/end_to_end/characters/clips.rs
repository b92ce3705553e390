//! A file's own clips on the built-in people.

use glam::Quat;
use serde_json::json;
use stadium_assets::skeleton::{Build, Clip, Pose};
use stadium_controller::catalogue::{Age, Motion, Posture};

use super::*;

fn skeleton() -> Skeleton {
    Skeleton::new(1.76, Build::Man)
}

/// The motion `own`, from a file of its own without a mesh.
fn play(doll: &Doll, mut file: Gltf, tags: &str) -> (Motion, Clip) {
    file.json["nodes"][doll.joints.len()] = json!({});
    let scratch = folder(&file, "");
    scratch.write("cast.toml", format!("[[clip]]\nfile = 'doll.glb'\nname = 'own'\n{tags}"));
    let import = read(&scratch);
    assert!(import.refusals().is_empty(), "{}", import.refusals()[0]);
    let catalogue = import.source().catalogue();
    assert!(catalogue.models.len() > 100, "clips alone go to the built-in people");
    let motion = &catalogue.motions[catalogue.motion("own").unwrap().index()];
    (motion.clone(), import.source().body_clip(motion, &skeleton()).unwrap())
}

fn turn(doll: &Doll, joint: &str) -> serde_json::Value {
    json!({ "node": doll.joint(joint), "path": "rotation" })
}

#[test]
fn step_linear_and_cubic_keys_each_raise_an_arm_in_their_own_way() {
    let doll = Doll::default();
    let [level, raised] =
        [0.0f32, 60.0].map(|up| Quat::from_rotation_z(up.to_radians()).to_array());
    let flat = [0.0; 4];
    for (how, keys, after_a_fifth) in [
        ("STEP", [level, raised].concat(), 0.0),
        ("LINEAR", [level, raised].concat(), 12.0),
        ("CUBICSPLINE", [flat, level, flat, flat, raised, flat].concat(), 6.1),
    ] {
        let mut file = Gltf::of(&doll);
        file.animate("Raise", turn(&doll, "LeftArm"), how, &[1.0, 3.0], &keys);
        let tags = "posture = 'standing'\nlooping = false\nmood = 'cheer'\nages = ['teen']";
        let (motion, clip) = play(&doll, file, tags);
        assert_eq!((motion.seconds, &*motion.mood, motion.ages), (2.0, "cheer", vec![Age::Teen]));
        for (phase, degrees) in [(0.0, 0.0), (0.2, after_a_fifth), (1.0, 60.0)] {
            let pose = Pose::of_clip(&clip, phase);
            let arm = pose[Bone::HAND_L].translation - pose[Bone::UPPER_ARM_L].translation;
            let up = arm.y.atan2(arm.x).to_degrees();
            assert!((up - degrees).abs() < 0.5, "{how} at {phase}: {up}");
        }
    }
}

#[test]
fn a_seated_clip_lands_on_the_seat_with_its_feet_on_the_floor() {
    let doll = Doll::default();
    let mut file = Gltf::of(&doll);
    let mut channels = Vec::new();
    for (joint, angle) in
        [("LeftUpLeg", -1.2), ("RightUpLeg", -1.2), ("LeftLeg", 1.2), ("RightLeg", 1.2)]
    {
        let key = Quat::from_rotation_x(angle).to_array();
        file.animate("Sit", turn(&doll, joint), "LINEAR", &[0.0, 1.0], &[key, key].concat());
        channels.push(json!({ "sampler": channels.len(), "target": turn(&doll, joint) }));
    }
    let samplers = [0, 1, 2, 3].map(|n| file.json["animations"][n]["samplers"][0].clone());
    file.json["animations"] = json!([{ "channels": channels, "samplers": samplers }]);

    let (motion, clip) = play(&doll, file, "posture = 'seated'");
    assert_eq!((motion.from, motion.looping), (Posture::Seated, true));
    let (pose, skeleton) = (Pose::of_clip(&clip, 0.5), skeleton());
    let hip = pose[Bone::THIGH_L].translation;
    assert!((hip.y - skeleton.seat_depth() - 0.43).abs() < 0.02 && (hip.z + 0.26).abs() < 0.03);
    let heel = pose.carry(&skeleton, Bone::FOOT_L, skeleton.sole(Side::Left)[0]);
    assert!(heel.y.abs() < 0.02 && heel.z > 0.0, "{heel}");
}

#[test]
fn a_walk_that_travels_is_kept_on_the_spot_and_turned_to_face_forward() {
    let doll = Doll::default();
    let mut file = Gltf::of(&doll);
    let target = json!({ "node": 0, "path": "translation" });
    file.animate("Glide", target, "LINEAR", &[0.0, 1.0], &[0.0, 0.95, 0.0, 3.0, 0.95, 0.0]);
    file.json["nodes"][0]["rotation"] = json!(Quat::from_rotation_y(1.57).to_array());
    let (motion, clip) = play(&doll, file, "posture = 'walking'\nstride = 0.7");
    assert_eq!((&*motion.mood, motion.stride), ("walk", 0.7));
    for phase in [0.0, 0.5, 0.9] {
        let pelvis = Pose::of_clip(&clip, phase)[Bone::PELVIS];
        assert!(pelvis.translation.with_y(0.0).length() < 0.01);
        assert!((pelvis.rotation * Vec3::Z).z > 0.99);
    }
}
