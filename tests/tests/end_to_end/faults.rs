//! A full disk, a kill and a closed pipe. None may leave a half-written file, or spoil an old one.

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use stadium_tests::{Outcome, Scratch};

/// Each writes over 4 kB to `old`.
const WRITERS: [&str; 4] = [
    "bake doll.glb --out old",
    "export --pack people.pack --out old",
    "simulate --seconds 0 --spectators 300 --dump old",
    "venue check venue.toml --plot old",
];
/// Any write past 4 kB kills the process or, with the signal ignored, fails as on a full disk.
const SMALL_DISK: &str = "ulimit -c 0; ulimit -f 8";

fn with_old_file() -> (Scratch, Vec<String>) {
    let scratch = Scratch::with_kept("0.1");
    scratch.write("old", "whole");
    let names = scratch.names("");
    (scratch, names)
}

#[test]
fn a_full_disk_is_reported_and_leaves_the_old_file() {
    let (scratch, names) = with_old_file();
    let full = format!("trap '' XFSZ; {SMALL_DISK}");
    for call in WRITERS {
        Outcome::of(&mut scratch.command_after(&full, call))
            .fails(1, &["cannot write old: File too"]);
        assert_eq!((scratch.read("old"), &scratch.names("")), ("whole".into(), &names), "{call}");
    }
    let export = "venue export --spectators 300 --out park";
    Outcome::of(&mut scratch.command_after(&full, export)).fails(1, &["cannot write park/"]);
    assert_eq!(scratch.names("park"), [""; 0]);

    let count = "venue check venue.toml";
    scratch.run(&format!("{count} --stats /dev/full")).fails(1, &["/dev/full", "No space left"]);
    Outcome::of(&mut scratch.command_after("exec >/dev/full", count))
        .fails(1, &["standard output"]);
}

#[test]
fn a_kill_in_the_middle_of_a_write_leaves_nothing_behind() {
    let (scratch, names) = with_old_file();
    for call in WRITERS {
        assert_eq!(
            Outcome::of(&mut scratch.command_after(SMALL_DISK, call)).status,
            None,
            "{call}"
        );
        assert_eq!((scratch.read("old"), &scratch.names("")), ("whole".into(), &names), "{call}");
    }
}

#[test]
fn ctrl_c_ends_a_bake_or_a_render_and_leaves_only_whole_files() {
    let (scratch, names) = with_old_file();
    let has_workers = |child: &Child| {
        fs::read_dir(format!("/proc/{}/task", child.id())).is_ok_and(|tasks| tasks.count() > 1)
    };
    interrupt(&scratch, "bake --out old", has_workers);
    assert_eq!((scratch.read("old"), scratch.names("")), ("whole".into(), names));

    let render = "render --pack people.pack --spectators 9 --size 64x36 --frames 99999 --out shot";
    interrupt(&scratch, render, |_| scratch.path("shot/00002.png").exists());
    // Between its two last steps, a whole file has a hidden name.
    for name in scratch.names("shot") {
        assert_eq!(scratch.picture(&format!("shot/{name}")).size, [64, 36]);
    }
}

fn interrupt(scratch: &Scratch, call: &str, is_under_way: impl Fn(&Child) -> bool) {
    // A test run in the background starts with the signal ignored.
    let mut command = scratch.command_after(r#"exec env --default-signal=INT "$0" "$@""#, call);
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    let start = Instant::now();
    while !is_under_way(&child) && start.elapsed() < Duration::from_secs(300) {
        assert_eq!(child.try_wait().unwrap(), None, "{call} ended by itself");
        thread::sleep(Duration::from_millis(10));
    }
    let was_under_way = is_under_way(&child);
    Outcome::of(Command::new("sh").arg("-c").arg(format!("kill -INT {}", child.id()))).succeeds();
    assert!(child.wait().unwrap().code().is_none() && was_under_way, "{call}");
}

#[test]
fn a_file_written_to_a_closed_pipe_ends_the_run() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let scratch = Scratch::default();
    let dump = "simulate --seconds 600000 --spectators 300 --dump-every 1 --dump /dev/stdout";
    Outcome::of(scratch.command(dump).stdout(writer)).fails(1, &["/dev/stdout", "Broken pipe"]);
}

#[test]
fn a_file_written_to_standard_output_is_appended_and_alone() {
    let scratch = Scratch::default();
    scratch.write("log.csv", "before\n");
    let dump = "simulate --seconds 0 --spectators 3 --dump /dev/stdout";
    Outcome::of(&mut scratch.command_after("exec >>log.csv", dump)).succeeds();
    let log = scratch.read("log.csv");
    assert!(log.starts_with("before\nframe,") && log.lines().count() == 5, "{log}");
}
