//! Segment casts, decals, and what the product does with them.

mod cuts;
mod drawing;
mod product;
mod raycasts;
mod routes;

use std::sync::LazyLock;

use glam::Vec3;
use stadium_assets::bake::{self, Selection};
use stadium_assets::pack::Pack;
use stadium_controller::Record;
use stadium_renderer::{Gpu, GpuOptions, MaterialId, Mesh, Vertex};

pub use self::drawing::is_green;

/// A man who can hold a flag, and a child.
static PACK: LazyLock<Pack> = LazyLock::new(|| {
    bake::builtin(&Selection::models(&["fan_m03", "child_f01"]), &|_| {}).unwrap()
});

/// The man, part of the way through a motion, and shouting.
fn man(motion: &str, phase: f32) -> Record {
    let motion = PACK.catalogue.motion(motion).unwrap();
    Record {
        body: [motion; 2],
        body_phase: [(phase * 65535.0) as u16; 2],
        face: [PACK.catalogue.face("shout").unwrap(); 2],
        face_phase: [(phase * 255.0) as u8; 2],
        props: PACK.catalogue.motions[motion.index()].props,
        ..Record::default()
    }
}

pub fn gpu() -> Gpu {
    let mut options = GpuOptions::default();
    options.validate = true;
    Gpu::headless(&options).unwrap_or_else(|error| panic!("{error}"))
}

/// No two triangles share a vertex, as in the stands.
pub fn mesh_of(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Mesh {
    let corners = triangles.into_iter().flat_map(|[a, b, c]| {
        let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
        [a, b, c].map(|position| Vertex {
            position,
            normal,
            material: MaterialId(0),
            ..Vertex::default()
        })
    });
    let vertices: Vec<_> = corners.collect();
    Mesh { indices: (0..vertices.len() as u32).collect(), vertices }
}
