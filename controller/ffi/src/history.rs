//! Replays, checkpoints and saved games.

use std::io;
use std::sync::Arc;

use stadium_controller::venue::Venue;
use stadium_controller::{Catalogue, Checkpoint, Replay};

use crate::catalogue::StadiumCatalogue;
use crate::crowd::StadiumCrowd;
use crate::error::{Outcome, StadiumResult, guard};
use crate::frame::{Owner, StadiumFrame};
use crate::pointers::{create, destroy, lend, output, put, rows, shared, unique};
use crate::venue::StadiumVenue;

/// A stretch of a crowd's past, which may outlive the crowd. One thread at a time may use it.
pub struct StadiumReplay {
    frame: StadiumFrame,
    pub(crate) replay: Replay,
    venue: Arc<Venue>,
    catalogue: Arc<Catalogue>,
}

/// A copy of a crowd in memory, for rollback.
pub struct StadiumCheckpoint(Checkpoint);

/// A file in memory, for the host to store.
pub struct StadiumBytes(Vec<u8>);

impl StadiumReplay {
    fn new(replay: Replay, venue: &Arc<Venue>, catalogue: &Arc<Catalogue>) -> Self {
        let (venue, catalogue) = (Arc::clone(venue), Arc::clone(catalogue));
        Self { frame: StadiumFrame(Owner::Unset), replay, venue, catalogue }
    }
}

impl StadiumBytes {
    pub(crate) fn of(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Outcome<Self> {
        let mut bytes = Vec::new();
        write(&mut bytes).or_else(|error| StadiumResult::File.because(error))?;
        Ok(Self(bytes))
    }
}

/// From now on, keeps the last `seconds` for `stadium_crowd_replay`. With 0, keeps nothing, as at first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_crowd_keep_replay(
    crowd: *mut StadiumCrowd,
    seconds: f64,
) -> StadiumResult {
    guard(|| Ok(unique(crowd, "crowd")?.crowd.keep_replay(seconds)?))
}

/// What has been kept, up to the frame that you hold.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_crowd_replay(
    crowd: *const StadiumCrowd,
    replay: *mut *mut StadiumReplay,
) -> StadiumResult {
    create(replay, "replay", || {
        let handle = shared(crowd, "crowd")?;
        match handle.crowd.replay() {
            Some(replay) => Ok(StadiumReplay::new(replay, &handle.venue, &handle.catalogue)),
            None => StadiumResult::Refused.because("nothing is being kept for a replay"),
        }
    })
}

/// The first and the last game time that a replay covers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_replay_span(
    replay: *const StadiumReplay,
    first: *mut f64,
    last: *mut f64,
) -> StadiumResult {
    guard(|| {
        let span = shared(replay, "replay")?.replay.span();
        put(first, "first", *span.start())?;
        put(last, "last", *span.end())
    })
}

/// The crowd at a game time in the replay's span, in any order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_replay_at(
    replay: *mut StadiumReplay,
    time: f64,
    frame: *mut *const StadiumFrame,
) -> StadiumResult {
    guard(|| {
        let (handle, frame) = (unique(replay, "replay")?, output(frame, "frame")?);
        handle.replay.at(time)?;
        handle.frame.0 = Owner::Replay(replay);
        frame.write(&raw const (*replay).frame);
        Ok(())
    })
}

/// A replay as a file, which `stadium render --replay` also reads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_replay_write(
    replay: *const StadiumReplay,
    bytes: *mut *mut StadiumBytes,
) -> StadiumResult {
    create(bytes, "bytes", || {
        let StadiumReplay { replay, venue, catalogue, .. } = shared(replay, "replay")?;
        StadiumBytes::of(|out| replay.write(out, venue, catalogue))
    })
}

/// Reads a replay's file, and checks it against the venue and the catalogue that it is to be drawn with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_replay_parse(
    bytes: *const u8,
    length: usize,
    venue: *const StadiumVenue,
    catalogue: *const StadiumCatalogue,
    replay: *mut *mut StadiumReplay,
) -> StadiumResult {
    create(replay, "replay", || {
        let (venue, catalogue) =
            (&shared(venue, "venue")?.venue, &shared(catalogue, "catalogue")?.catalogue);
        let replay = Replay::read(rows(bytes, length, "bytes")?, venue, catalogue)?;
        Ok(StadiumReplay::new(replay, venue, catalogue))
    })
}

/// Frees a replay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_replay_destroy(replay: *mut StadiumReplay) {
    destroy(replay);
}

/// Waits for the frame in flight, and copies the whole crowd.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_crowd_checkpoint(
    crowd: *mut StadiumCrowd,
    checkpoint: *mut *mut StadiumCheckpoint,
) -> StadiumResult {
    create(checkpoint, "checkpoint", || {
        Ok(StadiumCheckpoint(unique(crowd, "crowd")?.crowd.checkpoint()?))
    })
}

/// Puts a crowd back as it was at one of its own checkpoints, any number of times.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_crowd_restore(
    crowd: *mut StadiumCrowd,
    checkpoint: *const StadiumCheckpoint,
) -> StadiumResult {
    guard(|| Ok(unique(crowd, "crowd")?.crowd.restore(&shared(checkpoint, "checkpoint")?.0)?))
}

/// Frees a checkpoint.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_checkpoint_destroy(checkpoint: *mut StadiumCheckpoint) {
    destroy(checkpoint);
}

/// A saved game, for the `saved_game` of a later crowd's options. It waits for the frame in flight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_crowd_save(
    crowd: *mut StadiumCrowd,
    bytes: *mut *mut StadiumBytes,
) -> StadiumResult {
    create(bytes, "bytes", || {
        let game = unique(crowd, "crowd")?.crowd.save()?;
        StadiumBytes::of(|out| game.write(out))
    })
}

/// Lends the bytes, for as long as their handle lives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_bytes_data(
    bytes: *const StadiumBytes,
    data: *mut *const u8,
    count: *mut usize,
) -> StadiumResult {
    guard(|| lend(data, count, "data", &shared(bytes, "bytes")?.0))
}

/// Frees bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_bytes_destroy(bytes: *mut StadiumBytes) {
    destroy(bytes);
}
