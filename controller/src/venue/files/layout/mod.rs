//! Works a venue out from a list of seats.

mod aisles;
mod blocks;
mod field;
mod refusals;
mod rows;
mod scatter;
mod seat_map;
mod walkways;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use glam::{Vec3, Vec3Swizzles};

pub use self::aisles::aisle_up;
pub use self::field::ground_under;
use self::seat_map::SeatMap;
pub use self::walkways::exit_run;
use super::ReadOptions;
use crate::catalogue::Team;
use crate::error::in_range;
use crate::venue::check::MOST_SEATS;
use crate::venue::{Accommodation, Label, Row, Venue, treads};
use crate::venue::{Cause, FileError};

/// A seat as a file gives it, in our units and axes.
pub struct Listed<'a> {
    /// Section, row and seat.
    pub labels: [Label; 3],
    pub position: Vec3,
    pub yaw: Option<f32>,
    pub team: Option<Team>,
    pub level: Option<u8>,
    pub file: &'a Path,
    pub line: usize,
}

impl Listed<'_> {
    fn is_in_row_of(&self, other: &Self) -> bool {
        self.labels[..2] == other.labels[..2]
    }
}

/// A venue that is being read: its seats are still a list.
pub struct Draft<'a> {
    /// All but the seating.
    pub venue: Venue,
    pub file: &'a Path,
    pub options: ReadOptions,
    /// Whether to look for aisles between the seats.
    pub find_aisles: bool,
    /// Whether to lay concourses and exits for those aisles.
    pub lay_walkways: bool,
    /// By section label. Any other section is seated.
    pub accommodation: HashMap<Label, Accommodation>,
    /// By section label. It overrides what the seats say.
    pub teams: HashMap<Label, Option<Team>>,
    seats: Vec<Listed<'a>>,
}

impl<'a> Draft<'a> {
    pub fn new(file: &'a Path, options: ReadOptions) -> Self {
        Self {
            venue: Venue::default(),
            file,
            options,
            find_aisles: true,
            lay_walkways: false,
            accommodation: HashMap::new(),
            teams: HashMap::new(),
            seats: Vec::new(),
        }
    }

    pub fn add_seat(&mut self, seat: Listed<'a>) -> Result<(), Cause> {
        in_range("the number of seats", self.seats.len() as f64 + 1.0, [0.0, MOST_SEATS])?;
        self.seats.push(seat);
        Ok(())
    }

    pub fn section_labels(&self) -> HashSet<Label> {
        self.seats.iter().map(|seat| seat.labels[0]).collect()
    }

    /// The height of the lowest seat so far.
    pub fn lowest_seat(&self) -> f32 {
        self.seats.iter().map(|seat| seat.position.y).fold(f32::INFINITY, f32::min)
    }

    /// The usual distance between neighbours, unless it shows the units or the axes to be wrong.
    pub fn check_scale(&self) -> Result<f32, FileError> {
        refusals::scale(&self.seats, self.options)
    }

    pub fn finish(mut self) -> Result<Venue, FileError> {
        if self.seats.is_empty() {
            return Err(Cause::Value("the venue has no seats".to_owned()).in_file(self.file));
        }
        seat_map::sort_by_label(&mut self.seats, &self.venue.labels);
        refusals::listed_twice(&self.seats, &self.venue.labels)?;
        let spacing = self.check_scale()?;
        refusals::out_of_bounds(&self.seats)?;
        for seat in &mut self.seats {
            seat.team = self.teams.get(&seat.labels[0]).copied().unwrap_or(seat.team);
            if self.accommodation.get(&seat.labels[0]) == Some(&Accommodation::Terrace) {
                seat.position = scatter::snapped(seat.position);
            }
        }
        let map = SeatMap::new(&self.seats);
        refusals::in_one_place(&map, &self.venue.labels)?;

        let (lowest, mut venue) = (self.lowest_seat(), self.venue);
        let middle = (!venue.field.is_empty()).then(|| venue.focus().xz());
        blocks::add(&mut venue, &map, rows::find(&map, spacing, middle), lowest);
        for section in &mut venue.sections {
            section.accommodation =
                self.accommodation.get(&section.label).copied().unwrap_or_default();
        }
        let refuse = |error| Cause::from(error).in_file(self.file);
        venue.check_seating().and_then(|()| venue.check_walkways()).map_err(refuse)?;
        if self.find_aisles {
            aisles::add(&mut venue, &map);
        }
        treads::reach_passages(&mut venue);
        if venue.field.is_empty() {
            venue.field = field::outline(&venue, ground_under(lowest));
        }
        venue.check_walkways().map_err(refuse)?;
        if self.lay_walkways {
            walkways::lay(&mut venue, ground_under(lowest));
        }
        scatter::apply(&mut venue);
        Ok(venue)
    }
}

/// How much of a row's tread lies in front of its seats.
fn legroom(venue: &Venue, row: &Row) -> f32 {
    let seats = &venue.seats[row.seats.clone()];
    treads::rightward(seats, 0).perp_dot((seats[0].position - row.tread[0]).xz())
}
