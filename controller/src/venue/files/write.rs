//! Writes a venue as `venue.toml` and a seat CSV, with digits enough to give back every bit.

use std::collections::BTreeMap;
use std::io::{self, Write};

use glam::Vec3;
use serde::Serialize;
use stadium_table::spreadsheet_text;

use super::description::{ConcessionEntry, ConcourseEntry, PassageEntry, Point, PostEntry};
use super::{VERSION, seat_list, space};
use crate::decimal::Decimal;
use crate::venue::{SeatId, Venue};

impl Venue {
    /// Writes every seat as CSV. A label that a spreadsheet would change, such as `007`, gets an
    /// apostrophe in front, which [`Venue::read`] takes off.
    pub fn write_seats(&self, out: impl Write) -> io::Result<()> {
        let mut out = csv::Writer::from_writer(out);
        out.write_record(seat_list::COLUMNS)?;
        for section in &self.sections {
            let (team, deck) = (section.team.map_or("", |t| t.name()), section.level.to_string());
            for (index, seat) in section.seats.clone().filter_map(|i| Some((i, self.seats.get(i)?)))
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
    pub fn write_description(&self, mut out: impl Write, seat_file: &str) -> io::Result<()> {
        let outline = |corners: &[Vec3]| Vec::from_iter(corners.iter().map(point));
        let description = Description {
            version: VERSION,
            seats: seat_file,
            name: Some(&*self.name).filter(|name| !name.is_empty()),
            field: Some(outline(&self.field)).filter(|field| !field.is_empty()),
            points: self.points.iter().map(|it| (&*it.name, point(&it.position))).collect(),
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
}

/// Empty lists are left out, so that tables can be added to the file.
#[derive(Serialize)]
struct Description<'a> {
    version: i64,
    seats: &'a str,
    name: Option<&'a str>,
    field: Option<Vec<Point>>,
    points: BTreeMap<&'a str, Point>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    passage: Vec<PassageEntry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    concourse: Vec<ConcourseEntry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    concession: Vec<ConcessionEntry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    post: Vec<PostEntry>,
}

fn point(point: &Vec3) -> Point {
    point.to_array().map(f32::typed).into()
}

/// With the fewest decimals that read back as the same radians.
fn degrees(yaw: f32) -> f64 {
    let exact = f64::from(yaw).to_degrees();
    let mut rounded =
        (1..10).map(|decimals| f64::from(10u32.pow(decimals))).map(|it| (exact * it).round() / it);
    rounded.find(|&degrees| space::yaw(degrees) == yaw).unwrap_or(exact)
}
