//! Vertices, indices, weights and parts.

use serde_json::{Value, json};
use stadium_assets::bake::Set;
use stadium_assets::skeleton::Pose;
use stadium_controller::catalogue::{Age, Group, PropSet, Sex};

use super::*;

fn primitives(file: &mut Gltf) -> &mut Vec<Value> {
    file.json["meshes"][0]["primitives"].as_array_mut().unwrap()
}

#[test]
fn a_mesh_needs_no_indices_and_no_normals() {
    let mut file = Gltf::of(&Doll::default());
    for primitive in primitives(&mut file) {
        primitive.as_object_mut().unwrap().remove("indices");
        primitive["attributes"].as_object_mut().unwrap().remove("NORMAL");
    }
    Person::of(&file).is_the_doll();
}

#[test]
fn normals_that_are_of_another_shape_are_made_anew() {
    let mut doll = Doll::default();
    doll.corners().for_each(|corner| corner.normal = Vec3::ONE.normalize());
    Person::of(&Gltf::of(&doll)).is_the_doll();
}

#[test]
fn a_sparse_accessor_puts_its_vertices_right() {
    let mut doll = Doll::default();
    let right = std::mem::replace(&mut doll.parts[1][7].position, Vec3::splat(0.9));
    let mut file = Gltf::of(&doll);
    let indices = file.view(&7u16.to_le_bytes());
    let values = file.view(&right.to_array().map(f32::to_le_bytes).concat());
    let positions = primitives(&mut file)[1]["attributes"]["POSITION"].as_u64().unwrap() as usize;
    file.json["accessors"][positions]["sparse"] = json!({
        "count": 1,
        "indices": { "bufferView": indices, "componentType": 5123 },
        "values": { "bufferView": values },
    });
    Person::of(&file).is_the_doll();
}

#[test]
fn weights_are_rescaled_cut_to_four_and_filled_in() {
    let mut doll = Doll::default();
    let [chest, head] = ["Spine1", "Head"].map(|name| doll.joint(name));
    doll.parts[2][0].weights[0].1 = 0.2;
    doll.parts[2][1].weights = vec![(0, 0.1), (1, 0.1), (chest, 0.1), (3, 0.1), (head, 0.6)];
    let crown = doll.parts[0].iter().position(|corner| corner.position.y > 1.79).unwrap();
    doll.parts[0][crown].weights[0].1 = 0.0;

    let person = Person::of(&Gltf::of(&doll));
    person.is_the_doll();
    let mended = person.import.reports()[0].weights;
    assert_eq!([mended.rescaled, mended.over_four, mended.unweighted], [1; 3]);
    assert!(person.corners(0).all(|(_, v)| (v.weights.iter().sum::<f32>() - 1.0).abs() < 1e-5));
    assert_eq!(person.on(Bone::HEAD).count(), 36 + 1, "the fifth weight is the greatest");
}

#[test]
fn a_rigid_hat_stays_on_the_head_and_a_sword_leaves_the_hand_free() {
    let doll = Doll::default();
    let mut file = Gltf::of(&doll);
    file.attach("Hat", doll.joint("Head"), Vec3::Y * 0.1);
    file.attach("Sword", doll.joint("RightHand"), Vec3::ZERO);
    file.attach("Floor", doll.joints.len() + 1, Vec3::ZERO);
    let person = Person::of(&file);
    assert_eq!(person.on(Bone::HEAD).filter(|(_, v)| v.position.y > 1.67).count(), 18 + 36);
    assert_eq!(
        person.import.reports()[0].left_out,
        ["Sword (held in a hand)", "Floor (on no bone)"]
    );

    let person = Person::in_folder(&folder(
        &file,
        "leave_out = ['Hat']\nprops = [{ part = 'Sword', id = 12, name = 'sword' }]",
    ));
    person.is_the_doll();
    let catalogue = person.import.source().catalogue();
    assert_eq!(catalogue.prop("sword"), Some(PropSet::of(12)));
    assert!(catalogue.models[0].props.contains(PropSet::of(12)));
    assert_eq!(person.corners(12).filter(|(_, v)| v.bones[0] == Bone::HAND_R.0).count(), 36);
}

