//! Hats, hoods and scarves.

use std::f32::consts::PI;

use glam::{Vec3, vec3};

use super::{bearing, direction};
use crate::figure::{Mesh, Panel};
use crate::people::head::Skull;
use crate::people::sculpt::{Finish, Point, Print, Skin, Surface, joined, lerp, ramp, share};
use crate::people::tiles::Texture;
use crate::people::wardrobe::Slot;
use crate::skeleton::Bone;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hat {
    TeamCap,
    BackwardCap,
    PlainCap,
    Visor,
    Beanie,
    Bucket,
    Straw,
    FlatCap,
    Peaked,
    Hood,
    Headscarf,
}

/// A crown from its top to its edge: the share of the way down, and its height off the scalp.
type Crown = &'static [[f32; 2]];
#[rustfmt::skip]
mod crowns {
    use super::Crown;
    pub const CAP: Crown = &[[0.0, 0.052], [0.14, 0.054], [0.29, 0.06], [0.45, 0.066], [0.62, 0.062], [0.8, 0.05], [1.0, 0.036], [1.0, -0.01]];
    pub const BAND: Crown = &[[0.78, 0.0], [0.78, 0.042], [1.0, 0.038], [1.0, -0.01]];
    pub const BEANIE: Crown = &[[0.0, 0.12], [0.16, 0.105], [0.35, 0.08], [0.55, 0.06], [0.73, 0.05], [0.74, 0.074], [0.98, 0.066], [1.0, -0.01]];
    pub const DRUM: Crown = &[[0.0, 0.06], [0.25, 0.085], [0.46, 0.125], [0.52, 0.12], [0.8, 0.06], [0.82, 0.064], [1.0, 0.042], [1.0, -0.01]];
    pub const FLAT: Crown = &[[0.0, 0.04], [0.25, 0.052], [0.5, 0.075], [0.72, 0.10], [0.86, 0.085], [1.0, 0.036], [1.0, -0.01]];
    pub const PEAKED: Crown = &[[0.0, 0.07], [0.3, 0.085], [0.63, 0.17], [0.68, 0.17], [0.80, 0.06], [0.82, 0.056], [1.0, 0.04], [1.0, -0.01]];
}

/// A bill, or a brim where `reach` is 180.
struct Brim {
    /// The azimuth of its middle.
    facing: f32,
    /// Degrees to each side.
    reach: f32,
    length: f32,
    /// How far it falls, as a share of its length.
    droop: f32,
}

const SIDES: usize = 30;

impl Hat {
    /// Whether it hides all hair and both ears.
    pub fn wraps_the_head(self) -> bool {
        matches!(self, Self::Hood | Self::Headscarf)
    }

    /// The elevation of its lower edge at an azimuth from 0 to 180.
    pub(super) fn edge(self, azimuth: f32) -> f32 {
        let [front, back] = match self {
            Self::BackwardCap => [36.0, 6.0],
            Self::Beanie => [33.0, -14.0],
            _ => [32.0, 2.0],
        };
        lerp(back, front, 0.5 + 0.5 * azimuth.to_radians().cos())
    }

    /// Whether hair in this direction cannot be seen.
    pub(super) fn hides(self, toward: Vec3) -> bool {
        let [azimuth, elevation] = bearing(toward);
        self != Self::Visor && elevation > self.edge(azimuth) + 2.0
    }

    fn parts(self) -> (Crown, Texture, Option<Brim>) {
        let brim = |facing, reach, length, droop| Some(Brim { facing, reach, length, droop });
        match self {
            Self::BackwardCap => (crowns::CAP, Texture::Cap, brim(180.0, 62.0, 0.27, 0.1)),
            Self::Visor => (crowns::BAND, Texture::Matte, brim(0.0, 66.0, 0.27, 0.08)),
            Self::Beanie => (crowns::BEANIE, Texture::Rib, None),
            Self::Bucket => (crowns::DRUM, Texture::Cap, brim(0.0, 180.0, 0.15, 0.55)),
            Self::Straw => (crowns::DRUM, Texture::Straw, brim(0.0, 180.0, 0.27, 0.12)),
            Self::FlatCap => (crowns::FLAT, Texture::Cap, brim(0.0, 58.0, 0.14, 0.15)),
            Self::Peaked => (crowns::PEAKED, Texture::Matte, brim(0.0, 66.0, 0.17, 0.35)),
            _ => (crowns::CAP, Texture::Cap, brim(0.0, 62.0, 0.28, 0.04)),
        }
    }

