//! The stands, built from a venue's data alone.
//!
//! Every tread, step and concourse is a floor of the [`FloorPlan`]. What lies beyond each stretch of a
//! floor's edge then decides whether it gets a riser, a rail, a parapet, a fascia or a wall.

mod decks;
mod edges;
mod halls;
mod plan;
mod roof;
pub mod seat;
mod stalls;

use glam::{Quat, Vec3};
use stadium_controller::venue::{Accommodation, PassageKind, Roof, Venue};

use crate::{Instance, Scenery};

#[cfg(test)]
pub use self::decks::hoops;
pub use self::decks::{FRONT_PARAPET, handrails};
use self::edges::Beyond;
pub use self::plan::FloorPlan;
use self::plan::{Floor, FloorKind};
use super::builder::Builder;
use super::materials::Finish;
use crate::ground::Orientation;

/// The seats' colours, by deck.
const SEAT_TINTS: [[u8; 3]; 2] = [[30, 82, 68], [34, 66, 108]];

pub fn build(builder: &mut Builder, venue: &Venue, plan: &FloorPlan, orientation: &Orientation) {
    for floor in &plan.floors {
        let is_on_the_field = is_on_the_field(plan, floor);
        surface(builder, floor, is_on_the_field);
        for (ends, beyond) in floor.edges().flat_map(|edge| edges::stretches(plan, floor, edge)) {
            match floor.used_for {
                FloorKind::Hall | FloorKind::Booth => {
                    halls::edge(builder, plan, floor, ends, beyond)
                }
                FloorKind::Tunnel => {}
                // Courtside seats and a standing floor are on the field, and need no parapet.
                _ if beyond == Beyond::Field && is_on_the_field => {}
                _ => decks::edge(builder, floor, ends, beyond),
            }
        }
    }
    for passage in &venue.passages {
        match passage.kind {
            PassageKind::Aisle => {}
            PassageKind::Vomitory => halls::tunnel(builder, plan, passage),
            PassageKind::Exit => {
                decks::flight(builder, plan, passage);
                halls::gate(builder, passage);
            }
            _ => decks::flight(builder, plan, passage),
        }
    }
    handrails(builder, plan, venue);
    for (index, concession) in venue.concessions.iter().enumerate() {
        stalls::stall(builder, index, concession);
    }
    if venue.appearance.roof == Roof::Canopy {
        roof::build(builder, venue, orientation.middle);
    }
}

pub fn add_seats(scenery: &mut Scenery, venue: &Venue) {
    let (shape, own) = (seat::add_to(scenery), &venue.appearance.seat_colours);
    scenery.folding = Some(seat::folding());
    let tints = if own.is_empty() { &SEAT_TINTS[..] } else { own };
    for section in venue.sections.iter().filter(|it| it.accommodation != Accommodation::Terrace) {
        let tint = tints[usize::from(section.level) % tints.len()];
        let seats = venue.seats[section.seats.clone()].iter();
        let placed =
            seats.map(|it| Instance::new(shape, it.position, Quat::from_rotation_y(it.yaw)));
        scenery.instances.extend(placed.map(|seat| seat.tinted(tint)));
    }
}

fn is_on_the_field(plan: &FloorPlan, floor: &Floor) -> bool {
    let middle = floor.corners.iter().sum::<Vec3>() / floor.corners.len() as f32;
    middle.y.abs() < 0.05 && plan.is_over_field(middle)
}

fn surface(builder: &mut Builder, floor: &Floor, is_on_the_field: bool) {
    let finish = match floor.used_for {
        FloorKind::Hall | FloorKind::Booth => Finish::IndoorFloor,
        _ if is_on_the_field => Finish::Asphalt,
        FloorKind::Seats => Finish::Concrete,
        FloorKind::Aisle | FloorKind::Stairs => Finish::Step,
        _ => Finish::Floor,
    };
    for triangle in floor.triangles() {
        builder.face(finish, &triangle);
        if floor.level > 0 && floor.used_for != FloorKind::Stairs {
            builder.face_toward(Finish::Concrete, Vec3::NEG_Y, &triangle);
        }
    }
    if matches!(floor.used_for, FloorKind::Hall | FloorKind::Booth) {
        halls::ceiling(builder, floor);
    }
}
