//! Usage errors, help and exit statuses.

use stadium_tests::{Outcome, Scratch};

#[test]
fn help_goes_to_standard_output() {
    let printed = Scratch::default().run("--help").succeeds();
    assert!(printed.stdout.contains("Usage: stadium"));
    assert_eq!(printed.stderr, "");
}

#[test]
fn a_wrong_repeated_or_empty_flag_is_named_with_its_fix() {
    let scratch = Scratch::default();
    let calls: [(&str, &[&str]); _] = [
        ("render --out a.png --spectator 5", &["--spectator", "--spectators"]),
        ("render --out a.png --seed 1 --seed 2", &["--seed", "only once"]),
        ("render --out=", &["--out", "a value"]),
        ("render --out a.png --device=", &["--device", "a value"]),
        ("render", &["--out"]),
        ("render --out a.png --spectators -4", &["--spectators", "from 1 to 1000000"]),
        ("render --out a.png --size 0x9", &["--size", "1280x720"]),
        ("render --out a.png --at NaN", &["--at", "from 0 to"]),
        ("render --out a.png --light noon", &["--light", "day, dusk, night"]),
        ("render --out a --frames 1 --cut-to pitcher", &["--frames 2"]),
        ("render --out a.png --venue v.csv --spectators 9 --attendance 1", &["give one"]),
        ("--camera umpire", &["--camera", "batter, pitcher"]),
        ("--seed 2 simulate", &["after the subcommand"]),
    ];
    for (call, words) in calls {
        scratch.run(call).fails(2, words);
    }
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 0);
}

#[test]
fn a_picture_that_cannot_be_written_is_refused_before_any_drawing() {
    let scratch = Scratch::default();
    scratch.run("render --out missing/a.png").fails(1, &["missing/a.png", "no folder"]);
    scratch.run("render --out .").fails(1, &["is a folder"]);
    scratch.run("render --out a.png --spectators 1000000").fails(1, &["--spectators", "simulate"]);
}

#[test]
fn no_command_writes_over_a_file_that_it_reads() {
    let scratch = Scratch::with_kept("0.1");
    for call in [
        "bake --manifest cast.toml --out cast.toml",
        "bake doll.glb --out a.pack --stats ./doll.glb",
        "export --pack people.pack --out people.pack",
        "inspect --pack people.pack --stats people.pack",
        "venue check seats.csv --plot seats.csv",
        "simulate --seconds 0 --events events.csv --dump events.csv",
        "simulate --seconds 0 --events events.csv --trajectories events.csv",
        "simulate --seconds 0 --dump both --plot both",
        "simulate --seconds 0 --dump /dev/stdout --stats -",
        "trial corridor --trajectories both --plot both",
        "render --decal cards.png@1 --out cards.png",
        "bench --events events.csv --stats events.csv",
        "view --events events.csv --stats events.csv",
    ] {
        scratch.run(call).fails(2, &["name the same file"]);
    }
    scratch.run("bake . --out doll.glb").fails(2, &["end it in .pack"]);
}

#[test]
fn a_reader_that_has_left_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let scratch = Scratch::default();
    let mut command = scratch.command("simulate --seconds 0.1 --spectators 10 --stats -");
    let printed = Outcome::of(command.stdout(writer)).succeeds();
    assert!(!printed.stderr.contains("panicked"));
}

#[test]
fn doctor_finds_a_usable_device() {
    let report = Scratch::default().run("doctor").succeeds().stdout;
    assert!(report.contains("usable") && report.contains("Display: none"), "{report}");
}

#[test]
fn a_missing_driver_or_device_is_named_with_its_fix() {
    let scratch = Scratch::default();
    for call in ["doctor", "render --out a.png"] {
        let mut command = scratch.command(call);
        command.env("VK_ICD_FILENAMES", "none.json").env("VK_DRIVER_FILES", "none.json");
        Outcome::of(&mut command).fails(1, &["no Vulkan driver", "mesa-vulkan-drivers"]);
    }
    scratch.run("render --out a.png --device abacus").fails(1, &["abacus", "Choose one of"]);
}

#[test]
fn bash_completes_a_flag_with_the_printed_script() {
    let scratch = Scratch::default();
    let script = scratch.run("completions bash").succeeds().stdout;
    let ask = "COMP_WORDS=(stadium simulate --venue-un); COMP_CWORD=2; \
        _stadium stadium --venue-un simulate; echo ${COMPREPLY[@]}";
    scratch.write("ask.sh", format!("{script}\n{ask}"));
    let answer = Outcome::of(std::process::Command::new("bash").arg(scratch.path("ask.sh")));
    assert_eq!(answer.succeeds().stdout, "--venue-units\n");
    scratch.run("completions csh").fails(2, &["zsh"]);
}
