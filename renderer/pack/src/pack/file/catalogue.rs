//! A pack's catalogue alone, for a host that only simulates.

use std::io::Read;

use stadium_controller::Catalogue;

use super::{Malformed, Pack, PackFault};

impl Pack {
    /// Reads only the catalogue of a pack of `length` bytes. It checks the whole file's checksum, but
    /// keeps none of the tables and starts no threads.
    pub fn read_catalogue(from: impl Read, length: u64) -> Result<Catalogue, PackFault> {
        const PIECE: u64 = 256 << 10;
        let mut input = Self::open(from, length)?;
        let json: Vec<u8> = input.section()?;
        while let rest @ 1.. = input.left.saturating_sub(size_of::<u64>() as u64) {
            input.rows::<u8>(rest.min(PIECE))?;
        }
        input.check_sum()?;
        Ok(parse(&json)?)
    }
}

pub(super) fn parse(json: &[u8]) -> Result<Catalogue, Malformed> {
    serde_json::from_slice(json)
        .map_err(|error| Malformed(format!("its catalogue cannot be read: {error}")))
}
