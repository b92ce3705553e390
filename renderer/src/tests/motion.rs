//! Velocity, and the anti-aliasing that rests on it.

use glam::{Vec3, vec3};
use stadium_controller::{Flags, Record};

use super::stage::*;
use crate::*;

const SPOT: Vec3 = vec3(0.0, 0.0, 10.0);
const PORTRAIT: Camera = Camera::new(vec3(0.0, 1.4, 14.5), vec3(0.0, 1.3, 10.0), 0.6);

/// How many pixels have a velocity when the second crowd follows the first.
fn moving_pixels(first: (&[Record], u8), second: (&[Record], u8), cut: bool) -> usize {
    let mut renderer = shared();
    shoot(&mut renderer, first.0, PORTRAIT, |frame| frame.detail = Detail::Fixed(first.1));
    let (picture, _) = shoot(&mut renderer, second.0, PORTRAIT, |frame| {
        (frame.detail, frame.cut, frame.colouring) =
            (Detail::Fixed(second.1), cut, Colouring::Velocity);
    });
    picture.rgba.chunks(4).filter(|pixel| pixel[..3].iter().any(|&light| light > 60)).count()
}

#[test]
fn velocity_follows_ids_and_bones_and_stops_at_a_cut_or_a_teleport() {
    let (a, b) = (person(3, SPOT, "cheer_fist_pump"), person(9, SPOT + Vec3::X, "sit_idle"));
    let stepped = Record { position: SPOT + Vec3::X * 0.1, ..a };
    let pumped = Record { body_phase: [9000; 2], ..a };
    let moving = |second: &[Record], cut| moving_pixels((&[a, b], 3), (second, 3), cut);

    assert_eq!(moving(&[b, a], false), 0, "the records only changed places");
    assert!(moving(&[stepped, b], false) > 1000);
    assert!(moving(&[pumped, b], false) > 100);
    assert_eq!(moving(&[stepped, b], true), 0);
    assert_eq!(moving(&[Record { flags: Flags::TELEPORTED, ..stepped }, b], false), 0);
    assert_eq!(moving_pixels((&[b], 3), (&[a, b], 3), false), 0, "a newcomer has no last pose");
    assert_eq!(moving_pixels((&[a, b], 15), (&[a, b], 0), false), 0, "the bone tier rose");
}

fn mean_difference(a: &Picture, b: &Picture) -> f32 {
    a.rgba.iter().zip(&b.rgba).map(|(a, b)| f32::from(a.abs_diff(*b))).sum::<f32>()
        / a.rgba.len() as f32
}

#[test]
fn a_distant_crowd_settles_toward_the_many_sample_still_and_does_not_shimmer() {
    let (mut renderer, people) = (shared(), crowd(400));
    let (still, _) = shoot(&mut renderer, &people, WIDE, |frame| frame.samples = 12);
    let frames: Vec<_> = (0..16)
        .map(|at| shoot(&mut renderer, &people, WIDE, |frame| frame.cut = at == 0).0)
        .collect();
    let (raw, settled) =
        (mean_difference(&frames[0], &still), mean_difference(&frames[15], &still));
    let flicker = mean_difference(&frames[14], &frames[15]);
    assert!(
        settled < raw / 2.5 && flicker < raw / 6.0,
        "raw {raw}, settled {settled}, flicker {flicker}"
    );
}

#[test]
fn a_waving_flag_leaves_no_smear_and_a_cut_leaves_nothing() {
    let mut renderer = shared();
    let at =
        |frame: u16| [Record { body_phase: [frame * 1100; 2], ..person(0, SPOT, "cheer_flag") }];
    let (first, _) = shoot(&mut renderer, &at(0), PORTRAIT, |_| {});
    let (still, _) = shoot(&mut renderer, &at(10), PORTRAIT, |frame| frame.samples = 8);
    let frames = (0..=10)
        .map(|step| shoot(&mut renderer, &at(step), PORTRAIT, |frame| frame.cut = step == 0).0);
    let last = frames.reduce(|_, later| later).unwrap();
    let (swept, smeared) = (differing(&first, &still, 50), differing(&last, &still, 50));
    assert!(swept > 400 && smeared < swept / 10, "{smeared} of {swept}");
    assert_eq!(differing(&first, &shoot(&mut renderer, &at(0), PORTRAIT, |_| {}).0, 0), 0);
}

#[test]
fn a_crowd_in_which_only_some_move_keeps_its_brightness() {
    let (mut renderer, mut people) = (shared(), crowd(PEOPLE));
    let brightness = |picture: Picture| picture.rgba.iter().map(|&it| f32::from(it)).sum::<f32>();
    let mut blended = 0.0;
    for frame in 0..12 {
        for person in people.iter_mut().step_by(2) {
            person.body_phase = person.body_phase.map(|phase| phase.wrapping_add(150));
        }
        blended = brightness(shoot(&mut renderer, &people, WIDE, |it| it.cut = frame == 0).0);
    }
    let still = brightness(shoot(&mut renderer, &people, WIDE, |frame| frame.samples = 12).0);
    assert!((blended / still - 1.0).abs() < 0.005, "{blended} against {still}");
}
