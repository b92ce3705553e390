//! All that is drawn besides the crowd, built from a venue: stands, field, floodlights and a city.
//! Its appearance picks the surface, the roof, the surroundings and the colours.

// The players are built from the same solids and materials as the rest.
#![cfg_attr(not(feature = "art"), allow(dead_code))]

#[cfg(feature = "art")]
mod artwork;
mod backline;
mod boundary;
mod builder;
mod building;
mod city;
mod court;
mod field;
mod floors;
mod indoors;
#[cfg(feature = "art")]
mod live;
mod materials;
mod pitch;
mod play;
#[cfg(feature = "art")]
mod players;
#[cfg(feature = "art")]
mod score_screen;
mod scoreboard;
mod signs;
mod stage;
mod stands;
mod steelwork;
mod tennis;
#[cfg(test)]
mod tests;

use glam::{Quat, Vec3};
use stadium_controller::venue::{FieldSurface, Roof, Surroundings, Venue};

pub use self::backline::{DRUMMER, KEYBOARD_PLAYER};
use self::boundary::Boundary;
use self::builder::{Builder, up};
pub use self::building::Building;
pub use self::floors::Floors;
#[cfg(feature = "art")]
pub use self::live::Ballpark;
use self::materials::Finish;
pub use self::play::{Action, Player, Progress, Score};
use self::stands::FloorPlan;
use crate::ground::{self, Orientation, Pitch};
use crate::{Mesh, Scenery, Shape, ShapeId, ShapeLod};

/// The light towers' bearings from the middle of the field. The first casts the night's shadows.
const TOWER_DEGREES: [f32; 6] = [-38.0, 38.0, -88.0, 88.0, -142.0, 142.0];
const LOWEST_TOWER: f32 = 36.0;
/// How far the lamps stand above the highest floor under them.
const TOWER_CLEARANCE: f32 = 17.0;

impl Scenery {
    /// The stands, the seats, the field and all round them. Signs and the scoreboard are blank.
    /// It does not read [`Venue::model`].
    pub fn of_venue(venue: &Venue) -> Self {
        build(venue, None).0
    }

    /// The same, with the venue's own building in place of the generated one.
    pub fn of_building(venue: &Venue, building: Building) -> Self {
        build(venue, Some(building)).0
    }

    /// Empty space, and the shape of the stands' seat.
    pub fn lone_seat() -> (Self, ShapeId) {
        let mut scenery = Self::new(materials::MATERIALS.to_vec(), Mesh::default());
        let seat = stands::seat::add_to(&mut scenery);
        (scenery, seat)
    }
}

/// The boundary's heights count from the field.
fn build(venue: &Venue, own: Option<Building>) -> (Scenery, Boundary) {
    let (lift, venue) = (up(ground::height(venue)), &*ground::levelled(venue));
    let (orientation, plan, pitch) =
        (Orientation::of(venue), FloorPlan::of(venue), Pitch::of(venue));
    let appearance = &venue.appearance;
    let mut scenery = Scenery::new(materials::of(appearance), Mesh::default());
    let mut builder = Builder::default();

    match &pitch {
        _ if own.as_ref().is_some_and(|own| own.has_field) => {}
        Some(pitch) => surface(&mut builder, appearance.surface, &plan, pitch),
        None => field::build(&mut builder, venue),
    }
    let boundary = if own.is_some() {
        builder.lift(building::FIELD_LIFT);
        Boundary { feet: [0; 3], dugouts: [None; 2] }
    } else {
        let boundary = boundary::build(&mut builder, &plan, &orientation, pitch.is_none());
        stands::build(&mut builder, venue, &plan, &orientation);
        boundary
    };
    if own.as_ref().is_none_or(|own| !own.has_seats) {
        stands::add_seats(&mut scenery, venue);
    }
    let focus = venue.focus().with_y(0.0);
    let (centre, directions) = tower_directions(&orientation, pitch, focus);
    let ceiling = (appearance.roof == Roof::Closed).then(|| match own {
        Some(_) => building::ceiling(venue),
        None => indoors::build(&mut scenery, venue, &orientation),
    });
    match (venue.point("scoreboard"), ceiling) {
        (Some(middle), Some(ceiling)) if plan.is_over_field(middle) => {
            scoreboard::hang(&mut builder, middle, orientation.ahead, ceiling);
        }
        (Some(middle), _) => {
            scoreboard::build(&mut builder, middle, pitch.map_or(orientation.home, |_| focus));
        }
        (None, _) => {}
    }
    for direction in directions {
        let bank = floodlight(&plan, centre, direction, 2.0 * orientation.radius);
        if ceiling.is_none() && own.is_none() {
            steelwork::light_tower(&mut builder, bank, centre);
        }
        scenery.floodlights.push(bank.with_y(ceiling.unwrap_or(bank.y)));
    }
    if let Some(stage) = pitch.filter(|_| appearance.surface == Some(FieldSurface::Stage)) {
        scenery.floodlights = stage::spots(&stage, focus);
    }
    match (&own, appearance.surroundings) {
        (Some(own), _) => own.surround(&mut scenery, (appearance, &plan, &orientation), lift),
        (_, Surroundings::None) => {}
        (_, Surroundings::Plain) => city::plain(&mut scenery, &orientation),
        _ => city::build(&mut scenery, &plan, &orientation, ceiling.is_some()),
    }

    builder.lift(lift.y);
    (scenery.fixed, scenery.lines) = (builder.mesh, builder.lines);
    (scenery.instances.iter_mut().map(|instance| &mut instance.position))
        .chain(&mut scenery.floodlights)
        .for_each(|point| *point += lift);
    if let Some(own) = own {
        own.add_to(&mut scenery, ceiling.map(|height| height + lift.y));
    }
    (scenery, boundary)
}

