//! How a file is to be read, and how its units and up axis become ours.

use std::str::FromStr;

use glam::{DVec3, Vec3};

use crate::decimal::Decimal;
use crate::error::Error;
use crate::venue::Cause;

/// A unit of length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// `m`
    #[default]
    Metre,
    /// `cm`
    Centimetre,
    /// `mm`
    Millimetre,
    /// `ft`
    Foot,
    /// `in`
    Inch,
}

/// Symbols, names and metres, in the order of [`Unit`].
const UNITS: [(Unit, [&str; 3], f64); 5] = [
    (Unit::Metre, ["m", "metres", "meters"], 1.0),
    (Unit::Centimetre, ["cm", "centimetres", "centimeters"], 0.01),
    (Unit::Millimetre, ["mm", "millimetres", "millimeters"], 0.001),
    (Unit::Foot, ["ft", "feet", "foot"], 0.3048),
    (Unit::Inch, ["in", "inches", "inch"], 0.0254),
];

impl Unit {
    /// `m`, `cm`, `mm`, `ft` or `in`.
    pub const fn symbol(self) -> &'static str {
        UNITS[self as usize].1[0]
    }

    pub(super) const fn name(self) -> &'static str {
        UNITS[self as usize].1[1]
    }

    /// Its length in metres.
    pub const fn metres(self) -> f64 {
        UNITS[self as usize].2
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        UNITS.into_iter().map(|(unit, ..)| unit)
    }
}

impl FromStr for Unit {
    type Err = Cause;

    fn from_str(text: &str) -> Result<Self, Cause> {
        let named = UNITS.iter().find(|unit| unit.1.contains(&text.trim().to_lowercase().as_str()));
        let unknown = || Cause::Value(format!("`{text}` is no unit; write m, cm, mm, ft or in"));
        named.map(|unit| unit.0).ok_or_else(unknown)
    }
}

/// The axis that points up in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum UpAxis {
    /// As in glTF, and in this crate.
    #[default]
    Y,
    /// As in most CAD tools. Their (x, y, z) is our (x, z, -y).
    Z,
}

impl UpAxis {
    /// `y` or `z`.
    pub const fn symbol(self) -> &'static str {
        match self {
            Self::Y => "y",
            Self::Z => "z",
        }
    }
}

impl FromStr for UpAxis {
    type Err = Cause;

    fn from_str(text: &str) -> Result<Self, Cause> {
        let named = |axis: &Self| axis.symbol().eq_ignore_ascii_case(text.trim());
        let unknown = || Cause::Value(format!("`{text}` is no up axis; write y or z"));
        [Self::Y, Self::Z].into_iter().find(named).ok_or_else(unknown)
    }
}

/// What a seat CSV gets when it is read alone. A `venue.toml` has only the walkways that it lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Walkways {
    /// `auto`: concourses, stairs to the street and concessions, wherever there is room.
    #[default]
    Auto,
    /// `none`: only aisles, so everyone stays in their seat.
    None,
}

impl FromStr for Walkways {
    type Err = Cause;

    fn from_str(text: &str) -> Result<Self, Cause> {
        match text.trim().to_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "none" => Ok(Self::None),
            _ => {
                Err(Cause::Value(format!("`{text}` is no choice of walkways; write auto or none")))
            }
        }
    }
}

/// How to read a venue's file. The default is metres with Y up, or what a `venue.toml` says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct ReadOptions {
    pub(super) units: Option<Unit>,
    pub(super) up: Option<UpAxis>,
    pub(super) walkways: Walkways,
}

impl ReadOptions {
    /// The unit of every length. Stating it also lets seats be unusually far apart.
    pub const fn units(self, units: Unit) -> Self {
        Self { units: Some(units), ..self }
    }

    /// The axis that points up.
    pub const fn up(self, up: UpAxis) -> Self {
        Self { up: Some(up), ..self }
    }

    /// Whether a seat CSV alone gets walkways, as it does by default.
    pub const fn walkways(self, walkways: Walkways) -> Self {
        Self { walkways, ..self }
    }

    /// A file's length in metres, if it is within `limits`, which are in metres too. A refusal is
    /// in the file's own unit.
    pub(super) fn length(self, what: &str, typed: f64, limits: [f64; 2]) -> Result<f32, Cause> {
        let unit = self.units.unwrap_or_default();
        let in_unit = limits.map(|limit| limit / unit.metres());
        if (typed as f32).is_within(in_unit) {
            return Ok((typed * unit.metres()).clamp(limits[0], limits[1]) as f32);
        }
        let [low, high] = in_unit.map(|limit| (limit as f32).typed());
        let what = format!("{what} in {}", unit.name());
        Err(Error::OutOfRange { what, value: typed, low, high }.into())
    }

    /// Like [`Self::length`], for a key that may be left out.
    pub(super) fn length_or(
        self,
        key: &str,
        typed: Option<f64>,
        usual: f32,
        limits: [f64; 2],
    ) -> Result<f32, Cause> {
        typed.map_or(Ok(usual), |typed| self.length(&format!("`{key}`"), typed, limits))
    }

    pub(super) fn point(self, [x, y, z]: [f64; 3]) -> Vec3 {
        let point = match self.up.unwrap_or_default() {
            UpAxis::Y => DVec3::new(x, y, z),
            // Negation would turn 0 into -0, which hashes differently.
            UpAxis::Z => DVec3::new(x, z, 0.0 - y),
        };
        (point * self.units.unwrap_or_default().metres()).as_vec3()
    }
}

/// A file's degrees as radians. Many whole turns are taken off.
pub fn yaw(degrees: f64) -> f32 {
    (degrees % 360.0).to_radians() as f32
}
