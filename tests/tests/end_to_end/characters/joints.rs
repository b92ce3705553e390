//! Names that mislead, and the check of the pose that catches them.

use glam::vec3;
use stadium_assets::import::PoseCheck;
use stadium_assets::skeleton::Pose;

use super::doll::{Joint, block};
use super::*;

fn check(person: &Person) -> PoseCheck {
    person.import.reports().remove(0).pose_check
}

/// Its wrists are called `Palm`, which counts only where nothing is called `Hand`.
fn with_palms() -> Doll {
    Doll::default().renamed(|part, side| format!("{}.{side}", part.replace("Hand", "Palm")))
}

#[test]
fn a_node_that_only_carries_a_mesh_is_no_joint() {
    let doll = with_palms();
    let mut file = Gltf::of(&doll);
    for name in ["Hand.L", "Hand.R"] {
        file.attach(name, doll.joints.len() + 1, Vec3::ZERO);
    }
    let person = Person::of(&file);
    person.is_the_doll();
    assert_eq!(check(&person), PoseCheck::default());
}

#[test]
fn a_rigid_hand_with_no_joint_but_its_own_node_still_has_a_wrist() {
    let doll = Doll::default().without(|name| name.contains("Hand"));
    let mut file = Gltf::of(&doll);
    for (side, sign) in [("Left", 1.0), ("Right", -1.0)] {
        file.attach(&format!("{side}Hand"), doll.joint(&format!("{side}ForeArm")), Vec3::ZERO);
        let hand = file.json["nodes"].as_array_mut().unwrap().last_mut().unwrap();
        hand["translation"] = [0.26 * sign, 0.0, 0.0].into();
    }
    let skeleton = Person::of(&file).skeleton;
    assert!((skeleton[Bone::UPPER_ARM_L].distance(skeleton[Bone::HAND_L]) - 0.55).abs() < 1e-3);
}

#[test]
fn a_control_that_is_named_like_the_wrist_fails_the_check_and_is_replaced() {
    let mut doll = with_palms();
    for (name, x) in [("Hand.L", 0.5), ("Hand.R", -0.5)] {
        doll.joints.push(Joint { name: name.to_owned(), parent: None, at: vec3(x, 1.1, 0.3) });
    }
    let person = Person::of(&Gltf::of(&doll));
    person.is_the_doll();
    assert!(check(&person).faults.is_empty() && check(&person).corrected[0].contains("left"));
}

#[test]
fn limbs_that_are_named_for_the_wrong_side_are_put_right() {
    for swapped in
        [&["UpLeg", "Leg", "Foot"][..], &["Hand"], &["Shoulder", "Arm", "ForeArm", "Hand"]]
    {
        let doll = Doll::default().renamed(|part, side| match (swapped.contains(&part), side) {
            (true, "L") => format!("{part}_R"),
            (true, _) => format!("{part}_L"),
            _ => format!("{part}_{side}"),
        });
        let person = Person::of(&Gltf::of(&doll));
        person.is_the_doll();
        assert!(check(&person).faults.is_empty() && !check(&person).corrected.is_empty());
    }
}

#[test]
fn a_joint_that_carries_the_arms_is_not_the_head_whatever_it_is_called() {
    let doll = Doll::default().renamed(|part, side| match part {
        "Spine1" => "Head".to_owned(),
        "Head" => "Skull".to_owned(),
        _ => format!("{part}_{side}"),
    });
    Person::of(&Gltf::of(&doll)).is_the_doll();
}

#[test]
fn a_wrong_joint_that_cannot_be_corrected_is_baked_with_a_warning() {
    let scratch = folder(&Gltf::of(&Doll::default()), "joints = { hand_l = 'RightFoot' }");
    let said = scratch.run("bake --manifest cast.toml --lite --out a.pack").succeeds();
    assert!(said.stdout.contains("pose check         failed: the arms have"), "{}", said.stdout);
    assert!(said.stderr.contains("doll.glb poses wrongly"), "{}", said.stderr);
}

#[test]
fn a_hand_whose_finger_base_is_at_the_wrist_keeps_its_length_and_a_flat_palm() {
    let mut doll = Doll::default();
    for (side, sign) in [("Left", 1.0), ("Right", -1.0)] {
        let [hand, finger] = ["Hand", "HandMiddle1"].map(|it| doll.joint(&format!("{side}{it}")));
        let (base, at) = (doll.joints.len(), doll.joints[hand].at + Vec3::X * 0.02 * sign);
        doll.joints.push(Joint { name: format!("{side}FingerBase"), parent: Some(hand), at });
        doll.joints[finger].parent = Some(base);
        doll.parts[0].extend(block(at, doll.joints[finger].at, 0.021, base));
    }
    let Person { import, skeleton, figure } = Person::of(&Gltf::of(&doll));
    assert!((skeleton.hand(Side::Left).length - 0.19).abs() < 0.01);

    let catalogue = import.source().catalogue();
    let walk = &catalogue.motions[catalogue.motion("walk").unwrap().index()];
    let pose = Pose::of_clip(&import.source().body_clip(walk, &skeleton).unwrap(), 0.0);
    let hand = skeleton.hand(Side::Left);
    let body = figure.mesh.triangles.iter().filter(|it| it.object == 0).flat_map(|it| it.corners);
    let palm = body.map(|at| &figure.mesh.vertices[at as usize]).filter(|vertex| {
        let from_wrist = vertex.position - hand.wrist;
        (0.01..0.09).contains(&from_wrist.dot(hand.along)) && from_wrist.length() < 0.04
    });
    assert!(palm.clone().count() > 0);
    for vertex in palm {
        let [own, rigid] = [Bone(vertex.bones[0]), Bone::HAND_L];
        let [own, rigid] = [own, rigid].map(|bone| pose.carry(&skeleton, bone, vertex.position));
        assert!(own.distance(rigid) < 0.005 || vertex.bones[0] == Bone::THUMB_1_L.0);
    }
}
