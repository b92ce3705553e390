//! What a command may replace or remove, and the formats that it writes.

use std::fs;

use stadium_tests::{Outcome, Scratch};

const SIMULATE: &str = "simulate --seconds 0 --spectators 9";
const SMALL: &str = "--pack people.pack --spectators 9 --size 32x18 --samples 2";

fn kept() -> Scratch {
    Scratch::with_kept("0.1")
}

/// Asserts a usage error that leaves every file as it was, and adds none.
#[track_caller]
fn assert_refused(scratch: &Scratch, call: &str, words: &[&str]) {
    let before = scratch.contents();
    let outcome = scratch.run(call);
    assert!(scratch.contents() == before, "`{call}` changed the files");
    outcome.fails(2, words);
}

/// The kept files, and a folder `shot` with four pictures named as frames.
fn with_old_shot() -> Scratch {
    let scratch = kept();
    fs::create_dir(scratch.path("shot")).unwrap();
    for frame in 0..4 {
        fs::copy(scratch.path("cards.png"), scratch.path(&format!("shot/{frame:05}.png"))).unwrap();
    }
    scratch
}

#[test]
fn a_file_that_an_input_names_is_not_replaced() {
    let scratch = kept();
    for (call, input) in [
        (format!("{SIMULATE} --venue venue.toml --dump seats.csv"), "seats.csv"),
        (format!("{SIMULATE} --venue . --dump seats.csv"), "seats.csv"),
        (format!("{SIMULATE} --venue . --stats venue.toml"), "venue.toml"),
        (format!("{SIMULATE} --events events.csv --plot cards.png"), "cards.png"),
        (format!("{SIMULATE} --teams teams.toml --plot cards.png"), "cards.png"),
        (format!("render {SMALL} --teams teams.toml --out cards.png --force"), "cards.png"),
        (format!("render {SMALL} --events events.csv --out cards.png"), "cards.png"),
        (format!("bench {SMALL} --frames 1 --venue venue.toml --stats seats.csv"), "seats.csv"),
        ("inspect --pack people.pack --teams teams.toml --out cards.png".into(), "cards.png"),
        ("export --pack people.pack --teams teams.toml --out cards.png".into(), "cards.png"),
        ("venue check venue.toml --stats seats.csv".into(), "seats.csv"),
        ("venue export --venue . --out . --force".into(), "venue.toml"),
    ] {
        assert_refused(&scratch, &call, &["would replace the input", input]);
    }
}

#[test]
fn no_kind_of_team_picture_is_replaced_even_by_view() {
    let scratch = kept();
    fs::copy(scratch.path("cards.png"), scratch.path("stadium.png")).unwrap();
    for key in
        ["logo = 'stadium.png'", "wordmark = 'stadium.png'", "placards.rally = ['stadium.png']"]
    {
        let team = format!("[away]\nname = 'Owls'\nprimary = '#000'\nsecondary = '#fff'\n{key}");
        scratch.write("teams.toml", team);
        let call = format!("view {SMALL} --teams teams.toml");
        assert_refused(&scratch, &call, &["`view` and --teams", "input stadium.png"]);
    }
}

#[test]
#[cfg(unix)]
fn links_and_other_spellings_are_the_same_file() {
    use std::os::unix::fs::symlink;

    let scratch = kept();
    fs::create_dir(scratch.path("real")).unwrap();
    symlink("real", scratch.path("alias")).unwrap();
    symlink("seats.csv", scratch.path("soft.csv")).unwrap();
    fs::hard_link(scratch.path("seats.csv"), scratch.path("hard.csv")).unwrap();
    for name in ["soft.csv", "hard.csv", "alias/../seats.csv"] {
        let call = format!("{SIMULATE} --venue venue.toml --dump {name}");
        assert_refused(&scratch, &call, &[name, "input seats.csv"]);
    }
    for outputs in ["--dump real/new --plot alias/new", "--dump real/../new --stats new"] {
        assert_refused(&scratch, &format!("{SIMULATE} {outputs}"), &["would replace the output"]);
    }

    let before = scratch.contents();
    scratch.run("venue export --venue . --out new/.. --force").fails(1, &["no folder new"]);
    let append = format!("{SIMULATE} --venue venue.toml --dump /dev/stdout");
    Outcome::of(&mut scratch.command_after("exec >>seats.csv", &append)).fails(2, &["seats.csv"]);
    assert!(scratch.contents() == before);
}

#[test]
fn venue_export_replaces_other_contents_only_by_force() {
    let scratch = Scratch::default();
    let export = "venue export --spectators 300 --out park";
    scratch.run(export).succeeds();
    let exported = scratch.contents();
    scratch.run(export).succeeds();
    for file in ["park/venue.toml", "park/seats.csv"] {
        scratch.write(file, scratch.read(file).replacen('1', "2", 1));
        assert_refused(&scratch, export, &[file, "--force"]);
        scratch.run(&format!("{export} --force")).succeeds();
        assert!(scratch.contents() == exported);
    }
    fs::remove_file(scratch.path("park/venue.toml")).unwrap();
    assert_refused(&scratch, "venue export --spectators 400 --out park", &["seats.csv", "--force"]);
}

