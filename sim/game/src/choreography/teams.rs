//! Two teams and a referee. Each player keeps to a formation, but for the runs that bring them to
//! their touches of the ball.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use stadium_controller::Team;

use super::moves::Leg;
use super::passing::{Passing, Touch};
use super::{ease, swing};
use crate::{Action, Player};

/// A player leaves the formation this long before a touch, and is back this long after it.
const RUN_SECONDS: f64 = 3.6;
/// A formation follows the ball's mean place over these offsets in time.
const SMOOTHING_SECONDS: [f64; 9] = [-2.4, -1.8, -1.2, -0.6, 0.0, 0.6, 1.2, 1.8, 2.4];
/// Velocity is measured over this time.
const MOMENT_SECONDS: f64 = 0.25;
const SPRINT_SPEED: f32 = 5.0;
/// A player is this far behind the ball that they play.
const REACH: f32 = 0.38;
/// Nobody stands quite still: the share of the pitch's half width that they drift, and its periods.
const DRIFT: (f32, [f64; 2]) = (0.04, [7.0, 9.5]);
/// A kick or a shot, with the touch in its middle.
const STRIKE_SECONDS: f64 = 0.8;
/// A ball that is played higher than this takes a leap.
const STANDING_REACH: f32 = 2.3;
/// Scorers run to the corner at the first speed, and are back after this long at the second.
const CELEBRATION: ([f32; 2], f32) = ([6.0, 4.0], 28.0);

/// The touches round one moment, each with the player who makes it.
struct Spell<'a> {
    passing: &'a Passing,
    /// The sign of Z at the goal that the home side attacks.
    home_end: f32,
    touches: Vec<Touch>,
    makers: Vec<Option<(Team, usize)>>,
}

/// In the pitch's space. The referee is last.
pub fn players(passing: &Passing, home_end: f32, time: f64) -> Vec<Player> {
    let reach = RUN_SECONDS + MOMENT_SECONDS;
    let touches = passing.touches(time - reach..time + reach);
    let mut spell = Spell { passing, home_end, touches, makers: Vec::new() };
    spell.makers = spell.makers();
    let times = [time, time + MOMENT_SECONDS];
    let plays = times.map(|time| spell.play(time));
    let watched = passing.ball_among(&spell.touches, time + 2.0 * MOMENT_SECONDS);
    let player = |[now, next]: [Vec3; 2], team, action| {
        let velocity = (next - now).with_y(0.0) / MOMENT_SECONDS as f32;
        let heading = (watched - now).with_y(0.0).normalize_or_zero() + velocity * 0.6;
        let pace = (velocity.length() / SPRINT_SPEED).min(1.0);
        Player { pace, ..Player::facing(now, now + heading, team, action) }
    };

    let sides = [Team::Home, Team::Away].into_iter();
    let everyone = sides.flat_map(|team| (0..passing.rules.team_size).map(move |it| (team, it)));
    let mut players = Vec::from_iter(everyone.map(|who| {
        let places = [0, 1].map(|it| spell.position(who, plays[it], times[it]));
        player(places, who.0, spell.action(who, time))
    }));
    let referee = plays.map(|play| on_the_ground(vec2(-0.8, 0.75 * play.y) * passing.half));
    players.push(player(referee, Team::Neutral, Action::Stand));
    players
}

