//! Venues: built in, from files or from memory.

use std::ffi::c_char;
use std::sync::Arc;

use stadium_controller::Bounds;
use stadium_controller::venue::{FileError, ReadOptions, SeatId, Unit, UpAxis, Venue, Walkways};

use crate::error::{Outcome, StadiumResult, guard};
use crate::pointers::{Strings, create, destroy, lend, put, rows, shared, sized, text};
use crate::values::{StadiumTeam, StadiumVec3, decode, given, sport_of};

/// Seats, and the walkways to them. It never changes, so threads may share it.
pub struct StadiumVenue {
    pub(crate) venue: Arc<Venue>,
    sections: Vec<StadiumSection>,
    exits: Vec<StadiumExit>,
    _labels: Strings,
}

/// The unit of a file's lengths.
#[repr(u32)]
#[allow(missing_docs)]
pub enum StadiumUnit {
    /// What a `venue.toml` says, or else metres.
    AsStated = 0,
    Metre = 1,
    Centimetre = 2,
    Millimetre = 3,
    Foot = 4,
    Inch = 5,
}

/// The axis that points up in a file.
#[repr(u32)]
#[allow(missing_docs)]
pub enum StadiumUpAxis {
    /// What a `venue.toml` says, or else Y.
    AsStated = 0,
    Y = 1,
    Z = 2,
}

/// How to read a venue. Zero is each field's default.
#[repr(C)]
pub struct StadiumVenueOptions {
    /// The size of this struct.
    pub size: u32,
    /// A `StadiumUnit`.
    pub units: u32,
    /// A `StadiumUpAxis`.
    pub up: u32,
    /// Whether a seat CSV alone is left without concourses and exits.
    pub no_walkways: bool,
}

/// Up to 200 seats. Its id is its place among the venue's sections.
#[repr(C)]
pub struct StadiumSection {
    /// The parts of a large block share one.
    pub label: *const c_char,
    /// The middle of its seats' box, where its sound comes from.
    pub centre: StadiumVec3,
    /// Its seats' ids run from this.
    pub first_seat: u32,
    /// How many seats it has.
    pub seats: u32,
    /// Whose cheering section it is, or neutral.
    pub team: StadiumTeam,
}

/// A seat, or a place on a terrace.
#[repr(C)]
pub struct StadiumSeat {
    /// On the floor, under its front edge.
    pub position: StadiumVec3,
    /// In radians: 0 faces +Z, and it turns toward +X.
    pub yaw: f32,
    /// The id of its section.
    pub section: u32,
}

/// A way out.
#[repr(C)]
pub struct StadiumExit {
    /// What `stadium_post_exit` calls it.
    pub id: u32,
    /// Its end on the concourse.
    pub inside: StadiumVec3,
    /// Its end on the street.
    pub outside: StadiumVec3,
}

impl StadiumVenue {
    fn new(venue: Venue) -> Self {
        let mut labels = Strings::default();
        let sections = Vec::from_iter(venue.sections.iter().map(|section| {
            let places = venue.seats[section.seats.clone()].iter().map(|seat| seat.position);
            StadiumSection {
                label: labels.add(venue.labels.text(section.label)),
                centre: Bounds::of(places).centre().into(),
                first_seat: section.seats.start as u32,
                seats: section.seats.len() as u32,
                team: section.team.unwrap_or_default().into(),
            }
        }));
        let exits = Vec::from_iter(venue.exits().map(|(id, exit)| {
            let [inside, outside] = exit.ends.map(StadiumVec3::from);
            StadiumExit { id: id.0, inside, outside }
        }));
        Self { venue: Arc::new(venue), sections, exits, _labels: labels }
    }

    fn of_file(read: Result<Venue, FileError>) -> Outcome<Self> {
        read.map(Self::new).or_else(|error| StadiumResult::File.because(error))
    }
}

unsafe fn read_options(options: *const StadiumVenueOptions) -> Outcome<ReadOptions> {
    let read = ReadOptions::default();
    if options.is_null() {
        return Ok(read);
    }
    let options = sized(options, "options")?;
    let read = decode!(options.units, StadiumUnit {
        AsStated => read,
        Metre => read.units(Unit::Metre),
        Centimetre => read.units(Unit::Centimetre),
        Millimetre => read.units(Unit::Millimetre),
        Foot => read.units(Unit::Foot),
        Inch => read.units(Unit::Inch),
    })?;
    let read = decode!(options.up, StadiumUpAxis {
        AsStated => read,
        Y => read.up(UpAxis::Y),
        Z => read.up(UpAxis::Z),
    })?;
    Ok(if options.no_walkways { read.walkways(Walkways::None) } else { read })
}

