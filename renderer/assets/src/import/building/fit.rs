//! How a building sits on its venue: in which units and axes, and whether it has seats and a field.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Quat, Vec3, vec3};
use stadium_controller::venue::{Accommodation, BuildingModel, FieldSurface, Seat, Venue};
use stadium_scenery::raycast::{CastMesh, Segment};

use crate::import::scene::Scene;

/// About this many seats are tried.
const SAMPLES: usize = 500;
/// Another space is taken only if it puts this much more of the seats on a floor.
const CLEARLY_BETTER: f32 = 0.25;

/// A probe's ends, from the floor under the front edge of a seat that faces +Z.
type Probe = [Vec3; 2];

const FLOOR: Probe = [vec3(0.0, 0.5, 0.1), vec3(0.0, -0.7, 0.1)];
const PAN: Probe = [vec3(0.0, 0.65, -0.2), vec3(0.0, 0.3, -0.2)];
/// For a seat whose pan is folded up. It stops short of the next row's riser.
const BACKREST: Probe = [vec3(0.0, 0.7, 0.0), vec3(0.0, 0.7, -0.52)];
/// From the middle of the field, whose height may have been a guess.
const FIELD: Probe = [vec3(0.0, 1.5, 0.0), vec3(0.0, -1.5, 0.0)];
/// From the middle of a stage's floor.
const STAGE: Probe = [vec3(0.0, 0.3, 0.0), vec3(0.0, -0.3, 0.0)];

/// What a file's numbers are taken to mean.
#[derive(Clone, Copy, PartialEq)]
pub struct Space {
    /// In metres.
    pub unit: f64,
    pub z_up: bool,
}

impl Space {
    /// The likeliest is first: the venue's space, unless the file states its own. But exporters
    /// convert, or fail to, so each unit is also tried with each axis.
    pub fn candidates(model: &BuildingModel, scene: &Scene) -> Vec<Self> {
        let venues = Self { unit: model.venue_unit, z_up: model.venue_z_up };
        let own = Self { unit: scene.unit.into(), z_up: scene.z_up };
        let [first, second] = if scene.states_space { [own, venues] } else { [venues, own] };
        let mut spaces = Vec::new();
        for (unit, axis) in [(first, first), (second, second), (first, second), (second, first)] {
            let (unit, z_up) = (model.unit.unwrap_or(unit.unit), model.z_up.unwrap_or(axis.z_up));
            if !spaces.contains(&Self { unit, z_up }) {
                spaces.push(Self { unit, z_up });
            }
        }
        spaces
    }

    /// From the scene's world, which has been converted as the file declares, to the venue's.
    pub fn placement(self, model: &BuildingModel, scene: &Scene) -> Affine3A {
        let quarter_turns = f32::from(scene.z_up) - f32::from(self.z_up);
        Affine3A::from_scale_rotation_translation(
            Vec3::splat(model.scale * self.unit as f32 / scene.unit),
            Quat::from_rotation_y(model.yaw) * Quat::from_rotation_x(quarter_turns * FRAC_PI_2),
            model.position,
        )
    }
}

/// What rays from the venue's seats and field find.
pub struct Survey {
    pub seats_on_floor: f32,
    pub has_seats: bool,
    pub has_field: bool,
}

impl Survey {
    pub fn of(venue: &Venue, mesh: &CastMesh, mesh_from_venue: Affine3A) -> Self {
        let hits = |probe: Probe, at: Vec3, yaw: f32| {
            let turn = Quat::from_rotation_y(yaw);
            let [start, end] = probe.map(|end| mesh_from_venue.transform_point3(at + turn * end));
            mesh.cast(Segment { start, end }).is_some()
        };
        let share = |terraces: bool, probes: &[Probe]| {
            let sections = venue.sections.iter();
            let sections =
                sections.filter(|it| terraces || it.accommodation != Accommodation::Terrace);
            let seats = sections.filter_map(|it| venue.seats.get(it.seats.clone())).flatten();
            let finds = |seat: &Seat| probes.iter().any(|&it| hits(it, seat.position, seat.yaw));
            let found = Vec::from_iter(seats.step_by(1 + venue.seats.len() / SAMPLES).map(finds));
            found.iter().filter(|&&found| found).count() as f32 / found.len().max(1) as f32
        };
        Self {
            seats_on_floor: share(true, &[FLOOR]),
            has_seats: share(false, &[PAN, BACKREST]) > 0.5,
            has_field: match (venue.appearance.surface, venue.point("stage")) {
                (Some(FieldSurface::Stage), Some(stage)) => hits(STAGE, stage, 0.0),
                _ => hits(FIELD, venue.focus(), 0.0),
            },
        }
    }
}

/// The likeliest space, unless another fits clearly better.
pub fn best(
    likeliest: (Space, Survey),
    others: impl Iterator<Item = (Space, Survey)>,
) -> (Space, Survey) {
    let mut least = likeliest.1.seats_on_floor + CLEARLY_BETTER;
    others.fold(likeliest, |best, other| {
        let is_better = other.1.seats_on_floor > least;
        least = least.max(other.1.seats_on_floor);
        if is_better { other } else { best }
    })
}
