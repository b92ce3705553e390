//! The zone of one way. It owns the walkers there, steps them at a fixed rate and hands them on.

use std::sync::Arc;

use stadium_profiling::profile;

use super::floor::Floor;
use super::grid::{Grid, Kind, Mover, SIGHT};
use super::network::Portal;
use super::passage::Lanes;
use super::steering::STEP;
use super::walker::{Departure, Goal, Role, Stage};
use super::{Note, Traveller, Walker, Walking, WalkingCounts, WayId, WayView};
use crate::behaviour::Situated;
use crate::catalogue::{Catalogue, FaceId, PropSet};
use crate::event::GazeTarget;
use crate::order::Order;
use crate::people::{Clock, Gaze, Identity, People};
use crate::prefetch::{prefetch, prefetch_bytes};
use crate::random::Random;
use crate::record::{Flags, SpectatorId};
use crate::zones::{Context, Lead, Message, News, Output, Tick, Zone, ZoneId};

/// Walkers cover no more time than this in one tick, however long it is.
const LONGEST_TICK_SECONDS: f32 = 1.0;
/// A play this exciting turns heads, each after a delay of its own and for this long.
const BIG_PLAY: f32 = 0.4;
const GLANCE_DELAY: [f32; 2] = [0.2, 1.0];
const GLANCE_SECONDS: f32 = 2.5;
/// The processor finds the rest of a longer list by itself.
const PREFETCHED_WALKERS: usize = 8;

enum Shape {
    Floor(Floor),
    Lanes(Lanes),
}

/// What one step of a way reads and writes, beside its walkers.
pub struct Scene<'a, 'b> {
    pub walking: &'a Walking,
    pub context: &'a mut Context<'b>,
    pub way: WayId,
    pub time: f64,
    pub grid: &'a mut Grid,
    pub view: &'a mut WayView,
    pub squeezes: &'a mut u32,
}

impl Scene<'_, '_> {
    pub fn send(&mut self, zone: ZoneId, note: Note) {
        self.context.send(zone, Message::Walking(note));
    }

    /// Sends a note to the section behind a door.
    pub fn tell_section(&mut self, door: u32, note: Note) {
        self.send(self.walking.section_zone(door), note);
    }

    /// Adds those beyond a portal to the grid, and returns the lanes that are open there.
    pub fn look_through(&mut self, portal: &Portal) -> [u32; 2] {
        let beyond = &self.context.snapshot(self.walking.zone(portal.to)).way;
        let age = ((self.time - beyond.time) as f32).min(2.0 * STEP);
        for mover in beyond.border.iter().filter(|mover| portal.is_within(SIGHT, mover.position)) {
            let position = mover.position + mover.velocity * age;
            self.grid.add(Mover { position, kind: Kind::Stranger, ..*mover });
        }
        beyond.open_lanes
    }
}

/// What every tick reads comes first.
#[repr(C)]
pub struct Walkway {
    /// Whether it has anything to do. Most ticks of most ways read nothing else.
    awake: bool,
    /// How many of the two snapshots lack the newest view.
    stale: u8,
    is_aisle: bool,
    counts: WalkingCounts,
    until_step: f32,
    /// In the order of `people`.
    walkers: Vec<Walker>,
    people: People,
    recalls: Vec<(Arc<[SpectatorId]>, f32)>,
    orders: Vec<Arc<[(SpectatorId, Order)]>>,
    way: WayId,
    walking: Arc<Walking>,
    view: WayView,
    last_big_play: f64,
    grid: Grid,
    shape: Shape,
}

impl Walkway {
    pub fn new(walking: Arc<Walking>, way: WayId) -> Self {
        let (shape, room) = match walking.network.area(way) {
            Some(area) => (Shape::Floor(Floor::new(&walking.network, way)), Floor::room(area)),
            None => {
                let course = &walking.network.courses[way.index()];
                (Shape::Lanes(Lanes::new(course, way)), Lanes::room(course))
            }
        };
        let view = WayView {
            border: Vec::with_capacity(room),
            delays: vec![0.0; walking.network.portals_of(way).len()],
            ..WayView::default()
        };
        Self {
            awake: true,
            stale: 2,
            is_aisle: walking.network.course(way).is_some_and(|course| !course.doors.is_empty()),
            counts: WalkingCounts::default(),
            // Ways step at times of their own, which spreads the work over the frames.
            until_step: STEP * Random::new(0, way.0.into()).unit(),
            walkers: Vec::with_capacity(room),
            people: People::with_capacity(room),
            shape,
            grid: Grid::with_capacity(2 * room),
            view,
            last_big_play: f64::NEG_INFINITY,
            recalls: Vec::with_capacity(1),
            orders: Vec::new(),
            way,
            walking,
        }
    }

    /// Adds someone who starts here.
    pub fn enlist(&mut self, mut walker: Walker, identity: Identity, catalogue: &Catalogue) {
        let Some(gaits) = &self.walking.gaits[identity.model.index()] else { return };
        let mut body = self.people.push(identity);
        let rate = catalogue.motions[gaits.idle.index()].seconds.recip();
        body.play(gaits.idle, Clock::looping(walker.random.unit(), rate), 0.0);
        let rate = catalogue.faces[0].seconds.recip();
        body.show_face(FaceId(0), Clock::looping(walker.random.unit(), rate), 0.0);
        body.set_excitement(0.0);
        self.walkers.push(walker);
        self.welcome();
    }

