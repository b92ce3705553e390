//! The files of replays and saved games.
//!
//! Each is eight bytes that say which it is, a version, a CRC-32 of the rest, and then its content
//! in the postcard format. Numbers in the header are four bytes, lowest first.

use std::io::{self, Read, Write};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::catalogue::Catalogue;
use crate::error::Error;
use crate::replay::{Entry, Replay, flipped};
use crate::saved::{LATEST_SECONDS, MadeFor, SavedGame};
use crate::state::TimedState;
use crate::time::GameTime;
use crate::venue::Venue;

const VERSION: u32 = 1;

struct Kind {
    name: &'static str,
    magic: [u8; 8],
    largest_mib: u64,
}

const REPLAY: Kind =
    Kind { name: "replay", magic: *b"STADRPLY", largest_mib: (Replay::LARGEST_FILE >> 20) as u64 };
const SAVED_GAME: Kind = Kind { name: "saved game", magic: *b"STADSAVE", largest_mib: 64 };

impl Kind {
    fn write(&self, content: &impl Serialize, mut out: impl Write) -> io::Result<()> {
        let bytes = postcard::to_stdvec(content).map_err(io::Error::other)?;
        if bytes.len() as u64 > self.largest_mib << 20 {
            return Err(io::Error::other(self.too_large()));
        }
        let (version, sum) = (VERSION.to_le_bytes(), crc32fast::hash(&bytes).to_le_bytes());
        [&self.magic[..], &version, &sum, &bytes]
            .iter()
            .try_for_each(|part| out.write_all(part))?;
        out.flush()
    }

    fn read<T: DeserializeOwned>(&self, mut from: impl Read) -> Result<T, Error> {
        let mut read = |most: u64| {
            let mut bytes = Vec::new();
            let outcome = from.by_ref().take(most).read_to_end(&mut bytes);
            outcome
                .map(|_| bytes)
                .map_err(|error| Error::Stored(format!("cannot read it: {error}")))
        };
        let header = read(16)?;
        let &[_, _, version, sum] = header.as_chunks::<4>().0 else {
            let is_ours = header.starts_with(&self.magic);
            return Err(if is_ours { damaged("it was cut short") } else { self.is_not(&header) });
        };
        if !header.starts_with(&self.magic) {
            return Err(self.is_not(&header));
        }
        let version = u32::from_le_bytes(version);
        if version != VERSION {
            return Err(Error::Stored(format!(
                "it is version {version} of the format, and only version {VERSION} can be read"
            )));
        }
        let bytes = read((self.largest_mib << 20) + 1)?;
        if bytes.len() as u64 > self.largest_mib << 20 {
            return Err(self.too_large());
        }
        if crc32fast::hash(&bytes) != u32::from_le_bytes(sum) {
            return Err(damaged("its checksum is wrong, so it was cut short or changed"));
        }
        postcard::from_bytes(&bytes).map_err(|error| damaged(&error.to_string()))
    }

    fn is_not(&self, header: &[u8]) -> Error {
        let other = [REPLAY, SAVED_GAME]
            .into_iter()
            .find(|it| it.magic != self.magic && header.starts_with(&it.magic));
        let but = other.map_or(String::new(), |other| format!(", but a {}", other.name));
        Error::Stored(format!("it is no {}{but}", self.name))
    }

    fn too_large(&self) -> Error {
        Error::Stored(format!("the {} is over the limit of {} MiB", self.name, self.largest_mib))
    }
}

fn damaged(why: &str) -> Error {
    Error::Stored(format!("it is damaged: {why}"))
}

impl SavedGame {
    /// Writes it in a versioned format, which later releases read too.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        SAVED_GAME.write(self, out)
    }

    /// Reads what [`Self::write`] wrote. Whether it fits a venue is found when a crowd is built.
    pub fn read(from: impl Read) -> Result<Self, Error> {
        SAVED_GAME.read(from)
    }
}

#[derive(Serialize, Deserialize)]
struct ReplayFile {
    made_for: MadeFor,
    span: [f64; 2],
    /// Everyone after the entry at `position`.
    states: Vec<u8>,
    position: u32,
    entries: Vec<Arc<Entry>>,
}

impl Replay {
    /// The most bytes in a replay's file.
    pub const LARGEST_FILE: usize = 2047 << 20;

    /// Writes it in a versioned format, which later releases read too. `venue` and `catalogue` are
    /// those of its crowd.
    pub fn write(&self, out: impl Write, venue: &Venue, catalogue: &Catalogue) -> io::Result<()> {
        let file = ReplayFile {
            made_for: MadeFor::new(venue, catalogue),
            span: self.span,
            states: bytemuck::cast_slice(self.frame().states()).to_vec(),
            position: self.position as u32,
            entries: self.entries.clone(),
        };
        REPLAY.write(&file, out)
    }

    /// Reads what [`Self::write`] wrote, and checks every moment of it against the venue and the
    /// catalogue that it is to be drawn with.
    pub fn read(from: impl Read, venue: &Venue, catalogue: &Catalogue) -> Result<Self, Error> {
        let ReplayFile { made_for, span, states, position, entries } = REPLAY.read(from)?;
        made_for.check(venue, catalogue)?;
        let (position, sections) = (position as usize, venue.sections.len());
        let last_tick = GameTime::at(LATEST_SECONDS).tick();
        let is_whole = |it: &Arc<Entry>| {
            (it.moods.len(), it.sections.len()) == (2 * sections, sections)
                && it.tick <= last_tick
                && it.gaze_points.as_flattened().iter().all(|at| at.abs() <= 1e6)
        };
        let is_sound = states.len().is_multiple_of(size_of::<TimedState>())
            && position < entries.len()
            && (0.0..=span[1]).contains(&span[0])
            && span[1] <= LATEST_SECONDS
            && entries.iter().all(is_whole)
            && entries.is_sorted_by(|a, b| a.tick < b.tick);
        if !is_sound {
            return Err(damaged("its times or sizes make no sense"));
        }
        let states: Vec<TimedState> = bytemuck::pod_collect_to_vec(&states);
        let fits = |id: usize, state: &TimedState| {
            state.id().index() == id && state.fits(catalogue, sections)
        };
        let holds_through = |entries: &mut dyn Iterator<Item = &Arc<Entry>>| {
            let mut states = states.clone();
            for entry in entries {
                entry.for_each_change(|id, it| {
                    states.get_mut(id).map(|state| *state = flipped(state, it))
                })?;
                entry.for_each_change(|id, _| fits(id, &states[id]).then_some(()))?;
            }
            Some(())
        };
        let is_sound = states.iter().enumerate().all(|(id, state)| fits(id, state))
            && holds_through(&mut entries[position + 1..].iter()).is_some()
            && holds_through(&mut entries[1..=position].iter().rev()).is_some();
        if !is_sound {
            return Err(damaged("someone in it makes no sense"));
        }
        let mut replay = Self::new(entries, position, states, span);
        replay.at(span[0])?;
        Ok(replay)
    }
}
