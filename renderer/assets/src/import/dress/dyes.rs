//! Finds the cloth, so that palettes can recolour it.
//!
//! A dye is the commonest colour of a garment, with its lighter and darker shades. Dividing it out
//! leaves near white, which the palette multiplies: by the dye itself for the character's own look.
//! Prints, buttons and skin are of other colours, and stay as they are.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};

use super::garments::{TOP, tailor};
use super::tiles::colour_at;
use crate::image::{linear, srgb};
use crate::import::body::{Body, Face};
use crate::import::manifest::MOST_RECOLOURED;
use crate::import::parts::is_called;
use crate::import::scene::Scene;
use crate::skeleton::{Bone, Skeleton};

/// Each takes up to three slots of a palette.
const MOST_DYES: usize = 5;
/// A material must cover this share of a garment to be dyed with it.
const LEAST_COVER: f32 = 0.2;
/// Materials with these words in their names are no cloth.
const NO_CLOTH: [&str; 5] = ["skin", "hair", "eye", "face", "teeth"];

pub struct Dye {
    pub material: usize,
    /// The garment that it was found on.
    pub garment: usize,
    /// Linear.
    middle: Vec3,
    /// In sRGB: what a palette holds for the character's own look. It is as light as its lightest shade.
    pub own: [u8; 3],
}

impl Dye {
    /// The shade that is left of a colour, and how much of the palette's colour it takes.
    pub fn lift(&self, colour: Vec3) -> (Vec3, f32) {
        let own = Vec3::from(self.own.map(linear));
        // A shade cannot be over 1, so what is lighter than the dye takes less of it.
        let room = ((1.0 - colour) / (1.0 - own).max(Vec3::splat(1e-4)) + 0.004).min_element();
        let dyed = similarity(self.middle, colour).min(room).clamp(0.0, 1.0);
        (Self::divide(colour, Vec3::ONE.lerp(own, dyed)), dyed)
    }

    /// The shade that is left of a colour that takes all of the palette's.
    pub fn shade(&self, colour: Vec3) -> Vec3 {
        let stored = Vec3::from(colour.to_array().map(|channel| linear(srgb(channel).max(1))));
        Self::divide(stored, self.own.map(linear).into())
    }

    /// In a channel that the paint hardly has, the quotient is noise, and would turn other colours
    /// lurid. There it gives way to the overall lightness.
    fn divide(colour: Vec3, paint: Vec3) -> Vec3 {
        let lightness = Vec3::splat(colour.element_sum() / paint.element_sum());
        let trust = (paint / paint.max_element()).powf(2.0);
        (lightness + (colour / paint - lightness) * trust).min(Vec3::ONE)
    }

    /// Whether a colour is one of its shades.
    pub fn covers(&self, colour: Vec3) -> bool {
        similarity(self.middle, colour) > 0.5
    }
}

/// From 1, for a shade of the same colour, to 0.
fn similarity(a: Vec3, b: Vec3) -> f32 {
    let [a, b] = [a, b].map(|colour| colour.map(f32::sqrt) + 0.06);
    let hue = (a / a.element_sum()).distance(b / b.element_sum());
    let ratio = a.element_sum() / b.element_sum();
    ((0.11 - hue) / 0.04).min((1.9 - ratio.max(ratio.recip())) / 0.3).clamp(0.0, 1.0)
}

/// The dyes, and for each face the garment that it is in.
pub struct Wardrobe {
    pub dyes: Vec<Dye>,
    pub garments: Vec<Option<usize>>,
}

/// One face's colour, by its area.
#[derive(Clone, Copy)]
struct Swatch {
    colour: Vec3,
    area: f32,
    material: usize,
}

