//! What the host tells the crowd: events and gaze targets.

use std::ffi::c_char;

use stadium_controller::playbook::Interval;
use stadium_controller::venue::{PassageId, SectionId};
use stadium_controller::{CardPicture, Crowd, Event, GazeTarget, Place};

use crate::crowd::StadiumCrowd;
use crate::error::{Outcome, StadiumResult, guard};
use crate::pointers::{rows, sized, text, unique};
use crate::values::{StadiumVec3, decode, given, team_of};

/// Which fields of a `StadiumPlace` count.
#[repr(u32)]
pub enum StadiumPlaceKind {
    /// `sections` and `count`.
    Sections = 0,
    /// `min` and `max`.
    Box = 1,
    /// `centre` and `radius`.
    Sphere = 2,
}

/// The seats that an event is for.
#[repr(C)]
pub struct StadiumPlace {
    /// The size of this struct.
    pub size: u32,
    /// A `StadiumPlaceKind`.
    pub kind: u32,
    /// The ids of sections.
    pub sections: *const u32,
    /// How many.
    pub count: usize,
    /// A box's least corner.
    pub min: StadiumVec3,
    /// Its greatest corner.
    pub max: StadiumVec3,
    /// A sphere's centre.
    pub centre: StadiumVec3,
    /// Its radius.
    pub radius: f32,
}

/// A moving point that people watch.
#[repr(u32)]
pub enum StadiumGazeTarget {
    /// The ball, which most people follow.
    Ball = 0,
    /// The player of the moment.
    Player = 1,
    /// Where play starts from.
    Stage = 2,
    /// Something off the field, such as the scoreboard.
    Aside = 3,
}

unsafe fn within(event: Event, place: *const StadiumPlace) -> Outcome<Event> {
    if place.is_null() {
        return Ok(event);
    }
    let it = sized(place, "place")?;
    Ok(event.within(decode!(it.kind, StadiumPlaceKind {
        Sections => {
            let ids = rows(it.sections, it.count, "place->sections")?;
            Place::Sections(ids.iter().copied().map(SectionId).collect())
        },
        Box => Place::Box { min: it.min.into(), max: it.max.into() },
        Sphere => Place::Sphere { centre: it.centre.into(), radius: it.radius },
    })?))
}

/// The body of a function that posts an event.
unsafe fn post(
    crowd: *mut StadiumCrowd,
    time: f64,
    event: impl FnOnce(&Crowd) -> Outcome<Event>,
) -> StadiumResult {
    guard(|| {
        let crowd = &mut unique(crowd, "crowd")?.crowd;
        let event = event(crowd)?;
        Ok(match given(time) {
            Some(time) => crowd.post_at(event, time),
            None => crowd.post(event),
        }?)
    })
}

/// One of the playbook's plays, which favours a `StadiumTeam`. Its importance is from 0 to 4, where
/// 1 is ordinary. With a null `place` it is for everyone.
///
/// Every event's `time` is a game time within the next step, or `STADIUM_DEFAULT` for that step's end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_post_play(
    crowd: *mut StadiumCrowd,
    name: *const c_char,
    team: u32,
    importance: f32,
    place: *const StadiumPlace,
    time: f64,
) -> StadiumResult {
    post(crowd, time, |_| {
        within(
            Event::play_of_importance(text(name, "name")?.to_owned(), team_of(team)?, importance),
            place,
        )
    })
}

/// A `StadiumTeam` starts to sing, or everyone if it is neutral. A tempo of 0 ends the chant. With
/// `seconds` of `STADIUM_DEFAULT` it goes on until then. `place` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_post_chant(
    crowd: *mut StadiumCrowd,
    team: u32,
    beats_a_minute: f32,
    seconds: f32,
    place: *const StadiumPlace,
    time: f64,
) -> StadiumResult {
    post(crowd, time, |_| {
        let chant = match given(seconds) {
            Some(seconds) => Event::chant_lasting(team_of(team)?, beats_a_minute, seconds),
            None => Event::chant(team_of(team)?, beats_a_minute),
        };
        within(chant, place)
    })
}

/// Those nearest to a point try to start the wave. It takes about 25.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_post_wave(
    crowd: *mut StadiumCrowd,
    point: StadiumVec3,
    starters: u32,
    time: f64,
) -> StadiumResult {
    post(crowd, time, |_| Ok(Event::wave(point.into(), starters)))
}

/// The stand nearest to a point shows a picture, a card per person. `rgba` is sRGB with alpha, the
/// top row first. With a `place`, which may be null, the picture is stretched over that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_post_cards(
    crowd: *mut StadiumCrowd,
    rgba: *const u8,
    length: usize,
    width: u32,
    height: u32,
    point: StadiumVec3,
    seconds: f32,
    place: *const StadiumPlace,
    time: f64,
) -> StadiumResult {
    post(crowd, time, |_| {
        let needed = 4 * u128::from(width) * u128::from(height);
        if length as u128 != needed {
            return StadiumResult::Size.because(format!(
                "`length` is {length}, but {width} by {height} pixels take {needed} bytes"
            ));
        }
        let picture = CardPicture::new([width, height], rows(rgba, length, "rgba")?)?;
        within(Event::cards(picture, point.into(), seconds), place)
    })
}

/// Rain starts or stops.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_post_rain(
    crowd: *mut StadiumCrowd,
    raining: bool,
    time: f64,
) -> StadiumResult {
    post(crowd, time, |_| Ok(Event::Rain(raining)))
}

/// Those who are outside come in and find their seats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_post_gates_open(
    crowd: *mut StadiumCrowd,
    time: f64,
) -> StadiumResult {
    post(crowd, time, |_| Ok(Event::GatesOpen))
}

/// A break in which a share of the crowd, up to a half, leaves its seats. `STADIUM_DEFAULT` is the
/// playbook's share, or its length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_post_interval(
    crowd: *mut StadiumCrowd,
    share: f32,
    seconds: f32,
    time: f64,
) -> StadiumResult {
    post(crowd, time, |crowd| {
        let usual = crowd.playbook().interval;
        let (share, seconds) =
            (given(share).unwrap_or(usual.share), given(seconds).or(usual.seconds));
        Ok(Event::IntervalOf(Interval::new(share, seconds)))
    })
}

/// It is over, and everyone leaves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_post_end(crowd: *mut StadiumCrowd, time: f64) -> StadiumResult {
    post(crowd, time, |_| Ok(Event::End))
}

/// An exit closes, or opens again. `id` is a `StadiumExit`'s.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_post_exit(
    crowd: *mut StadiumCrowd,
    id: u32,
    open: bool,
    time: f64,
) -> StadiumResult {
    post(crowd, time, |_| Ok(Event::Exit { passage: PassageId(id), open }))
}

/// Moves a `StadiumGazeTarget`, from a game time within the next step or, with `STADIUM_DEFAULT`,
/// from that step's start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_crowd_aim(
    crowd: *mut StadiumCrowd,
    target: u32,
    position: StadiumVec3,
    time: f64,
) -> StadiumResult {
    guard(|| {
        let crowd = &mut unique(crowd, "crowd")?.crowd;
        let target = decode!(target, StadiumGazeTarget {
            Ball => GazeTarget::Ball,
            Player => GazeTarget::Player,
            Stage => GazeTarget::Stage,
            Aside => GazeTarget::Aside,
        })?;
        Ok(match given(time) {
            Some(time) => crowd.aim_at(target, position.into(), time),
            None => crowd.aim(target, position.into()),
        }?)
    })
}
