//! What walking adds to the messages, snapshots and output of zones.

use std::sync::Arc;

use glam::Vec2;

use super::grid::Mover;
use super::{Walker, WayId};
use crate::order::Order;
use crate::people::Lifted;
use crate::record::{Flags, SpectatorId};

/// Which way the crowd as a whole is going. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gates {
    Unopened,
    Open { since: f64 },
    Leaving { since: f64 },
}

impl Default for Gates {
    fn default() -> Self {
        Self::Open { since: f64::NEG_INFINITY }
    }
}

impl Gates {
    pub fn are_leaving(self) -> bool {
        matches!(self, Self::Leaving { .. })
    }
}

/// A whole person, between two zones.
#[derive(Clone, Copy, Debug)]
pub struct Traveller {
    pub walker: Walker,
    pub body: Lifted,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a box would allocate for each handover")]
pub enum Note {
    /// The zone that gets this owns the person from now on.
    Handover(Traveller),
    /// To a section: the owner of this seat has left the venue.
    Gone { seat: u32 },
    /// To a section: someone has left a row by this door.
    Cleared { door: u32 },
    /// To a section: someone is about to pass this seat.
    Tuck { seat: u32 },
    /// To a section: a vendor is coming to this door.
    Hawk { door: u32 },
    /// To a section: the vendor has served this seat.
    Served { seat: u32 },
    /// To an aisle: this seat wants the vendor.
    Call { id: SpectatorId, seat: u32, position: Vec2 },
    /// To a passage: people are waiting to walk toward this end.
    Knock { toward: usize, people: u32 },
    /// To an exit and the router.
    Gate { exit: WayId, open: bool },
    /// To every zone: these people, in order, are back in their seats. Those who have none are
    /// out of sight for a while.
    Recall { people: Arc<[SpectatorId]>, seconds: f32 },
    /// To every way: the host's orders for those of these people, in order, who are there.
    Orders(Arc<[(SpectatorId, Order)]>),
}

/// What a way shows its neighbours and the router.
#[derive(Debug, Default)]
pub struct WayView {
    /// When `border` was true.
    pub time: f64,
    /// The walkers near its portals.
    pub border: Vec<Mover>,
    /// The lanes that take people toward each end, as bits.
    pub open_lanes: [u32; 2],
    /// The seconds lost to crowding at each of its portals.
    pub delays: Vec<f32>,
    /// The seconds in the shortest line at its stands.
    pub wait: f32,
    /// The people outside an exit who wait to come in.
    pub backlog: usize,
    /// Whether it is an exit that has been closed.
    pub closed: bool,
}

impl WayView {
    /// Reuses its own buffers, and makes them as big as the other's.
    pub fn copy_from(&mut self, other: &Self) {
        self.border.clear();
        self.border.reserve(other.border.capacity());
        self.border.extend_from_slice(&other.border);
        self.delays.clone_from(&other.delays);
        (self.time, self.open_lanes) = (other.time, other.open_lanes);
        (self.wait, self.backlog, self.closed) = (other.wait, other.backlog, other.closed);
    }
}

/// The people who are not in their seats, in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WalkingCounts {
    /// Spectators and pedestrians on the move, those in line at a stand included.
    pub walking: u32,
    /// Those of them who are in line.
    pub queueing: u32,
    /// Spectators on their feet in the rows and aisles, before any staged cut.
    pub among_seats: u32,
    /// Vendors and guards.
    pub staff: u32,
    /// How often anyone has been stuck and squeezed past, since the start.
    pub squeezes: u32,
}

impl WalkingCounts {
    /// The counts of one person with these flags.
    pub(crate) fn of(flags: Flags) -> Self {
        let is = |flag| flags.contains(flag) && !flags.contains(Flags::ABSENT);
        let walking = (is(Flags::WALKING) || is(Flags::QUEUEING)) && !is(Flags::STAFF);
        let (queueing, staff) = (is(Flags::QUEUEING).into(), is(Flags::STAFF).into());
        Self { walking: walking.into(), queueing, staff, ..Self::default() }
    }

    pub(crate) fn leave_out(&mut self, flags: Flags) {
        let person = Self::of(flags);
        self.walking -= person.walking;
        self.queueing -= person.queueing;
        self.staff -= person.staff;
    }
}

impl std::ops::AddAssign for WalkingCounts {
    fn add_assign(&mut self, other: Self) {
        self.walking += other.walking;
        self.queueing += other.queueing;
        self.among_seats += other.among_seats;
        self.staff += other.staff;
        self.squeezes += other.squeezes;
    }
}
