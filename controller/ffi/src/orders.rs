//! Changing chosen people: cuts, orders, and letting them in and out.

use std::ffi::c_char;

use bytemuck::cast_slice;
use stadium_controller::glam::Mat4;
use stadium_controller::venue::{SeatId, SectionId};
use stadium_controller::{
    Crowd, Cut, Destination, FaceId, MotionId, Order, PropSet, Selection, SpectatorId,
};

use crate::crowd::StadiumCrowd;
use crate::error::{Outcome, StadiumResult, guard};
use crate::pointers::{output, rows, sized, text, unique};
use crate::values::{StadiumVec3, decode, given, team_of};

/// Which fields of a `StadiumSelection` count.
#[repr(u32)]
pub enum StadiumSelectionKind {
    /// `ids` and `count`.
    People = 0,
    /// Those whose seats are in `section`.
    Section = 1,
    /// Those whose feet are between `min` and `max`.
    Region = 2,
    /// The `most` who are largest under `view_projection`.
    LargestInView = 3,
}

/// Whom a cut or an order is for.
#[repr(C)]
pub struct StadiumSelection {
    /// The size of this struct.
    pub size: u32,
    /// A `StadiumSelectionKind`.
    pub kind: u32,
    /// People's ids.
    pub ids: *const u32,
    /// How many.
    pub count: usize,
    /// A section's id.
    pub section: u32,
    /// A box's least corner.
    pub min: StadiumVec3,
    /// Its greatest corner.
    pub max: StadiumVec3,
    /// From the world to clip space, column by column. Any depth convention will do.
    pub view_projection: [f32; 16],
    /// Up to 500.
    pub most: u32,
}

/// What a `StadiumOrder` has people do.
#[repr(u32)]
pub enum StadiumOrderKind {
    /// Play `motion` with `face`: a loop until they are resumed, any other once.
    Play = 0,
    /// Keep looking at `point`.
    Look = 1,
    /// Hold `props`.
    Hold = 2,
    /// Queue at a concession, and come back.
    WalkToConcession = 3,
    /// Go back to their own seat.
    WalkToSeat = 4,
    /// Leave for good.
    WalkToExit = 5,
    /// Stand at `point`, on a concourse, until they are resumed.
    WalkToPoint = 6,
    /// Move to the free `seat`, and those after it.
    WalkToNewSeat = 7,
    /// Drop every order and cut.
    Resume = 8,
}

/// An order. Its kind says which other fields count.
#[repr(C)]
pub struct StadiumOrder {
    /// The size of this struct.
    pub size: u32,
    /// A `StadiumOrderKind`.
    pub kind: u32,
    /// A motion's id.
    pub motion: u32,
    /// A face's id.
    pub face: u32,
    /// A bit for each prop, by its id.
    pub props: u32,
    /// A seat's id.
    pub seat: u32,
    /// A point.
    pub point: StadiumVec3,
}

/// People's ids, lent until the next call that changes their crowd.
#[repr(C)]
pub struct StadiumIds {
    /// The first.
    pub ids: *const u32,
    /// How many.
    pub count: usize,
}

/// A copy of a [`StadiumSelection`], whose ids may be those that the crowd lent last.
enum Chosen {
    People(Vec<SpectatorId>),
    Other(Selection<'static>),
}

impl Chosen {
    unsafe fn read(people: *const StadiumSelection) -> Outcome<Self> {
        let it = sized(people, "people")?;
        decode!(it.kind, StadiumSelectionKind {
            People => Self::People(cast_slice(rows(it.ids, it.count, "people->ids")?).to_vec()),
            Section => Self::Other(Selection::Section(SectionId(it.section))),
            Region => Self::Other(Selection::Region { min: it.min.into(), max: it.max.into() }),
            LargestInView => Self::Other(Selection::LargestInView {
                view_projection: Mat4::from_cols_array(&it.view_projection),
                most: it.most as usize,
            }),
        })
    }

    fn selection(&self) -> Selection<'_> {
        match self {
            Self::People(ids) => Selection::People(ids),
            Self::Other(selection) => *selection,
        }
    }
}

fn narrow<T: TryFrom<u32>>(number: u32, what: &str) -> Outcome<T> {
    T::try_from(number).or_else(|_| StadiumResult::Value.because(format!("{number} is no {what}")))
}

fn motion_and_face(motion: u32, face: u32) -> Outcome<(MotionId, FaceId)> {
    Ok((MotionId(narrow(motion, "motion's id")?), FaceId(narrow(face, "face's id")?)))
}

