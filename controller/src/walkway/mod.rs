//! The zone of one walkway. It owns the walkers there, steps them at a fixed rate and hands them on.
//! `README.md`, beside this file, says how the parts fit.

mod floor;
mod orders;
mod passage;
mod skip;

use std::sync::Arc;

use glam::Vec3;
use stadium_profiling::profile;

use crate::behaviour::News;
use crate::catalogue::{FaceId, Posture};
use crate::gaze::GazeTarget;
use crate::ids::{WalkwayId, ZoneId};
use crate::navigation::{Network, Portal, SIGHT};
use crate::prefetch::{prefetch, prefetch_bytes};
use crate::random::Random;
use crate::state::{Body, Clock, Gaze, TimedState};
use crate::walking::grid::{Agent, Grid, Kind};
use crate::walking::steering::{STEP, STEP_TICKS, Steering};
use crate::walking::{
    Departure, InPassage, Role, Spawn, State, Traveller, Walker, Walking, Whereabouts,
};
use crate::zone::{Context, Depth, Message, NEVER, RoundKind, Scratch, WalkwayView, Zone};

/// A play this exciting turns heads, each after a delay of its own and for this long.
const BIG_PLAY: f32 = 0.4;
const GLANCE_DELAY: [f32; 2] = [0.2, 1.0];
const GLANCE_SECONDS: f32 = 2.5;
/// The processor finds the rest of a longer list by itself.
const PREFETCHED_WALKERS: usize = 8;
const PREFETCHED_PORTALS: usize = 4;

/// One zone for each walkway, in order, with the people who start there.
pub fn zones(
    walking: &Arc<Walking>,
    mut spawns: Vec<Spawn>,
    context: &mut Context,
) -> Vec<Box<dyn Zone>> {
    spawns.sort_by_key(|spawn| spawn.walkway);
    let mut rest = &spawns[..];
    let zone = |id: WalkwayId| -> Box<dyn Zone> {
        let own = rest.split_off(..rest.partition_point(|it| it.walkway == id)).unwrap_or_default();
        match walking.network.area(id) {
            Some(_) => Box::new(Walkway::<floor::Floor>::new(walking, id, own, context)),
            None => Box::new(Walkway::<passage::PassageModel>::new(walking, id, own, context)),
        }
    };
    walking.network.walkways().map(zone).collect()
}

/// How people move on one kind of walkway.
trait MovementModel: Clone + Send + 'static {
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
    steering: &'a mut Steering,
    view: &'a mut WalkwayView,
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
            self.grid.add(Agent { position, kind: Kind::Ghost, ..*agent });
        }
        beyond.open_lanes
    }
}

/// What every step reads comes first.
#[derive(Clone)]
#[repr(C)]
struct Walkway<M: MovementModel> {
    walkers: Vec<Walker<M::State>>,
    /// In the order of `walkers`.
    states: Vec<TimedState>,
    id: WalkwayId,
    /// Whether its neighbours have yet to be shown its view, and whether it needs a step even if empty.
    is_unpublished: bool,
    needs_a_step: bool,
    is_aisle: bool,
    walking: Arc<Walking>,
    view: WalkwayView,
    last_big_play: f64,
    /// Of the view that it published last, if that had nobody at its borders.
    published: Option<u64>,
    model: M,
}

impl<M: MovementModel> Walkway<M> {
    fn new(walking: &Arc<Walking>, id: WalkwayId, spawns: &[Spawn], context: &mut Context) -> Self {
        let (network, room) = (&walking.network, M::room(&walking.network, id));
        let view = WalkwayView {
            border: Vec::with_capacity(room),
            delays: vec![0.0; network.portals_of(id).len()],
            ..WalkwayView::default()
        };
        context.world.snapshots.reserve(walking.zone(id), &view);
        let mut walkway = Self {
            walkers: Vec::with_capacity(room),
            states: Vec::with_capacity(room),
            id,
            is_unpublished: false,
            needs_a_step: true,
            is_aisle: network.corridor(id).is_some_and(|corridor| !corridor.doors.is_empty()),
            walking: Arc::clone(walking),
            view,
            last_big_play: f64::NEG_INFINITY,
            published: None,
            model: M::new(network, id),
        };
        let catalogue = &context.at.reactions.catalogue;
        for &Spawn { mut walker, identity, .. } in spawns {
            let Some(gaits) = &walking.gaits[identity.model.index()] else { continue };
            let mut state = TimedState::absent(identity.id);
            state.edit(&context.round.environment, |body| {
                body.identity = identity;
                let rate = catalogue.motions[gaits.idle.index()].seconds.recip();
                body.play(gaits.idle, Clock::looping(walker.random.unit(), rate), 0.0);
                let rate = catalogue.faces[0].seconds.recip();
                body.show_face(FaceId(0), Clock::looping(walker.random.unit(), rate), 0.0);
            });
            walkway.welcome(Traveller { walker, body: state }, context);
        }
        context.output.changes.extend(&walkway.states);
        walkway
    }

