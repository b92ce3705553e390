//! What is wrong with a venue that can nevertheless hold a crowd.

use glam::{Vec3, Vec3Swizzles};

use super::joins::Joins;
use super::{PassageId, PassageKind, Row, Venue, plan};
use crate::error::Error;
use crate::walking::Network;

/// The cosine within which a seat is side-on to the field, and so not turned away from it.
const SIDE_ON: f32 = 0.1;

/// A part of a venue that does not fit the rest. Each index is into the venue's list of
/// that kind of thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// No exit can be reached from this row, so its people stay in their seats.
    NoWayOut {
        /// The row.
        row: usize,
    },
    /// This row's seats turn away from the field, as they do when yaws count from another axis.
    FacingAway {
        /// The row.
        row: usize,
    },
    /// An end of a passage should meet a concourse, and does not.
    DeadEnd {
        /// The passage.
        passage: PassageId,
        /// Which of its ends: 0 or 1. For an aisle, which needs only one, the higher.
        end: usize,
    },
    /// A concession is on no concourse, so nobody comes to it.
    StrayConcession {
        /// The concession.
        concession: usize,
    },
    /// A post is on no concourse, so no guard stands there.
    StrayPost {
        /// The post.
        post: usize,
    },
}

impl Venue {
    /// Everything that does not fit. It fails for a venue that a crowd would refuse.
    pub fn faults(&self) -> Result<Vec<Fault>, Error> {
        self.check_seating()?;
        self.check_walkways()?;
        let joins = Joins::of(self);
        let mut faults = Vec::new();
        for (index, (passage, mouths)) in self.passages.iter().zip(&joins.mouths).enumerate() {
            let higher = usize::from(passage.ends[1].y >= passage.ends[0].y);
            let is_needed = |end: usize| match passage.kind {
                PassageKind::Aisle => end == higher && mouths[1 - end].is_none(),
                PassageKind::Exit => end == 0,
                PassageKind::Vomitory | PassageKind::Stairs => true,
            };
            let dead = (0..2).filter(|&end| mouths[end].is_none() && is_needed(end));
            faults.extend(dead.map(|end| Fault::DeadEnd { passage: PassageId(index as u32), end }));
        }
        let is_stray = |position| joins.concourse_at(position).is_none();
        let stands =
            (0..self.concessions.len()).filter(|&i| is_stray(self.concessions[i].position));
        faults.extend(stands.map(|concession| Fault::StrayConcession { concession }));
        let posts = (0..self.posts.len()).filter(|&post| is_stray(self.posts[post].position));
        faults.extend(posts.map(|post| Fault::StrayPost { post }));

        faults.extend(self.rows_facing_away().map(|row| Fault::FacingAway { row }));

        let doors = Network::new(self, &joins).row_doors;
        let shut_in = (0..self.rows.len()).filter(|&row| doors[row] == [None; 2]);
        faults.extend(shut_in.map(|row| Fault::NoWayOut { row }));
        Ok(faults)
    }

    /// The rows of [`Fault::FacingAway`] alone, which are far quicker to find. The seating is sound.
    #[doc(hidden)]
    pub fn rows_facing_away(&self) -> impl Iterator<Item = usize> {
        let focus = self.focus();
        (0..self.rows.len()).filter(move |&row| self.faces_away(row, focus))
    }

    /// Whether a row faces up its stand or, on a level floor, away from the focus.
    fn faces_away(&self, row: usize, focus: Vec3) -> bool {
        let middle = |row: &Row| self.seats[row.seats.start.midpoint(row.seats.end)];
        let seat = middle(&self.rows[row]);
        let neighbours = self.rows[row.saturating_sub(1)..].iter().take(3);
        let mut ways = neighbours.map(|other| middle(other).position - seat.position);
        let step = ways.find(|way| way.y.abs() > 0.05 && way.length() < 2.0 * Row::DEPTH);
        let ahead = step.map_or(focus - seat.position, |way| way * -way.y);
        plan::forward(seat.yaw).dot(ahead.xz().normalize_or_zero()) < -SIDE_ON
    }
}
