//! Puts the places of a terrace out of line, so that its people stand irregularly.
//!
//! A terrace keeps its rows, along which people walk in and out. Each place is moved within its
//! own stretch of the tread, by dart throwing (Cook, 1986) with a bounded number of darts.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::random::Random;
use crate::venue::treads::BEHIND_SEAT;
use crate::venue::{Accommodation, Seat, Venue, plan};

/// A place keeps this far from the front and the back of its tread.
const MARGINS: [f32; 2] = [0.15, 0.1];
/// Along the row, as a share of the way to a neighbour and in metres. Under a half keeps the order.
const MOST_ASIDE: [f32; 2] = [0.45, 0.45];
const MOST_TURN: f32 = 0.3;
/// A dart is kept if it lands this far from everyone. Failing that, the best is.
const ELBOW_ROOM: f32 = 0.48;
const DARTS: usize = 10;
/// Places further off than this cannot be in the way.
const NEAR: f32 = 1.6;
/// Coordinates are whole multiples of this, so adding the scatter rounds nothing, and an export
/// reads back as it was.
const GRID: f32 = 1.0 / 1024.0;

fn snap(value: f32) -> f32 {
    (value / GRID).round() * GRID + 0.0
}

/// A place of a terrace must go through this before anything is worked out from it.
pub fn snapped(position: Vec3) -> Vec3 {
    Vec3::new(snap(position.x), position.y, snap(position.z))
}

pub fn apply(venue: &mut Venue) {
    for index in 0..venue.rows.len() {
        let row = &venue.rows[index];
        if venue.sections[row.section.index()].accommodation != Accommodation::Terrace {
            continue;
        }
        let (own, legroom) = (row.seats.clone(), super::legroom(venue, row));
        let in_line = venue.seats[own.clone()].to_vec();
        let depths = [MARGINS[1] - BEHIND_SEAT, legroom - MARGINS[0]];
        // The row ahead may be in two pieces.
        let earliest = venue.rows[index.saturating_sub(2)].seats.start;
        for (place, id) in own.enumerate() {
            let seat = Seat { yaw: snap(in_line[place].yaw), ..in_line[place] };
            let others =
                venue.seats[earliest..id].iter().map(|other| other.position - seat.position);
            let near = Vec::from_iter(others.filter(|way| way.length() < NEAR).map(Vec3::xz));
            // Those at the ends keep out of the aisles.
            let gaps = [place.wrapping_sub(1), place + 1].map(|next| {
                in_line.get(next).map_or(0.0, |it| it.position.distance(seat.position))
            });
            let aside = (gaps[0].min(gaps[1]) * MOST_ASIDE[0]).min(MOST_ASIDE[1]);
            let scatter = throw(seat.yaw, aside, depths, &near, Random::new(0, id as u64));
            let [x, z, turn] = scatter.map(|units| f32::from(units) * Seat::SCATTER_UNIT);
            venue.seats[id] =
                Seat::new(seat.position + Vec3::new(x, 0.0, z), seat.yaw + turn, seat.label);
            venue.scatter.resize(id, [0; 3]);
            venue.scatter.push(scatter);
        }
    }
}

/// `near` is the way to each of those who are placed already.
fn throw(yaw: f32, aside: f32, depths: [f32; 2], near: &[Vec2], mut random: Random) -> [i8; 3] {
    let (forward, turn) = (plan::forward(yaw), MOST_TURN * random.around([-1.0, 1.0]));
    let mut best = (-1.0, Vec2::ZERO);
    for _ in 0..DARTS {
        let dart = forward * random.between(depths) + forward.perp() * aside * random.signed();
        let room = near.iter().map(|other| other.distance(dart)).fold(ELBOW_ROOM, f32::min);
        if room > best.0 {
            best = (room, dart);
        }
    }
    [best.1.x, best.1.y, turn].map(|it| (it / Seat::SCATTER_UNIT) as i8)
}
