//! Colours, textures, palettes and art.

use std::collections::HashSet;

use serde_json::json;
use stadium_assets::figure::{Paint, Panel};

use super::gltf::png;
use super::*;

const RED: [u8; 3] = [200, 30, 30];
const BLUE: [u8; 3] = [20, 40, 180];

fn linear(colour: [u8; 3]) -> Vec3 {
    Vec3::from(colour.map(f32::from)).map(|c| match c / 255.0 {
        dark @ ..0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    })
}

#[track_caller]
pub fn assert_near(is: Vec3, should: [u8; 3]) {
    assert!(is.distance(linear(should)) < 0.02, "{is} is not {}", linear(should));
}

impl Person {
    /// The albedo at each corner on a bone, as the renderer works it out. A team's colour is black.
    pub fn colours(&self, bone: Bone, palette: usize) -> Vec<Vec3> {
        let tiles = self.import.source().tiles();
        let albedo = |(triangle, vertex): (&Triangle, &Vertex)| {
            let map = &tiles[usize::from(triangle.tile)].colour;
            let [x, y] = [(vertex.uv.x, map.width), (vertex.uv.y, map.height)]
                .map(|(at, side)| ((at * side as f32) as u32).min(side - 1));
            let [r, g, b, dyed] = map.at(x, y);
            let paint = match self.figure.palettes[palette][usize::from(vertex.slot)] {
                Paint::Fixed(colour) => linear(colour),
                _ => Vec3::ZERO,
            };
            linear([r, g, b]) * vertex.tint * Vec3::ONE.lerp(paint, f32::from(dyed) / 255.0)
        };
        self.on(bone).map(albedo).collect()
    }

    /// How many different paints the palettes give a bone.
    fn tints(&self, bone: Bone) -> usize {
        let slot = usize::from(self.on(bone).next().unwrap().1.slot);
        let paints = self.figure.palettes.iter().map(|palette| format!("{:?}", palette[slot]));
        paints.collect::<HashSet<_>>().len()
    }
}

/// Red in its left half and blue in its right. The doll's own UVs lie in the left.
fn halves() -> Vec<u8> {
    png(16, |x, _| {
        let [r, g, b] = if x < 8 { RED } else { BLUE };
        [r, g, b, 255]
    })
}

#[test]
fn the_first_palette_is_its_own_look_and_the_rest_tint_only_its_clothes() {
    let person = Person::of(&Gltf::of(&Doll::default()));
    for (bone, material) in [(Bone::HEAD, 0), (Bone::CHEST, 1), (Bone::SHIN_L, 2)] {
        assert!(person.colours(bone, 0)[0].distance(doll::MATERIALS[material].1.into()) < 0.01);
    }
    assert!(person.tints(Bone::CHEST) >= 8 && person.tints(Bone::SHIN_L) >= 4);
    assert_eq!([person.tints(Bone::HEAD), person.tints(Bone::FOREARM_L)], [1, 1]);
}

#[test]
fn in_one_texture_for_everything_only_the_cloth_is_tinted() {
    const SKIN: [u8; 3] = [220, 170, 140];
    let mut doll = Doll::default();
    doll.parts[0].iter_mut().for_each(|corner| corner.uv.x += 0.5);
    let mut file = Gltf::of(&doll);
    let view =
        file.view(&png(16, |x, _| if x < 8 { [20, 40, 180, 255] } else { [220, 170, 140, 255] }));
    file.texture(0, json!({ "bufferView": view }));
    (1..3).for_each(|part| file.json["meshes"][0]["primitives"][part]["material"] = 0.into());

    let person = Person::of(&file);
    assert_near(person.colours(Bone::CHEST, 0)[0], BLUE);
    assert!(person.colours(Bone::CHEST, 1)[0].length() < 0.02, "it takes the team's colour");
    assert_near(person.colours(Bone::FOREARM_L, 1)[0], SKIN);
}

#[test]
fn vertex_colours_are_kept_and_their_cloth_is_tinted() {
    let doll = Doll::default();
    let mut file = Gltf::of(&doll);
    for (part, colour) in [[220, 170, 140], RED, BLUE].map(linear).into_iter().enumerate() {
        let colours = file.floats("VEC3", doll.parts[part].iter().flat_map(|_| colour.to_array()));
        let primitive = &mut file.json["meshes"][0]["primitives"][part];
        (primitive["attributes"]["COLOR_0"], primitive["material"]) = (colours.into(), 0.into());
    }
    file.json["materials"][0] = json!({});
    let person = Person::of(&file);
    assert_near(person.colours(Bone::CHEST, 0)[0], RED);
    assert_near(person.colours(Bone::SHIN_L, 0)[0], BLUE);
    assert!(person.tints(Bone::CHEST) >= 8 && person.tints(Bone::FOREARM_L) == 1);
}

#[test]
fn a_texture_transform_moves_and_repeats_the_picture() {
    for (transform, colour) in [
        (json!({}), RED),
        (json!({ "offset": [2.5, -1.0] }), BLUE),
        (json!({ "scale": [-1.0, 5.0] }), BLUE),
        (json!({ "rotation": std::f32::consts::FRAC_PI_2 }), RED),
        (json!({ "rotation": -std::f32::consts::FRAC_PI_2 }), BLUE),
    ] {
        let mut file = Gltf::of(&Doll::default());
        let view = file.view(&halves());
        file.texture(0, json!({ "bufferView": view }))["extensions"] =
            json!({ "KHR_texture_transform": transform });
        file.json["extensionsRequired"] = json!(["KHR_texture_transform"]);
        Person::of(&file).colours(Bone::HEAD, 0).into_iter().for_each(|is| assert_near(is, colour));
    }
}

