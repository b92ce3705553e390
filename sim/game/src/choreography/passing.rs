//! The ball's path: each play's own move, and passing from one move to the next.

use std::ops::Range;

use fastrand::Rng;
use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use stadium_controller::Team;

use super::moves::{By, Key, Leg, MIDFIELD, Move, Rules};
use super::{ease, swing};
use crate::GameEvent;
use crate::flight::Flight;

/// The ball is in play from before a game's first event until after the latest that it may have.
const SPAN_SECONDS: [f64; 2] = [-30.0, 2e7];
/// A play that follows another sooner than this has no move, and keys keep a third of it apart.
const LEAST_GAP_SECONDS: f64 = 0.6;
/// A player may hold the ball through so many plays, as from a foul to its free throw.
const PLAYS_HELD: usize = 3;
const LONGEST_ARC_SECONDS: f32 = 3.0;
const BOUNCE_SECONDS: f32 = 0.55;
/// Passing strays this far from its course, and roams this far from the middle, as shares of the pitch.
const STRAY: Vec2 = vec2(0.45, 0.06);
const ROAMING_REACH: f32 = 0.55;
/// The share of the way to the next player that a player takes the ball before passing.
const CARRIED_SHARE: f32 = 0.3;

/// A play that has a move.
#[derive(Debug)]
struct Anchor {
    time: f64,
    shape: &'static Move,
    attacker: Team,
    /// Takes the move's places to the pitch's: -1 or 1 in X and in Z.
    signs: Vec3,
}

/// A corner of the ball's path.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub time: f64,
    /// In metres, in the pitch's space.
    pub point: Vec3,
    /// The side that plays it, if one does.
    pub team: Option<Team>,
    pub is_keepers: bool,
    /// Players take turns by this, so that nobody passes to themselves.
    pub turn: usize,
    pub leg: Leg,
}

#[derive(Debug)]
pub struct Passing {
    pub rules: &'static Rules,
    /// Half the pitch's width and length.
    pub half: Vec2,
    anchors: Vec<Anchor>,
}

