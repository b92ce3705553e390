//! What each sport's people wear and carry, as tinted parts on their joints.

use glam::{Quat, Vec3};
use stadium_controller::{Sport, Team};
use stadium_pack::teams::Teams;

use super::Figure;
use super::joints::{Joint, Joints};
use super::parts::Part;
use crate::ballpark::signs::Rgb;

const SKINS: [Rgb; 5] =
    [[128, 84, 58], [204, 152, 120], [186, 132, 98], [214, 168, 138], [96, 62, 44]];
const WHITE: Rgb = [224, 222, 216];
const BLACK: Rgb = [28, 30, 36];
const GREY: Rgb = [158, 160, 166];
/// By side.
const KEEPERS: [Rgb; 2] = [[60, 200, 90], [250, 130, 30]];
/// The shirt, the trousers and the instrument of each of a band, in turn.
const BAND: [[Rgb; 3]; 5] = [
    [WHITE, BLACK, BLACK],
    [[70, 18, 30], BLACK, WHITE],
    [[34, 38, 52], BLACK, BLACK],
    [BLACK, [52, 68, 104], [200, 40, 36]],
    [[52, 44, 40], BLACK, WHITE],
];

#[derive(Clone, Copy)]
pub struct Uniform {
    pub shirt: Rgb,
    trousers: Rgb,
    /// The cap, the undershirt and the guards, or the socks.
    trim: Rgb,
    /// The lettering and the piping.
    pub ink: Rgb,
}

const OFFICIAL: Uniform = Uniform { shirt: BLACK, trousers: [84, 86, 92], trim: BLACK, ink: BLACK };

impl Uniform {
    /// By [`Team`]. The visitors wear their colour, and so do a football match's hosts. Other hosts
    /// wear white.
    pub fn of(sport: Sport, teams: &Teams) -> [Self; 3] {
        let [home, away] = [Team::Home, Team::Away].map(|team| &teams[team]);
        let coloured = |shirt, trousers| Self { shirt, trousers, trim: shirt, ink: WHITE };
        let white = Self { shirt: WHITE, trousers: WHITE, trim: home.primary, ink: home.primary };
        match sport {
            Sport::Football => [
                coloured(home.primary, home.secondary),
                coloured(away.primary, away.secondary),
                Self { trousers: BLACK, ..OFFICIAL },
            ],
            Sport::Basketball => [
                white,
                coloured(away.primary, away.primary),
                Self { shirt: GREY, trousers: BLACK, ..OFFICIAL },
            ],
            _ => [white, coloured(away.primary, GREY), OFFICIAL],
        }
    }
}

/// What someone is dressed for.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Fielder,
    Catcher,
    Batter,
    Runner,
    PlateUmpire,
    Onlooker,
    Footballer,
    Keeper,
    Basketballer,
    /// A basketball referee, or a musician with nothing in their hands.
    Plain,
    Singer,
    Guitarist,
    Drummer,
}

pub type Put<'a> = &'a mut dyn FnMut(Part, Joint, Rgb);

/// Puts every part of a figure but the lettering. `index` picks their skin and beard.
pub fn dress(figure: &Figure, joints: &Joints, uniform: Uniform, index: usize, put: Put) {
    let skin = SKINS[index % SKINS.len()];
    put(if index % 3 == 2 { Part::BeardedHead } else { Part::Head }, joints.head, skin);
    joints.sides.iter().for_each(|side| put(Part::Forearm, side.forearm, skin));
    match figure.role {
        Role::Footballer | Role::Basketballer => athlete(figure.role, joints, uniform, skin, put),
        Role::Keeper => {
            let shirt = KEEPERS[figure.team as usize % KEEPERS.len()];
            let uniform = Uniform { shirt, trousers: shirt, trim: shirt, ..uniform };
            athlete(figure.role, joints, uniform, skin, put);
        }
        Role::Plain | Role::Singer | Role::Guitarist | Role::Drummer => {
            in_trousers(figure.role, joints, uniform, skin, put);
        }
        _ => ballplayer(figure, joints, uniform, skin, put),
    }
}

