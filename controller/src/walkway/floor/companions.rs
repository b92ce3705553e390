//! Companions keep together: whoever is ahead dawdles, and the others take the way that they take.

use crate::walking::{FloorStage, Goal, OnFloor, Target, Walker};

/// Whoever leads by the first of these, in metres, starts to dawdle, and by the second does so fully.
const LEAD: [f32; 2] = [1.2, 3.0];
const MOST_DAWDLE: f32 = 0.5;
/// Someone is catching up if they walk at this share of their own speed.
const COMING: f32 = 0.75;
/// Those who are farther apart than this have lost each other.
const IN_TOUCH: f32 = 12.0;

/// Each walker's party and slot. It is kept only for its memory.
#[derive(Clone)]
pub struct Parties(Vec<(u32, usize)>);

impl Parties {
    pub fn with_room(walkers: usize) -> Self {
        Self(Vec::with_capacity(walkers))
    }

    /// `rank` gives the metres that the walker in a slot has yet to go, or 0 if that is not known.
    pub fn keep_together(&mut self, walkers: &mut [Walker<OnFloor>], rank: impl Fn(usize) -> f32) {
        self.0.clear();
        for (slot, walker) in walkers.iter_mut().enumerate() {
            walker.company.dawdle = 0.0;
            let is_free = walker.state.stage == FloorStage::Free && !walker.orders.directed;
            self.0.extend(walker.company.party.filter(|_| is_free).map(|party| (party, slot)));
        }
        self.0.sort_unstable();
        for party in self.0.chunk_by(|a, b| a.0 == b.0) {
            for (&(_, slot), &(_, other)) in
                party.iter().flat_map(|a| party.iter().map(move |b| (a, b)))
            {
                let Ok([walker, companion]) = walkers.get_disjoint_mut([slot, other]) else {
                    continue;
                };
                let way = companion.point() - walker.point();
                if way.length() > IN_TOUCH || walker.errand.goal != companion.errand.goal {
                    continue;
                }
                walker.company.is_on_the_right = walker.stride.facing.perp_dot(way) > 0.0;
                let is_ahead = rank(slot) > 0.0 && (rank(other) == 0.0 || rank(slot) < rank(other));
                // Waiting for someone who is held up in a throng would only hold it up more.
                let is_coming = companion.velocity.length() > COMING * companion.free_speed;
                if is_ahead && walker.stride.facing.dot(way) < 0.0 {
                    let share = ((way.length() - LEAD[0]) / (LEAD[1] - LEAD[0])).clamp(0.0, 1.0);
                    walker.company.dawdle =
                        walker.company.dawdle.max(MOST_DAWDLE * share * f32::from(is_coming));
                    lead(walker, companion);
                }
            }
        }
    }
}

fn lead(leader: &Walker<OnFloor>, follower: &mut Walker<OnFloor>) {
    let OnFloor { target, beyond, .. } = leader.state;
    // Each has a door of their own to go home by.
    let is_shared = matches!(leader.errand.goal, Goal::Street | Goal::Concession);
    let leads_on = matches!(target, Target::Portal(index) if follower.state.came_by != Some(index));
    if is_shared && leads_on && follower.state.target != target {
        follower.state = OnFloor { target, beyond, turn: None, ..follower.state };
    }
}
