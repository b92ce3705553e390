//! The optional TOML file that says what cannot be guessed.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use stadium_controller::catalogue::{Age, Group, Posture, Sex};
use stadium_table::{keyword, named_by, parse_toml, read_toml};

use super::error::{Fault, Result, listed};
use crate::figure::{Paint, Panel};
use crate::image::hex_colour;
use crate::skeleton::Bone;

/// The heights that a character may be given, in metres.
const HEIGHTS: RangeInclusive<f32> = 0.8..=2.3;
/// Each takes two slots of a palette.
pub const MOST_RECOLOURED: usize = 8;
/// In heights: the most that a crowd takes.
pub const LONGEST_STRIDE: f32 = 10.0;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    #[serde(default, rename = "character")]
    pub characters: Vec<CharacterEntry>,
    #[serde(default, rename = "clip")]
    pub clips: Vec<ClipEntry>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CharacterEntry {
    pub file: PathBuf,
    pub name: Option<String>,
    pub height: Option<f32>,
    pub age: Option<Word<Age>>,
    pub sex: Option<Word<Sex>>,
    pub group: Option<Word<Group>>,
    #[serde(deserialize_with = "joints")]
    pub joints: BTreeMap<Bone, String>,
    pub leave_out: Vec<String>,
    pub props: Vec<PropEntry>,
    pub recolour: Option<Vec<String>>,
    /// A colour for each recoloured part, or else for the top and the trousers.
    pub palettes: Vec<Vec<Colour>>,
    pub chest_art: Option<Word<Panel>>,
    pub back_art: Option<Word<Panel>>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PropEntry {
    pub part: String,
    /// The object id. 0 makes the part a piece of the body.
    pub id: u8,
    pub name: Option<String>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClipEntry {
    pub file: PathBuf,
    pub take: Option<String>,
    /// The start and the end, in seconds.
    pub trim: Option<[f32; 2]>,
    pub name: Option<String>,
    pub posture: Option<Word<Posture>>,
    pub ends: Option<Word<Posture>>,
    pub looping: Option<bool>,
    pub mood: Option<String>,
    pub ages: Option<Vec<Word<Age>>>,
    pub sex: Option<Word<Sex>>,
    pub props: Option<Vec<String>>,
    pub beats: Option<u8>,
    pub stride: Option<f32>,
    pub gaze: Option<f32>,
    #[serde(deserialize_with = "joints")]
    pub joints: BTreeMap<Bone, String>,
}

impl Manifest {
    /// Its files are relative to its own folder.
    pub fn load(path: &Path) -> Result<Self> {
        let mut manifest: Self =
            read_toml(path).and_then(|text| parse_toml(&text)).map_err(|mut error| {
                // The refusal names the file.
                error.path = None;
                Fault::Manifest(error.to_string())
            })?;
        let characters = manifest.characters.iter_mut().map(|c| (c.fault(), &mut c.file));
        let clips = manifest.clips.iter_mut().map(|clip| (clip.fault(), &mut clip.file));
        for (fault, file) in characters.chain(clips) {
            if file.as_os_str().is_empty() {
                return Err(Fault::Manifest("every character and clip needs a `file`".into()));
            }
            if let Some(fault) = fault {
                return Err(Fault::Manifest(format!(
                    "in the entry of {}, {fault}",
                    file.display()
                )));
            }
            *file = named_by(path, &file.to_string_lossy());
        }
        Ok(manifest)
    }
}

impl CharacterEntry {
    /// How many colours each of its palettes has.
    pub fn garments(&self) -> usize {
        self.recolour.as_ref().map_or(2, Vec::len)
    }

    fn fault(&self) -> Option<String> {
        let garments = self.garments();
        first([
            outside("`height` in metres", self.height, HEIGHTS),
            (self.name.as_deref() == Some(""), "`name` is empty".into()),
            (self.props.iter().any(|prop| prop.id > 15), "a prop's `id` is at most 15".into()),
            (garments > MOST_RECOLOURED, format!("`recolour` takes up to {MOST_RECOLOURED} parts")),
            (self.palettes.len() > 255, "there are over 255 `palettes`".into()),
            (
                self.palettes.iter().any(|palette| palette.len() != garments),
                format!("each of the `palettes` needs {garments} colours, one for each garment"),
            ),
        ])
    }
}

impl ClipEntry {
    fn fault(&self) -> Option<String> {
        first([
            (
                self.trim.is_some_and(|[start, end]| !(0.0..end).contains(&start)),
                "`trim` needs a start and a later end in seconds, such as [1.5, 4]".into(),
            ),
            outside("`gaze`", self.gaze, 0.0..=1.0),
            outside("`stride` in heights", self.stride, 0.0..=LONGEST_STRIDE),
            (self.name.as_deref() == Some(""), "`name` is empty".into()),
        ])
    }
}

fn outside(what: &str, given: Option<f32>, range: RangeInclusive<f32>) -> (bool, String) {
    let (low, high) = (range.start(), range.end());
    let value = given.unwrap_or(*low);
    (!range.contains(&value), format!("{what} is {value}, but must be from {low} to {high}"))
}

fn first<const N: usize>(faults: [(bool, String); N]) -> Option<String> {
    faults.into_iter().find_map(|(found, fault)| found.then_some(fault))
}

/// A value that the file spells as one of a few words.
#[derive(Clone, Copy)]
pub struct Word<T>(pub T);

pub trait Spelled: Copy + 'static {
    const WORDS: &[(&str, Self)];
}

macro_rules! spelled {
    ($($type:ty { $($word:literal $variant:ident),* })*) => {$(
        impl Spelled for $type {
            const WORDS: &[(&str, Self)] = &[$(($word, Self::$variant)),*];
        }
    )*};
}

spelled! {
    Age { "child" Child, "teen" Teen, "adult" Adult, "older" Older }
    Sex { "female" Female, "male" Male }
    Group {
        "casual" Casual, "replica" Replica, "raincoat" Raincoat, "student" Student,
        "youth_team" YouthTeam, "visitor" Visitor, "vendor" Vendor, "guard" Guard
    }
    Posture { "seated" Seated, "standing" Standing, "walking" Walking }
    Panel {
        "name" ShirtName, "logo" ShirtLogo, "print" ShirtPrint, "number" BackA, "staff" Staff
    }
}

/// The file's word for a value.
pub fn spelling<T: Spelled + PartialEq>(value: T) -> &'static str {
    T::WORDS.iter().find(|row| row.1 == value).map_or("", |row| row.0)
}