/// The field of a venue that is no ballpark.
fn surface(builder: &mut Builder, kind: Option<FieldSurface>, plan: &FloorPlan, pitch: &Pitch) {
    match kind {
        Some(FieldSurface::Court) => court::build(builder, pitch),
        Some(FieldSurface::Stage) => stage::build(builder, pitch),
        Some(FieldSurface::Tennis) => tennis::build(builder, pitch),
        Some(FieldSurface::None) => {}
        _ => return pitch::build(builder, plan, pitch),
    }
    for triangle in plan.field.iter().flat_map(|field| field.triangles()) {
        builder.face(Finish::Asphalt, &triangle.map(|corner| corner.with_y(pitch::TURF_LEVEL)));
    }
}

/// The point that the lamps shine on, and the way from it to each tower. A pitch has one beyond
/// each corner.
fn tower_directions(
    orientation: &Orientation,
    pitch: Option<Pitch>,
    focus: Vec3,
) -> (Vec3, Vec<Vec3>) {
    let Some(pitch) = pitch else {
        let turned = |degrees: f32| Quat::from_rotation_y(degrees.to_radians()) * orientation.ahead;
        return (
            orientation.at(0.0, 0.0, orientation.depth * 0.35),
            TOWER_DEGREES.map(turned).to_vec(),
        );
    };
    let toward = |(x, z): (f32, f32)| {
        pitch
            .space
            .transform_vector3(Vec3::new(x * pitch.half.x, 0.0, z * pitch.half.y))
            .normalize()
    };
    (focus, [(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)].map(toward).to_vec())
}

/// A place for a bank of lamps, just beyond the last thing built in this direction.
fn floodlight(plan: &FloorPlan, centre: Vec3, direction: Vec3, reach: f32) -> Vec3 {
    let (mut last, mut height) = (centre + direction * 20.0, LOWEST_TOWER);
    for point in (0..reach as u32).map(|metres| centre + direction * metres as f32) {
        let top = plan.through(point).map(|(_, rise)| rise).reduce(f32::max);
        if top.is_some() || plan.is_over_field(point) {
            last = point;
            height = height.max(top.unwrap_or(0.0) + TOWER_CLEARANCE);
        }
    }
    last + direction * 3.0 + up(height)
}

/// How one level of a shape is built, and how far it strays from the first, in metres.
type Level<'a> = (&'a dyn Fn(&mut Builder), f32);

fn add_shape(scenery: &mut Scenery, levels: &[Level]) -> ShapeId {
    let lods = levels.iter().map(|&(build, error)| ShapeLod::new(Builder::mesh(build), error));
    scenery.shapes.push(Shape::new(lods.collect()));
    ShapeId(scenery.shapes.len() as u32 - 1)
}
