//! Walkers whom the host directs: they make for a spot, stay there, and change course when told.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::network::Portal;
use super::steering::STEP;
use super::walker::{Goal, Stage, Target, Walker};
use super::{Network, Walking, WayId};
use crate::behaviour::Situated;
use crate::catalogue::{FaceId, ModelId, MotionId, Posture};
use crate::navigation::ON_MESH;
use crate::order::{Destination, Order};
use crate::people::Body;
use crate::venue::plan;

/// Someone this close to their spot is there.
const THERE: f32 = 0.12;
/// Someone who has been this close for this many seconds is kept from it, and stays where they are.
const NEAR_ENOUGH: [(f32, f32); 2] = [(1.5, 5.0), (6.0, 60.0)];
/// A group stands on a sunflower's spiral of this scale, which leaves room to pass between them.
const SPIRAL_METRES: f32 = 0.55;
const GOLDEN_ANGLE: f32 = 2.399_963;
/// Spots keep this far from a wall, and from the mouth of a passage. The host's own point needs
/// only room for a body.
const CLEARANCE: [f32; 2] = [0.4, 1.3];
const LEAST_CLEARANCE: [f32; 2] = [0.3, 0.3];
const GUARD_CLEARANCE: [f32; 2] = [0.2, 0.7];
/// This many turns of the spiral are tried for each person. Most miss a narrow floor.
const TRIES: usize = 64;
const FACE_FADE_SECONDS: f32 = 0.2;

/// What a walker carries of the host's orders.
#[derive(Clone, Copy, Debug, Default)]
pub struct Visit {
    /// Whether the host has had a say in this walk.
    pub directed: bool,
    /// A goal that they take up on the next concourse or in their seat, since lanes are one-way.
    pub next: Option<Goal>,
    /// Where [`Goal::Spot`] is.
    pub spot: Vec2,
    /// From 0 to 1, when they settle for where they are.
    pub resignation: f32,
    /// What they play there.
    pub pose: Option<MotionId>,
}

impl Walking {
    /// A destination as walkers know it, with its spot. None for one that they do not walk to.
    pub fn goal_of(&self, destination: Destination) -> Option<(Goal, Vec2)> {
        match destination {
            Destination::Concession => Some((Goal::Stand, Vec2::ZERO)),
            Destination::Seat => Some((Goal::Home, Vec2::ZERO)),
            Destination::Exit => Some((Goal::Street, Vec2::ZERO)),
            Destination::Point(point) => Some((Goal::Spot(self.floor_at(point)?), point.xz())),
            Destination::NewSeat(_) => None,
        }
    }

    pub fn floor_at(&self, point: Vec3) -> Option<WayId> {
        Some(self.network.way_of_floor(self.floors.at(point)?))
    }

    /// The door by which a seat is left and reached.
    pub fn door_of(&self, seat: usize) -> Option<u32> {
        self.nearest_door(self.venue.rows.partition_point(|row| row.seats.end <= seat), seat)
    }

    /// Whether someone can leave this seat and, if a way is given, get to it.
    pub fn can_walk(&self, model: ModelId, seat: usize, to: Option<WayId>) -> bool {
        let Some(door) = self.gaits[model.index()].and(self.door_of(seat)) else { return false };
        let from = self.network.doors[door as usize].aisle;
        let mut portals = self.network.portals_of(from);
        to.is_none_or(|to| to == from || portals.any(|portal| self.route(to)[portal].is_finite()))
    }

    /// For every portal, the seconds to a way. Each table is made when it is first asked for.
    pub fn route(&self, to: WayId) -> &[f32] {
        self.routes[to.index()].get_or_init(|| self.network.seconds_to(to))
    }

    /// Places for this many people to stand round a point, nearest first. There may be fewer.
    pub fn spots_round(&self, point: Vec3, people: usize) -> impl Iterator<Item = Vec3> {
        let fits =
            |turn, spot| self.has_room(spot, if turn == 0 { LEAST_CLEARANCE } else { CLEARANCE });
        spiral(point)
            .take(people * TRIES)
            .enumerate()
            .filter(move |it| fits(it.0, it.1))
            .map(|it| it.1)
    }

