//! What each part of a crowd wears to each sport. A row that is repeated is that much commoner.

use stadium_controller::Sport;
use stadium_controller::catalogue::{Age, Group, Model, Sex};

use crate::people::clothes::{Cut, Legwear, cuts, legwear};
use crate::people::hair::Hat;
use crate::people::sculpt::NameRng;

#[rustfmt::skip]
pub fn cuts_for(sport: Sport, model: &Model) -> &'static [&'static Cut] {
    use Sport::{Basketball, Concert, Football};
    use cuts::*;
    match (sport, model.group, model.age, model.sex) {
        (Sport::Baseball, ..) =>                      ballpark_cuts(model),
        (_, Group::Vendor, ..) =>                     &[&VENDOR_SHIRT],
        (_, Group::Guard, ..) =>                      &[&GUARD_VEST],
        (Football, Group::Replica, Age::Older, _) =>  &[&SCARF_AND_COAT, &SCARF_AND_JACKET, &SCARF_AND_TEAM_COAT],
        (Football, Group::Replica, ..) =>             &[&FOOTBALL_SHIRT, &SCARF_AND_COAT, &STRIPED_SHIRT, &SCARF_AND_SWEATER, &TRACK_TOP, &LONG_FOOTBALL_SHIRT, &SCARF_AND_TEAM_COAT, &STRIPED_SHIRT, &SCARF_AND_JACKET],
        (Football, _, Age::Older, _) =>               &[&PARKA, &PUFFER, &JACKET, &PARKA, &CARDIGAN],
        (Football, ..) =>                             &[&PUFFER, &PARKA, &HOODIE, &JACKET, &PUFFER, &SWEATER, &GILET],
        (Basketball, Group::Replica, Age::Older, _) => &[&TEAM_TEE, &TRACK_TOP, &LONG_SLEEVED_VEST],
        (Basketball, Group::Replica, ..) =>           &[&VEST, &TEAM_HOODIE, &VEST, &LONG_SLEEVED_VEST, &TEAM_TEE, &VEST, &TEAM_HOODIE],
        (Basketball, _, Age::Older, _) =>             &[&POLO, &CARDIGAN, &SHIRT, &SWEATER],
        (Basketball, ..) =>                           &[&HOODIE, &TEE, &JACKET, &PRINTED_TEE, &HOODIE, &LONG_TEE, &SWEATER, &SHIRT],
        (Concert, Group::Replica, ..) =>              &[&BAND_TEE, &BAND_LOGO_TEE, &BAND_TEE, &BAND_HOODIE, &BAND_LONG_TEE],
        (_, _, _, Sex::Male) =>                       &[&PRINTED_TEE, &JACKET, &TEE, &SHIRT, &HOODIE, &PRINTED_TEE, &JACKET],
        (_, _, _, Sex::Female) =>                     &[&BLOUSE, &JACKET, &PRINTED_TEE, &LONG_TEE, &BLOUSE, &JACKET, &TEE],
    }
}

#[rustfmt::skip]
pub fn legwear_for(sport: Sport, model: &Model) -> &'static [&'static Legwear] {
    use legwear::*;
    match (sport, model.sex) {
        (Sport::Football, Sex::Male) =>   &[&JEANS, &JEANS, &SLACKS],
        (Sport::Football, Sex::Female) => &[&SKINNY, &JEANS],
        (Sport::Concert, Sex::Male) =>    &[&JEANS, &JEANS, &SKINNY],
        _ =>                              usual_legwear(model),
    }
}

#[rustfmt::skip]
pub fn hat_for(sport: Sport, model: &Model, rng: &mut NameRng) -> Option<Hat> {
    use Hat::*;
    let (odds, hats): (f32, &[Hat]) = match (sport, model.group, model.age, model.sex) {
        (Sport::Baseball, ..) =>                          ballpark_hats(model),
        (_, Group::Guard, ..) =>                          (1.0, &[Peaked]),
        (Sport::Football, Group::Replica, ..) =>          (0.3, &[Beanie]),
        (Sport::Football, _, Age::Older, Sex::Male) =>    (0.6, &[FlatCap, FlatCap, Beanie]),
        (Sport::Football, ..) =>                          (0.25, &[Beanie]),
        (Sport::Concert, ..) =>                           (0.08, &[Beanie, Bucket]),
        _ =>                                              (0.08, &[Beanie]),
    };
    rng.chance(odds).then(|| rng.pick(hats))
}

