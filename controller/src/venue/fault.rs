//! What can be wrong with a venue, and how to say it.

use glam::Vec3;

use super::{PassageId, Venue};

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
    /// An end of a passage meets a concourse, but seats or another passage leave no room there.
    BlockedEnd {
        /// The passage.
        passage: PassageId,
        /// Which of its ends: 0 or 1.
        end: usize,
    },
    /// A concession is on no concourse, so nobody comes to it.
    StrayConcession {
        /// The concession.
        concession: usize,
    },
    /// A concession has no floor in front of its counter, so nobody comes to it.
    NoRoomToQueue {
        /// The concession.
        concession: usize,
    },
    /// A post is on no concourse, so no guard stands there.
    StrayPost {
        /// The post.
        post: usize,
    },
    /// A guard anywhere near this post would block the way, so none stands there.
    NoRoomForGuard {
        /// The post.
        post: usize,
    },
    /// A concourse's outline crosses itself, so it has no clear inside.
    CrossedOutline {
        /// The concourse.
        concourse: usize,
        /// The corner from which the first such edge starts.
        corner: usize,
    },
    /// A concourse runs through seats, or over them with no headroom.
    ConcourseOverSeats {
        /// The concourse.
        concourse: usize,
        /// The first row that it covers.
        row: usize,
    },
    /// A passage runs through seats, or over them with no headroom.
    PassageOverSeats {
        /// The passage.
        passage: PassageId,
        /// The first row that it covers.
        row: usize,
    },
}

impl Fault {
    /// Whether it leaves a floor that cannot be walked. A crowd that walks refuses such a venue.
    pub fn is_fatal(self) -> bool {
        matches!(
            self,
            Self::CrossedOutline { .. }
                | Self::ConcourseOverSeats { .. }
                | Self::PassageOverSeats { .. }
        )
    }

    /// Where it is. `venue` is the one that it was found in.
    pub fn position(self, venue: &Venue) -> Vec3 {
        match self {
            Self::NoWayOut { row }
            | Self::FacingAway { row }
            | Self::ConcourseOverSeats { row, .. }
            | Self::PassageOverSeats { row, .. } => {
                venue.seats[venue.rows[row].seats.start].position
            }
            Self::DeadEnd { passage, end } | Self::BlockedEnd { passage, end } => {
                venue.passages[passage.index()].ends[end]
            }
            Self::StrayConcession { concession } | Self::NoRoomToQueue { concession } => {
                venue.concessions[concession].position
            }
            Self::StrayPost { post } | Self::NoRoomForGuard { post } => venue.posts[post].position,
            Self::CrossedOutline { concourse, corner } => {
                venue.concourses[concourse].outline[corner]
            }
        }
    }

    /// What is wrong and where, in words. `venue` is the one that it was found in.
    pub fn describe(self, venue: &Venue) -> String {
        let at = self.position(venue);
        let kind = |passage: PassageId| venue.passages[passage.index()].kind.name();
        let named = |row: usize| {
            let row = &venue.rows[row];
            let section = venue.labels.text(venue.sections[row.section.index()].label);
            format!("section {section}, row {}", venue.labels.text(row.label))
        };
        match self {
            Self::NoWayOut { row } => format!("{} has no way out", named(row)),
            Self::FacingAway { row } => format!("{} faces away from the field", named(row)),
            Self::DeadEnd { passage, .. } => {
                format!("the {} that ends at {at:.2} meets no concourse", kind(passage))
            }
            Self::BlockedEnd { passage, .. } => format!(
                "the {} that ends at {at:.2} is blocked by seats or another passage",
                kind(passage)
            ),
            Self::StrayConcession { .. } => format!("the concession at {at:.2} meets no concourse"),
            Self::NoRoomToQueue { .. } => {
                format!("the concession at {at:.2} has no floor in front of it; check its yaw")
            }
            Self::StrayPost { .. } => format!("the post at {at:.2} meets no concourse"),
            Self::NoRoomForGuard { .. } => {
                format!("a guard at {at:.2} would block the way; move the post to a wider floor")
            }
            Self::CrossedOutline { .. } => format!(
                "a concourse's outline crosses itself after its corner {at:.2}; list the corners in order round it"
            ),
            Self::ConcourseOverSeats { concourse, row } => format!(
                "the concourse that starts at {:.2} lies over the seats of {}",
                venue.concourses[concourse].outline[0],
                named(row)
            ),
            Self::PassageOverSeats { passage, row } => format!(
                "the {} that starts at {:.2} lies over the seats of {}",
                kind(passage),
                venue.passages[passage.index()].ends[0],
                named(row)
            ),
        }
    }
}
