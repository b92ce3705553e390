//! The players, the umpires and the ball: rigid parts, posed by two-bone IK.

mod body;
mod form;
mod gear;
mod parts;
mod sidelines;
mod stance;

use glam::{Mat3, Quat, Vec3, vec3};
use stadium_controller::Team;
use stadium_pack::skeleton::Limb;
use stadium_pack::teams::Teams;

use self::body::{ANKLE_HEIGHT, FOREARM, HIP, NECK, SHIN, SHOULDER, THIGH, UPPER_ARM};
use self::parts::{NUMBERS, Part, Parts};
pub use self::sidelines::sidelines;
use self::stance::{CROUCH, IN_THE_SLOT, PITCH, READY, RUN, STAND, SWING, Stance};
use super::artwork::Artwork;
use super::builder::up;
use super::signs::{Rgb, Sign};
use super::{Action, Player};
use crate::{Instance, Scenery};

const STRIDES_PER_SECOND: f64 = 1.5;
const BREATHS_PER_SECOND: f64 = 0.3;
const SKINS: [Rgb; 5] =
    [[128, 84, 58], [204, 152, 120], [186, 132, 98], [214, 168, 138], [96, 62, 44]];
const WHITE: Rgb = [224, 222, 216];
const BLACK: Rgb = [28, 30, 36];

#[derive(Clone, Copy)]
struct Uniform {
    shirt: Rgb,
    trousers: Rgb,
    /// The cap, the undershirt and the guards.
    trim: Rgb,
    /// The lettering and the piping.
    ink: Rgb,
}

const UMPIRE: Uniform = Uniform { shirt: BLACK, trousers: [84, 86, 92], trim: BLACK, ink: BLACK };

/// What someone is dressed for.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Fielder,
    Catcher,
    Batter,
    Runner,
    PlateUmpire,
    Onlooker,
}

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
    fn of(&Player { position, yaw, team, action }: &Player, batting: Team, time: f64) -> Self {
        let role = match action {
            _ if team == Team::Neutral => Role::PlateUmpire,
            Action::Bat(_) => Role::Batter,
            Action::Crouch => Role::Catcher,
            _ if team == batting => Role::Runner,
            _ => Role::Fielder,
        };
        let stance = match action {
            Action::Stand => STAND,
            Action::Ready if role == Role::PlateUmpire => IN_THE_SLOT,
            Action::Ready => READY,
            Action::Crouch => CROUCH,
            Action::Run => Stance::at(RUN, (time * STRIDES_PER_SECOND).fract() as f32),
            Action::Pitch(phase) => Stance::at(PITCH, phase),
            Action::Bat(phase) => Stance::at(SWING, phase),
        };
        Self { position, yaw, team, role, stance }
    }
}

pub struct Players {
    parts: Parts,
    /// Indexed by [`Team`].
    uniforms: [Uniform; 3],
    sidelines: Vec<Figure>,
}

impl Players {
    /// Adds their shapes to the scenery, and their shirts' lettering to the artwork. The hosts wear
    /// white, and the visitors their colour.
    pub fn new(
        scenery: &mut Scenery,
        artwork: &mut Artwork,
        teams: &Teams,
        sidelines: Option<Vec<Figure>>,
    ) -> Self {
        let [home, away] = [Team::Home, Team::Away].map(|team| teams[team].primary);
        let uniforms = [
            Uniform { shirt: WHITE, trousers: WHITE, trim: home, ink: home },
            Uniform { shirt: away, trousers: [158, 160, 166], trim: away, ink: WHITE },
            UMPIRE,
        ];
        for team in [Team::Home, Team::Away] {
            let (row, name) = (team as usize, teams[team].short_name.to_uppercase());
            let colors = [uniforms[row].ink, uniforms[row].shirt];
            artwork.letter(Sign::shirt(row), &[&name], 0.72, colors);
            artwork.letter(Sign::numbers(row), &NUMBERS, 0.72, colors);
        }
        Self { parts: Parts::add_to(scenery), uniforms, sidelines: sidelines.unwrap_or_default() }
    }

