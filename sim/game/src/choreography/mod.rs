//! What the players or the band do in the sports besides baseball. It is worked out from a game's
//! events, as a pure function of the time, so an events file gets the same as a built-in show.

mod band;
mod moves;
mod passing;
mod teams;
#[cfg(test)]
mod tests;

use std::ops::Range;

use glam::{Vec3, vec3};
use stadium_controller::venue::{FieldSurface, PointOfInterest, Section, SectionId, Venue};
use stadium_controller::{Sport, Team};
use stadium_scenery::ballpark::Progress;
use stadium_scenery::ground::Pitch;

use self::band::Band;
use self::moves::{BASKETBALL, FOOTBALL, Rules};
use self::passing::Passing;
use crate::{Action, GameEvent, Kind, Player};

/// An interval with no length keeps the players off for this long.
const BREAK_SECONDS: f32 = 60.0;
/// In metres a second, off the field and back on.
const WALKING_SPEED: f32 = 2.2;
const WALKING_PACE: f32 = 0.35;
/// A section is behind a goal if it is within this slope of the long axis, seen from the centre.
const BEHIND_SLOPE: f32 = 0.42;
/// The play that is only for those behind the basket.
const FREE_THROW: &str = "free_throw";
/// The height of a stage that a venue did not place, and half its depth.
const STAGE: [f32; 2] = [1.8, 5.0];

/// Gives a venue that states no surface the one of a sport, with a stage if that needs one.
pub fn lay_surface(venue: &mut Venue, sport: Sport) {
    let Some(surface) = surface_of(sport).filter(|_| venue.appearance.surface.is_none()) else {
        return;
    };
    venue.appearance.surface = Some(surface);
    let needs_a_stage = surface == FieldSurface::Stage && venue.point("stage").is_none();
    if let Some(pitch) = Pitch::of(venue).filter(|_| needs_a_stage) {
        let [height, half_depth] = STAGE;
        let end = vec3(0.0, height, -(pitch.half.y - half_depth).max(1.0));
        venue.points.push(PointOfInterest::new("stage", pitch.space.transform_point3(end)));
    }
}

fn surface_of(sport: Sport) -> Option<FieldSurface> {
    match sport {
        Sport::Football => Some(FieldSurface::Pitch),
        Sport::Basketball => Some(FieldSurface::Court),
        Sport::Concert => Some(FieldSurface::Stage),
        _ => None,
    }
}

#[derive(Debug)]
pub struct Choreography {
    pitch: Pitch,
    /// Whether the venue has the sport's surface, without which nobody is seen to play.
    pub has_surface: bool,
    /// None for a concert.
    rules: Option<&'static Rules>,
    /// The sign of the pitch's Z at the end that the home side attacks first.
    home_end: f32,
    /// The sections behind the goal at -Z, and at +Z.
    behind: [Vec<SectionId>; 2],
    /// When nobody plays, in order. The end of the game is one that never ends.
    breaks: Vec<Range<f64>>,
    cast: Cast,
}

#[derive(Debug)]
enum Cast {
    Teams(Passing),
    Band(Band),
}

impl Choreography {
    /// None for baseball, and in a ballpark. It has no events until it [follows](Self::follow) some.
    pub fn new(sport: Sport, venue: &Venue) -> Option<Self> {
        let surface = venue.appearance.surface.unwrap_or(FieldSurface::Pitch);
        let pitch = Pitch::of(venue).filter(|_| surface_of(sport).is_some())?;
        let rules = match sport {
            Sport::Football => Some(&FOOTBALL),
            Sport::Basketball => Some(&BASKETBALL),
            _ => None,
        };
        Some(Self {
            pitch,
            has_surface: Some(surface) == surface_of(sport),
            rules,
            home_end: pitch.home_end(venue),
            behind: [-1.0, 1.0].map(|end| behind_the_goal(venue, &pitch, end)),
            breaks: Vec::new(),
            cast: Cast::Band(Band::default()),
        })
    }

    /// Takes these events as its script. A free throw that has no sections gets those behind its basket.
    pub fn follow(&mut self, events: &mut [GameEvent]) {
        self.breaks = breaks(events);
        for event in events.iter_mut().filter(|it| it.name == FREE_THROW && it.sections.is_empty())
        {
            let end = self.end_attacked(event.team, event.time);
            event.sections.clone_from(&self.behind[usize::from(end > 0.0)]);
        }
        self.cast = match self.rules {
            Some(rules) => {
                Cast::Teams(Passing::new(rules, self.pitch.half, events, |team, time| {
                    self.end_attacked(team, time)
                }))
            }
            None => Cast::Band(Band::new(events)),
        };
    }

    /// What the crowd watches: the ball, or the singer.
    pub fn focus(&self, time: f64) -> Vec3 {
        let time = self.break_at(time).map_or(time, |rest| rest.start);
        self.pitch.space.transform_point3(match &self.cast {
            Cast::Teams(passing) => passing.ball(time),
            Cast::Band(_) => band::singer(self.pitch.half, time) + Vec3::Y,
        })
    }

    pub fn ball(&self, time: f64) -> Option<Vec3> {
        (self.rules.is_some() && self.break_at(time).is_none()).then(|| self.focus(time))
    }

