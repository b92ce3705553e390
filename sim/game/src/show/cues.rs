//! Tells the crowd what a game's event means.

use glam::Vec3;
use stadium_controller::playbook::Interval;
use stadium_controller::venue::{PassageId, Venue};
use stadium_controller::{CardPicture, Crowd, Error, Event, Place, Team};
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
        let (team, venue, playbook) = (self.team, crowd.venue(), crowd.playbook());
        let interval = |share: f64| {
            let share = if share > 0.0 { share as f32 } else { playbook.interval.share };
            Event::IntervalOf(Interval::new(share, self.seconds.or(playbook.interval.seconds)))
        };
        let within = |event: Event| match self.sections.is_empty() {
            true => event,
            false => event.within(Place::Sections(self.sections.clone())),
        };
        let play = playbook.play(&self.name).map(|_| {
            within(Event::play_of_importance(self.name.clone(), team, before.importance(self)))
        });
        let chant = |team, tempo| {
            within(match self.seconds {
                Some(seconds) => Event::chant_lasting(team, tempo, seconds),
                None => Event::chant(team, tempo),
            })
        };
        let beat = self.tempo.map(|tempo| chant(Team::Neutral, tempo));
        let more = match self.kind {
            Kind::Chant => Some(chant(team, self.value as f32)),
            Kind::Wave => {
                Some(Event::wave(in_the_stands(venue, BEHIND_HOME_PLATE), self.value as u32))
            }
            Kind::Cards => Some(within(Event::cards(
                self.picture.clone().map_or_else(usual_cards, Ok)?,
                away_end(venue).filter(|_| team == Team::Away).unwrap_or_else(|| card_stand(venue)),
                self.seconds.unwrap_or(CARDS_SECONDS),
            ))),
            Kind::Rain => Some(Event::Rain(self.value > 0.0)),
            Kind::GatesOpen => Some(Event::GatesOpen),
            Kind::InningChange => Some(interval(0.0)),
            Kind::Interval => Some(interval(self.value)),
            Kind::GameEnd => Some(Event::End),
            Kind::CloseExit | Kind::OpenExit => Some(Event::Exit {
                passage: PassageId(self.value as u32),
                open: self.kind == Kind::OpenExit,
            }),
            _ => None,
        };
        [beat, play, more].into_iter().flatten().try_for_each(|event| crowd.post_at(event, time))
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
