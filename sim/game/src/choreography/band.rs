//! A band that keeps the beat that the crowd does.

use glam::{Vec2, Vec3, vec3};
use stadium_controller::Team;
use stadium_scenery::ballpark::{DRUMMER, KEYBOARD_PLAYER};

use super::swing;
use crate::{Action, GameEvent, Kind, Player};

/// Where each guitarist stands, as shares of half the stage's width and depth.
const GUITARISTS: [[f32; 2]; 2] = [[-0.5, 0.4], [0.5, 0.35]];
/// The singer paces this share of the stage's half width, there and back in this many seconds.
const PACING: (f32, f64) = (0.3, 27.0);

#[derive(Clone, Copy, Debug)]
struct Beat {
    from: f64,
    until: f64,
    beats_a_second: f64,
}

#[derive(Debug, Default)]
pub struct Band(Vec<Beat>);

impl Band {
    /// It plays to each play that has a tempo, and to each chant that is everyone's.
    pub fn new(events: &[GameEvent]) -> Self {
        let beat = |event: &GameEvent| {
            let is_shared = (event.kind, event.team) == (Kind::Chant, Team::Neutral);
            let tempo = event.tempo.map(f64::from).or(is_shared.then_some(event.value))?;
            let until = event.time + event.seconds.map_or(f64::INFINITY, f64::from);
            Some(Beat { from: event.time, until, beats_a_second: tempo / 60.0 })
        };
        Self(events.iter().filter_map(beat).collect())
    }

    /// In the stage's space, where the audience is toward +Z.
    pub fn players(&self, half: Vec2, time: f64) -> Vec<Player> {
        let beat = self.0[..self.0.partition_point(|it| it.from <= time)].last();
        let beats =
            beat.filter(|it| time < it.until).map(|it| (time - it.from) * it.beats_a_second);
        let bar = (beats.unwrap_or(0.0) / 4.0).fract() as f32;
        let on_stage = |position: Vec3, turn: f32, action| {
            Player::facing(position, position + vec3(turn, 0.0, 1.0), Team::Neutral, action)
        };
        let stride = (singer(half, time + 1.0) - singer(half, time)).x;
        let mut band = vec![
            Player {
                pace: 0.35 * stride.abs(),
                ..on_stage(singer(half, time), stride, Action::Sing(bar))
            },
            on_stage(DRUMMER, 0.0, Action::Drum(bar)),
            on_stage(KEYBOARD_PLAYER, 0.0, Action::Keys(bar)),
        ];
        band.extend(GUITARISTS.map(|[x, z]| {
            let turn = 0.4 * swing(time, 11.0 + 4.0 * f64::from(x)) - 0.3 * x;
            on_stage(vec3(x * half.x, 0.0, z * half.y), turn, Action::Strum(bar))
        }));
        band
    }
}

pub fn singer(half: Vec2, time: f64) -> Vec3 {
    let (share, period) = PACING;
    vec3(share * half.x * swing(time, period), 0.0, 0.72 * half.y)
}
