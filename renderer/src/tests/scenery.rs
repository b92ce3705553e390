//! The scenery through the compute rasteriser, against the same through the hardware's.

use glam::{Quat, Vec3, vec3};

use super::stage::*;
use crate::*;

/// The stand, and in front of it small tiles of each kind of surface, and tall instances.
fn tiled(compute_raster: u32) -> Renderer {
    use Surface::*;
    let mut scenery = stand();
    for (row, surface) in [Plain, Concrete, Panels, Bricks, Slabs, Grass].into_iter().enumerate() {
        let material = MaterialId(scenery.materials.len() as u32);
        let mut finish = Material::new([190, 120, 90], 0.6);
        (finish.surface, finish.emissive) = (surface, f32::from(surface == Plain));
        scenery.materials.push(finish);
        let first = scenery.fixed.vertices.len();
        for column in 0..40 {
            let corner = vec3(column as f32 - 16.0, row as f32, 8.0 - 0.1 * row as f32);
            add_quad(&mut scenery.fixed, corner, [Vec3::X, Vec3::Y]);
        }
        for vertex in &mut scenery.fixed.vertices[first..] {
            (vertex.material, vertex.uv) = (material, vertex.position.truncate() * 0.06);
        }
    }
    let mut post = Mesh::default();
    add_quad(&mut post, Vec3::ZERO, [Vec3::X, Vec3::Y * 3.0]);
    scenery.shapes.push(Shape::new(vec![ShapeLod::new(post, 0.0)]));
    let place = |at: u32| vec3(2.0 * at as f32 - 8.0, 0.0, 12.0);
    scenery
        .instances
        .extend((0..12).map(|at| Instance::new(ShapeId(1), place(at), Quat::IDENTITY)));
    let settings = Settings { compute_raster, ..Settings::new(SIZE, PEOPLE) };
    Renderer::new(gpu(), &PACK, &SHEETS, &scenery, &settings).unwrap()
}

#[test]
fn small_scenery_looks_and_moves_the_same_through_either_rasteriser() {
    let moved = Camera::new(WIDE.eye + Vec3::X * 0.4, WIDE.target, WIDE.fov);
    let [hardware, compute] = [0, 64].map(|compute_raster| {
        let mut renderer = tiled(compute_raster);
        let [among, wide] = [AMONG, WIDE].map(|camera| shoot(&mut renderer, &[], camera, |_| {}).0);
        let velocity =
            |frame: &mut Frame| (frame.cut, frame.colouring) = (false, Colouring::Velocity);
        let panned = shoot(&mut renderer, &[], moved, velocity).0;
        renderer.finish().unwrap();
        [among, wide, panned]
    });
    let pixels = (SIZE[0] * SIZE[1]) as usize;
    assert!(differing(&hardware[1], &compute[1], 0) > 0, "nothing was rasterised in compute");
    for (shot, (hardware, compute)) in hardware.iter().zip(&compute).enumerate() {
        let astray = differing(hardware, compute, 8);
        assert!(astray <= pixels / 500, "{astray} pixels differ in shot {shot}");
    }
}

#[test]
fn a_seat_is_down_only_under_someone_who_sits_on_it() {
    let mut scenery = stand();
    let (mut pan, red) = (Mesh::default(), MaterialId(1));
    scenery.materials.push(Material::new([255, 0, 0], 0.9));
    add_quad(&mut pan, vec3(-0.22, 0.43, -0.45), [Vec3::Z * 0.4, Vec3::X * 0.44]);
    pan.vertices.iter_mut().for_each(|vertex| vertex.material = red);
    scenery.shapes.push(Shape::new(vec![ShapeLod::new(pan, 0.0)]));
    let places = [-1.0, 0.0, 1.0].map(|x| vec3(x, 0.0, 10.0));
    scenery.instances.extend(places.map(|at| Instance::new(ShapeId(1), at, Quat::IDENTITY)));
    scenery.folding = Some(Folding::new(red, vec3(0.0, 0.43, -0.45), 1.55));
    let settings = Settings::new(SIZE, PEOPLE);
    let mut renderer = Renderer::new(gpu(), &PACK, &SHEETS, &scenery, &settings).unwrap();

    let above = Camera::new(vec3(0.0, 6.0, 9.5), vec3(0.0, 0.0, 9.8), 0.33);
    let mut pans = |motions: &[&str]| {
        let people =
            Vec::from_iter((0..).zip(motions).map(|(id, it)| person(id, places[id as usize], it)));
        let picture = shoot(&mut renderer, &people, above, |it| it.shows_people = false).0;
        let mut thirds = [0; 3];
        for (at, pixel) in (0..).zip(picture.rgba.chunks(4)) {
            thirds[(at % SIZE[0] * 3 / SIZE[0]) as usize] += u32::from(pixel[0] / 2 > pixel[2]);
        }
        // The camera looks toward +Z, so +X is on its left.
        thirds.reverse();
        thirds.map(|pixels| pixels > 500)
    };
    assert_eq!(pans(&["sit_idle", "stand_idle"]), [true, false, false]);
    assert_eq!(pans(&["stand_idle", "sit_clap", "sit_idle"]), [false, true, true]);
    renderer.finish().unwrap();
}
