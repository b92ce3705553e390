//! The lights of a hall.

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
