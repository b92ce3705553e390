//! Where textures are found, and what is done with each kind of map.

use std::fs;

use serde_json::json;

use super::gltf::{png, webp};
use super::surfaces::assert_near;
use super::*;

const RED: [u8; 3] = [200, 20, 20];
const GREY: [u8; 3] = [160; 3];

/// FBX dolls whose black shirts have a texture from another machine, and red pictures.
fn tree(paths: &[&str]) -> Scratch {
    let scratch = Scratch::default();
    let model = fbx::fbx(&Doll::default(), "D:\\work\\Cloth.tga").replace("0.05,0.4,0.1", "0,0,0");
    for (number, path) in (0..).zip(paths) {
        fs::create_dir_all(scratch.path(path).parent().unwrap()).unwrap();
        match path.ends_with(".fbx") {
            true => scratch.write(path, &model),
            false => scratch.write(path, png(2 + number, |_, _| [200, 20, 20, 255])),
        }
    }
    scratch
}

fn named(scratch: &Scratch, path: &str, allow_outside: bool) -> Person {
    let mut request = Request::new([scratch.path(path)]);
    request.allow_outside = allow_outside;
    Person::first_of(Import::read(&request, &|_| {}).unwrap())
}

#[track_caller]
fn assert_missing(person: &Person, reason: &str) {
    assert_near(person.colours(Bone::CHEST, 0)[0], GREY);
    let missing = &person.import.reports()[0].missing_textures;
    assert!(missing.len() == 1 && missing[0].contains(reason), "{missing:?}");
}

#[test]
fn a_texture_is_found_in_a_sibling_folder_within_what_was_named() {
    let scratch = tree(&["ada/Export/ada.fbx", "ada/Textures/2k/cloth.png"]);
    for (path, allow_outside) in [("", false), ("ada", false), ("ada/Export/ada.fbx", true)] {
        assert_near(named(&scratch, path, allow_outside).colours(Bone::CHEST, 0)[0], RED);
    }
    assert_missing(&named(&scratch, "ada/Export", false), "no folder around that was named");

    scratch.write("cast.toml", "[[character]]\nfile = 'ada/Export/ada.fbx'");
    let mut request = Request::default();
    request.manifest = Some(scratch.path("cast.toml"));
    assert_eq!(Import::read(&request, &|_| {}).unwrap().reports()[0].missing_textures, [""; 0]);
}

#[test]
fn a_gltf_file_may_name_a_texture_anywhere_within_what_was_named() {
    let scratch = tree(&["models/spare.png", "art/cloth.png"]);
    for uri in ["../art/cloth.png", "moved/cloth.png", "file:///C:/art/cloth.png"] {
        let mut file = Gltf::of(&Doll::default());
        file.texture(1, json!({ "uri": uri }));
        scratch.write("models/doll.glb", file.glb());
        let person = Person::in_folder(&scratch);
        assert_near(person.colours(Bone::CHEST, 0)[0], RED);
        assert_eq!(person.import.reports()[0].moved_textures.is_empty(), uri.starts_with(".."));
    }
}

#[test]
fn a_missing_texture_gives_grey_and_neither_another_characters_nor_one_of_two() {
    let others = ["ada/ada.fbx", "bo/Export/bo.fbx", "bo/Textures/cloth.png", "cy.fbm/cloth.png"];
    assert_missing(&named(&tree(&others), "", false), "another model's");
    for others in [
        &["Models/ada.fbx", "Models/bo.fbx", "Textures/Bo/cloth.png"],
        &["ada/ada.fbx", "bo.fbx", "cloth.png"],
    ] {
        assert_missing(&named(&tree(others), "", false), "another model's");
    }
    let two = ["Export/ada.fbx", "Summer/cloth.png", "Winter/cloth.png"];
    assert_missing(&named(&tree(&two), "", false), "it may be");

    let mut file = Gltf::of(&Doll::default());
    file.texture(1, json!({ "uri": "lost.png" }));
    assert_missing(&Person::of(&file), "lost.png: no file of that name");
}

