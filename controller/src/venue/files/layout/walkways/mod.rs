//! Lays concourses, exits, concessions and posts for a venue that has only seats and aisles.
//!
//! Each aisle gets a piece of floor at its head, which meets those of its neighbours, and every
//! few pieces get stairs to the street. A part is laid only where it clears all that is there.
//! The venue's own check then has the last word, and what it faults is taken away again.

mod clearance;
mod floor;

use std::collections::{BTreeSet, HashMap};

use glam::Vec3Swizzles;

use self::clearance::{Footprint, LEVEL, Obstacles, ROOFED_HEADROOM};
use self::floor::{Floor, Site};
use crate::venue::files::description::{COUNTER_WIDTH, USUAL_WIDTHS};
use crate::venue::treads::{self, Sides, level};
use crate::venue::{Concession, Fault, Passage, PassageKind, Post, Venue, plan};

/// The depth of a concourse, and of the landing of a box.
const DEPTHS: [f32; 2] = [6.0, 3.0];
const EXIT_WIDTHS: [f32; 3] = [USUAL_WIDTHS[PassageKind::Exit as usize], 2.4, 1.2];
const BOX_AISLE_WIDTHS: [f32; 2] = [1.2, 0.7];
/// A row is an aisle's last if its back is this near to the aisle's head.
const LAST_ROW_REACH: f32 = 0.6;
const BOOTH_DEPTH: f32 = 3.0;
const SHORTEST_COUNTER: f32 = 2.0;
/// An exit's run for each metre that it falls, and the least run.
const STAIR_RUN: f32 = 1.9;
const SHORTEST_EXIT: f32 = 4.0;
/// These bound the work. Past the first nothing is laid, and past the others rows have no way out.
const MOST_AISLES: usize = 20_000;
const MOST_RESCUES: usize = 2000;
const HIGHEST_EXIT: f32 = 400.0;
/// Taking a part away can leave another at fault.
const PRUNINGS: usize = 4;

/// The venue must have no walkways but aisles. It is left as it was if no exit can be laid.
pub fn lay(venue: &mut Venue, ground: f32) {
    let aisles = venue.passages.len();
    if aisles > MOST_AISLES {
        return;
    }
    let mut planner = Planner::new(venue, ground);
    planner.lay_floors();
    planner.lay_exits();
    planner.lay_concessions();
    let is_sound = match planner.prune() {
        Some(shut_in) if !shut_in.is_empty() => {
            planner.rescue(&shut_in);
            planner.prune().is_some()
        }
        shut_in => shut_in.is_some(),
    };
    if !is_sound || venue.exits().next().is_none() {
        venue.passages.truncate(aisles);
        (venue.concourses, venue.concessions, venue.posts) = Default::default();
    }
}

/// How long an exit is on the plan.
pub fn exit_run(fall: f32) -> f32 {
    (fall.abs() * STAIR_RUN).max(SHORTEST_EXIT)
}

struct Planner<'a> {
    venue: &'a mut Venue,
    ground: f32,
    obstacles: Obstacles,
    /// By row: the aisle at each end.
    row_aisles: Vec<[Option<usize>; 2]>,
    /// These are by aisle, for the aisles that the venue came with.
    floors: Vec<Option<Floor>>,
    /// The aisles whose floors adjoin its own.
    neighbours: Vec<Vec<usize>>,
    has_exit: Vec<bool>,
}

impl<'a> Planner<'a> {
    fn new(venue: &'a mut Venue, ground: f32) -> Self {
        let (sides, aisles) = (Sides::new(&venue.passages), venue.passages.len());
        let ends = venue.rows.iter().map(|row| treads::ends(&venue.seats[row.seats.clone()]));
        let row_aisles = ends.map(|ends| ends.map(|(seat, out)| sides.beside(seat, out))).collect();
        Self {
            obstacles: Obstacles::of(venue),
            venue,
            ground,
            row_aisles,
            floors: Vec::new(),
            neighbours: vec![Vec::new(); aisles],
            has_exit: vec![false; aisles],
        }
    }