#[rustfmt::skip]
fn ballpark_cuts(model: &Model) -> &'static [&'static Cut] {
    use cuts::*;
    match (model.group, model.age, model.sex) {
        (Group::Replica, ..) =>            &[&JERSEY, &TEAM_TEE, &LAYERED_JERSEY, &RAGLAN, &JERSEY, &TEAM_HOODIE, &PULLOVER_JERSEY, &JERSEY, &VARSITY],
        (Group::Raincoat, ..) =>           &[&RAINCOAT],
        (Group::YouthTeam, ..) =>          &[&YOUTH_KIT],
        (Group::Vendor, ..) =>             &[&VENDOR_SHIRT],
        (Group::Guard, ..) =>              &[&GUARD_VEST],
        (Group::Student, _, Sex::Male) =>  &[&SCHOOL_SHIRT, &SCHOOL_SHIRT, &BLAZER],
        (Group::Student, ..) =>            &[&SAILOR, &SCHOOL_SHIRT, &SAILOR, &BLAZER],
        (Group::Visitor, _, Sex::Male) =>  &[&CAMP_SHIRT, &POLO, &PRINTED_TEE, &GILET, &SHIRT],
        (_, Age::Child, _) =>              &[&PRINTED_TEE, &TEE, &HOODIE, &LONG_TEE],
        (_, Age::Older, Sex::Male) =>      &[&POLO, &CARDIGAN, &SHIRT, &JACKET, &GILET, &CAMP_SHIRT],
        (_, Age::Older, _) =>              &[&CARDIGAN, &BLOUSE, &SWEATER, &GILET],
        (_, _, Sex::Male) =>               &[&TEE, &POLO, &HOODIE, &SHIRT, &PRINTED_TEE, &JACKET, &SWEATER, &GILET],
        (_, _, Sex::Female) =>             &[&BLOUSE, &JACKET, &LONG_TEE, &PRINTED_TEE, &SWEATER, &SHIRT, &HOODIE, &BLOUSE],
    }
}

#[rustfmt::skip]
fn usual_legwear(model: &Model) -> &'static [&'static Legwear] {
    use legwear::*;
    match (model.group, model.age, model.sex) {
        (Group::YouthTeam, ..) =>               &[&BREECHES],
        (Group::Student, _, Sex::Female) =>     &[&SCHOOL_SKIRT],
        (Group::Student | Group::Guard, ..) =>  &[&SLACKS],
        (Group::Vendor, ..) =>                  &[&SHORTS],
        (Group::Raincoat, ..) =>                &[&JEANS, &SLACKS],
        (_, Age::Older, _) =>                   &[&SLACKS, &SLACKS, &JEANS],
        (_, Age::Child, _) =>                   &[&SHORTS, &SHORTS, &JEANS],
        (_, _, Sex::Male) =>                    &[&JEANS, &JEANS, &SLACKS, &SHORTS],
        (_, _, Sex::Female) =>                  &[&SKINNY, &SKINNY, &JEANS, &SLACKS, &CUT_OFFS, &SKIRT],
    }
}

#[rustfmt::skip]
fn ballpark_hats(model: &Model) -> (f32, &'static [Hat]) {
    use Hat::*;
    match (model.group, model.age, model.sex) {
        (Group::YouthTeam, ..) =>           (1.0, &[TeamCap]),
        (Group::Vendor, ..) =>              (1.0, &[PlainCap, Visor]),
        (Group::Guard, ..) =>               (1.0, &[Peaked]),
        (Group::Student, ..) =>             (0.1, &[TeamCap]),
        (Group::Raincoat, ..) =>            (0.7, &[Hood, Hood, Bucket]),
        (Group::Replica, _, Sex::Male) =>   (0.6, &[TeamCap, TeamCap, TeamCap, BackwardCap]),
        (Group::Replica, ..) =>             (0.45, &[TeamCap, TeamCap, TeamCap, Visor]),
        (Group::Visitor, _, Sex::Female) => (0.6, &[Headscarf, Headscarf, Straw, Visor]),
        (_, Age::Older, Sex::Male) =>       (0.5, &[FlatCap, FlatCap, Straw, Bucket]),
        (_, _, Sex::Male) =>                (0.32, &[PlainCap, BackwardCap, Beanie, Bucket]),
        (_, _, Sex::Female) =>              (0.24, &[Straw, Beanie, PlainCap, Bucket]),
    }
}
