//! Trousers, shorts and skirts, and the legs and socks below them.

use std::f32::consts::{PI, TAU};

use glam::vec3;

use super::Cut;
use crate::figure::Mesh;
use crate::people::body::Physique;
use crate::people::sculpt::{Finish, Point, Surface, bell, both_sides, joined, ramp, share};
use crate::people::tiles::{Texture, Twill};
use crate::people::wardrobe::Slot;

#[derive(Debug, PartialEq)]
pub struct Legwear {
    pub name: &'static str,
    pub twill: Twill,
    /// The y of its lower edge.
    pub hem: f32,
    /// How far it stands off the leg.
    pub ease: f32,
    /// The least radius of a leg; for a skirt, how far the hem flares.
    pub width: f32,
    pub skirt: bool,
    /// The y of the top of the socks.
    pub socks: f32,
}

pub use table::*;

#[rustfmt::skip]
mod table {
    use super::Legwear;
    use super::Twill::{Chino, Denim, Pleated};

    pub const JEANS: Legwear =    Legwear { name: "jeans",    twill: Denim,   hem: 0.058, ease: 0.004, width: 0.038, skirt: false, socks: 0.0 };
    pub const SKINNY: Legwear =   Legwear { name: "skinny",   twill: Denim,   hem: 0.095, ease: 0.002, width: 0.0,   skirt: false, socks: 0.0 };
    pub const SLACKS: Legwear =   Legwear { name: "slacks",   twill: Chino,   hem: 0.055, ease: 0.005, width: 0.041, skirt: false, socks: 0.0 };
    pub const SHORTS: Legwear =   Legwear { name: "shorts",   twill: Chino,   hem: 0.365, ease: 0.006, width: 0.054, skirt: false, socks: 0.105 };
    pub const CUT_OFFS: Legwear = Legwear { name: "cut_offs", twill: Denim,   hem: 0.445, ease: 0.004, width: 0.0,   skirt: false, socks: 0.08 };
    pub const BREECHES: Legwear = Legwear { name: "breeches", twill: Chino,   hem: 0.255, ease: 0.006, width: 0.0,   skirt: false, socks: 0.4 };
    pub const SKIRT: Legwear =    Legwear { name: "skirt",    twill: Pleated, hem: 0.345, ease: 0.003, width: 0.008, skirt: true,  socks: 0.0 };
    pub const SCHOOL_SKIRT: Legwear = Legwear { name: "school_skirt", hem: 0.35, socks: 0.22, ..SKIRT };
}

const WAIST: f32 = 0.672;
const CROTCH: f32 = 0.562;
/// The rows of a leg: dense at the hip and the knee, which bend.
const ROWS: [f32; 16] = [
    0.645, 0.615, 0.588, CROTCH, 0.535, 0.50, 0.445, 0.39, 0.36, 0.333, 0.305, 0.275, 0.22, 0.16,
    0.115, 0.085,
];

/// `from`, the rows between, and `to`.
fn rows(from: f32, to: f32) -> Vec<f32> {
    let between = ROWS.into_iter().filter(|&y| y < from - 0.008 && y > to + 0.012);
    [from].into_iter().chain(between).chain([to]).collect()
}

fn tile_v(y: f32) -> f32 {
    (0.68 - y) / 0.64
}

impl Legwear {
    /// Everything from under the hem of `top` to the shoes.
    pub fn mesh(&self, physique: &Physique, top: &Cut) -> Mesh {
        let from = (top.hem + 0.05).clamp(0.61, WAIST);
        let cloth =
            if self.skirt { self.skirt(physique, from) } else { self.trousers(physique, from) };
        let legs = (self.hem > 0.07).then(|| both_sides(self.leg(physique)));
        joined([cloth].into_iter().chain(legs).chain(top.is_tucked_in().then(|| belt(physique))))
    }

    fn finish(&self) -> Finish {
        Finish::new(Slot::Bottom, Texture::Legs(self.twill))
    }

