//! Motion capture: BVH, odd rest poses, calibration frames, trims and loops.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Quat;
use stadium_assets::import::ClipReport;
use stadium_assets::skeleton::{Build, Clip, Pose};

use super::bvh::Bvh;
use super::*;

/// Two seconds at 60 frames a second, with the right arm hanging and the left at `degrees` over level.
fn capture(rests_flat: bool, root: Quat, degrees: impl Fn(usize) -> Option<f32>) -> String {
    let turn = |name: &str, frame: usize| match (name, degrees(frame)) {
        ("Hips", _) => root,
        ("LeftArm", Some(degrees)) => Quat::from_rotation_z(degrees.to_radians()),
        ("RightArm", Some(_)) => Quat::from_rotation_z(1.3),
        _ => Quat::IDENTITY,
    };
    Bvh { doll: &Doll::default(), frames_a_second: 60.0, frames: 121, turn: &turn, rests_flat }
        .text()
}

/// From 30° to 50° and back.
fn waving(frame: usize) -> Option<f32> {
    Some(40.0 - 10.0 * (TAU * frame as f32 / 120.0).cos())
}

fn import(bvh: impl AsRef<[u8]>, tags: &str) -> Import {
    let scratch = folder(&Gltf::of(&Doll::default()), "");
    scratch.write("wave.bvh", bvh);
    scratch
        .write("cast.toml", format!("[[clip]]\nfile = 'wave.bvh'\nposture = 'standing'\n{tags}"));
    read(&scratch)
}

#[track_caller]
fn play(bvh: impl AsRef<[u8]>, tags: &str) -> (ClipReport, Clip) {
    let import = import(bvh, tags);
    assert!(import.refusals().is_empty(), "{}", import.refusals()[0]);
    let catalogue = import.source().catalogue();
    let motion = &catalogue.motions[catalogue.motion("wave").unwrap().index()];
    let clip = import.source().body_clip(motion, &Skeleton::new(1.76, Build::Man));
    (import.clip_reports().remove(0), clip.unwrap())
}

/// Over level, in degrees.
fn arm(clip: &Clip, phase: f32, side: Side) -> f32 {
    let pose = Pose::of_clip(clip, phase);
    let [shoulder, hand] =
        [Bone::UPPER_ARM_L, Bone::HAND_L].map(|it| pose[it.on(side)].translation);
    (hand - shoulder).y.atan2((hand - shoulder).x * side.sign()).to_degrees()
}

#[track_caller]
fn assert_stands_and_waves(clip: &Clip) {
    for (phase, degrees) in [(0.0, 30.0), (0.5, 50.0), (0.98, 30.0)] {
        let (pose, left) = (Pose::of_clip(clip, phase), arm(clip, phase, Side::Left));
        assert!((left - degrees).abs() < 1.5, "{left}° at {phase}");
        assert!((arm(clip, phase, Side::Right) + 74.5).abs() < 1.5);
        let (head, foot) = (pose[Bone::HEAD], pose[Bone::FOOT_L]);
        assert!(head.translation.y > 1.5 && (head.rotation * Vec3::Z).z > 0.99, "{head:?}");
        assert!(foot.translation.y < 0.12 && (foot.rotation * Vec3::Z).z > 0.99, "{foot:?}");
    }
}

#[test]
fn a_bvh_file_plays_at_its_own_frame_rate() {
    let (report, clip) = play(capture(false, Quat::IDENTITY, waving), "");
    assert!((report.seconds - 2.0).abs() < 1e-3 && report.mended.is_empty(), "{report}");
    assert_stands_and_waves(&clip);
}

#[test]
fn a_clip_stands_up_however_its_rest_pose_lies() {
    for root in [Quat::IDENTITY, Quat::from_rotation_x(FRAC_PI_2) * Quat::from_rotation_y(2.0)] {
        for rests_flat in [false, true] {
            let (report, clip) = play(capture(rests_flat, root, waving), "");
            assert_stands_and_waves(&clip);
            assert_eq!(report.to_string().contains("not upright"), rests_flat);
        }
    }
}

