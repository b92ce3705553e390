//! `[appearance]`.

use serde::{Deserialize, Serialize};

use crate::error::in_range;
use crate::venue::{Advert, Appearance, Cause, FieldSurface, Roof, Surroundings, Venue};

const MOST_SEAT_COLOURS: f64 = 16.0;
const LONGEST_ADVERT: f64 = 40.0;

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct AppearanceEntry {
    surface: Option<FieldSurface>,
    roof: Roof,
    surroundings: Surroundings,
    seat_colours: Vec<Colour>,
    wall_colour: Option<Colour>,
    facade_colour: Option<Colour>,
    adverts: Vec<AdvertEntry>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct AdvertEntry {
    text: String,
    colour: Option<Colour>,
    background: Option<Colour>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
struct Colour([u8; 3]);

impl TryFrom<String> for Colour {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_hex =
            |digits: &&str| digits.len() == 6 && digits.bytes().all(|it| it.is_ascii_hexdigit());
        let value =
            text.strip_prefix('#').filter(is_hex).and_then(|it| u32::from_str_radix(it, 16).ok());
        let [_, rgb @ ..] =
            value.ok_or("this is no colour; write it as \"#1e5244\"")?.to_be_bytes();
        Ok(Self(rgb))
    }
}

impl From<Colour> for String {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

impl AppearanceEntry {
    /// The venue must have its points by now.
    pub fn read(&self, venue: &Venue) -> Result<Appearance, Cause> {
        let needed: &[&str] = match self.surface {
            Some(FieldSurface::Diamond) => &["home_plate", "mound"],
            Some(FieldSurface::Stage) => &["stage"],
            _ => &[],
        };
        if let Some(name) = needed.iter().find(|name| venue.point(name).is_none()) {
            return Err(Cause::Value(format!("this surface needs `{name}` under `[points]`")));
        }
        in_range(
            "the number of seat colours",
            self.seat_colours.len() as f64,
            [0.0, MOST_SEAT_COLOURS],
        )?;
        in_range(
            "the number of adverts",
            self.adverts.len() as f64,
            [0.0, Appearance::MOST_ADVERTS as f64],
        )?;
        let advert = |AdvertEntry { text, colour, background }: &AdvertEntry| {
            in_range(
                "the number of letters in an advert",
                text.chars().count() as f64,
                [0.0, LONGEST_ADVERT],
            )?;
            let usual = Advert::new(text);
            Ok(Advert {
                colour: colour.map_or(usual.colour, |it| it.0),
                background: background.map_or(usual.background, |it| it.0),
                ..usual
            })
        };
        Ok(Appearance {
            surface: self.surface,
            roof: self.roof,
            surroundings: self.surroundings,
            seat_colours: self.seat_colours.iter().map(|it| it.0).collect(),
            wall_colour: self.wall_colour.map(|it| it.0),
            facade_colour: self.facade_colour.map(|it| it.0),
            adverts: self.adverts.iter().map(advert).collect::<Result<_, Cause>>()?,
        })
    }

    /// None for the default, which a file leaves out.
    pub fn of(appearance: &Appearance) -> Option<Self> {
        let advert = |it: &Advert| AdvertEntry {
            text: it.text.clone(),
            colour: Some(Colour(it.colour)),
            background: Some(Colour(it.background)),
        };
        (*appearance != Appearance::default()).then(|| Self {
            surface: appearance.surface,
            roof: appearance.roof,
            surroundings: appearance.surroundings,
            seat_colours: appearance.seat_colours.iter().copied().map(Colour).collect(),
            wall_colour: appearance.wall_colour.map(Colour),
            facade_colour: appearance.facade_colour.map(Colour),
            adverts: appearance.adverts.iter().map(advert).collect(),
        })
    }
}
