//! Finds what is wrong with a venue.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::region::Region;
use super::slabs::HEADROOM;
use super::{Counter, Floors, Network};
use crate::error::Error;
use crate::venue::plan::{self, PlanIndex};
use crate::venue::{Accommodation, Concourse, Fault, PassageId, PassageKind, Post, Row, Venue};

/// The cosine within which a seat is side-on to the field, and so not turned away from it.
const SIDE_ON: f32 = 0.1;
/// From a seat's front edge to where its occupant sits.
const SEAT_DEPTH: f32 = 0.2;
/// A floor that is this far below a seat's own still runs through it.
const THROUGH_SEAT: f32 = 0.5;
/// An outline may double back over this many square metres, as rounding at a ring's seam does.
const SEAM_AREA: f32 = 0.25;

impl Venue {
    /// Everything that does not fit. It fails for a venue that is past a limit.
    pub fn faults(&self) -> Result<Vec<Fault>, Error> {
        self.check_seating()?;
        self.check_walkways()?;
        let floors = Floors::of(self);
        let network = Network::new(self, &floors);
        let mut faults: Vec<Fault> = self.fatal_faults().collect();
        faults.extend(self.loose_ends(&floors));
        for (concession, counter) in self.concessions.iter().enumerate() {
            match floors.at(counter.position).map(|floor| &floors.floors[floor].mesh) {
                None => faults.push(Fault::StrayConcession { concession }),
                Some(mesh) if Counter::new(counter, mesh).is_none() => {
                    faults.push(Fault::NoRoomToQueue { concession });
                }
                Some(_) => {}
            }
        }
        for (post, &Post { position, .. }) in self.posts.iter().enumerate() {
            match floors.at(position).map(|floor| network.areas[floor].place_for_a_guard(position))
            {
                None => faults.push(Fault::StrayPost { post }),
                Some(None) => faults.push(Fault::NoRoomForGuard { post }),
                Some(Some(_)) => {}
            }
        }

        let (rows, focus) = (0..self.rows.len(), self.focus());
        let turned = rows.clone().filter(|&row| self.faces_away(row, focus));
        faults.extend(turned.map(|row| Fault::FacingAway { row }));
        faults.extend(
            rows.filter(|&row| network.row_doors[row] == [None; 2])
                .map(|row| Fault::NoWayOut { row }),
        );
        Ok(faults)
    }

    /// Those for which [`Fault::is_fatal`] holds.
    pub(crate) fn fatal_faults(&self) -> impl Iterator<Item = Fault> {
        let crossed = self.concourses.iter().enumerate().filter_map(|(concourse, floor)| {
            Some(Fault::CrossedOutline { concourse, corner: crossing_edge(floor)? })
        });
        let seats = |row: &Row| self.seats[row.seats.clone()].iter().map(|seat| seat.position.xz());
        let rows = PlanIndex::of(self.rows.iter().map(seats));
        // The first row that has a seat within an outline, where the floor is at `height`.
        let covered = move |outline: &[Vec2], height: &dyn Fn(Vec2) -> f32| {
            let is_covered = |seat: usize| {
                let seat = self.in_line(seat);
                let point = seat.position.xz() - plan::forward(seat.yaw) * SEAT_DEPTH;
                (-THROUGH_SEAT..HEADROOM).contains(&(height(point) - seat.position.y))
                    && plan::contains(outline, point)
            };
            let mut near = rows.within(outline.iter().copied()).into_iter();
            near.find(|&row| self.rows[row].seats.clone().any(is_covered))
        };
        let mut over_seats = Vec::new();
        for (concourse, floor) in self.concourses.iter().enumerate() {
            let row = covered(&floor.plan(), &|_| floor.height());
            over_seats.extend(row.map(|row| Fault::ConcourseOverSeats { concourse, row }));
        }
        for (passage, walkway) in (0..).map(PassageId).zip(&self.passages) {
            let row = covered(&walkway.corners().map(Vec3::xz), &|point| walkway.height_at(point));
            over_seats.extend(row.map(|row| Fault::PassageOverSeats { passage, row }));
        }
        crossed.chain(over_seats)
    }

    /// The ends of passages that should open onto a floor, and do not.
    fn loose_ends(&self, floors: &Floors) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (passage, walkway) in (0..).map(PassageId).zip(&self.passages) {
            let (mouths, meets) =
                (floors.mouths[passage.index()], floors.slabs.ends[passage.index()]);
            let higher = usize::from(walkway.ends[1].y >= walkway.ends[0].y);
            let is_needed = |end: usize| match walkway.kind {
                PassageKind::Aisle => end == higher && mouths[1 - end].is_none(),
                PassageKind::Exit => end == 0,
                PassageKind::Vomitory | PassageKind::Stairs => true,
            };
            let loose = (0..2).filter(|&end| mouths[end].is_none() && is_needed(end));
            faults.extend(loose.map(|end| match meets[end] {
                Some(_) => Fault::BlockedEnd { passage, end },
                None => Fault::DeadEnd { passage, end },
            }));
        }
        faults
    }

    /// Whether a row faces up its stand or, on a level floor, away from the focus.
    fn faces_away(&self, row: usize, focus: Vec3) -> bool {
        let middle = |row: &Row| self.in_line(row.seats.start.midpoint(row.seats.end));
        let section = &self.sections[self.rows[row].section.index()];
        let seat = middle(&self.rows[row]);
        let neighbours = self.rows[row.saturating_sub(1)..].iter().take(3);
        let mut walkways = neighbours.map(|other| middle(other).position - seat.position);
        let step =
            walkways.find(|walkway| walkway.y.abs() > 0.05 && walkway.length() < 2.0 * Row::DEPTH);
        // A standing floor may well cover the middle of the field, and face a stage.
        if step.is_none() && section.accommodation == Accommodation::Terrace {
            return false;
        }
        let ahead = step.map_or(focus - seat.position, |walkway| walkway * -walkway.y);
        plan::forward(seat.yaw).dot(ahead.xz().normalize_or_zero()) < -SIDE_ON
    }
}

/// The first corner of an edge that crosses another. An outline that only touches itself, as a
/// ring's does at its seam, encloses just the area that it runs round.
fn crossing_edge(concourse: &Concourse) -> Option<usize> {
    let outline = concourse.plan();
    let perimeter: f32 = plan::edges(&outline).map(|[a, b]| a.distance(b)).sum();
    let excess = (Region::of([&outline]).area() - plan::signed_area(&outline).abs()).abs();
    if excess < SEAM_AREA + 1e-3 * perimeter {
        return None;
    }
    let edges: Vec<[Vec2; 2]> = plan::edges(&outline).collect();
    let crosses = |&first: &usize| {
        let apart = &edges[(first + 2).min(edges.len())..edges.len() - usize::from(first == 0)];
        apart.iter().any(|&other| plan::crossing(edges[first], other).is_some())
    };
    Some((0..edges.len()).find(crosses).unwrap_or(0))
}
