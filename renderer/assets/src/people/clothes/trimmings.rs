//! What is sewn onto a top: plackets, pockets, lapels, ties and stripes.

use std::f32::consts::PI;

use glam::Vec3;

use super::Top;
use crate::figure::Mesh;
use crate::people::sculpt::{Finish, Surface, joined, lerp, share, spline};
use crate::people::tiles::{Fabric, Texture};
use crate::people::wardrobe::Slot;

/// A piece of cloth that lies on a top.
#[derive(Debug, PartialEq)]
pub struct Patch {
    /// From the top down: y, and the x of each edge. It is cut off at the neckline and the hem.
    outline: &'static [[f32; 3]],
    slot: Slot,
    /// A tile that is stretched over it. Without one, the top's own folds run through it.
    texture: Option<Texture>,
    lift: f32,
    /// Whether the right side has one too.
    paired: bool,
    on_back: bool,
}

/// The longest side of a patch's quads.
const PITCH: f32 = 0.032;

/// About half a quad of the top.
const MARGIN: f32 = 0.012;

impl Patch {
    pub(super) fn mesh(&self, top: &Top) -> Mesh {
        let sides: &[f32] = if self.paired { &[1.0, -1.0] } else { &[1.0] };
        joined(sides.iter().map(|&side| self.one_side(top, side)))
    }

    /// The patch's slot, if it covers the front (`facing` 1) or back (-1) of the top here with room
    /// to spare. The cloth beneath takes that colour, so that nothing shows where an LOD lets the
    /// two cross.
    pub(super) fn slot_over(&self, place: Vec3, facing: f32) -> Option<Slot> {
        let rising: Vec<_> = self.outline.iter().rev().copied().collect();
        let [y, from, to] = spline(&rising, place.y);
        let x = if self.paired { place.x.abs() } else { place.x };
        let within = (y - place.y).abs() < 1e-4 && (from + MARGIN..to - MARGIN).contains(&x);
        (within && self.on_back == (facing < 0.0)).then_some(self.slot)
    }

    fn one_side(&self, top: &Top, side: f32) -> Mesh {
        let mut rows = vec![self.outline[0]];
        for pair in self.outline.windows(2) {
            let steps = ((pair[0][0] - pair[1][0]) / PITCH).ceil() as usize;
            let between =
                |step| [0, 1, 2].map(|at| lerp(pair[0][at], pair[1][at], share(step, steps)));
            rows.extend((1..=steps).map(between));
        }
        let widest = rows.iter().map(|row| row[2] - row[1]).fold(0.0, f32::max);
        let spans = (widest / (0.7 * PITCH)).ceil() as usize;
        // A thick patch has a skirt of quads all round, down to the cloth.
        let skirt = usize::from(self.lift >= 0.003);
        let facing = if self.on_back { -1.0 } else { 1.0 };
        let own = Texture::Torso(if self.slot == Slot::Top { top.fabric } else { Fabric::Cotton });
        let finish = Finish::new(self.slot, self.texture.unwrap_or(own)).printed(top.print(facing));
        let size = [rows.len() + 2 * skirt, spans + 1 + 2 * skirt];
        let patch = Surface::sheet(size, finish, |row, column| {
            let inner = [
                row.saturating_sub(skirt).min(rows.len() - 1),
                column.saturating_sub(skirt).min(spans),
            ];
            let edge = inner.map(|at| at + skirt) != [row, column];
            let ([y, from, to], across) = (rows[inner[0]], share(inner[1], spans));
            let x = side
                * if side * facing > 0.0 { lerp(from, to, across) } else { lerp(to, from, across) };
            let angle_at = |y: f32| {
                let angle = (x / top.physique.section(y, top.cut.ease)[0]).clamp(-1.0, 1.0).asin();
                if self.on_back { PI.copysign(angle) - angle } else { angle }
            };
            let y = y.min(top.neckline(angle_at(y))).max(top.cut.hem);
            let point = top.point(angle_at(y), y, if edge { -0.001 } else { self.lift });
            let point = if self.texture.is_some() { point.uv(across, point.uv.y) } else { point };
            point.shade(if edge { 0.55 } else { 1.0 })
        });
        patch.mesh()
    }
}

#[rustfmt::skip]
pub mod patches {
    use super::{Patch, Slot, Texture};

    const fn patch(slot: Slot, lift: f32, outline: &'static [[f32; 3]]) -> Patch {
        Patch { outline, slot, texture: None, lift, paired: false, on_back: false }
    }
    const fn pair(slot: Slot, lift: f32, outline: &'static [[f32; 3]]) -> Patch {
        Patch { paired: true, ..patch(slot, lift, outline) }
    }
    const fn strip(texture: Texture, slot: Slot, outline: &'static [[f32; 3]]) -> Patch {
        Patch { texture: Some(texture), ..patch(slot, 0.0028, outline) }
    }