#[test]
fn a_calibration_frame_is_dropped_but_a_brisk_start_from_a_t_pose_is_not() {
    let calibrated = |frame| waving(frame).filter(|_| frame > 0);
    let (report, clip) = play(capture(false, Quat::IDENTITY, calibrated), "");
    assert_stands_and_waves(&clip);
    assert!(report.to_string().contains("calibration") && report.seconds < 1.99, "{report}");

    for performed in [15..121, 0..120] {
        let held = |frame| Some(30.0 + frame as f32 / 6.0).filter(|_| performed.contains(&frame));
        let clip = play(capture(false, Quat::IDENTITY, held), "looping = false").1;
        assert!([0.0, 1.0].iter().all(|&phase| arm(&clip, phase, Side::Right) < -70.0));
    }

    let brisk = |frame| Some(80.0 * (TAU * frame as f32 / 40.0).sin());
    assert_eq!(play(capture(false, Quat::IDENTITY, brisk), "").0.mended, [""; 0]);
}

#[test]
fn a_loops_ends_are_blended_and_a_clip_that_plays_once_keeps_its_own() {
    let rising = capture(false, Quat::IDENTITY, |frame| Some(frame as f32 / 3.0));
    assert!((arm(&play(&rising, "looping = false").1, 1.0, Side::Left) - 40.0).abs() < 0.5);

    let (report, clip) = play(&rising, "");
    let angles = Vec::from_iter((0..=60).map(|frame| arm(&clip, frame as f32 / 60.0, Side::Left)));
    assert!(angles.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 1.5), "{angles:?}");
    assert!(angles[0].abs() < 0.5 && angles[15] > 5.0 && report.to_string().contains("40° apart"));
}

#[test]
fn the_manifest_trims_a_clip_even_one_that_is_too_long_whole() {
    let rising = capture(false, Quat::IDENTITY, |frame| Some(frame as f32 / 2.0));
    let slow = rising.replace("Time: 0.016666668", "Time: 1");
    let refusal = |tags| import(&slow, tags).refusals()[0].to_string();
    assert!(refusal("").contains("lasts 120 s") && refusal("").contains("`trim`"));
    assert!(refusal("trim = [130, 140]").contains("lasts 120.00 s"));

    for (trim, seconds, last) in [("[80, 100]", 20.0, 50.0), ("[80, 999]", 40.0, 60.0)] {
        let (report, clip) = play(&slow, &format!("trim = {trim}\nlooping = false"));
        let ends = [0.0, 1.0].map(|phase| arm(&clip, phase, Side::Left).round());
        assert_eq!((report.seconds, ends), (seconds, [40.0, last]));
    }
    folder(&Gltf::of(&Doll::default()), "[[clip]]\nfile = 'doll.glb'\ntrim = [2, 1]")
        .run("bake --manifest cast.toml --out a.pack")
        .fails(1, &["cast.toml", "a later end"]);
}

#[test]
fn a_bvh_file_reads_the_same_as_other_programs_write_it() {
    let plain = capture(false, Quat::IDENTITY, waving);
    let wide = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        plain.replace('\n', " \r\n\r\n").replace(' ', "\t"),
        plain.replace('.', ","),
        plain.replace("\n{", " {").replace("rotation", "ROTATION").replace(": ", ":"),
        plain.replace("JOINT ", "JOINT Take 1:Bip01 "),
        plain.replace("Frames: 121", "Frames: 120"),
    ];
    let expected = play(&plain, "").1;
    for bytes in texts.map(String::into_bytes).into_iter().chain([wide]) {
        assert!(play(bytes, "").1 == expected);
    }
}

#[test]
fn a_damaged_bvh_file_is_refused_with_the_line_and_the_cause() {
    let plain = capture(false, Quat::IDENTITY, waving);
    let last_line = format!("line {} has 77 numbers", plain.lines().count());
    for (text, words) in [
        (plain.replacen("Zposition", "Wposition", 1), "line 5 has 'Wposition' where a channel"),
        (plain.replacen("}\n", "", 1), "'MOTION' where JOINT"),
        (plain.replace("Time: 0.016666668", "Time: 0"), "where a time"),
        (plain.replace("Frames: 121", "Frames: 200"), "121 of its 200 frames"),
        (plain.replace("Frames: 121", "Frames: 99999999"), "too large"),
        (plain.replacen("0 95 0", "0 nan 0", 1), "'nan' where a number"),
        (plain[..plain.rfind(' ').unwrap()].to_owned(), &last_line),
        (plain[..100].to_owned(), "damaged or cut off"),
    ] {
        let refusal = import(text, "").refusals()[0].to_string();
        assert!(refusal.contains("wave.bvh") && refusal.contains(words), "{refusal}");
    }
}
