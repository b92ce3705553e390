//! Strays: the loose tufts and strands that keep an outline of hair from being a helmet's.

use glam::Vec3;

use super::styles::Curtain;
use super::{Hair, direction, hanging_skin};
use crate::figure::Mesh;
use crate::people::sculpt::{NameRng, Point, Ring, Surface, joined, lerp, ramp, share};
use crate::skeleton::Bone;

/// How many tufts stand off the crown, and how many cross the hairline.
const ON_THE_CROWN: usize = 26;
const AT_THE_HAIRLINE: usize = 14;
/// How many curls stand out of curly hair, in place of those.
const CURLS: usize = 56;
/// How many strands hang free of a curtain.
const LOOSE: usize = 8;
/// In degrees. It spreads any number of tufts evenly round the head.
const GOLDEN_ANGLE: f32 = 137.5;

impl Hair<'_> {
    pub(super) fn strays(&self, rng: &mut NameRng) -> Mesh {
        let style = self.style;
        // Clipped hair has none.
        if style.depth[0] < 0.025 {
            return Mesh::default();
        }
        if style.curls > 0.01 {
            return joined((0..CURLS).map(|nth| self.curl(nth, rng)));
        }
        let crown = Vec::from_iter((0..ON_THE_CROWN).map(|nth| self.on_the_crown(nth, rng)));
        let hairline =
            Vec::from_iter((0..AT_THE_HAIRLINE).map(|nth| self.at_the_hairline(nth, rng)));
        let loose = style.curtain.iter().flat_map(|it| (0..LOOSE).map(move |nth| (it, nth)));
        let loose = loose.map(|(curtain, nth)| self.loose_strand(curtain, nth, rng));
        joined(crown.into_iter().chain(hairline).chain(loose))
    }

    fn on_the_crown(&self, nth: usize, rng: &mut NameRng) -> Mesh {
        let azimuth = (nth as f32 * GOLDEN_ANGLE + 180.0) % 360.0 - 180.0;
        let lowest = self.hairline(azimuth.abs()).max(if self.style.faded { 38.0 } else { 8.0 });
        let elevation = lerp(lowest + 20.0, 88.0, share(nth, ON_THE_CROWN).powf(1.3));
        // It lies down, and lifts at its end.
        let stop =
            |along: f32, swerve: f32| direction([azimuth + swerve, elevation - 30.0 * along]);
        let swerve = rng.jitter(22.0);
        let path = [stop(0.0, 0.0), stop(0.55, 0.4 * swerve), stop(1.0, swerve)];
        let proud = lerp(0.04, 0.07, rng.unit());
        self.tuft(path, [0.0, 0.8 * proud, proud], 0.036, rng)
    }

    fn curl(&self, nth: usize, rng: &mut NameRng) -> Mesh {
        let azimuth = (nth as f32 * GOLDEN_ANGLE + 180.0) % 360.0 - 180.0;
        let lowest =
            (self.hairline(azimuth.abs()) + 13.0).max(if self.style.faded { 42.0 } else { -20.0 });
        let height = lerp(lowest.to_radians().sin(), 0.99, share(nth, CURLS).powf(1.2));
        let toward = direction([azimuth, height.asin().to_degrees()]);
        if self.pressed(toward) > 0.0 {
            return Mesh::default();
        }
        let radius = (0.03 + 0.17 * self.depth(toward)) * lerp(0.8, 1.25, rng.unit());
        let centre =
            Point::new(self.off_scalp(toward, self.depth(toward) - 0.2 * radius), Bone::HEAD);
        let centre = centre.shade(lerp(0.75, 1.0, rng.unit()));
        Surface::ball(centre, Vec3::splat(radius), [3, 5], self.finish()).mesh()
    }

    fn at_the_hairline(&self, nth: usize, rng: &mut NameRng) -> Mesh {
        let azimuth = lerp(-68.0, 68.0, share(nth, AT_THE_HAIRLINE - 1)) + rng.jitter(4.0);
        let (edge, past) = (self.hairline(azimuth.abs()), lerp(3.0, 10.0, rng.unit()));
        if self.style.faded || self.style.receded > 0.0 {
            return Mesh::default();
        }
        let swerve = rng.jitter(7.0) + 0.08 * azimuth;
        let path = [[0.0, 12.0], [0.4 * swerve, 3.0], [swerve, -past]];
        let path = path.map(|[aside, up]| direction([azimuth + aside, edge + up]));
        let depth = self.depth(path[2]);
        self.tuft(path, [-0.3 * depth, -0.35 * depth, 0.012 - depth], 0.026, rng)
    }

    /// `lifts` are its heights over the style's own depth.
    fn tuft(&self, path: [Vec3; 3], lifts: [f32; 3], width: f32, rng: &mut NameRng) -> Mesh {
        if path.iter().any(|&toward| self.pressed(toward) > 0.0) {
            return Mesh::default();
        }
        let points = [0, 1, 2].map(|stop| {
            let place = self.off_scalp(path[stop], self.depth(path[stop]) + lifts[stop]);
            Point::new(place, Bone::HEAD)
        });
        self.strand(&points, width, rng)
    }

    fn loose_strand(&self, curtain: &Curtain, nth: usize, rng: &mut NameRng) -> Mesh {
        let side = if nth.is_multiple_of(2) { 1.0 } else { -1.0 };
        let azimuth = side * (curtain.from + 4.0 + 9.0 * nth as f32);
        let (toward, out) = (direction([azimuth, 8.0]), direction([azimuth, 0.0]));
        let root = self.off_scalp(toward, self.depth(toward));
        let (end, flare) =
            (curtain.ends[0] * lerp(0.7, 1.12, rng.unit()), lerp(0.05, 0.11, rng.unit()));
        let points = [0.0, 0.35, 0.7, 1.0].map(|fall| {
            let swing = flare * ramp(-0.1, 0.9, fall) + curtain.flare * fall * fall;
            let place = root.with_y(lerp(root.y, end, fall)) + out * swing;
            Point::new(place, hanging_skin(place))
        });
        self.strand(&points, 0.03, rng)
    }

    /// It tapers to its last point.
    fn strand(&self, points: &[Point], width: f32, rng: &mut NameRng) -> Mesh {
        let (across, shade) = (lerp(0.1, 0.9, rng.unit()), lerp(0.8, 1.0, rng.unit()));
        let ring = |(stop, point): (usize, &Point)| {
            let along = share(stop, points.len() - 1);
            let width = width * (1.0 - along * along);
            Ring::new(point.uv(across, along).shade(shade).occlusion(0.95), 0.5 * width, width)
        };
        let rings = Vec::from_iter(points.iter().enumerate().map(ring));
        Surface::tube(&rings, (3, 0.03), |centre| centre, self.finish()).mesh()
    }
}