    fn lay_floors(&mut self) {
        let mut last_rows = vec![Vec::new(); self.neighbours.len()];
        for (index, (row, aisles)) in self.venue.rows.iter().zip(&self.row_aisles).enumerate() {
            for (end, aisle) in aisles.iter().enumerate() {
                let Some(aisle) = *aisle else { continue };
                let passage = &self.venue.passages[aisle];
                let short = (passage.ends[1] - row.tread[3 - end]).xz().dot(passage.direction());
                if short.abs() < LAST_ROW_REACH {
                    last_rows[aisle].push((index, end));
                }
            }
        }
        // The first floor that reaches the middle of each row.
        let mut claims: HashMap<usize, (usize, f32)> = HashMap::new();
        for (aisle, rows) in last_rows.iter().enumerate() {
            let narrow = || Floor::at(&self.venue.passages[aisle], aisle, 1);
            let mut wide = narrow();
            rows.iter().for_each(|&(row, end)| wide.follow(self.venue, &self.venue.rows[row], end));
            let fit = |floor: Floor| floor.fitted(DEPTHS[0], self.ground, &self.obstacles);
            let wide = fit(wide);
            for (floor, &(row, _)) in
                wide.iter().flat_map(|it| rows.iter().map(move |row| (it, row)))
            {
                let (other, height) = *claims.entry(row).or_insert((aisle, floor.height));
                if other != aisle && (height - floor.height).abs() <= LEVEL {
                    self.neighbours[aisle].push(other);
                    self.neighbours[other].push(aisle);
                }
            }
            let floor = wide.or_else(|| fit(narrow()));
            floor.iter().for_each(|floor| self.add_floor(floor));
            self.floors.push(floor);
        }
    }

    /// No aisle is more than two from an exit, where there is room.
    fn lay_exits(&mut self) {
        for aisle in 0..self.floors.len() {
            let is_served = (self.neighbours[aisle].iter())
                .flat_map(|next| self.neighbours[*next].iter().chain([next]))
                .any(|&other| self.has_exit[other]);
            let floor = self.floors[aisle].as_ref().filter(|_| !is_served);
            let Some(floor) = floor else { continue };
            // At the end of a stand, the wall behind the aisle is too short for a wide exit.
            let gateway = floor.gateway();
            let wider =
                floor.longest_wall().filter(|wall| gateway.width < wall.width.min(EXIT_WIDTHS[0]));
            let exit = wider.into_iter().chain([gateway]).find_map(|site| self.exit(floor, site));
            let Some(exit) = exit else { continue };
            if floor.is_roomy() {
                let (inward, side) = (-exit.direction(), exit.direction().perp());
                let position = exit.ends[0] + level(inward * 0.4 + side * (exit.width / 2.0 + 0.7));
                self.venue.posts.push(Post::new(position, plan::yaw_of(inward)));
            }
            self.add_passage(exit, aisle);
            self.has_exit[aisle] = true;
        }
    }

    /// On floors that have no exit, and never on two that adjoin.
    fn lay_concessions(&mut self) {
        let mut has_one = vec![false; self.floors.len()];
        for floor in self.floors.iter().flatten().filter(|floor| floor.is_roomy()) {
            let Some(Site { point, outward, width }) = floor.longest_wall() else { continue };
            let (aisle, width) = (floor.aisle, COUNTER_WIDTH.min(width - 0.5));
            let (half, back) = (outward.perp() * width / 2.0, outward * BOOTH_DEPTH);
            let corners = [-half, half, half + back, back - half].map(|corner| point + corner);
            let booth = Footprint::level(corners, floor.height, ROOFED_HEADROOM, Some(aisle));
            has_one[aisle] = width >= SHORTEST_COUNTER
                && !self.has_exit[aisle]
                && !self.neighbours[aisle].iter().any(|&next| has_one[next])
                && self.obstacles.have_room_for(&booth);
            if has_one[aisle] {
                let position = plan::at_height(point, floor.height);
                self.venue.concessions.push(Concession::new(
                    position,
                    plan::yaw_of(-outward),
                    width,
                ));
                self.obstacles.add(booth);
            }
        }
    }

    /// Tries harder for rows that still have no way out.
    fn rescue(&mut self, rows: &[usize]) {
        let mut outcomes: HashMap<usize, bool> = HashMap::new();
        let mut owners = self.floors.len()..self.floors.len() + MOST_RESCUES;
        for &row in rows {
            let mut aisles = self.row_aisles[row].into_iter().flatten();
            if self.row_aisles[row] == [None; 2] {
                owners.next().into_iter().for_each(|owner| self.rescue_box(row, owner));
            } else if !aisles.clone().any(|aisle| outcomes.get(&aisle) == Some(&true)) {
                aisles.any(|it| *outcomes.entry(it).or_insert_with(|| self.rescue_aisle(it)));
            }
        }
    }

    /// An exit through any wall of its floor, or else from a landing at its foot.
    fn rescue_aisle(&mut self, aisle: usize) -> bool {
        if let Some(exit) = self.floors[aisle].as_ref().and_then(|floor| self.any_exit(floor)) {
            self.add_passage(exit, aisle);
            return true;
        }
        self.add_way_out(Floor::at(&self.venue.passages[aisle], aisle, 0))
    }