#[test]
fn every_character_gets_the_props_of_its_group() {
    let file = Gltf::of(&Doll::default());
    let props = |person: &Person| (1..16).filter(|&id| person.corners(id).count() > 0).count();
    assert_eq!(props(&Person::of(&file)), 10);

    let tags = "name = 'Bo'\nheight = 1.6\nage = 'older'\nsex = 'female'\ngroup = 'vendor'";
    let vendor = Person::in_folder(&folder(&file, tags));
    let catalogue = vendor.import.source().catalogue();
    let model = &catalogue.models[0];
    assert_eq!((model.age, model.sex, model.group), (Age::Older, Sex::Female, Group::Vendor));
    assert_eq!((&*model.name, model.height, props(&vendor)), ("Bo", 1.6, 3));
    assert!(model.props.contains(catalogue.prop("tray").unwrap()));
}

#[test]
fn a_mesh_that_is_all_seams_is_still_simplified() {
    let mut doll = Doll::default();
    for part in (0..2).flat_map(|_| 0..3) {
        for triangle in std::mem::take(&mut doll.parts[part]).chunks(3) {
            let middle = |a: usize, b: usize| doll::Corner {
                position: triangle[a].position.midpoint(triangle[b].position),
                ..triangle[a].clone()
            };
            let pairs = [0, 1, 2].map(|a| [(a, a), (a, (a + 1) % 3), (a, (a + 2) % 3)]);
            let pairs = pairs.into_iter().flatten().chain([(0, 1), (1, 2), (2, 0)]);
            doll.parts[part].extend(pairs.map(|(a, b)| middle(a, b)));
        }
    }
    for (at, corner) in doll.corners().enumerate() {
        corner.uv = (corner.uv + (at / 3) as f32 * 0.137).fract();
    }
    let mut file = Gltf::of(&doll);
    let view = file.view(&gltf::png(8, |x, y| [30 * x as u8, 30 * y as u8, 99, 255]));
    (0..3).for_each(|material| _ = file.texture(material, json!({ "bufferView": view })));

    let mut import = Person::of(&file).import;
    let pack = import.bake(Set::Full, &|_| {}).unwrap();
    let triangles: Vec<_> = pack.lods.iter().map(|lod| lod.body_triangles).collect();
    assert!(triangles[0] > 4000 && triangles[8] < 600 && triangles[15] <= 100, "{triangles:?}");
}

#[test]
fn an_fbx_in_centimetres_finds_a_texture_that_was_on_another_machine() {
    let scratch = Scratch::default();
    scratch.write("人形.fbx", fbx::fbx(&Doll::default(), "C:\\Users\\art\\ткань.png"));
    assert!(read(&scratch).reports()[0].missing_textures[0].contains("ткань.png"));

    scratch.write("ткань.png", gltf::png(2, |_, _| [200, 20, 20, 255]));
    let person = Person::in_folder(&scratch);
    person.is_the_doll();
    let report = &person.import.reports()[0];
    assert_eq!((&*report.name, report.unit), ("人形", Some("centimetres")));
    surfaces::assert_near(person.colours(Bone::CHEST, 0)[0], [200, 20, 20]);
}

#[test]
fn a_barrel_of_a_body_holds_its_hands_clear_of_itself() {
    let mut doll = Doll::default();
    doll.parts[2].extend(doll::block(Vec3::Y * 0.6, Vec3::Y * 1.3, 0.36, 0));
    let [plain, broad] = [Doll::default(), doll].map(|doll| {
        let Person { import, skeleton, .. } = Person::of(&Gltf::of(&doll));
        let (source, catalogue) = (import.source(), import.source().catalogue());
        let idle = &catalogue.motions[catalogue.motion("stand_idle").unwrap().index()];
        let pose = Pose::of_clip(&source.body_clip(idle, &skeleton).unwrap(), 0.5);
        pose.carry(&skeleton, Bone::HAND_L, skeleton.hand(Side::Left).palm_centre()).x
    });
    assert!(plain < 0.32 && broad > 0.36, "{plain} {broad}");
}
