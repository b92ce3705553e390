//! Refuses walkways that nobody could be routed through.

use glam::Vec3Swizzles;

use super::{Venue, plan};
use crate::error::{Error, in_range, nearby};

const LONGEST_WAY: f64 = 5000.0;
const MOST_STANDS: f64 = 65_535.0;

impl Venue {
    pub(crate) fn check_walkways(&self) -> Result<(), Error> {
        for (index, passage) in self.passages.iter().enumerate() {
            passage.ends.iter().try_for_each(|&end| nearby("a passage's end", end).map(drop))?;
            in_range(format_args!("the width of passage {index}"), passage.width, [0.599, 30.0])?;
            in_range(
                format_args!("the length of passage {index}"),
                passage.length(),
                [0.5, LONGEST_WAY],
            )?;
            let slope = (passage.ends[1].y - passage.ends[0].y) / passage.length();
            in_range(format_args!("the slope of passage {index}"), slope, [-1.0, 1.0])?;
        }
        for (index, concourse) in self.concourses.iter().enumerate() {
            let corners = &concourse.outline;
            in_range(
                format_args!("the number of corners of concourse {index}"),
                corners.len() as f64,
                [3.0, 256.0],
            )?;
            corners
                .iter()
                .try_for_each(|&corner| nearby("a concourse's corner", corner).map(drop))?;
            if corners.iter().any(|corner| (corner.y - corners[0].y).abs() > 0.01) {
                return Err(Error::Venue(format!("concourse {index} is not level")));
            }
            let outline: Vec<_> = corners.iter().map(|corner| corner.xz()).collect();
            let [low, high] = plan::bounds(outline.iter().copied());
            in_range(
                format_args!("the extent of concourse {index}"),
                low.distance(high),
                [0.5, LONGEST_WAY],
            )?;
            in_range(
                format_args!("the area of concourse {index}"),
                plan::signed_area(&outline).abs(),
                [0.25, 1e7],
            )?;
        }
        in_range("the number of concessions", self.concessions.len() as f64, [0.0, MOST_STANDS])?;
        for (index, concession) in self.concessions.iter().enumerate() {
            nearby("a concession", concession.position)?;
            in_range(format_args!("the yaw of concession {index}"), concession.yaw, [-1e3, 1e3])?;
            in_range(
                format_args!("the width of concession {index}"),
                concession.width,
                [0.5, 100.0],
            )?;
        }
        for (index, post) in self.posts.iter().enumerate() {
            nearby("a guard's post", post.position)?;
            in_range(format_args!("the yaw of post {index}"), post.yaw, [-1e3, 1e3])?;
        }
        Ok(())
    }
}
