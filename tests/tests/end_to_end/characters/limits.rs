//! Models that are past a limit of `docs/limits.md`.

use std::fs::File;

use serde_json::{Value, json};

use super::*;

#[track_caller]
fn assert_too_large(scratch: &Scratch, limit: &str) {
    let manifest = if scratch.path("cast.toml").exists() { "--manifest cast.toml" } else { "" };
    let bake = scratch.run_capped(&format!("bake . {manifest} --out a.pack"));
    bake.fails(1, &["doll.", "too large", limit]);
}

fn extend(table: &mut Value, row: Value, count: usize) {
    table.as_array_mut().unwrap().extend(vec![row; count]);
}

#[test]
fn a_model_with_too_much_of_anything_is_refused_with_the_limit() {
    let whole = Gltf::of(&Doll::default());
    let part = whole.json["meshes"][0]["primitives"][0].clone();
    for (table, row, count, limit) in [
        ("/nodes", json!({}), 4096, "4096 joints"),
        ("/skins/0/joints", json!(0), 4096, "4096 joints"),
        ("/materials", json!({}), 256, "256 materials"),
        ("/meshes/0/primitives", part.clone(), 1024, "1024 parts"),
    ] {
        let mut file = whole.clone();
        extend(file.json.pointer_mut(table).unwrap(), row, count);
        assert_too_large(&folder(&file, ""), limit);
    }
    for (accessor, limit) in [
        (&part["attributes"]["POSITION"], "3000000 vertices"),
        (&part["attributes"]["NORMAL"], "3000000 vertices"),
        (&part["indices"], "1000000 triangles"),
    ] {
        // With no buffer, an accessor is all zeros and may be of any length.
        let mut file = whole.clone();
        let accessor = &mut file.json["accessors"][accessor.as_u64().unwrap() as usize];
        (accessor["count"], accessor["bufferView"]) = (json!(4_000_000_000u64), Value::Null);
        assert_too_large(&folder(&file, ""), limit);
    }
    let scratch = Scratch::default();
    File::create(scratch.path("doll.fbx")).unwrap().set_len(2 << 30).unwrap();
    assert_too_large(&scratch, "1073741824 bytes");
}

#[test]
fn textures_are_refused_by_their_headers() {
    let tga = |side: u16| {
        let size = [side; 2].map(u16::to_le_bytes).concat();
        [&[0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0][..], &size, &[24, 0]].concat()
    };
    let mut jpeg = include_bytes!("red.jpg").to_vec();
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].fill(0x70);
    for (picture, count, limit) in
        [(tga(60_000), 1, "8192 texels"), (jpeg, 1, "8192 texels"), (tga(8192), 9, "in all its")]
    {
        let mut file = Gltf::of(&Doll::default());
        extend(&mut file.json["materials"], json!({}), count);
        let view = file.view(&picture);
        (0..count).for_each(|material| _ = file.texture(material, json!({ "bufferView": view })));
        assert_too_large(&folder(&file, ""), limit);
    }
}

#[test]
fn a_clip_of_over_a_minute_is_refused_and_one_of_two_frames_is_held() {
    let with_clip = |seconds: f32| {
        let mut file = Gltf::of(&Doll::default());
        let target = json!({ "node": 0, "path": "translation" });
        file.animate("Hop", target, "LINEAR", &[0.0, seconds], &[0.0, 0.95, 0.0, 0.0, 1.0, 0.0]);
        folder(&file, "[[clip]]\nfile = 'doll.glb'\nposture = 'standing'")
    };
    assert_too_large(&with_clip(1e9), "the limit is 60 s");
    assert_too_large(&with_clip(60.3), "lasts 60.3 s");
    assert_eq!(read(&with_clip(1.0 / 30.0)).clip_reports()[0].seconds, 1.0);
}

#[test]
fn channels_that_share_one_long_curve_are_refused_before_it_is_copied() {
    let mut file = Gltf::of(&Doll::default());
    let target = json!({ "node": 0, "path": "translation" });
    file.animate("Hop", target, "LINEAR", &[0.0, 1.0], &[0.0; 6]);
    let clip = file.json["animations"][0].clone();
    for end in ["input", "output"] {
        let accessor =
            &mut file.json["accessors"][clip["samplers"][0][end].as_u64().unwrap() as usize];
        (accessor["count"], accessor["bufferView"]) = (json!(3_000_000), Value::Null);
    }
    extend(&mut file.json["animations"][0]["channels"], clip["channels"][0].clone(), 100);
    let manifest = "[[clip]]\nfile = 'doll.glb'\nposture = 'standing'";
    assert_too_large(&folder(&file, manifest), "keys in one clip");
}
