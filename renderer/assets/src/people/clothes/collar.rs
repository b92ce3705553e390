//! Collars, and hoods that are down.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, vec3};

use super::Top;
use crate::figure::Mesh;
use crate::people::sculpt::{Finish, Point, Ring, Surface, both_sides, lerp, ramp, share};
use crate::people::tiles::{Fabric, Texture};
use crate::people::wardrobe::Slot;
use crate::skeleton::Bone;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Collar {
    /// A flat ribbed band.
    Band,
    /// A ribbed band that stands up.
    Stand,
    /// Folded down, with points.
    Shirt,
    /// The same, of the shirt beneath.
    UnderShirt,
    /// Folded down, and wide apart.
    Open,
    Hood,
}

impl Collar {
    pub fn mesh(self, top: &Top) -> Mesh {
        let cotton = |slot| Finish::new(slot, Texture::Sleeve(Fabric::Cotton));
        match self {
            Self::Band => band(top, 0.001),
            Self::Stand => band(top, 0.016),
            Self::Shirt => folded(top, 0.07, cotton(Slot::Trim)),
            Self::UnderShirt => folded(top, 0.07, cotton(Slot::Under)),
            Self::Open => folded(top, 0.62, cotton(Slot::Trim)),
            Self::Hood => hood(top),
        }
    }
}

/// The point of the neckline at this angle, raised by `rise`, and moved `out` from the neck.
fn above(top: &Top, angle: f32, rise: f32, out: f32) -> Point {
    let edge = top.point(angle, top.neckline(angle), 0.0);
    edge.moved(Vec3::Y * rise + vec3(angle.sin(), 0.0, angle.cos()) * out)
}

/// The point of the cloth about `width` from the neckline. Shoulders are nearly level, so there a
/// small fall goes a long way.
fn below(top: &Top, angle: f32, width: f32, lift: f32) -> Point {
    let fall = width * lerp(1.0, 0.55, angle.sin().powi(2));
    top.point(angle, top.neckline(angle) - fall, lift)
}

fn band(top: &Top, height: f32) -> Mesh {
    const COLUMNS: usize = 32;
    let finish = Finish::new(Slot::Trim, Texture::Rib);
    let band = Surface::sheet([4, COLUMNS + 1], finish, |row, column| {
        let angle = TAU * share(column, COLUMNS) - PI;
        let point = match row {
            0 => above(top, angle, 0.6 * height - 0.003, -0.009).shade(0.6),
            1 => above(top, angle, height, 0.001),
            2 => below(top, angle, 0.009, 0.0016),
            _ => below(top, angle, 0.013, -0.001),
        };
        point.uv(share(column, COLUMNS), share(row, 12))
    });
    band.mesh()
}

/// `gap` is the angle from the front at which it starts.
fn folded(top: &Top, gap: f32, finish: Finish) -> Mesh {
    const COLUMNS: usize = 10;
    let left = Surface::sheet([5, COLUMNS + 1], finish, |row, column| {
        let round = share(column, COLUMNS).powf(1.3);
        let angle = lerp(gap, PI, round);
        let (rise, point) = (lerp(0.003, 0.016, ramp(0.0, 0.35, round)), ramp(0.4, 0.0, round));
        let (splay, width) = (angle + 0.42 * point, 0.010 + 0.019 * point);
        let point = match row {
            0 => above(top, angle, -0.004, -0.008).shade(0.6),
            1 => above(top, angle, rise, -0.002),
            2 => above(top, angle + 0.05 * point, rise - 0.001, 0.005),
            3 => below(top, splay, width, 0.006 + 0.003 * point),
            _ => below(top, splay, width - 0.003, -0.001).shade(0.5),
        };
        point.uv(0.3 + 0.4 * round, 0.05 + 0.02 * row as f32)
    });
    left.with_mirror().mesh()
}

/// A roll of cloth round the neck, and the bag of the hood on the back.
fn hood(top: &Top) -> Mesh {
    const STEPS: usize = 9;
    let finish = Finish::new(Slot::Top, Texture::Sleeve(top.fabric));
    let bulk = 1.0 + 12.0 * (top.cut.ease * top.physique.fit - 0.013);
    let ring = |step: usize| {
        let round = share(step, STEPS);
        let radius = lerp(0.005, 0.019, ramp(-0.1, 0.6, round)) * bulk;
        let centre = above(top, lerp(-0.1, PI + 0.1, round), 0.25 * radius, 0.55 * radius);
        Ring::new(centre.uv(0.5, round), 1.1 * radius, radius)
    };
    let rings: Vec<Ring> = (0..=STEPS).map(ring).collect();
    let mut mesh = both_sides(Surface::tube(&rings, (8, 0.6), |_| Vec3::Y, finish).mesh());
    let bag = Point::new(top.point(PI, 0.965, 0.002).position, Bone::CHEST);
    mesh.append(&Surface::ball(bag, vec3(0.078, 0.058, 0.028) * bulk, [5, 10], finish).mesh());
    mesh
}