    /// Fits in the last walker, who has just come.
    fn welcome(&mut self) {
        let slot = self.walkers.len() - 1;
        let (walker, mut body) = (&mut self.walkers[slot], self.people.body(slot));
        if let Some(Departure::Portal(through)) = walker.departure.take() {
            let admit =
                if matches!(self.shape, Shape::Floor(_)) { Floor::admit } else { Lanes::admit };
            admit(walker, through as usize, &self.walking.network);
            self.view.border.push(walker.mover(0.0));
            self.stale = 2;
        } else {
            body.begin_blending();
            body.look(glance(false));
            body.set_sympathy(0.0);
        }
        body.identity.flags = flags(walker);
        walker.show(&mut body);
        self.counts += WalkingCounts::of(body.identity.flags);
    }

    fn advance(&mut self, context: &mut Context) {
        let seconds = context.tick.step.seconds.min(LONGEST_TICK_SECONDS);
        let mut left = seconds;
        while left > self.until_step {
            self.walkers.iter_mut().for_each(|walker| walker.glide(self.until_step));
            left -= std::mem::replace(&mut self.until_step, STEP);
            self.step(context, context.tick.time + f64::from(seconds - left));
        }
        self.until_step -= left;
        for (slot, walker) in self.walkers.iter_mut().enumerate() {
            walker.glide(left);
            walker.show(&mut self.people.body(slot));
        }
    }

    fn step(&mut self, context: &mut Context, time: f64) {
        profile!("walking step");
        let at = context.situated();
        self.view.border.clear();
        (self.view.time, self.stale) = (time, 2);
        for walker in &mut self.walkers {
            walker.age();
            self.counts.squeezes += u32::from(walker.break_free(at.conditions.gates));
        }
        let (grid, view, squeezes) = (&mut self.grid, &mut self.view, &mut self.counts.squeezes);
        let mut scene =
            Scene { walking: &self.walking, way: self.way, context, time, grid, view, squeezes };
        self.awake = !self.walkers.is_empty();
        match &mut self.shape {
            Shape::Floor(floor) => floor.step(&mut self.walkers, &mut scene),
            Shape::Lanes(lanes) => {
                lanes.step(&mut self.walkers, &mut scene);
                self.awake |= !lanes.is_at_rest();
            }
        }
        self.animate(at, (time - self.last_big_play) as f32);
        self.count();
    }

    fn animate(&mut self, at: Situated, since_big_play: f32) {
        let catalogue = &at.repertoire.catalogue;
        let glancing = since_big_play < GLANCE_DELAY[1] + GLANCE_SECONDS + 2.0 * STEP;
        for (slot, walker) in self.walkers.iter_mut().enumerate() {
            let mut body = self.people.body(slot);
            let Some(gaits) = &self.walking.gaits[body.identity.model.index()] else { continue };
            walker.animate(&mut body, gaits, catalogue);
            let gear = PropSet(body.identity.props.0 & at.repertoire.rain_gear.0);
            body.identity.props = walker.props(gaits, catalogue).with(gear);
            body.identity.flags = flags(walker);
            if glancing {
                let height = catalogue.models[body.identity.model.index()].height;
                body.place(walker.position, walker.stride.yaw, 0.93 * height);
                let delay = Random::new(1, walker.id.0.into()).between(GLANCE_DELAY);
                body.look(glance((delay..delay + GLANCE_SECONDS).contains(&since_big_play)));
            }
        }
    }

    fn count(&mut self) {
        self.counts = WalkingCounts { squeezes: self.counts.squeezes, ..Default::default() };
        for identity in self.people.identities() {
            self.counts += WalkingCounts::of(identity.flags);
        }
    }

    fn remove(&mut self, slot: usize) -> Traveller {
        self.awake = true;
        Traveller { walker: self.walkers.swap_remove(slot), body: self.people.swap_remove(slot) }
    }

    /// Sends on those who have left. They have been drawn in this tick, and the next zone draws them
    /// in the next.
    fn hand_over(&mut self, context: &mut Context) {
        let before = self.walkers.len();
        for slot in (0..before).rev() {
            let Some(departure) = self.walkers[slot].departure else { continue };
            let traveller = self.remove(slot);
            let Walker { role, seat, home_door, .. } = traveller.walker;
            let walking = &self.walking;
            let (zone, note) = match departure {
                Departure::Portal(portal) => (
                    walking.zone(walking.network.portals[portal as usize].to),
                    Note::Handover(traveller),
                ),
                Departure::Seat => (walking.section_zone(home_door), Note::Handover(traveller)),
                Departure::Street if role == Role::Spectator => {
                    (walking.section_zone(home_door), Note::Gone { seat })
                }
                Departure::Street => continue,
            };
            context.send(zone, Message::Walking(note));
        }
        if self.walkers.len() < before {
            self.count();
        }
    }