/// What one of a band wears. Its trim is their instrument's colour.
pub fn musician(index: usize) -> Uniform {
    let [shirt, trousers, trim] = BAND[index % BAND.len()];
    Uniform { shirt, trousers, trim, ink: shirt }
}

fn ballplayer(figure: &Figure, joints: &Joints, uniform: Uniform, skin: Rgb, put: Put) {
    let (role, Uniform { shirt, trousers, trim, ink }) = (figure.role, uniform);
    put(Part::Hips, joints.hips, trousers);
    put(Part::Trunk, joints.trunk, shirt);
    match role {
        Role::Catcher => put(Part::ChestGuard, joints.trunk, trim),
        _ => put(Part::Piping, joints.trunk, ink),
    }
    let helmeted = matches!(role, Role::Catcher | Role::Batter | Role::Runner);
    put(if helmeted { Part::Helmet } else { Part::Cap }, joints.head, trim);
    if matches!(role, Role::Catcher | Role::PlateUmpire) {
        put(Part::Mask, joints.head, trim);
    }
    for (side, is_left) in joints.sides.iter().zip([true, false]) {
        put(Part::Thigh, side.thigh, trousers);
        put(Part::Shin, side.shin, trousers);
        if role == Role::Catcher {
            put(Part::ShinGuard, side.shin, trim);
        }
        put(Part::Shoe, side.foot, BLACK);
        put(Part::Sleeve, side.arm, shirt);
        put(Part::Undersleeve, side.arm, trim);
        match role {
            Role::Fielder | Role::Catcher if is_left => put(Part::Glove, side.forearm, skin),
            Role::Batter | Role::Runner => put(Part::Hand, side.forearm, WHITE),
            _ => put(Part::Hand, side.forearm, skin),
        }
        if role == Role::Batter && is_left {
            let along = Quat::from_rotation_arc(Vec3::Y, figure.stance.bat.normalize_or(Vec3::Y));
            put(Part::Bat, (side.grip(), along), skin);
        }
    }
}

/// In shorts: with long socks and sleeves for football, and without for basketball.
fn athlete(role: Role, joints: &Joints, uniform: Uniform, skin: Rgb, put: Put) {
    let is_indoors = role == Role::Basketballer;
    put(Part::Waist, joints.hips, uniform.trousers);
    put(Part::Trunk, joints.trunk, uniform.shirt);
    put(Part::Hair, joints.head, skin);
    for side in &joints.sides {
        put(Part::Shorts, side.thigh, uniform.trousers);
        put(Part::BareThigh, side.thigh, skin);
        put(Part::Calf, side.shin, if is_indoors { skin } else { uniform.trim });
        put(Part::Shoe, side.foot, if is_indoors { WHITE } else { BLACK });
        put(Part::BareArm, side.arm, skin);
        put(Part::Hand, side.forearm, if role == Role::Keeper { WHITE } else { skin });
        if !is_indoors {
            put(Part::Sleeve, side.arm, uniform.shirt);
        }
    }
}

fn in_trousers(role: Role, joints: &Joints, uniform: Uniform, skin: Rgb, put: Put) {
    put(Part::Hips, joints.hips, uniform.trousers);
    put(Part::Trunk, joints.trunk, uniform.shirt);
    put(Part::Hair, joints.head, skin);
    if role == Role::Guitarist {
        put(Part::Guitar, joints.trunk, uniform.trim);
    }
    for (side, is_left) in joints.sides.iter().zip([true, false]) {
        put(Part::Thigh, side.thigh, uniform.trousers);
        put(Part::Shin, side.shin, uniform.trousers);
        put(Part::Shoe, side.foot, BLACK);
        put(Part::Sleeve, side.arm, uniform.shirt);
        put(Part::BareArm, side.arm, skin);
        put(Part::Hand, side.forearm, skin);
        match role {
            Role::Drummer => put(Part::Drumstick, side.forearm, skin),
            Role::Singer if !is_left => put(Part::Microphone, side.forearm, skin),
            _ => {}
        }
    }
}
