//! Where the ball and the players are: a pure function of the game and the time.

mod watching;

use std::f32::consts::FRAC_PI_2;

use glam::{Vec3, vec3};
use stadium_controller::venue::Venue;
use stadium_controller::{Sport, Team};
use stadium_scenery::ballpark::{Progress, Score};
use stadium_scenery::ground;
use stadium_scenery::raycast::CastMesh;

use super::flight::{Flight, PITCH_SECONDS};
use super::{Action, Game, Kind, Landing, Player, Scoreboard};

/// Home, first, second, third and home again.
const BASES: [Vec3; 5] =
    [Vec3::ZERO, vec3(-19.4, 0.0, 19.4), vec3(0.0, 0.0, 38.8), vec3(19.4, 0.0, 19.4), Vec3::ZERO];
const MOUND: Vec3 = vec3(0.0, 0.25, 18.44);
const CATCHER: Vec3 = vec3(0.0, 0.0, -1.1);
const UMPIRE: Vec3 = vec3(0.3, 0.0, -2.1);
const BATTER: Vec3 = vec3(0.95, 0.0, 0.15);
const FIELDERS: [Vec3; 7] = [
    vec3(-19.0, 0.0, 26.0),
    vec3(-9.5, 0.0, 41.0),
    vec3(9.5, 0.0, 41.5),
    vec3(19.0, 0.0, 26.0),
    vec3(38.0, 0.0, 76.0),
    vec3(0.0, 0.0, 94.0),
    vec3(-38.0, 0.0, 76.0),
];
const RUNNING_SPEED: f32 = 7.0;
const SECONDS_PER_BASE: f32 = 3.9;
/// A pitcher's whole motion, of which the release is at 0.6, and a swing, with contact at 0.5.
const DELIVERY_SECONDS: f32 = 1.8;
const SWING_SECONDS: f32 = 0.6;
/// A batted ball belongs to a pitch at most this long before its event.
const LONGEST_WAIT_SECONDS: f64 = 3.0;
/// A play is over this long after contact.
const PLAY_SECONDS: f32 = 20.0;
/// The ball stays where it landed this long.
const LYING_SECONDS: f32 = 1.5;

/// The field at one moment.
#[derive(Clone, Debug)]
pub struct Field {
    /// None between plays.
    pub ball: Option<Vec3>,
    /// In baseball: the pitcher, the catcher, the umpire and the fielders, then the batter and the
    /// runners. In other sports: the two teams and the referee, or the band.
    pub players: Vec<Player>,
    /// Where the player of the moment is.
    pub focus: Vec3,
    /// The state of the game.
    pub board: Scoreboard,
    /// What the scoreboard shows of that.
    pub score: Score,
}

/// A batted ball that is in play.
struct Batted<'a> {
    /// The index of its event.
    event: usize,
    flight: Flight,
    bounces: &'a [Flight],
    /// The game time at which it leaves the bat.
    contact: f64,
    /// Seconds since contact. Negative during the swing.
    elapsed: f32,
    kind: Kind,
    before: Scoreboard,
    after: Scoreboard,
}

impl Batted<'_> {
    /// None before contact, and once it has lain a while.
    fn position(&self) -> Option<Vec3> {
        let (mut leg, mut elapsed) = (&self.flight, self.elapsed);
        for bounce in self.bounces {
            if elapsed > leg.seconds {
                (leg, elapsed) = (bounce, elapsed - leg.seconds);
            }
        }
        (0.0..leg.seconds + LYING_SECONDS).contains(&elapsed).then(|| leg.position(elapsed))
    }
}

impl Game {
    /// Whether a foul ball or a home run is in play that has yet to be [followed](Self::follow).
    pub(crate) fn has_loose_ball(&self, time: f64, venue: &Venue) -> bool {
        self.batted(time, venue).is_some_and(|ball| {
            matches!(ball.kind, Kind::Foul | Kind::HomeRun)
                && self.events[ball.event].landing.is_none()
        })
    }

    /// Finds where the ball in play meets the stands. From then on it flies to there, and bounces.
    pub(crate) fn follow(
        &mut self,
        time: f64,
        venue: &Venue,
        stands: &CastMesh,
    ) -> Option<&Landing> {
        let Batted { event, flight, contact, .. } = self.batted(time, venue)?;
        let landing = Landing::of(flight, contact, ground::diamond(venue)?, stands)?;
        Some(self.events[event].landing.insert(Box::new(landing)))
    }

    /// The ball and the players at this time. Nobody plays in a venue that lacks the sport's surface.
    pub fn field(&self, time: f64, venue: &Venue) -> Field {
        let Some(diamond) = ground::diamond(venue).filter(|_| self.sport == Sport::Baseball) else {
            return self.off_the_diamond(time, venue);
        };
        let mut field = self.on_the_diamond(time, venue);
        let ahead = diamond.transform_vector3(Vec3::Z);
        field.players.iter_mut().for_each(|player| player.yaw += ahead.x.atan2(ahead.z));
        let players = field.players.iter_mut().map(|player| &mut player.position);
        for point in players.chain(&mut field.ball).chain([&mut field.focus]) {
            *point = diamond.transform_point3(*point);
        }
        Field { ball: self.ball_at(time).or(field.ball), ..field }
    }

