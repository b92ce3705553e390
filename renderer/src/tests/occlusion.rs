//! Occlusion culling changes no pixel, and leaves most of the work undone.

use glam::{Vec3, vec3};
use stadium_controller::Record;

use super::stage::*;
use crate::*;

/// Low in front of the stand, so that each row hides much of the next.
const LOW: Camera = Camera::new(vec3(-4.0, 2.6, 7.0), vec3(0.0, 1.5, -3.0), 0.5);
/// Behind the wall of [`walled`], which hides all but the stand's left end.
const BEHIND_A_WALL: Camera = Camera::new(vec3(0.0, 3.0, 16.0), vec3(-6.0, 3.0, 0.0), 0.7);

/// The stand, with a wall in front of its middle and a roof over its right half.
fn walled(compute_raster: u32) -> Renderer {
    let mut scenery = stand();
    add_quad(&mut scenery.fixed, vec3(-3.5, 0.0, 12.0), [Vec3::X * 12.0, Vec3::Y * 9.0]);
    add_quad(&mut scenery.fixed, vec3(0.0, 12.0, -20.0), [Vec3::Z * 28.0, Vec3::X * 25.0]);
    let settings = Settings { compute_raster, ..Settings::new(SIZE, PEOPLE) };
    Renderer::new(gpu(), &PACK, &SHEETS, &scenery, &settings).unwrap()
}

/// A pan out from behind the wall, a cut, a zoom, and a still of several samples. Everyone moves,
/// and each frame but a cut is blended with those before it.
fn film(renderer: &mut Renderer, occlusion: bool) -> Vec<Picture> {
    let moved =
        |camera: Camera, by: Vec3| Camera::new(camera.eye + by, camera.target + by, camera.fov);
    let pan = (0..4).map(|step| (moved(BEHIND_A_WALL, Vec3::X * -0.8 * step as f32), step == 0, 1));
    let zoom = (0..4)
        .map(|step| (Camera::new(LOW.eye, LOW.target, 0.6 - 0.12 * step as f32), step == 0, 1));
    let shots = pan.chain(zoom).chain([
        (AMONG, true, 3),
        (WIDE, true, 1),
        (WIDE, false, 1),
        (WIDE, false, 1),
    ]);
    let people = crowd(PEOPLE);
    let take = |(number, (camera, cut, samples)): (u16, _)| {
        let later = |it: &Record| Record {
            body_phase: it.body_phase.map(|at| at.wrapping_add(number * 1500)),
            ..*it
        };
        let adjust = |frame: &mut Frame| {
            (frame.cut, frame.samples, frame.occlusion) = (cut, samples, occlusion)
        };
        shoot(renderer, &Vec::from_iter(people.iter().map(later)), camera, adjust).0
    };
    (0..).zip(shots).map(take).collect()
}

fn changes(a: &[Picture], b: &[Picture]) -> Vec<usize> {
    a.iter().zip(b).map(|(a, b)| differing(a, b, 0)).collect()
}

#[test]
fn occlusion_changes_no_pixel_unless_the_bounds_are_shrunk() {
    let mut renderer = walled(Settings::COMPUTE_RASTER);
    let whole = film(&mut renderer, false);
    assert_eq!(changes(&whole, &film(&mut renderer, true)), [0; 12]);
    for scales in [[0.5, 1.0], [1.0, 0.5]] {
        renderer.crowd().scale_bounds(&renderer.gpu().device, scales);
        let changed: usize = changes(&whole, &film(&mut renderer, true)).iter().sum();
        assert!(changed > 5, "bounds scaled by {scales:?} changed {changed} pixels");
    }
    renderer.finish().unwrap();
}

#[test]
fn occlusion_changes_no_pixel_without_the_compute_rasteriser() {
    let mut renderer = walled(0);
    assert_eq!(changes(&film(&mut renderer, false), &film(&mut renderer, true)), [0; 12]);
    renderer.finish().unwrap();
}

#[test]
fn hidden_people_are_not_posed_and_casters_that_shade_nothing_are_not_skinned() {
    let (mut renderer, mut people) = (walled(Settings::COMPUTE_RASTER), crowd(PEOPLE));
    // Many stand, where most of the later motions are ways of sitting.
    let motions = PACK.catalogue.motion("stand_chat_left").unwrap().0;
    for person in &mut people {
        if !person.id.0.is_multiple_of(5) {
            person.body[1].0 = (dice(person.id.0, 2) % u32::from(motions)) as u16;
        }
        person.body_weight = 255;
        person.props = PACK.catalogue.motions[person.body[1].index()].props;
    }
    let mut counts = |camera, occlusion, cut| {
        shoot(&mut renderer, &people, camera, |frame| {
            (frame.occlusion, frame.cut) = (occlusion, cut)
        })
        .1
    };
    let (all, few) = (counts(BEHIND_A_WALL, false, true), counts(BEHIND_A_WALL, true, true));
    assert_eq!(few.camera.people, all.camera.people);
    assert!(all.posed >= all.camera.people && few.posed < all.posed * 2 / 3, "{few:?} {all:?}");
    assert!(few.vertices_skinned() < all.vertices_skinned() / 2, "{few:?} {all:?}");
    assert!((1..all.shadow_triangles_in() / 2).contains(&few.shadow_triangles_in()));

    // People hide people once a frame has shown who is in front.
    let (all, first) = (counts(AMONG, false, true), counts(AMONG, true, true));
    let second = counts(AMONG, true, false);
    assert!(first.camera.triangles_in <= all.camera.triangles_in);
    assert!(second.camera.triangles_in < first.camera.triangles_in * 2 / 3, "{second:?} {first:?}");

    let far = counts(WIDE, true, true);
    assert!(far.camera.triangles_drawn > 10_000 && far.triangles_hardware == 0, "{far:?}");
    renderer.finish().unwrap();
}