#[test]
fn a_map_on_a_uv_set_that_the_mesh_lacks_takes_the_first() {
    let mut doll = Doll::default();
    doll.corners().for_each(|corner| corner.uv.x += 0.5);
    let mut file = Gltf::of(&doll);
    let view = file.view(&halves());
    file.texture(0, json!({ "bufferView": view }))["texCoord"] = 3.into();
    assert_near(Person::of(&file).colours(Bone::HEAD, 0)[0], BLUE);
}

#[test]
fn uvs_beyond_the_picture_repeat_it() {
    let mut doll = Doll::default();
    let head = doll.joint("Head");
    let on_head = doll.parts[0].iter_mut().filter(|corner| corner.weights[0].0 == head);
    on_head.for_each(|corner| corner.uv.x = corner.uv.x * 0.5 + 3.6);
    let mut file = Gltf::of(&doll);
    let view = file.view(&halves());
    file.texture(0, json!({ "bufferView": view }));
    let person = Person::of(&file);
    person.colours(Bone::HEAD, 0).into_iter().for_each(|is| assert_near(is, BLUE));
    assert_near(person.colours(Bone::FOOT_L, 0)[0], RED);
}

#[test]
fn buffers_and_textures_may_be_files_named_in_any_script_and_a_missing_texture_is_reported() {
    let mut file = Gltf::of(&Doll::default());
    file.texture(1, json!({ "uri": "%E5%B8%83%20a.png" }));
    file.texture(2, json!({ "uri": "lost.png" }));
    let scratch = Scratch::default();
    scratch.write("κούκλα.GLTF", file.text(Some("данные.bin")));
    scratch.write("данные.bin", &file.buffer);
    scratch.write("布 a.png", halves());
    let person = Person::in_folder(&scratch);
    assert_near(person.colours(Bone::CHEST, 0)[0], RED);
    let missing = &person.import.reports()[0].missing_textures;
    assert!(missing.len() == 1 && missing[0].starts_with("lost.png"), "{missing:?}");
}

#[test]
fn clear_faces_are_cut_away_and_a_two_sided_sheet_gets_a_back() {
    let mut doll = Doll::default();
    let plain = Person::of(&Gltf::of(&doll)).corners(0).count();
    let cape = doll::block(Vec3::new(0.0, 1.0, -0.4), Vec3::new(0.0, 1.4, -0.4), 0.2, 2);
    doll.parts[1].extend_from_slice(&cape[..6]);
    let mut file = Gltf::of(&doll);
    file.json["materials"][1]["doubleSided"] = true.into();
    assert_eq!(Person::of(&file).corners(0).count(), plain + 12);

    let view = file.view(&png(2, |_, _| [0; 4]));
    file.texture(1, json!({ "bufferView": view }));
    file.json["materials"][1]["alphaMode"] = "MASK".into();
    assert_eq!(Person::of(&file).on(Bone::CHEST).count(), 0);
}

#[test]
fn the_manifest_picks_parts_palettes_and_art() {
    let person = Person::in_folder(&folder(
        &Gltf::of(&Doll::default()),
        "recolour = ['Shirt', 'Body']\nchest_art = 'logo'\nback_art = 'number'\n\
         palettes = [['#c81e1e', 'own'], ['primary', '#1428b4']]",
    ));
    assert_eq!([person.figure.palettes.len(), person.tints(Bone::SHIN_L)], [2, 1]);
    assert_near(person.colours(Bone::CHEST, 0)[0], RED);
    assert_near(person.colours(Bone::HEAD, 1)[0], BLUE);
    for (triangle, vertex) in person.on(Bone::CHEST).filter(|(_, v)| v.normal.z.abs() > 0.9) {
        let front = vertex.normal.z > 0.0;
        assert_eq!(triangle.panel, Some(if front { Panel::ShirtLogo } else { Panel::BackA }));
        assert_eq!(vertex.pattern_uv.x > 0.5, (vertex.position.x > 0.0) == front, "not mirrored");
    }
}

#[test]
fn a_body_in_one_piece_gets_a_straight_hem() {
    let mut doll = Doll::default();
    doll.parts[1].extend(doll::block(Vec3::Y * 0.6, Vec3::Y * 1.4, 0.2, doll.joint("Spine")));
    let person = Person::of(&Gltf::of(&doll));
    let robe = person.on(Bone::SPINE).filter(|(_, vertex)| vertex.position.x.abs() > 0.19);
    let robe: Vec<_> = robe.map(|(_, vertex)| (vertex.slot, vertex.position.y)).collect();
    let top = robe.iter().find(|corner| corner.1 > 1.39).unwrap().0;
    let hem = robe.iter().filter(|c| c.0 == top).map(|c| c.1).fold(f32::MAX, f32::min);
    assert!((0.95..1.05).contains(&hem), "{hem}");
    assert!(robe.iter().all(|&(slot, height)| slot == top || height < hem + 1e-4));
}

#[test]
fn a_jpeg_is_read_and_a_torn_one_is_reported() {
    let jpeg = include_bytes!("red.jpg");
    let mut file = Gltf::of(&Doll::default());
    for (material, bytes) in [&jpeg[..], &jpeg[..40]].into_iter().enumerate() {
        let view = file.view(bytes);
        file.texture(material, json!({ "bufferView": view }));
    }
    let person = Person::of(&file);
    assert_near(person.colours(Bone::HEAD, 0)[0], RED);
    assert!(person.import.reports()[0].missing_textures[0].starts_with("image 1"));
}