    fn off_the_diamond(&self, time: f64, venue: &Venue) -> Field {
        let (board, players) = (self.scoreboard_at(time), self.players());
        let progress = self.choreography.as_ref().map_or(Progress::Unknown, |it| it.progress(time));
        Field {
            ball: players.map_or_else(|| self.ball_at(time), |it| it.ball(time)),
            players: players.map_or_else(Vec::new, |it| it.players(time)),
            focus: players.map_or_else(|| venue.focus(), |it| it.focus(time)),
            board,
            score: Score { points: board.runs, progress },
        }
    }

    /// How hard it rains at this time, from 0 to 1. A shower takes some seconds to come and to go.
    pub fn rain(&self, time: f64) -> f32 {
        const ONSET_SECONDS: f64 = 4.0;
        let past = &self.events[..self.events.partition_point(|event| event.time <= time)];
        let changes = past.iter().filter(|event| event.kind == Kind::Rain);
        let changes = changes.map(|event| (event.time, event.value > 0.0)).chain([(time, false)]);
        let settle = |(level, since, is_raining): (f64, f64, bool), (at, begins): (f64, bool)| {
            let change = (at - since) / if is_raining { ONSET_SECONDS } else { -ONSET_SECONDS };
            ((level + change).clamp(0.0, 1.0), at, begins)
        };
        changes.fold((0.0, 0.0, false), settle).0 as f32
    }

    /// The field in the diamond's own space.
    fn on_the_diamond(&self, time: f64, venue: &Venue) -> Field {
        let board = self.scoreboard_at(time);
        let since_pitch =
            self.latest(time + f64::from(0.6 * DELIVERY_SECONDS), |kind| kind == Kind::Pitch);
        let since_pitch = since_pitch.map(|index| (time - self.events[index].time) as f32);
        let batted = self
            .batted(time, venue)
            .filter(|ball| since_pitch.is_none_or(|since| since > ball.elapsed));
        let fielding = board.batting.opponent();

        let delivery =
            since_pitch.map(|since| 0.6 + since / DELIVERY_SECONDS).filter(|&phase| phase < 1.0);
        let mut players = vec![
            Player::facing(
                MOUND,
                BASES[0],
                fielding,
                delivery.map_or(Action::Stand, Action::Pitch),
            ),
            Player::facing(CATCHER, MOUND, fielding, Action::Crouch),
            Player::facing(UMPIRE, MOUND, Team::Neutral, Action::Ready),
        ];
        let first_fielder = players.len();
        players
            .extend(FIELDERS.map(|post| Player::facing(post, BASES[0], fielding, Action::Ready)));
        let chaser = batted.as_ref().and_then(|ball| chase(&mut players[first_fielder..], ball));
        if let Some(ball) = &batted {
            players.iter_mut().enumerate().for_each(|(index, it)| watching::watch(it, index, ball));
        }
        runners(&mut players, &board, batted.as_ref());

        let pitched = since_pitch.filter(|since| (0.0..PITCH_SECONDS).contains(since));
        let ball = batted.and_then(|ball| ball.position());
        let ball = ball.or(pitched.map(|since| Flight::PITCH.position(since)));
        Field { ball, players, focus: chaser.unwrap_or(BATTER), board, score: board.score() }
    }

    /// The index of the last event of some kind in the half minute up to `time`.
    fn latest(&self, time: f64, is_wanted: impl Fn(Kind) -> bool) -> Option<usize> {
        let end = self.events.partition_point(|event| event.time <= time);
        let recent = (0..end).rev().take_while(|&index| self.events[index].time > time - 30.0);
        recent.into_iter().find(|&index| is_wanted(self.events[index].kind))
    }

    /// The crowd hears of a play after contact, so this looks ahead for it.
    fn batted(&self, time: f64, venue: &Venue) -> Option<Batted<'_>> {
        let is_batted = |kind| matches!(kind, Kind::Foul | Kind::Hit | Kind::Out | Kind::HomeRun);
        [time + LONGEST_WAIT_SECONDS, time].into_iter().find_map(|horizon| {
            let index = self.latest(horizon, is_batted)?;
            let event = &self.events[index];
            let pitch = self
                .latest(event.time, |kind| kind == Kind::Pitch)
                .map(|pitch| self.events[pitch].time);
            let pitch = pitch.filter(|pitch| event.time - pitch < LONGEST_WAIT_SECONDS);
            let contact = pitch.map_or(event.time, |pitch| pitch + f64::from(PITCH_SECONDS));
            let elapsed = (time - contact) as f32;
            if !(-0.5 * SWING_SECONDS..PLAY_SECONDS).contains(&elapsed) {
                return None;
            }
            let (flight, bounces) = match &event.landing {
                Some(landing) => (landing.flight, &landing.bounces[..]),
                None => (Flight::batted(event.kind, event.time.to_bits(), venue)?, &[][..]),
            };
            let before = Scoreboard { batting: event.after.batting, ..self.before(index) };
            let (kind, after) = (event.kind, event.after);
            Some(Batted { event: index, flight, bounces, contact, elapsed, kind, before, after })
        })
    }
}

