//! A zone's people, and the sweep that advances all of them every frame.

mod block;
mod body;
mod instructions;
mod sweep_scalar;
mod sweep_simd;
#[cfg(test)]
mod tests;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

pub use block::Step;
use block::{Block, LANES};
pub use body::{Body, Clock, Gaze, Lifted};
pub use instructions::{InstructionSet, Sweeper};

use crate::catalogue::{ModelId, MotionId, PatternId, PropSet};
use crate::profiling::profile;
use crate::record::{Flags, Record, SpectatorId};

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
}

impl People {
    pub fn with_capacity(people: usize) -> Self {
        let blocks = people.div_ceil(LANES);
        Self { blocks: Vec::with_capacity(blocks), identities: Vec::with_capacity(blocks), len: 0 }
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
        let body = self.body(self.len - 1);
        body.block.copy_lane(body.lane, &Block::zeroed(), 0);
        *body.identity = identity;
        body
    }

    /// Takes someone out, and moves the last person to their slot.
    pub fn swap_remove(&mut self, slot: usize) -> Lifted {
        let (removed, last) = (self.body(slot).lift(), self.body(self.len - 1).lift());
        self.body(slot).restore(&last);
        self.body(self.len - 1).restore(&Lifted::zeroed());
        self.len -= 1;
        self.blocks.truncate(self.len.div_ceil(LANES));
        self.identities.truncate(self.blocks.len());
        removed
    }

    pub fn identities(&self) -> &[Identity] {
        &self.identities.as_flattened()[..self.len]
    }

    pub fn body(&mut self, slot: usize) -> Body<'_> {
        let (block, lane) = (slot / LANES, slot % LANES);
        Body { block: &mut self.blocks[block], lane, identity: &mut self.identities[block][lane] }
    }

    /// Advances everyone and appends their records.
    /// Returns the summed excitement of home fans and of away fans.
    pub fn sweep(&mut self, sweeper: Sweeper, step: &Step, out: &mut Records) -> [f32; 2] {
        profile!("sweep");
        let records = out.append(self.len, self.blocks.len() * LANES).as_chunks_mut().0;
        let sums = sweeper.sweep(step, &mut self.blocks, &self.identities, records);
        sums.map(|lanes| lanes.iter().sum())
    }
}

/// A batch's output buffer. It is never cleared, since the sweep writes every byte that is used.
#[derive(Debug, Default)]
pub struct Records {
    buffer: Vec<Record>,
    len: usize,
}

impl Records {
    pub fn with_capacity(records: usize) -> Self {
        Self { buffer: Vec::with_capacity(records + LANES), len: 0 }
    }

    pub fn restart(&mut self) {
        self.len = 0;
    }

    pub fn as_slice(&self) -> &[Record] {
        &self.buffer[..self.len]
    }

    pub fn as_mut_slice(&mut self) -> &mut [Record] {
        &mut self.buffer[..self.len]
    }

    /// Room for whole blocks, of which `kept` records count. The next zone overwrites the rest.
    fn append(&mut self, kept: usize, written: usize) -> &mut [Record] {
        let start = self.len;
        if self.buffer.len() < start + written {
            self.buffer.resize(start + written, Record::zeroed());
        }
        self.len += kept;
        &mut self.buffer[start..start + written]
    }
}
