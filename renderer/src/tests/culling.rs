//! No cull may change the picture, and LODs follow size on screen.

use glam::{Quat, Vec3, vec3};
use stadium_controller::{PropSet, Record};

use super::stage::*;
use crate::*;

const PIXELS: usize = (SIZE[0] * SIZE[1]) as usize;

#[test]
fn neither_the_path_nor_multi_draw_nor_the_prepass_changes_the_picture() {
    let people = crowd(PEOPLE);
    let hardware = |adjust: fn(&mut Settings)| {
        renderer(|settings| {
            settings.compute_raster = 0;
            adjust(settings)
        })
    };
    let mut usual = hardware(|_| {});
    let mut others = [
        hardware(|settings| settings.path = DrawPath::Instanced),
        hardware(|settings| settings.force_multi_draw = true),
        hardware(|settings| settings.prepass = false),
    ];
    for camera in [WIDE, TELEPHOTO, AMONG] {
        let (culled, stats) = shoot(&mut usual, &people, camera, |_| {});
        let (empty, _) = shoot(&mut usual, &[], camera, |_| {});
        assert!(
            differing(&culled, &empty, 8) > PIXELS / 10,
            "the crowd fills too little of {camera:?}"
        );
        assert!(stats.cascades.iter().any(|cascade| cascade.triangles_drawn > 0));
        for other in &mut others {
            let (picture, other) = shoot(other, &people, camera, |_| {});
            assert_eq!(other.lods, stats.lods);
            assert_eq!(other.triangles_queried, Some(other.camera.triangles_drawn.into()));
            let differing = differing(&culled, &picture, 0);
            assert!(differing < PIXELS / 1000, "{differing} pixels differ from {camera:?}");
        }
    }
    others.into_iter().for_each(|renderer| renderer.finish().unwrap());
}

#[test]
fn the_compute_rasteriser_draws_the_same_without_a_prepass_or_a_draw_count() {
    let people = crowd(PEOPLE);
    let mut other =
        renderer(|settings| (settings.prepass, settings.force_multi_draw) = (false, true));
    for camera in [WIDE, TELEPHOTO, AMONG] {
        let (usual, _) = shoot(&mut shared(), &people, camera, |_| {});
        let differing = differing(&usual, &shoot(&mut other, &people, camera, |_| {}).0, 0);
        assert!(differing < PIXELS / 1000, "{differing} pixels differ from {camera:?}");
    }
    other.finish().unwrap();
}

#[test]
fn statistics_agree_with_the_device_and_with_the_pack() {
    let mut people = crowd(500);
    people.iter_mut().for_each(|person| person.props = PropSet::NONE);
    let (_, stats) = shoot(&mut shared(), &people, WIDE, |frame| {
        (frame.detail, frame.cull_people) = (Detail::Fixed(11), false)
    });
    let lods = || people.iter().map(|person| &PACK.lods_of(person.model)[11]);
    assert_eq!((stats.camera.people, stats.lods[11].people), (500, 500));
    assert_eq!(stats.camera.triangles_in, lods().map(|lod| lod.body_triangles).sum::<u32>());
    assert_eq!(stats.camera.chunks, lods().map(|lod| lod.body_chunks).sum::<u32>());
    assert_eq!(stats.bones.used, lods().map(|lod| lod.bones.next_multiple_of(16)).sum::<u32>());
    assert_eq!(stats.triangles_queried, Some(stats.camera.triangles_hardware.into()));
    assert_eq!(stats.posed, 500);
    assert!(stats.camera.vertices < lods().map(|lod| lod.body_vertices).sum::<u32>());
    assert!((1..stats.camera.triangles_in * 2 / 5).contains(&stats.camera.triangles_drawn));
    assert_eq!(stats.draw_calls as usize, 2 + stats.cascades.len());
    assert!(stats.pass_ms.iter().any(|&(name, ms)| name == "base" && ms > 0.0));
}

