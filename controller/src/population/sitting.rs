//! How each person sits. It follows from who they are and where, so a saved game needs no word of it.

use crate::catalogue::{Age, Model, Sex, Sitting};
use crate::random::Random;
use crate::record::SpectatorId;
use crate::venue::{SeatId, Venue};

const SITTING_SEED: u64 = 3;
/// The odds of each way, in the order of [`Sitting::ALL`].
const MEN: [f32; 7] = [3.0, 20.0, 22.0, 24.0, 9.0, 22.0, 22.0];
const WOMEN: [f32; 7] = [4.0, 20.0, 10.0, 18.0, 38.0, 10.0, 10.0];
const TEENS: [f32; 7] = [2.0, 12.0, 38.0, 26.0, 12.0, 10.0, 10.0];
const OLDER: [f32; 7] = [8.0, 36.0, 4.0, 16.0, 24.0, 12.0, 12.0];

pub fn way_of_sitting(id: SpectatorId, model: &Model, seat: usize, venue: &Venue) -> Sitting {
    let odds = match (model.age, model.sex) {
        // Their legs are too short to reach the backrest.
        (Age::Child, _) => return Sitting::Upright,
        (Age::Teen, _) => TEENS,
        (Age::Older, _) => OLDER,
        (Age::Adult, Sex::Male) => MEN,
        (Age::Adult, Sex::Female) => WOMEN,
    };
    // A row runs to its occupants' right. Only every other seat drapes an arm, so that none cross.
    let row = venue.row_of(SeatId::at(seat)).map_or(0..0, |row| row.seats.clone());
    let has_room = |other: usize| seat.is_multiple_of(2) && row.contains(&other);
    let weight = |&way: &Sitting| match way {
        Sitting::ArmLeft if !has_room(seat.wrapping_sub(1)) => 0.0,
        Sitting::ArmRight if !has_room(seat + 1) => 0.0,
        _ => odds[way as usize],
    };
    let mut random = Random::new(SITTING_SEED, id.0.into());
    random.weighted(&Sitting::ALL, weight).copied().unwrap_or_default()
}
