//! How a venue looks. The crowd reads none of it: it is for whoever draws the venue.

use serde::{Deserialize, Serialize};

/// What is on the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FieldSurface {
    /// A baseball diamond, placed by the points `home_plate` and `mound`.
    Diamond,
    /// Turf that is marked for football.
    Pitch,
    /// A basketball court.
    Court,
    /// A bare floor, and a stage at the point `stage`.
    Stage,
    /// A bare floor.
    None,
    /// A tennis court.
    Tennis,
}

/// What is over the seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Roof {
    /// A canopy over the back rows of the top deck, if there is more than one deck.
    #[default]
    Canopy,
    /// The venue is indoors.
    Closed,
    /// The sky.
    None,
}

/// What lies round the venue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Surroundings {
    /// Streets, trees and buildings.
    #[default]
    City,
    /// Level ground to the horizon.
    Plain,
    /// Nothing, not even ground.
    None,
}

/// The words on an advertising board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advert {
    /// One line.
    pub text: String,
    /// The colour of the letters, in sRGB.
    pub colour: [u8; 3],
    /// The colour behind them.
    pub background: [u8; 3],
}

impl Advert {
    /// White letters on dark blue.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), colour: [244, 242, 234], background: [22, 36, 62] }
    }
}

/// The default is the look of the built-in ballpark. Colours are in sRGB.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Appearance {
    /// With none, a venue that has a diamond's points gets a diamond, and any other a pitch.
    pub surface: Option<FieldSurface>,
    /// What is over the seats.
    pub roof: Roof,
    /// What lies round the venue.
    pub surroundings: Surroundings,
    /// By deck, in turn.
    pub seat_colours: Vec<[u8; 3]>,
    /// Of the wall round the field, the stands' cladding and the steelwork.
    pub wall_colour: Option<[u8; 3]>,
    /// Of panels that take the place of the brickwork.
    pub facade_colour: Option<[u8; 3]>,
    /// They take the place of the built-in ones, in turn.
    pub adverts: Vec<Advert>,
}

impl Appearance {
    /// The most adverts that are shown.
    pub const MOST_ADVERTS: usize = 11;
}
