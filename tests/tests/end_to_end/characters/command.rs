//! `stadium bake` with files.

use std::f32::consts::FRAC_PI_2;
use std::fs;

use glam::Affine3A;
use serde_json::json;
use stadium_assets::pack::Pack;

use super::*;

#[test]
fn a_folder_of_characters_sits_claps_and_walks_in_the_stands() {
    let scratch = Scratch::default();
    fs::create_dir_all(scratch.path("cast/more")).unwrap();
    let z_up = Affine3A::from_scale(Vec3::splat(100.0)) * Affine3A::from_rotation_x(FRAC_PI_2);
    scratch.write("cast/doll.glb", Gltf::of(&Doll::default().transformed(z_up)).glb());
    scratch.write("cast/more/doll.fbx", fbx::fbx(&Doll::default(), "lost.png"));

    let report = scratch.run("bake cast --out fans.pack").succeeds().stdout;
    for words in ["doll_2, from", "centimetres", "+Z up", "1.80 m", "lost.png", "triangles per LOD"]
    {
        assert!(report.contains(words), "no {words:?} in {report}");
    }
    let pack = Pack::load(&scratch.path("fans.pack")).unwrap();
    assert_eq!(contact::misses(&pack, ModelId(1), |_| true), [""; 0]);
    let frame = scratch.stats(
        "render --pack fans.pack --spectators 300 --camera overview --size 96x54 --out a.png",
    );
    assert!(frame["visible"].as_u64().unwrap() >= 250, "{frame}");
}

#[test]
fn one_bad_file_fails_the_bake_and_spares_the_old_pack_unless_it_is_skipped() {
    let scratch = folder(&Gltf::of(&Doll::default()), "");
    scratch.write("torn.glb", &Gltf::of(&Doll::default()).glb()[..500]);
    scratch.write("fans.pack", "old");
    scratch.run("bake . --out fans.pack").fails(1, &["torn.glb", "cut off", "--skip-bad"]);
    scratch.run("bake torn.glb --skip-bad --out fans.pack").fails(1, &["torn.glb"]);
    scratch.run("bake absent.fbx --out fans.pack").fails(1, &["absent.fbx"]);
    assert_eq!(scratch.read("fans.pack"), "old");

    let stats = scratch.stats("bake . --skip-bad --out fans.pack");
    assert_eq!((&stats["models"], &stats["characters"][0]["name"]), (&json!(1), &json!("doll")));
    assert!(stats["skipped"][0].as_str().unwrap().contains("torn.glb"));
}

#[test]
fn no_file_that_a_bake_reads_is_replaced() {
    let mut file = Gltf::of(&Doll::default());
    // Their names would suit an output, so that only having been read protects them.
    file.texture(1, json!({ "uri": "shirt" }));
    let scratch = Scratch::default();
    scratch.write("doll.gltf", file.text(Some("buffer")));
    scratch.write("buffer", &file.buffer);
    scratch.write("torn.gltf", file.text(Some("torn")));
    scratch.write("torn", &file.buffer[..8]);
    scratch.write("usual.gltf", file.text(Some("usual.bin")));
    scratch.write("usual.bin", &file.buffer);
    scratch.write("doll.fbx", fbx::fbx(&Doll::default(), "C:\\art\\cloth"));
    for texture in ["shirt", "cloth"] {
        scratch.write(texture, gltf::png(2, |_, _| [255; 4]));
    }
    for model in ["person", "clip"] {
        scratch.write(model, file.glb());
    }
    scratch.write("cast.toml", "[[character]]\nfile = 'person'\n[[clip]]\nfile = 'clip'\n");

    let before = scratch.contents();
    for (call, input) in [
        ("doll.gltf --out buffer", "buffer"),
        ("doll.gltf --out a.pack --stats shirt", "shirt"),
        ("doll.fbx --out cloth", "cloth"),
        (". --skip-bad --out torn", "torn"),
        ("--manifest cast.toml --skip-bad --out person", "person"),
        ("--manifest cast.toml --skip-bad --out clip", "clip"),
    ] {
        scratch.run(&format!("bake {call}")).fails(2, &["would replace the input", input]);
    }
    scratch.run("bake usual.gltf --out usual.bin").fails(2, &["usual.bin"]);
    assert!(scratch.contents() == before);
}