    /// Every part of everyone. Those who come and go are last, so each part of the others
    /// keeps its place from frame to frame, and has a velocity.
    pub fn place(&self, players: &[Player], batting: Team, time: f64) -> Vec<Instance> {
        let players = players.iter().map(|it| Figure::of(it, batting, time));
        let mut instances = Vec::new();
        for (index, mut figure) in self.sidelines.iter().copied().chain(players).enumerate() {
            let first = instances.len();
            figure.stance.sway((time * BREATHS_PER_SECOND + index as f64 * 0.37).fract() as f32);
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
        Instance::new(self.parts.shape(Part::Ball), position, Quat::IDENTITY)
    }

    /// Adds a figure's parts, in their own space. `index` picks their skin, beard and number.
    fn assemble(&self, figure: &Figure, index: usize, instances: &mut Vec<Instance>) {
        let &Figure { team, role, stance, .. } = figure;
        let Uniform { shirt, trousers, trim, ink } = self.uniforms[team as usize];
        let skin = SKINS[index % SKINS.len()];
        let hips = Quat::from_rotation_y(stance.twist * 0.7);
        let trunk = Quat::from_rotation_x(stance.lean) * Quat::from_rotation_y(stance.twist);
        let lettering = self.parts.lettering(team as usize, index);
        instances.extend(lettering.map(|shape| Instance::new(shape, stance.hips, trunk)));
        let mut put = |part, (position, rotation), tint| {
            let instance = Instance::new(self.parts.shape(part), position, rotation);
            instances.push(instance.tinted(tint));
        };

        put(Part::Hips, (stance.hips, hips.slerp(trunk, 0.8)), trousers);
        put(Part::Trunk, (stance.hips, trunk), shirt);
        match role {
            Role::Catcher => put(Part::ChestGuard, (stance.hips, trunk), trim),
            _ => put(Part::Piping, (stance.hips, trunk), ink),
        }
        let nod = Quat::from_rotation_x(0.2 * stance.lean);
        let head = (stance.hips + trunk * NECK, nod * Quat::from_rotation_y(stance.look));
        put(if index % 3 == 2 { Part::BeardedHead } else { Part::Head }, head, skin);
        let helmeted = matches!(role, Role::Catcher | Role::Batter | Role::Runner);
        put(if helmeted { Part::Helmet } else { Part::Cap }, head, trim);
        if matches!(role, Role::Catcher | Role::PlateUmpire) {
            put(Part::Mask, head, trim);
        }

        for (side, sign) in [(0, 1.0), (1, -1.0)] {
            let mirror = vec3(sign, 1.0, 1.0);
            let (hip, ankle) = (stance.hips + hips * (HIP * mirror), stance.feet[side]);
            let kneecap = hips * (vec3(stance.splay, 0.1, 1.0) * mirror);
            let [thigh, shin] = reach(hip, ankle + up(ANKLE_HEIGHT), [THIGH, SHIN], kneecap);
            put(Part::Thigh, thigh, trousers);
            put(Part::Shin, shin, trousers);
            if role == Role::Catcher {
                put(Part::ShinGuard, shin, trim);
            }
            let toes = hips * Quat::from_rotation_y(0.25 * sign);
            put(Part::Shoe, (shin.0 + shin.1 * up(SHIN), toes), BLACK);

            let shoulder = stance.hips + trunk * (SHOULDER * mirror);
            let elbow = trunk * (stance.elbows[side] * mirror);
            let [arm, forearm] = reach(shoulder, stance.hands[side], [UPPER_ARM, FOREARM], elbow);
            put(Part::Sleeve, arm, shirt);
            put(Part::Undersleeve, arm, trim);
            put(Part::Forearm, forearm, skin);
            match role {
                Role::Fielder | Role::Catcher if side == 0 => put(Part::Glove, forearm, skin),
                Role::Batter | Role::Runner => put(Part::Hand, forearm, WHITE),
                _ => put(Part::Hand, forearm, skin),
            }
            if (role, side) == (Role::Batter, 0) {
                let along = Quat::from_rotation_arc(Vec3::Y, stance.bat.normalize_or(Vec3::Y));
                put(Part::Bat, (forearm.0 + forearm.1 * up(FOREARM), along), skin);
            }
        }
    }
}

/// The joint and the turn of both bones of a limb from `root` toward `end`, bent toward `bend`.
fn reach(root: Vec3, end: Vec3, lengths: [f32; 2], bend: Vec3) -> [(Vec3, Quat); 2] {
    let span = root.distance(end).clamp(0.05, lengths[0] + lengths[1] - 1e-3);
    let Limb { upper, lower, hinge, .. } = Limb::solve(end - root, span, lengths, bend);
    let turn = |bone| Quat::from_mat3(&Mat3::from_cols(hinge, bone, hinge.cross(bone)));
    [(root, turn(upper)), (root + upper * lengths[0], turn(lower))]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limb_reaches_its_target_and_bends_the_way_that_it_is_told() {
        let (hip, ankle) = (vec3(0.1, 0.8, 0.0), vec3(0.3, 0.1, 0.1));
        let [thigh, (knee, shin)] = reach(hip, ankle, [THIGH, SHIN], Vec3::Z);
        assert!((thigh.0 + thigh.1 * up(THIGH)).abs_diff_eq(knee, 1e-4));
        assert!((knee + shin * up(SHIN)).abs_diff_eq(ankle, 1e-4));
        assert!(knee.z > 0.2);
    }
}