    pub fn players(&self, time: f64) -> Vec<Player> {
        let mut players = match self.break_at(time) {
            None => self.in_play(time),
            Some(rest) if time < rest.start.midpoint(rest.end) => {
                self.walking(rest.start, time - rest.start)
            }
            Some(rest) => self.walking(rest.end, time - rest.end),
        };
        let ahead = self.pitch.space.transform_vector3(Vec3::Z);
        for player in &mut players {
            player.position = self.pitch.space.transform_point3(player.position);
            player.yaw += ahead.x.atan2(ahead.z);
        }
        players
    }

    pub fn progress(&self, time: f64) -> Progress {
        let past = &self.breaks[..self.breaks_before(time)];
        match (self.rules, self.break_at(time)) {
            (None, _) => Progress::Unknown,
            (_, Some(rest)) if rest.end.is_finite() => Progress::Interval,
            (_, Some(_)) => Progress::Final,
            (Some(rules), None) if rules.periods == 4 => Progress::Quarter(past.len() as u32 + 1),
            (Some(_), None) => {
                let played = time - past.iter().map(|rest| rest.end - rest.start).sum::<f64>();
                Progress::Minute((played / 60.0) as u32 + 1)
            }
        }
    }

    /// In the pitch's space.
    fn in_play(&self, time: f64) -> Vec<Player> {
        match &self.cast {
            Cast::Teams(passing) => {
                teams::players(passing, self.end_attacked(Team::Home, time), time)
            }
            Cast::Band(band) => band.players(self.pitch.half, time),
        }
    }

    /// Those who are in sight so many seconds after play stopped at a time or, below zero, before
    /// it starts again.
    fn walking(&self, time: f64, seconds: f64) -> Vec<Player> {
        let tunnel = Vec3::X * self.pitch.half.x;
        let walk = |player: Player| {
            let position =
                player.position.move_towards(tunnel, WALKING_SPEED * seconds.abs() as f32);
            let toward = if seconds < 0.0 { player.position } else { tunnel };
            let action = if player.action == Action::Keep { Action::Keep } else { Action::Stand };
            let walker = Player::facing(position, toward, player.team, action);
            (position != tunnel).then_some(Player { pace: WALKING_PACE, ..walker })
        };
        self.in_play(time).into_iter().filter_map(walk).collect()
    }

    fn breaks_before(&self, time: f64) -> usize {
        self.breaks.partition_point(|rest| rest.start <= time)
    }

    fn break_at(&self, time: f64) -> Option<&Range<f64>> {
        self.breaks[..self.breaks_before(time)].last().filter(|rest| time < rest.end)
    }

    /// The sign of the pitch's Z at the goal that a side attacks. The sides change ends at half-time.
    fn end_attacked(&self, team: Team, time: f64) -> f32 {
        let over = self.breaks.partition_point(|rest| rest.end <= time);
        let has_changed = self.rules.is_some_and(|rules| over >= rules.periods / 2);
        if (team == Team::Home) != has_changed { self.home_end } else { -self.home_end }
    }
}

fn breaks(events: &[GameEvent]) -> Vec<Range<f64>> {
    let mut breaks: Vec<Range<f64>> = Vec::new();
    for event in events {
        let end = match event.kind {
            Kind::Interval => event.time + f64::from(event.seconds.unwrap_or(BREAK_SECONDS)),
            Kind::GameEnd => f64::INFINITY,
            _ => continue,
        };
        match breaks.last_mut().filter(|last| event.time < last.end) {
            Some(last) => last.end = last.end.max(end),
            None => breaks.push(event.time..end),
        }
    }
    breaks
}

/// The sections of the lowest deck behind one goal or, with none there, the nearest.
fn behind_the_goal(venue: &Venue, pitch: &Pitch, end: f32) -> Vec<SectionId> {
    let (to_pitch, goal) = (pitch.space.inverse(), Vec3::Z * end * pitch.half.y);
    let place = |section: &Section| {
        let seats = &venue.seats[section.seats.clone()];
        let sum: Vec3 = seats.iter().map(|seat| seat.position).sum();
        to_pitch.transform_point3(sum / seats.len() as f32)
    };
    let all = (0..).map(SectionId).zip(&venue.sections).map(|(id, it)| (id, it.level, place(it)));
    let is_behind = |at: Vec3| at.z * end > pitch.half.y && at.x.abs() < BEHIND_SLOPE * at.z.abs();
    let behind = all.clone().filter(|&(_, level, at)| level == 0 && is_behind(at));
    let nearest = all.min_by_key(|(.., at)| at.distance(goal).to_bits());
    match Vec::from_iter(behind.map(|(id, ..)| id)) {
        none if none.is_empty() => Vec::from_iter(nearest.map(|(id, ..)| id)),
        behind => behind,
    }
}

/// From 0 to 1 as `share` goes from 0 to 1, with no speed at either end.
fn ease(share: f64) -> f32 {
    let share = share.clamp(0.0, 1.0) as f32;
    share * share * (3.0 - 2.0 * share)
}

/// A sine wave of this period.
fn swing(time: f64, period: f64) -> f32 {
    ((time / period).fract() as f32 * std::f32::consts::TAU).sin()
}
