//! Fills in the records of a run of ids, for a host that takes all of them in every frame.

use bytemuck::Zeroable;
use stadium_profiling::profile;

use crate::bounds::Bounds;
use crate::frame::{GROUP, RecordPart};
use crate::instructions::Dispatcher;
use crate::prefetch::{PREFETCHED_CHANGES, prefetch};
use crate::record::{Flags, Record, SpectatorId};
use crate::state::simd::{Block, Evaluation, LANES};
use crate::state::{Environment, Identity, TimedState};
use crate::view::View;

/// A group that is out of view is evaluated once in this many ticks.
const THINNED_TICKS: u32 = 11;
/// A group this close to the view counts as in it, so that a pan seldom finds one behind.
const MARGIN: f32 = 2.0;
const NOT_WALKING: u32 = u32::MAX;

#[derive(Clone)]
struct Group {
    /// Round every seat that its people have been in.
    bounds: Bounds,
    /// The turn in which each buffer last got it.
    turns: [u32; 2],
}

#[derive(Clone)]
pub struct Evaluator {
    pub index: usize,
    /// It writes the frames' two buffers in turn, and leaves in each the identities that still hold.
    pub part: RecordPart,
    pub view: Option<View>,
    first: usize,
    len: usize,
    blocks: Vec<Block>,
    groups: Vec<Group>,
    walkers: Vec<TimedState>,
    /// By slot.
    places_among_walkers: Vec<u32>,
    /// Indices into the frame's changes.
    own_changes: Vec<u32>,
    /// Those that changed in the last frame, and in this one.
    identities: [Vec<Identity>; 2],
}

impl Evaluator {
    #[expect(clippy::vec_box, reason = "they travel")]
    pub fn all(people: usize, count: usize) -> Vec<Box<Self>> {
        let share = people.div_ceil(count).next_multiple_of(GROUP);
        let evaluator = |index: usize| {
            let first = (index * share).min(people);
            let len = share.min(people - first);
            Box::new(Self {
                index,
                part: RecordPart::default(),
                view: None,
                first,
                len,
                blocks: vec![Block::zeroed(); len.div_ceil(LANES)],
                groups: vec![Group { bounds: Bounds::EMPTY, turns: [0; 2] }; len.div_ceil(GROUP)],
                walkers: Vec::with_capacity(len / 16),
                places_among_walkers: vec![NOT_WALKING; len],
                own_changes: Vec::with_capacity(len),
                identities: [(); 2].map(|()| Vec::with_capacity(len)),
            })
        };
        (0..count).map(evaluator).collect()
    }

    /// Tells each evaluator which of a frame's changes are its own.
    pub fn deal(all: &mut [Box<Self>], changes: &[TimedState]) {
        all.iter_mut().for_each(|it| it.own_changes.clear());
        let share = all[0].len as u32;
        for (index, state) in (0..).zip(changes) {
            all[(state.id().0 / share) as usize].own_changes.push(index);
        }
    }

    pub fn run(
        &mut self,
        changes: &[TimedState],
        environment: &Environment,
        dispatcher: Dispatcher,
    ) {
        profile!("records");
        if self.part.records.is_empty() {
            let absent = |id| Record {
                id: SpectatorId(id as u32),
                flags: Flags::ABSENT,
                ..Record::default()
            };
            let ids = self.first..self.first + self.len.next_multiple_of(LANES);
            self.part = RecordPart {
                first: self.first,
                len: self.len,
                records: ids.map(absent).collect(),
                ..Default::default()
            };
        }
        self.take_in(changes, environment);
        self.evaluate_blocks(environment, dispatcher);
        // Now, since that has brought the records into the cache.
        for identity in self.identities.iter().flatten() {
            identity.write_to(&mut self.part.records[identity.id.index() - self.first]);
        }
        for walker in &self.walkers {
            let record = &mut self.part.records[walker.id().index() - self.first];
            match self.view {
                Some(_) => *record = walker.record(environment),
                None => walker.identity_after(environment, 0.0).write_to(record),
            }
        }
    }

    fn take_in(&mut self, changes: &[TimedState], environment: &Environment) {
        self.identities.swap(0, 1);
        let [last, now] = &mut self.identities;
        now.clear();
        // A jump shows for one frame, so both buffers need each identity again from the first on.
        if let Some(first) = last.iter().position(|it| it.flags.contains(Flags::TELEPORTED)) {
            last[first..].iter_mut().for_each(|it| it.flags.set(Flags::TELEPORTED, false));
            now.extend_from_slice(&last[first..]);
        }
        let slot_of = |state: &TimedState| state.id().index() - self.first;
        for (turn, &index) in self.own_changes.iter().enumerate() {
            let later =
                |turns: usize| Some(&changes[*self.own_changes.get(turn + turns)? as usize]);
            later(PREFETCHED_CHANGES).into_iter().for_each(prefetch);
            if let Some(slot) = later(PREFETCHED_CHANGES / 2).map(slot_of) {
                prefetch(&self.blocks[slot / LANES]);
                prefetch(&self.places_among_walkers[slot]);
            }
            let state = &changes[index as usize];
            let slot = slot_of(state);
            let place = &mut self.places_among_walkers[slot];
            match (*place, state.is_on_foot()) {
                (NOT_WALKING, true) => {
                    *place = self.walkers.len() as u32;
                    self.walkers.push(*state);
                }
                (place, true) => self.walkers[place as usize] = *state,
                (NOT_WALKING, false) => {}
                (_, false) => {
                    let place = std::mem::replace(place, NOT_WALKING);
                    self.walkers.swap_remove(place as usize);
                    if let Some(moved) = self.walkers.get(place as usize) {
                        self.places_among_walkers[moved.id().index() - self.first] = place;
                    }
                }
            }
            if !state.is_on_foot() {
                now.push(Identity { flags: state.flags(environment), ..state.identity });
            }
            if state.is_present() {
                self.blocks[slot / LANES].set(slot % LANES, state);
            }
            if state.is_seated() {
                let bounds = &mut self.groups[slot / GROUP].bounds;
                *bounds = bounds.union(Bounds::point(state.identity.position));
            }
        }
    }

    fn evaluate_blocks(&mut self, environment: &Environment, dispatcher: Dispatcher) {
        let records = self.part.records.as_chunks_mut().0;
        self.part.stale_groups.clear();
        let Some(view) = &self.view else {
            return dispatcher.run(Evaluation { environment, blocks: &self.blocks, records });
        };
        let runs = self.blocks.chunks(GROUP / LANES).zip(records.chunks_mut(GROUP / LANES));
        for (index, (group, (blocks, records))) in self.groups.iter_mut().zip(runs).enumerate() {
            let turn = environment.constants.tick.wrapping_add(index as u32) / THINNED_TICKS + 1;
            let is_its_turn = group.turns[0] != turn;
            group.turns = [group.turns[1], turn];
            let near = Bounds { min: group.bounds.min - MARGIN, max: group.bounds.max + MARGIN };
            if is_its_turn || view.depth(near).is_some() {
                dispatcher.run(Evaluation { environment, blocks, records });
            } else {
                self.part.stale_groups.push((index * GROUP, group.bounds));
            }
        }
    }
}