impl Passing {
    /// `end` gives the sign of Z at the goal that a side attacks at a time.
    pub fn new(
        rules: &'static Rules,
        half: Vec2,
        events: &[GameEvent],
        end: impl Fn(Team, f64) -> f32,
    ) -> Self {
        let anchor = |time: f64, shape: &'static Move, attacker| {
            // Plays that follow closely keep to one wing.
            let wing = if swing(time + 1.0, 173.0) > 0.0 { 1.0 } else { -1.0 };
            Anchor { time, shape, attacker, signs: vec3(wing, 1.0, end(attacker, time)) }
        };
        let mut anchors = vec![anchor(SPAN_SECONDS[0], &MIDFIELD, Team::Home)];
        for event in events {
            let shape = rules.moves.iter().find(|it| it.play == event.name);
            let last = anchors[anchors.len() - 1].time;
            if let Some(shape) = shape.filter(|_| event.time >= last + LEAST_GAP_SECONDS) {
                let is_home = (event.team == Team::Home) != shape.is_for_the_defence;
                anchors.push(anchor(
                    event.time,
                    shape,
                    if is_home { Team::Home } else { Team::Away },
                ));
            }
        }
        anchors.push(anchor(
            SPAN_SECONDS[1].max(anchors[anchors.len() - 1].time + 1.0),
            &MIDFIELD,
            Team::Home,
        ));
        Self { rules, half, anchors }
    }

    pub fn ball(&self, time: f64) -> Vec3 {
        self.ball_among(&self.touches(time..time), time)
    }

    /// The ball's place, from [`Self::touches`] that span the time.
    pub fn ball_among(&self, touches: &[Touch], time: f64) -> Vec3 {
        let next = touches.partition_point(|it| it.time <= time).clamp(1, touches.len() - 1);
        let (from, to) = (touches[next - 1], touches[next]);
        let seconds = (to.time - from.time) as f32;
        let elapsed = ((time - from.time) as f32).clamp(0.0, seconds);
        let carried = from.point.lerp(to.point, ease((elapsed / seconds).into()));
        let place = match from.leg {
            Leg::Arc if seconds <= LONGEST_ARC_SECONDS => {
                Flight { from: from.point, to: to.point, seconds }.position(elapsed)
            }
            Leg::Arc | Leg::Straight => from.point.lerp(to.point, elapsed / seconds),
            Leg::Held => carried,
            Leg::Dribble => {
                let bounces = (seconds / BOUNCE_SECONDS).round().max(1.0);
                let turn = std::f32::consts::PI * bounces * elapsed / seconds;
                carried.with_y(carried.y * (1.0 - turn.sin().powi(4)))
            }
        };
        place + Vec3::Y * self.rules.ball_radius
    }

    /// The side that has scored lately, how long ago, and the corner that it runs to.
    pub fn celebration(&self, time: f64) -> Option<(Team, f32, Vec3)> {
        let last = &self.anchors[self.gap_at(time)];
        let corner = self.in_metres(vec3(0.5, 0.0, 0.95) * last.signs);
        (Some(last.shape.play) == self.rules.celebrated).then_some((
            last.attacker,
            (time - last.time) as f32,
            corner,
        ))
    }

    /// Every touch in a span of time and at least one on each side of it, in order.
    pub fn touches(&self, span: Range<f64>) -> Vec<Touch> {
        let (first, last) =
            (self.gap_at(span.start).saturating_sub(PLAYS_HELD), self.gap_at(span.end) + 1);
        let mut touches = Vec::new();
        for pair in self.anchors[first..=last].windows(2) {
            self.fill_gap(&pair[0], &pair[1], &span, &mut touches);
        }
        let closing = &self.anchors[last];
        touches.extend(self.keys(closing).filter(|it| it.time == closing.time));
        touches
    }

    /// The index of the anchor that a time follows.
    fn gap_at(&self, time: f64) -> usize {
        self.anchors.partition_point(|it| it.time <= time).clamp(1, self.anchors.len() - 1) - 1
    }

    /// Adds the touches from one play up to the next. Where their moves overlap, the later has its way.
    fn fill_gap(&self, from: &Anchor, to: &Anchor, span: &Range<f64>, touches: &mut Vec<Touch>) {
        let margin = LEAST_GAP_SECONDS / 3.0;
        let lead = self.keys(to).filter(|it| it.time > from.time + margin);
        let Some(end) = lead.clone().next() else { return };
        touches.extend(self.keys(from).filter(|it| {
            (from.time..end.time - margin).contains(&it.time) || it.time == from.time
        }));
        let start = touches[touches.len() - 1];

        let spells = ((end.time - start.time) / self.rules.spell_seconds).round().max(1.0);
        let seconds = (end.time - start.time) / spells;
        let spell_at = |time: f64| ((time - start.time) / seconds).clamp(1.0, spells);
        let received = |spell: u64| match spell as f64 {
            count if count >= spells => end,
            count => self.open_play(&start, &end, to, start.time + count * seconds, spell),
        };
        let reach = 2.0 * seconds;
        // One spell is always kept, or the player who starts a gap would seem to end it too.
        let first = spell_at(span.start - reach).min(spells - 1.0).max(1.0);
        let last = spell_at(span.end + reach).max(first + 1.0).min(spells);
        for spell in first as u64..last as u64 {
            let (own, next) = (received(spell), received(spell + 1));
            let time = own.time + seconds * self.rules.kept_share;
            let point = own.point.lerp(next.point, CARRIED_SHARE).with_y(own.point.y);
            touches.extend([own, Touch { time, point, leg: Leg::Straight, ..own }]);
        }
        touches.extend(lead.filter(|it| it.time < to.time));
    }

    /// The first touch of a player's spell, on the way from one touch to another.
    fn open_play(&self, start: &Touch, end: &Touch, next: &Anchor, time: f64, spell: u64) -> Touch {
        let Rules { build_up_seconds, roaming_seconds, passing_height, .. } = *self.rules;
        let (elapsed, left) = (time - start.time, end.time - time);
        let progress = (elapsed / build_up_seconds.min(elapsed + left)).min(1.0) as f32;
        let mut place = start.point.xz().lerp(end.point.xz(), progress) / self.half;
        let roaming = ease(elapsed.min(left) / build_up_seconds - 1.0);
        place.y = FloatExt::lerp(place.y, ROAMING_REACH * swing(time, roaming_seconds), roaming);
        let mut random = Rng::with_seed(time.to_bits());
        let stray = (vec2(random.f32(), random.f32()) * 2.0 - 1.0) * STRAY;
        let point = (place * vec2(0.6, 1.0) + stray) * self.half;
        // Roaming play is with whichever side it is going forward for.
        let heading = swing(time + roaming_seconds / 4.0, roaming_seconds) * next.signs.z;
        let is_turned = roaming > 0.5 && heading < 0.0;
        Touch {
            time,
            point: vec3(point.x, passing_height.unwrap_or(0.0), point.y),
            team: Some(if is_turned { next.attacker.opponent() } else { next.attacker }),
            is_keepers: false,
            turn: spell as usize,
            leg: Leg::Dribble,
        }
    }

    fn keys<'a>(&'a self, anchor: &'a Anchor) -> impl Iterator<Item = Touch> + Clone + 'a {
        anchor.shape.keys.iter().scan(0, |turn, &(seconds, place, by, leg): &Key| {
            let touch = Touch {
                time: anchor.time + seconds,
                point: self.in_metres(Vec3::from(place) * anchor.signs),
                team: match by {
                    By::Attack => Some(anchor.attacker),
                    By::Defence | By::Keeper => Some(anchor.attacker.opponent()),
                    By::Nobody => None,
                },
                is_keepers: by == By::Keeper,
                turn: *turn,
                leg,
            };
            *turn += usize::from(!leg.is_carried());
            Some(touch)
        })
    }

    fn in_metres(&self, place: Vec3) -> Vec3 {
        place * vec3(self.half.x, 1.0, self.half.y)
    }
}
