//! The zone of one walkway. It owns the walkers there, steps them at a fixed rate and hands them on.
//! `README.md`, beside this file, says how the parts fit.

mod floor;
mod orders;
mod passage;

use std::sync::Arc;

use stadium_profiling::profile;

use crate::behaviour::{DecisionContext, News};
use crate::catalogue::{Catalogue, FaceId, PropSet};
use crate::event::GazeTarget;
use crate::ids::{WalkwayId, ZoneId};
use crate::navigation::{Network, Portal, SIGHT};
use crate::people::{Clock, Gaze, Identity, People};
use crate::prefetch::{prefetch, prefetch_bytes};
use crate::random::Random;
use crate::record::Flags;
use crate::walking::grid::{Agent, Grid, Kind};
use crate::walking::steering::STEP;
use crate::walking::{
    Departure, InPassage, Recruit, Role, State, Traveller, Walker, Walking, Whereabouts,
};
use crate::zone::{Context, Message, Output, PrefetchLead, Tick, WalkingCounts, WalkwayView, Zone};

/// Walkers cover no more time than this in one tick, however long it is.
const LONGEST_TICK_SECONDS: f32 = 1.0;
/// A play this exciting turns heads, each after a delay of its own and for this long.
const BIG_PLAY: f32 = 0.4;
const GLANCE_DELAY: [f32; 2] = [0.2, 1.0];
const GLANCE_SECONDS: f32 = 2.5;
/// The processor finds the rest of a longer list by itself.
const PREFETCHED_WALKERS: usize = 8;

/// One zone for each walkway, in order, with the people who start there.
pub fn zones(
    walking: &Arc<Walking>,
    mut recruits: Vec<Recruit>,
    catalogue: &Catalogue,
) -> Vec<Box<dyn Zone>> {
    recruits.sort_by_key(|recruit| recruit.walkway);
    let mut rest = &recruits[..];
    let zone = |id: WalkwayId| -> Box<dyn Zone> {
        let own = rest.split_off(..rest.partition_point(|it| it.walkway == id)).unwrap_or_default();
        match walking.network.area(id) {
            Some(_) => Box::new(Walkway::<floor::Floor>::new(walking, id, own, catalogue)),
            None => Box::new(Walkway::<passage::Lanes>::new(walking, id, own, catalogue)),
        }
    };
    walking.network.walkways().map(zone).collect()
}

/// How people move on one kind of walkway.
trait Rules: Send {
    type State: State;

    fn new(network: &Network, walkway: WalkwayId) -> Self;

    /// The most walkers that it is likely to hold in play. Room for a full egress on every walkway
    /// would be most of the crowd's memory, and would scatter what a frame reads.
    fn room(network: &Network, walkway: WalkwayId) -> usize;

    fn prefetch(&self, network: &Network);

    fn receive(&mut self, _message: &Message) {}

    /// Chooses everyone's velocity.
    fn step(&mut self, walkers: &mut [Walker<Self::State>], step: &mut StepContext);

    /// Whether it has nothing to do while nobody is here.
    fn is_at_rest(&self) -> bool {
        true
    }
}

/// What one step of a walkway reads and writes, beside its walkers.
struct StepContext<'a, 'b> {
    walking: &'a Walking,
    context: &'a mut Context<'b>,
    walkway: WalkwayId,
    time: f64,
    grid: &'a mut Grid,
    view: &'a mut WalkwayView,
    squeezes: &'a mut u32,
}

impl StepContext<'_, '_> {
    fn send(&mut self, zone: ZoneId, message: Message) {
        self.context.send(zone, message);
    }

    /// Sends a message to the section behind a door.
    fn tell_section(&mut self, door: u32, message: Message) {
        self.send(self.walking.section_behind(door), message);
    }

    /// Adds those beyond a portal to the grid, and returns the lanes that are open there.
    fn look_through(&mut self, portal: &Portal) -> [u32; 2] {
        let beyond = &self.context.snapshot(self.walking.zone(portal.to)).walkway;
        let age = ((self.time - beyond.time) as f32).min(2.0 * STEP);
        for agent in beyond.border.iter().filter(|agent| portal.is_within(SIGHT, agent.position)) {
            let position = agent.position + agent.velocity * age;
            self.grid.add(Agent { position, kind: Kind::Stranger, ..*agent });
        }
        beyond.open_lanes
    }
}

