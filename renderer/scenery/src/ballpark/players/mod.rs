//! The players, the officials, a band and the ball: rigid parts, posed by two-bone IK.

mod body;
mod form;
mod gear;
mod joints;
mod outfits;
mod parts;
mod sidelines;
mod sports;
mod stance;

use glam::{Quat, Vec3};
use stadium_controller::{Sport, Team};
use stadium_pack::teams::Teams;

use self::joints::Joints;
use self::outfits::{Role, Uniform};
use self::parts::{NUMBERS, Part, Parts};
pub use self::sidelines::sidelines;
use self::sports::{ARMS_ALOFT, DRIBBLE, DRUM, GUARD, KEEP, KICK, PLAY_KEYS, SHOOT, SING, STRUM};
use self::stance::{
    CROUCH, DESPAIR, IN_THE_SLOT, PITCH, READY, RUE, RUN, STAND, SWING, Stance, WATCH,
};
use super::artwork::Artwork;
use super::signs::Sign;
use super::{Action, Player};
use crate::{Instance, Scenery};

const STRIDES_PER_SECOND: f64 = 1.5;
const HOPS_PER_SECOND: f64 = 1.9;
const HOP_METRES: f32 = 0.16;
const BREATHS_PER_SECOND: f64 = 0.3;
/// From one player's stride or breath to the next's, so that they are not in step.
const STAGGER: f64 = 0.37;

/// Someone to draw.
#[derive(Clone, Copy)]
pub struct Figure {
    position: Vec3,
    yaw: f32,
    team: Team,
    role: Role,
    stance: Stance,
}

impl Figure {
    fn of(player: &Player, role: Role, index: usize, time: f64) -> Self {
        let &Player { position, yaw, team, action, pace, leaving } = player;
        let stance = |action| Self::stance(action, pace, role, index, time);
        let stance = leaving.map_or(stance(action), |(old, left)| {
            stance(action).lerp(&stance(old), left * left * (3.0 - 2.0 * left))
        });
        Self { position, yaw, team, role, stance }
    }

    fn stance(action: Action, pace: f32, role: Role, index: usize, time: f64) -> Stance {
        let stride =
            |offset: f64| Stance::at(RUN, (time * STRIDES_PER_SECOND + offset).fract() as f32);
        let restless = |stance: Stance| {
            let [turn, shift] =
                [1.3, 2.1].map(|rate| (time * rate + index as f64 * 2.4).sin() as f32);
            let (twist, look) = (stance.twist + 0.3 * turn, stance.look + 0.45 * turn);
            let hands = stance
                .hands
                .map(|hand| Quat::from_rotation_y(0.3 * turn) * hand + Vec3::X * 0.06 * shift);
            Stance { twist, look, hands, hips: stance.hips + Vec3::X * 0.06 * shift, ..stance }
        };
        let stance = match action {
            Action::Stand => STAND,
            Action::Ready if role == Role::PlateUmpire => IN_THE_SLOT,
            Action::Ready => READY,
            Action::Crouch => CROUCH,
            Action::Run => stride(0.0),
            Action::Pitch(phase) => Stance::at(PITCH, phase),
            Action::Bat(phase) => Stance::at(SWING, phase),
            Action::Keep => KEEP,
            Action::Kick(phase) => Stance::at(KICK, phase),
            Action::Celebrate => ARMS_ALOFT,
            Action::Watch => restless(WATCH),
            Action::Rue => restless(RUE),
            Action::Despair => restless(DESPAIR),
            Action::Guard => GUARD,
            Action::Dribble => DRIBBLE,
            Action::Shoot(phase) => Stance::at(SHOOT, phase),
            Action::Sing(bar) => Stance::at(SING, bar),
            Action::Strum(bar) => Stance::at(STRUM, bar),
            Action::Drum(bar) => Stance::at(DRUM, bar),
            Action::Keys(bar) => Stance::at(PLAY_KEYS, bar),
        };
        let running = stance.lerp(&stride(index as f64 * STAGGER), pace);
        match action {
            Action::Kick(_) | Action::Shoot(_) => stance,
            Action::Stand | Action::Guard | Action::Keep => running,
            _ => Stance { feet: running.feet, ..stance },
        }
    }

    /// Someone on a bench, who is this far into joining in their team's celebration.
    fn cheering(self, share: f32, index: usize, time: f64) -> Self {
        let beat = (time * HOPS_PER_SECOND + index as f64 * STAGGER).fract() as f32;
        let mut aloft = ARMS_ALOFT;
        let swing = (1.0 - 2.0 * beat).abs();
        aloft.hands = match index % 3 {
            0 => [aloft.hands[0], aloft.hands[1] - Vec3::Y * 0.45 * swing],
            1 => [self.stance.hands[0], aloft.hands[1] - Vec3::Y * 0.6 * swing],
            _ => [1.0, -1.0].map(|side| Vec3::new(side * (0.04 + 0.2 * swing), 1.55, 0.35)),
        };
        aloft.hop(HOP_METRES * 4.0 * beat * (1.0 - beat));
        Self { stance: self.stance.lerp(&aloft, share), ..self }
    }
}

