//! `venue.toml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use stadium_table::{LARGEST_TOML_MIB, keyword, line_at, named_by, parse_toml, read_text, text_of};
use toml::Spanned;

use super::appearance::AppearanceEntry;
use super::bowl::{Bowl, BowlEntry};
use super::layout::{Draft, ground_under};
use super::model::ModelEntry;
use super::sections::{self, SectionEntry};
use super::stand::{Stand, StandEntry};
use super::standing::{StandingArea, StandingEntry};
use super::{ReadOptions, VERSION, seat_list, space};
use crate::decimal::rounded;
use crate::error::{COORDINATES, in_range};
use crate::venue::check::{COUNTER_WIDTHS, PASSAGE_WIDTHS};
use crate::venue::{Cause, FileError};
use crate::venue::{
    Concession, Concourse, Passage, PassageKind, PointOfInterest, Post, Venue, plan,
};

/// The width of each kind of passage, where none is given.
pub const USUAL_WIDTHS: [f32; 4] = [1.2, 2.4, 3.6, 4.8];
pub const COUNTER_WIDTH: f32 = 4.5;
const MOST_STEPS: f64 = 10_000.0;
const MOST_STANDS: usize = 1000;
const MOST_STANDING_AREAS: usize = 100;
const MOST_BOWLS: usize = 16;

/// A point, as a list so that a wrong length is noticed.
pub type Point = Vec<f64>;