    /// Each leg's tube opens upward into half of the pelvis.
    fn trousers(&self, physique: &Physique, from: f32) -> Mesh {
        const COLUMNS: usize = 16;
        /// Columns on either side of the inner seam, which meet the other leg at the crotch.
        const INNER: usize = 2;
        let mut rows = rows(from, self.hem);
        rows.push(self.hem);
        let point = |row: usize, column: usize| {
            let (y, u) = (rows[row], share(column, COLUMNS));
            let angle = TAU * u - 0.5 * PI;
            let bunched = bell(y - 0.33, 0.06) + 1.5 * bell(y - 0.09, 0.06);
            let creases = 0.0016 * bunched * (y * 130.0 + 2.0 * angle.sin()).sin();
            let turned_in = row + 1 == rows.len();
            let (ease, least) = if turned_in { (-0.004, 0.0) } else { (self.ease, self.width) };
            let leg = physique.leg(angle, y, ease + creases, least + creases);

            let outer = column.clamp(INNER, COLUMNS - INNER);
            let mut pelvis = physique.trunk(PI * share(outer - INNER, COLUMNS - 2 * INNER), y, 0.0);
            let seam = share(column.abs_diff(outer), INNER);
            let tuck = ramp(0.61, 0.53, y) * ramp(0.06, 0.0, pelvis.x);
            pelvis.z *= (1.0 - seam) * (1.0 - 0.45 * tuck);
            pelvis.y -= 0.008 * seam;
            let joined = ramp(0.505, CROTCH, y);
            let place = leg.lerp(pelvis, joined);
            let skin = physique.leg_skin(place).mix(physique.trunk_skin(place), joined);
            Point::new(place, skin).uv(u, tile_v(y)).shade(if turned_in { 0.4 } else { 1.0 })
        };
        let mut left = Surface::default();
        left.grid([rows.len(), COLUMNS + 1], point, |row, column| {
            let outside = (INNER..COLUMNS - INNER).contains(&column);
            (outside || rows[row] <= CROTCH).then_some(self.finish())
        });
        left.with_mirror().mesh()
    }

    /// A pleated tube, closed a little above its hem.
    fn skirt(&self, physique: &Physique, from: f32) -> Mesh {
        const COLUMNS: usize = 32;
        let rows = rows(from, self.hem);
        let skirt = Surface::sheet([rows.len() + 1, COLUMNS + 1], self.finish(), |row, column| {
            let (y, u) = (rows[row.min(rows.len() - 1)], share(column, COLUMNS));
            let pleat = 0.007 * (column % 2) as f32;
            let fall = ramp(0.6, self.hem - 0.1, y);
            let mut place = physique.trunk(TAU * u - PI, y, (self.width + pleat) * fall);
            // The back is flat, or it would hang through a seat.
            place.z *= 1.0 - fall * if place.z < 0.0 { 0.4 } else { 0.12 };
            // Squarer than the trunk, since it spans two legs.
            place.z += 0.25 * fall * place.z * (TAU * u).sin().powi(2);
            if row == rows.len() {
                place = vec3(0.6 * place.x, y + 0.03, 0.0);
            }
            let point = Point::new(place, physique.trunk_skin(place.with_y(place.y.max(0.4))));
            point.uv(u, tile_v(y)).shade(if row == rows.len() { 0.15 } else { 1.0 })
        });
        skirt.mesh()
    }

    /// The left leg from inside the hem to inside the shoe.
    fn leg(&self, physique: &Physique) -> Mesh {
        const COLUMNS: usize = 10;
        let mut rows = rows(self.hem + if self.skirt { 0.06 } else { 0.02 }, 0.05);
        if self.socks > 0.05 && self.socks < self.hem {
            rows.retain(|y| (y - self.socks).abs() > 0.012);
            rows.extend([self.socks + 0.002, self.socks]);
            rows.sort_by(|a, b| b.total_cmp(a));
        }
        let point = |row: usize, column: usize| {
            let (y, u) = (rows[row], share(column, COLUMNS));
            let place = physique.leg(
                TAU * u - 0.5 * PI,
                y,
                if y <= self.socks { 0.0015 } else { 0.0 },
                0.0,
            );
            Point::new(place, physique.leg_skin(place)).uv(u, tile_v(y))
        };
        let mut leg = Surface::default();
        leg.grid([rows.len(), COLUMNS + 1], point, |row, _| {
            let (sock, skin) = ((Slot::Sock, Texture::Rib), (Slot::Skin, Texture::Skin));
            let (slot, texture) = if rows[row + 1] <= self.socks { sock } else { skin };
            Some(Finish::new(slot, texture))
        });
        leg.mesh()
    }
}

fn belt(physique: &Physique) -> Mesh {
    const COLUMNS: usize = 24;
    const PROFILE: [[f32; 2]; 4] =
        [[0.674, -0.003], [0.672, 0.004], [0.652, 0.004], [0.650, -0.002]];
    let point = |row: usize, column: usize| {
        // The two columns beside the front are drawn in to the width of a buckle.
        let turn = share(column, COLUMNS) - 0.5;
        let angle = TAU * turn * if column.abs_diff(COLUMNS / 2) == 1 { 0.45 } else { 1.0 };
        let place = physique.trunk(angle, PROFILE[row][0], PROFILE[row][1]);
        Point::new(place, physique.trunk_skin(place))
    };
    let mut belt = Surface::default();
    belt.grid([PROFILE.len(), COLUMNS + 1], point, |_, column| {
        let buckle = (COLUMNS / 2 - 1..=COLUMNS / 2).contains(&column);
        let (slot, texture) =
            if buckle { (Slot::Metal, Texture::Metal) } else { (Slot::Dark, Texture::Plastic) };
        Some(Finish::new(slot, texture))
    });
    belt.mesh()
}