pub struct Players {
    sport: Sport,
    parts: Parts,
    /// Indexed by [`Team`].
    uniforms: [Uniform; 3],
    sidelines: Vec<Figure>,
}

impl Players {
    /// Adds their shapes to the scenery, and their shirts' lettering to the artwork.
    pub fn new(
        scenery: &mut Scenery,
        artwork: &mut Artwork,
        (sport, teams): (Sport, &Teams),
        sidelines: Option<Vec<Figure>>,
    ) -> Self {
        let uniforms = Uniform::of(sport, teams);
        for team in [Team::Home, Team::Away] {
            let (row, name) = (team as usize, teams[team].short_name.to_uppercase());
            let colors = [uniforms[row].ink, uniforms[row].shirt];
            artwork.letter(Sign::shirt(row), &[&name], 0.72, colors);
            artwork.letter(Sign::numbers(row), &NUMBERS, 0.72, colors);
        }
        let (parts, sidelines) = (Parts::add_to(scenery), sidelines.unwrap_or_default());
        Self { sport, parts, uniforms, sidelines }
    }

    /// Every part of everyone. Those who come and go are last, so each part of the others
    /// keeps its place from frame to frame, and has a velocity.
    pub fn place(&self, players: &[Player], batting: Team, time: f64) -> Vec<Instance> {
        let joy = |team: Team| {
            players.iter().filter(|it| it.team == team).map(Player::joy).fold(0.0, f32::max)
        };
        let sidelines = self.sidelines.iter().enumerate();
        let sidelines = sidelines.map(|(index, it)| it.cheering(joy(it.team), index, time));
        let players = players.iter().enumerate();
        let players =
            players.map(|(index, it)| Figure::of(it, self.role(it, batting), index, time));
        let mut instances = Vec::new();
        for (index, mut figure) in sidelines.chain(players).enumerate() {
            let first = instances.len();
            figure.stance.sway((time * BREATHS_PER_SECOND + index as f64 * STAGGER).fract() as f32);
            self.assemble(&figure, index, &mut instances);
            let turn = Quat::from_rotation_y(figure.yaw);
            for part in &mut instances[first..] {
                part.position = figure.position + turn * part.position;
                part.rotation = turn * part.rotation;
            }
        }
        instances
    }

    pub fn ball(&self, position: Vec3) -> Instance {
        let ball = match self.sport {
            Sport::Football => Part::Football,
            Sport::Basketball => Part::Basketball,
            _ => Part::Ball,
        };
        Instance::new(self.parts.shape(ball), position, Quat::IDENTITY)
    }

    fn role(&self, &Player { team, action, leaving, .. }: &Player, batting: Team) -> Role {
        // A catcher who has stood up is still in their gear.
        let action = leaving.map(|it| it.0).filter(|&it| it == Action::Crouch).unwrap_or(action);
        match (self.sport, action) {
            (Sport::Football, Action::Keep) => Role::Keeper,
            (Sport::Football, _) => Role::Footballer,
            (Sport::Basketball, _) if team != Team::Neutral => Role::Basketballer,
            (_, Action::Sing(_)) => Role::Singer,
            (_, Action::Strum(_)) => Role::Guitarist,
            (_, Action::Drum(_)) => Role::Drummer,
            (Sport::Basketball | Sport::Concert, _) => Role::Plain,
            _ if team == Team::Neutral => Role::PlateUmpire,
            (_, Action::Bat(_)) => Role::Batter,
            (_, Action::Crouch) => Role::Catcher,
            _ if team == batting => Role::Runner,
            _ => Role::Fielder,
        }
    }

    /// Adds a figure's parts, in their own space. `index` picks their skin, beard and number.
    fn assemble(&self, figure: &Figure, index: usize, instances: &mut Vec<Instance>) {
        let (team, joints) = (figure.team as usize, Joints::of(&figure.stance));
        let lettering = self.parts.lettering(team, index).filter(|_| figure.role != Role::Keeper);
        instances.extend(lettering.map(|it| Instance::new(it, joints.trunk.0, joints.trunk.1)));
        let uniform = match self.sport {
            Sport::Concert => outfits::musician(index),
            _ => self.uniforms[team],
        };
        outfits::dress(figure, &joints, uniform, index, &mut |part, (position, rotation), tint| {
            instances.push(Instance::new(self.parts.shape(part), position, rotation).tinted(tint));
        });
    }
}
