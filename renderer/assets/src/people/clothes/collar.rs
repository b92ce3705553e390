//! Collars, scarves, and hoods that are down.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, vec3};

use super::Top;
use crate::figure::Mesh;
use crate::people::sculpt::{Finish, Point, Ring, Surface, both_sides, joined, lerp, ramp, share};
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
    /// In bars of the team's colours.
    Scarf,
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
            Self::Scarf => {
                joined([scarf_loop(top), scarf_end(top, 1.0, 6), scarf_end(top, -1.0, 5)])
            }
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

fn scarf_bar(bar: usize) -> Finish {
    Finish::new([Slot::Primary, Slot::Secondary][bar % 2], Texture::Sleeve(Fabric::Knit))
}

/// A thick roll round the neck.
fn scarf_loop(top: &Top) -> Mesh {
    const COLUMNS: usize = 18;
    /// From inside the top of the roll to beneath it: rise, and distance from the neck.
    const PROFILE: [[f32; 2]; 5] =
        [[0.012, -0.010], [0.028, 0.001], [0.021, 0.018], [0.0, 0.029], [-0.019, 0.019]];
    let point = |row: usize, column: usize| {
        let ([rise, out], round) = (PROFILE[row], share(column, COLUMNS));
        above(top, TAU * round - PI, rise, out).uv(round, share(row, 24))
    };
    let mut roll = Surface::default();
    roll.grid([PROFILE.len(), COLUMNS + 1], point, |_, column| Some(scarf_bar(column.div_ceil(2))));
    roll.mesh()
}

/// An end that hangs down the left (`side` 1) or the right (-1) of the chest, this many bars long.
fn scarf_end(top: &Top, side: f32, bars: usize) -> Mesh {
    const BAR: f32 = 0.046;
    /// Across it: x from its middle, and height off the cloth.
    const SECTION: [[f32; 2]; 4] = [[-0.027, 0.0], [-0.024, 0.011], [0.024, 0.011], [0.027, 0.0]];
    // Two rows a bar follow the chest closely enough, and a last one closes the end.
    let rows = 2 * bars + 2;
    let point = |row: usize, column: usize| {
        let y = 0.985 - 0.5 * BAR * row.min(rows - 2) as f32;
        let [across, lift] = SECTION[column];
        let x = side * lerp(0.028, 0.038, ramp(0.99, 0.88, y)) + across;
        let angle = (x / top.physique.section(y, top.cut.ease)[0]).clamp(-1.0, 1.0).asin();
        let point = top.point(angle, y, if row + 1 < rows { lift } else { 0.0 });
        point.uv(0.4 + 0.2 * share(column, 3), 0.2 * share(row, rows))
    };
    let mut end = Surface::default();
    end.grid([rows, SECTION.len()], point, |row, _| Some(scarf_bar((row / 2).min(bars - 1) + 1)));
    end.mesh()
}
