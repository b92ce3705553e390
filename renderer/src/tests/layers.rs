//! Plates, linear light, and each pixel's depth, motion and id.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use stadium_controller::{Record, SpectatorId};

use super::stage::*;
use crate::*;

const ROWS: Camera = Camera::new(vec3(2.0, 4.0, 9.0), vec3(0.0, 1.5, -2.0), 0.4);

#[test]
fn a_plate_has_the_full_pictures_people_and_nothing_else() {
    let (mut renderer, people) = (shared(), crowd(400));
    let mut linear = |people: &[Record], plate| {
        shoot(&mut renderer, people, ROWS, |it| {
            (it.plate, it.linear, it.samples) = (plate, true, 3)
        });
        renderer.read_linear().unwrap()
    };
    let (plate, full) = (linear(&people, true), linear(&people, false));
    let count = |alpha: &dyn Fn(f32) -> bool| plate.iter().filter(|it| alpha(it[3])).count();
    assert!(count(&|it| it == 0.0) > 2000 && count(&|it| it == 1.0) > 2000);
    assert!(count(&|it| it > 0.0 && it < 1.0) > 500);
    for (own, whole) in plate.iter().zip(&full) {
        match own[3] {
            0.0 => assert_eq!(*own, [0.0; 4]),
            1.0 => assert_eq!(own, whole),
            _ => assert!((0..4).all(|channel| own[channel] < whole[channel])),
        }
    }
    assert!(linear(&[], true).as_flattened().iter().all(|&it| it == 0.0));
}

#[test]
fn a_stop_doubles_linear_light_and_parts_add_up_to_the_whole() {
    let (mut renderer, people) = (shared(), crowd(200));
    let mut linear = |exposure, parts: &[[u32; 2]]| {
        for &part in parts {
            shoot(&mut renderer, &people, ROWS, |it| {
                (it.linear, it.samples, it.exposure, it.part) = (true, 2, exposure, Some(part));
            });
        }
        renderer.read_linear().unwrap()
    };
    let (whole, brighter) = (linear(0.0, &[[0, 2]]), linear(3.0, &[[0, 1], [1, 2]]));
    assert!(brighter.iter().any(|pixel| pixel[0] > 4.0));
    assert!(whole.iter().zip(&brighter).all(|(a, b)| (8.0 * a[1] - b[1]).abs() < 1e-3));
    shoot(&mut renderer, &people, ROWS, |_| {});
    assert!(renderer.read_linear().is_err());
}

#[test]
fn measurements_name_each_person_with_their_depth_and_how_far_they_moved() {
    let mut renderer = renderer(|settings| settings.id_count = 1 << 13);
    let camera = Camera::new(vec3(0.0, 1.0, 19.0), vec3(0.0, 1.0, 10.0), 0.4);
    // Between them they have the darkest and the brightest steps of an id's colour.
    let ids = [0, 4095, 8191, 2730, 1368];
    let now =
        [0, 1, 2, 3, 4].map(|at| person(ids[at], vec3(at as f32 - 2.0, 0.0, 10.0), "sit_idle"));
    let before = now.map(|it| Record { position: it.position - vec3(0.1, 0.05, 0.0), ..it });
    let mut earlier = camera;
    (earlier.eye, earlier.roll) = (camera.eye + Vec3::X * 0.3, 0.02);
    let [before, after] = [[&before[..]], [&now[..]]];
    let pixels =
        renderer.measure(&Frame::new(&before, earlier), &Frame::new(&after, camera)).unwrap();

    let size = vec2(SIZE[0] as f32, SIZE[1] as f32);
    let ([right, down, forward], half) = (camera.axes(), camera.half_extent(size.x / size.y));
    let mut seen = Vec::<SpectatorId>::new();
    for (at, pixel) in (0..).zip(&pixels).filter(|(_, pixel)| pixel.depth.is_finite()) {
        let centre = vec2((at % SIZE[0]) as f32, (at / SIZE[0]) as f32) + 0.5;
        let Vec2 { x, y } = (centre / size * 2.0 - 1.0) * half;
        let mut point = camera.eye + (forward + right * x + down * y) * pixel.depth;
        if let Some(id) = pixel.id {
            let owner =
                now.iter().find(|it| it.id == id).unwrap_or_else(|| panic!("{id:?} is nobody"));
            assert!(point.xz().distance(owner.position.xz()) < 0.6, "{id:?} is at {point}");
            point -= vec3(0.1, 0.05, 0.0);
            seen.extend((!seen.contains(&id)).then_some(id));
        }
        let was = (earlier.view_projection(size.x / size.y).project_point3(point).xy() + 1.0)
            * size
            / 2.0;
        assert!(pixel.motion.distance(centre - was) < 0.1, "{pixel:?} against {}", centre - was);
    }
    assert_eq!(seen.len(), now.len());
    renderer.finish().unwrap();
}
