//! Seats, rows and sections, and their labels.

use std::collections::HashMap;
use std::ops::Range;

use glam::Vec3;

use super::Venue;
use crate::catalogue::Team;
use crate::ids::SectionId;

/// A piece of text in a venue's [`Labels`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Label(u32);

/// A venue's labels. Each text is kept once, so a million seats share a few dozen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Labels {
    texts: Vec<String>,
    known: HashMap<String, Label>,
}

impl Labels {
    /// The label with this text, added if it is new.
    pub fn intern(&mut self, text: &str) -> Label {
        if let Some(&label) = self.known.get(text) {
            return label;
        }
        let label = Label(self.texts.len() as u32);
        self.texts.push(text.to_owned());
        self.known.insert(text.to_owned(), label);
        label
    }

    /// The text of a label of this venue.
    pub fn text(&self, label: Label) -> &str {
        self.texts.get(label.0 as usize).map_or("", String::as_str)
    }
}

/// One seat, or one place on a terrace.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Seat {
    /// The point on the floor under the seat's front edge.
    pub position: Vec3,
    /// The way that its occupant faces.
    pub yaw: f32,
    /// Its name within the row.
    pub label: Label,
}

impl Seat {
    /// The usual distance between neighbours.
    pub const PITCH: f32 = 0.55;
    /// In metres or radians. It is a power of two, so that the scatter comes off again exactly.
    pub(super) const SCATTER_UNIT: f32 = 1.0 / 128.0;

    /// A seat here that faces this way. [`Labels::intern`] gives its label.
    pub fn new(position: Vec3, yaw: f32, label: Label) -> Self {
        Self { position, yaw, label }
    }
}

/// An unbroken line of seats, in order along it. A row cut by a vomitory is two of these.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// Its name within the section.
    pub label: Label,
    /// The section that it belongs to.
    pub section: SectionId,
    /// Its part of [`Venue::seats`].
    pub seats: Range<usize>,
    /// The floor under it: the front corners at the first and last seat, then the back corners at
    /// the last and first.
    pub tread: [Vec3; 4],
}

impl Row {
    /// The usual depth of a tread.
    pub const DEPTH: f32 = 0.9;
    /// How much of the tread lies in front of the seats.
    pub const LEGROOM: f32 = 0.38;
}

/// Whether a section has seats, and whether its people use them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Accommodation {
    /// People sit, and get up now and then.
    #[default]
    Seated,
    /// People stand in front of their seats throughout.
    Standing,
    /// There are no seats. Each [`Seat`] is a place where someone stands.
    Terrace,
}

/// Whole rows, front to back, with 1 to [`Section::MAX_SEATS`] seats in all.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Section {
    /// Its name. The parts of a block that was too big for one section share a label.
    pub label: Label,
    /// Its part of [`Venue::rows`].
    pub rows: Range<usize>,
    /// Its part of [`Venue::seats`].
    pub seats: Range<usize>,
    /// The side whose cheering section this is, if any.
    pub team: Option<Team>,
    /// Its deck, from 0 for the lowest.
    pub level: u8,
    /// Whether its people sit or stand.
    pub accommodation: Accommodation,
}

impl Section {
    /// The most seats in one section.
    pub const MAX_SEATS: usize = 200;

    /// Whether its people never sit down.
    pub fn stands(&self) -> bool {
        self.accommodation != Accommodation::Seated
    }
}

impl Venue {
    /// An entry of [`Self::seats`], on the line of its row. Only a terrace's places are off that line.
    #[inline]
    pub fn in_line(&self, index: usize) -> Seat {
        let seat = self.seats[index];
        let Some(scatter) = self.scatter.get(index) else { return seat };
        let [x, z, yaw] = scatter.map(|units| f32::from(units) * Seat::SCATTER_UNIT);
        Seat::new(seat.position - Vec3::new(x, 0.0, z), seat.yaw - yaw, seat.label)
    }

    /// Starts a section, which the next rows go into.
    pub fn add_section(&mut self, label: &str, level: u8, team: Option<Team>) {
        let label = self.labels.intern(label);
        self.open_section(label, level, team, Accommodation::Seated);
    }

    /// Adds a row to the last section, or to a new one of the same label if that would be too
    /// big. A row of more seats than a section holds goes in pieces. An empty row is left out.
    pub fn add_row(&mut self, label: &str, tread: [Vec3; 4], seats: &[Seat]) {
        let label = self.labels.intern(label);
        if self.sections.is_empty() {
            self.add_section("1", 0, None);
        }
        for piece in seats.chunks(Section::MAX_SEATS) {
            let last = &self.sections[self.sections.len() - 1];
            if last.seats.len() + piece.len() > Section::MAX_SEATS {
                self.open_section(last.label, last.level, last.team, last.accommodation);
            }
            let index = self.sections.len() - 1;
            let seats = self.seats.len()..self.seats.len() + piece.len();
            self.seats.extend_from_slice(piece);
            self.rows.push(Row { label, section: SectionId(index as u32), seats, tread });
            self.sections[index].rows.end = self.rows.len();
            self.sections[index].seats.end = self.seats.len();
        }
    }

    fn open_section(
        &mut self,
        label: Label,
        level: u8,
        team: Option<Team>,
        accommodation: Accommodation,
    ) {
        self.sections.pop_if(|section| section.seats.is_empty());
        let (rows, seats) = (self.rows.len(), self.seats.len());
        self.sections.push(Section {
            label,
            rows: rows..rows,
            seats: seats..seats,
            team,
            level,
            accommodation,
        });
    }
}
