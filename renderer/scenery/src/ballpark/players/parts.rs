//! The players' parts as shapes of the scenery, each at three levels of detail.

use glam::{Vec2, vec2};

use super::{body, gear};
use crate::ballpark::add_shape;
use crate::ballpark::builder::Builder;
use crate::ballpark::signs::Sign;
use crate::{Scenery, ShapeId};

/// The sides of each level's rings, and its error in metres.
const LEVELS: [(u32, f32); 3] = [(20, 0.0), (10, 0.009), (5, 0.04)];
/// On the backs of shirts.
pub const NUMBERS: [&str; 4] = ["7", "24", "12", "35"];

macro_rules! parts {
    ($($name:ident = $model:path,)+) => {
        #[derive(Clone, Copy)]
        pub enum Part {
            $($name,)+
        }

        /// In the order of [`Part`].
        const MODELS: &[fn(&mut Builder, u32)] = &[$($model,)+];
    };
}

parts! {
    Hips = body::hips,
    Trunk = body::trunk,
    Piping = body::piping,
    Head = body::head,
    BeardedHead = body::bearded_head,
    Thigh = body::thigh,
    Shin = body::shin,
    Shoe = body::shoe,
    Sleeve = body::sleeve,
    Undersleeve = body::undersleeve,
    Forearm = body::forearm,
    Hand = body::hand,
    Cap = gear::cap,
    Helmet = gear::helmet,
    Mask = gear::mask,
    ChestGuard = gear::chest_guard,
    ShinGuard = gear::shin_guard,
    Glove = gear::glove,
    Bat = gear::bat,
    Ball = gear::ball,
    Waist = body::waist,
    Shorts = body::shorts,
    BareThigh = body::bare_thigh,
    Calf = body::calf,
    BareArm = body::bare_arm,
    Hair = body::hair,
    Football = gear::football,
    Basketball = gear::basketball,
    Guitar = gear::guitar,
    Microphone = gear::microphone,
    Drumstick = gear::drumstick,
}

pub struct Parts {
    shapes: Vec<ShapeId>,
    /// For each of the two teams, and each number: the lettering on a shirt.
    lettering: [[ShapeId; NUMBERS.len()]; 2],
}

impl Parts {
    pub fn add_to(scenery: &mut Scenery) -> Self {
        let mut add = |model: &dyn Fn(&mut Builder, u32)| {
            let levels =
                LEVELS.map(|(sides, error)| (move |b: &mut Builder| model(b, sides), error));
            add_shape(scenery, &levels.each_ref().map(|(build, error)| (build as _, *error)))
        };
        let shapes = MODELS.iter().map(|model| add(model)).collect();
        let lettering = [0, 1].map(|team| {
            std::array::from_fn(|number| {
                add(&|shirt, sides| {
                    body::name(shirt, sides, Sign::shirt(team).uv());
                    body::number(shirt, sides, number_uv(team, number));
                })
            })
        });
        Self { shapes, lettering }
    }

    pub fn shape(&self, part: Part) -> ShapeId {
        self.shapes[part as usize]
    }

    /// A team's name and some number. Each index always gives the same one. Umpires have none.
    pub fn lettering(&self, team: usize, index: usize) -> Option<ShapeId> {
        Some(self.lettering.get(team)?[index % NUMBERS.len()])
    }
}

fn number_uv(team: usize, number: usize) -> [Vec2; 2] {
    let [from, to] = Sign::numbers(team).uv();
    let across = |place: usize| from.x + (to.x - from.x) * place as f32 / NUMBERS.len() as f32;
    [vec2(across(number), from.y), vec2(across(number + 1), to.y)]
}
