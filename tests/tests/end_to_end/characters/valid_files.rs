//! What the formats allow, and few exporters use.

use serde_json::{Value, json};

use super::*;

#[test]
fn whatever_gltf_makes_optional_may_be_left_out() {
    let edits: [fn(&mut Value); 7] = [
        |json| json["scenes"] = json!([json["scenes"][0], { "name": "Empty" }]),
        |json| (json["scenes"], json["scene"]) = (json!([{}, json["scenes"][0]]), json!(1)),
        |json| json["scenes"] = json!([{}]),
        |json| json["scenes"] = Value::Null,
        |json| (json["textures"], json["samplers"]) = (json!([{}]), json!([{}])),
        |json| {
            let channels = json!([{ "sampler": 0, "target": { "path": "rotation" } }]);
            let samplers = json!([{ "input": 0, "output": 0 }]);
            json["animations"] = json!([{ "channels": channels, "samplers": samplers }]);
        },
        |json| {
            let primitives = json["meshes"][0]["primitives"].as_array_mut().unwrap();
            let indices = primitives[0]["indices"].clone();
            primitives.push(json!({ "attributes": { "_HEAT": 1 }, "indices": indices }));
        },
    ];
    for edit in edits {
        let mut file = Gltf::of(&Doll::default());
        edit(&mut file.json);
        Person::of(&file).is_the_doll();
    }
}

#[test]
fn an_integer_may_have_a_decimal_point_and_a_data_uri_needs_no_base64() {
    let (file, scratch) = (Gltf::of(&Doll::default()), Scratch::default());
    let escaped: String = file.buffer.iter().map(|byte| format!("%{byte:02x}")).collect();
    let text = file.text(Some(&format!("data:application/octet-stream,{escaped}")));
    scratch
        .write("doll.gltf", text.replace(":5126", ":5126.0").replace("\"mesh\":0", "\"mesh\":0e0"));
    Person::in_folder(&scratch).is_the_doll();
}

#[test]
fn a_glb_may_have_chunks_of_other_types() {
    let (mut glb, scratch) = (Gltf::of(&Doll::default()).glb(), Scratch::default());
    glb.extend(b"\x04\0\0\0MORE1234");
    let length = glb.len() as u32;
    glb[8..12].copy_from_slice(&length.to_le_bytes());
    scratch.write("doll.glb", glb);
    Person::in_folder(&scratch).is_the_doll();
}

#[test]
fn meshopt_compression_is_read_and_its_damage_is_refused() {
    let mut file = Gltf::of(&Doll::default());
    file.compress();
    Person::of(&file).is_the_doll();

    for (key, value, reason) in [
        ("byteLength", json!(20), "cannot be decoded"),
        ("byteLength", json!(1 << 30), "past the end"),
        ("byteStride", json!(10), "cannot be decoded"),
        ("mode", json!("TRIANGLES"), "cannot be decoded"),
        ("filter", json!("OCTAHEDRAL"), "cannot be decoded"),
        ("count", json!(1u64 << 40), "too large"),
    ] {
        let mut file = file.clone();
        file.json["bufferViews"][1]["extensions"]["EXT_meshopt_compression"][key] = value;
        let refusal = read(&folder(&file, "")).refusals()[0].to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn an_fbx_face_needs_no_uvs_but_it_needs_its_vertices() {
    let (plain, scratch) = (fbx::fbx(&Doll::default(), ""), Scratch::default());
    let layer = fbx::uv_layer(0, "map1", [0.5; 2], |corner| if corner < 3 { -1 } else { 0 });
    scratch.write("doll.fbx", fbx::with_layers(&plain, &layer, 1));
    Person::in_folder(&scratch).is_the_doll();

    scratch.write("doll.fbx", plain.replace("a: 0,1,-3,", "a: 0,99999,-3,"));
    assert!(read(&scratch).refusals()[0].to_string().contains("damaged"));
}

#[test]
fn morph_targets_are_applied_at_their_default_weights() {
    let front =
        |person: Person| person.on(Bone::CHEST).map(|it| it.1.position.z).fold(0.0, f32::max);
    let doll = Doll::default();
    let mut file = Gltf::of(&doll);
    let forward = file.floats("VEC3", doll.parts[1].iter().flat_map(|_| [0.0, 0.0, 1.0]));
    file.json["meshes"][0]["primitives"][1]["targets"] = json!([{ "POSITION": forward }]);
    assert!((front(Person::of(&file)) - 0.13).abs() < 1e-3);
    file.json["meshes"][0]["weights"] = json!([0.1]);
    assert!((front(Person::of(&file)) - 0.23).abs() < 1e-3);
    file.json["nodes"][doll.joints.len()]["weights"] = json!([0.05]);
    assert!((front(Person::of(&file)) - 0.18).abs() < 1e-3, "a node's weights come first");

    let scratch = Scratch::default();
    scratch.write("doll.fbx", fbx::with_shape(&fbx::fbx(&doll, ""), 10.0));
    assert!((front(Person::in_folder(&scratch)) - 0.23).abs() < 1e-3);
}
