//! Each team's name, colours and pictures, and the sheets that are painted from them.

use std::ops::{Index, IndexMut};

use rayon::prelude::*;
use stadium_controller::Sport;
use stadium_controller::catalogue::{Catalogue, Team};

use super::{PatternRow, PatternSheets, panels};
use crate::canvas;
use crate::image::{Encoding, Image, TextureArray};
use crate::mesh::Panel;

/// The home team, the visitors, and what neutrals wear. Index it by [`Team`].
#[derive(Clone, Debug, PartialEq)]
pub struct Teams {
    pub(super) sides: [Identity; 3],
    /// It sets the style of the art.
    pub(super) sport: Sport,
}

/// What one team looks like. Pictures are sRGB with straight alpha, of any shape.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Identity {
    /// In full.
    pub name: String,
    /// What shirts, towels and slogans call it.
    pub short_name: String,
    /// Its first colour, in sRGB.
    pub primary: [u8; 3],
    /// Its second colour.
    pub secondary: [u8; 3],
    /// For caps, T-shirts and flags.
    pub logo: Image,
    /// Takes the place of the lettered short name on shirts and towels.
    pub wordmark: Option<Image>,
    /// The first four are on the backs of replica shirts.
    pub players: Vec<Player>,
    /// Each with its kind, as in [`Pattern::placard`](stadium_controller::catalogue::Pattern).
    /// A kind with none gets stock slogans.
    pub placards: Vec<(String, Placard)>,
}

/// The back of a replica shirt.
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Player {
    /// May be empty.
    #[serde(default)]
    pub name: String,
    /// Under the name.
    pub number: u8,
}

impl Identity {
    /// Whether dark lettering reads better on the primary colour than light does.
    pub fn is_pale(&self) -> bool {
        self.primary.iter().map(|&channel| u32::from(channel)).sum::<u32>() > 480
    }
}

impl Player {
    /// A name over a number.
    pub fn new(name: impl Into<String>, number: u8) -> Self {
        Self { name: name.into(), number }
    }
}

/// What a fan holds up.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Placard {
    /// Lines of text, lettered in the team's colours.
    Slogan(String),
    /// A picture, on a white board of 3 by 2.
    Picture(Image),
}

impl Index<Team> for Teams {
    type Output = Identity;

    fn index(&self, side: Team) -> &Identity {
        &self.sides[side as usize]
    }
}

impl IndexMut<Team> for Teams {
    fn index_mut(&mut self, side: Team) -> &mut Identity {
        &mut self.sides[side as usize]
    }
}

impl Teams {
    /// Paints a sheet for each of the catalogue's patterns.
    pub fn paint(&self, catalogue: &Catalogue) -> PatternSheets {
        let patterns = &catalogue.patterns;
        // Each side's panels come first, and then each pattern's own placard.
        let shared = Team::ALL.len() * Panel::ALL.len();
        let paint = |layer: usize| match layer.checked_sub(shared) {
            None => {
                let side = Team::ALL[layer / Panel::ALL.len()];
                panels::panel(&self[side], side, self.sport, Panel::ALL[layer % Panel::ALL.len()])
            }
            Some(row) => {
                let (pattern, team) = (&patterns[row], &self[patterns[row].team]);
                let turn = patterns[..row].iter().filter(|earlier| *earlier == pattern).count();
                panels::placard(team, &team.placard(self.sport, &pattern.placard, turn), row)
            }
        };
        let layers = (0..shared + patterns.len()).into_par_iter().map(|layer| paint(layer).layer());
        let mips = canvas::SIDE.ilog2() as usize + 1;
        let rows = patterns.iter().enumerate().map(|(row, pattern)| {
            let opaque = |[red, green, blue]: [u8; 3]| [red, green, blue, 255];
            let layer = |panel| match panel {
                Panel::Placard => shared + row,
                _ => pattern.team as usize * Panel::ALL.len() + panel as usize,
            };
            PatternRow {
                primary: opaque(self[pattern.team].primary),
                secondary: opaque(self[pattern.team].secondary),
                layers: Panel::ALL.map(|panel| layer(panel) as u16),
            }
        });
        let art = TextureArray::from_layers(layers.collect(), mips, Encoding::Srgb);
        PatternSheets { rows: rows.collect(), art }
    }
}
