//! Units, axes, poses, names and joints.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, Quat, vec3};
use serde_json::json;

use super::*;

#[test]
fn a_t_pose_becomes_the_a_pose_of_a_person_who_stands_on_the_floor() {
    let person = Person::of(&Gltf::of(&Doll::default()));
    let hand = person.skeleton.hand(Side::Left);
    assert!(hand.along.distance(vec3(1.0, -1.0, 0.0).normalize()) < 1e-3);
    assert!((person.skeleton[Bone::UPPER_ARM_L].distance(hand.wrist) - 0.55).abs() < 1e-3);
    assert!(person.on(Bone::THUMB_2_L).all(|(_, vertex)| vertex.position.z > 0.04));
    let lowest = person.corners(0).map(|(_, vertex)| vertex.position.y).fold(f32::MAX, f32::min);
    assert!(lowest.abs() < 1e-4 && (person.skeleton.height - doll::HEIGHT).abs() < 0.005);
}

#[test]
fn any_unit_and_any_axes_give_the_same_person() {
    for (scale, turn) in [
        (100.0, Quat::from_rotation_x(FRAC_PI_2)),
        (1000.0, Quat::from_rotation_y(PI)),
        (1.0 / 0.0254, Quat::from_rotation_z(FRAC_PI_2) * Quat::from_rotation_y(0.7)),
    ] {
        let by = Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, Vec3::ONE);
        Person::of(&Gltf::of(&Doll::default().transformed(by))).is_the_doll();
    }
}

#[test]
fn a_root_may_be_turned_scaled_and_moved() {
    let (doll, turn) = (Doll::default(), Quat::from_euler(glam::EulerRot::XYZ, 1.0, 2.0, 0.3));
    let mut file = Gltf::of(&doll);
    let root = &mut file.json["nodes"][doll.joints.len() + 1];
    (root["rotation"], root["scale"]) = (json!(turn.to_array()), json!([100, 100, 100]));
    root["translation"] = json!([5, -3, 40]);
    Person::of(&file).is_the_doll();
}

#[test]
fn a_mirrored_root_leaves_no_one_inside_out_or_backward() {
    let doll = Doll::default();
    let mut file = Gltf::of(&doll);
    file.json["nodes"][doll.joints.len() + 1]["scale"] = json!([-1, 1, 1]);
    let person = Person::of(&file);
    assert!(person.on(Bone::FOOT_L).all(|(_, v)| v.position.x > 0.0 && v.position.z > -0.03));
    for (triangle, vertex) in person.corners(0) {
        let [a, b, c] =
            triangle.corners.map(|at| person.figure.mesh.vertices[at as usize].position);
        assert!((b - a).cross(c - a).dot(vertex.normal) > 0.0);
    }
}

#[test]
fn a_size_that_no_unit_explains_becomes_a_human_height_with_its_proportions() {
    let giant = Doll::default().transformed(Affine3A::from_scale(Vec3::splat(7.0)));
    let skeleton = Person::of(&Gltf::of(&giant)).skeleton;
    assert_eq!(skeleton.height, 1.75);
    assert!((skeleton[Bone::THIGH_L].y / 1.75 - 0.92 / doll::HEIGHT).abs() < 0.002);
}

#[test]
fn the_files_own_pose_is_ignored_for_the_bind_pose() {
    let doll = Doll::default();
    let mut file = Gltf::of(&doll);
    for name in ["Hips", "Spine1", "Head", "LeftForeArm", "RightUpLeg", "RightFoot"] {
        let turn = Quat::from_rotation_x(0.5) * Quat::from_rotation_y(0.8);
        file.json["nodes"][doll.joint(name)]["rotation"] = json!(turn.to_array());
    }
    Person::of(&file).is_the_doll();
}

#[test]
fn a_relaxed_bind_pose_gives_the_same_person_as_a_t_pose() {
    let mut doll = Doll::default();
    for (side, sign) in [("Left", 1.0), ("Right", -1.0)] {
        doll = (doll.bent(&format!("{side}ForeArm"), Quat::from_rotation_y(-0.6 * sign)))
            .bent(&format!("{side}Arm"), Quat::from_rotation_z(-1.1 * sign))
            .bent(&format!("{side}Foot"), Quat::from_rotation_y(0.3 * sign))
            .bent(&format!("{side}Foot"), Quat::from_rotation_z(-0.1 * sign))
            .bent(&format!("{side}UpLeg"), Quat::from_rotation_z(0.1 * sign));
    }
    Person::of(&Gltf::of(&doll)).is_the_doll();
}