    pub const PLACKET: Patch =        strip(Texture::Buttons, Slot::Top, &[[0.99, -0.009, 0.009], [0.54, -0.009, 0.009]]);
    pub const SHORT_PLACKET: Patch =  strip(Texture::Buttons, Slot::Trim, &[[0.99, -0.009, 0.009], [0.90, -0.009, 0.009]]);
    pub const LOW_PLACKET: Patch =    strip(Texture::Buttons, Slot::Trim, &[[0.80, -0.009, 0.009], [0.57, -0.009, 0.009]]);
    pub const ZIP: Patch =            strip(Texture::Zip, Slot::Trim, &[[1.00, -0.006, 0.006], [0.59, -0.006, 0.006]]);
    pub const PIPING: Patch =         pair(Slot::Trim, 0.0028, &[[0.99, 0.009, 0.012], [0.54, 0.009, 0.012]]);
    pub const BREAST_POCKET: Patch =  patch(Slot::Top, 0.003, &[[0.885, 0.035, 0.08], [0.845, 0.035, 0.08], [0.835, 0.046, 0.069]]);
    pub const FLAP: Patch =           pair(Slot::Trim, 0.004, &[[0.70, 0.05, 0.10], [0.682, 0.052, 0.10]]);
    pub const POUCH: Patch =          patch(Slot::Top, 0.005, &[[0.745, -0.048, 0.048], [0.69, -0.078, 0.078], [0.645, -0.078, 0.078]]);
    pub const DRAWSTRING: Patch =     pair(Slot::White, 0.0028, &[[0.98, 0.013, 0.017], [0.875, 0.018, 0.022]]);
    pub const OPEN_FRONT: Patch =     patch(Slot::Under, 0.002, &[[1.0, -0.034, 0.034], [0.8, -0.034, 0.034], [0.58, -0.038, 0.038]]);
    pub const OPEN_EDGING: Patch =    pair(Slot::Trim, 0.006, &[[0.99, 0.026, 0.044], [0.8, 0.024, 0.042], [0.58, 0.028, 0.048]]);
    pub const SHIRT_FRONT: Patch =    patch(Slot::Under, 0.002, &[[1.0, -0.052, 0.052], [0.96, -0.047, 0.047], [0.80, -0.006, 0.006]]);
    pub const V_EDGING: Patch =       pair(Slot::Trim, 0.0048, &[[1.0, 0.044, 0.058], [0.96, 0.037, 0.051], [0.79, -0.004, 0.009]]);
    pub const LAPEL: Patch =          pair(Slot::Trim, 0.006, &[[1.0, 0.044, 0.060], [0.955, 0.036, 0.070], [0.945, 0.034, 0.058], [0.932, 0.031, 0.070], [0.79, -0.004, 0.004]]);
    pub const TIE: Patch =            patch(Slot::Accent, 0.0045, &[[0.982, -0.009, 0.009], [0.96, -0.005, 0.005], [0.93, -0.009, 0.009], [0.76, -0.015, 0.015], [0.742, -0.001, 0.001]]);
    pub const SHORT_TIE: Patch =      patch(Slot::Accent, 0.0045, &[[0.982, -0.009, 0.009], [0.96, -0.005, 0.005], [0.86, -0.012, 0.012], [0.81, -0.002, 0.002]]);
    pub const SAILOR_COLLAR: Patch =  pair(Slot::Trim, 0.004, &[[1.012, 0.04, 0.07], [1.0, 0.04, 0.08], [0.99, 0.030, 0.105], [0.975, 0.018, 0.09], [0.95, 0.0, 0.074], [0.885, 0.0, 0.006]]);
    pub const SAILOR_FLAP: Patch =    Patch { on_back: true, ..patch(Slot::Trim, 0.004, &[[1.012, -0.07, 0.07], [1.0, -0.08, 0.08], [0.99, -0.105, 0.105], [0.975, -0.09, 0.09], [0.89, -0.082, 0.082]]) };
    pub const NECKERCHIEF: Patch =    pair(Slot::Accent, 0.007, &[[0.90, 0.0, 0.010], [0.88, 0.0, 0.008], [0.83, 0.004, 0.030], [0.80, 0.016, 0.020]]);
    pub const REFLECTOR: Patch =      patch(Slot::Metal, 0.0029, &[[0.76, -0.10, 0.10], [0.725, -0.10, 0.10]]);
    pub const BACK_REFLECTOR: Patch = Patch { on_back: true, ..REFLECTOR };
}
