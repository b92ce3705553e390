//! Hair and hats, in the head's space.

mod hats;
mod locks;
mod strays;
pub mod styles;
mod tied;

use std::f32::consts::PI;

use glam::{Vec3, vec3};

pub use hats::Hat;
pub use styles::Style;

use super::head::Skull;
use super::sculpt::{
    Finish, NameRng, Point, Skin, Surface, bell, joined, lerp, ramp, share, spline,
};
use super::tiles::noise;
use super::wardrobe::Slot;
use crate::figure::Mesh;
use crate::skeleton::Bone;
use styles::Curtain;

/// Where hair ends, over the temple, down the sideburn and round the ear: azimuth and elevation.
const HAIRLINE: [[f32; 2]; 18] = [
    [0.0, 38.0],
    [12.0, 38.0],
    [24.0, 37.5],
    [36.0, 36.0],
    [46.0, 31.0],
    [55.0, 22.0],
    [63.0, 12.0],
    [70.0, 1.0],
    [75.0, -13.0],
    [83.0, -14.0],
    [87.0, 6.0],
    [98.0, 9.0],
    [109.0, 2.0],
    [119.0, -20.0],
    [133.0, -36.0],
    [149.0, -42.0],
    [165.0, -44.0],
    [180.0, -44.0],
];
/// How far hair may stand off the scalp under a hat.
const UNDER_HAT: f32 = 0.012;

/// The direction of a place on the scalp.
fn direction([azimuth, elevation]: [f32; 2]) -> Vec3 {
    let (sin, cos) = azimuth.to_radians().sin_cos();
    let (high, wide) = elevation.to_radians().sin_cos();
    vec3(wide * sin, high, wide * cos)
}

/// The azimuth, on whichever side, and the elevation of a point.
fn bearing(point: Vec3) -> [f32; 2] {
    [point.x.abs().atan2(point.z), point.normalize().y.clamp(-1.0, 1.0).asin()].map(f32::to_degrees)
}

/// The weights of hair that hangs down the back.
fn hanging_skin(position: Vec3) -> Skin {
    let chain = [(0.0, Bone::HEAD), (0.35, Bone::HAIR_1), (0.85, Bone::HAIR_2)];
    Skin::from(Bone::HEAD).mix(Skin::along(&chain, -position.y), ramp(0.0, -0.35, position.z))
}

/// Bends normals toward the head's own, so that locks are lit as one mass of hair.
fn softened(mut mesh: Mesh) -> Mesh {
    for vertex in &mut mesh.vertices {
        vertex.normal = (vertex.normal + 0.8 * vertex.position.normalize()).normalize();
    }
    mesh
}

/// One head's hair, and the hat over it.
pub struct Hair<'a> {
    pub skull: &'a Skull,
    pub style: &'a Style,
    pub hat: Option<Hat>,
}

