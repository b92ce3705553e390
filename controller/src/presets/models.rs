//! Who the built-in people are. What they look like is decided in `stadium-assets`.

use super::props::{CARD, CUP, FLAG, FOOD, MEGAPHONE, PHONE, PLACARD, PONCHO, STICKS, TOWEL, TRAY};
use crate::catalogue::{Age, Group, Model, PropSet, Sex};

const MEN: &[f32] = &[1.76, 1.68, 1.86];
const WOMEN: &[f32] = &[1.60, 1.70];
const CHILDREN: &[f32] = &[1.38, 1.18];
const PALETTES: u8 = 24;

/// What every spectator's mesh holds.
const EVERYDAY: PropSet = CUP.with(FOOD).with(PHONE).with(PONCHO).with(CARD);
/// Each spectator's mesh holds two of these besides, which keeps props to a fifth of it.
const CHEERING: [PropSet; 5] = [MEGAPHONE, TOWEL, STICKS, FLAG, PLACARD];

/// Name, group, age, and how many male and female models.
const CAST: &[(&str, Group, Age, usize, usize)] = &[
    ("fan", Group::Replica, Age::Adult, 24, 18),
    ("teen_fan", Group::Replica, Age::Teen, 3, 3),
    ("older_fan", Group::Replica, Age::Older, 4, 3),
    ("child_fan", Group::Replica, Age::Child, 3, 3),
    ("casual", Group::Casual, Age::Adult, 21, 19),
    ("older", Group::Casual, Age::Older, 8, 7),
    ("child", Group::Casual, Age::Child, 5, 5),
    ("raincoat", Group::Raincoat, Age::Adult, 4, 4),
    ("student", Group::Student, Age::Teen, 10, 10),
    ("youth_team", Group::YouthTeam, Age::Child, 5, 3),
    ("visitor", Group::Visitor, Age::Adult, 10, 10),
    ("vendor", Group::Vendor, Age::Adult, 2, 2),
    ("guard", Group::Guard, Age::Adult, 2, 1),
];

pub fn models() -> Vec<Model> {
    let mut models = Vec::new();
    for &(name, group, age, men, women) in CAST {
        for (sex, letter, count) in [(Sex::Male, 'm', men), (Sex::Female, 'f', women)] {
            let heights = match (age, sex) {
                (Age::Child, _) => CHILDREN,
                (_, Sex::Male) => MEN,
                (_, Sex::Female) => WOMEN,
            };
            for number in 0..count {
                let height = heights[number % heights.len()];
                let mut model = Model::new(format!("{name}_{letter}{:02}", number + 1), height);
                (model.age, model.sex, model.group) = (age, sex, group);
                model.palettes = PALETTES;
                model.props = props_of(group, models.len());
                models.push(model);
            }
        }
    }
    models
}

fn props_of(group: Group, row: usize) -> PropSet {
    match group {
        Group::Vendor => TRAY.with(CUP).with(PONCHO),
        Group::Guard => PONCHO,
        _ => EVERYDAY.with(CHEERING[row % 5]).with(CHEERING[(row + 1 + row / 5 % 4) % 5]),
    }
}
