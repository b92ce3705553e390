//! `stadium bake` and `stadium inspect`.

use std::fs;

use stadium_tests::{Desktop, Outcome, Scratch};

#[test]
fn a_bake_gives_the_same_bytes_on_any_number_of_threads() {
    let scratch = Scratch::default();
    let [one, three] = ["1", "3"].map(|threads| {
        let mut bake = scratch.command("bake fan_m01 fan_m04 casual_m01 --out few.pack");
        Outcome::of(bake.env("RAYON_NUM_THREADS", threads)).succeeds();
        fs::read(scratch.path("few.pack")).unwrap()
    });
    assert!(one == three);

    let stats = scratch.stats("inspect --pack few.pack");
    assert_eq!([&stats["models"], &stats["bones"], &stats["bytes"]], [3, 78, one.len()]);
    let lods = stats["lods"].as_array().unwrap();
    assert_eq!(lods.len(), 16);
    assert!(lods[15]["body_triangles"].as_f64().unwrap() <= 60.0);
    assert_eq!([&lods[0]["bones"], &lods[15]["bones"]], [80.0, 16.0]);
}

#[test]
fn the_full_pack_is_at_most_400_mb_and_the_lite_one_a_quarter_of_it() {
    let scratch = Scratch::default();
    let [full, lite] = ["inspect", "inspect --lite"].map(|call| scratch.stats(call));
    let [full_bytes, lite_bytes] = [&full, &lite].map(|stats| stats["bytes"].as_u64().unwrap());
    assert!(full["models"].as_u64().unwrap() >= 189);
    assert!(full_bytes <= 400_000_000 && lite_bytes <= full_bytes / 4, "{full_bytes} {lite_bytes}");
    assert_eq!(full["motions"], lite["motions"]);
}

#[test]
fn a_failed_bake_leaves_the_old_pack_and_a_damaged_one_is_refused() {
    let scratch = Scratch::default();
    scratch.write("old.pack", b"STADPACK\x01\0\0\0 and no more");
    scratch.run("bake fan_m1 --out old.pack").fails(1, &["'fan_m1'", "fan_m10"]);
    assert!(scratch.read("old.pack").ends_with("no more"));
    scratch.run("inspect --pack old.pack --stats -").fails(1, &["old.pack", "cut short"]);
    scratch.run("bake --out nowhere/new.pack").fails(1, &["nowhere"]);
}

#[test]
fn a_sheet_has_a_picture_for_each_pick_and_wears_the_users_colours() {
    let scratch = Scratch::default();
    scratch.write("teams.toml", "[home]\nname = 'Frogs'\nprimary = '#00e000'\nsecondary = '#0f0'");
    let green_cells = |flags: &str| {
        let picks = "--placard home_home_run,away_home_run --lod 0,15 --columns 4 --cell 96";
        scratch.run(&format!("inspect {picks} --out sheet.png {flags}")).succeeds();
        let sheet = scratch.picture("sheet.png");
        let mut cells = [false; 4];
        for (at, [red, green, blue]) in (0..).zip(sheet.pixels) {
            cells[(at % sheet.size[0] * 4 / sheet.size[0]) as usize] |=
                green / 3 * 2 > red.max(blue) && green > 100;
        }
        cells
    };
    assert_eq!(green_cells("--validate"), [false; 4]);
    assert_eq!(green_cells("--teams teams.toml"), [true, true, false, false]);
}

#[test]
fn a_wrong_pick_is_answered_with_what_there_is() {
    let scratch = Scratch::default();
    scratch.run("inspect --motion clap --out x.png").fails(1, &["'clap'", "sit_clap"]);
    scratch.run("inspect --lod 16 --out x.png").fails(1, &["0 to 15"]);
    scratch.run("inspect --model all --motion all --out x.png").fails(1, &["narrow"]);
    scratch.run("inspect").fails(1, &["display", "--out"]);
}

#[test]
fn the_inspectors_window_steps_through_the_models_and_closes() {
    let scratch = Scratch::default();
    scratch.run("bake fan_m01 fan_m04 --lite --out two.pack").succeeds();
    let inspect = scratch.command("inspect --pack two.pack --motion sit_clap --validate");
    let mut desktop = Desktop::open([1280, 720], inspect);
    let titled =
        |title: &'static str| move |d: &Desktop| d.xdotool("getwindowname WINDOW") == title;
    desktop.wait_for("the first model", titled("Stadium: fan_m01, sit_clap"));
    desktop.press("Right");
    desktop.wait_for("the second model", titled("Stadium: fan_m04, sit_clap"));
    desktop.close().succeeds();
}

#[test]
fn each_sport_bakes_its_own_people_with_baseballs_motions_and_more() {
    let scratch = Scratch::with_pack();
    let load = |name: &str| stadium_assets::pack::Pack::load(&scratch.path(name)).unwrap();
    scratch.run("bake --sport football --lite teen_f01 --out football.pack").succeeds();
    let (baseball, football) = (load("few.pack"), load("football.pack"));
    assert!(football.catalogue.motions.starts_with(&baseball.catalogue.motions));
    let scarf = football.catalogue.motion("cheer_scarf").expect("a football motion");
    assert!(football.catalogue.motions[scarf.index()].suits(&football.catalogue.models[0]));
    assert_eq!(baseball.catalogue.motion("cheer_scarf"), None);
    scratch.run("bake teen_f01 --out baseball.pack").fails(1, &["'teen_f01'"]);
}
