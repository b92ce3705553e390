//! Markings and cords, however thin.

use glam::{Vec3, vec3};

use super::stage::*;
use crate::*;

#[test]
fn a_line_under_a_pixel_wide_is_unbroken_in_one_sample_and_a_cord_holds_a_plate_out() {
    let camera = Camera::new(vec3(0.0, 1.5, 30.0), vec3(0.0, 1.0, 0.0), 0.25);
    let mut scenery = stand();
    let mut light = |lines: Vec<Line>| {
        scenery.lines = lines;
        let mut settings = Settings::new(SIZE, PEOPLE);
        (settings.quality, settings.path) = (Quality::Draft, DrawPath::Instanced);
        let mut renderer = Renderer::new(gpu(), &PACK, &SHEETS, &scenery, &settings).unwrap();
        let people = [person(0, Vec3::ZERO, "cheer_fist_pump")];
        let layers = [false, true].map(|plate| {
            shoot(&mut renderer, &people, camera, |it| (it.linear, it.plate) = (true, plate));
            renderer.read_linear().unwrap()
        });
        renderer.finish().unwrap();
        layers
    };
    // A sixth of a pixel high, and rising by a few pixels across the picture.
    let marking = Line::marking([vec3(-9.0, 0.003, 9.0), vec3(9.0, 0.003, 12.0)], 0.08, [0; 3]);
    let cord = Line::cord([vec3(-9.0, 1.0, 5.0), vec3(9.0, 1.1, 5.0)], 0.015, [0; 3]);
    let ([bare, whole], [marked, crossed]) = (light(vec![]), light(vec![marking, cord]));

    let lost = |before: &[[f32; 4]], after: &[[f32; 4]], x: u32, first_row: u32, channel: usize| {
        let pixels = (first_row..SIZE[1]).map(|y| (y * SIZE[0] + x) as usize);
        let pixels = pixels.filter(|&at| before[at][channel] > 0.0);
        pixels.map(|at| 1.0 - after[at][channel] / before[at][channel]).sum::<f32>()
    };
    for x in 0..SIZE[0] {
        let covered = lost(&bare, &marked, x, 95, 1);
        assert!((0.12..0.21).contains(&covered), "{covered} of a pixel in column {x}");
    }
    let covered = lost(&whole, &crossed, SIZE[0] / 2, 0, 3);
    assert!((covered - 0.344).abs() < 0.02, "the cord takes {covered} of a pixel");
}