impl<'de, T: Spelled> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
        let word = String::deserialize(from)?;
        let found = T::WORDS.iter().find(|row| keyword(&word) == row.0);
        found.map(|row| Self(row.1)).ok_or_else(|| {
            D::Error::custom(format!("give one of {}", listed(T::WORDS.iter().map(|row| row.0))))
        })
    }
}

/// `None` is the part's own colour.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub Option<Paint>);

impl TryFrom<String> for Colour {
    type Error = &'static str;

    fn try_from(text: String) -> std::result::Result<Self, Self::Error> {
        match (keyword(&text).as_str(), hex_colour(text.trim())) {
            (_, Some(colour)) => Ok(Self(Some(Paint::Fixed(colour)))),
            ("primary", _) => Ok(Self(Some(Paint::Primary))),
            ("secondary", _) => Ok(Self(Some(Paint::Secondary))),
            ("own", _) => Ok(Self(None)),
            _ => Err("give a colour such as \"#1d3c78\", or primary, secondary or own"),
        }
    }
}

fn joints<'de, D: Deserializer<'de>>(
    from: D,
) -> std::result::Result<BTreeMap<Bone, String>, D::Error> {
    let pair = |(name, joint): (String, String)| {
        let bone = Bone::all().find(|bone| name.eq_ignore_ascii_case(bone.name()));
        bone.map(|bone| (bone, joint)).ok_or_else(|| {
            let bones = listed(Bone::all().map(Bone::name));
            D::Error::custom(format!("there is no bone '{name}'; there are {bones}"))
        })
    };
    BTreeMap::<String, String>::deserialize(from)?.into_iter().map(pair).collect()
}
