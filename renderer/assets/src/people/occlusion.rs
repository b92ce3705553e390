//! Ambient occlusion, baked per vertex by marching rays through the body's voxels.

use std::f32::consts::PI;

use glam::{IVec3, Vec3};

use super::sculpt::{lerp, share};
use crate::figure::Mesh;

/// A voxel's side, in metres.
const CELL: f32 = 0.006;
const RAYS: usize = 16;
/// How far along a ray each look is, in voxels. Thin cloth may be missed far out, which only
/// makes distant things count for less.
const STEPS: [f32; 12] = [1.0, 2.0, 3.0, 4.0, 5.0, 6.2, 7.5, 9.0, 10.5, 12.0, 14.0, 16.0];
/// The light that is left in the deepest crease.
const FLOOR: f32 = 0.3;

/// One bit for each voxel that a triangle passes through.
struct Voxels {
    origin: Vec3,
    size: IVec3,
    bits: Vec<u64>,
}

impl Voxels {
    fn new(mesh: &Mesh) -> Self {
        let places = || mesh.vertices.iter().map(|vertex| vertex.position);
        let margin = Vec3::splat(20.0 * CELL);
        let origin = places().fold(Vec3::MAX, Vec3::min) - margin;
        let size = ((places().fold(Vec3::MIN, Vec3::max) + margin - origin) / CELL).as_ivec3();
        let mut voxels =
            Self { origin, size, bits: vec![0; size.element_product() as usize / 64 + 1] };
        for triangle in &mesh.triangles {
            let [a, b, c] = triangle.corners.map(|row| mesh.vertices[row as usize].position);
            let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
            let steps = (1.2 * longest / CELL).ceil() as usize;
            for along in 0..=steps {
                for across in 0..=steps - along {
                    let at = voxels
                        .index(a + (b - a) * share(along, steps) + (c - a) * share(across, steps));
                    voxels.bits[at / 64] |= 1 << (at % 64);
                }
            }
        }
        voxels
    }

    fn index(&self, place: Vec3) -> usize {
        let cell = ((place - self.origin) * CELL.recip()).as_ivec3();
        (cell.x + self.size.x * (cell.z + self.size.z * cell.y)) as usize
    }

    fn is_filled(&self, place: Vec3) -> bool {
        let at = self.index(place);
        self.bits[at / 64] >> (at % 64) & 1 == 1
    }
}

/// Darkens every vertex whose occlusion is still 1.
pub fn bake(mesh: &mut Mesh) {
    let voxels = Voxels::new(mesh);
    // A Fibonacci spiral, denser toward the normal as the cosine law asks.
    let rays: [Vec3; RAYS] = std::array::from_fn(|ray| {
        let wide = (0.88 * (ray as f32 + 0.5) / RAYS as f32).sqrt();
        let (sin, cos) = (ray as f32 * PI * (3.0 - 5f32.sqrt())).sin_cos();
        Vec3::new(wide * cos, wide * sin, (1.0 - wide * wide).sqrt())
    });
    for vertex in mesh.vertices.iter_mut().filter(|vertex| vertex.occlusion >= 1.0) {
        let (right, up) = vertex.normal.any_orthonormal_pair();
        let start = vertex.position + vertex.normal * 1.3 * CELL;
        let blocked: f32 = (rays.iter())
            .map(|ray| (right * ray.x + up * ray.y + vertex.normal * ray.z) * CELL)
            .filter_map(|ray| STEPS.iter().find(|&&step| voxels.is_filled(start + ray * step)))
            .map(|step| 1.0 - step / 32.0)
            .sum();
        vertex.occlusion = lerp(1.0, FLOOR, (1.15 * blocked / RAYS as f32).min(1.0));
    }
}
