//! Tails, braids and buns.

use glam::{Vec3, vec3};

use super::styles::Tied;
use super::{Hair, direction, hanging_skin};
use crate::figure::Mesh;
use crate::people::sculpt::{Finish, Point, Ring, Surface, both_sides, joined, share, spline};
use crate::people::tiles::Texture;
use crate::people::wardrobe::Slot;
use crate::skeleton::Bone;

/// A tail from its tie to its tip: how far out, how far down, and its radius.
const TAIL: [[f32; 3]; 9] = [
    [-0.03, 0.00, 0.060],
    [0.05, -0.025, 0.045],
    [0.12, -0.045, 0.080],
    [0.20, 0.02, 0.108],
    [0.24, 0.17, 0.118],
    [0.23, 0.34, 0.104],
    [0.20, 0.51, 0.076],
    [0.19, 0.66, 0.042],
    [0.22, 0.78, 0.0],
];
/// A braid's line down the back: share of its length, y, z and radius.
const BRAID: [[f32; 4]; 4] = [
    [0.0, -0.05, -0.38, 0.095],
    [0.3, -0.38, -0.47, 0.080],
    [0.7, -0.85, -0.56, 0.065],
    [1.0, -1.20, -0.58, 0.040],
];

impl Hair<'_> {
    pub(super) fn tied(&self, tied: Tied) -> Mesh {
        let low = self.hat.is_some();
        match tied {
            Tied::Ponytail => self.tail([180.0, if low { -8.0 } else { 40.0 }], 1.25),
            Tied::Pigtails => both_sides(self.tail([118.0, if low { -12.0 } else { 20.0 }], 0.85)),
            Tied::Braid => self.braid(),
            Tied::Bun(elevation) => self.bun([180.0, elevation], 0.175),
            Tied::Puffs => both_sides(self.bun([100.0, 46.0], 0.17)),
        }
    }

    fn tail(&self, root: [f32; 2], size: f32) -> Mesh {
        let (start, out) = (self.off_scalp(direction(root), 0.02), direction([root[0], 0.0]));
        let rings = TAIL.map(|[away, down, radius]| {
            let place = start + (out * away - Vec3::Y * down) * size;
            let point = Point::new(place, hanging_skin(place - Vec3::Y * 0.5 * down));
            Ring::round(point.uv(0.5, down + away), radius * size)
        });
        let tie = [0.03, 0.05, 0.075].map(|away| {
            let radius = if away == 0.05 { 0.066 } else { 0.045 };
            Ring::round(
                Point::new(start + (out * away + Vec3::Y * 0.018) * size, Bone::HEAD),
                radius * size,
            )
        });
        let across = |_| out.cross(Vec3::Y);
        joined([
            Surface::tube(&rings, (8, 0.5), across, self.finish()).mesh(),
            Surface::tube(&tie, (8, 0.1), across, Finish::new(Slot::Accent, Texture::Matte)).mesh(),
        ])
    }

    fn braid(&self) -> Mesh {
        const STEPS: usize = 16;
        let ring = |step: usize| {
            let [along, y, z, radius] = spline(&BRAID, share(step, STEPS));
            let (sway, swell) = [(0.0, 0.72), (0.2, 1.0), (0.0, 0.72), (-0.2, 1.0)][step % 4];
            let place = vec3(sway * radius, y, z);
            let point = Point::new(place, hanging_skin(place)).uv(0.5, along).shade(swell);
            Ring::round(point, if step == STEPS { 0.0 } else { radius * swell })
        };
        let rings: Vec<Ring> = (0..=STEPS).map(ring).collect();
        Surface::tube(&rings, (6, 0.4), |_| Vec3::NEG_Z, self.finish()).mesh()
    }

    fn bun(&self, root: [f32; 2], radius: f32) -> Mesh {
        const BANDS: usize = 6;
        let ring = |band: usize| {
            let (wide, high) = (std::f32::consts::PI * share(band, BANDS)).sin_cos();
            let toward = direction(root);
            let place = self.skull.toward(toward) + toward * radius * (0.72 - 0.85 * high);
            Ring::round(Point::new(place, Bone::HEAD).uv(0.5, share(band, BANDS)), radius * wide)
        };
        let rings: Vec<Ring> = (0..=BANDS).map(ring).collect();
        Surface::tube(&rings, (10, 0.7), |_| vec3(0.1, 1.0, 1.0), self.finish()).mesh()
    }
}