impl Spell<'_> {
    fn makers(&self) -> Vec<Option<(Team, usize)>> {
        let mut carrier: Option<(Team, usize)> = None;
        let maker = |touch: &Touch| {
            let maker = touch.team.map(|team| {
                carrier.filter(|who| who.0 == team).unwrap_or_else(|| self.nearest(team, touch))
            });
            carrier = maker.filter(|_| touch.leg.is_carried());
            maker
        };
        self.touches.iter().map(maker).collect()
    }

    fn nearest(&self, team: Team, touch: &Touch) -> (Team, usize) {
        let (rules, play) = (self.passing.rules, touch.point.xz() / self.passing.half);
        let outfield = usize::from(rules.has_keepers)..rules.team_size;
        let free = outfield.filter(|it| !touch.is_keepers && it % 2 == touch.turn % 2);
        let gap = |it: &usize| self.formation((team, *it), play).distance(touch.point).to_bits();
        (team, free.min_by_key(gap).unwrap_or(0))
    }

    /// Where play is, as shares of the pitch.
    fn play(&self, time: f64) -> Vec2 {
        let places = SMOOTHING_SECONDS.map(|it| self.passing.ball_among(&self.touches, time + it));
        places.iter().sum::<Vec3>().xz() / places.len() as f32 / self.passing.half
    }

    fn end_attacked(&self, team: Team) -> f32 {
        if team == Team::Home { self.home_end } else { -self.home_end }
    }

    fn formation(&self, (team, index): (Team, usize), play: Vec2) -> Vec3 {
        let signs = vec2(1.0, self.end_attacked(team));
        let place = (self.passing.rules.formation)(index, play * signs) * signs;
        on_the_ground(place * self.passing.half)
    }

    /// A player's last touch by a time, and their next.
    fn own_touches(&self, who: (Team, usize), time: f64) -> [Option<&Touch>; 2] {
        let own = self.touches.iter().zip(&self.makers).filter(|it| *it.1 == Some(who));
        let mut own = own.map(|(touch, _)| touch);
        [own.clone().rfind(|it| it.time <= time), own.find(|it| it.time > time)]
    }

    fn position(&self, who: (Team, usize), play: Vec2, time: f64) -> Vec3 {
        let (share, periods) = DRIFT;
        let own_time = time + 100.0 + 2.3 * (who.1 + 5 * who.0 as usize) as f64;
        let drift = Vec2::from(periods.map(|period| swing(own_time, period)));
        let base = self.formation(who, play) + on_the_ground(drift * share * self.passing.half.x);

        let own = self.own_touches(who, time);
        let carries = |last: &Touch, next: &Touch| {
            last.leg.is_carried()
                && self.touches.iter().find(|it| it.time > last.time).map(|it| it.time)
                    == Some(next.time)
        };
        let run = match own {
            [Some(last), Some(next)] if carries(last, next) => next.time - last.time,
            [Some(last), Some(next)] => RUN_SECONDS.min(next.time - last.time),
            _ => RUN_SECONDS,
        };
        let behind = Vec3::Z * REACH * self.end_attacked(who.0);
        let pulls = own.into_iter().flatten().map(|touch| {
            let gap = (touch.time - time).abs();
            let leap =
                (touch.point.y - STANDING_REACH).max(0.0) * ease(1.0 - gap / STRIKE_SECONDS * 1.6);
            (touch.point.with_y(0.0) - behind - base) * ease(1.0 - gap / run) + Vec3::Y * leap
        });
        let position = base + pulls.sum::<Vec3>();
        let Some((corner, metres)) = self.celebration(who, time) else { return position };
        position.move_towards(corner, metres)
    }

    /// Where a scorer's team-mate is running to, and how far they have got.
    fn celebration(&self, (team, index): (Team, usize), time: f64) -> Option<(Vec3, f32)> {
        let (scorers, since, corner) = self.passing.celebration(time)?;
        let ([out, back], seconds) = CELEBRATION;
        let metres = (out * (since - 0.4)).min(back * (seconds - since));
        let huddle = Vec2::from_angle(2.4 * index as f32) * 0.6 * (index as f32).sqrt();
        (team == scorers && index > 0 && metres > 0.0)
            .then(|| (corner + on_the_ground(huddle), metres))
    }

    fn action(&self, who: (Team, usize), time: f64) -> Action {
        let rules = self.passing.rules;
        if rules.has_keepers && who.1 == 0 {
            return Action::Keep;
        }
        let since_goal = self.passing.celebration(time).map(|(_, since, _)| since);
        if self.celebration(who, time).is_some() && since_goal < Some(CELEBRATION.1 / 2.0) {
            return Action::Celebrate;
        }
        let own = self.own_touches(who, time);
        let phase = |touch: &Touch| (0.5 + (time - touch.time) / STRIKE_SECONDS) as f32;
        let mut releases = own.into_iter().flatten().filter(|it| !it.leg.is_carried());
        let release = releases.find(|it| (0.0..1.0).contains(&phase(it)));
        let has_it = own[0].is_some_and(|it| it.leg.is_carried()) && own[1].is_some();
        let in_possession =
            self.touches.iter().rev().filter(|it| it.time <= time).find_map(|it| it.team);
        match (rules.passing_height, release) {
            (None, Some(touch)) => Action::Kick(phase(touch)),
            (None, None) => Action::Stand,
            (Some(_), Some(touch)) if touch.leg == Leg::Arc => Action::Shoot(phase(touch)),
            _ if has_it || release.is_some() => Action::Dribble,
            _ if in_possession != Some(who.0) => Action::Guard,
            _ => Action::Stand,
        }
    }
}

fn on_the_ground(place: Vec2) -> Vec3 {
    vec3(place.x, 0.0, place.y)
}
