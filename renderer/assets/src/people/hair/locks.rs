//! Locks: the tapered clumps that give hair its flow.

use glam::{Vec2, Vec3};

use super::styles::Locks;
use super::{Hair, bearing, direction};
use crate::figure::Mesh;
use crate::people::sculpt::{NameRng, Point, Ring, Surface, joined, lerp, ramp, share, spline};
use crate::skeleton::Bone;

/// From root to tip: how far along, and the share of the full width.
const TAPER: [[f32; 2]; 7] =
    [[0.0, 0.45], [0.15, 0.95], [0.34, 1.15], [0.54, 1.08], [0.72, 0.8], [0.88, 0.4], [1.0, 0.0]];
/// A lock's thickness as a share of its width.
const FLATNESS: f32 = 0.25;

impl Hair<'_> {
    pub(super) fn locks(&self, row: &Locks, rng: &mut NameRng) -> Mesh {
        let sides: &[f32] = if row.paired { &[1.0, -1.0] } else { &[1.0] };
        let each = sides.iter().flat_map(|&side| (0..row.count).map(move |lock| (side, lock)));
        joined(each.map(|(side, lock)| {
            let path = [0, 1, 2].map(|stop| {
                let [first, last] = [row.first[stop], row.last[stop]];
                let at = share(lock, row.count - 1);
                // Between far azimuths the straight way over the crown is meant, not the way round.
                let toward = if (first[0] - last[0]).abs() > 136.0 && first[0] * last[0] < 0.0 {
                    direction(first).lerp(direction(last), at).normalize()
                } else {
                    direction(Vec2::from(first).lerp(last.into(), at).into())
                };
                let stray = Vec3::new(rng.jitter(1.0), rng.jitter(1.0), rng.jitter(1.0));
                (toward * Vec3::new(side, 1.0, 1.0) + stray * 0.022 * stop as f32).normalize()
            });
            self.lock(row, path, rng)
        }))
    }

    fn lock(&self, row: &Locks, [root, middle, tip]: [Vec3; 3], rng: &mut NameRng) -> Mesh {
        let (shade, strand, size) =
            (lerp(0.86, 1.0, rng.unit()), rng.unit(), 1.0 + rng.jitter(0.15));
        if self.hat.is_some_and(|hat| hat.hides(tip) && hat.hides(middle)) {
            return Mesh::default();
        }
        let lifts = [[0.0, -0.012], [0.5, row.lift[0] * size], [1.0, row.lift[1] * size]];
        let handle = 2.0 * middle - 0.5 * (root + tip);
        let rings = TAPER.map(|[along, width]| {
            let toward = root.lerp(handle, along).lerp(handle.lerp(tip, along), along).normalize();
            let [azimuth, elevation] = bearing(toward);
            let bed = lerp(0.4, 1.0, ramp(-12.0, 8.0, elevation - self.hairline(azimuth)));
            let height = self.depth(toward) * bed + spline(&lifts, along)[1] - 0.004;
            // Under a hat it sinks into the scalp, where no LOD can bring it through the crown.
            let hidden = self.hat.is_some_and(|hat| hat.hides(toward - Vec3::Y * 0.12));
            let point =
                Point::new(self.off_scalp(toward, if hidden { -0.03 } else { height }), Bone::HEAD);
            let point =
                point.uv(lerp(0.1, 0.9, strand), along).shade(shade * lerp(0.85, 1.05, along));
            let width = row.half_width * width * size;
            Ring::new(point, width * FLATNESS * (1.0 - 0.7 * self.pressed(toward)), width)
        });
        Surface::tube(&rings, (4, 0.14), |centre| centre, self.finish()).mesh()
    }
}
