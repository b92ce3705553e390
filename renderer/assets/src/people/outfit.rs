//! What the built-in people lend to a character from a file: props, and colours to wear.

use stadium_controller::Sport;
use stadium_controller::catalogue::{Group, Model, PropSet};

use super::body::Physique;
use super::hair::Hair;
use super::head::Skull;
use super::sculpt::NameRng;
use super::wardrobe::{self, Look, Slot, colours};
use super::{models_of, props};
use crate::figure::{Mesh, Paint, Palette};
use crate::skeleton::{Build, Skeleton};

pub struct Outfit {
    /// On the built-in tiles.
    pub props: Mesh,
    /// As many as the model has: each a palette for the props, and the colours of a top, trousers
    /// and a third garment. Some tops are in the team's colours.
    pub palettes: Vec<(Palette, [Paint; 3])>,
}

impl Outfit {
    /// No prop uses the slots below this one.
    pub const FREE_SLOTS: usize = Slot::Accent as usize;
    pub const PONCHO_SLOT: u8 = Slot::Poncho as u8;

    pub fn new(sport: Sport, model: &Model, lent: PropSet, skeleton: &Skeleton) -> Self {
        let mut rng = NameRng::new(&model.name);
        let look = Look::draw(sport, model, 0, &mut rng);
        let physique = Physique::new(skeleton, Build::of(model), look.shape);
        let skull = Skull::new(look.face);
        let hair = Hair { skull: &skull, style: look.hair, hat: look.hat };

        let fixed = |colour: u32| {
            let [_, red, green, blue] = colour.to_be_bytes();
            Paint::Fixed([red, green, blue])
        };
        let mut tops = colours::TOPS.to_vec();
        let dress = |(row, palette): (usize, Palette)| {
            let plain = rng.weighted(&tops);
            tops.retain(|top| top.0 != plain);
            if tops.is_empty() {
                tops = colours::TOPS.to_vec();
            }
            let top = match (row % 4, model.group) {
                (1, _) | (2, Group::Replica) => Paint::Primary,
                (3, Group::Replica) => Paint::Secondary,
                _ => fixed(plain),
            };
            let trousers = rng.pick(&[colours::DENIM, colours::CHINO]);
            let [trousers, third] = [trousers, colours::KNITS].map(|of| fixed(rng.weighted(of)));
            (palette, [top, trousers, third])
        };
        Self {
            props: props::props(&models_of(sport).0.props, lent, &physique, &hair),
            palettes: wardrobe::palettes(model, &look).into_iter().enumerate().map(dress).collect(),
        }
    }
}