#[test]
fn a_mistake_in_the_manifest_is_shown_in_its_place() {
    let file = Gltf::of(&Doll::default());
    for (line, words) in [
        ("hieght = 1.7", ["line 3", "hieght"]),
        ("age = 'old'", ["line 3", "adult, older"]),
        ("height = 175.1", ["doll.glb", "in metres is 175.1, but"]),
        ("props = [{ part = 'Shirt', id = 13, name = 'cup' }]", ["'cup'", "id 6"]),
    ] {
        let failed = folder(&file, line).run("bake --manifest cast.toml --out fans.pack");
        failed.fails(1, &["cast.toml", words[0], words[1]]);
    }
}

#[test]
fn a_manifest_reads_the_same_as_windows_saves_it() {
    let scratch = Scratch::default();
    fs::create_dir(scratch.path("Zoë")).unwrap();
    scratch.write("Zoë/doll.glb", Gltf::of(&Doll::default()).glb());
    let text =
        "[[character]]\r\nfile = 'Zoë\\doll.glb'\r\nname = 'Zoë'\r\ngroup = 'Youth Team'\r\n";
    let wide = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [wide, text.chars().map(|letter| letter as u8).collect::<Vec<_>>()] {
        scratch.write("cast.toml", bytes);
        assert_eq!(Person::in_folder(&scratch).import.reports()[0].name, "Zoë");
    }
}

#[test]
fn a_pack_in_which_nobody_can_sit_down_is_baked_with_a_warning() {
    let scratch = Scratch::with_kept("0.1");
    let clip = "[[clip]]\nfile = 'doll.glb'\nname = 'sit_down'\nends = 'standing'\n";
    scratch.write("cast.toml", clip);
    let said = scratch.run("bake doll.glb --manifest cast.toml --out a.pack").succeeds().stderr;
    assert!(said.contains("warning") && said.contains("standing to seated"), "{said}");
}

#[test]
fn the_built_in_people_can_be_mixed_in() {
    let scratch = folder(&Gltf::of(&Doll::default()), "");
    let mut request = Request::new([scratch.path("doll.glb")]);
    request.with_builtin = true;
    let import = Import::read(&request, &|_| {}).unwrap();
    let both = stadium_assets::bake::Selection::models(&["fan_m01", "doll"]);
    let pack = stadium_assets::bake::bake(import.source(), &both, &|_| {}).unwrap();
    let [fan, doll] = [0, 1].map(|row| pack.lods_of(ModelId(row))[0].body_triangles);
    assert!(fan > 3000 && doll < 400);
    assert!((pack.skeleton_of(ModelId(1))[Bone::THIGH_L].y - 0.92).abs() < 0.005);
}

#[test]
fn a_large_atlas_is_compressed_and_draws_as_a_plain_one_does() {
    const MODELS: u32 = 10;
    let scratch = Scratch::default();
    // The trousers take one texel of a palette texture, whose hues no single block could hold.
    let mut doll = Doll::default();
    doll.parts[2].iter_mut().for_each(|corner| corner.uv = glam::Vec2::splat(2.5 / 4.0));
    let hues = [[200, 0, 0, 255], [0, 200, 0, 255], [0, 0, 200, 255], [200, 200, 0, 255]];
    let palette = gltf::png(4, |x, _| hues[x as usize]);
    for model in 0..MODELS {
        let mut file = Gltf::of(&doll);
        let view = file.view(&palette);
        file.texture(2, json!({ "bufferView": view }));
        let band = |x: u32, _| [(x / 64 * 16) as u8, 20 * model as u8, 200, 255];
        let view = file.view(&gltf::png(1024, band));
        file.texture(0, json!({ "bufferView": view }));
        scratch.write(&format!("{model}.glb"), file.glb());
    }
    let bytes = scratch.stats("bake . --out all.pack")["texture_bytes"].as_u64().unwrap();
    assert!(bytes * 64 / u64::from(MODELS) < 300_000_000, "{bytes}");

    scratch.run("bake 0.glb --out one.pack").succeeds();
    let [packed, plain] = ["all", "one"].map(|pack| {
        let sheet =
            format!("inspect --pack {pack}.pack --model 0 --cell 96 --validate --out {pack}.png");
        scratch.run(&sheet).succeeds();
        scratch.picture(&format!("{pack}.png"))
    });
    assert!(packed.share_differing(&plain, 12) < 0.002);
}
