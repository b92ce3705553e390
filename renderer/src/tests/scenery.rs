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
