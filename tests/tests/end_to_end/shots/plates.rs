//! Plates as PNG and as EXR.

use std::collections::BTreeMap;
use std::fs;

use exr::prelude::read_first_flat_layer_from_file;
use stadium_tests::{Picture, Scratch};

use super::render;

fn channels(scratch: &Scratch, name: &str) -> BTreeMap<String, Vec<f32>> {
    let image = read_first_flat_layer_from_file(scratch.path(name)).unwrap();
    let channels = image.layer_data.channel_data.list.into_iter();
    channels.map(|it| (it.name.to_string(), it.sample_data.values_as_f32().collect())).collect()
}

#[test]
fn a_png_plate_over_the_empty_venue_is_the_full_picture_to_35_db() {
    let scratch = Scratch::with_pack();
    for (flags, name) in [
        ("", "full"),
        ("--no-crowd", "empty"),
        ("--plate --validate", "plate"),
        ("--plate --alpha straight", "straight"),
    ] {
        render(&scratch, &format!("--camera closeup {flags} --out {name}.png")).succeeds();
    }
    let (full, empty) = (scratch.picture("full.png"), scratch.picture("empty.png"));
    assert!(empty.psnr(&full) < 22.0);
    for name in ["plate.png", "straight.png"] {
        let plate = image::open(scratch.path(name)).unwrap().into_rgba8();
        let over = |(top, under): (&image::Rgba<u8>, &[u8; 3])| {
            let alpha = f32::from(top[3]) / 255.0;
            let own = if name == "plate.png" { 1.0 } else { alpha };
            [0, 1, 2].map(|at| {
                (f32::from(top[at]) * own + f32::from(under[at]) * (1.0 - alpha)).round() as u8
            })
        };
        let laid = Picture {
            size: full.size,
            pixels: plate.pixels().zip(&empty.pixels).map(over).collect(),
        };
        assert!(laid.psnr(&full) > 35.0, "{name}: {:.1} dB", laid.psnr(&full));
    }
}

#[test]
fn exr_frames_have_the_tracks_numbers_and_motion_and_are_the_same_drawn_alone() {
    let scratch = Scratch::with_pack();
    // It pans to the left and tilts up, so the picture moves right and down.
    let line =
        |frame: u32| format!("{} 0 3 6 {} {} 0 30\n", 1001 + frame, 0.5 * frame as f32, frame);
    scratch.write("pan.chan", String::from_iter((0..3).map(line)));
    let shot = "--camera pan.chan --plate --format exr --first-frame 1001 --cheer \
        --samples 3 --shutter 90 --aperture 4 --focus 20 --fps 240";
    render(&scratch, &format!("{shot} --out whole --validate")).succeeds();
    assert_eq!(scratch.names("whole"), ["01001.exr", "01002.exr", "01003.exr"]);
    render(&scratch, &format!("{shot} --out part --only 1002-1009")).succeeds();
    assert_eq!(scratch.names("part"), ["01002.exr", "01003.exr"]);
    for name in scratch.names("part") {
        let [part, whole] =
            ["part", "whole"].map(|it| fs::read(scratch.path(it).join(&name)).unwrap());
        assert!(part == whole, "{name} differs");
    }

    let pixels_a_degree = 45.0 / 15f32.to_radians().tan() * 1f32.to_radians();
    for name in ["whole/01001.exr", "whole/01003.exr"] {
        let it = channels(&scratch, name);
        assert!(it.keys().eq(["A", "B", "G", "R", "Z", "id", "motion.X", "motion.Y"]));
        let (people, rest): (Vec<_>, Vec<_>) = (0..160 * 90).partition(|&at| it["id"][at] >= 0.0);
        assert!(people.len() > 300 && rest.len() > 300);
        assert!(rest.iter().all(|&at| it["A"][at] == 0.0), "every edge has an owner");
        assert!(rest.iter().all(|&at| it["Z"][at] == 1e10 && it["motion.X"][at] == 0.0));
        assert!(
            people
                .iter()
                .all(|&at| it["id"][at].fract() == 0.0 && (10.0..60.0).contains(&it["Z"][at]))
        );
        let mean =
            |name: &str| people.iter().map(|&at| it[name][at]).sum::<f32>() / people.len() as f32;
        let motion = [mean("motion.X"), mean("motion.Y")].map(|it| it / pixels_a_degree);
        assert!(
            (1.0..1.2).contains(&motion[0]) && (-0.56..-0.47).contains(&motion[1]),
            "{motion:?}"
        );
    }
    let later =
        render(&scratch, "--out whole --format exr --frames 1 --first-frame 1003").succeeds();
    assert!(later.stderr.contains("before this run's first"), "{}", later.stderr);
    render(&scratch, "--out whole --format exr --frames 2 --first-frame 1001")
        .fails(2, &["01003.exr"]);
}

#[test]
fn flags_that_cannot_go_together_and_a_bad_sky_are_refused_before_anything_is_written() {
    let scratch = Scratch::with_pack();
    scratch.write("a.chan", "5 0 3 6 0 0 0 30\n6 0 3 6 0 1 0 30\n");
    scratch.write(
        "ball.hdr",
        [&b"#?RGBE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 2\n"[..], &[128; 16]].concat(),
    );
    scratch.write("huge.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 90000 +X 180000\n");
    scratch.write("sky.exr", "not a picture");
    let before = scratch.names("");
    for (flags, status, words) in [
        ("--out a.png --format exr", 2, "--format"),
        ("--out a.exr --plate --alpha straight", 2, "premultiplied"),
        ("--out a.exr --aperture 2 --samples 1", 2, "--samples 2"),
        ("--out a.mp4 --frames 2 --plate", 2, ".mov"),
        ("--out a.png --only 3", 2, "--frames"),
        ("--out a.png --sun 10,95", 2, "0 to 90"),
        ("--out a.png --camera-up z", 2, "--camera FILE"),
        ("--out a.png --camera a.chan --aperture 2", 2, "--focus"),
        ("--out a.png --camera a.chan --first-frame 7", 2, "frames 5 to 6"),
        ("--out a --camera a.chan --frames 2 --cut-to main", 2, "--cut-to"),
        ("--out a --frames 2 --first-frame 99999", 2, "five digits"),
        ("--out sky.exr --sky sky.exr", 2, "--sky"),
        ("--out a.png --sky sky.exr", 1, "sky.exr: it is no Radiance"),
        ("--out a.png --sky ball.hdr", 1, "twice as wide"),
        ("--out a.png --sky huge.hdr", 1, "16384x8192"),
    ] {
        render(&scratch, flags).fails(status, &[words]);
    }
    assert_eq!(scratch.names(""), before);
}
