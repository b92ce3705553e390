//! What the renderer cannot do for a file's surfaces is done to the mesh: backs, normals and
//! occlusion.

use std::collections::{BTreeSet, HashMap};

use glam::{IVec3, Vec3};

use super::cut_outs;
use crate::figure::Vertex;
use crate::import::body::{Body, Face};
use crate::import::error::{Fault, Result};
use crate::import::scene::{Part, Scene};
use crate::people::occlusion;
use crate::union_find::UnionFind;

/// The cosine of the sharpest edge that is smoothed over.
const CREASE: f32 = 0.6;
/// The facets of a mesh with more triangles are too small to be its style, and only cost vertices.
const SMOOTHED_FROM: usize = 10_000;
/// A part's normals are of another shape if this share of its area has them on the wrong side.
const STALE: f32 = 0.1;
/// A piece is an open sheet if its faces' normals add up to this share of its area.
const OPEN: f32 = 0.45;
/// Coarse meshes have vertices buried in other parts, so they take only this much occlusion.
const OCCLUSION: f32 = 0.6;

/// Returns a line for the report on each part that is wholly clear, and so is gone.
pub fn prepare(body: &mut Body, scene: &Scene) -> Result<Vec<String>> {
    let parts = |body: &Body| BTreeSet::from_iter(body.faces.iter().map(|face| face.part));
    let before = parts(body);
    cut_outs::find(body, scene);
    let line = |part: usize| {
        let Part { name, material, .. } = &scene.parts[part];
        format!("{name} ('{}' is too clear to draw)", scene.materials[*material].name)
    };
    let gone = (&before - &parts(body)).into_iter().map(line).collect();
    if !body.faces.iter().any(|face| face.object == 0 && body.area(face).length() > 1e-7) {
        return Err(Fault::NoPerson("all of its mesh is transparent or without area".into()));
    }
    drop_stale_normals(body, scene);
    smooth(body);
    let mut bare = body.bare();
    let open = |vertex: &mut Vertex| vertex.occlusion = 1.0 - OCCLUSION * (1.0 - vertex.occlusion);
    occlusion::bake(&mut bare);
    bare.vertices.iter_mut().for_each(open);
    body.vertices = bare.vertices;
    add_backs(body, scene);
    Ok(gone)
}

/// The same for points within a fraction of a millimetre.
pub fn place(vertex: &Vertex) -> IVec3 {
    (vertex.position * 8192.0).round().as_ivec3()
}

/// A mesh that was deformed or reordered after its normals were made keeps the old ones.
fn drop_stale_normals(body: &mut Body, scene: &Scene) {
    let mut areas = vec![(0.0, 0.0); scene.parts.len()];
    // Hair cards are often given the normals of the scalp, on purpose.
    for face in body.faces.iter().filter(|face| !face.cut_out) {
        let normal: Vec3 = body.corners(face).iter().map(|vertex| vertex.normal).sum();
        let (area, (wrong, all)) = (body.area(face), &mut areas[face.part]);
        *wrong += if normal.dot(area) < 0.0 { area.length() } else { 0.0 };
        *all += area.length();
    }
    for face in body.faces.iter().filter(|it| areas[it.part].0 > STALE * areas[it.part].1) {
        face.corners.iter().for_each(|&corner| body.vertices[corner as usize].normal = Vec3::ZERO);
    }
}

/// Gives each face corners of its own, with normals where there were none, and with those of a
/// dense faceted mesh joined. Corners that come out alike are shared again.
fn smooth(body: &mut Body) {
    let mut around: HashMap<IVec3, Vec<Vec3>> = HashMap::new();
    for face in &body.faces {
        for vertex in body.corners(face) {
            around.entry(place(vertex)).or_default().push(body.area(face));
        }
    }
    let dense = body.faces.len() >= SMOOTHED_FROM;
    let (mut smooth, mut shared) = (Body::default(), HashMap::new());
    for face in &body.faces {
        let flat = body.area(face).normalize_or(Vec3::Y);
        let faceted = body.corners(face).iter().all(|vertex| vertex.normal.dot(flat) > 0.999);
        let corners = face.corners.map(|corner| {
            let mut vertex = body.vertices[corner as usize];
            if vertex.normal == Vec3::ZERO || (dense && faceted) {
                let alike = |area: &&Vec3| area.dot(flat) > CREASE * area.length();
                let sum: Vec3 = around[&place(&vertex)].iter().filter(alike).sum();
                vertex.normal = sum.normalize_or(flat);
            }
            *shared.entry((corner, vertex.normal.to_array().map(f32::to_bits))).or_insert_with(
                || {
                    smooth.vertices.push(vertex);
                    smooth.vertices.len() as u32 - 1
                },
            )
        });
        smooth.faces.push(Face { corners, ..*face });
    }
    *body = smooth;
}

/// For each face, a label that it shares with the faces of its part that it is joined to.
pub fn pieces(body: &Body) -> Vec<usize> {
    let mut sets = UnionFind::new(body.faces.len());
    let mut first = HashMap::new();
    for (row, face) in body.faces.iter().enumerate() {
        for vertex in body.corners(face) {
            sets.join(*first.entry((place(vertex), face.part)).or_insert(row), row);
        }
    }
    (0..body.faces.len()).map(|row| sets.root(row)).collect()
}

/// Exporters call nearly everything two-sided, but only capes, cards and the like need it.
fn add_backs(body: &mut Body, scene: &Scene) {
    let pieces = pieces(body);
    let mut areas = vec![(Vec3::ZERO, 0.0); pieces.len()];
    for (face, &piece) in body.faces.iter().zip(&pieces) {
        let area = body.area(face);
        areas[piece] = (areas[piece].0 + area, areas[piece].1 + area.length());
    }
    for (row, piece) in pieces.into_iter().enumerate() {
        let (face, (facing, area)) = (body.faces[row], areas[piece]);
        if scene.materials[scene.parts[face.part].material].two_sided
            && (face.cut_out || facing.length() > OPEN * area)
        {
            let first = body.vertices.len() as u32;
            let turned = body.corners(&face).map(|v| Vertex { normal: -v.normal, ..*v });
            body.vertices.extend(turned);
            body.faces.push(Face { corners: [first, first + 2, first + 1], ..face });
        }
    }
}
