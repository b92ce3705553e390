//! A top: its body, and sleeves that grow out of its armholes.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec2, Vec3, vec3};

use super::cuts::{Back, Cut, Edging, Shoulder};
use crate::figure::{Mesh, Panel};
use crate::people::body::Physique;
use crate::people::sculpt::{
    Finish, Point, Print, Ring, Skin, Surface, bell, both_sides, joined, lerp, ramp, share,
};
use crate::people::tiles::{Fabric, Texture};
use crate::people::wardrobe::Slot;
use crate::skeleton::Bone;

/// Rows from the neck to the armpit.
const YOKE: [f32; 8] = [1.012, 1.003, 0.993, 0.98, 0.958, 0.933, 0.908, 0.882];
const ARMHOLE_ROWS: [usize; 2] = [3, 7];
/// The rows beside the arm that a vest leaves open.
const VEST_ROWS: std::ops::Range<usize> = 2..8;
/// How far each row's columns are drawn toward the side, which rounds the armhole's corners.
const ARMHOLE_ROUNDING: [f32; 9] = [0.0, 0.1, 0.25, 0.45, 0.12, 0.05, 0.32, 0.9, 0.45];
/// The share of the arm at which a sleeve has become a plain tube.
const SLEEVE_ROOT: f32 = 0.21;
/// The rings of a sleeve below that.
const SLEEVE_RINGS: [f32; 8] = [0.30, 0.39, 0.47, 0.53, 0.59, 0.67, 0.77, 0.86];

/// One cut in one fabric on one body.
pub struct Top<'a> {
    pub physique: &'a Physique<'a>,
    pub cut: &'a Cut,
    pub fabric: Fabric,
    /// The player whose number it may bear.
    pub player: Panel,
}