impl Hair<'_> {
    pub fn mesh(&self) -> Mesh {
        let hat = self.hat.map(|hat| hat.mesh(self.skull)).unwrap_or_default();
        if self.hat.is_some_and(Hat::wraps_the_head) {
            return hat;
        }
        let mut rng = NameRng::new(self.style.name);
        let locks = joined(self.style.locks.iter().map(|row| self.locks(row, &mut rng)));
        let curtain = self.style.curtain.as_ref().map(|curtain| self.curtain(curtain, &mut rng));
        let tied = self.style.tied.map(|tied| self.tied(tied));
        let strays = softened(self.strays(&mut rng));
        joined([self.cap(), softened(locks), strays, hat].into_iter().chain(curtain).chain(tied))
    }

    /// A hood that can be pulled up over this hair and hat, if any can.
    pub fn hood_over(&self, finish: Finish) -> Option<Mesh> {
        let style = self.style;
        let height = match self.hat {
            Some(Hat::TeamCap | Hat::PlainCap | Hat::Headscarf) => 0.07,
            Some(Hat::Visor) | None => style.height(),
            Some(_) => return None,
        };
        let loose = style.curtain.is_some() || style.tied.is_some();
        (!loose && height < 0.125).then(|| hats::hood(self.skull, height.max(0.05) + 0.07, finish))
    }

    /// Whether this point of the scalp is well under hair.
    pub fn covers(&self, point: Vec3) -> bool {
        let [azimuth, elevation] = bearing(point);
        let edge = [-14.0, 0.0, 14.0].map(|near| self.hairline((azimuth + near).abs()));
        self.style.receded < 1.0 && edge.iter().all(|&edge| elevation > edge + 5.0)
    }

    /// The elevation where hair ends.
    fn hairline(&self, azimuth: f32) -> f32 {
        let climb = 0.6 * bell(azimuth, 60.0) + 0.6 * bell(azimuth - 38.0, 18.0);
        let off_the_brow = self.style.faded || self.style.curls > 0.0;
        let receded = self.style.receded.min(0.4) + if off_the_brow { 0.09 } else { 0.0 };
        spline(&HAIRLINE, azimuth)[1] + 40.0 * receded * climb
    }

    /// From 0 in the open to 1 where a hat presses the hair flat.
    fn pressed(&self, toward: Vec3) -> f32 {
        let [azimuth, elevation] = bearing(toward);
        self.hat.map_or(0.0, |hat| ramp(-14.0, 0.0, elevation - hat.edge(azimuth)))
    }

    /// The style's depth at a place.
    fn depth(&self, toward: Vec3) -> f32 {
        let [top, sides] = self.style.depth;
        lerp(sides, top, ramp(0.25, 0.8, toward.y)) * lerp(0.45, 1.0, ramp(-0.7, 0.0, toward.y))
    }

    /// The point `height` off the scalp, or less under a hat.
    fn off_scalp(&self, toward: Vec3, height: f32) -> Vec3 {
        let height = lerp(height, height.min(UNDER_HAT), self.pressed(toward));
        self.skull.toward(toward) + toward * height
    }

    fn finish(&self) -> Finish {
        Finish::new(Slot::Hair, self.style.texture())
    }

    /// The hair that lies on the scalp, from the crown to the hairline.
    fn cap(&self) -> Mesh {
        const STRAIGHT: &[f32] = &[0.0, 0.12, 0.25, 0.38, 0.52, 0.66, 0.8, 0.9, 0.97, 1.0];
        const CURLY: &[f32] =
            &[0.0, 0.09, 0.18, 0.27, 0.36, 0.45, 0.54, 0.62, 0.7, 0.78, 0.85, 0.92, 0.97, 1.0];
        let style = self.style;
        let rows = if style.curls > 0.01 { CURLY } else { STRAIGHT };
        let (bald, side) = (style.receded >= 1.0, HAIRLINE.len() - 1);
        let toward = |row: usize, column: usize| {
            let azimuth = HAIRLINE[column.abs_diff(side)][0];
            let edge = self.hairline(azimuth);
            let top = if bald { lerp(edge, 26.0, ramp(66.0, 92.0, azimuth)) } else { 90.0 };
            let azimuth = if column < side { -azimuth } else { azimuth };
            (direction([azimuth, lerp(top, edge, rows[row])]), azimuth)
        };
        let point = |row: usize, column: usize| {
            let (toward, azimuth) = toward(row, column);
            let from_top = if bald { ramp(0.0, 0.3, rows[row]) } else { 1.0 };
            let from_edge = ((1.0 - rows[row]) / (0.08 + 1.7 * style.depth[1])).min(1.0);
            let body = (from_edge * (2.0 - from_edge)).sqrt() * from_top;
            let curl = noise::bumps(toward * 4.2);
            let height = lerp(-0.004, self.depth(toward) + style.curls * (curl - 0.4), body);
            let point = Point::new(self.off_scalp(toward, height), Bone::HEAD);
            let point = point.uv(0.5 + azimuth / 360.0, rows[row]);
            let point = point.shade(if style.curls > 0.01 { lerp(0.6, 1.1, curl) } else { 0.9 });
            let thin = style.faded && (toward.y < 0.25 || body < 0.9 || style.depth[0] < 0.02);
            if thin { point.slot(Slot::Shadow) } else { point }
        };
        let mut cap = Surface::default();
        cap.grid([rows.len(), 2 * side + 1], point, |row, column| {
            let hidden = [column, column + 1].iter().all(|&column| {
                let (toward, azimuth) = toward(row + 1, column);
                let draped =
                    style.curtain.as_ref().is_some_and(|it| azimuth.abs() > it.from + 40.0);
                let bare = bald && azimuth.abs() <= 70.0;
                bare || self.hat.is_some_and(|hat| hat.hides(toward)) || (draped && toward.y < 0.6)
            });
            (!hidden).then_some(self.finish())
        });
        cap.mesh()
    }

    /// Hair that falls from the crown in ridges, with its ends turned under and its inside lined.
    fn curtain(&self, curtain: &Curtain, rng: &mut NameRng) -> Mesh {
        const COLUMNS: usize = 32;
        const ON_SCALP: [f32; 5] = [88.0, 66.0, 46.0, 26.0, 6.0];
        const FALLING: [f32; 6] = [0.2, 0.4, 0.58, 0.75, 0.9, 1.0];
        let ragged: Vec<f32> = (0..=COLUMNS).map(|_| rng.unit()).collect();
        let rows = ON_SCALP.len() + FALLING.len() + 1;
        let point = |row: usize, column: usize| {
            // The first and last columns turn the front edges in toward the head.
            let across = share(column.clamp(1, COLUMNS - 1) - 1, COLUMNS - 2);
            let azimuth = lerp(curtain.from, 360.0 - curtain.from, across);
            let (edge, ridge) = (column.is_multiple_of(COLUMNS), (column % 2) as f32);
            let proud = 0.012 + ridge * lerp(0.010, 0.024, ragged[column]);
            let on_scalp = |elevation: f32| {
                let toward = direction([azimuth, elevation]);
                let height = self.depth(toward) + proud * ramp(95.0, 50.0, elevation);
                self.off_scalp(toward, if edge { -0.01 } else { height })
            };
            let back = ramp(85.0, 25.0, (azimuth - 180.0).abs());
            let end = lerp(curtain.ends[0], curtain.ends[1], back);
            let end = end * (1.0 - 0.14 * ragged[column] * ridge - 0.16 * (1.0 - ridge));
            let falling = |fall: f32| {
                let (start, out) = (on_scalp(6.0), direction([azimuth, 0.0]));
                let y = lerp(start.y, end, fall);
                let wave =
                    curtain.waves * (y * 17.0 + 3.0 * across * PI).sin() * ramp(0.0, 0.3, fall);
                let freed = if self.hat.is_some() { 0.025 * ramp(0.0, 0.3, fall) } else { 0.0 };
                let swing = curtain.flare * fall * fall - 0.035 * ramp(0.8, 1.0, fall);
                let tucked = if edge { -0.05 * ramp(0.0, 0.6, fall) } else { freed };
                let place = start.with_y(y) + out * (wave + swing + tucked);
                let on_back = ramp(-0.35, -0.85, y) * back;
                vec3(
                    place.x * (1.0 - 0.15 * on_back),
                    y,
                    lerp(place.z, place.z.min(-0.53), on_back),
                )
            };
            let (place, shade) = match row.checked_sub(ON_SCALP.len()) {
                None => (on_scalp(ON_SCALP[row]), 1.0),
                Some(row) if row < FALLING.len() => (falling(FALLING[row]), 1.0),
                Some(_) => (self.off_scalp(direction([azimuth, -25.0]), -0.04), 0.4),
            };
            let point = Point::new(place, hanging_skin(place)).uv(across, share(row, rows - 1));
            point.shade(shade * lerp(0.72, 1.0, ridge))
        };
        let mut surface = Surface::default();
        surface.grid([rows, COLUMNS + 1], point, |row, _| {
            let hidden = row < 2 && self.hat.is_some_and(|hat| hat.hides(Vec3::Y));
            (!hidden).then_some(self.finish())
        });
        surface.mesh()
    }
}