/// The built-in venue of a `StadiumSport`, with room for this many people, or at its usual size for
/// `STADIUM_DEFAULT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_venue_builtin(
    sport: u32,
    people: i32,
    venue: *mut *mut StadiumVenue,
) -> StadiumResult {
    const MOST_PEOPLE: i32 = 1_000_000;
    create(venue, "venue", || {
        let sport = sport_of(sport)?;
        let too_many = |most| {
            StadiumResult::Value
                .because(format!("`people` is {people}, but must be from 0 to {most}"))
        };
        match given(people) {
            None => Ok(Venue::for_sport(sport)),
            Some(0..=MOST_PEOPLE) => match Venue::for_sport_seating(sport, people as usize) {
                largest if largest.seats.len() < people as usize => too_many(largest.seats.len()),
                venue => Ok(venue),
            },
            Some(_) => too_many(MOST_PEOPLE as usize),
        }
        .map(StadiumVenue::new)
    })
}

/// Reads a `venue.toml`, a folder that holds one, or a seat CSV. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_venue_read(
    path: *const c_char,
    options: *const StadiumVenueOptions,
    venue: *mut *mut StadiumVenue,
) -> StadiumResult {
    create(venue, "venue", || {
        StadiumVenue::of_file(Venue::read(text(path, "path")?, read_options(options)?))
    })
}

/// Like `stadium_venue_read`, from memory. Errors call the file `name`. `seats` is the seat CSV that
/// a `venue.toml` names, or null if it names none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_venue_parse(
    name: *const c_char,
    bytes: *const u8,
    length: usize,
    seats: *const u8,
    seats_length: usize,
    options: *const StadiumVenueOptions,
    venue: *mut *mut StadiumVenue,
) -> StadiumResult {
    create(venue, "venue", || {
        let (name, bytes) = (text(name, "name")?, rows(bytes, length, "bytes")?);
        let seats = Some(rows(seats, seats_length, "seats")?).filter(|it| !it.is_empty());
        StadiumVenue::of_file(Venue::parse(name, bytes, seats, read_options(options)?))
    })
}

/// Frees a venue. Crowds that were made in it go on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_venue_destroy(venue: *mut StadiumVenue) {
    destroy(venue);
}

/// Lends the sections, in order of id, for as long as the venue lives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_venue_sections(
    venue: *const StadiumVenue,
    sections: *mut *const StadiumSection,
    count: *mut usize,
) -> StadiumResult {
    guard(|| lend(sections, count, "sections", &shared(venue, "venue")?.sections))
}

/// Lends the exits, for as long as the venue lives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_venue_exits(
    venue: *const StadiumVenue,
    exits: *mut *const StadiumExit,
    count: *mut usize,
) -> StadiumResult {
    guard(|| lend(exits, count, "exits", &shared(venue, "venue")?.exits))
}

/// How many seats there are. Their ids run from 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_venue_seat_count(
    venue: *const StadiumVenue,
    count: *mut u32,
) -> StadiumResult {
    guard(|| put(count, "count", shared(venue, "venue")?.venue.seats.len() as u32))
}

/// The seat with this id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_venue_seat(
    venue: *const StadiumVenue,
    id: u32,
    seat: *mut StadiumSeat,
) -> StadiumResult {
    guard(|| {
        let venue = &shared(venue, "venue")?.venue;
        let Some((it, row)) = venue.seats.get(id as usize).zip(venue.row_of(SeatId(id))) else {
            return StadiumResult::Value.because(format!("there is no seat with the id {id}"));
        };
        put(
            seat,
            "seat",
            StadiumSeat { position: it.position.into(), yaw: it.yaw, section: row.section.0 },
        )
    })
}

/// The id of the seat with these labels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_venue_find_seat(
    venue: *const StadiumVenue,
    section: *const c_char,
    row: *const c_char,
    seat: *const c_char,
    id: *mut u32,
) -> StadiumResult {
    guard(|| {
        let [section, row, seat] =
            [text(section, "section")?, text(row, "row")?, text(seat, "seat")?];
        match shared(venue, "venue")?.venue.seat([section, row, seat]) {
            Some(found) => put(id, "id", found.0),
            None => StadiumResult::Name.because(format!(
                "there is no seat `{seat}` in row `{row}` of section `{section}`"
            )),
        }
    })
}

/// Where a point of interest is, such as `scoreboard`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_venue_point(
    venue: *const StadiumVenue,
    name: *const c_char,
    point: *mut StadiumVec3,
) -> StadiumResult {
    guard(|| {
        let (venue, name) = (&shared(venue, "venue")?.venue, text(name, "name")?);
        match venue.point(name) {
            Some(found) => put(point, "point", found.into()),
            None => StadiumResult::Name.because(format!("the venue has no point named `{name}`")),
        }
    })
}
