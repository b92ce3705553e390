//! A poncho for any body: a coarse copy of its own trunk and arms, a little larger.

use std::collections::HashMap;

use glam::Vec3;
use meshopt::{SimplifyOptions, VertexDataAdapter};

use super::surface::place;
use crate::figure::{Mesh, Triangle, Vertex};
use crate::import::body::{Body, Face, limb_of};
use crate::skeleton::{Bone, Side};

const TRIANGLES: usize = 700;
/// How far it stands off the body, and how far simplifying may move it, in metres.
const EASE: f32 = 0.02;
const ERROR: f32 = 0.008;

/// The trunk is covered down to `hem`. `like` gives the object id and the tile.
pub fn poncho(body: &Body, hem: f32, like: Triangle, slot: u8) -> Mesh {
    let limb = |vertex: &Vertex| limb_of(vertex).on(Side::Left);
    let on_arm = |vertex: &Vertex| matches!(limb(vertex), Bone::UPPER_ARM_L | Bone::FOREARM_L);
    let covered = |vertex: &&Vertex| {
        on_arm(vertex) || matches!(limb(vertex), Bone::PELVIS | Bone::CHEST | Bone::THIGH_L)
    };
    let under = |face: &&Face| {
        let corners = body.corners(face);
        let high = corners.iter().any(|vertex| on_arm(vertex) || vertex.position.y > hem);
        face.object == 0 && high && corners.iter().all(covered)
    };
    let (mut vertices, mut indices, mut welded) =
        (Vec::<Vertex>::new(), Vec::new(), HashMap::new());
    for face in body.faces.iter().filter(under) {
        for corner in body.corners(face) {
            let row = *welded.entry(place(corner)).or_insert_with(|| {
                let Vertex { position, bones, weights, .. } = *corner;
                let position =
                    if on_arm(corner) { position } else { position.with_y(position.y.max(hem)) };
                let normal = Vec3::ZERO;
                vertices.push(Vertex {
                    position,
                    normal,
                    slot,
                    bones,
                    weights,
                    ..Vertex::default()
                });
                vertices.len() - 1
            });
            vertices[row].normal += body.area(face);
            indices.push(row as u32);
        }
    }
    for vertex in &mut vertices {
        vertex.normal = vertex.normal.normalize_or(Vec3::Y);
        vertex.position += vertex.normal * EASE;
    }
    let positions: Vec<Vec3> = vertices.iter().map(|vertex| vertex.position).collect();
    let positions = VertexDataAdapter::new(bytemuck::cast_slice(&positions), size_of::<Vec3>(), 0);
    if let Some(positions) = positions.ok().filter(|_| indices.len() > 3 * TRIANGLES) {
        let options = SimplifyOptions::ErrorAbsolute;
        indices = meshopt::simplify(&indices, &positions, 3 * TRIANGLES, ERROR, options, None);
    }
    let triangles = indices.as_chunks().0.iter().map(|&corners| Triangle { corners, ..like });
    Mesh { vertices, triangles: triangles.collect() }
}