#[test]
fn turning_the_person_cull_off_changes_no_pixel() {
    // The picture's edges cut through the stand, so flags reach in from people who are outside it.
    let camera = Camera::new(vec3(3.0, 16.0, 30.0), vec3(0.0, 5.0, -10.0), 0.22);
    let people = crowd(PEOPLE);
    let (culled, few) = shoot(&mut shared(), &people, camera, |_| {});
    let (whole, all) = shoot(&mut shared(), &people, camera, |frame| frame.cull_people = false);
    assert!(few.camera.people < PEOPLE / 2 && all.camera.people == PEOPLE && !all.overflow);
    assert_eq!(differing(&culled, &whole, 0), 0);
}

#[test]
fn someone_far_off_screen_casts_a_shadow_into_the_picture() {
    let spot = vec3(0.0, 0.0, 10.0);
    let camera = Camera::new(spot + vec3(0.0, 4.0, 0.5), spot, 0.6);
    let to_sun = picture::Sky::of(&Frame::new(&[], camera), None)
        .toward_key(&picture::Frustum::new(&camera, SIZE).unwrap(), &[]);
    let caster = person(0, spot + to_sun * 40.0 - Vec3::Y, "stand_idle");
    let (lit, _) = shoot(&mut shared(), &[], camera, |_| {});
    let (shaded, stats) = shoot(&mut shared(), &[caster], camera, |_| {});
    assert_eq!(stats.camera.people, 0);
    assert!(differing(&lit, &shaded, 30) > 500);
}

#[test]
fn kept_shadows_hold_what_stays_and_nothing_that_moves() {
    let (mut renderer, people) = (shared(), crowd(400));
    let board = |x| {
        let instance = Instance::new(ShapeId(0), vec3(x, 0.0, 6.0), Quat::IDENTITY);
        [instance.scaled(Vec3::splat(6.0))]
    };
    let mut draw = |camera, people: &[Record], x: f32| {
        let (slices, moving) = ([people], board(x));
        renderer
            .draw(&Frame { cut: true, moving: &moving, ..Frame::new(&slices, camera) })
            .unwrap();
        renderer.read_picture().unwrap()
    };
    // The second frame from a camera fills what is kept, and the third only copies it.
    (0..2).for_each(|_| drop(draw(TELEPHOTO, &people, 0.0)));
    let afresh = draw(WIDE, &people[..100], 0.0);
    assert!(differing(&afresh, &draw(WIDE, &people, 5.0), 8) > 100);
    assert_eq!(differing(&afresh, &draw(WIDE, &people[..100], 0.0), 0), 0);
}

#[test]
fn a_frozen_cull_leaves_out_whoever_the_frozen_camera_cannot_see() {
    let people = crowd(PEOPLE);
    let (live, _) = shoot(&mut shared(), &people, WIDE, |_| {});
    let (_, narrow) = shoot(&mut shared(), &people, TELEPHOTO, |_| {});
    let (frozen, stats) =
        shoot(&mut shared(), &people, WIDE, |frame| frame.frozen = Some(TELEPHOTO));
    let culled = |stats: &Statistics| (stats.camera.people, stats.camera.triangles_in);
    assert_eq!(culled(&stats), culled(&narrow));
    assert!(differing(&live, &frozen, 8) > PIXELS / 10);
}

#[test]
fn the_same_height_on_screen_gets_the_same_lod_near_or_zoomed() {
    let people = [person(0, vec3(0.0, 0.0, 10.0), "stand_idle")];
    let target = people[0].position + PACK.models[0].centre;
    let lod = |picture_metres: f32, degrees: f32| {
        let fov = degrees.to_radians();
        let eye = target + Vec3::Z * picture_metres / 2.0 / (fov / 2.0).tan();
        let (_, stats) = shoot(&mut shared(), &people, Camera::new(eye, target, fov), |_| {});
        stats.lods.iter().position(|lod| lod.people == 1).unwrap()
    };
    let [near, zoomed] =
        [60.0, 2.0].map(|degrees| [0.8, 3.0, 12.0].map(|metres| lod(metres, degrees)));
    assert_eq!(near, zoomed);
    assert!(near[0] < near[1] && near[1] < near[2], "{near:?}");
    let errors: Vec<_> =
        PACK.lods[..16].iter().map(|lod| lod.error * SIZE[1] as f32 / 3.0).collect();
    assert!(errors[near[1]] <= 1.0 && errors[near[1] + 1] > 1.0, "{errors:?}");
}