    fn welcome(&mut self, Traveller { walker, body: mut state }: Traveller, context: &Context) {
        let mut walker =
            walker.with(M::State::of(walker.state).expect("the sender knows the kind of walkway"));
        if walker.departure.take().is_some() {
            self.view.border.push(walker.agent(0.0));
            self.is_unpublished = true;
        } else {
            walker.moved_at = context.round.tick as u32;
            state.edit(&context.round.environment, |body| {
                walker.take_over(body);
                walker.show(body, self.is_aisle);
                body.set_eye_height(context.at.eye_height(body.identity.model, Posture::Standing));
                body.look(glance(false));
                body.set_sympathy(0.0);
            });
        }
        self.walkers.push(walker);
        self.states.push(state);
    }

    /// Walkways step at ticks of their own, which spreads the work over the frames.
    fn ticks_since_its_step(&self, tick: u64) -> u64 {
        (tick + u64::from(self.id.0)) % STEP_TICKS
    }

    fn step(&mut self, context: &mut Context) {
        profile!("walking step");
        let (at, tick) = (context.at, context.round.tick);
        self.view.border.clear();
        (self.view.time, self.is_unpublished, self.needs_a_step) = (at.time, true, false);
        for (walker, state) in self.walkers.iter_mut().zip(&self.states) {
            prefetch_bytes(&raw const self.walking.gaits[state.identity.model.index()], 1);
            walker.catch_up(tick);
            context.output.squeezes += u32::from(walker.run_timers(at.conditions.gates));
        }
        let mut scratch = context.scratch.take().unwrap_or_default();
        let (walking, Scratch { grid, steering }, view) =
            (&*self.walking, &mut *scratch, &mut self.view);
        let mut step =
            StepContext { walking, walkway: self.id, context, time: at.time, grid, steering, view };
        self.model.step(&mut self.walkers, &mut step);
        context.scratch = Some(scratch);
        self.animate(context);
    }

    fn animate(&mut self, context: &Context) {
        let since_big_play = (context.at.time - self.last_big_play) as f32;
        for (walker, state) in self.walkers.iter_mut().zip(&mut self.states) {
            let Some(gaits) = &self.walking.gaits[state.identity.model.index()] else { continue };
            let glances = since_big_play < GLANCE_DELAY[1] + GLANCE_SECONDS && {
                let delay = Random::new(1, walker.id.0.into()).between(GLANCE_DELAY);
                (delay..delay + GLANCE_SECONDS).contains(&since_big_play)
            };
            if glances == state.is_watching()
                && walker.is_as_shown(state, gaits, context.at.reactions)
            {
                continue;
            }
            let (environment, is_moving) =
                (&context.round.environment, walker.velocity != Vec3::ZERO);
            let mut animate = |body: &mut Body| {
                if !glances && walker.wants_a_pastime() {
                    walker.pass_time(body, gaits, &context.at);
                }
                walker.animate(body, gaits, context.at.reactions);
                walker.show(body, self.is_aisle);
                if glances != body.is_watching() {
                    body.look(glance(glances));
                }
            };
            if is_moving {
                animate(&mut state.rewrite(environment));
            } else {
                state.edit(environment, animate);
            }
        }
    }

