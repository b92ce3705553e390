//! What particular programs put in their files besides the person.

use glam::{Affine3A, vec3};
use serde_json::json;

use super::doll::{Joint, block};
use super::*;

fn left_out(person: &Person) -> Vec<String> {
    person.import.reports().remove(0).left_out
}

/// With a copy of its skeleton, some way off, to which the shirt is bound.
fn with_second_skeleton(mut doll: Doll, offset: Vec3) -> Gltf {
    let count = doll.joints.len();
    let copy = |joint: &Joint| Joint {
        name: format!("shirt:{}", joint.name),
        parent: joint.parent.map(|parent| parent + count),
        at: joint.at + offset,
    };
    doll.joints.extend(doll.joints.iter().map(copy).collect::<Vec<_>>());
    doll.parts[1].iter_mut().for_each(|corner| corner.weights[0].0 += count);
    if offset != Vec3::ZERO {
        let head = count + doll.joint("Head");
        doll.parts[0].extend(block(
            doll.joints[head].at,
            doll.joints[head].at + Vec3::Y * 0.2,
            0.1,
            head,
        ));
    }
    Gltf::of(&doll)
}

#[test]
fn a_garment_may_bring_its_own_copy_of_the_skeleton() {
    Person::of(&with_second_skeleton(Doll::default(), Vec3::ZERO)).is_the_doll();
}

#[test]
fn two_people_in_one_file_are_refused() {
    let import = read(&folder(&with_second_skeleton(Doll::default(), Vec3::X * 2.0), ""));
    assert!(import.refusals()[0].to_string().contains("more than one person"));
}

#[test]
fn rigifys_controls_are_not_taken_for_the_head_the_neck_or_the_eyes() {
    let mut doll = Doll::default().renamed(|part, side| match part {
        "Neck" => "DEF-spine.004".to_owned(),
        "Head" => "DEF-spine.006".to_owned(),
        _ => format!("DEF-{part}.{side}"),
    });
    for (name, at) in [
        ("neck", vec3(0.0, 1.4, 0.0)),
        ("head", vec3(0.0, 1.5, 0.0)),
        ("eye.L", vec3(0.03, 1.7, 0.5)),
    ] {
        doll.joints.push(Joint { name: name.to_owned(), parent: None, at });
    }
    let person = Person::of(&Gltf::of(&doll));
    person.is_the_doll();
    assert!(person.skeleton[Bone::EYE_L].z < 0.1 && person.skeleton[Bone::NECK].y > 1.45);
}

#[test]
fn a_characters_name_before_every_joint_is_passed_over() {
    let person =
        Person::of(&Gltf::of(&Doll::default().renamed(|part, side| format!("Ada_{side}_{part}"))));
    person.is_the_doll();
    assert!(!person.import.reports()[0].mapped_by_shape);
}

#[test]
fn a_hip_joint_above_a_leg_and_a_knee_is_not_taken_for_the_thigh() {
    let doll =
        Doll::default().split_before("LeftUpLeg", "LeftHip").split_before("RightUpLeg", "RightHip");
    let doll = doll.renamed(|part, side| match part {
        "UpLeg" => format!("Leg_{side}"),
        "Leg" => format!("Knee_{side}"),
        _ => format!("{part}_{side}"),
    });
    let skeleton = Person::of(&Gltf::of(&doll)).skeleton;
    assert!((skeleton[Bone::SHIN_L].y - 0.49).abs() < 0.01, "{}", skeleton[Bone::SHIN_L]);
}

#[test]
fn a_vrm_avatar_is_mapped_by_its_own_table_in_either_version() {
    let doll = Doll::default().transformed(Affine3A::from_rotation_y(std::f32::consts::PI));
    let limbs = [
        ("Arm", "UpperArm"),
        ("ForeArm", "LowerArm"),
        ("Hand", "Hand"),
        ("UpLeg", "UpperLeg"),
        ("Leg", "LowerLeg"),
        ("Foot", "Foot"),
    ];
    let bones = ["Left", "Right"].into_iter().flat_map(|side| {
        let doll = &doll;
        limbs.map(|(ours, its)| (side.to_lowercase() + its, doll.joint(&format!("{side}{ours}"))))
    });
    let list: Vec<_> =
        bones.clone().map(|(bone, node)| json!({ "bone": bone, "node": node })).collect();
    let map: serde_json::Map<_, _> =
        bones.map(|(bone, node)| (bone, json!({ "node": node }))).collect();
    for (extension, table) in [("VRM", json!(list)), ("VRMC_vrm", json!(map))] {
        let (mut file, scratch) =
            (Gltf::of(&doll.clone().renamed(|_, _| "骨".into())), Scratch::default());
        file.json["extensions"] = json!({ extension: { "humanoid": { "humanBones": table } } });
        file.json["extensionsRequired"] = json!([extension]);
        scratch.write("avatar.vrm", file.glb());
        let person = Person::in_folder(&scratch);
        person.is_the_doll();
        assert!(!person.import.reports()[0].mapped_by_shape);
    }
}

