//! Video through `ffmpeg`, which these tests need.

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use stadium_tests::{Outcome, Picture, Scratch};

use super::{SCENE, render};

/// Each frame's pixels, with alpha.
fn decoded(scratch: &Scratch, name: &str) -> Vec<Vec<[u8; 4]>> {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg
        .arg("-i")
        .arg(scratch.path(name))
        .args("-sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgba -".split(' '));
    let output = ffmpeg.output().expect("this test needs ffmpeg");
    output.stdout.as_chunks().0.chunks(160 * 90).map(<[_]>::to_vec).collect()
}

#[test]
fn a_video_has_the_frames_colours_and_a_mov_their_alpha() {
    let scratch = Scratch::with_pack();
    let shot = "--camera closeup --frames 2 --samples 2";
    for flags in
        ["--out a.mp4", "--out a", "--plate --out b.mov", "--plate --alpha straight --out b"]
    {
        render(&scratch, &format!("{shot} {flags}")).succeeds();
    }
    let (film, plate) = (decoded(&scratch, "a.mp4"), decoded(&scratch, "b.mov"));
    assert_eq!((film.len(), plate.len()), (2, 2));
    let pixels = film[1].iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
    let psnr = Picture { size: [160, 90], pixels }
        .shrunk(10)
        .psnr(&scratch.picture("a/00001.png").shrunk(10));
    assert!(psnr > 42.0, "{psnr:.1} dB");
    let own = image::open(scratch.path("b/00001.png")).unwrap().into_rgba8();
    assert!(own.pixels().zip(&plate[1]).all(|(a, b)| a[3].abs_diff(b[3]) <= 1));
    let people = own.pixels().zip(&plate[1]).filter(|(a, _)| a[3] == u8::MAX);
    let errors = Vec::from_iter(people.map(|(a, b)| f32::from(a[0].abs_diff(b[0]))));
    let error = errors.iter().sum::<f32>() / errors.len() as f32;
    assert!(error < 1.0, "red is {error} levels out");
}

#[test]
fn a_missing_or_failing_encoder_is_named_and_leaves_the_old_file_and_no_other() {
    let scratch = Scratch::with_pack();
    scratch.write("old.mp4", "whole");
    fs::create_dir(scratch.path("bin")).unwrap();
    let before = scratch.names("");
    let run = || {
        let mut command = scratch.command(&format!("{SCENE} --frames 2 --samples 1 --out old.mp4"));
        Outcome::of(command.env("PATH", scratch.path("bin")))
    };
    run().fails(1, &["old.mp4 needs ffmpeg", "folder"]);
    scratch.write(
        "bin/ffmpeg",
        "#!/bin/sh\necho half\n/bin/cat >/dev/null\necho No space >&2\nexit 1\n",
    );
    fs::set_permissions(scratch.path("bin/ffmpeg"), Permissions::from_mode(0o755)).unwrap();
    run().fails(1, &["old.mp4", "No space"]);
    assert_eq!((scratch.read("old.mp4"), scratch.names("")), ("whole".to_owned(), before));
}

#[test]
fn a_long_render_says_how_far_it_is_and_when_it_is_killed_leaves_no_video() {
    let scratch = Scratch::with_pack();
    let before = scratch.names("");
    let mut command = scratch.command(&format!("{SCENE} --frames 9999 --out long.mp4"));
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let progress = lines.find(|line| line.starts_with("Drawing frame"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(progress.is_some_and(|it| it.contains("of 9999: ") && it.contains("% done")));
    assert_eq!(scratch.names(""), before);
}