/// The body of a function that changes people, and says whom if `changed` is not null.
unsafe fn change(
    crowd: *mut StadiumCrowd,
    changed: *mut StadiumIds,
    call: impl FnOnce(&mut Crowd) -> Outcome<&[SpectatorId]>,
) -> StadiumResult {
    guard(|| {
        let changed = (!changed.is_null()).then(|| output(changed, "changed")).transpose()?;
        let ids = call(&mut unique(crowd, "crowd")?.crowd)?;
        if let Some(changed) = changed {
            changed.write(StadiumIds { ids: ids.as_ptr().cast(), count: ids.len() });
        }
        Ok(())
    })
}

/// Gives an order, at a game time within the next step or, with `STADIUM_DEFAULT`, at that step's
/// start. Here and wherever people are changed, `changed` says who was, and may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_crowd_direct(
    crowd: *mut StadiumCrowd,
    people: *const StadiumSelection,
    order: *const StadiumOrder,
    time: f64,
    changed: *mut StadiumIds,
) -> StadiumResult {
    change(crowd, changed, |crowd| {
        let (people, it) = (Chosen::read(people)?, sized(order, "order")?);
        let order = decode!(it.kind, StadiumOrderKind {
            Play => motion_and_face(it.motion, it.face).map(|(motion, face)| Order::Play(motion, face))?,
            Look => Order::Look(it.point.into()),
            Hold => Order::Hold(PropSet(narrow(it.props, "set of props")?)),
            WalkToConcession => Order::Walk(Destination::Concession),
            WalkToSeat => Order::Walk(Destination::Seat),
            WalkToExit => Order::Walk(Destination::Exit),
            WalkToPoint => Order::Walk(Destination::Point(it.point.into())),
            WalkToNewSeat => Order::Walk(Destination::NewSeat(SeatId(it.seat))),
            Resume => Order::Resume,
        })?;
        Ok(match given(time) {
            Some(time) => crowd.direct_at(people.selection(), order, time),
            None => crowd.direct(people.selection(), order),
        }?)
    })
}

fn lasting(cut: Cut, seconds: f32) -> Cut {
    given(seconds).map_or(cut, |seconds| cut.lasting(seconds))
}

/// Puts seated people in the middle of their reactions to a play that favours a `StadiumTeam`, in
/// the frame that you hold. With `seconds` of `STADIUM_DEFAULT`, each lasts as the playbook says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_crowd_cut_reacting(
    crowd: *mut StadiumCrowd,
    people: *const StadiumSelection,
    play: *const c_char,
    team: u32,
    seconds: f32,
    changed: *mut StadiumIds,
) -> StadiumResult {
    change(crowd, changed, |crowd| {
        let people = Chosen::read(people)?;
        let cut = Cut::reacting(people.selection(), text(play, "play")?, team_of(team)?);
        Ok(crowd.cut(lasting(cut, seconds))?)
    })
}

/// Puts seated people in the middle of a motion, in the frame that you hold. `STADIUM_DEFAULT` is 5 s.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_crowd_cut_playing(
    crowd: *mut StadiumCrowd,
    people: *const StadiumSelection,
    motion: u32,
    face: u32,
    seconds: f32,
    changed: *mut StadiumIds,
) -> StadiumResult {
    change(crowd, changed, |crowd| {
        let (people, (motion, face)) = (Chosen::read(people)?, motion_and_face(motion, face)?);
        Ok(crowd.cut(lasting(Cut::playing(people.selection(), motion, face), seconds))?)
    })
}

/// Clears walkers from a shot, in the frame that you hold. Spectators are in their seats at once,
/// and staff are out of sight for `seconds`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_crowd_seat_walkers(
    crowd: *mut StadiumCrowd,
    people: *const StadiumSelection,
    seconds: f32,
    changed: *mut StadiumIds,
) -> StadiumResult {
    change(crowd, changed, |crowd| {
        Ok(crowd.seat_walkers(Chosen::read(people)?.selection(), seconds)?)
    })
}

/// Takes people out of the venue in the next step, and frees their seats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_crowd_dismiss(
    crowd: *mut StadiumCrowd,
    people: *const StadiumSelection,
    changed: *mut StadiumIds,
) -> StadiumResult {
    change(crowd, changed, |crowd| Ok(crowd.dismiss(Chosen::read(people)?.selection())?))
}

/// Puts new followers of a `StadiumTeam` in free seats, in the next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_crowd_admit(
    crowd: *mut StadiumCrowd,
    seats: *const u32,
    count: usize,
    team: u32,
    changed: *mut StadiumIds,
) -> StadiumResult {
    change(crowd, changed, |crowd| {
        let seats = Vec::from_iter(rows(seats, count, "seats")?.iter().copied().map(SeatId));
        Ok(crowd.admit(&seats, team_of(team)?)?)
    })
}
