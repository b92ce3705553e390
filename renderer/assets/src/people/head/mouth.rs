//! Lips, and what is behind them.

use glam::{Vec2, Vec3, vec2, vec3};

use super::{MOUTH_Y, Skull};
use crate::figure::Mesh;
use crate::people::sculpt::{Finish, Point, Skin, Surface, bell, joined, lerp, ramp, share};
use crate::people::tiles::Texture;
use crate::people::wardrobe::Slot;
use crate::skeleton::Bone;

const HALF_WIDTH: f32 = 0.121;
/// How far the corners are above the middle: a face at rest looks content.
const SMILE: f32 = 0.025;

/// The left half of the lips and the mouth's lining, from the rim of the hole in the face inward.
pub fn lips(skull: &Skull, rim: &[(Point, Vec2)], finish: Finish) -> Surface {
    let face = &skull.face;
    let point = |ring: usize, column: usize| {
        let (edge, toward) = rim[column];
        let x = HALF_WIDTH * face.mouth_width * toward.x;
        let line = vec2(x, MOUTH_Y - 0.006 + SMILE * toward.x.abs().powf(2.4));
        let full = toward.y * toward.y.abs().powf(0.35) * face.lips;
        let bow = 1.0 - 0.22 * bell(x, 0.012);
        let outline = vec2(0.004 * toward.x, full * if full > 0.0 { 0.024 * bow } else { 0.033 });
        let pout = full.abs() * 0.013 - 0.006 * toward.x.powi(6);

        // The upper lip stays nearly level as the jaw drops, so that a shout is a D and no diamond.
        let jaw = ramp(0.1, -0.5, toward.y);
        let corner = 0.75 * toward.x.abs().powf(if toward.y > 0.0 { 2.6 } else { 4.0 });
        let skin = Skin::from(Bone::HEAD).mix(Bone::JAW, jaw).mix(Bone::MOUTH_L, corner);
        let on_face = |at: Vec2, out: f32| Point {
            skin,
            ..skull.skin_point(skull.front(at.x, at.y) + Vec3::Z * out)
        };
        match ring {
            0 => edge,
            1 => {
                let near = on_face(line + outline + toward * 0.009, 0.15 * pout);
                Point { skin: skin.mix(edge.skin, 0.15), ..near }
            }
            2 => on_face(line + outline * 0.92, 0.55 * pout).slot(Slot::Lips).occlusion(0.95),
            3 => on_face(line + outline * 0.42, pout).slot(Slot::Lips).occlusion(0.95),
            // The lips overlap without touching, so that a simplifier never takes them for one edge.
            4 => on_face(line - Vec2::Y * 0.0015 * toward.y, 0.004 * toward.y - 0.005)
                .slot(Slot::Lips)
                .shade(0.42)
                .occlusion(0.7),
            5 => {
                on_face(line + toward * vec2(0.025, 0.065), -0.035).slot(Slot::Mouth).occlusion(0.4)
            }
            _ => {
                let throat = Skin::from(Bone::HEAD).mix(Bone::JAW, 0.5);
                Point::new(vec3(0.0, MOUTH_Y, 0.14), throat)
                    .slot(Slot::Mouth)
                    .occlusion(0.1)
                    .shade(0.3)
            }
        }
    };
    Surface::sheet([7, rim.len()], finish, point)
}

pub fn teeth_and_tongue(skull: &Skull) -> Mesh {
    const COLUMNS: usize = 8;
    let front = skull.front(0.0, MOUTH_Y).z;
    let teeth = |bone: Bone, [top, bottom]: [f32; 2], set_back: f32| {
        let finish = Finish::new(Slot::White, Texture::Teeth);
        let row_of_teeth = Surface::sheet([2, COLUMNS + 1], finish, |row, column| {
            let across = 2.0 * share(column, COLUMNS) - 1.0;
            let y = MOUTH_Y + [top, bottom][row] + 0.008 * across * across;
            let place = vec3(0.108 * across, y, front - set_back - 0.080 * across.abs().powf(2.0));
            let point = Point::new(place, bone).uv(share(column, COLUMNS), row as f32);
            point.occlusion(0.99).shade(lerp(1.0, 0.55, ramp(0.4, 1.0, across.abs())))
        });
        row_of_teeth.mesh()
    };
    let tongue = Point::new(vec3(0.0, MOUTH_Y - 0.03, front - 0.125), Bone::JAW).occlusion(0.6);
    let flesh = Finish::new(Slot::Tongue, Texture::Skin);
    joined([
        teeth(Bone::HEAD, [0.02, -0.036], 0.020),
        teeth(Bone::JAW, [-0.014, -0.055], 0.040),
        Surface::ball(tongue, vec3(0.065, 0.028, 0.08), [3, 6], flesh).mesh(),
    ])
}