    /// The nearest place to a post that is on its floor, and blocks no passage if that can be helped.
    pub fn place_for_a_guard(&self, post: Vec3) -> Option<(WayId, Vec3)> {
        let way = self.floor_at(post)?;
        let asked = self.network.floor(way).standing_place(post);
        let fits =
            |&spot: &Vec3| self.floor_at(spot) == Some(way) && self.has_room(spot, GUARD_CLEARANCE);
        Some((way, spiral(asked).take(TRIES).find(fits).unwrap_or(asked)))
    }

    fn has_room(&self, spot: Vec3, clearance: [f32; 2]) -> bool {
        let Some(area) = self.floor_at(spot).map(|way| self.network.floor(way)) else {
            return false;
        };
        area.mesh.locate(spot.xz()).point.distance(spot.xz()) < ON_MESH
            && area.barriers.iter().all(|barrier| {
                let gap = plan::nearest_on(barrier.ends, spot.xz()).distance(spot.xz());
                gap >= clearance[usize::from(!barrier.solid)]
            })
    }
}

/// Points round a centre, nearest first.
fn spiral(centre: Vec3) -> impl Iterator<Item = Vec3> {
    (0..).map(move |turn: u32| {
        let way = plan::forward(turn as f32 * GOLDEN_ANGLE) * (turn as f32).sqrt();
        centre + plan::at_height(way * SPIRAL_METRES, 0.0)
    })
}

impl Walker {
    pub(super) fn take_order(
        &mut self,
        order: Order,
        body: &mut Body,
        walking: &Walking,
        at: Situated,
    ) {
        let is_there = self.stage == Stage::Posted && self.visit.next.is_none();
        let mut show = |face, walker: &mut Self| {
            body.show_face(face, at.face_clock(face, &mut walker.random), FACE_FADE_SECONDS);
        };
        let destination = match order {
            Order::Walk(destination) => destination,
            Order::Resume if self.visit.directed => Destination::Seat,
            Order::Look(point) if is_there => {
                self.stride.facing = point.xz() - self.point();
                return;
            }
            Order::Play(id, face) if is_there => {
                let motion = at.repertoire.motion(id);
                if motion.looping && motion.from == Posture::Standing {
                    self.visit.pose = Some(id);
                    show(face, self);
                }
                return;
            }
            _ => return,
        };
        let Some((goal, spot)) = walking.goal_of(destination) else { return };
        if self.visit.pose.is_some() {
            show(FaceId(0), self);
        }
        self.visit = Visit { directed: true, next: Some(goal), spot, ..Visit::default() };
    }

    /// Before a step on a concourse: takes up a new goal, and heads for a spot that is here.
    pub(super) fn heed_orders(&mut self, here: WayId, network: &Network) {
        if let Some(goal) = self.visit.next.take() {
            (self.goal, self.target, self.came_by) = (goal, Target::Undecided, None);
            self.enter(Stage::Open);
        }
        let (Goal::Spot(floor), Stage::Open) = (self.goal, self.stage) else { return };
        if floor == here {
            (self.target, self.beyond, self.resolve) = (Target::Spot, 0.0, 1.0);
        }
        // They may be kept on the far side of a border that their spot lies at.
        let distance =
            self.position.distance(self.visit.spot.extend(network.floor(floor).height).xzy());
        let near = NEAR_ENOUGH.iter().find(|(reach, _)| distance < *reach);
        self.visit.resignation += near.map_or(0.0, |(_, seconds)| STEP / seconds);
        let blocks = |it: &Portal| it.mouth.is_some() && it.is_within(CLEARANCE[1], self.point());
        let in_a_mouth = || network.portals[network.portals_of(here)].iter().any(blocks);
        let settles = self.visit.resignation > 1.0 && (distance < CLEARANCE[1] || !in_a_mouth());
        if distance < THERE || settles {
            (self.target, self.drive) = (Target::Undecided, Vec2::ZERO);
            self.enter(Stage::Posted);
            self.halt();
        }
    }
}
