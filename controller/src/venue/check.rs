//! Refuses a venue that a crowd could not be seated in, or routed through.

use std::fmt::Display;

use glam::{Vec3, Vec3Swizzles};

use super::plan::PlanIndex;
use super::{Concession, Concourse, Passage, Post, Section, Venue, plan};
use crate::decimal::rounded;
use crate::error::{Error, in_range, nearby};

const LONGEST_WAY: f64 = 5000.0;
pub(super) const PASSAGE_WIDTHS: [f64; 2] = [0.6, 30.0];
pub(super) const COUNTER_WIDTHS: [f64; 2] = [0.5, 100.0];
pub(super) const MOST_SEATS: f64 = 2e6;
const MOST_SECTIONS: f64 = 100_000.0;
/// Of passages, of concourses, of concessions and of posts.
const MOST_PARTS: f64 = 65_535.0;
/// In km², of all walkways. The walkers' buffers grow with their floors, and finding what joins
/// what with the boxes round them. The largest ballpark has 1.6 and 20.
const LARGEST_FLOORS: f64 = 5.0;
const LARGEST_BOXES: f64 = 100.0;
/// Walkways that are near each other on the plan are compared pair by pair.
const MOST_OVERLAPPING: usize = 1000;

impl Venue {
    /// Checks that sections and rows divide the seats between them, as the zones rely on.
    pub(crate) fn check_seating(&self) -> Result<(), Error> {
        let fault = |text: String| Err(Error::Venue(text));
        if self.seats.is_empty() {
            return fault("it has no seats".to_owned());
        }
        in_range("the number of seats", self.seats.len() as f64, [1.0, MOST_SEATS])?;
        in_range("the number of sections", self.sections.len() as f64, [0.0, MOST_SECTIONS])?;
        let (mut next_seat, mut next_row) = (0, 0);
        for (index, section) in self.sections.iter().enumerate() {
            let rows = self.rows.get(section.rows.clone()).unwrap_or_default();
            let mut whole = section.rows.start == next_row && section.seats.start == next_seat;
            for row in rows {
                whole &= row.seats.start == next_seat
                    && !row.seats.is_empty()
                    && row.section.index() == index;
                next_seat = row.seats.end;
            }
            next_row = section.rows.end;
            if !whole
                || next_seat != section.seats.end
                || !(1..=Section::MAX_SEATS).contains(&section.seats.len())
            {
                return fault(format!(
                    "section {index} is not the next 1 to 200 seats, in whole rows"
                ));
            }
        }
        if (next_seat, next_row) != (self.seats.len(), self.rows.len()) {
            return fault("its sections do not hold exactly its seats and rows".to_owned());
        }
        for seat in &self.seats {
            nearby("a seat", seat.position)?;
            in_range("a seat's yaw", seat.yaw, [-1e3, 1e3])?;
        }
        self.points.iter().try_for_each(|point| nearby(&point.name, point.position).map(drop))
    }

    pub(crate) fn check_walkways(&self) -> Result<(), Error> {
        let counts =
            [self.passages.len(), self.concourses.len(), self.concessions.len(), self.posts.len()];
        for (count, parts) in
            counts.into_iter().zip(["passages", "concourses", "concessions", "posts"])
        {
            in_range(format_args!("the number of {parts}"), count as f64, [0.0, MOST_PARTS])?;
        }
        for (index, passage) in self.passages.iter().enumerate() {
            passage.check(format_args!("passage {index}"))?;
        }
        for (index, concourse) in self.concourses.iter().enumerate() {
            concourse.check(format_args!("concourse {index}"))?;
        }
        self.check_footprint()?;
        for (index, concession) in self.concessions.iter().enumerate() {
            concession.check(format_args!("concession {index}"))?;
        }
        let mut posts = self.posts.iter().enumerate();
        posts.try_for_each(|(index, post)| post.check(format_args!("post {index}")))
    }

    fn check_footprint(&self) -> Result<(), Error> {
        let passages = self.passages.iter().map(|way| plan::bounds(way.corners().map(Vec3::xz)));
        let concourses = (self.concourses.iter())
            .map(|floor| plan::bounds(floor.outline.iter().map(|corner| corner.xz())));
        let boxes = passages.chain(concourses);
        let area: f64 =
            boxes.clone().map(|[low, high]| f64::from((high - low).element_product())).sum();
        in_range(
            "the area of the boxes round all walkways in km²",
            rounded(area / 1e6),
            [0.0, LARGEST_BOXES],
        )?;
        let floors = (self.passages.iter().map(|way| way.length() * way.width))
            .chain(self.concourses.iter().map(Concourse::area));
        in_range(
            "the area of all walkways in km²",
            rounded(floors.sum::<f32>() / 1e6),
            [0.0, LARGEST_FLOORS],
        )?;
        let mut index = PlanIndex::default();
        for (number, corners) in boxes.enumerate() {
            if index.insert(number, corners) > MOST_OVERLAPPING {
                let (x, z) = corners[0].into();
                return Err(Error::Venue(format!(
                    "over {MOST_OVERLAPPING} passages and concourses are near x = {x:.0}, z = {z:.0}, which is the limit"
                )));
            }
        }
        Ok(())
    }
}

impl Passage {
    pub(super) fn check(&self, name: impl Display) -> Result<(), Error> {
        self.ends.iter().try_for_each(|&end| nearby("a passage's end", end).map(drop))?;
        in_range(format_args!("the width of {name}"), self.width, PASSAGE_WIDTHS)?;
        in_range(format_args!("the length of {name}"), rounded(self.length()), [0.5, LONGEST_WAY])?;
        let slope = (self.ends[1].y - self.ends[0].y) / self.length();
        in_range(format_args!("the slope of {name}"), rounded(slope), [-1.0, 1.0]).map(drop)
    }
}

impl Concourse {
    pub(super) fn check(&self, name: impl Display) -> Result<(), Error> {
        let corners = &self.outline;
        let count = corners.len() as f64;
        in_range(format_args!("the number of corners of {name}"), count, [3.0, 256.0])?;
        corners.iter().try_for_each(|&corner| nearby("a concourse's corner", corner).map(drop))?;
        if corners.iter().any(|corner| rounded(corner.y - corners[0].y).abs() > 0.01) {
            return Err(Error::Venue(format!("{name} is not level")));
        }
        let [low, high] = plan::bounds(corners.iter().map(|corner| corner.xz()));
        in_range(
            format_args!("the extent of {name}"),
            rounded(low.distance(high)),
            [0.5, LONGEST_WAY],
        )?;
        // The halves of an outline that crosses itself can cancel out. That is a fault of its own.
        let outline = self.plan();
        let fan = plan::edges(&outline).map(|[a, b]| plan::signed_area(&[outline[0], a, b]).abs());
        in_range(format_args!("the area of {name}"), rounded(fan.sum::<f32>()), [0.25, 1e7])
            .map(drop)
    }

    fn area(&self) -> f32 {
        plan::signed_area(&self.plan()).abs()
    }
}

impl Concession {
    pub(super) fn check(&self, name: impl Display) -> Result<(), Error> {
        nearby("a concession", self.position)?;
        in_range(format_args!("the yaw of {name}"), self.yaw, [-1e3, 1e3])?;
        in_range(format_args!("the width of {name}"), self.width, COUNTER_WIDTHS).map(drop)
    }
}

impl Post {
    pub(super) fn check(&self, name: impl Display) -> Result<(), Error> {
        nearby("a guard's post", self.position)?;
        in_range(format_args!("the yaw of {name}"), self.yaw, [-1e3, 1e3]).map(drop)
    }
}
