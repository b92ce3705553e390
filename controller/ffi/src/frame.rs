//! Reading a frame: records, changes and sound.

use stadium_controller::{
    ChangeCursor, Constants, Flags, Frame, Record, SectionMood, Sound, SpectatorId,
};

use crate::crowd::StadiumCrowd;
use crate::error::{Outcome, StadiumResult, guard};
use crate::history::StadiumReplay;
use crate::pointers::{create, destroy, lend, output, put, shared, unique};
use crate::record::{StadiumConstants, StadiumRecord, StadiumState};
use crate::values::STADIUM_DEFAULT;

/// Everyone at one moment: the frame that a crowd or a replay holds. It lives as long as they do.
///
/// What it lends holds until the next call that takes its owner without `const`, other than
/// `stadium_post_*` and `stadium_crowd_aim`. Between calls that take it so, threads may share it.
pub struct StadiumFrame(pub(crate) Owner);

pub(crate) enum Owner {
    /// Until the frame is first given out.
    Unset,
    Crowd(*const StadiumCrowd),
    Replay(*const StadiumReplay),
}

unsafe fn held<'a>(frame: *const StadiumFrame) -> Outcome<Frame<'a>> {
    match shared(frame, "frame")?.0 {
        Owner::Crowd(crowd) => Ok(shared(crowd, "frame")?.crowd.frame()),
        Owner::Replay(replay) => Ok(shared(replay, "frame")?.replay.frame()),
        Owner::Unset => StadiumResult::Pointer.because("`frame` is no frame"),
    }
}

/// How far a reader has got through the changes. One thread at a time may use it.
#[derive(Default)]
pub struct StadiumCursor {
    cursor: ChangeCursor,
    ids: Vec<u32>,
}

/// A frame in a few numbers.
#[repr(C)]
pub struct StadiumFrameInfo {
    /// How many frames came before it.
    pub number: u64,
    /// The game time in seconds.
    pub time: f64,
    /// One more than the greatest id, and so the number of records and of states.
    pub id_count: u32,
    /// Spectators on the move, those in line included.
    pub walking: u32,
    /// Those in line at a concession.
    pub queueing: u32,
    /// Vendors and guards.
    pub staff: u32,
}

/// How one section feels and sounds. Each level is its people's mean, from 0 to 1.
#[repr(C)]
pub struct StadiumSound {
    /// The people in their places. Multiply a level by it for the section's power.
    pub people: u32,
    /// How excited they are.
    pub excitement: f32,
    /// All their noise, murmur included.
    pub loudness: f32,
    /// Shouts of joy.
    pub cheer: f32,
    /// Sounds of dismay.
    pub groan: f32,
    /// Boos and whistles.
    pub boo: f32,
    /// Hands, and props that are beaten.
    pub clap: f32,
    /// Singing.
    pub chant: f32,
    /// From 0, on a chant's beat, up to 1. With no chant here it is `STADIUM_DEFAULT`.
    pub beat_phase: f32,
}

impl From<&SectionMood> for StadiumSound {
    fn from(mood: &SectionMood) -> Self {
        let [cheer, groan, boo, clap, chant] = Sound::ALL.map(|sound| mood.sound(sound));
        let SectionMood { people, excitement, loudness, .. } = *mood;
        let beat_phase = mood.beat_phase.unwrap_or(STADIUM_DEFAULT as f32);
        Self { people, excitement, loudness, cheer, groan, boo, clap, chant, beat_phase }
    }
}

/// A frame's number, time and counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_frame_info(
    frame: *const StadiumFrame,
    info: *mut StadiumFrameInfo,
) -> StadiumResult {
    guard(|| {
        let frame = held(frame)?;
        let counts = frame.walking_counts();
        let found = StadiumFrameInfo {
            number: frame.number(),
            time: frame.time(),
            id_count: frame.states().len() as u32,
            walking: counts.walking,
            queueing: counts.queueing,
            staff: counts.staff,
        };
        put(info, "info", found)
    })
}

