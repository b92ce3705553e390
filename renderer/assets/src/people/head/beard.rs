//! Facial hair.

use glam::{Vec3, vec3};

use super::Skull;
use crate::figure::Mesh;
use crate::people::sculpt::{Finish, Ring, Surface, both_sides, joined, lerp, ramp, share, spline};
use crate::people::tiles::Texture;
use crate::people::wardrobe::Slot;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beard {
    Moustache,
    Goatee,
    Trimmed,
    Full,
}

/// A beard's upper edge: degrees from the chin, and y.
const CHEEK_LINE: [[f32; 2]; 11] = [
    [0.0, -0.335],
    [10.0, -0.345],
    [20.0, -0.335],
    [28.5, -0.300],
    [32.0, -0.235],
    [42.0, -0.218],
    [54.0, -0.190],
    [65.0, -0.150],
    [75.0, -0.060],
    [86.0, -0.060],
    [100.0, -0.240],
];
const HAIR: Finish = Finish::new(Slot::Beard, Texture::Hair);

impl Beard {
    /// Whether the skin at this angle and height is well under it.
    pub fn covers(self, degrees: f32, y: f32) -> bool {
        let reach = match self {
            Self::Moustache => 0.0,
            Self::Goatee => 30.0,
            Self::Trimmed | Self::Full => 85.0,
        };
        degrees < reach && y < spline(&CHEEK_LINE, degrees)[1] - 0.06
    }

    pub fn mesh(self, skull: &Skull) -> Mesh {
        let (columns, thickness) = match self {
            Self::Moustache => return moustache(skull, 1.4),
            Self::Goatee => (6, 0.022),
            Self::Trimmed => (CHEEK_LINE.len(), 0.018),
            Self::Full => (CHEEK_LINE.len(), 0.050),
        };
        joined([moustache(skull, 1.0 + 6.0 * thickness), jaw(skull, columns, thickness)])
    }
}

fn jaw(skull: &Skull, columns: usize, thickness: f32) -> Mesh {
    const ROWS: [f32; 8] = [0.0, 0.08, 0.28, 0.5, 0.7, 0.86, 0.97, 1.0];
    let left = Surface::sheet([ROWS.len(), columns], HAIR, |row, column| {
        let [degrees, top] = spline(&CHEEK_LINE, CHEEK_LINE[column][0]);
        let skin = skull.at(degrees.to_radians(), lerp(top, -0.505, ROWS[row]));
        let out = (skin - vec3(0.0, -0.2, 0.12)).normalize();
        let edge = row == 0 || column == columns - 1;
        let bulk = 0.008 + thickness * ramp(0.0, 0.6, ROWS[row]) * ramp(125.0, 20.0, degrees);
        let point = skull.skin_point(skin).moved(out * if edge { -0.001 } else { bulk });
        let point = point.uv(0.4 * share(column, 10), 0.5 * ROWS[row]);
        if edge { point.slot(Slot::Shadow) } else { point }
    });
    left.with_mirror().mesh()
}

fn moustache(skull: &Skull, weight: f32) -> Mesh {
    /// From the middle outward: x, y and half the thickness.
    const SHAPE: [[f32; 3]; 6] = [
        [-0.008, -0.226, 0.013],
        [0.020, -0.229, 0.019],
        [0.060, -0.234, 0.020],
        [0.105, -0.238, 0.016],
        [0.140, -0.258, 0.011],
        [0.152, -0.295, 0.0],
    ];
    let rings = SHAPE.map(|[x, y, thickness]| {
        let point = skull.skin_point(skull.front(x, y)).moved(Vec3::Z * 0.008).uv(0.5, x * 3.0);
        Ring::new(point, 0.8 * thickness * weight, thickness * weight)
    });
    both_sides(Surface::tube(&rings, (5, 0.1), |_| Vec3::Z, HAIR).mesh())
}