    fn obey_orders(&mut self, at: Situated) {
        for orders in self.orders.drain(..) {
            for (slot, walker) in self.walkers.iter_mut().enumerate() {
                if let Ok(index) = orders.binary_search_by_key(&walker.id, |order| order.0) {
                    walker.take_order(
                        orders[index].1,
                        &mut self.people.body(slot),
                        &self.walking,
                        at,
                    );
                }
            }
        }
    }

    fn obey_recall(&mut self, people: &[SpectatorId], seconds: f32, context: &mut Context) {
        for slot in (0..self.walkers.len()).rev() {
            let walker = &mut self.walkers[slot];
            if people.binary_search(&walker.id).is_err() {
                continue;
            }
            if walker.role != Role::Spectator {
                walker.hidden = seconds;
                self.people.body(slot).identity.flags = flags(walker);
                continue;
            }
            let Walker { stage, door, .. } = self.remove(slot).walker;
            if stage.is_leaving_a_row() {
                context.send(
                    self.walking.section_zone(door),
                    Message::Walking(Note::Cleared { door }),
                );
            }
        }
        self.count();
    }
}

impl Zone for Walkway {
    fn prefetch(&self, tick: &Tick, lead: Lead) {
        if !self.awake {
            return;
        }
        let steps = tick.step.seconds > self.until_step;
        match lead {
            Lead::TwoZones => {
                prefetch(&self.walkers[..self.walkers.len().min(PREFETCHED_WALKERS)]);
                if !self.walkers.is_empty() {
                    self.people.prefetch_body(0);
                }
                if steps {
                    prefetch(self);
                    self.walking.network.prefetch(self.way);
                }
            }
            Lead::OneZone if steps => {
                self.grid.prefetch();
                prefetch_bytes(self.view.border.as_ptr(), 1);
                prefetch(&*self.view.delays);
                match &self.shape {
                    Shape::Floor(floor) => floor.prefetch(&self.walking.network),
                    Shape::Lanes(lanes) => lanes.prefetch(),
                }
            }
            Lead::OneZone => {}
        }
    }

    fn receive(&mut self, message: &Message, context: &mut Context) {
        match (message, &mut self.shape) {
            (Message::News { news: News::Play { play, importance, .. }, .. }, _) => {
                if play.excitement * importance >= BIG_PLAY {
                    self.last_big_play = context.tick.time;
                }
                return;
            }
            (Message::Walking(Note::Handover(traveller)), _) => {
                self.walkers.push(traveller.walker);
                self.people.push(Identity::default()).restore(&traveller.body);
                self.welcome();
            }
            (Message::Walking(Note::Recall { people, seconds }), _) => {
                self.recalls.push((Arc::clone(people), *seconds));
            }
            (Message::Walking(Note::Orders(orders)), _) => self.orders.push(Arc::clone(orders)),
            (Message::Walking(note), Shape::Lanes(lanes)) => lanes.hear(note),
            _ => return,
        }
        self.awake = true;
    }

    fn tick(&mut self, context: &mut Context, output: &mut Output) {
        if self.awake {
            // After the mail, since some who are recalled may have come with it.
            while let Some((people, seconds)) = self.recalls.pop() {
                self.obey_recall(&people, seconds, context);
            }
            self.obey_orders(context.situated());
            self.advance(context);
            if !self.walkers.is_empty() {
                self.people.mark_all_changed();
                self.people.sweep(context.world.sweeper, &context.tick.step, &mut output.records);
            }
        }
        output.walking += self.counts;
        if self.is_aisle && self.awake {
            output.walking.among_seats +=
                self.walkers.iter().filter(|walker| !walker.is_staff()).count() as u32;
        }
        if self.awake {
            self.hand_over(context);
        }
        if self.stale > 0 {
            self.stale -= 1;
            context.publish().way.copy_from(&self.view);
        }
    }

    fn records(&self) -> usize {
        self.walkers.len()
    }
}

fn flags(walker: &Walker) -> Flags {
    let mut flags = match walker.stage {
        Stage::Outside => Flags::ABSENT,
        Stage::Standing | Stage::Posted => Flags::default(),
        Stage::Queueing { .. } => Flags::QUEUEING,
        _ => Flags::WALKING,
    };
    let goal = walker.visit.next.unwrap_or(walker.goal);
    flags.set(Flags::TO_POINT, matches!(goal, Goal::Spot(_)));
    flags.set(Flags::TO_CONCESSION, goal == Goal::Stand);
    flags.set(
        Flags::TO_EXIT,
        matches!(goal, Goal::Street | Goal::Exit(_)) && walker.stage != Stage::Posted,
    );
    flags.set(Flags::STAFF, walker.is_staff());
    flags.set(Flags::ABSENT, walker.stage == Stage::Outside || walker.hidden > 0.0);
    flags
}

fn glance(at_the_play: bool) -> Gaze {
    let (follow, pitch) = if at_the_play { (0.9, 0.0) } else { (0.0, -0.08) };
    Gaze { target: GazeTarget::Ball, follow, offset: [0.0, pitch], rate: 5.0 }
}
