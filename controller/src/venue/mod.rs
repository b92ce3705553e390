//! The place that a crowd fills, as plain geometry.
//!
//! A venue lists no connections. A row opens onto the aisle at its end, a passage onto the
//! concourse at its end, and two concourses join where their outlines overlap or share a stretch.

mod appearance;
mod ballpark;
mod bowl;
#[cfg(feature = "files")]
mod builtin;
mod check;
mod fault;
#[cfg(feature = "files")]
mod files;
mod model;
pub(crate) mod plan;
mod seating;
#[cfg(test)]
mod tests;
mod treads;
mod walkways;

use glam::Vec3;

pub use appearance::{Advert, Appearance, FieldSurface, Roof, Surroundings};
pub use fault::Fault;
#[cfg(feature = "files")]
pub use files::{Cause, FileError, ReadOptions, Unit, UpAxis, Walkways};
pub use model::BuildingModel;
pub use seating::{Accommodation, Label, Labels, Row, Seat, Section};
pub use walkways::{Concession, Concourse, Passage, PassageKind, Post, Wall};

pub use crate::ids::{PassageId, SeatId, SectionId};

/// A named place that people look at, such as `mound` or `scoreboard`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointOfInterest {
    /// Unique in the venue.
    pub name: String,
    /// Where it is.
    pub position: Vec3,
}

impl PointOfInterest {
    /// A place of this name.
    pub fn new(name: impl Into<String>, position: Vec3) -> Self {
        Self { name: name.into(), position }
    }
}

/// Seats, and the walkways to and from them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Venue {
    /// What it is called. It may be empty.
    pub name: String,
    /// Every seat, row by row, indexed by [`SeatId`].
    pub seats: Vec<Seat>,
    /// Every row, section by section.
    pub rows: Vec<Row>,
    /// Indexed by [`SectionId`].
    pub sections: Vec<Section>,
    /// The text of every [`Label`].
    pub labels: Labels,
    /// Aisles, vomitories, stairs and exits.
    pub passages: Vec<Passage>,
    /// The open floors, in pieces.
    pub concourses: Vec<Concourse>,
    /// Where people buy food and drink.
    pub concessions: Vec<Concession>,
    /// Where guards stand.
    pub posts: Vec<Post>,
    /// What people look at.
    pub points: Vec<PointOfInterest>,
    /// The boundary of the field, as a closed loop on the ground.
    pub field: Vec<Vec3>,
    /// How it is drawn.
    pub appearance: Appearance,
    /// The building that is drawn in place of the generated one.
    pub model: Option<BuildingModel>,
    /// By seat, up to the last of any terrace: how far it is out of line in x, in z and in yaw.
    pub(crate) scatter: Vec<[i8; 3]>,
}

impl Venue {
    /// The position of the point of interest with this name.
    pub fn point(&self, name: &str) -> Option<Vec3> {
        self.points.iter().find(|point| point.name == name).map(|point| point.position)
    }

    /// Where the action is: the `mound` if there is one, or the middle of the field, or of the seats.
    pub fn focus(&self) -> Vec3 {
        let middle = |points: &mut dyn Iterator<Item = Vec3>| {
            let bounds = points.map(|point| [point; 2]);
            let [low, high] = bounds.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
            Some(low.midpoint(high).with_y(low.y))
        };
        (self.point("mound").or_else(|| middle(&mut self.field.iter().copied())))
            .or_else(|| middle(&mut self.seats.iter().map(|seat| seat.position)))
            .unwrap_or_default()
    }

    /// The row of a seat.
    pub fn row_of(&self, seat: SeatId) -> Option<&Row> {
        self.rows.get(self.rows.partition_point(|row| row.seats.end <= seat.index()))
    }

    /// The section, row and seat labels of a seat.
    pub fn seat_labels(&self, seat: SeatId) -> Option<[&str; 3]> {
        let row = self.row_of(seat)?;
        let section = self.sections.get(row.section.index())?;
        Some(
            [section.label, row.label, self.seats.get(seat.index())?.label]
                .map(|l| self.labels.text(l)),
        )
    }

    /// The seat with these section, row and seat labels.
    ///
    /// ```
    /// # use stadium_controller::venue::{SeatId, Venue};
    /// let venue = Venue::ballpark(500);
    /// assert_eq!(venue.seat(venue.seat_labels(SeatId(321)).unwrap()), Some(SeatId(321)));
    /// assert_eq!(venue.seat(["Royal box", "A", "1"]), None);
    /// ```
    pub fn seat(&self, [section, row, seat]: [&str; 3]) -> Option<SeatId> {
        let is = |label, text| self.labels.text(label) == text;
        let sections = self.sections.iter().filter(|it| is(it.label, section));
        let rows = sections.filter_map(|it| self.rows.get(it.rows.clone())).flatten();
        let mut seats = rows.filter(|it| is(it.label, row)).flat_map(|it| it.seats.clone());
        seats
            .find(|&index| self.seats.get(index).is_some_and(|it| is(it.label, seat)))
            .map(SeatId::at)
    }

    /// The sections with this label. A large block is several.
    pub fn sections_labelled(&self, label: &str) -> impl Iterator<Item = SectionId> {
        let sections = (0..).map(SectionId).zip(&self.sections);
        sections.filter(move |(_, it)| self.labels.text(it.label) == label).map(|(id, _)| id)
    }

    /// The passages that lead outside.
    pub fn exits(&self) -> impl Iterator<Item = (PassageId, &Passage)> {
        (0..)
            .map(PassageId)
            .zip(&self.passages)
            .filter(|(_, passage)| passage.kind == PassageKind::Exit)
    }
}
