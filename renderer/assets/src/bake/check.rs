//! What the baker asks of a figure before it starts on it.

use stadium_controller::catalogue::Model;

use crate::figure::{Figure, Mesh, PALETTE_SLOTS, Vertex};
use crate::skeleton::BONES;

/// How far from the origin the pack's 16-bit positions reach, in metres.
const REACH: f32 = 3.99;

/// The first thing wrong with a figure, in words.
pub fn fault(figure: &Figure, model: &Model, skeletons: usize, tiles: usize) -> Option<String> {
    if figure.skeleton >= skeletons {
        return Some(format!("it names skeleton {} of {skeletons}", figure.skeleton));
    }
    if figure.palettes.is_empty() || figure.palettes.len() != usize::from(model.palettes) {
        let (has, listed) = (figure.palettes.len(), model.palettes);
        return Some(format!("it has {has} palettes, and the catalogue says {listed}"));
    }
    [&figure.mesh].into_iter().chain(&figure.coarse).find_map(|mesh| mesh_fault(mesh, tiles))
}

fn mesh_fault(mesh: &Mesh, tiles: usize) -> Option<String> {
    mesh.triangles.iter().enumerate().find_map(|(index, triangle)| {
        if triangle.object > 15 {
            return Some(format!("triangle {index} has object id {}, over 15", triangle.object));
        }
        if usize::from(triangle.tile) >= tiles {
            return Some(format!("triangle {index} names tile {} of {tiles}", triangle.tile));
        }
        triangle.corners.iter().find_map(|&corner| {
            let fault =
                mesh.vertices.get(corner as usize).map_or(Some("is missing"), vertex_fault)?;
            Some(format!("vertex {corner} (object {}) {fault}", triangle.object))
        })
    })
}

fn vertex_fault(v: &Vertex) -> Option<&'static str> {
    let weight: f32 = v.weights.iter().sum();
    let finite = [v.position, v.normal, v.tint].iter().all(|vector| vector.is_finite())
        && (v.uv + v.pattern_uv + v.occlusion + weight).is_finite();
    let faults = [
        (!finite, "has a value that is not a number"),
        (v.position.abs().max_element() > REACH, "is more than 4 m from the origin"),
        (usize::from(v.slot) >= PALETTE_SLOTS, "names a slot beyond the palette"),
        (v.bones.iter().any(|&bone| usize::from(bone) >= BONES), "names a bone beyond the layout"),
        (weight < 1e-6 || v.weights.iter().any(|&w| w < 0.0), "has no weight, or a negative one"),
    ];
    faults.into_iter().find_map(|(found, fault)| found.then_some(fault))
}