#[derive(Deserialize)]
struct Versioned {
    version: Option<Spanned<i64>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: i64,
    name: String,
    units: Option<Spanned<String>>,
    up: Option<Spanned<String>>,
    seats: Option<Spanned<String>>,
    field: Option<Spanned<Vec<Point>>>,
    points: BTreeMap<String, Spanned<Point>>,
    appearance: Option<Spanned<AppearanceEntry>>,
    model: Option<Spanned<toml::Value>>,
    bowl: Vec<Spanned<BowlEntry>>,
    stand: Vec<Spanned<StandEntry>>,
    standing: Vec<Spanned<StandingEntry>>,
    section: Vec<Spanned<SectionEntry>>,
    passage: Vec<Spanned<PassageEntry>>,
    concourse: Vec<Spanned<ConcourseEntry>>,
    concession: Vec<Spanned<ConcessionEntry>>,
    post: Vec<Spanned<PostEntry>>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct PassageEntry {
    pub kind: String,
    pub from: Point,
    pub to: Point,
    pub width: Option<f64>,
    pub steps: Option<u32>,
    #[serde(default)]
    pub deck: u8,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct ConcourseEntry {
    pub outline: Vec<Point>,
    pub indoors: Option<bool>,
    #[serde(default)]
    pub deck: u8,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct ConcessionEntry {
    pub at: Point,
    pub yaw: f64,
    pub width: Option<f64>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct PostEntry {
    pub at: Point,
    #[serde(default)]
    pub yaw: f64,
}

/// The text of the file, which gives each entry its line.
#[derive(Clone, Copy)]
pub struct Source<'a>(&'a str);

impl Source<'_> {
    /// Converts each entry, and blames a failure on its line.
    pub fn each<'e, T: 'e, U>(
        self,
        entries: impl IntoIterator<Item = &'e Spanned<T>>,
        mut convert: impl FnMut(&T) -> Result<U, Cause>,
    ) -> Result<Vec<U>, FileError> {
        let convert = |entry: &Spanned<T>| {
            convert(entry.get_ref()).map_err(|cause| cause.on_line(self.line_of(entry)))
        };
        entries.into_iter().map(convert).collect()
    }

    pub fn line_of<T>(self, entry: &Spanned<T>) -> usize {
        line_at(self.0, entry.span().start)
    }

    /// Blames the first entry that is one too many.
    pub fn at_most<T>(
        self,
        entries: &[Spanned<T>],
        most: usize,
        what: &str,
    ) -> Result<(), FileError> {
        let too_many = |_: &T| Err::<(), _>(Cause::Value(format!("the limit is {most} {what}")));
        self.each(entries.get(most), too_many).map(drop)
    }

    fn options(self, file: &File, asked: ReadOptions) -> Result<ReadOptions, FileError> {
        let (units, up) =
            (self.setting(&file.units, asked.units)?, self.setting(&file.up, asked.up)?);
        Ok(ReadOptions { units, up, ..asked })
    }

    /// What the file states, or else what the caller does. They may not differ.
    fn setting<T: Copy + PartialEq + FromStr<Err = Cause>>(
        self,
        stated: &Option<Spanned<String>>,
        asked: Option<T>,
    ) -> Result<Option<T>, FileError> {
        let stated = self.each(stated, |text| match text.parse()? {
            value if asked.is_none_or(|asked| asked == value) => Ok(value),
            _ => Err(Cause::Value(format!("the file says `{text}`, but was to be read otherwise"))),
        });
        Ok(stated?.pop().or(asked))
    }
}

/// Where the seat CSV is, if the file names one.
#[derive(Clone, Copy)]
pub enum Seats<'a> {
    OnDisk,
    InMemory(Option<&'a [u8]>),
}

/// Returns the venue, and the other files that were read for it.
pub fn read(
    path: &Path,
    text: &str,
    seats: Seats,
    asked: ReadOptions,
) -> Result<(Venue, Vec<PathBuf>), FileError> {
    if text.len() as u64 > LARGEST_TOML_MIB << 20 {
        let why =
            format!("the file is over the limit of {LARGEST_TOML_MIB} MiB; list seats in a CSV");
        return Err(Cause::Malformed(why).in_file(path));
    }
    let source = Source(text);
    let version = parse_toml::<Versioned>(text)?.version;
    let unversioned = Cause::Malformed(format!("start the file with `version = {VERSION}`"));
    source.each([&version.ok_or(unversioned.on_line(1))?], |&version| match version {
        VERSION => Ok(()),
        other => Err(Cause::Version(other)),
    })?;
    let file: File = parse_toml(text)?;
    let options = source.options(&file, asked)?;

    let seat_file = source.each(&file.seats, |name| {
        let path = named_by(path, name);
        let missing = match seats {
            Seats::OnDisk if !path.is_file() => "there is no seat file",
            Seats::InMemory(None) => "also give the bytes of the seat file",
            _ => return Ok(path),
        };
        Err(Cause::Value(format!("{missing} {}", path.display())))
    })?;
    let mut draft = Draft::new(path, options);
    for path in &seat_file {
        let text = match seats {
            Seats::InMemory(Some(bytes)) => text_of(path, bytes)?,
            _ => read_text(path)?,
        };
        seat_list::read(path, &text, &mut draft)?;
    }
    // Wrong units would make everything else look wrong too, so they are judged first.
    draft.check_scale()?;

    let venue = &mut draft.venue;
    venue.name = file.name.trim().to_owned();
    venue.field = source.each(&file.field, |outline| field(outline, options))?.concat();
    venue.passages = source.each(&file.passage, |entry| passage(entry, options))?;
    venue.concourses = source.each(&file.concourse, |entry| concourse(entry, options))?;
    venue.concessions = source.each(&file.concession, |entry| concession(entry, options))?;
    venue.posts = source.each(&file.post, |entry| {
        let post = Post { position: point(&entry.at, options)?, yaw: space::yaw(entry.yaw) };
        Ok(post.check("this post").map(|()| post)?)
    })?;
    let positions = source.each(file.points.values(), |at| point(at, options))?;
    let named = |(name, position): (&String, _)| PointOfInterest { name: name.clone(), position };
    venue.points = file.points.keys().zip(positions).map(named).collect();
    venue.appearance =
        source.each(&file.appearance, |it| it.read(venue))?.pop().unwrap_or_default();
    venue.model = source.each(&file.model, |it| ModelEntry::read(it, path, options))?.pop();
    let lists_aisles = venue.passages.iter().any(|passage| passage.kind == PassageKind::Aisle);
    draft.find_aisles = !lists_aisles && (file.bowl.is_empty() || !seat_file.is_empty());

    source.at_most(&file.bowl, MOST_BOWLS, "bowls")?;
    source.at_most(&file.stand, MOST_STANDS, "stands")?;
    source.at_most(&file.standing, MOST_STANDING_AREAS, "standing areas")?;
    for entry in &file.bowl {
        let bowl = Bowl::new(entry, source, options)?;
        if draft.venue.field.is_empty() {
            draft.venue.field = bowl.field();
        }
        bowl.build(&mut draft)?;
    }
    let middle = if draft.venue.field.is_empty() { Vec3::ZERO } else { draft.venue.focus() };
    let stands = source.each(&file.stand, |entry| Stand::new(entry, middle, options))?;
    let areas = source.each(&file.standing, |entry| StandingArea::new(entry, options))?;
    let heights = stands.iter().map(Stand::height).chain(areas.iter().map(StandingArea::height));
    let lowest = heights.fold(draft.lowest_seat(), f32::min);
    let ground = draft.venue.field.first().map_or(ground_under(lowest), |corner| corner.y);
    for (stand, entry) in stands.iter().zip(&file.stand) {
        let line = source.line_of(entry);
        stand.build(&mut draft, ground, line).map_err(|cause| cause.on_line(line))?;
    }
    for (area, entry) in areas.iter().zip(&file.standing) {
        let line = source.line_of(entry);
        area.build(&mut draft, ground, line).map_err(|cause| cause.on_line(line))?;
    }
    sections::mark(&file.section, source, &mut draft)?;
    Ok((draft.finish()?, seat_file))
}

/// The options that [`read`] goes by.
pub fn options(text: &str, asked: ReadOptions) -> Result<ReadOptions, FileError> {
    Source(text).options(&parse_toml(text)?, asked)
}

pub fn point(numbers: &Point, options: ReadOptions) -> Result<Vec3, Cause> {
    let &[x, y, z] = &numbers[..] else {
        return Err(Cause::Value(format!("{numbers:?} is no point; write [x, y, z]")));
    };
    for typed in [x, y, z] {
        options.length("a coordinate of a point", typed, COORDINATES)?;
    }
    Ok(options.point([x, y, z]))
}

pub fn points(outline: &[Point], options: ReadOptions) -> Result<Vec<Vec3>, Cause> {
    let mut corners: Vec<_> =
        outline.iter().map(|corner| point(corner, options)).collect::<Result<_, _>>()?;
    // Drawing tools close a loop by repeating its first corner.
    if corners.len() > 1 && corners.first() == corners.last() {
        corners.pop();
    }
    Ok(corners)
}

fn field(outline: &[Point], options: ReadOptions) -> Result<Vec<Vec3>, Cause> {
    let corners = points(outline, options)?;
    in_range("the number of the field's corners", corners.len() as f64, [3.0, 1024.0])?;
    let flat: Vec<_> = corners.iter().map(|corner| corner.xz()).collect();
    let area = rounded(plan::signed_area(&flat).abs());
    in_range("the field's area in square metres", area, [1.0, 1e7])?;
    if corners.iter().any(|corner| rounded(corner.y - corners[0].y).abs() > 0.01) {
        return Err(Cause::Value("the field's corners are not all at one height".to_owned()));
    }
    Ok(corners)
}

fn passage(entry: &PassageEntry, options: ReadOptions) -> Result<Passage, Cause> {
    let name = keyword(&entry.kind);
    let Some(kind) = PassageKind::ALL.iter().copied().find(|kind| kind.name() == name) else {
        let names = PassageKind::ALL.iter().map(|kind| kind.name()).collect::<Vec<_>>().join(", ");
        return Err(Cause::Value(format!("`{}` is no kind of passage: {names}", entry.kind)));
    };
    let ends = [point(&entry.from, options)?, point(&entry.to, options)?];
    let metres = |width| options.length("the width of this passage", width, PASSAGE_WIDTHS);
    let width = entry.width.map_or(Ok(USUAL_WIDTHS[kind as usize]), metres)?;
    let usual = Passage::new(kind, ends, width);
    let steps = entry.steps.unwrap_or(usual.steps);
    let passage = Passage { steps, level: entry.deck, ..usual };
    passage.check("this passage")?;
    in_range("the number of steps", steps, [0.0, MOST_STEPS])?;
    Ok(passage)
}

fn concourse(entry: &ConcourseEntry, options: ReadOptions) -> Result<Concourse, Cause> {
    let outline = points(&entry.outline, options)?;
    let concourse = Concourse { outline, level: entry.deck, indoors: entry.indoors != Some(false) };
    concourse.check("this concourse")?;
    Ok(concourse)
}

fn concession(entry: &ConcessionEntry, options: ReadOptions) -> Result<Concession, Cause> {
    let metres = |width| options.length("the width of this concession", width, COUNTER_WIDTHS);
    let concession = Concession {
        position: point(&entry.at, options)?,
        yaw: space::yaw(entry.yaw),
        width: entry.width.map_or(Ok(COUNTER_WIDTH), metres)?,
    };
    concession.check("this concession")?;
    Ok(concession)
}
