//! Looking one person up.

use stadium_controller::venue::SeatId;
use stadium_controller::{Activity, SpectatorId, Team};

use crate::crowd::StadiumCrowd;
use crate::error::{StadiumResult, guard};
use crate::pointers::{put, shared};
use crate::values::{STADIUM_NOBODY, StadiumTeam};

/// What a person is doing. Their record's flags say where a walker is bound.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StadiumActivity {
    /// On their seat.
    Seated = 0,
    /// On their feet, on the spot.
    Standing = 1,
    /// Under way.
    Walking = 2,
    /// In line at a concession.
    Queueing = 3,
    /// Not in the venue.
    Outside = 4,
}

/// A spectator or a member of staff, in the frame that you hold.
#[repr(C)]
pub struct StadiumPerson {
    /// What they are doing.
    pub activity: StadiumActivity,
    /// Whom they support. Staff are neutral.
    pub team: StadiumTeam,
    /// The seat on their ticket, or `STADIUM_NOBODY` for staff.
    pub seat: u32,
    /// That seat's section, likewise.
    pub section: u32,
    /// From 0, placid, to 1, hot-headed.
    pub temperament: f32,
}

/// The person with this id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_crowd_person(
    crowd: *const StadiumCrowd,
    id: u32,
    person: *mut StadiumPerson,
) -> StadiumResult {
    guard(|| {
        let crowd = &shared(crowd, "crowd")?.crowd;
        let activity = match crowd.status(SpectatorId(id))?.activity {
            Activity::Seated => StadiumActivity::Seated,
            Activity::Walking(_) => StadiumActivity::Walking,
            Activity::Queueing => StadiumActivity::Queueing,
            Activity::Outside => StadiumActivity::Outside,
            _ => StadiumActivity::Standing,
        };
        let who = crowd.spectators().get(id as usize);
        let found = StadiumPerson {
            activity,
            team: who.map_or(Team::Neutral, |it| it.team).into(),
            seat: who.map_or(STADIUM_NOBODY, |it| it.seat.0),
            section: who.map_or(STADIUM_NOBODY, |it| it.section.0),
            temperament: who.map_or(0.0, |it| it.temperament),
        };
        put(person, "person", found)
    })
}

/// The id of whoever has the ticket for a seat, or `STADIUM_NOBODY`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_crowd_holder(
    crowd: *const StadiumCrowd,
    seat: u32,
    id: *mut u32,
) -> StadiumResult {
    guard(|| {
        let holder = shared(crowd, "crowd")?.crowd.holder(SeatId(seat))?;
        put(id, "id", holder.map_or(STADIUM_NOBODY, |it| it.0))
    })
}
