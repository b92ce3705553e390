//! Writes a venue as `venue.toml` and a seat CSV, with digits enough to give back every bit.

use std::io::{self, Write};

use glam::Vec3;
use stadium_table::spreadsheet_text;
use toml::Value;

use super::{VERSION, seat_list, space};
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
                out.write_record([&x, &y, &z, &degrees(seat.yaw), team, &deck])?;
            }
        }
        out.flush()
    }

    /// Writes all but the seats as a `venue.toml`, which names `seat_file` as the place of those.
    pub fn write_description(&self, mut out: impl Write, seat_file: &str) -> io::Result<()> {
        writeln!(out, "# Metres, with Y up. A yaw is in degrees from +Z toward +X.")?;
        writeln!(out, "version = {VERSION}\nseats = {}", Value::from(seat_file))?;
        if !self.name.is_empty() {
            writeln!(out, "name = {}", Value::from(self.name.as_str()))?;
        }
        if !self.field.is_empty() {
            writeln!(out, "field = {}", outline(&self.field))?;
        }
        writeln!(out, "\n[points]")?;
        for place in &self.points {
            let is_bare = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
            let key = match place.name.as_str() {
                name if !name.is_empty() && name.bytes().all(is_bare) => name.to_owned(),
                name => Value::from(name).to_string(),
            };
            writeln!(out, "{key} = {}", point(place.position))?;
        }
        for passage in &self.passages {
            let ([from, to], kind) = (passage.ends.map(point), passage.kind.name());
            writeln!(out, "\n[[passage]]\nkind = \"{kind}\"\nfrom = {from}\nto = {to}")?;
            let (width, steps, deck) = (passage.width, passage.steps, passage.level);
            writeln!(out, "width = {width:?}\nsteps = {steps}\ndeck = {deck}")?;
        }
        for concourse in &self.concourses {
            writeln!(out, "\n[[concourse]]\noutline = {}", outline(&concourse.outline))?;
            writeln!(out, "indoors = {}\ndeck = {}", concourse.indoors, concourse.level)?;
        }
        for stand in &self.concessions {
            let (at, yaw, width) = (point(stand.position), degrees(stand.yaw), stand.width);
            writeln!(out, "\n[[concession]]\nat = {at}\nyaw = {yaw}\nwidth = {width:?}")?;
        }
        for post in &self.posts {
            writeln!(
                out,
                "\n[[post]]\nat = {}\nyaw = {}",
                point(post.position),
                degrees(post.yaw)
            )?;
        }
        out.flush()
    }
}

fn point(point: Vec3) -> String {
    format!("{:?}", point.to_array())
}

fn outline(corners: &[Vec3]) -> String {
    let lines: Vec<_> = corners.iter().map(|&corner| format!("    {},\n", point(corner))).collect();
    format!("[\n{}]", lines.concat())
}

/// With the fewest decimals that read back as the same radians.
fn degrees(yaw: f32) -> String {
    let exact = f64::from(yaw).to_degrees();
    let mut spellings = (1..10).map(|decimals| format!("{exact:.decimals$}"));
    let fits = |text: &String| text.parse().is_ok_and(|degrees| space::yaw(degrees) == yaw);
    spellings.find(fits).unwrap_or_else(|| format!("{exact:?}"))
}