/// Sends the nearest fielder after a fair ball, and back. Returns where they are.
fn chase(fielders: &mut [Player], ball: &Batted) -> Option<Vec3> {
    if ball.kind == Kind::Foul || ball.elapsed < 0.0 {
        return None;
    }
    let landing = ball.flight.to.with_y(0.0);
    let gap = |fielder: &Player| fielder.position.distance(landing);
    let fielder = fielders.iter_mut().min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
    let post = fielder.position;
    let goal = if ball.kind == Kind::HomeRun { post.move_towards(landing, 9.0) } else { landing };
    let turns_back = ball.flight.seconds + LYING_SECONDS;
    let reached = post.move_towards(goal, RUNNING_SPEED * ball.elapsed.min(turns_back));
    let (position, heading) = match ball.elapsed - turns_back {
        back if back > 0.0 => (reached.move_towards(post, RUNNING_SPEED * back), post),
        _ => (reached, goal),
    };
    if position != heading {
        *fielder = Player::facing(position, heading, fielder.team, Action::Run);
    }
    fielder.position = position;
    Some(position)
}

fn runners(players: &mut Vec<Player>, board: &Scoreboard, batted: Option<&Batted>) {
    let taken = |bases: [bool; 3]| (1..4).filter(move |base| bases[base - 1]);
    let swing = batted.map(|ball| 0.5 + ball.elapsed / SWING_SECONDS).filter(|&phase| phase < 1.0);
    let batter = Player {
        position: BATTER,
        yaw: -FRAC_PI_2,
        team: board.batting,
        action: Action::Bat(swing.unwrap_or(0.0)),
        pace: 0.0,
        leaving: None,
    };
    let Some(ball) =
        batted.filter(|ball| matches!(ball.kind, Kind::Hit | Kind::HomeRun) && swing.is_none())
    else {
        let bases =
            batted.filter(|_| swing.is_some()).map_or(board.bases, |ball| ball.before.bases);
        players.push(batter);
        players.extend(taken(bases).map(|base| on_the_paths(base as f32, base, board.batting)));
        return;
    };
    // Runners keep their order, so the rearmost take the bases that end up filled and the rest score.
    let goals = taken(ball.after.bases).chain(std::iter::repeat(4));
    let run = (ball.elapsed - 0.5 * SWING_SECONDS) / SECONDS_PER_BASE;
    let mut arrived = true;
    for (start, goal) in [0].into_iter().chain(taken(ball.before.bases)).zip(goals) {
        let progress = (start as f32 + run).min(goal as f32);
        arrived &= progress >= goal as f32;
        if progress < 4.0 {
            let runner = on_the_paths(progress, goal, ball.before.batting);
            let is_running = runner.action == Action::Run;
            players.push(if is_running { watching::celebrate(runner, ball) } else { runner });
        }
    }
    if arrived {
        players.push(batter);
    }
}

/// A runner who is `progress` bases round, on the way to `goal`.
fn on_the_paths(progress: f32, goal: usize, team: Team) -> Player {
    let (from, to) = (BASES[progress as usize], BASES[progress as usize + 1]);
    let position = from.lerp(to, progress.fract());
    if progress < goal as f32 {
        Player::facing(position, to, team, Action::Run)
    } else {
        Player::facing(position, MOUND, team, Action::Ready)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nobody_plays_in_a_venue_with_no_diamond() {
        assert!(Game::builtin(1).field(3.0, &Venue::default()).players.is_empty());
    }

    #[test]
    fn nobody_holds_their_stance_through_a_home_run() {
        let (mut game, venue) = (Game::builtin(1), Venue::ballpark(20_000));
        while game.next_due(15.0).is_some() {}
        let players = game.field(15.0, &venue).players;
        let doing = |action| players.iter().filter(|who| who.action == action).count();
        assert_eq!(doing(Action::Ready) + doing(Action::Crouch), 0);
        assert!(
            doing(Action::Rue) >= 3 && doing(Action::Despair) >= 1 && doing(Action::Celebrate) >= 1
        );
    }

    #[test]
    fn the_opening_home_run_flies_from_the_plate_into_the_outfield_seats() {
        let (mut game, venue) = (Game::builtin(1), Venue::ballpark(20_000));
        let mut path = Vec::new();
        for time in (90..180).map(|tenth| f64::from(tenth) / 10.0) {
            while game.next_due(time).is_some() {}
            let field = game.field(time, &venue);
            assert!(
                field.players.len() >= 11
                    && field.players.iter().all(|who| who.position.is_finite())
            );
            path.extend(field.ball);
        }
        assert!(path.windows(2).all(|pair| pair[0].distance(pair[1]) < 6.0), "the ball jumps");
        assert!(path.iter().any(|ball| ball.y > 20.0) && path.last().unwrap().length() > 100.0);
    }
}