#[test]
fn frames_of_a_longer_shot_are_removed_only_by_force() {
    let scratch = with_old_shot();
    let others = ["000007.png", "00007.jpg", "00007.png.bak", "123456.png", "7.png", "notes.txt"];
    others.iter().for_each(|name| scratch.write(&format!("shot/{name}"), "mine"));
    fs::create_dir(scratch.path("shot/00009.png")).unwrap();
    let render = format!("render {SMALL} --out shot --frames 2");
    assert_refused(&scratch, &render, &["shot/00002.png", "--force"]);
    assert_refused(&scratch, &format!("{render} --only 0"), &["--force"]);

    scratch.run(&format!("{render} --force")).succeeds();
    let mut left = [&["00000.png", "00001.png", "00009.png"], &others[..]].concat();
    left.sort_unstable();
    assert_eq!(scratch.names("shot"), left);
    assert_eq!(scratch.picture("shot/00001.png").size, [32, 18]);
    // One job of a farm finds the frames of the others.
    scratch.run(&format!("{render} --only 0")).succeeds();
    assert_eq!(scratch.names("shot"), left);
}

#[test]
fn a_frame_that_is_an_input_is_neither_replaced_nor_removed() {
    let scratch = with_old_shot();
    for frame in ["shot/00001.png", "shot/00003.png"] {
        let call = format!("render {SMALL} --out shot --frames 2 --force --decal {frame}@1");
        assert_refused(&scratch, &call, &["--decal", frame]);
    }
}

#[test]
fn a_forced_render_that_fails_removes_no_frame() {
    let scratch = with_old_shot();
    let render = format!("render {SMALL} --out shot --frames 2 --force");
    let before = scratch.contents();
    scratch.run(&format!("{render} --decal cards.png@999")).fails(1, &["names nobody"]);
    assert!(scratch.contents() == before);

    fs::remove_file(scratch.path("shot/00001.png")).unwrap();
    fs::create_dir(scratch.path("shot/00001.png")).unwrap();
    scratch.run(&render).fails(1, &["shot/00001.png"]);
    assert_eq!(scratch.names("shot").len(), 4);
}

#[test]
fn an_extension_that_cannot_be_written_is_refused_with_the_one_that_can() {
    let scratch = kept();
    for (call, name, fix) in [
        (format!("render {SMALL} --out"), "x.jpg", ".png or .exr"),
        (format!("render {SMALL} --out"), "x.mp4", ".png"),
        (format!("render {SMALL} --frames 2 --out"), "x.mkv", "folder"),
        (format!("render {SMALL} --frames 2 --out"), "x.exr", ".mp4 or .mov"),
        (format!("render {SMALL} --out x.png --stats"), "x.csv", ".json"),
        (format!("bench {SMALL} --frames 1 --stats"), "x.md", ".json"),
        (format!("{SIMULATE} --dump"), "x.xlsx", ".csv"),
        (format!("{SIMULATE} --plot"), "x.svg", ".png"),
        ("trial corridor --trajectories".into(), "x.h5", ".txt"),
        ("export --pack people.pack --out".into(), "x.fbx", ".glb"),
        ("export --pack people.pack --out".into(), "x.gltf", ".glb"),
        ("inspect --pack people.pack --out".into(), "x.jpg", ".png"),
        ("bake doll.glb --out".into(), "x.zip", ".pack"),
        ("venue check venue.toml --plot".into(), "x.pdf", ".png"),
        ("venue export --spectators 300 --out".into(), "x.toml", "folder"),
    ] {
        assert_refused(&scratch, &format!("{call} {name}"), &[name, fix]);
    }
}

#[test]
fn any_letter_case_no_extension_and_a_folder_with_a_dot_are_accepted() {
    let scratch = Scratch::default();
    scratch.run(&format!("{SIMULATE} --dump a.CSV --plot a.Png --stats figures")).succeeds();
    assert!(
        scratch.read("a.CSV").starts_with("frame,") && scratch.read("figures").starts_with('{')
    );
    assert!(!scratch.picture("a.Png").pixels.is_empty());
    for folder in ["park.v2/", "park.v2"] {
        scratch.run(&format!("venue export --spectators 300 --out {folder}")).succeeds();
    }
    assert_eq!(scratch.names("park.v2"), ["seats.csv", "venue.toml"]);
}

#[test]
#[cfg(target_os = "linux")]
fn pipes_and_devices_serve_as_inputs_and_outputs() {
    let scratch = Scratch::default();
    let pipe = "mkfifo game.fifo dump.fifo; printf 'time,event\\n' >game.fifo & cat dump.fifo &";
    let flags = "--events game.fifo --dump dump.fifo --plot /dev/null --stats /dev/null";
    let mut command = scratch.command_after(pipe, &format!("{SIMULATE} {flags}"));
    let printed = Outcome::of(&mut command).succeeds().stdout;
    assert!(printed.contains("frame,time,id"), "{printed}");
}
