//! What is refused, and for which reason.

use std::fs;

use glam::Quat;
use serde_json::json;

use super::*;

#[track_caller]
fn assert_refused(scratch: &Scratch, words: &[&str]) {
    let import = read(scratch);
    let refusal = import.refusals().first().expect("a refusal").to_string();
    assert!(words.iter().all(|word| refusal.contains(word)), "{refusal}");
}

#[test]
fn what_is_no_person_is_refused_with_the_reason() {
    let forward = Quat::from_rotation_x(1.5);
    let beast = Doll::default().bent("Spine", forward);
    assert_refused(&folder(&Gltf::of(&beast), ""), &["doll.glb", "no person", "all fours"]);

    let worm = Doll::default().without(|name| !["Hips", "Spine"].contains(&name));
    assert_refused(&folder(&Gltf::of(&worm), ""), &["only 2 joints"]);

    let mut statue = Gltf::of(&Doll::default());
    statue.json["nodes"][Doll::default().joints.len()] = json!({ "mesh": 0 });
    assert_refused(&folder(&statue, ""), &["no skin"]);
}

#[test]
fn every_unsupported_extension_is_named_at_once() {
    let mut file = Gltf::of(&Doll::default());
    file.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    assert_refused(&folder(&file, ""), &["unsupported", "KHR_draco_mesh_compression"]);
    file.json["extensionsRequired"] =
        json!(["KHR_draco_mesh_compression", "EXT_texture_webp", "KHR_texture_basisu"]);
    assert_refused(
        &folder(&file, ""),
        &["extensions KHR_draco_mesh_compression, KHR_texture_basisu;"],
    );
    file.json["asset"]["version"] = json!("1.0");
    assert_refused(&folder(&file, ""), &["glTF 1.0"]);
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused() {
    let file = Gltf::of(&Doll::default());
    let fbx = fbx::fbx(&Doll::default(), "").into_bytes();
    for (name, whole) in [("a.glb", file.glb()), ("a.gltf", file.text(None).into()), ("a.fbx", fbx)]
    {
        for length in [0, 9, 30, whole.len() / 2, whole.len() * 9 / 10] {
            let scratch = Scratch::default();
            scratch.write(name, &whole[..length]);
            assert_refused(&scratch, &[name, "damaged or cut off"]);
        }
    }
    let scratch = Scratch::default();
    scratch.write("a.gltf", file.text(Some("a.bin")));
    assert_refused(&scratch, &["needs 'a.bin'"]);
    scratch.write("a.bin", &file.buffer[..100]);
    assert_refused(&scratch, &["a.bin has 100 of its"]);
}

#[test]
fn no_wrong_number_in_a_file_makes_it_panic() {
    let whole = Gltf::of(&Doll::default());
    for (place, value, reason) in [
        ("/nodes/4/children", json!([3]), "its own ancestor"),
        ("/nodes/1/children", json!([900]), "node 900"),
        ("/skins/0/joints", json!([0, 1]), "joint that its skin lacks"),
        ("/accessors/1/count", json!(100_000), "past the end"),
        ("/accessors/1/count", json!("many"), "accessors[1].count"),
        ("/accessors/1/count", json!(5), "names vertex"),
        ("/accessors/1/type", json!("SCALAR"), "wrong type"),
        ("/bufferViews/1/byteOffset", json!(u64::MAX), "past the end"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(77), "accessor 77"),
        ("/meshes/0/primitives/0/material", json!(3), "material 3"),
    ] {
        let mut file = whole.clone();
        *file.json.pointer_mut(place).unwrap() = value;
        assert_refused(&folder(&file, ""), &["damaged", reason]);
    }
}

#[test]
fn a_model_reads_outside_its_folder_only_if_that_is_allowed() {
    let (file, scratch) = (Gltf::of(&Doll::default()), Scratch::default());
    fs::create_dir(scratch.path("models")).unwrap();
    scratch.write("outside.bin", &file.buffer);
    let mut uris =
        ["../outside.bin", "%2E%2E/outside.bin", "..\\outside.bin"].map(String::from).to_vec();
    uris.push(scratch.path("outside.bin").display().to_string());
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../outside.bin", scratch.path("models/link.bin")).unwrap();
        uris.push("link.bin".to_owned());
    }
    let mut request = Request::new([scratch.path("models")]);
    request.allow_outside = true;
    for uri in uris {
        scratch.write("models/doll.gltf", file.text(Some(&uri)));
        assert_refused(&scratch, &["outside its own folder"]);
        assert!(Import::read(&request, &|_| {}).unwrap().refusals().is_empty(), "{uri}");
    }

    let mut file = file;
    file.texture(0, json!({ "uri": "../photo.png" }));
    assert_refused(&folder(&file, ""), &["'../photo.png'", "outside its own folder"]);
}

#[test]
fn a_manifest_that_names_what_a_file_lacks_is_told_what_it_has() {
    let file = Gltf::of(&Doll::default());
    assert_refused(&folder(&file, "leave_out = ['Cape']"), &["'Cape'", "Shirt, Trousers"]);
    assert_refused(&folder(&file, "joints = { head = 'Skull' }"), &["'Skull'", "Neck, Head"]);
    let clip = "[[clip]]\nfile = 'doll.glb'\ntake = 'Dance'\nposture = 'standing'";
    assert_refused(&folder(&file, clip), &["no clip 'Dance'"]);
}
