//! The reference implementation of `simd`: skins every vertex, and then looks at every triangle.

use glam::{Affine3A, Vec3};

use super::clip::{Clipper, sides_beyond};
use super::projection::CubeBones;
use super::receiver::Point;
use super::{DecalMesh, Receiver};

/// `objects` has a bit for each object that is on show.
pub fn cut(receiver: &Receiver, bones: &CubeBones, objects: u16) -> DecalMesh {
    let places: Vec<Vec3> = receiver.vertices.iter().map(|point| skin(point, bones)).collect();
    let beyond: Vec<u8> = places.iter().copied().map(sides_beyond).collect();
    let mut clipper = Clipper::new(receiver, bones);
    for (row, face) in receiver.triangles.iter().enumerate() {
        let [a, b, c] = face.corners.map(|corner| corner as usize);
        if beyond[a] & beyond[b] & beyond[c] == 0 && face.object & objects != 0 {
            let [a, b, c] = [places[a], places[b], places[c]];
            if (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x) {
                clipper.add(row, [a, b, c]);
            }
        }
    }
    clipper.finish()
}

fn skin(point: &Point, bones: &CubeBones) -> Vec3 {
    let Vec3 { x, y, z } = point.position;
    let mut sum = Vec3::ZERO;
    for (bone, weight) in point.skin.influences() {
        let Affine3A { matrix3: turn, translation } = &bones[usize::from(bone)];
        let [right, up, ahead, origin] =
            [turn.x_axis, turn.y_axis, turn.z_axis, *translation].map(Vec3::from);
        sum += (right * x + up * y + ahead * z + origin) * weight;
    }
    sum
}
