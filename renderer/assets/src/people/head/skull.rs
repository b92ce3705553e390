//! The shape of a head, as a function that hair, hats and beards are fitted to.

use glam::{Vec3, vec2, vec3};

use super::Face;
use crate::figure::Mesh;
use crate::people::sculpt::{Point, Skin, bell, lerp, ramp, spline};
use crate::skeleton::Bone;

/// The line where the lips meet.
pub const MOUTH_Y: f32 = -0.285;

/// Level sections from chin to crown: y, half width, front, back, and how square the front is.
const SECTIONS: [[f32; 5]; 15] = [
    [-0.505, 0.000, 0.230, 0.230, 2.0],
    [-0.497, 0.060, 0.320, 0.140, 2.0],
    [-0.475, 0.110, 0.366, 0.060, 2.0],
    [-0.435, 0.166, 0.390, -0.030, 1.95],
    [-0.370, 0.226, 0.396, -0.130, 1.95],
    [-0.290, 0.275, 0.408, -0.230, 2.0],
    [-0.200, 0.312, 0.410, -0.315, 2.2],
    [-0.100, 0.336, 0.406, -0.385, 2.5],
    [0.000, 0.343, 0.397, -0.425, 2.65],
    [0.120, 0.350, 0.408, -0.437, 2.6],
    [0.250, 0.330, 0.370, -0.412, 2.4],
    [0.360, 0.278, 0.300, -0.350, 2.2],
    [0.440, 0.195, 0.198, -0.260, 2.0],
    [0.485, 0.100, 0.085, -0.150, 2.0],
    [0.500, 0.000, -0.030, -0.030, 2.0],
];

/// Down the nose: y, how far it stands out, its half width, and the share of the bridge in it.
const NOSE: [[f32; 4]; 9] = [
    [-0.205, 0.000, 0.050, 0.0],
    [-0.188, 0.016, 0.050, 0.0],
    [-0.172, 0.058, 0.060, 0.0],
    [-0.152, 0.086, 0.069, 0.0],
    [-0.130, 0.091, 0.070, 0.0],
    [-0.100, 0.070, 0.065, 0.3],
    [-0.050, 0.041, 0.058, 0.8],
    [0.010, 0.017, 0.055, 1.0],
    [0.090, 0.000, 0.055, 1.0],
];

/// A face's head, in head heights from the point between the ears at eye level.
/// An angle runs about Y from the nose toward the left ear.
pub struct Skull {
    pub face: Face,
    sections: [[f32; 5]; 15],
}

impl Skull {
    pub fn new(face: Face) -> Self {
        let sections = SECTIONS.map(|[y, half_width, front, back, square]| {
            let jaw = lerp(1.0, face.jaw_width, ramp(-0.08, -0.42, y));
            [y, half_width * face.width * jaw, front, back, square]
        });
        Self { face, sections }
    }

    pub fn half_width(&self, y: f32) -> f32 {
        spline(&self.sections, y)[1]
    }

    /// The skin at this angle and height.
    pub fn at(&self, angle: f32, y: f32) -> Vec3 {
        let [y, half_width, front, back, square] = spline(&self.sections, y);
        let (sin, cos) = angle.sin_cos();
        let square = if cos > 0.0 { square } else { 2.0 };
        let depth = (1.0 - sin.abs().powf(square)).max(0.0).powf(square.recip()).copysign(cos);
        let x = half_width * sin;
        let z =
            lerp(back, front, 0.5 + 0.5 * depth) + self.relief(x.abs(), y) * ramp(0.0, 0.5, cos);
        vec3(x, y, z)
    }

    /// The skin of the face, seen from the front.
    pub fn front(&self, x: f32, y: f32) -> Vec3 {
        self.at((x / self.half_width(y)).clamp(-1.0, 1.0).asin(), y)
    }

