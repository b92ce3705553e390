//! Tells the crowd what a game's event means.

use glam::Vec3;
use stadium_controller::venue::Venue;
use stadium_controller::{CardPicture, Crowd, Error, Event, Team};
use stadium_scenery::ground;

use crate::{GameEvent, Kind, Scoreboard};

const CARDS_SECONDS: f32 = 20.0;
/// From here the lower deck runs on to both sides.
const BEHIND_HOME_PLATE: Vec3 = Vec3::new(0.0, 4.0, -28.0);
/// Here it is straight, so a picture keeps its shape, and the batter's camera sees it.
const ALONG_THIRD_BASE: Vec3 = Vec3::new(50.0, 4.0, 18.0);
/// Some 20 rows up that stand. A small park's has too few rows to reach here, or to show a picture.
const UP_THIRD_BASE: Vec3 = Vec3::new(57.0, 7.0, 18.0);

impl GameEvent {
    /// Posts it to a crowd, for a game time. The state of the game `before` it sets how much it matters.
    pub fn post_to(&self, crowd: &mut Crowd, before: &Scoreboard, time: f64) -> Result<(), Error> {
        let (team, venue) = (self.team, crowd.venue());
        let cue = match self.kind {
            Kind::Chant => Event::chant(team, self.value as f32),
            Kind::Wave => Event::wave(in_the_stands(venue, BEHIND_HOME_PLATE), self.value as u32),
            Kind::Cards => Event::cards(
                self.picture.clone().map_or_else(usual_cards, Ok)?,
                away_end(venue).filter(|_| team == Team::Away).unwrap_or_else(|| card_stand(venue)),
                CARDS_SECONDS,
            ),
            Kind::Rain => Event::Rain(self.value > 0.0),
            kind => Event::play_of_importance(kind.name(), team, before.importance(self)),
        };
        crowd.post_at(cue, time)?;
        match self.kind {
            Kind::GatesOpen => crowd.post_at(Event::GatesOpen, time),
            Kind::InningChange => crowd.post_at(Event::Interval, time),
            Kind::GameEnd => crowd.post_at(Event::End, time),
            _ => Ok(()),
        }
    }
}

/// A point given from the diamond or, in a venue with none, a seat of the main stand.
fn in_the_stands(venue: &Venue, from_diamond: Vec3) -> Vec3 {
    match ground::diamond(venue) {
        Some(diamond) => diamond.transform_point3(from_diamond),
        None => ground::main_stand(venue).map_or(Vec3::ZERO, |seat| seat.position),
    }
}

fn card_stand(venue: &Venue) -> Vec3 {
    let high_up = in_the_stands(venue, UP_THIRD_BASE);
    let reaches = venue.seats.iter().any(|seat| seat.position.distance(high_up) < 3.0);
    in_the_stands(venue, if reaches { ALONG_THIRD_BASE } else { BEHIND_HOME_PLATE })
}

fn away_end(venue: &Venue) -> Option<Vec3> {
    let sections: Vec<_> =
        venue.sections.iter().filter(|section| section.team == Some(Team::Away)).collect();
    let middle = sections.get(sections.len() / 2);
    middle.map(|section| venue.seats[section.seats.start].position)
}

/// A gold diamond on blue, between red and white stripes.
fn usual_cards() -> Result<CardPicture, Error> {
    const SIZE: [u32; 2] = [96, 32];
    let colour = |x: u32, y: u32| match x.abs_diff(SIZE[0] / 2) * 2 / 3 + y.abs_diff(SIZE[1] / 2) {
        0..11 => [250, 200, 40, 255],
        11..20 => [20, 50, 140, 255],
        ring if ring / 5 % 2 == 0 => [245, 245, 240, 255],
        _ => [205, 35, 45, 255],
    };
    let pixels = (0..SIZE[1]).flat_map(|y| (0..SIZE[0]).flat_map(move |x| colour(x, y)));
    CardPicture::new(SIZE, &pixels.collect::<Vec<_>>())
}
