//! A zone's people, and the sweep that advances all of them every frame.

mod block;
mod body;
mod instructions;
mod records;
mod sweep_scalar;
mod sweep_simd;
#[cfg(test)]
mod tests;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

pub use block::Step;
use block::{Block, LANES};
pub use body::{Body, BodyState, Clock, Gaze};
pub use instructions::{InstructionSet, Kernel, Sweeper};
pub use records::Records;

use crate::catalogue::{ModelId, MotionId, PatternId, PropSet};
use crate::prefetch::prefetch;
use crate::record::{Flags, Record, SpectatorId};
use stadium_profiling::profile;

/// The state and the output that the sweep touches for one person.
pub const SWEPT_BYTES: usize = size_of::<Block>() / LANES + size_of::<Record>();

/// The first 32 bytes of a [`Record`], which only decisions change.
#[repr(C, align(32))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Identity {
    pub position: Vec3,
    pub id: SpectatorId,
    pub yaw: u16,
    pub model: ModelId,
    pub body: [MotionId; 2],
    pub props: PropSet,
    pub palette: u8,
    pub pattern: PatternId,
    pub card: [u8; 3],
    pub flags: Flags,
}

/// People by slot. Lanes past the last slot are swept too, and are all zero so that they add nothing.
#[derive(Debug, Default)]
pub struct People {
    blocks: Vec<Block>,
    identities: Vec<[Identity; LANES]>,
    len: usize,
    /// A bit for each block, modulo 32, whose identities may have changed: since the last sweep,
    /// and before it.
    changed: [u32; 2],
}

impl People {
    pub fn with_capacity(people: usize) -> Self {
        let blocks = people.div_ceil(LANES);
        Self {
            blocks: Vec::with_capacity(blocks),
            identities: Vec::with_capacity(blocks),
            ..Self::default()
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Adds someone in the last slot, with stopped clocks.
    pub fn push(&mut self, identity: Identity) -> Body<'_> {
        if self.len.is_multiple_of(LANES) {
            self.blocks.push(Block::zeroed());
            self.identities.push(Zeroable::zeroed());
        }
        self.len += 1;
        let mut body = self.body(self.len - 1);
        body.restore(&BodyState::zeroed());
        *body.identity = identity;
        body
    }

    /// Takes someone out, and moves the last person to their slot.
    pub fn swap_remove(&mut self, slot: usize) -> BodyState {
        let (removed, last) = (self.body(slot).state(), self.body(self.len - 1).state());
        self.body(slot).restore(&last);
        self.body(self.len - 1).restore(&BodyState::zeroed());
        self.len -= 1;
        self.blocks.truncate(self.len.div_ceil(LANES));
        self.identities.truncate(self.blocks.len());
        removed
    }

    /// Asks for the blocks that the sweep starts with. It asks for the others itself.
    pub fn prefetch_start(&self) {
        prefetch(&self.blocks[..self.blocks.len().min(sweep_simd::PREFETCH_BLOCKS)]);
    }

    /// Asks for all that [`Self::body`] reaches.
    pub fn prefetch_body(&self, slot: usize) {
        prefetch(&self.blocks[slot / LANES]);
        prefetch(&self.identities[slot / LANES]);
    }

    pub fn identities(&self) -> &[Identity] {
        &self.identities.as_flattened()[..self.len]
    }

    pub fn body(&mut self, slot: usize) -> Body<'_> {
        let (block, lane) = (slot / LANES, slot % LANES);
        self.changed[0] |= 1 << (block % 32);
        Body { block: &mut self.blocks[block], lane, identity: &mut self.identities[block][lane] }
    }

    /// Has the next sweep write every identity, for a zone whose records move or were patched.
    pub fn mark_all_changed(&mut self) {
        self.changed[0] = u32::MAX;
    }

    /// Advances everyone and appends their records.
    /// Returns the summed excitement of home fans and of away fans.
    pub fn sweep(&mut self, sweeper: Sweeper, step: &Step, out: &mut Records) -> [f32; 2] {
        profile!("sweep");
        let (intact, records) = (out.is_intact(), out.append(self.len));
        let sums = sweeper.sweep(step, &mut self.blocks, records);
        self.write_identities(intact, records.as_flattened_mut());
        sums.map(|lanes| lanes.iter().sum())
    }

    /// Takes their place in the output without advancing anyone.
    pub fn skip(&mut self, out: &mut Records) {
        self.write_identities(out.is_intact(), out.append(self.len).as_flattened_mut());
    }

    /// Advances everyone outside a tick, and brings their records up to date if there are any.
    pub fn catch_up(&mut self, sweeper: Sweeper, step: &Step, records: &mut [Record]) {
        const AT_ONCE: usize = 5;
        let mut shown = records.chunks_mut(AT_ONCE * LANES);
        let mut scratch = [[Record::zeroed(); LANES]; AT_ONCE];
        for blocks in self.blocks.chunks_mut(AT_ONCE) {
            let shown = shown.next().unwrap_or_default();
            scratch.as_flattened_mut()[..shown.len()].copy_from_slice(shown);
            sweeper.sweep(step, blocks, &mut scratch);
            shown.copy_from_slice(&scratch.as_flattened()[..shown.len()]);
        }
    }

    fn write_identities(&mut self, intact: bool, records: &mut [Record]) {
        let [newly, before] = self.changed;
        self.changed = [0, newly];
        let mut write = |slots: std::ops::Range<usize>| {
            for (record, identity) in
                records[slots.clone()].iter_mut().zip(&self.identities()[slots])
            {
                let identity = bytemuck::bytes_of(identity);
                bytemuck::bytes_of_mut(record)[..identity.len()].copy_from_slice(identity);
            }
        };
        let mut blocks = newly | before;
        if !intact || blocks == u32::MAX || self.blocks.len() > 32 {
            return write(0..self.len);
        }
        while blocks != 0 {
            let first = blocks.trailing_zeros() as usize * LANES;
            write(first.min(self.len)..(first + LANES).min(self.len));
            blocks &= blocks - 1;
        }
    }
}