    /// Where a ray from the head's middle leaves the scalp.
    pub fn toward(&self, direction: Vec3) -> Vec3 {
        let (mut inside, mut outside) = (0.2, 0.6);
        for _ in 0..12 {
            let middle = 0.5 * (inside + outside);
            *(if self.holds(direction * middle) { &mut inside } else { &mut outside }) = middle;
        }
        direction * outside
    }

    fn holds(&self, point: Vec3) -> bool {
        let [_, half_width, front, back, square] = spline(&self.sections, point.y);
        let depth = (2.0 * point.z - front - back) / (front - back).max(1e-4);
        let square = if depth > 0.0 { square } else { 2.0 };
        (point.x / half_width.max(1e-4)).abs().powf(square) + depth.abs().powf(square) < 1.0
    }

    /// How far the features stand out from the bare sections.
    fn relief(&self, x: f32, y: f32) -> f32 {
        let face = &self.face;
        let mound =
            |cx: f32, cy: f32, wide: f32, high: f32| bell(x - cx, wide) * bell(y - cy, high);
        let [_, height, half_width, bridge] = spline(&NOSE, y);
        let height = height * lerp(face.nose_length, face.nose_bridge, bridge);
        let across = x / (half_width * lerp(face.nose_width, 1.0, bridge));
        let ridge = height * (-1.3 * across.powf(2.4)).exp();
        let wing = vec2((x - 0.052 * face.nose_width) / 0.036, (y + 0.153) / 0.034);
        let wing = 0.046 * (-wing.length_squared().powf(1.5)).exp();
        let nose = (ridge.powi(3) + wing.powi(3)).cbrt();
        let cheek = 0.022 * face.cheeks * mound(0.185, -0.165, 0.09, 0.085);
        let brow = 0.008 * face.brow_weight * mound(0.14, 0.11, 0.12, 0.045);
        let socket = -0.014 * mound(0.10, 0.0, 0.07, 0.07);
        let muzzle = 0.016 * mound(0.0, MOUTH_Y + 0.01, 0.11, 0.065);
        let chin = 0.018 * face.length * mound(0.0, -0.44, 0.09, 0.045);
        nose + cheek + brow + socket + muzzle + chin
    }

    /// Draws out or shortens a finished head below the eyes. Doing this last lets every face share
    /// the landmarks that complexions are painted to.
    pub fn lengthen(&self, mesh: &mut Mesh) {
        for vertex in &mut mesh.vertices {
            let y = vertex.position.y;
            vertex.position.y +=
                (y + 0.06).min(0.0) * (self.face.length - 1.0) - 0.06 * (y + 0.34).min(0.0);
        }
    }

    /// A point of the face with its weights and its place in a complexion's tile.
    pub fn skin_point(&self, position: Vec3) -> Point {
        let Vec3 { x, y, z } = position;
        let left = vec2(x.abs(), y);
        let front = ramp(0.0, 0.25, z);
        let blur = 0.02 + 0.45 * (left.x - 0.07).max(0.0);
        let jaw = ramp(MOUTH_Y + blur, MOUTH_Y - blur, y) * ramp(-0.1, 0.25, z);
        let corner =
            bell(left.distance(vec2(0.14, MOUTH_Y + 0.02)), 0.09) * ramp(0.0, 0.09, left.x);
        let brow = bell(left.x - 0.145, 0.12) * bell(y - 0.14, 0.075) * ramp(0.0, 0.05, left.x);
        let skin = (Skin::from(Bone::HEAD).mix(Bone::JAW, jaw))
            .mix(Bone::MOUTH_L, 0.55 * corner * front)
            .mix(Bone::BROW_L, 0.8 * brow * front);
        // The back of the head takes the tile's margins, where nothing is painted.
        let across = lerp(left.x, 0.49 - 0.3 * left.x, ramp(0.05, -0.1, z));
        Point::new(position, if x < 0.0 { skin.mirrored() } else { skin })
            .uv(0.5 + across.copysign(x), 0.5 - 0.94 * y)
    }
}
