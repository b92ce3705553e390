//! People who are away from their seats: their state, their steering and their gait.

mod errand;
mod gait;
mod gaits;
pub mod grid;
mod itinerary;
mod pastime;
mod patience;
mod roster;
mod spots;
mod states;
pub mod steering;
mod turn;
mod walker;

use std::sync::{Arc, OnceLock};

pub use errand::{Errand, Goal};
pub use gait::{Flight, Gait, OnSteps, Stride};
pub use gaits::Gaits;
pub use patience::SQUEEZE_SPEED;
pub use roster::{Pedestrian, Roster, Spawn};
pub use spots::MOUTH_CLEARANCE;
pub use states::{
    Across, FloorStage, InPassage, LaneStage, OnFloor, State, Target, WalkerActivity, Whereabouts,
};
pub use turn::Turn;
pub use walker::{Departure, Role, Traveller, Walker};

use crate::catalogue::{Catalogue, ModelId};
use crate::error::Error;
use crate::ids::{SeatId, WalkwayId, ZoneId};
use crate::navigation::{Costs, Floors, LocalRoutes, Network};
use crate::venue::Venue;

/// What all walkers share. It never changes.
pub struct Walking {
    pub venue: Arc<Venue>,
    pub network: Network,
    /// By model. Someone whose model cannot stand and walk stays in their seat.
    pub gaits: Vec<Option<Gaits>>,
    pub avoidance: bool,
    /// The height of the lowest row, which no street is taken to be above.
    pub lowest_floor: f32,
    /// By passage.
    local_routes: Vec<LocalRoutes>,
    /// By walkway. See [`Self::route`].
    routes: Vec<OnceLock<Vec<f32>>>,
    pub costs_when_empty: Costs,
    floors: Floors,
}

impl Walking {
    pub fn new(venue: Arc<Venue>, catalogue: &Catalogue, avoidance: bool) -> Result<Self, Error> {
        venue.check_walkways()?;
        if let Some(fault) = venue.fatal_faults().next() {
            return Err(Error::Venue(fault.describe(&venue)));
        }
        let floors = Floors::of(&venue);
        let network = Network::new(&venue, &floors);
        let costs_when_empty = Costs::when_empty(&network);
        Ok(Self {
            gaits: catalogue.models.iter().map(|model| Gaits::of(model, catalogue)).collect(),
            local_routes: LocalRoutes::all(&network, &costs_when_empty),
            routes: network.walkways().map(|_| OnceLock::new()).collect(),
            lowest_floor: venue.seats.iter().map(|seat| seat.position.y).fold(f32::MAX, f32::min),
            venue,
            network,
            avoidance,
            costs_when_empty,
            floors,
        })
    }

    pub fn zone(&self, walkway: WalkwayId) -> ZoneId {
        ZoneId(self.venue.sections.len() as u32 + walkway.0)
    }

    pub fn router(&self) -> ZoneId {
        self.zone(WalkwayId(self.network.walkways().len() as u32))
    }

    /// The zone of the section behind a door.
    pub fn section_behind(&self, door: u32) -> ZoneId {
        ZoneId(self.venue.rows[self.network.doors[door as usize].row].section.0)
    }

    pub fn section_of(&self, seat: u32) -> ZoneId {
        ZoneId(self.venue.row_of(SeatId(seat)).map_or(0, |row| row.section.0))
    }

    /// The router's costs, once it has published any.
    pub fn costs<'a>(&'a self, published: &'a Option<Box<Costs>>) -> &'a Costs {
        published.as_deref().unwrap_or(&self.costs_when_empty)
    }

    /// The door by which a seat is left and reached.
    pub fn door_of(&self, seat: usize) -> Option<u32> {
        self.nearest_door(self.venue.rows.partition_point(|row| row.seats.end <= seat), seat)
    }

    /// Whether someone can leave this seat and, if a walkway is given, get to it.
    pub fn can_walk(&self, model: ModelId, seat: usize, to: Option<WalkwayId>) -> bool {
        let Some(door) = self.gaits[model.index()].as_ref().and(self.door_of(seat)) else {
            return false;
        };
        let from = self.network.doors[door as usize].aisle;
        let mut portals = self.network.portals_of(from);
        to.is_none_or(|to| to == from || portals.any(|portal| self.route(to)[portal].is_finite()))
    }

    /// For every portal, the seconds to a walkway. Each table is made when it is first asked for.
    pub fn route(&self, to: WalkwayId) -> &[f32] {
        self.routes[to.index()].get_or_init(|| self.network.seconds_to(to))
    }

    /// The door that is nearest to a seat of a row, if the row has one.
    fn nearest_door(&self, row: usize, seat: usize) -> Option<u32> {
        let distance = |door: &u32| self.network.doors[*door as usize].seat.abs_diff(seat);
        self.network.row_doors[row].into_iter().flatten().min_by_key(distance)
    }

    /// The exit by which those who use a door come in.
    pub fn gate(&self, door: u32) -> Option<WalkwayId> {
        self.local_routes[self.network.doors[door as usize].aisle.index()].gate
    }

    /// Their own gate, or else the nearest that is open and leads to their aisle.
    pub fn open_gate(&self, door: u32, is_open: impl Fn(WalkwayId) -> bool) -> Option<WalkwayId> {
        let own = self.gate(door)?;
        if is_open(own) {
            return Some(own);
        }
        let route = self.route(self.network.doors[door as usize].aisle);
        let open = self.venue.exits().map(|(exit, _)| WalkwayId(exit.0)).filter(|&it| is_open(it));
        let ways_in =
            open.flat_map(|exit| self.network.portals_of(exit).map(move |p| (exit, route[p])));
        ways_in.filter(|it| it.1.is_finite()).min_by_key(|it| it.1.to_bits()).map(|it| it.0)
    }

    /// The seats from which no exit can be reached.
    pub fn unreachable_seats(&self) -> impl Iterator<Item = usize> {
        let rows = self.venue.rows.iter().zip(&self.network.row_doors);
        rows.filter(|(_, doors)| **doors == [None; 2]).flat_map(|(row, _)| row.seats.clone())
    }
}