#[test]
fn an_engines_coarser_lods_and_collision_shapes_are_left_out() {
    let doll = Doll::default();
    let mut file = Gltf::of(&doll);
    file.json["nodes"][doll.joints.len()]["name"] = json!("Doll_LOD0");
    for name in ["Doll_LOD1", "UCX_Doll"] {
        file.attach(name, 0, Vec3::Z * 0.3);
    }
    let person = Person::of(&file);
    person.is_the_doll();
    assert_eq!(left_out(&person), ["Doll_LOD1 (a coarser LOD)", "UCX_Doll (a collision shape)"]);
}

#[test]
fn a_sword_that_is_skinned_to_the_hand_is_left_out() {
    let doll = Doll::default();
    let (mut file, hand) = (Gltf::of(&doll), doll.joint("RightHand"));
    let grip = doll.joints[hand].at;
    let blade = file.primitive(&block(grip, grip + Vec3::Y * 0.9, 0.02, hand), 0);
    let mesh = file.add("meshes", json!({ "primitives": [blade] }));
    let node = file.add("nodes", json!({ "name": "Sword", "mesh": mesh, "skin": 0 }));
    file.json["scenes"][0]["nodes"] = json!([doll.joints.len() + 1, node]);
    let person = Person::of(&file);
    person.is_the_doll();
    assert_eq!(left_out(&person), ["Sword (held in a hand)"]);
}

#[test]
fn glass_is_taken_out() {
    let mut file = Gltf::of(&Doll::default());
    let all = Person::of(&file).corners(0).count();
    file.json["materials"][1]["extensions"] =
        json!({ "KHR_materials_transmission": { "transmissionFactor": 1 } });
    assert_eq!(Person::of(&file).corners(0).count(), all - Doll::default().parts[1].len());
}

#[test]
fn a_texture_is_found_in_another_case_or_another_format() {
    let tga = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 0, 0, 200];
    let png = gltf::png(4, |_, _| [200, 0, 0, 255]);
    for (written, found, bytes) in
        [("Cloth.TGA", "cloth.tga", &tga[..]), ("cloth.psd", "Cloth.png", &png)]
    {
        let scratch = Scratch::default();
        scratch.write("doll.fbx", fbx::fbx(&Doll::default(), written));
        scratch.write(found, bytes);
        assert_eq!(Person::in_folder(&scratch).import.reports()[0].missing_textures, [""; 0]);
    }
}

#[test]
fn an_opacity_map_of_its_own_cuts_an_fbx_material_out() {
    let file = fbx::fbx(&Doll::default(), "mask.png")
        .replace("9000,2003, \"DiffuseColor", "9000,2003, \"TransparentColor");
    let [clear, solid] = [0, 255].map(|grey| {
        let scratch = Scratch::default();
        scratch.write("doll.fbx", &file);
        scratch.write("mask.png", gltf::png(4, |_, _| [grey, grey, grey, 255]));
        Person::in_folder(&scratch).corners(0).count()
    });
    assert_eq!(solid - clear, Doll::default().parts[1].len());
}

#[test]
fn a_take_in_which_nothing_moves_needs_no_choosing_from() {
    let (mut file, scratch) = (Gltf::of(&Doll::default()), Scratch::default());
    let target = json!({ "node": 0, "path": "translation" });
    file.animate("Take 001", target.clone(), "LINEAR", &[0.0], &[0.0, 0.95, 0.0]);
    file.animate("mixamo.com", target, "LINEAR", &[0.0, 1.0], &[0.0, 0.95, 0.0, 0.0, 0.9, 0.0]);
    scratch.write("bob.glb", file.glb());
    scratch.write("cast.toml", "[[clip]]\nfile = 'bob.glb'\nposture = 'standing'");
    assert_eq!(read(&scratch).clip_reports()[0].take, "mixamo.com");
}

#[test]
fn names_match_however_their_accents_are_composed() {
    let doll = Doll::default().renamed(|part, side| match part {
        "Head" => "t\u{ea}te".to_owned(),
        _ => format!("{side}_{part}"),
    });
    let manifest = "name = 'Zoe\u{308}'\njoints = { head = 'te\u{302}te' }";
    let person = Person::in_folder(&folder(&Gltf::of(&doll), manifest));
    assert_eq!(person.import.reports()[0].name, "Zo\u{eb}");
}
