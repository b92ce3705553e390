//! A file's parts as scenery's meshes. Most are copied into the fixed mesh, which shades its
//! surroundings from the sky. One that is shown very often, such as a seat, becomes a shape with LODs.

use bytemuck::{cast, cast_slice};
use glam::{Affine3A, Mat3A, Vec2, Vec3};
use meshopt::{SimplifyOptions, VertexDataAdapter};
use rustc_hash::FxHashMap;
use stadium_controller::Bounds;
use stadium_scenery::{Instance, Mesh, Scenery, Shape, ShapeId, ShapeLod, Vertex};

use super::materials::Materials;
use crate::import::dress::colour_at;
use crate::import::error::{Result, damaged};
use crate::import::limits::Tally;
use crate::import::limits::building::{REACH, SHOWN, STORED};
use crate::import::scene::{self, Corner, Scene};

/// A part is instanced if that saves more triangles than this.
const LEAST_SAVING: usize = 20_000;
/// How far each of a shape's coarser LODs may stray, in metres.
const LOD_ERRORS: [f32; Shape::MOST_LODS - 1] = [0.015, 0.05, 0.15];
/// A triangle's opacity is the mean over a grid of this many steps along each edge.
const OPACITY_STEPS: usize = 6;

/// Triangles in a space of their own, and each place in the scene's world where they show.
pub struct Part {
    mesh: Mesh,
    two_sided: bool,
    places: Vec<Affine3A>,
}

impl Part {
    pub fn triangles_shown(&self) -> usize {
        self.mesh.indices.len() / 3 * self.places.len()
    }

    fn triangles_stored(&self) -> usize {
        self.mesh.indices.len() / 3 * (1 + usize::from(self.two_sided))
    }

    fn with_backs(&self, mut mesh: Mesh) -> Mesh {
        if self.two_sided {
            let mut back = mesh.clone();
            back.vertices.iter_mut().for_each(|vertex| vertex.normal = -vertex.normal);
            turn_over(&mut back);
            mesh.append(&back);
        }
        mesh
    }
}

/// The parts that show anything, and how many triangles were left out as see-through.
pub fn parts(scene: &Scene, materials: &mut Materials) -> (Vec<Part>, usize) {
    let world = scene.tree.world(|node| scene.tree.nodes[node].local);
    let (mut parts, mut clear) = (Vec::new(), 0);
    for part in &scene.parts {
        let material = &scene.materials[part.material];
        let joints = part.joints.iter().take(if part.skinned { 1 } else { usize::MAX });
        // A scale of zero is how an artist hides a node.
        let places = joints.map(|joint| world[joint.node] * joint.inverse_bind);
        let places = Vec::from_iter(places.filter(|it| it.matrix3.abs() != Mat3A::ZERO));
        let triangles = part.triangles.iter().map(|it| it.map(|at| &part.corners[at as usize]));
        let opaque = Vec::from_iter(triangles.filter(|corners| is_opaque(material, corners)));
        clear += (part.triangles.len() - opaque.len()) * places.len();
        let mesh = welded(&opaque, part.material, materials);
        parts.push(Part { mesh, two_sided: material.two_sided, places });
    }
    parts.retain(|part| part.triangles_shown() > 0);
    (parts, clear)
}

/// Scenery is drawn solid, so a fence or a pane that is mostly clear is better left out.
fn is_opaque(material: &scene::Material, [a, b, c]: &[&Corner; 3]) -> bool {
    if material.cutoff == 0.0 {
        return true;
    }
    let grid = (0..OPACITY_STEPS).flat_map(|u| (0..OPACITY_STEPS - u).map(move |v| [u, v]));
    let uvs = grid.map(|steps| {
        let [u, v] = steps.map(|step| (step as f32 + 1.0 / 3.0) / OPACITY_STEPS as f32);
        a.uv + (b.uv - a.uv) * u + (c.uv - a.uv) * v
    });
    let votes = uvs.map(|uv| if colour_at(material, uv).w >= material.cutoff { 1 } else { -1 });
    votes.sum::<i32>() >= 0
}

fn welded(triangles: &[[&Corner; 3]], material: usize, materials: &mut Materials) -> Mesh {
    let (mut mesh, mut rows) = (Mesh::default(), FxHashMap::<[u32; 9], u32>::default());
    let to_texture = materials.uv_transform(material);
    for corners @ [a, b, c] in triangles {
        let Some(flat) = (b.position - a.position).cross(c.position - a.position).try_normalize()
        else {
            continue;
        };
        let material = materials.id(material, (a.colour + b.colour + c.colour) / 3.0);
        for corner in corners {
            let uv = Some(to_texture.transform_point2(corner.uv)).filter(|uv| uv.is_finite());
            let (position, normal) = (corner.position, corner.normal.normalize_or(flat));
            let vertex = Vertex { position, normal, uv: uv.unwrap_or(Vec2::ZERO), material };
            mesh.indices.push(*rows.entry(cast(vertex)).or_insert_with(|| {
                mesh.vertices.push(vertex);
                mesh.vertices.len() as u32 - 1
            }));
        }
    }
    mesh
}

