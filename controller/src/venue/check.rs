//! Refuses walkways that nobody could be routed through.

use std::fmt::Display;

use glam::Vec3Swizzles;

use super::{Concession, Concourse, Passage, Post, Venue, plan};
use crate::error::{Error, in_range, nearby};

const LONGEST_WAY: f64 = 5000.0;
const MOST_STANDS: f64 = 65_535.0;

impl Venue {
    pub(crate) fn check_walkways(&self) -> Result<(), Error> {
        for (index, passage) in self.passages.iter().enumerate() {
            passage.check(format_args!("passage {index}"))?;
        }
        for (index, concourse) in self.concourses.iter().enumerate() {
            concourse.check(format_args!("concourse {index}"))?;
        }
        in_range("the number of concessions", self.concessions.len() as f64, [0.0, MOST_STANDS])?;
        for (index, concession) in self.concessions.iter().enumerate() {
            concession.check(format_args!("concession {index}"))?;
        }
        let mut posts = self.posts.iter().enumerate();
        posts.try_for_each(|(index, post)| post.check(format_args!("post {index}")))
    }
}

impl Passage {
    pub(super) fn check(&self, name: impl Display) -> Result<(), Error> {
        self.ends.iter().try_for_each(|&end| nearby("a passage's end", end).map(drop))?;
        in_range(format_args!("the width of {name}"), self.width, [0.599, 30.0])?;
        in_range(format_args!("the length of {name}"), self.length(), [0.5, LONGEST_WAY])?;
        let slope = (self.ends[1].y - self.ends[0].y) / self.length();
        in_range(format_args!("the slope of {name}"), slope, [-1.0, 1.0]).map(drop)
    }
}

impl Concourse {
    pub(super) fn check(&self, name: impl Display) -> Result<(), Error> {
        let corners = &self.outline;
        let count = corners.len() as f64;
        in_range(format_args!("the number of corners of {name}"), count, [3.0, 256.0])?;
        corners.iter().try_for_each(|&corner| nearby("a concourse's corner", corner).map(drop))?;
        if corners.iter().any(|corner| (corner.y - corners[0].y).abs() > 0.01) {
            return Err(Error::Venue(format!("{name} is not level")));
        }
        let outline: Vec<_> = corners.iter().map(|corner| corner.xz()).collect();
        let [low, high] = plan::bounds(outline.iter().copied());
        in_range(format_args!("the extent of {name}"), low.distance(high), [0.5, LONGEST_WAY])?;
        let area = plan::signed_area(&outline).abs();
        in_range(format_args!("the area of {name}"), area, [0.25, 1e7]).map(drop)
    }
}

impl Concession {
    pub(super) fn check(&self, name: impl Display) -> Result<(), Error> {
        nearby("a concession", self.position)?;
        in_range(format_args!("the yaw of {name}"), self.yaw, [-1e3, 1e3])?;
        in_range(format_args!("the width of {name}"), self.width, [0.5, 100.0]).map(drop)
    }
}

impl Post {
    pub(super) fn check(&self, name: impl Display) -> Result<(), Error> {
        nearby("a guard's post", self.position)?;
        in_range(format_args!("the yaw of {name}"), self.yaw, [-1e3, 1e3]).map(drop)
    }
}
