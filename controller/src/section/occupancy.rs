//! Where the owner of each seat is.

use std::ops::Index;

use crate::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupancy {
    Free,
    Here,
    /// On a walkway.
    Away,
    Outside,
    /// Outside, and not to be let in again.
    SentAway,
}

/// By slot, with a count of each kind.
#[derive(Clone)]
pub struct Seats {
    slots: Vec<Occupancy>,
    counts: [u8; 5],
}

impl Seats {
    pub fn free(slots: usize) -> Self {
        Self { slots: vec![Occupancy::Free; slots], counts: [slots as u8, 0, 0, 0, 0] }
    }

    pub fn set(&mut self, slot: usize, occupancy: Occupancy) {
        self.counts[std::mem::replace(&mut self.slots[slot], occupancy) as usize] -= 1;
        self.counts[occupancy as usize] += 1;
    }

    pub fn count(&self, occupancy: Occupancy) -> u32 {
        self.counts[occupancy as usize].into()
    }

    /// The first such slot, from a random one on.
    pub fn any(&self, occupancy: Occupancy, random: &mut Random) -> Option<usize> {
        let (count, start) = (self.slots.len(), random.below(self.slots.len()));
        (start..count).chain(0..start).find(|&slot| self.slots[slot] == occupancy)
    }
}

impl Index<usize> for Seats {
    type Output = Occupancy;

    fn index(&self, slot: usize) -> &Occupancy {
        &self.slots[slot]
    }
}