impl Top<'_> {
    /// The garment with its collar and trimmings, and the neck that rises from it.
    pub fn mesh(&self) -> Mesh {
        let mut parts = vec![self.shell(32, 7), self.neck(), self.cut.collar.mesh(self)];
        parts.extend(self.cut.patches.iter().map(|patch| patch.mesh(self)));
        parts.extend(self.cut.layered.then(|| both_sides(self.under_sleeve())));
        joined(parts)
    }

    /// The share of the arm from which skin must be made.
    pub fn bare_from(&self) -> f32 {
        if self.cut.layered { 0.92 } else { self.cut.sleeve - 0.05 }
    }

    /// How much looser it is than any coat: such cloth flares at hem and sleeves.
    fn billow(&self) -> f32 {
        (self.cut.ease * self.physique.fit - 0.018).max(0.0)
    }

    /// The y of the neckline.
    pub(super) fn neckline(&self, angle: f32) -> f32 {
        let (angle, cut) = (angle.abs(), self.cut);
        let round = ramp(1.25, 0.0, angle);
        let dip = if cut.v_neck { (1.0 - angle / 1.05).max(0.0).powf(1.5) } else { round };
        YOKE[0] - cut.dip * dip
    }

    /// The cloth at this angle and height, raised by `lift`.
    pub(super) fn point(&self, angle: f32, y: f32, lift: f32) -> Point {
        let cut = self.cut;
        let gathered = cut.is_tucked_in() || cut.edging == Edging::Ribbed;
        // No hem is level: it rides up at the hips, and more on one side.
        let ride =
            0.016 * angle.sin().powi(2) + 0.005 * (angle + 0.6).sin() + 0.002 * (5.0 * angle).sin();
        let ride = if cut.is_tucked_in() { 0.0 } else { ride * ramp(0.78, cut.hem, y) };
        let ease = if gathered {
            let tight = if cut.is_tucked_in() { -0.002 } else { 0.007 };
            lerp(tight, cut.ease, ramp(cut.hem + 0.015, cut.hem + 0.05, y))
        } else {
            // Free cloth falls in flutes toward the hem.
            let flutes = 0.5 + 0.5 * (angle * 7.0 + (angle * 3.0).sin()).cos();
            let slack = (0.007 + self.billow()) * flutes - 0.3 * cut.ease.min(0.016);
            cut.ease + slack * ramp(0.82, cut.hem, y)
        };
        // Blending flattens the shoulders under raised arms, and what is worn beneath would show.
        let ease = ease + 1.2 * self.billow() * bell(y - 0.94, 0.07) * angle.sin().powi(2);
        let place = self.physique.trunk(angle, y + ride, ease);
        let out = vec3(angle.sin(), 0.0, angle.cos());
        let out = out.lerp(Vec3::Y, ramp(0.93, 0.99, y) * lerp(0.3, 0.75, out.x.abs())).normalize();
        // Every layer takes the weights of the skin beneath it, so that none pokes through another.
        let skin = self.physique.trunk_skin(self.physique.trunk(angle, y + ride, 0.0));
        // A coat's tail hangs from the hips. On the thighs it would turn down through the seat.
        let hip = self.physique.joint(Bone::THIGH_L).y;
        let tail = Skin::from(Bone::PELVIS).mix(Bone::SPINE, 0.4);
        let skin = skin.mix(tail, ramp(hip, hip - 0.03, y) * ramp(0.0, -0.05, place.z));
        let point = Point::new(place + out * lift, skin);
        point.uv(0.5 + angle / TAU, (1.02 - y) / 0.5)
    }

    /// The art on the front (`facing` 1) or the back (-1).
    pub(super) fn print(&self, facing: f32) -> Option<Print> {
        let (panel, [x, y, width]) = match self.cut.back {
            _ if facing > 0.0 => self.cut.chest?,
            Back::Nothing => return None,
            Back::Player => (self.player, [0.0, 0.835, 0.19]),
            Back::Staff => (Panel::Staff, [0.0, 0.875, 0.18]),
        };
        let fit = self.physique.section(0.85, 0.0)[0] / 0.113;
        Some(Print::upright(panel, vec3(x, y, 0.0), width * fit, facing))
    }

    /// The player's panel on the belly, so high that the name is above the rows that show it.
    fn number(&self) -> Print {
        Print::upright(self.player, vec3(0.0, 0.808, 0.0), 0.14, 1.0)
    }

    /// Body and sleeves, with `columns` (a multiple of 8) around and `falls` rows below the arms.
    pub fn shell(&self, columns: usize, falls: usize) -> Mesh {
        let (cut, armpit) = (self.cut, YOKE[YOKE.len() - 1]);
        let band = cut.hem + if cut.edging == Edging::Ribbed { 0.026 } else { 0.014 };
        let below = (1..=falls).map(|row| lerp(armpit, band, share(row, falls)));
        let rows: Vec<f32> = YOKE.into_iter().chain(below).chain([cut.hem, cut.hem]).collect();
        let angle = |column: f32| TAU * column / columns as f32 - PI;
        let point = |row: usize, column: usize| {
            let angle = angle(column as f32);
            let from_side = angle - FRAC_PI_2.copysign(angle);
            let drawn = ARMHOLE_ROUNDING.get(row).unwrap_or(&0.0)
                * bell(from_side, 0.8)
                * angle.sin().abs();
            let angle = angle - from_side * drawn;
            let dip = (YOKE[0] - self.neckline(angle)) * ((rows[row] - 0.84) / 0.172).max(0.0);
            if row + 1 < rows.len() {
                self.point(angle, rows[row] - dip, 0.0)
            } else {
                // Turned well up inside, which keeps the edge crisp.
                self.point(angle, cut.hem + 0.012, -cut.ease * self.physique.fit - 0.008).shade(0.5)
            }
        };
        let (side, reach) = (3 * columns / 4, 3 * columns / 32);
        let mut shell = Surface::default();
        shell.grid([rows.len(), columns + 1], point, |row, column| {
            let left = column.max(columns - 1 - column);
            let beside = (side - reach..side + reach).contains(&left);
            if beside && (ARMHOLE_ROWS[0]..ARMHOLE_ROWS[1]).contains(&row) {
                return None;
            }
            let facing = angle(column as f32 + 0.5).cos().signum();
            let of_the_sleeve = match cut.shoulder {
                Shoulder::SetIn => false,
                Shoulder::Raglan => beside && row < ARMHOLE_ROWS[0],
                Shoulder::Vest => {
                    (side - reach - 1..=side + reach).contains(&left) && VEST_ROWS.contains(&row)
                }
            };
            let has_number = cut.shoulder == Shoulder::Vest && facing > 0.0 && row >= YOKE.len();
            Some(if cut.edging == Edging::Ribbed && row + 3 >= rows.len() {
                Finish::new(Slot::Trim, Texture::Rib)
            } else if of_the_sleeve {
                Finish::new(Slot::Sleeve, Texture::Torso(self.fabric))
            } else {
                let centre =
                    point(row, column).position.midpoint(point(row + 1, column + 1).position);
                let slot = cut.patches.iter().find_map(|patch| patch.slot_over(centre, facing));
                Finish::new(slot.unwrap_or(Slot::Top), Texture::Torso(self.fabric))
                    .printed(if has_number { Some(self.number()) } else { self.print(facing) })
            })
        });
        let rim = Surface::rim(ARMHOLE_ROWS, [side - reach, side + reach]);
        let rim: Vec<_> = rim.iter().map(|&([row, column], to)| (point(row, column), to)).collect();
        shell.add(&self.sleeve(&rim).with_mirror());
        shell.mesh()
    }

    /// The left sleeve, from the rim of its armhole.
    fn sleeve(&self, rim: &[(Point, Vec2)]) -> Surface {
        const SHOULDER_RINGS: usize = 4;
        let (cut, physique) = (self.cut, self.physique);
        let cuff = cut.sleeve - if cut.edging == Edging::Ribbed { 0.09 } else { 0.045 };
        let root = SLEEVE_ROOT.min(cuff - 0.02);
        let between = SLEEVE_RINGS.into_iter().filter(|&along| along < cuff - 0.035);
        let stations: Vec<f32> =
            between.chain([cuff, cuff + 0.008, cut.sleeve, cut.sleeve]).collect();
        let rows = SHOULDER_RINGS + 1 + stations.len();
        let (shoulder, wrist) = (physique.arm(0.0).0, physique.arm(1.0).0);
        let (axis, billow) = (wrist - shoulder, self.billow());
        let up = Vec3::Z.cross(axis).normalize();
        let on_arm = |along: f32, toward: Vec2, ease: f32| {
            let (centre, radius, skin) = physique.arm(along);
            let spoke = up * toward.y + Vec3::NEG_Z * toward.x;
            Point::new(centre + spoke * (radius + ease), skin)
        };
        let point = |row: usize, column: usize| {
            let ((edge, toward), u) = (rim[column], share(column, rim.len() - 1));
            let ease = (0.001 + 0.5 * cut.ease) * physique.fit;
            if row <= SHOULDER_RINGS {
                // The cap swells to the arm's full girth early, which rounds the shoulder.
                let at = share(row, SHOULDER_RINGS);
                let start = (edge.position - shoulder).dot(axis) / axis.length_squared();
                let along = lerp(start, root, at);
                let first = edge.position + axis * (along - start);
                // Spare girth, for what blending takes away when the arm turns.
                let spare =
                    (0.010 + 0.8 * billow) * (PI * at).sin() * ramp(1.3, 0.0, toward.y.abs());
                let full = on_arm(along, toward, ease * lerp(0.7, 1.0, at) + spare).position;
                let place = first.lerp(full, 1.0 - (1.0 - at).powi(3));
                // The cap rides with the arm, as a deltoid does, while the armpit stretches.
                let rides = at * lerp(1.35, 1.6, ramp(-1.0, 0.0, toward.y));
                let skin = (edge.skin.mix(Bone::SHOULDER_L, 2.4 * rides))
                    .mix(Bone::UPPER_ARM_L, ramp(0.4, 1.0, rides));
                return Point::new(place, skin).uv(u, root * at);
            }
            let along = stations[row - SHOULDER_RINGS - 1];
            let creases = 0.0016 * (along * 52.0 + 2.5 * toward.x).sin() * bell(along - 0.6, 0.3);
            let loose = ease + creases + (0.004 + 1.3 * billow) * ramp(0.2, 0.9, along);
            let point = match (rows - 1 - row, cut.edging) {
                (0, _) => on_arm(along - 0.01, toward, -0.004).shade(0.45),
                (1 | 2, Edging::Ribbed) => on_arm(along, toward, 0.0035),
                (1 | 2, _) => on_arm(along, toward, loose + 0.001),
                _ => on_arm(along, toward, loose),
            };
            point.uv(u, along)
        };
        let fabric = if self.fabric == Fabric::Quilted { Fabric::Cotton } else { self.fabric };
        let mut sleeve = Surface::default();
        sleeve.grid([rows, rim.len()], point, |row, _| {
            Some(match cut.edging {
                Edging::Ribbed if row + 4 >= rows => Finish::new(Slot::Trim, Texture::Rib),
                Edging::Banded if row + 3 >= rows => {
                    Finish::new(Slot::Trim, Texture::Sleeve(fabric))
                }
                _ => Finish::new(Slot::Sleeve, Texture::Sleeve(fabric)),
            })
        });
        sleeve
    }

    fn under_sleeve(&self) -> Mesh {
        let stations = [self.cut.sleeve - 0.05, 0.47, 0.53, 0.59, 0.67, 0.8, 0.95, 0.955];
        let rings = stations.map(|along| {
            let (centre, radius, skin) = self.physique.arm(along);
            let ease = if along > 0.95 { -0.004 } else { 0.0025 };
            Ring::round(Point::new(centre, skin).uv(0.5, along), radius + ease)
        });
        let finish = Finish::new(Slot::Under, Texture::Sleeve(Fabric::Cotton));
        Surface::tube(&rings, (10, 1.0), |_| Vec3::Y, finish).mesh()
    }

    /// Skin from inside the head down to just under the neckline.
    fn neck(&self) -> Mesh {
        const COLUMNS: usize = 20;
        const ROWS: [f32; 4] = [1.125, 1.075, 1.04, 1.018];
        let finish = Finish::new(Slot::Skin, Texture::Skin);
        let neck = Surface::sheet([ROWS.len() + 3, COLUMNS + 1], finish, |row, column| {
            let angle = TAU * share(column, COLUMNS) - PI;
            let chest =
                || lerp(1.018, self.neckline(angle) - 0.012, share(row + 1 - ROWS.len(), 3));
            let place =
                self.physique.trunk(angle, ROWS.get(row).copied().unwrap_or_else(chest), 0.0);
            let skin: Skin = self.physique.trunk_skin(place);
            Point::new(place, skin).uv(share(column, COLUMNS), share(row, 6))
        });
        neck.mesh()
    }
}