impl Wardrobe {
    /// `named` has the parts to recolour, if the manifest says.
    pub fn find(
        body: &mut Body,
        scene: &Scene,
        skeleton: &Skeleton,
        named: Option<&[String]>,
    ) -> Self {
        let garments: Vec<_> = match named {
            None => tailor(body, skeleton),
            Some(names) => {
                let parts = body.faces.iter().map(|face| &scene.parts[face.part]);
                parts.map(|part| names.iter().position(|n| is_called(part, scene, n))).collect()
            }
        };
        let body = &*body;
        let swatches: Vec<Swatch> =
            body.faces.iter().map(|face| swatch(body, scene, face)).collect();
        let of = |wanted: &dyn Fn(usize) -> bool| -> Vec<Swatch> {
            (0..swatches.len()).filter(|&face| wanted(face)).map(|face| swatches[face]).collect()
        };
        let bare = |face: usize| {
            let bone = Bone(body.corners(&body.faces[face])[0].bones[0]);
            matches!(bone, Bone::HEAD | Bone::NECK | Bone::HAND_L | Bone::HAND_R)
        };
        let mut flesh = of(&bare);
        flesh.retain(|swatch| could_be_skin(swatch.colour));
        let skin = commonest(&flesh);
        let is_cloth = |swatch: &Swatch| {
            let name = scene.materials[swatch.material].name.to_lowercase();
            !NO_CLOTH.iter().any(|word| name.contains(word))
                && skin.is_none_or(|skin| similarity(skin, swatch.colour) < 0.9)
        };

        let mut dyes = Vec::new();
        for garment in 0..named.map_or(2, <[String]>::len) {
            let mut cloth = of(&|face| garments[face] == Some(garment));
            // Someone with nothing on their trunk still needs telling from their copies.
            if named.is_none() && (garment != TOP || cloth.iter().any(is_cloth)) {
                cloth.retain(is_cloth);
            }
            for dye in dyes_of(&cloth, garment) {
                // A second dye on one texture would need a second tile.
                let textured = scene.materials[dye.material].colour_map.is_some();
                let taken = dyes.iter().any(|other: &Dye| other.material == dye.material);
                if named.is_some() || !(textured && taken) {
                    dyes.push(dye);
                }
            }
        }
        dyes.truncate(named.map_or(MOST_DYES, |_| MOST_RECOLOURED));
        Self { dyes, garments }
    }
}

fn swatch(body: &Body, scene: &Scene, face: &Face) -> Swatch {
    let (material, corners) = (scene.parts[face.part].material, body.corners(face));
    let uv = corners.iter().map(|vertex| vertex.uv / 3.0).sum();
    let mut colour = colour_at(&scene.materials[material], uv).truncate();
    if scene.materials[material].colour_map.is_none() {
        colour *= corners.iter().map(|vertex| vertex.tint / 3.0).sum::<Vec3>();
    }
    Swatch { colour, area: body.area(face).length(), material }
}

/// A dye for each material that makes up much of a garment.
fn dyes_of(cloth: &[Swatch], garment: usize) -> Vec<Dye> {
    let area = |swatches: &[Swatch]| swatches.iter().map(|swatch| swatch.area).sum::<f32>();
    let mut by_material: BTreeMap<usize, Vec<Swatch>> = BTreeMap::new();
    cloth.iter().for_each(|&swatch| by_material.entry(swatch.material).or_default().push(swatch));
    let most = by_material.values().map(|swatches| area(swatches)).fold(0.0, f32::max);
    by_material.retain(|_, swatches| area(swatches) >= most.min(LEAST_COVER * area(cloth)));
    let dye = |(material, swatches): (usize, Vec<Swatch>)| {
        let middle = commonest(&swatches)?;
        let shades = swatches.iter().filter(|swatch| similarity(middle, swatch.colour) >= 1.0);
        let own = [0, 1, 2].map(|channel| {
            let mut values: Vec<u8> = shades.clone().map(|s| srgb(s.colour[channel])).collect();
            values.sort_unstable();
            // Pure black could not be divided out.
            values.get(values.len() * 9 / 10).map_or(u8::MAX, |&value| value.max(1))
        });
        Some(Dye { material, garment, middle, own })
    };
    by_material.into_iter().filter_map(dye).collect()
}

/// The colour whose shades cover the most.
fn commonest(swatches: &[Swatch]) -> Option<Vec3> {
    let mut bins: BTreeMap<[u8; 3], (Vec3, f32)> = BTreeMap::new();
    for swatch in swatches.iter().filter(|swatch| swatch.area > 0.0) {
        let bin = bins.entry(swatch.colour.to_array().map(|c| srgb(c) / 16)).or_default();
        *bin = (bin.0 + swatch.colour * swatch.area, bin.1 + swatch.area);
    }
    let bins: Vec<_> = bins.into_values().map(|(sum, area)| (sum / area, area)).collect();
    let cover = |colour| bins.iter().map(|bin| similarity(colour, bin.0) * bin.1).sum::<f32>();
    let covers = bins.iter().map(|&(colour, area)| (colour, cover(colour) + 0.1 * area));
    covers.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(colour, _)| colour)
}

/// Warm, and neither grey nor vivid.
fn could_be_skin(colour: Vec3) -> bool {
    let colour = colour.map(f32::sqrt);
    let [green, blue] = (colour.yz() / colour.x).to_array();
    (0.5..0.93).contains(&green) && (0.33..green).contains(&blue)
}
