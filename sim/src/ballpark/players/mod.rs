//! The players, the umpires and the ball: rigid parts, posed by two-bone IK.

mod parts;
mod stance;

use glam::{Mat3, Quat, Vec3, vec3};
use stadium_assets::teams::Teams;
use stadium_controller::Team;
use stadium_renderer::{Instance, Scenery};

use self::parts::*;
use self::stance::{CROUCH, PITCH, READY, RUN, STAND, SWING, Stance};
use super::builder::up;
use crate::game::{Action, Field, Player};

const STRIDES_PER_SECOND: f64 = 1.5;
const BREATHS_PER_SECOND: f64 = 0.3;
const SKINS: [[u8; 3]; 5] =
    [[214, 164, 130], [128, 84, 58], [196, 140, 104], [226, 182, 152], [96, 62, 44]];

#[derive(Clone, Copy)]
struct Uniform {
    shirt: [u8; 3],
    trousers: [u8; 3],
    /// The cap, sleeves and socks.
    trim: [u8; 3],
    number: [u8; 3],
}

const UMPIRE: Uniform = Uniform {
    shirt: [28, 30, 36],
    trousers: [96, 98, 104],
    trim: [28, 30, 36],
    number: [28, 30, 36],
};

pub struct Players {
    parts: Parts,
    /// Indexed by [`Team`].
    uniforms: [Uniform; 3],
}

impl Players {
    /// Adds their shapes to the scenery. The hosts wear white, and the visitors their colour.
    pub fn new(scenery: &mut Scenery, teams: &Teams) -> Self {
        let [home, away] = [Team::Home, Team::Away].map(|team| teams[team].primary);
        let home =
            Uniform { shirt: [236, 234, 228], trousers: [236, 234, 228], trim: home, number: home };
        let away =
            Uniform { shirt: away, trousers: [164, 166, 172], trim: away, number: [236, 234, 228] };
        Self { parts: Parts::add_to(scenery), uniforms: [home, away, UMPIRE] }
    }

    /// All that moves on the field. Each player takes the same number of instances in
    /// every frame, and the ball comes last, so each part keeps its place and has a velocity.
    pub fn place(&self, field: &Field, time: f64) -> Vec<Instance> {
        let mut instances = Vec::new();
        for (index, player) in field.players.iter().enumerate() {
            let first = instances.len();
            let gloved = player.team == field.board.batting.opponent();
            self.assemble(player, index, gloved, time, &mut instances);
            let turn = Quat::from_rotation_y(player.yaw);
            for part in &mut instances[first..] {
                part.position = player.position + turn * part.position;
                part.rotation = turn * part.rotation;
            }
        }
        let ball = |position| Instance::new(self.parts.shape(Part::Ball), position, Quat::IDENTITY);
        instances.extend(field.ball.map(ball));
        instances
    }

