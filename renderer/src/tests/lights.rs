//! The lights of a hall, the sun and a sky map.

use glam::{Vec3, vec3};

use super::stage::*;
use crate::*;

fn brightness(picture: &Picture) -> f32 {
    let sum: f32 = picture.rgba.chunks(4).flat_map(|it| &it[..3]).map(|&it| f32::from(it)).sum();
    sum / (3 * picture.rgba.len() / 4) as f32
}

#[test]
fn a_roof_hides_no_indoor_light_and_a_show_is_dark_and_moves() {
    let mut scenery = stand();
    add_quad(&mut scenery.fixed, vec3(-90.0, 27.0, -90.0), [Vec3::X * 180.0, Vec3::Z * 180.0]);
    let settings = Settings::new(SIZE, PEOPLE);
    let mut roofed = Renderer::new(gpu(), &PACK, &SHEETS, &scenery, &settings).unwrap();
    let people = crowd(PEOPLE);
    let camera = Camera::new(vec3(0.0, 12.0, 8.0), vec3(0.0, 1.0, -4.0), 0.6);
    let shot = |renderer: &mut Renderer, light, seconds| {
        shoot(renderer, &people, camera, |it| (it.light, it.seconds) = (light, seconds)).0
    };
    let indoor = brightness(&shot(&mut roofed, Light::Indoor, 0.0));
    let open = brightness(&shot(&mut shared(), Light::Indoor, 0.0));
    assert!((indoor / open - 1.0).abs() < 0.02, "{indoor} under a roof, and {open} without");

    let [first, again, later] = [1.0, 1.0, 10.0].map(|at| shot(&mut roofed, Light::Show, at));
    assert!(brightness(&first) < 0.75 * indoor, "{} against {indoor}", brightness(&first));
    assert_eq!(differing(&first, &again, 0), 0);
    assert!(differing(&first, &later, 12) > first.rgba.len() / 4 / 4);
    roofed.finish().unwrap();
}

#[test]
fn a_sky_map_lights_each_side_by_what_it_faces_and_the_sun_goes_where_it_is_put() {
    let mut renderer = shared();
    let people = [person(0, vec3(0.0, 0.0, 10.0), "cheer_fist_pump")];
    let camera = Camera::new(vec3(0.0, 1.0, 15.0), vec3(0.0, 1.0, 10.0), 0.5);
    // The light of the person's left and right halves on screen, which face -X and +X.
    let halves = |renderer: &mut Renderer, sun| {
        shoot(renderer, &people, camera, |it| (it.plate, it.linear, it.sun) = (true, true, sun));
        let mut sums = [Vec3::ZERO; 2];
        for (at, pixel) in (0..).zip(renderer.read_linear().unwrap()) {
            sums[usize::from(at % SIZE[0] >= SIZE[0] / 2)] += Vec3::from_slice(&pixel);
        }
        sums
    };
    let [from_left, from_right] =
        [-1.0, 1.0].map(|x| halves(&mut renderer, Some(vec3(x, 0.2, 0.0))));
    // The middle half of the map faces +X, and is red.
    let texel = |at: u32| if (4..12).contains(&(at % 16)) { Vec3::X } else { Vec3::Z };
    renderer.set_sky(Some(&SkyMap::new([16, 8], (0..128).map(texel).collect()).unwrap())).unwrap();
    let [left, right] = halves(&mut renderer, None);
    let toward_x = Camera::new(vec3(0.0, 50.0, 0.0), vec3(9.0, 55.0, 0.0), 0.3);
    let sky = shoot(&mut renderer, &[], toward_x, |_| {}).0;
    renderer.set_sky(None).unwrap();

    assert!(from_left[0].y > 1.2 * from_right[0].y && from_right[1].y > 1.2 * from_left[1].y);
    assert!(right.x / right.z > 1.5 * left.x / left.z, "{left} and {right}");
    assert!(left.y + right.y < 0.02 * (left + right).length(), "no light is green");
    assert!(sky.rgba.chunks(4).all(|pixel| pixel[0] > 200 && pixel[2] < 80));
}

#[test]
fn rain_dims_the_day_and_falls_from_frame_to_frame() {
    let shot = |rain, seconds| {
        shoot(&mut shared(), &[], WIDE, |it| (it.rain, it.seconds) = (rain, seconds)).0
    };
    let [dry, dry_later, wet, wet_later] =
        [(0.0, 1.0), (0.0, 1.1), (1.0, 1.0), (1.0, 1.1)].map(|(rain, at)| shot(rain, at));
    assert_eq!(differing(&dry, &dry_later, 0), 0);
    assert!(brightness(&wet) < 0.9 * brightness(&dry));
    assert!(differing(&wet, &wet_later, 4) > wet.rgba.len() / 4 / 50);
}
