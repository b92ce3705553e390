//! Shares out the slots of a palette among a character's colours.

use glam::Vec3;

use super::dyes::Dye;
use super::row_of;
use crate::figure::{Paint, Palette, Vertex};
use crate::image::srgb;
use crate::people::Outfit;

#[derive(Clone, Copy, PartialEq)]
struct Slot {
    own: [u8; 3],
    /// `None` for a colour that no palette changes.
    garment: Option<usize>,
}

pub struct Slots {
    /// The first is white, and is every vertex's to begin with.
    taken: Vec<Slot>,
    /// How many are held back for dyes: each may turn up on the top, the trousers, and neither.
    reserved: usize,
}

impl Slots {
    pub fn new(dyes: usize) -> Self {
        Self { taken: vec![Slot { own: [255; 3], garment: None }], reserved: 3 * dyes }
    }

    /// Puts a face in a dye's slot, and says whether it could. `flat` is the colour of a material
    /// without a texture, which takes the dye or not face by face.
    pub fn dye(
        &mut self,
        corners: &mut [Vertex; 3],
        dye: &Dye,
        garment: Option<usize>,
        flat: Option<Vec3>,
    ) -> bool {
        let covers = flat.is_none_or(|colour| corners.iter().all(|v| dye.covers(v.tint * colour)));
        let dyed = covers && self.give(corners, Slot { own: dye.own, garment }, 0);
        if let Some(colour) = flat.filter(|_| dyed) {
            corners.iter_mut().for_each(|vertex| vertex.tint = dye.shade(vertex.tint * colour));
        }
        dyed
    }

    /// A plain colour has a slot too while there are any to spare, because coarse LODs blend slots
    /// and tints apart, which looks right only where the tints are alike.
    pub fn colour(&mut self, corners: &mut [Vertex; 3], colour: Vec3) {
        let slot = Slot { own: colour.to_array().map(srgb), garment: None };
        if !self.give(corners, slot, self.reserved) {
            corners.iter_mut().for_each(|vertex| vertex.tint *= colour);
        }
    }

    /// `change` gives a garment's new colour, if it has one.
    pub fn fill(&self, palette: &mut Palette, change: impl Fn(usize) -> Option<Paint>) {
        for (paint, slot) in palette.iter_mut().zip(&self.taken) {
            *paint = slot.garment.and_then(&change).unwrap_or(Paint::Fixed(slot.own));
        }
    }

    fn give(&mut self, corners: &mut [Vertex; 3], slot: Slot, leaving: usize) -> bool {
        let fits = self.taken.contains(&slot) || self.taken.len() + leaving < Outfit::FREE_SLOTS;
        if fits {
            let slot = row_of(&mut self.taken, slot) as u8;
            corners.iter_mut().for_each(|vertex| vertex.slot = slot);
        }
        fits
    }
}
