//! A batch's output buffer.

use bytemuck::Zeroable;

use super::block::LANES;
use crate::record::Record;

/// It is never cleared: the sweep writes what changes in every frame, and identities that are
/// still there from the buffer's last use, two ticks ago, are left.
#[derive(Debug, Default)]
pub struct Records {
    buffer: Vec<Record>,
    len: usize,
    intact: bool,
}

impl Records {
    pub fn with_capacity(records: usize) -> Self {
        Self { buffer: Vec::with_capacity(records + LANES), len: 0, intact: false }
    }

    /// Starts a tick. `same_zones` says whether the zones that wrote it last write it again.
    pub fn restart(&mut self, same_zones: bool) {
        (self.len, self.intact) = (0, self.intact && same_zones);
    }

    /// Ends a tick.
    pub fn seal(&mut self) {
        self.intact = true;
    }

    /// Whether each section's records are as it left them two ticks ago.
    pub fn is_intact(&self) -> bool {
        self.intact
    }

    pub fn as_slice(&self) -> &[Record] {
        &self.buffer[..self.len]
    }

    /// For the host's patches.
    pub fn as_mut_slice(&mut self) -> &mut [Record] {
        self.intact = false;
        &mut self.buffer[..self.len]
    }

    /// For patches to a zone that is told to write all its identities again.
    pub fn as_mut_slice_kept_intact(&mut self) -> &mut [Record] {
        &mut self.buffer[..self.len]
    }

    /// Room for whole blocks, of which `kept` records count.
    pub(super) fn append(&mut self, kept: usize) -> &mut [[Record; LANES]] {
        let (start, end) = (self.len, self.len + kept.next_multiple_of(LANES));
        if self.buffer.len() < end {
            self.buffer.resize(end, Record::zeroed());
        }
        self.len += kept;
        self.buffer[start..end].as_chunks_mut().0
    }
}
