//! The fast path against its reference implementation. What a cut must be is tested end to end.

use fearless_simd::Level;
use glam::{Affine3A, Quat, Vec3, vec3};
use stadium_controller::PropSet;

use super::*;
use crate::mesh::{Mesh, Triangle, Vertex};

const RINGS: u32 = 61;
const SIDES: u32 = 23;

/// A tube whose weights run through six bones, and whose every seventh triangle is a prop.
fn tube() -> Receiver {
    let vertex = |n: u32| {
        let (along, angle) = ((n / SIDES) as f32 / 15.0, (n % SIDES) as f32 * 0.273);
        let (normal, bone) = (vec3(angle.sin(), 0.0, angle.cos()), along as u8);
        Vertex {
            position: normal * 0.1 + Vec3::Y * along * 0.25,
            normal,
            bones: [bone + 1, bone, 70, bone],
            weights: [along.fract(), 1.0 - along.fract(), normal.x.max(0.0), 0.1],
            ..Vertex::default()
        }
    };
    let quads = (0..(RINGS - 1) * SIDES - 1)
        .flat_map(|n| [[n, n + 1, n + SIDES], [n + 1, n + SIDES + 1, n + SIDES]]);
    let triangle =
        |(corners, n)| Triangle { corners, object: u8::from(n % 7 == 0), ..Triangle::default() };
    let vertices = (0..RINGS * SIDES).map(vertex).collect();
    Receiver::new(&Mesh { vertices, triangles: quads.zip(0..).map(triangle).collect() }).unwrap()
}

#[test]
fn every_instruction_set_and_thread_count_gives_the_scalar_mesh() {
    let (receiver, far) = (tube(), vec3(140.0, 20.0, -90.0));
    let bend = |bone| Quat::from_rotation_z(0.12 * (bone % 9) as f32);
    let bones: Vec<_> =
        (0..78).map(|bone| Affine3A::from_rotation_translation(bend(bone), far)).collect();
    let pools = [1, 3].map(|n| rayon::ThreadPoolBuilder::new().num_threads(n).build().unwrap());
    let mut triangles = 0;
    for case in 0..60_u16 {
        let wave = |rate: f32| (f32::from(case) * rate).sin();
        let centre = far + vec3(0.2 * wave(1.3) - 0.2, 0.5 + 0.5 * wave(0.7), 0.1 * wave(2.9));
        let size = Vec3::splat(0.3) + 0.27 * vec3(wave(0.4), wave(3.1), wave(1.7));
        let at = DecalBox::new(centre, vec3(wave(1.1), wave(2.3), 0.4), Vec3::Y, size).unwrap();
        let props = PropSet(case & 2);
        let plain = receiver.cut_scalar(&bones, props, &at);
        triangles += plain.triangles.len();
        for level in [Level::baseline(), Level::new()] {
            for pool in &pools {
                let fast = pool.install(|| receiver.cut_with(level, &bones, props, &at));
                assert!(fast == plain, "case {case} differs with {level:?}");
            }
        }
    }
    assert!(triangles > 5_000, "the boxes held only {triangles} triangles");
}