/// Mixamo's word, then Unreal's, Rigify's, VRM's and Maya's.
const STYLES: [[&str; 5]; 12] = [
    ["Hips", "pelvis", "spine", "Hips", "root"],
    ["Spine", "spine_01", "spine.001", "Spine", "spine1"],
    ["Spine1", "spine_02", "spine.003", "Chest", "spine2"],
    ["Neck", "neck_01", "spine.004", "Neck", "neck"],
    ["Head", "head", "spine.006", "Head", "head"],
    ["Shoulder", "clavicle", "shoulder", "Shoulder", "clavicle"],
    ["Arm", "upperarm", "upper_arm", "UpperArm", "shoulder"],
    ["ForeArm", "lowerarm", "forearm", "LowerArm", "elbow"],
    ["Hand", "hand", "hand", "Hand", "wrist"],
    ["UpLeg", "thigh", "thigh", "UpperLeg", "hip"],
    ["Leg", "calf", "shin", "LowerLeg", "knee"],
    ["Foot", "foot", "foot", "Foot", "ankle"],
];

#[test]
fn joints_are_known_by_the_common_styles_of_name() {
    let patterns = ["mixamorig:<@", "@_<", "DEF-@.<", "J_Bip_<_@", "<_@_jnt"];
    for (style, pattern) in patterns.into_iter().enumerate() {
        let doll = Doll::default().renamed(|part, side| {
            let word = STYLES.iter().find(|row| row[0] == part).map_or(part, |row| row[style]);
            let long = [("L", "Left"), ("R", "Right")].into_iter().find(|row| row.0 == side);
            let side = long.filter(|_| style == 0).map_or(side, |row| row.1);
            pattern.replace('@', word).replace('<', side)
        });
        let person = Person::of(&Gltf::of(&doll));
        person.is_the_doll();
        assert!(!person.import.reports()[0].mapped_by_shape, "{pattern}");
    }
}

#[test]
fn joints_without_names_are_known_by_shape_whichever_way_they_face() {
    for (name, turn) in [("", 0.0), ("骨", PI)] {
        let doll = Doll::default().split_before("LeftHand", "").split_before("RightHand", "");
        let doll = doll.renamed(|_, _| name.to_owned());
        let person = Person::of(&Gltf::of(&doll.transformed(Affine3A::from_rotation_y(turn))));
        person.is_the_doll();
        assert!(person.import.reports()[0].mapped_by_shape);
        assert!(person.on(Bone::THUMB_2_R).count() > 0 && person.on(Bone::NECK).count() > 0);
    }
}

#[test]
fn extra_spine_neck_twist_and_finger_joints_hand_on_their_weights() {
    let doll = (Doll::default().split_before("Neck", "Spine2").split_before("Head", "Neck1"))
        .split_before("LeftHand", "LeftForeArmTwist")
        .split_before("LeftHandMiddle1", "LeftMetacarpal");
    let person = Person::of(&Gltf::of(&doll));
    person.is_the_doll();
    let dropped = &person.import.reports()[0].dropped;
    let fallbacks: Vec<_> = dropped.iter().map(|(_, bone)| *bone).collect();
    assert_eq!(fallbacks, ["CHEST", "NECK", "FOREARM_L", "HAND_L"], "{dropped:?}");
}

#[test]
fn a_skeleton_needs_no_neck_waist_clavicles_or_fingers() {
    let spare = ["Neck", "Spine1", "Shoulder", "Middle", "Thumb"];
    let doll = Doll::default().without(|name| spare.iter().any(|word| name.contains(word)));
    let person = Person::of(&Gltf::of(&doll));
    person.is_the_doll();
    assert!((person.skeleton.hand(Side::Left).length - 0.19).abs() < 0.01);
}

#[test]
fn the_manifest_overrules_misleading_names() {
    let swap = |part: &str, side: &str| match part {
        "Head" => "Kopf".to_owned(),
        "Neck" => "Head".to_owned(),
        _ => format!("{side}_{part}"),
    };
    let file = Gltf::of(&Doll::default().renamed(swap));
    assert!((Person::of(&file).skeleton[Bone::HEAD].y - 1.5).abs() < 0.01);
    Person::in_folder(&folder(&file, "joints = { head = 'Kopf' }")).is_the_doll();
}
