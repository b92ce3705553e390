//! The left eye: its socket, ball, lid, lashes and brow.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2, vec3};

use super::{Face, Skull};
use crate::figure::Mesh;
use crate::people::sculpt::{Finish, Point, Ring, Surface, joined, lerp, ramp, share};
use crate::people::tiles::{Iris, Texture};
use crate::people::wardrobe::Slot;
use crate::skeleton::Bone;

/// Where the skeleton has the eye and the lid turn.
const CENTRE: Vec3 = vec3(0.148, 0.0, 0.30);
/// Round about X, so that the lid can slide over it.
const RADII: Vec3 = vec3(0.099, 0.086, 0.086);
/// Half the width of the opening in the skin.
const OPENING: f32 = 0.083;
/// The lid's size as a share of the ball's.
const LID_SIZE: f32 = 1.05;

/// The point of the ball, grown by `size`, that is at `offset` when seen from the front.
fn on_ball(offset: Vec2, size: f32) -> Vec3 {
    let depth = (size * size - (offset / RADII.truncate()).length_squared()).max(0.0).sqrt();
    CENTRE + offset.extend(depth * RADII.z)
}

/// The skin from the rim of the hole in the face to the ball. Its upper edge is the lid's crease.
pub fn socket(skull: &Skull, rim: &[(Point, Vec2)], finish: Finish) -> Surface {
    let face = &skull.face;
    Surface::sheet([5, rim.len()], finish, |ring, column| {
        let (edge, toward) = rim[column];
        let high = if toward.y > 0.0 { 0.072 } else { 0.039 } * face.eye_opening;
        let opening = vec2(OPENING * toward.x, high * toward.y * toward.y.abs().powf(0.12));
        let opening = opening + Vec2::Y * (face.eye_tilt * opening.x - 0.004 * toward.x.powi(2));
        let clear = lerp(1.04, 1.10, ramp(-0.4, 0.2, toward.y));
        let lip = on_ball(opening + toward * 0.008, clear + 0.06);
        let fixed = |position| Point { skin: Bone::HEAD.into(), ..skull.skin_point(position) };
        match ring {
            0 => edge,
            1 => {
                let between = edge.position.lerp(lip, 0.52);
                let skin = skull.front(between.x, between.y);
                skull.skin_point(skin.with_z(lerp(skin.z, lip.z, 0.4)))
            }
            2 => fixed(lip).occlusion(0.85),
            3 => fixed(on_ball(opening, clear)).shade(0.78).occlusion(0.8),
            _ => fixed(on_ball(opening * 0.98, 0.97)).shade(0.4).occlusion(0.6),
        }
    })
}

pub fn eye(skull: &Skull, iris: Iris) -> Mesh {
    joined([ball(iris), lid(&skull.face), brow(skull)])
}

fn ball(iris: Iris) -> Mesh {
    const RINGS: [f32; 5] = [1.5, 1.05, 0.68, 0.34, 0.0];
    const SIDES: usize = 12;
    let finish = Finish::new(Slot::White, Texture::Eye(iris));
    let ball = Surface::sheet([RINGS.len(), SIDES + 1], finish, |ring, column| {
        let (wide, deep) = RINGS[ring].sin_cos();
        let offset = Vec2::from_angle(-TAU * share(column, SIDES)) * wide * RADII.truncate();
        // The iris sits a little toward the nose, or the eyes would seem to diverge.
        let uv = 0.5 + (offset + vec2(0.005, -0.003)) * vec2(4.3, -4.3);
        let point = Point::new(CENTRE + offset.extend(deep * RADII.z), Bone::EYE_L);
        point.uv(uv.x, uv.y).occlusion(0.95)
    });
    ball.mesh()
}

/// A rigid shell that turns about the ball's centre, edged with lashes.
fn lid(face: &Face) -> Mesh {
    const COLUMNS: usize = 10;
    // At rest it covers the top of the iris. Any higher is a stare.
    let edge = 0.54 * face.eye_opening;
    let point = |row: usize, column: usize| {
        let (across, round) = ((share(column, COLUMNS) - 0.5) * 0.80 * PI).sin_cos();
        let lash = face.lashes * lerp(0.7, 1.5, ramp(-1.0, 0.8, across));
        let (above, size) = [
            (1.50, LID_SIZE),
            (0.98, LID_SIZE),
            (0.48, LID_SIZE),
            (0.05 + 0.045 * lash, LID_SIZE + 0.01),
            (0.03 * lash, LID_SIZE + 0.04 + 0.045 * lash),
            (-0.04, 0.99),
        ][row];
        let (high, deep) = (edge + above + 1.4 * face.eye_tilt * across).sin_cos();
        let place = vec3(across * LID_SIZE, round * high * size, round * deep * size);
        Point::new(CENTRE + place * RADII, Bone::LID_L).occlusion(0.85).shade(0.88)
    };
    let mut lid = Surface::default();
    lid.grid([6, COLUMNS + 1], point, |row, _| {
        let (skin, lash) = ((Slot::Skin, Texture::Skin), (Slot::Dark, Texture::Matte));
        let (slot, texture) = if row < 3 { skin } else { lash };
        Some(Finish::new(slot, texture))
    });
    lid.mesh()
}

fn brow(skull: &Skull) -> Mesh {
    /// From the nose outward: x, rise of the arch, and half the thickness.
    const SHAPE: [[f32; 3]; 7] = [
        [0.058, 0.30, 0.0],
        [0.066, 0.38, 0.0135],
        [0.105, 0.80, 0.0155],
        [0.155, 1.00, 0.0145],
        [0.198, 0.70, 0.0125],
        [0.232, 0.0, 0.0085],
        [0.258, -0.85, 0.0],
    ];
    let face = &skull.face;
    let rings = SHAPE.map(|[x, rise, thickness]| {
        let centre = skull
            .front(x, 0.136 - 0.01 * face.brow_weight + 0.016 * (0.3 + face.brow_arch) * rise)
            + Vec3::Z * 0.002;
        let point = Point::new(centre, Bone::BROW_L).uv(0.3, x * 3.0).occlusion(0.95);
        Ring::new(point, thickness * 0.6, thickness * face.brow_weight)
    });
    let out = |centre: Vec3| vec3(centre.x, 0.0, 0.4);
    Surface::tube(&rings, (4, 0.05), out, Finish::new(Slot::Brow, Texture::Matte)).mesh()
}

/// A highlight on each eye, on the same side of both, without which eyes in shade look dead.
pub fn glints() -> Mesh {
    joined([1.0, -1.0].map(|side: f32| {
        let finish = Finish::new(Slot::White, Texture::Gloss);
        let glint = Surface::sheet([2, 6], finish, |ring, column| {
            let spoke = Vec2::from_angle(-TAU * share(column, 5)) * [0.0105, 0.0][ring];
            let offset = vec2(0.016 - 0.005 * side, 0.019) + spoke;
            let place = on_ball(offset, 1.012) - Vec3::X * CENTRE.x * (1.0 - side);
            Point::new(place, Bone::HEAD).occlusion(0.99)
        });
        glint.mesh()
    }))
}