/// What every tick reads comes first.
#[repr(C)]
struct Walkway<R: Rules> {
    /// Whether it has anything to do. Most ticks of most walkways read nothing else.
    awake: bool,
    /// How many of the two snapshots lack the newest view.
    stale: u8,
    is_aisle: bool,
    counts: WalkingCounts,
    until_step: f32,
    /// In the order of `people`.
    walkers: Vec<Walker<R::State>>,
    people: People,
    id: WalkwayId,
    walking: Arc<Walking>,
    view: WalkwayView,
    /// Until those who glance at it have looked away.
    last_big_play: Option<f64>,
    grid: Grid,
    rules: R,
}

impl<R: Rules> Walkway<R> {
    fn new(
        walking: &Arc<Walking>,
        id: WalkwayId,
        recruits: &[Recruit],
        catalogue: &Catalogue,
    ) -> Self {
        let (network, room) = (&walking.network, R::room(&walking.network, id));
        let view = WalkwayView {
            border: Vec::with_capacity(room),
            delays: vec![0.0; network.portals_of(id).len()],
            ..WalkwayView::default()
        };
        let mut walkway = Self {
            awake: true,
            stale: 2,
            is_aisle: network.corridor(id).is_some_and(|corridor| !corridor.doors.is_empty()),
            counts: WalkingCounts::default(),
            // Walkways step at times of their own, which spreads the work over the frames.
            until_step: STEP * Random::new(0, id.0.into()).unit(),
            walkers: Vec::with_capacity(room),
            people: People::with_capacity(room),
            rules: R::new(network, id),
            grid: Grid::with_capacity(2 * room),
            view,
            last_big_play: None,
            id,
            walking: Arc::clone(walking),
        };
        for &Recruit { mut walker, identity, .. } in recruits {
            let Some(gaits) = &walking.gaits[identity.model.index()] else { continue };
            let mut body = walkway.people.push(identity);
            let rate = catalogue.motions[gaits.idle.index()].seconds.recip();
            body.play(gaits.idle, Clock::looping(walker.random.unit(), rate), 0.0);
            let rate = catalogue.faces[0].seconds.recip();
            body.show_face(FaceId(0), Clock::looping(walker.random.unit(), rate), 0.0);
            body.set_excitement(0.0);
            walkway.welcome(walker);
        }
        walkway
    }

    /// Takes in a walker, whose body is the last of `people`.
    fn welcome(&mut self, walker: Walker<Whereabouts>) {
        let state = R::State::of(walker.state).expect("the sender knows the kind of walkway");
        let (mut walker, mut body) = (walker.with(state), self.people.body(self.walkers.len()));
        if walker.departure.take().is_some() {
            self.view.border.push(walker.agent(0.0));
            self.stale = 2;
        } else {
            walker.take_over(&mut body);
            body.look(glance(false));
            body.set_sympathy(0.0);
        }
        body.identity.flags = walker.flags();
        walker.show(&mut body);
        self.counts += WalkingCounts::of(body.identity.flags);
        self.walkers.push(walker);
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
        let at = context.decision_context();
        self.view.border.clear();
        (self.view.time, self.stale) = (time, 2);
        for walker in &mut self.walkers {
            self.counts.squeezes += u32::from(walker.age(at.conditions.gates));
        }
        let (grid, view, squeezes) = (&mut self.grid, &mut self.view, &mut self.counts.squeezes);
        let (walking, walkway) = (&*self.walking, self.id);
        let mut step = StepContext { walking, walkway, context, time, grid, view, squeezes };
        self.rules.step(&mut self.walkers, &mut step);
        self.awake = !self.walkers.is_empty() || !self.rules.is_at_rest();
        self.animate(at, time);
        self.count();
    }

    fn animate(&mut self, at: DecisionContext, time: f64) {
        let catalogue = &at.reactions.catalogue;
        let since_big_play = self.last_big_play.map(|play| (time - play) as f32);
        self.last_big_play.take_if(|_| since_big_play > Some(GLANCE_DELAY[1] + GLANCE_SECONDS));
        for (slot, walker) in self.walkers.iter_mut().enumerate() {
            let mut body = self.people.body(slot);
            let Some(gaits) = &self.walking.gaits[body.identity.model.index()] else { continue };
            walker.animate(&mut body, gaits, catalogue);
            let gear = PropSet(body.identity.props.0 & at.reactions.rain_gear.0);
            body.identity.props = walker.props(gaits, catalogue).with(gear);
            body.identity.flags = walker.flags();
            if let Some(seconds) = since_big_play {
                let height = catalogue.models[body.identity.model.index()].height;
                body.place(walker.position, walker.stride.yaw, 0.93 * height);
                let delay = Random::new(1, walker.id.0.into()).between(GLANCE_DELAY);
                body.look(glance((delay..delay + GLANCE_SECONDS).contains(&seconds)));
            }
        }
    }

