//! Who the built-in people are. What they look like is decided in `stadium-assets`.

use super::props::{
    CARD, CUP, FLAG, FOOD, MEGAPHONE, PHONE, PHONE_LIGHT, PLACARD, PONCHO, SCARF, STICKS, TOWEL,
    TRAY,
};
use crate::catalogue::{Age, Group, Model, PropSet, Sex};
use crate::sport::Sport;

const MEN: &[f32] = &[1.76, 1.68, 1.86];
const WOMEN: &[f32] = &[1.60, 1.70];
const CHILDREN: &[f32] = &[1.38, 1.18];
const PALETTES: u8 = 24;

/// What every spectator's mesh holds.
const EVERYDAY: PropSet = CUP.with(FOOD).with(PHONE).with(PONCHO).with(CARD);
/// At a ballpark each spectator's mesh holds two of these besides, which keeps props to a fifth of it.
const CHEERING: [PropSet; 5] = [MEGAPHONE, TOWEL, STICKS, FLAG, PLACARD];

/// Name, group, age, and how many male and female models.
type Models = &'static [(&'static str, Group, Age, usize, usize)];

const BASEBALL: Models = &[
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

/// Football and basketball. Parties of a group that is not here come in everyday clothes.
const MATCH: Models = &[
    ("fan", Group::Replica, Age::Adult, 32, 18),
    ("teen_fan", Group::Replica, Age::Teen, 4, 3),
    ("older_fan", Group::Replica, Age::Older, 6, 3),
    ("child_fan", Group::Replica, Age::Child, 3, 3),
    ("casual", Group::Casual, Age::Adult, 20, 16),
    ("teen", Group::Casual, Age::Teen, 4, 4),
    ("older", Group::Casual, Age::Older, 6, 4),
    ("child", Group::Casual, Age::Child, 3, 3),
    ("vendor", Group::Vendor, Age::Adult, 2, 2),
    ("guard", Group::Guard, Age::Adult, 2, 1),
];

/// With no children to choose from, a family is all grown-ups.
const CONCERT: Models = &[
    ("fan", Group::Replica, Age::Adult, 22, 22),
    ("teen_fan", Group::Replica, Age::Teen, 4, 4),
    ("older_fan", Group::Replica, Age::Older, 3, 2),
    ("casual", Group::Casual, Age::Adult, 24, 24),
    ("teen", Group::Casual, Age::Teen, 4, 4),
    ("older", Group::Casual, Age::Older, 4, 3),
    ("vendor", Group::Vendor, Age::Adult, 2, 2),
    ("guard", Group::Guard, Age::Adult, 2, 1),
];

pub fn models(sport: Sport) -> Vec<Model> {
    let table = match sport {
        Sport::Baseball => BASEBALL,
        Sport::Football | Sport::Basketball => MATCH,
        Sport::Concert => CONCERT,
    };
    let mut models = Vec::new();
    for &(name, group, age, men, women) in table {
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
                model.props = props_of(sport, group, models.len());
                models.push(model);
            }
        }
    }
    models
}

fn props_of(sport: Sport, group: Group, row: usize) -> PropSet {
    match group {
        Group::Vendor => TRAY.with(CUP).with(PONCHO),
        Group::Guard => PONCHO,
        _ => EVERYDAY.with(match sport {
            Sport::Baseball => CHEERING[row % 5].with(CHEERING[(row + 1 + row / 5 % 4) % 5]),
            Sport::Football => SCARF.with([FLAG, PLACARD][row % 2]),
            Sport::Basketball => STICKS.with([TOWEL, PLACARD][row % 2]),
            Sport::Concert => PHONE_LIGHT.with([FLAG, PLACARD][row % 2]),
        }),
    }
}