/// The meshes and instances of the parts. `placement` is from the scene's world to the venue's.
pub fn scenery(parts: &[Part], placement: Affine3A) -> Result<Scenery> {
    SHOWN.check(parts.iter().map(Part::triangles_shown).sum::<usize>())?;
    let (mut scenery, stored) = (Scenery::default(), Tally::of(STORED));
    for part in parts {
        let places = part.places.iter().map(|place| placement * *place);
        let bounds = Bounds::of(part.mesh.vertices.iter().map(|vertex| vertex.position));
        for corner in
            places.clone().flat_map(|it| bounds.corners().map(|at| it.transform_point3(at)))
        {
            if !corner.is_finite() {
                return Err(damaged("a position is not a number"));
            }
            REACH.check(corner.abs().max_element().ceil() as u64)?;
        }
        // An instance cannot be mirrored, so mirrored copies have a shape of their own.
        let (mirrored, plain): (Vec<_>, Vec<_>) = places.partition(is_mirrored);
        for mut places in [plain, mirrored] {
            if places.len().saturating_sub(1) * part.triangles_stored() > LEAST_SAVING {
                stored.add(part.triangles_stored())?;
                places = add_instances(&mut scenery, part, places);
            }
            stored.add(places.len() * part.triangles_stored())?;
            for place in places {
                scenery.fixed.append(&part.with_backs(moved(&part.mesh, place)));
            }
        }
    }
    Ok(scenery)
}

/// Adds the part as a shape that is like its first copy. Returns the places that no instance of
/// that can take, since they are sheared.
fn add_instances(scenery: &mut Scenery, part: &Part, mut places: Vec<Affine3A>) -> Vec<Affine3A> {
    // Scenery darkens the lowest metre of an instance, so the shape's origin goes at its foot.
    let upright = Affine3A::from_mat3(places[0].matrix3.into());
    let bounds =
        Bounds::of(part.mesh.vertices.iter().map(|it| upright.transform_point3(it.position)));
    let to_shape = Affine3A::from_translation(-bounds.centre().with_y(bounds.min.y)) * upright;
    let (mesh, id) = (moved(&part.mesh, to_shape), ShapeId(scenery.shapes.len() as u32));
    let lods =
        lods(mesh).into_iter().map(|(mesh, error)| ShapeLod::new(part.with_backs(mesh), error));
    scenery.shapes.push(Shape::new(lods.collect()));

    places.retain(|place| {
        let place = *place * to_shape.inverse();
        let (scale, rotation, position) = place.to_scale_rotation_translation();
        let rotation = rotation.normalize();
        let again = Affine3A::from_scale_rotation_translation(scale, rotation, position);
        let fits =
            scale.min_element() > 0.0 && again.abs_diff_eq(place, 1e-3 * scale.max_element());
        scenery.instances.extend(fits.then(|| Instance::new(id, position, rotation).scaled(scale)));
        !fits
    });
    places
}

/// The mesh, and each coarser one that has fewer triangles than the last, with its error.
fn lods(mesh: Mesh) -> Vec<(Mesh, f32)> {
    let vertices = VertexDataAdapter::new(cast_slice(&mesh.vertices), size_of::<Vertex>(), 0);
    let vertices = vertices.expect("a vertex starts with its position");
    let (mut lods, mut fewest) = (Vec::new(), mesh.indices.len());
    for most in LOD_ERRORS {
        let (options, mut error) =
            (SimplifyOptions::Permissive | SimplifyOptions::ErrorAbsolute, 0.0);
        let indices =
            meshopt::simplify(&mesh.indices, &vertices, 0, most, options, Some(&mut error));
        if (1..fewest).contains(&indices.len()) {
            fewest = indices.len();
            // The simplifier does not count what it does to normals and textures.
            lods.push((mesh.part(&indices), error.max(0.5 * most)));
        }
    }
    lods.insert(0, (mesh, 0.0));
    lods
}

fn is_mirrored(place: &Affine3A) -> bool {
    place.matrix3.determinant() < 0.0
}

fn moved(mesh: &Mesh, place: Affine3A) -> Mesh {
    // The cofactors turn normals even where a flat mesh has been scaled to no thickness.
    let [x, y, z] = [0, 1, 2].map(|axis| place.matrix3.col(axis));
    let sign = if is_mirrored(&place) { -1.0 } else { 1.0 };
    let for_normals = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)) * sign;
    let mut moved = mesh.clone();
    for vertex in &mut moved.vertices {
        vertex.position = place.transform_point3(vertex.position);
        vertex.normal = for_normals.mul_vec3(vertex.normal).normalize_or(Vec3::Y);
    }
    if is_mirrored(&place) {
        turn_over(&mut moved);
    }
    moved
}

fn turn_over(mesh: &mut Mesh) {
    mesh.indices.as_chunks_mut::<3>().0.iter_mut().for_each(|corners| corners.swap(1, 2));
}