#[test]
fn a_webp_texture_is_read() {
    let mut file = Gltf::of(&Doll::default());
    let view = file.view(&webp(4, |_, _| [200, 20, 20, 255]));
    file.texture(1, json!({ "bufferView": view, "mimeType": "image/webp" }));
    file.json["textures"][0] = json!({ "extensions": { "EXT_texture_webp": { "source": 0 } } });
    file.json["extensionsRequired"] = json!(["EXT_texture_webp"]);
    assert_near(Person::of(&file).colours(Bone::CHEST, 0)[0], RED);
}

#[test]
fn a_maps_strength_scales_its_tilt_and_its_occlusion() {
    for (strength, red, occlusion) in [(0.0, 128, 255), (0.5, 172, 155), (1.0, 204, 55)] {
        let mut file = Gltf::of(&Doll::default());
        for (index, texel) in [[204, 128, 230, 255], [55; 4]].into_iter().enumerate() {
            let view = file.view(&png(4, |_, _| texel));
            file.add("images", json!({ "bufferView": view }));
            file.add("textures", json!({ "source": index }));
        }
        file.json["materials"][1]["normalTexture"] = json!({ "index": 0, "scale": strength });
        file.json["materials"][1]["occlusionTexture"] = json!({ "index": 1, "strength": strength });
        let person = Person::of(&file);
        let tiles = person.import.source().tiles();
        let tile = &tiles[usize::from(person.on(Bone::CHEST).next().unwrap().0.tile)];
        assert_eq!([tile.normal.at(0, 0)[0], tile.orm.at(0, 0)[0]], [red, occlusion]);
    }
}

#[test]
fn vertex_alpha_cuts_a_masked_material_and_leaves_an_opaque_one_whole() {
    let doll = Doll::default();
    let mut file = Gltf::of(&doll);
    // It passes a half at 0.3 m, on the shins.
    let colours =
        doll.parts[2].iter().flat_map(|it| [1.0, 1.0, 1.0, (it.position.y + 0.2).min(1.0)]);
    file.json["meshes"][0]["primitives"][2]["attributes"]["COLOR_0"] =
        file.floats("VEC4", colours).into();
    for (mode, hem) in [("OPAQUE", 0.08), ("MASK", 0.3), ("BLEND", 0.3)] {
        file.json["materials"][2]["alphaMode"] = mode.into();
        let person = Person::of(&file);
        let lowest = person.on(Bone::SHIN_L).map(|(_, it)| it.position.y).fold(f32::MAX, f32::min);
        assert!((lowest - hem).abs() < 0.005, "{mode}: {lowest}");
    }
}

#[test]
fn an_fbx_map_is_drawn_with_its_own_uv_set_or_reported() {
    let layers = fbx::uv_layer(0, "first", [0.25, 0.5], |_| 0)
        + &fbx::uv_layer(1, "second", [0.75, 0.5], |_| 0);
    let model = fbx::with_layers(&fbx::fbx(&Doll::default(), "cloth.png"), &layers, 2);
    let on_second = "Properties70: {\n P: \"UVSet\", \"KString\", \"\", \"\", \"second\"\n}\n";
    let scratch = Scratch::default();
    scratch.write("cloth.png", png(2, |x, _| [[20, 20, 200, 255], [200, 20, 20, 255]][x as usize]));
    scratch.write("doll.fbx", model.replace("\nFileName:", &format!("\n{on_second}FileName:")));
    assert_near(Person::in_folder(&scratch).colours(Bone::CHEST, 0)[0], RED);

    let bump = format!(
        "Texture: 9001, \"Texture::bump\", \"\" {{\n{on_second}FileName: \"bump.png\"\n}}\n"
    );
    let model = model.replace("Texture: 9000", &format!("{bump}Texture: 9000"));
    scratch.write(
        "doll.fbx",
        model.replace("C: \"OP\"", "C: \"OP\",9001,2003, \"NormalMap\"\nC: \"OP\""),
    );
    let person = Person::in_folder(&scratch);
    assert_near(person.colours(Bone::CHEST, 0)[0], [20, 20, 200]);
    assert_eq!(person.import.reports()[0].missing_textures, ["bump.png: it uses a second UV set"]);
}
