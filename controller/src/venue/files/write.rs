//! Writes a venue as `venue.toml` and a seat CSV, with digits enough to give back every bit.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use glam::Vec3;
use serde::Serialize;
use stadium_table::spreadsheet_text;

use super::appearance::AppearanceEntry;
use super::description::{ConcessionEntry, ConcourseEntry, PassageEntry, Point, PostEntry};
use super::model::ModelEntry;
use super::sections::{Name, SectionEntry};
use super::{VERSION, seat_list, space};
use crate::decimal::Decimal;
use crate::venue::{Accommodation, SeatId, Venue};

impl Venue {
    /// Writes every seat as CSV. A label that a spreadsheet would change, such as `007`, gets an
    /// apostrophe in front, which [`Venue::read`] takes off. The places of a terrace are written
    /// [in line](Self::in_line), and the description has them scattered again.
    pub fn write_seats(&self, out: impl Write) -> io::Result<()> {
        let mut out = csv::Writer::from_writer(out);
        out.write_record(seat_list::COLUMNS)?;
        for section in &self.sections {
            let (team, deck) = (section.team.map_or("", |t| t.name()), section.level.to_string());
            for (index, seat) in section
                .seats
                .clone()
                .filter(|&i| i < self.seats.len())
                .map(|i| (i, self.in_line(i)))
            {
                for label in self.seat_labels(SeatId::at(index)).unwrap_or_default() {
                    out.write_field(spreadsheet_text(label).as_bytes())?;
                }
                let [x, y, z] = seat.position.to_array().map(|metres| metres.to_string());
                out.write_record([&x, &y, &z, &format!("{:?}", degrees(seat.yaw)), team, &deck])?;
            }
        }
        out.flush()
    }

    /// Writes all but the seats as a `venue.toml`, which names `seat_file` as the place of those.
    /// A model's path is written as it is, and is read back from the new file's folder.
    pub fn write_description(&self, mut out: impl Write, seat_file: &str) -> io::Result<()> {
        let outline = |corners: &[Vec3]| Vec::from_iter(corners.iter().map(point));
        let description = Description {
            version: VERSION,
            seats: seat_file,
            name: Some(&*self.name).filter(|name| !name.is_empty()),
            field: Some(outline(&self.field)).filter(|field| !field.is_empty()),
            points: self.points.iter().map(|it| (&*it.name, point(&it.position))).collect(),
            appearance: AppearanceEntry::of(&self.appearance),
            model: self.model.as_ref().map(ModelEntry::of),
            section: Vec::from_iter(
                [Accommodation::Standing, Accommodation::Terrace]
                    .into_iter()
                    .filter_map(|it| self.sections_with(it)),
            ),
            passage: Vec::from_iter(self.passages.iter().map(|it| PassageEntry {
                kind: it.kind.name().to_owned(),
                from: point(&it.ends[0]),
                to: point(&it.ends[1]),
                width: Some(it.width.typed()),
                steps: Some(it.steps),
                deck: it.level,
            })),
            concourse: Vec::from_iter(self.concourses.iter().map(|it| ConcourseEntry {
                outline: outline(&it.outline),
                indoors: Some(it.indoors),
                deck: it.level,
            })),
            concession: Vec::from_iter(self.concessions.iter().map(|it| ConcessionEntry {
                at: point(&it.position),
                yaw: degrees(it.yaw),
                width: Some(it.width.typed()),
            })),
            post: Vec::from_iter(
                self.posts
                    .iter()
                    .map(|it| PostEntry { at: point(&it.position), yaw: degrees(it.yaw) }),
            ),
        };
        let text = toml::to_string(&description).map_err(io::Error::other)?;
        write!(out, "# Metres, with Y up. A yaw is in degrees from +Z toward +X.\n{text}")?;
        out.flush()
    }

    fn sections_with(&self, accommodation: Accommodation) -> Option<SectionEntry> {
        let sections = self.sections.iter().filter(|it| it.accommodation == accommodation);
        let labels = BTreeSet::from_iter(sections.map(|it| self.labels.text(it.label)));
        (!labels.is_empty()).then(|| SectionEntry {
            labels: labels.into_iter().map(|text| Name::Text(text.to_owned())).collect(),
            team: None,
            standing: Some(true),
            terrace: (accommodation == Accommodation::Terrace).then_some(true),
        })
    }
}

/// Empty lists are left out, so that tables can be added to the file.
#[derive(Serialize)]
struct Description<'a> {
    version: i64,
    seats: &'a str,
    name: Option<&'a str>,
    field: Option<Vec<Point>>,
    points: BTreeMap<&'a str, Point>,
    appearance: Option<AppearanceEntry>,
    model: Option<ModelEntry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    section: Vec<SectionEntry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    passage: Vec<PassageEntry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    concourse: Vec<ConcourseEntry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    concession: Vec<ConcessionEntry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    post: Vec<PostEntry>,
}

pub fn point(point: &Vec3) -> Point {
    point.to_array().map(f32::typed).into()
}

/// With the fewest decimals that read back as the same radians.
pub fn degrees(yaw: f32) -> f64 {
    let exact = f64::from(yaw).to_degrees();
    let mut rounded =
        (1..10).map(|decimals| f64::from(10u32.pow(decimals))).map(|it| (exact * it).round() / it);
    rounded.find(|&degrees| space::yaw(degrees) == yaw).unwrap_or(exact)
}
