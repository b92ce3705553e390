//! A frame that asks for too much gets coarser, and loses nobody.

use glam::Vec3;
use stadium_controller::PropSet;

use super::stage::*;
use crate::*;

#[test]
fn the_smallest_budget_coarsens_in_the_same_frame_and_loses_nobody() {
    let least = Budgets::least(&PACK, PEOPLE);
    let mut tight = renderer(|settings| settings.budgets = Some(least));
    let mut people = crowd(PEOPLE);

    let (wanted, roomy) =
        shoot(&mut shared(), &people, TELEPHOTO, |frame| frame.detail = Detail::PixelError(0.5));
    let (given, stats) =
        shoot(&mut tight, &people, TELEPHOTO, |frame| frame.detail = Detail::PixelError(0.5));
    assert!(stats.overflow && !roomy.overflow);
    assert_eq!(stats.camera.people, roomy.camera.people);
    for buffer in [stats.bones, stats.chunks, stats.triangles] {
        assert!(buffer.used <= buffer.capacity, "{buffer:?}");
    }
    assert!(stats.triangles.used > least.triangles / 3, "coarser than it need be");
    assert!(differing(&wanted, &given, 90) < (SIZE[0] * SIZE[1]) as usize / 6);

    // With everyone in every view, only the coarsest LOD without props fits, and it fills the bones.
    let (given, stats) = shoot(&mut tight, &people, WIDE, |frame| {
        (frame.detail, frame.cull_people) = (Detail::Fixed(0), false)
    });
    assert_eq!((stats.lods[15].people, stats.bones.used), (PEOPLE, least.bones));
    people.iter_mut().for_each(|person| person.props = PropSet::NONE);
    let (coarsest, _) =
        shoot(&mut shared(), &people, WIDE, |frame| frame.detail = Detail::Fixed(15));
    assert!(differing(&coarsest, &given, 0) < 20);

    let (_, stats) = shoot(&mut tight, &people[..10], WIDE, |_| {});
    assert!(!stats.overflow && stats.bones.peak == least.bones);
    tight.finish().unwrap();
}

#[test]
fn a_view_at_the_edge_of_its_budget_does_not_flicker_between_lods() {
    const LOD: u8 = 8;
    let (lod, least) = (&PACK.lods[usize::from(LOD)], Budgets::least(&PACK, PEOPLE));
    let most = least.triangles / lod.body_triangles;
    let mut budgets = Budgets::most(&PACK, PEOPLE);
    budgets.triangles = least.triangles;
    let mut tight = renderer(|settings| settings.budgets = Some(budgets));
    let mut overflows = |count: u32, cut: bool| {
        let people: Vec<_> = (0..count).map(|id| person(id, Vec3::ZERO, "stand_idle")).collect();
        let adjust = |frame: &mut Frame| (frame.detail, frame.cut) = (Detail::Fixed(LOD), cut);
        shoot(&mut tight, &people, WIDE, adjust).1.overflow
    };
    assert!(!overflows(most, false) && overflows(most + 1, false));
    assert!(overflows(most, false) && overflows(most - 1, false), "it went back with no room");
    assert!(!overflows(most * 4 / 5, false) && !overflows(most, false));
    assert!(overflows(most + 1, false) && !overflows(most, true), "a cut starts afresh");

    assert!(overflows(most + 1, false));
    let people: Vec<_> = (0..most).map(|id| person(id, Vec3::ZERO, "stand_idle")).collect();
    let sampled = |frame: &mut Frame| {
        (frame.detail, frame.cut, frame.samples) = (Detail::Fixed(LOD), false, 2)
    };
    assert!(!shoot(&mut tight, &people, WIDE, sampled).1.overflow, "samples keep no history");
}

#[test]
fn a_budget_below_the_smallest_is_refused_with_the_number_needed() {
    let least = Budgets::least(&PACK, PEOPLE);
    let budgets = Some(Budgets::new(least.bones, least.chunks, least.triangles - 1));
    let refused = Renderer::new(
        gpu(),
        &PACK,
        &SHEETS,
        &stand(),
        &Settings { budgets, ..Settings::new(SIZE, PEOPLE) },
    );
    let message = refused.err().unwrap().to_string();
    assert!(
        message.contains(&format!("triangles is too small: 2000 people need {}", least.triangles)),
        "{message}"
    );
}

#[test]
fn two_frames_of_bones_for_48_000_people_fit_in_24_mib() {
    let budgets = Budgets::suggested(&PACK, 48_000, [1280, 720]);
    assert!(budgets.bones >= 48_000 * 16 && budgets.bones * 16 * 2 <= 24 << 20);
}