    /// Sends on those who have left. Their state goes on showing them until the next zone changes it.
    fn hand_over(&mut self, context: &mut Context) {
        let (walking, is_tick) = (&*self.walking, matches!(context.round.kind, RoundKind::Tick));
        for slot in (0..self.walkers.len()).rev() {
            let Some(departure) = self.walkers[slot].departure else { continue };
            let (mut walker, mut body) =
                (self.walkers.swap_remove(slot), self.states.swap_remove(slot));
            let portal = |index: u32| &walking.network.portals[index as usize];
            let home = || walking.section_of(walker.ticketed_seat());
            let is_stepping = is_tick && body.is_present();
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
                Departure::Seat => (home(), Whereabouts::Passage(InPassage::default())),
                Departure::Street if walker.role == Role::Spectator && is_stepping => {
                    let (home, walker) =
                        (home(), walker.with(Whereabouts::Passage(InPassage::default())));
                    context.send(home, Message::WalkedOut(Traveller { walker, body }));
                    continue;
                }
                Departure::Street => {
                    let (person, for_good) = (walker.id, walker.orders.sent_away);
                    body.edit(&context.round.environment, |body| body.leave(for_good));
                    context.output.changes.push(body);
                    if walker.role == Role::Spectator {
                        context.send(home(), Message::Gone { person, for_good });
                    }
                    continue;
                }
            };
            context.send(zone, Message::Handover(Traveller { walker: walker.with(state), body }));
        }
    }
}

impl<M: MovementModel> Zone for Walkway<M> {
    fn prefetch(&self, depth: Depth, context: &Context) {
        let (network, snapshots) = (&self.walking.network, &context.world.snapshots);
        match depth {
            Depth::Lists => {
                let first = ..self.walkers.len().min(PREFETCHED_WALKERS);
                prefetch(&self.walkers[first]);
                prefetch(&self.states[first]);
                prefetch_bytes(self.view.border.as_ptr(), 1);
                prefetch(&*self.view.delays);
                network.prefetch(self.id);
                snapshots.prefetch(self.walking.zone(self.id));
            }
            Depth::People => {
                self.model.prefetch(network);
                if !self.view.border.is_empty() {
                    let beyond = network.portals[network.portals_of(self.id)].iter();
                    beyond
                        .take(PREFETCHED_PORTALS)
                        .for_each(|it| snapshots.prefetch(self.walking.zone(it.to)));
                }
            }
        }
    }

    fn receive(&mut self, message: &Message, context: &mut Context) {
        match message {
            Message::News { news: News::Play { play, importance, .. }, .. }
                if play.excitement * importance >= BIG_PLAY =>
            {
                self.last_big_play = context.at.time;
            }
            Message::News { .. } => {}
            Message::Handover(traveller) => self.welcome(*traveller, context),
            _ => {
                self.model.receive(message);
                self.needs_a_step = true;
            }
        }
    }

    fn run(&mut self, context: &mut Context) -> u64 {
        let round = context.round;
        let is_busy =
            |it: &Self| it.needs_a_step || !it.walkers.is_empty() || !it.model.is_at_rest();
        match &round.kind {
            RoundKind::Tick if self.ticks_since_its_step(round.tick) == 0 && is_busy(self) => {
                self.step(context)
            }
            RoundKind::Commands(commands) => self.obey(commands, context),
            RoundKind::Skip(_) => self.skip(context),
            RoundKind::Tick | RoundKind::Events => {}
        }
        let changed = self.states.iter().filter(|state| state.changed_at(round.tick));
        context.output.changes.extend(changed);
        // Once the last walker has gone, one more step shows the walkway empty.
        self.needs_a_step |= !self.walkers.is_empty();
        self.hand_over(context);
        if std::mem::take(&mut self.is_unpublished) {
            let digest = self.view.digest();
            if std::mem::replace(&mut self.published, digest) != digest || digest.is_none() {
                context.publish(|snapshot| snapshot.walkway.copy_from(&self.view));
            }
        }
        if is_busy(self) {
            round.tick + STEP_TICKS - self.ticks_since_its_step(round.tick)
        } else {
            NEVER
        }
    }

    fn copy(&self) -> Box<dyn Zone> {
        Box::new(self.clone())
    }
}

fn glance(at_the_play: bool) -> Gaze {
    let (follow, pitch) = if at_the_play { (0.9, 0.0) } else { (0.0, -0.08) };
    Gaze { target: GazeTarget::Ball, follow, offset: [0.0, pitch], rate: 5.0 }
}