    fn count(&mut self) {
        self.counts = WalkingCounts { squeezes: self.counts.squeezes, ..Default::default() };
        for identity in self.people.identities() {
            self.counts += WalkingCounts::of(identity.flags);
        }
    }

    fn report(&self, output: &mut Output) {
        if self.is_aisle {
            let spectators = self.walkers.iter().filter(|walker| !walker.is_staff());
            output.walking.among_seats += spectators.count() as u32;
        }
        let bound = self.people.identities().iter().zip(&self.walkers);
        let to_points = bound.filter(|(identity, _)| identity.flags.contains(Flags::TO_POINT));
        output.spots.extend(to_points.map(|(_, walker)| (walker.id, walker.orders.spot)));
    }

    /// Sends on those who have left. They have been drawn in this tick, and the next zone draws them
    /// in the next.
    fn hand_over(&mut self, context: &mut Context) {
        let (before, walking) = (self.walkers.len(), &*self.walking);
        for slot in (0..before).rev() {
            let Some(departure) = self.walkers[slot].departure else { continue };
            let (mut walker, body) =
                (self.walkers.swap_remove(slot), self.people.swap_remove(slot));
            let portal = |index: u32| &walking.network.portals[index as usize];
            let home = walking.section_of(walker.ticketed_seat());
            let (zone, state) = match departure {
                Departure::Floor(index) => {
                    if portal(index).mouth.is_some() {
                        walker.start_stage();
                    }
                    let state = walker.state.onto_floor(index, portal(index));
                    (walking.zone(portal(index).to), Whereabouts::Floor(state))
                }
                Departure::Passage { portal: index, lane } => {
                    walker.start_stage();
                    let state = InPassage::in_lane(lane, u8::from(portal(index).mouth == Some(0)));
                    (walking.zone(portal(index).to), Whereabouts::Passage(state))
                }
                Departure::Seat => (home, Whereabouts::Passage(InPassage::default())),
                Departure::Street => {
                    if walker.role == Role::Spectator {
                        let (person, for_good) = (walker.id, walker.orders.sent_away);
                        context.send(home, Message::Gone { person, for_good });
                    }
                    continue;
                }
            };
            context.send(zone, Message::Handover(Traveller { walker: walker.with(state), body }));
        }
        if self.walkers.len() < before {
            self.count();
        }
    }
}

impl<R: Rules> Zone for Walkway<R> {
    fn prefetch(&self, tick: &Tick, lead: PrefetchLead) {
        if !self.awake {
            return;
        }
        let steps = tick.step.seconds > self.until_step;
        match lead {
            PrefetchLead::TwoZones => {
                prefetch(&self.walkers[..self.walkers.len().min(PREFETCHED_WALKERS)]);
                if !self.walkers.is_empty() {
                    self.people.prefetch_body(0);
                }
                if steps {
                    prefetch(self);
                    self.walking.network.prefetch(self.id);
                }
            }
            PrefetchLead::OneZone if steps => {
                self.grid.prefetch();
                prefetch_bytes(self.view.border.as_ptr(), 1);
                prefetch(&*self.view.delays);
                self.rules.prefetch(&self.walking.network);
            }
            PrefetchLead::OneZone => {}
        }
    }

    fn receive(&mut self, message: &Message, context: &mut Context) {
        match message {
            Message::News { news, .. } => {
                if matches!(news, News::Play { play, importance, .. } if play.excitement * importance >= BIG_PLAY)
                {
                    self.last_big_play = Some(context.tick.time);
                }
                return;
            }
            Message::Handover(traveller) => {
                self.people.push(Identity::default()).restore(&traveller.body);
                self.welcome(traveller.walker);
            }
            _ => self.rules.receive(message),
        }
        self.awake = true;
    }

    fn tick(&mut self, context: &mut Context, output: &mut Output) {
        if self.awake {
            self.obey(context);
            self.advance(context);
            if !self.walkers.is_empty() {
                self.people.mark_all_changed();
                self.people.sweep(context.world.sweeper, &context.tick.step, &mut output.records);
            }
        }
        output.walking += self.counts;
        if self.awake {
            self.report(output);
            self.hand_over(context);
        }
        if self.stale > 0 {
            self.stale -= 1;
            context.publish().walkway.copy_from(&self.view);
        }
    }

    fn records(&self) -> usize {
        self.walkers.len()
    }
}

fn glance(at_the_play: bool) -> Gaze {
    let (follow, pitch) = if at_the_play { (0.9, 0.0) } else { (0.0, -0.08) };
    Gaze { target: GazeTarget::Ball, follow, offset: [0.0, pitch], rate: 5.0 }
}
