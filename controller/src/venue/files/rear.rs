//! The concourse behind a straight stand or a standing area, with its exits and concessions.

use std::f32::consts::FRAC_PI_6;

use glam::Vec3;

use super::ReadOptions;
use super::description::{COUNTER_WIDTH, USUAL_WIDTHS};
use super::layout::exit_run;
use crate::decimal::rounded;
use crate::venue::check::PASSAGE_WIDTHS;
use crate::venue::{Cause, Concession, Concourse, Passage, PassageKind, Post, Venue};

const EXIT_WIDTH: f32 = USUAL_WIDTHS[PassageKind::Exit as usize];
/// The wall that each exit or concession needs besides its own width.
const PIER: f32 = 2.0;

/// A place in a block of straight rows is so far `along` its front from `start`, and so far `back`.
#[derive(Clone, Copy)]
pub struct Frontage {
    pub start: Vec3,
    pub along: Vec3,
    pub back: Vec3,
    pub length: f32,
    pub level: u8,
}

impl Frontage {
    pub fn at(&self, along: f32, back: f32, height: f32) -> Vec3 {
        (self.start + self.along * along + self.back * back).with_y(height)
    }

    pub fn yaw(&self) -> f32 {
        libm::atan2f(-self.back.x, -self.back.z)
    }
}

pub struct Rear {
    depth: f32,
    exits: u16,
    exit_width: f32,
    concessions: u16,
    indoors: bool,
}

impl Rear {
    pub fn roofed(self, indoors: bool) -> Self {
        Self { indoors, ..self }
    }

    /// From the keys of these names. There is none without `concourse`.
    pub fn new(
        [concourse, exit_width]: [Option<f64>; 2],
        (exits, concessions): (Option<u16>, u16),
        options: ReadOptions,
    ) -> Result<Option<Self>, Cause> {
        if concourse.is_none() && exits.unwrap_or(0).max(concessions) > 0 {
            let why = "exits and concessions need a concourse: add `concourse = 6`";
            return Err(Cause::Value(why.to_owned()));
        }
        let rear = Self {
            depth: options.length_or("concourse", concourse, 0.0, [1.5, 100.0])?,
            exits: exits.unwrap_or(1),
            exit_width: options.length_or("exit_width", exit_width, EXIT_WIDTH, PASSAGE_WIDTHS)?,
            concessions,
            indoors: true,
        };
        Ok(concourse.map(|_| rear))
    }

    /// A floor that starts `front` metres back, with exits down to the height `ground` and
    /// concessions spread along its back wall.
    pub fn build(
        &self,
        venue: &mut Venue,
        frontage: Frontage,
        front: f32,
        [height, ground]: [f32; 2],
    ) -> Result<(), Cause> {
        let (Frontage { length, level, .. }, yaw) = (frontage, frontage.yaw());
        let wall = front + self.depth;
        let corners = [(0.0, front), (length, front), (length, wall), (0.0, wall)];
        let outline = corners.map(|(along, back)| frontage.at(along, back, height)).to_vec();
        venue.concourses.push(Concourse { outline, level, indoors: self.indoors });

        let spread = |count: u16, is_exit: bool| {
            (0..count).map(move |index| ((f32::from(index) + 0.5) / f32::from(count), is_exit))
        };
        let mut doors: Vec<_> =
            spread(self.exits, true).chain(spread(self.concessions, false)).collect();
        doors.sort_by(|a, b| a.0.total_cmp(&b.0));
        let spacing = length / doors.len() as f32;
        for (index, &(_, is_exit)) in doors.iter().enumerate() {
            let width = if is_exit { self.exit_width } else { COUNTER_WIDTH };
            if rounded(spacing - width) < PIER {
                let (length, count) = (rounded(length), doors.len());
                let why = format!("{length} m is too short for {count} exits and concessions");
                return Err(Cause::Value(why));
            }
            let along = spacing * (index as f32 + 0.5);
            let position = frontage.at(along, wall, height);
            if !is_exit {
                venue.concessions.push(Concession { position, yaw, width });
                continue;
            }
            let run = exit_run(height - ground);
            let ends = [position, frontage.at(along, wall + run, ground)];
            venue.passages.push(Passage { level, ..Passage::new(PassageKind::Exit, ends, width) });
            let position = frontage.at(along + width / 2.0 + PIER / 3.0, wall - 0.4, height);
            venue.posts.push(Post { position, yaw: yaw - FRAC_PI_6 });
        }
        Ok(())
    }
}
