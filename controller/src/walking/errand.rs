//! Where a walker is going, and what the host has told them.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Walker, Walking};
use crate::catalogue::MotionId;
use crate::ids::WalkwayId;
use crate::navigation::Costs;
use crate::order::Destination;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// Whichever concession is quickest.
    Concession,
    /// Their seat, or a vendor's aisle.
    Home,
    /// Whichever exit is quickest.
    #[default]
    Street,
    Exit(WalkwayId),
    /// The spot of their [`WalkOrders`], on this floor.
    Spot(WalkwayId),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Errand {
    pub goal: Goal,
    /// The seat that they go back to, and the door that leads to it.
    pub seat: u32,
    pub home_door: u32,
    pub carrying: bool,
    /// Whether a cup is passing over a counter, to them or from them.
    pub is_handing: bool,
    /// Whether they may be farther from their goal than its local routes reach.
    pub far_afield: bool,
}

impl Errand {
    pub fn home_aisle(&self, walking: &Walking) -> WalkwayId {
        walking.network.doors[self.home_door as usize].aisle
    }

    /// The seconds to the goal from a portal.
    pub fn cost(&self, portal: usize, walking: &Walking, costs: &Costs) -> f32 {
        let goal = match self.goal {
            Goal::Concession => return costs.to_concession[portal],
            Goal::Street => return costs.to_exit[portal],
            Goal::Spot(floor) => return walking.route(floor)[portal],
            Goal::Home => self.home_aisle(walking),
            Goal::Exit(exit) => exit,
        };
        if self.far_afield {
            return walking.route(goal)[portal];
        }
        walking.local_routes[goal.index()].cost(portal).unwrap_or(f32::INFINITY)
    }
}

/// What a walker carries of the host's orders.
#[derive(Clone, Copy, Debug, Default)]
pub struct WalkOrders {
    /// Whether the host has had a say in this walk.
    pub directed: bool,
    /// A goal and a seat that they take up on the next floor or at a seat, since lanes are one-way.
    pub next: Option<Goal>,
    pub next_seat: Option<u32>,
    /// Where [`Goal::Spot`] is.
    pub spot: Vec3,
    /// From 0 to 1, when they settle for where they are.
    pub impatience: f32,
    /// What they play there.
    pub pose: Option<MotionId>,
    /// Whether they keep their seat once they are in it, even when everyone leaves.
    pub stays: bool,
    /// Whether they stay out once they are out.
    pub sent_away: bool,
}

impl WalkOrders {
    /// Replaces the orders so far. A new seat stays theirs whatever follows.
    pub fn send_to(&mut self, destination: Destination, walking: &Walking) {
        let mut new = Self { directed: true, next_seat: self.next_seat, ..Self::default() };
        new.next = match destination {
            Destination::Concession => Some(Goal::Concession),
            Destination::Seat => Some(Goal::Home),
            Destination::Exit => {
                new.sent_away = true;
                Some(Goal::Street)
            }
            Destination::Point(point) => {
                new.spot = point;
                walking.floor_at(point).map(Goal::Spot)
            }
            Destination::NewSeat(seat) => {
                (new.next_seat, new.stays) = (Some(seat.0), true);
                Some(Goal::Home)
            }
        };
        *self = new;
    }

    pub fn spot_on_plan(&self) -> Vec2 {
        self.spot.xz()
    }
}

impl<S> Walker<S> {
    /// Makes a new goal and seat their own. Says whether there was any.
    pub fn take_up_orders(&mut self, walking: &Walking) -> bool {
        let Some(goal) = self.orders.next.take() else { return false };
        (self.errand.goal, self.errand.far_afield) = (goal, true);
        if let Some(seat) = self.orders.next_seat.take() {
            let home_door = walking.door_of(seat as usize).unwrap_or(self.errand.home_door);
            self.errand = Errand { seat, home_door, ..self.errand };
        }
        true
    }

    /// The seat that is theirs, even if they have yet to make for it.
    pub fn ticketed_seat(&self) -> u32 {
        self.orders.next_seat.unwrap_or(self.errand.seat)
    }
}
