//! In which units and axes a track's numbers are.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3};
use stadium_controller::venue::{UpAxis, Venue};

use super::TrackRequest;
use super::keys::{Evidence, Key, Keys};

/// About this many frames and seats are tried.
const TRIED_FRAMES: usize = 16;
const TRIED_SEATS: usize = 2000;
/// A camera is within this far of a seat that it sees.
const FARTHEST_METRES: f32 = 2000.0;
/// The sine of the pitch beyond which it has no horizon, and the cosine of its largest likely roll.
const STEEPEST: f32 = 0.94;
const MOST_ROLLED: f32 = 0.5;
/// Its picture is taken to be this many times as wide as it is high.
const ASPECT: f32 = 2.0;

/// What a track's numbers mean.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TrackSpace {
    /// The length of one unit.
    pub metres: f64,
    /// The axis that points up.
    pub up: UpAxis,
}

impl TrackSpace {
    pub(super) const OURS: Self = Self { metres: 1.0, up: UpAxis::Y };

    /// The likeliest space, and the first in which the camera is upright and sees seats. Its height says
    /// nothing, since a seat list need not reach down to the field.
    pub(super) fn find(own: &Keys, request: &TrackRequest, venue: &Venue) -> (Self, Option<Self>) {
        let (file, venues) = (own.space, request.venue_unit.metres());
        let units = match (request.unit, own.evidence) {
            (Some(unit), _) => vec![unit.metres()],
            // A scene that was built in centimetres may still be exported as if in metres.
            (None, Evidence::Stated) => vec![file.metres, venues, file.metres * venues],
            (None, _) => vec![venues, file.metres],
        };
        let ups = match (request.up, own.evidence) {
            (Some(up), _) => vec![up],
            (None, Evidence::None) => vec![request.venue_up, file.up],
            (None, _) => vec![file.up, request.venue_up],
        };
        let mut spaces =
            units.iter().flat_map(|&metres| ups.iter().map(move |&up| Self { metres, up }));
        let found = spaces.find(|space| {
            let tried = own.keys.iter().step_by(own.keys.len().div_ceil(TRIED_FRAMES));
            let keys = Vec::from_iter(tried.map(|key| space.place(key, file)));
            let upright = keys.iter().filter(|key| is_upright(key)).count();
            2 * upright > keys.len() && keys.iter().any(|key| sees_seats(key, venue))
        });
        (Self { metres: units[0], up: ups[0] }, found)
    }

    /// A key that was converted from the space `assumed`, as if it had been from this one.
    pub(super) fn place(self, key: &Key, assumed: Self) -> Key {
        let quarter_turns = f32::from(assumed.up == UpAxis::Z) - f32::from(self.up == UpAxis::Z);
        let turn = Quat::from_rotation_x(quarter_turns * FRAC_PI_2);
        let eye = turn * key.eye * (self.metres / assumed.metres) as f32;
        Key { eye, rotation: turn * key.rotation, ..*key }
    }
}

fn is_upright(key: &Key) -> bool {
    (key.rotation * Vec3::Z).y.abs() > STEEPEST || key.camera().roll.cos() >= MOST_ROLLED
}

fn sees_seats(key: &Key, venue: &Venue) -> bool {
    // A telephoto may see none of those that are tried.
    let clip_from_world = Key { fov: key.fov.max(0.3), ..*key }.camera().view_projection(ASPECT);
    let mut seats = venue.seats.iter().step_by(venue.seats.len().div_ceil(TRIED_SEATS).max(1));
    seats.any(|seat| {
        let at = clip_from_world * (seat.position + Vec3::Y).extend(1.0);
        at.x.abs().max(at.y.abs()) < at.w && at.w < FARTHEST_METRES
    })
}