    pub(super) fn mesh(self, skull: &Skull) -> Mesh {
        match self {
            Self::Hood => {
                return hood(skull, 0.085, Finish::new(Slot::Top, Texture::Plastic));
            }
            Self::Headscarf => {
                return hood(skull, 0.03, Finish::new(Slot::Hat, Texture::Scarf));
            }
            _ => {}
        }
        let (crown, texture, brim) = self.parts();
        let place = |azimuth: f32, [down, height]: [f32; 2]| {
            let toward = direction([azimuth, lerp(90.0, self.edge(azimuth), down)]);
            skull.toward(toward) + toward * height
        };
        let badged = matches!(self, Self::TeamCap | Self::Peaked);
        let badge =
            badged.then(|| Print::upright(Panel::CapLogo, vec3(0.0, 0.385, 0.0), 0.23, 1.0));
        let point = |row: usize, column: usize| {
            let u = share(column, SIDES);
            Point::new(place(360.0 * u - 180.0, crown[row]), Bone::HEAD).uv(u, crown[row][0])
        };
        let mut surface = Surface::default();
        surface.grid([crown.len(), SIDES + 1], point, |row, column| {
            let band = matches!(self, Self::Straw | Self::Peaked) && row >= 5;
            let front = (SIDES / 2 - 3..SIDES / 2 + 3).contains(&column);
            let finish = Finish::new(if band { Slot::Bill } else { Slot::Hat }, texture);
            Some(finish.printed(badge.filter(|_| front)))
        });
        let mut mesh = surface.mesh();
        if let Some(brim) = brim {
            let plain = matches!(self, Self::Bucket | Self::Straw | Self::FlatCap);
            let finish = Finish::new(if plain { Slot::Hat } else { Slot::Bill }, texture);
            mesh.append(&brim.mesh(|azimuth| place(azimuth, [0.985, 0.03]), finish));
        }
        let knob = match self {
            Self::Beanie => vec3(0.085, 0.08, 0.085),
            Self::TeamCap | Self::PlainCap | Self::BackwardCap => vec3(0.03, 0.018, 0.03),
            _ => return mesh,
        };
        let top = Point::new(place(0.0, crown[0]) + Vec3::Y * 0.5 * knob.y, Bone::HEAD);
        joined([
            mesh,
            Surface::ball(top, knob, [3, 7], Finish::new(Slot::Bill, Texture::Matte)).mesh(),
        ])
    }
}

impl Brim {
    fn mesh(&self, root: impl Fn(f32) -> Vec3, finish: Finish) -> Mesh {
        /// Out along the top and back underneath: share of the length, and height.
        const PROFILE: [[f32; 2]; 6] = [
            [0.0, 0.012],
            [0.55, 0.012],
            [0.97, 0.008],
            [1.0, -0.003],
            [0.95, -0.012],
            [0.0, -0.014],
        ];
        let whole = self.reach >= 180.0;
        let columns = if whole { SIDES } else { 12 };
        let brim = Surface::sheet([PROFILE.len(), columns + 1], finish, |row, column| {
            let (across, [along, height]) = (2.0 * share(column, columns) - 1.0, PROFILE[row]);
            let azimuth = self.facing + self.reach * across;
            let (heading, length, curl) = if whole {
                (azimuth, self.length, 0.0)
            } else {
                let length = self.length * (1.0 - across.abs().powf(3.0)).max(0.0).sqrt();
                (lerp(self.facing, azimuth, 0.2), length, 0.22 * across * across)
            };
            let out = (direction([heading, 0.0]) - Vec3::Y * (self.droop + curl)) * length * along;
            let point = Point::new(root(azimuth) + out + Vec3::Y * height, Bone::HEAD);
            point.uv(share(column, columns), 0.9 + 0.1 * along).shade(if row > 3 {
                0.7
            } else {
                1.0
            })
        });
        brim.mesh()
    }
}

/// Cloth around the face that is gathered at the back of the head, and a cowl down to the
/// shoulders. `room` is its height off the scalp.
pub(super) fn hood(skull: &Skull, room: f32, finish: Finish) -> Mesh {
    const RINGS: [f32; 9] = [1.0, 0.85, 0.68, 0.5, 0.33, 0.18, 0.06, 0.0, 0.0];
    const COLUMNS: usize = 20;
    let wrap = Surface::sheet([RINGS.len(), COLUMNS + 1], finish, |ring, column| {
        let (side, up) = (2.0 * PI * share(column, COLUMNS) - PI).sin_cos();
        let opening = lerp(60.0, 64.0, ramp(0.0, -1.0, up)) - 22.0 * ramp(0.0, 1.0, up);
        let (wide, deep) = lerp(opening, 180.0, RINGS[ring]).to_radians().sin_cos();
        let toward = vec3(wide * side, wide * up, deep);
        let scalp = skull.toward(toward);
        let slack = (0.50 - scalp.length()).max(0.0) * ramp(-0.2, -0.8, toward.y);
        let height = if ring == RINGS.len() - 1 { -0.05 } else { room + slack };
        let skin = Skin::from(Bone::HEAD)
            .mix(Bone::JAW, ramp(-0.6, -0.9, toward.y) * ramp(0.0, 0.4, deep));
        Point::new(scalp + toward * height, skin).uv(share(column, COLUMNS), RINGS[ring])
    });
    /// From under the ears to the shoulders: y, half width, front and back.
    const COWL: [[f32; 4]; 5] = [
        [-0.20, 0.28, 0.15, -0.33],
        [-0.45, 0.31, 0.26, -0.37],
        [-0.58, 0.36, 0.30, -0.41],
        [-0.68, 0.45, 0.38, -0.47],
        [-0.74, 0.40, 0.30, -0.40],
    ];
    let cowl = Surface::sheet([COWL.len(), 17], finish, |row, column| {
        let ([y, wide, front, back], u) = (COWL[row], share(column, 16));
        let (sin, cos) = (2.0 * PI * u - PI).sin_cos();
        let sag = 0.1 * cos.max(0.0) * ramp(-0.3, -0.7, y);
        let place = vec3(wide * sin, y - sag, lerp(back, front, 0.5 + 0.5 * cos));
        let chain = [(0.3, Bone::HEAD), (0.5, Bone::NECK), (0.66, Bone::CHEST)];
        Point::new(place, Skin::along(&chain, -y)).uv(u, share(row, COWL.len() - 1))
    });
    joined([wrap.mesh(), cowl.mesh()])
}