    /// A row with no aisle gets one that is as long as the row is deep, with its own way out.
    fn rescue_box(&mut self, row: usize, owner: usize) {
        let row = &self.venue.rows[row];
        let (tread, deck) = (row.tread, self.venue.sections[row.section.index()].level);
        let ends = treads::ends(&self.venue.seats[row.seats.clone()]);
        for (width, end) in BOX_AISLE_WIDTHS.into_iter().flat_map(|it| [(it, 0), (it, 1)]) {
            let line =
                [end, 3 - end].map(|corner| tread[corner] + level(ends[end].1) * width / 2.0);
            let aisle = Passage { level: deck, ..Passage::new(PassageKind::Aisle, line, width) };
            if self.obstacles.have_room_for(&Footprint::passage(&aisle, owner))
                && [1, 0].into_iter().any(|end| self.add_way_out(Floor::at(&aisle, owner, end)))
            {
                return self.add_passage(aisle, owner);
            }
        }
    }

    /// Adds a landing and its exit, or neither. Says which.
    fn add_way_out(&mut self, landing: Floor) -> bool {
        let Some(floor) = landing.fitted(DEPTHS[1], self.ground, &self.obstacles) else {
            return false;
        };
        let Some(exit) = self.any_exit(&floor) else { return false };
        self.add_floor(&floor);
        self.add_passage(exit, floor.aisle);
        true
    }

    fn any_exit(&self, floor: &Floor) -> Option<Passage> {
        [floor.gateway()].into_iter().chain(floor.sides()).find_map(|site| self.exit(floor, site))
    }

    /// The widest exit that there is room for.
    fn exit(&self, floor: &Floor, site: Site) -> Option<Passage> {
        let fall = Some(floor.height - self.ground).filter(|&fall| fall <= HIGHEST_EXIT)?;
        let street = plan::at_height(site.point + site.outward * exit_run(fall), self.ground);
        let ends = [plan::at_height(site.point, floor.height), street];
        let narrowest = EXIT_WIDTHS[EXIT_WIDTHS.len() - 1];
        let widths = EXIT_WIDTHS.into_iter().filter(|&width| width <= site.width.max(narrowest));
        widths
            .map(|width| Passage {
                level: floor.level,
                ..Passage::new(PassageKind::Exit, ends, width)
            })
            .find(|exit| self.obstacles.have_room_for(&Footprint::passage(exit, floor.aisle)))
    }

    fn add_floor(&mut self, floor: &Floor) {
        floor.footprints().for_each(|footprint| self.obstacles.add(footprint));
        self.venue.concourses.push(floor.concourse());
    }

    fn add_passage(&mut self, passage: Passage, owner: usize) {
        self.obstacles.add(Footprint::passage(&passage, owner));
        self.venue.passages.push(passage);
    }

    /// Takes away whatever was laid and is at fault. Returns the rows with no way out, or none if
    /// the venue is past a limit or cannot be walked.
    fn prune(&mut self) -> Option<Vec<usize>> {
        for _ in 0..PRUNINGS {
            let (faults, mut shut_in) = (self.venue.faults().ok()?, Vec::new());
            let [mut passages, mut concourses, mut concessions, mut posts] =
                [(); 4].map(|()| BTreeSet::new());
            for &fault in &faults {
                match fault {
                    Fault::NoWayOut { row } => shut_in.push(row),
                    Fault::FacingAway { .. } => {}
                    Fault::DeadEnd { passage, .. }
                    | Fault::BlockedEnd { passage, .. }
                    | Fault::PassageOverSeats { passage, .. } => {
                        passages
                            .extend(Some(passage.index()).filter(|&it| it >= self.floors.len()));
                    }
                    Fault::CrossedOutline { concourse, .. }
                    | Fault::ConcourseOverSeats { concourse, .. } => {
                        _ = concourses.insert(concourse)
                    }
                    Fault::StrayConcession { concession } | Fault::NoRoomToQueue { concession } => {
                        _ = concessions.insert(concession)
                    }
                    Fault::StrayPost { post } | Fault::NoRoomForGuard { post } => {
                        _ = posts.insert(post)
                    }
                }
            }
            remove(&mut self.venue.passages, &passages);
            remove(&mut self.venue.concourses, &concourses);
            remove(&mut self.venue.concessions, &concessions);
            remove(&mut self.venue.posts, &posts);
            if passages.is_empty() && concourses.is_empty() {
                return (!faults.iter().any(|fault| fault.is_fatal())).then_some(shut_in);
            }
        }
        None
    }
}

fn remove<T>(parts: &mut Vec<T>, indices: &BTreeSet<usize>) {
    let mut index = 0..;
    parts.retain(|_| index.next().is_some_and(|index| !indices.contains(&index)));
}