/// How many slices the records lie in. With `STADIUM_OUTPUT_CHANGES` and in a replay, the first call
/// for slices in a frame evaluates everyone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_frame_slice_count(
    frame: *const StadiumFrame,
    count: *mut usize,
) -> StadiumResult {
    guard(|| put(count, "count", held(frame)?.slices().len()))
}

/// Lends one slice of records, where the workers wrote it. One after another, the slices hold
/// everyone in order of id. Skip the records that are flagged absent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_frame_slice(
    frame: *const StadiumFrame,
    index: usize,
    records: *mut *const StadiumRecord,
    count: *mut usize,
) -> StadiumResult {
    guard(|| match held(frame)?.slices().nth(index) {
        Some(slice) => lend(records.cast(), count, "records", slice),
        None => StadiumResult::Value.because(format!("there is no slice {index}")),
    })
}

/// Evaluates one person, and reads no others. If they are in neither the venue nor the street, it
/// is flagged absent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_frame_record(
    frame: *const StadiumFrame,
    id: u32,
    record: *mut StadiumRecord,
) -> StadiumResult {
    guard(|| {
        let (frame, id) = (held(frame)?, SpectatorId(id));
        if id.index() >= frame.states().len() {
            return StadiumResult::Value.because(format!("nobody can have the id {}", id.0));
        }
        let absent = Record { id, flags: Flags::ABSENT, ..Record::default() };
        put(record.cast(), "record", frame.record(id).unwrap_or(absent))
    })
}

/// Lends everyone's timed state, by id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_frame_states(
    frame: *const StadiumFrame,
    states: *mut *const StadiumState,
    count: *mut usize,
) -> StadiumResult {
    guard(|| lend(states.cast(), count, "states", held(frame)?.states()))
}

/// Lends the ids of those whose states have changed since the cursor was last used, until it next
/// is. One may come twice. A cursor that is new, far behind or from another crowd gets everyone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_frame_changes(
    frame: *const StadiumFrame,
    cursor: *mut StadiumCursor,
    ids: *mut *const u32,
    count: *mut usize,
) -> StadiumResult {
    guard(|| {
        let (frame, reader) = (held(frame)?, unique(cursor, "cursor")?);
        // A call that fails must not move the cursor.
        let mut cursor = reader.cursor;
        reader.ids.clear();
        reader.ids.extend(frame.changes(&mut cursor).map(|state| state.id().0));
        lend(ids, count, "ids", &reader.ids).map(|()| reader.cursor = cursor)
    })
}

/// Lends what it takes, beside a state, to evaluate someone on the GPU: the constants, and for each
/// section the mood around its home fans and around its away fans.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_frame_environment(
    frame: *const StadiumFrame,
    constants: *mut *const StadiumConstants,
    moods: *mut *const u8,
    count: *mut usize,
) -> StadiumResult {
    guard(|| {
        let environment = held(frame)?.environment();
        let constants = output(constants.cast::<*const Constants>(), "constants")?;
        lend(moods, count, "moods", &environment.moods)?;
        constants.write(&environment.constants);
        Ok(())
    })
}

/// Writes each section's sound, by id. `count` must be the number of the venue's sections.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_frame_sounds(
    frame: *const StadiumFrame,
    sounds: *mut StadiumSound,
    count: usize,
) -> StadiumResult {
    guard(|| {
        let frame = held(frame)?;
        let sections = frame.sections().count();
        if count != sections {
            return StadiumResult::Size
                .because(format!("`count` is {count}, but there are {sections} sections"));
        }
        let mut moods = frame.sections().enumerate();
        moods.try_for_each(|(id, mood)| put(sounds.wrapping_add(id), "sounds", mood.into()))
    })
}

/// A digest of everyone's record, which the frame rate, the platform and the threads never change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_frame_hash(
    frame: *const StadiumFrame,
    hash: *mut u64,
) -> StadiumResult {
    guard(|| put(hash, "hash", held(frame)?.state_hash()))
}

/// A cursor that has seen nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_cursor_create(cursor: *mut *mut StadiumCursor) -> StadiumResult {
    create(cursor, "cursor", || Ok(StadiumCursor::default()))
}

/// Frees a cursor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_cursor_destroy(cursor: *mut StadiumCursor) {
    destroy(cursor);
}