    fn assemble(
        &self,
        player: &Player,
        index: usize,
        gloved: bool,
        time: f64,
        instances: &mut Vec<Instance>,
    ) {
        let stance = stance_of(player.action, time + index as f64 * 0.37);
        let Uniform { shirt, trousers, trim, number } = self.uniforms[player.team as usize];
        let skin = SKINS[index % SKINS.len()];
        let mut put = |part, (position, rotation), tint| {
            instances.push(Instance {
                tint,
                ..Instance::new(self.parts.shape(part), position, rotation)
            });
        };

        let hips = Quat::from_rotation_y(stance.twist * 0.7);
        let trunk = Quat::from_rotation_x(stance.lean) * Quat::from_rotation_y(stance.twist);
        let head = (stance.hips + trunk * NECK, Quat::from_rotation_y(stance.look));
        put(Part::Hips, (stance.hips, hips.slerp(trunk, 0.7)), trousers);
        put(Part::Trunk, (stance.hips, trunk), shirt);
        put(Part::Head, head, skin);
        put(Part::Cap, head, trim);

        let forearms = [(0, 1.0), (1, -1.0)].map(|(side, sign)| {
            let mirror = vec3(sign, 1.0, 1.0);
            let (hip, ankle) = (stance.hips + hips * (HIP * mirror), stance.feet[side]);
            let kneecap = hips * (vec3(0.35, 0.1, 1.0) * mirror);
            let [thigh, shin] = reach(hip, ankle + up(ANKLE_HEIGHT), [THIGH, SHIN], kneecap);
            put(Part::Thigh, thigh, trousers);
            put(Part::Shin, shin, trousers);
            put(Part::Sock, shin, trim);
            let toes = hips * Quat::from_rotation_y(0.25 * sign);
            put(Part::Shoe, (shin.0 + shin.1 * up(SHIN), toes), trim);

            let shoulder = stance.hips + trunk * (SHOULDER * mirror);
            let elbow = trunk * (vec3(0.7, -0.5, -0.6) * mirror);
            let [arm, forearm] = reach(shoulder, stance.hands[side], [UPPER_ARM, FOREARM], elbow);
            put(Part::Sleeve, arm, trim);
            put(Part::Forearm, forearm, skin);
            forearm
        });

        let (elbow, forearm) = forearms[0];
        match player.action {
            Action::Bat(_) => {
                let along = Quat::from_rotation_arc(Vec3::Y, stance.bat.normalize_or(Vec3::Y));
                put(Part::Bat, (elbow + forearm * up(FOREARM), along), skin);
            }
            _ if gloved => put(Part::Glove, (elbow, forearm), skin),
            // A second copy of the head keeps the place of a part that is not worn.
            _ => put(Part::Head, head, skin),
        }
        let masked = player.action == Action::Crouch || player.team == Team::Neutral;
        put(if masked { Part::Mask } else { Part::Head }, head, skin);

        for (digit, turn) in [(index / 3, -0.36), (index * 2, 0.36)] {
            let rotation = trunk * Quat::from_rotation_y(turn * 0.55);
            let position = stance.hips + trunk * vec3(-turn * 0.085, 0.0, -0.004);
            let digit = Instance::new(self.parts.digit(digit), position, rotation);
            instances.push(Instance { tint: number, ..digit });
        }
    }
}

fn stance_of(action: Action, time: f64) -> Stance {
    let mut stance = match action {
        Action::Stand => STAND,
        Action::Ready => READY,
        Action::Crouch => CROUCH,
        Action::Run => Stance::at(RUN, (time * STRIDES_PER_SECOND).fract() as f32),
        Action::Pitch(phase) => Stance::at(PITCH, phase),
        Action::Bat(phase) => Stance::at(SWING, phase),
    };
    let sway = (time * BREATHS_PER_SECOND * std::f64::consts::TAU).sin() as f32;
    stance.hips += vec3(0.02, -0.006, 0.0) * sway;
    stance.bat.x += 0.08 * sway;
    stance
}

/// The joint and the turn of both bones of a limb from `root` toward `end`, bent toward `bend`.
fn reach(root: Vec3, end: Vec3, [upper, lower]: [f32; 2], bend: Vec3) -> [(Vec3, Quat); 2] {
    let along = (end - root).normalize_or(Vec3::NEG_Y);
    let span = root.distance(end).clamp(0.05, upper + lower - 1e-3);
    let to_joint = (upper * upper - lower * lower + span * span) / (2.0 * span);
    let hinge = along.cross(bend).normalize_or(along.any_orthonormal_vector());
    let aside = hinge.cross(along) * (upper * upper - to_joint * to_joint).max(0.0).sqrt();
    let joint = root + along * to_joint + aside;
    [(root, joint), (joint, root + along * span)].map(|(from, to)| {
        let bone = (to - from).normalize();
        (from, Quat::from_mat3(&Mat3::from_cols(hinge, bone, hinge.cross(bone))))
    })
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
