//! People who are away from their seats. `README.md`, beside this file, says how the parts fit.

mod floor;
mod gait;
mod grid;
mod itinerary;
mod network;
mod note;
pub mod open_floor;
mod passage;
mod roster;
mod router;
mod steering;
#[cfg(test)]
mod tests;
pub mod trials;
mod visit;
mod walker;
mod zone;

use std::sync::{Arc, OnceLock};

pub use gait::Gaits;
use network::Signposts;
pub use network::{Costs, Network, Stand, WayId};
pub use note::{Gates, Note, Traveller, WalkingCounts, WayView};
pub use roster::{Pedestrian, Roster};
pub use visit::Visit;
pub use walker::{Goal, Stage, Walker};

use crate::catalogue::Catalogue;
use crate::error::Error;
use crate::navigation::Floors;
use crate::venue::Venue;
use crate::zones::{Context, Snapshot, Zone, ZoneId};

/// The wait at a portal past which nobody else is let in at the gates nearby.
const JAM_SECONDS: f32 = 40.0;

/// What all walkers share. It never changes.
pub struct Walking {
    pub venue: Arc<Venue>,
    pub network: Network,
    /// By model. Someone whose model cannot stand and walk stays in their seat.
    pub gaits: Vec<Option<Gaits>>,
    avoidance: bool,
    /// By passage.
    signposts: Vec<Signposts>,
    /// By way. See [`Self::route`].
    routes: Vec<OnceLock<Vec<f32>>>,
    costs_when_empty: Costs,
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
            signposts: Signposts::all(&network, &costs_when_empty),
            routes: network.ways().map(|_| OnceLock::new()).collect(),
            venue,
            network,
            avoidance,
            costs_when_empty,
            floors,
        })
    }

    /// The zones that follow the sections: one for each way, and then the router.
    pub fn zones(self: &Arc<Self>, roster: Roster, catalogue: &Catalogue) -> Vec<Box<dyn Zone>> {
        let walkway = |way| zone::Walkway::new(Arc::clone(self), way);
        let mut walkways: Vec<_> = self.network.ways().map(walkway).collect();
        for (way, walker, identity) in roster.people {
            walkways[way.index()].enlist(walker, identity, catalogue);
        }
        let router: Box<dyn Zone> = Box::new(router::Router::new(Arc::clone(self)));
        walkways.into_iter().map(|zone| Box::new(zone) as Box<dyn Zone>).chain([router]).collect()
    }

    pub fn zone(&self, way: WayId) -> ZoneId {
        ZoneId(self.venue.sections.len() as u32 + way.0)
    }

    pub fn router(&self) -> ZoneId {
        self.zone(WayId(self.network.ways().len() as u32))
    }

    /// The zone of the section behind a door.
    fn section_zone(&self, door: u32) -> ZoneId {
        ZoneId(self.venue.rows[self.network.doors[door as usize].row].section.0)
    }

    /// The costs in the router's snapshot, once it has published any.
    fn costs<'a>(&'a self, router: &'a Snapshot) -> &'a Costs {
        if router.costs.to_exit.is_empty() { &self.costs_when_empty } else { &router.costs }
    }

    /// The door that is nearest to a seat of a row, if the row has one.
    pub fn nearest_door(&self, row: usize, seat: usize) -> Option<u32> {
        let distance = |door: &u32| self.network.doors[*door as usize].seat.abs_diff(seat);
        self.network.row_doors[row].into_iter().flatten().min_by_key(distance)
    }

    /// The exit by which those who use a door come in.
    pub fn gate(&self, door: u32) -> Option<WayId> {
        self.signposts[self.network.doors[door as usize].aisle.index()].gate
    }

    /// Their own gate, or else the nearest that is open and leads to their aisle.
    pub fn open_gate(&self, door: u32, is_open: impl Fn(WayId) -> bool) -> Option<WayId> {
        let own = self.gate(door)?;
        if is_open(own) {
            return Some(own);
        }
        let route = self.route(self.network.doors[door as usize].aisle);
        let open = self.venue.exits().map(|(exit, _)| WayId(exit.0)).filter(|&it| is_open(it));
        let ways_in =
            open.flat_map(|exit| self.network.portals_of(exit).map(move |p| (exit, route[p])));
        ways_in.filter(|it| it.1.is_finite()).min_by_key(|it| it.1.to_bits()).map(|it| it.0)
    }

    /// Whether people queue for long on a floor that one of these passages opens onto. More who
    /// came in would only crush them.
    pub fn is_jammed(&self, passages: [WayId; 2], context: &Context) -> bool {
        let mouths = passages.into_iter().flat_map(|way| self.network.portals_of(way));
        let mut floors = mouths.map(|portal| self.zone(self.network.portals[portal].to));
        floors.any(|floor| {
            context.snapshot(floor).way.delays.iter().any(|&delay| delay > JAM_SECONDS)
        })
    }

    /// The seats from which no exit can be reached.
    pub fn unreachable_seats(&self) -> impl Iterator<Item = usize> {
        let rows = self.venue.rows.iter().zip(&self.network.row_doors);
        rows.filter(|(_, doors)| **doors == [None; 2]).flat_map(|(row, _)| row.seats.clone())
    }
}
