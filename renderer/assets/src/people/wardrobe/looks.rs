//! Gives each model of the catalogue a face, a build, hair and clothes.

use stadium_controller::Sport;
use stadium_controller::catalogue::{Age, Group, Model, Sex};

use super::colours::SKIN;
use super::dress_codes::{cuts_for, hat_for, legwear_for};
use crate::figure::Panel;
use crate::people::body::{Shape, shapes};
use crate::people::clothes::{Cut, Legwear, cuts, legwear};
use crate::people::hair::{Hat, Style, styles};
use crate::people::head::{Beard, Face, Glasses, faces};
use crate::people::sculpt::NameRng;
use crate::people::tiles::{Complexion, Fabric, Iris};

/// Everything about a model that its palettes do not change.
#[derive(Clone, Debug)]
pub struct Look {
    pub sport: Sport,
    pub face: Face,
    /// The middle one of the skin tones that its palettes use.
    pub tone: usize,
    pub iris: Iris,
    pub hair: &'static Style,
    pub beard: Option<Beard>,
    pub hat: Option<Hat>,
    pub glasses: Option<Glasses>,
    pub shape: Shape,
    pub cut: &'static Cut,
    pub fabric: Fabric,
    pub player: Panel,
    pub legwear: &'static Legwear,
    pub leather_shoes: bool,
    pub earrings: bool,
    pub watch: bool,
}

/// A look for each model. No two have the same face, hair, hat and cut.
pub fn looks(sport: Sport, models: &[Model]) -> Vec<Look> {
    let mut looks: Vec<Look> = Vec::with_capacity(models.len());
    for (row, model) in models.iter().enumerate() {
        let mut rng = NameRng::new(&model.name);
        let mut draws = std::iter::repeat_with(|| Look::draw(sport, model, row, &mut rng));
        let fresh = draws.find(|look| looks.iter().all(|other| other.outline() != look.outline()));
        looks.extend(fresh);
    }
    looks
}

impl Look {
    pub fn outline(&self) -> (&'static str, &'static str, Option<Hat>, &'static str) {
        (self.face.name, self.hair.name, self.hat, self.cut.name)
    }

    /// Stubble joins a beard to its moustache.
    fn unshaven_if_bearded(mut self) -> Self {
        if self.beard.is_some() && self.face.complexion != Complexion::Wrinkled {
            self.face.complexion = Complexion::Stubbled;
        }
        self
    }

    pub fn shows_ears(&self) -> bool {
        self.hair.curtain.is_none() && !self.hat.is_some_and(Hat::wraps_the_head)
    }

    /// Cuts go round in turn, so that each is sure to be worn. The rest is chosen at random.
    pub fn draw(sport: Sport, model: &Model, row: usize, rng: &mut NameRng) -> Self {
        let visitor = model.group == Group::Visitor;
        let tone = if visitor {
            row % SKIN.len()
        } else {
            rng.pick(&[0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 7, 8])
        };
        let hair = rng.pick(hair_styles(model, tone));
        let cuts = cuts_for(sport, model);
        let hat =
            hat_for(sport, model, rng).filter(|hat| hair.takes_a_hat() || hat.wraps_the_head());
        let (cut, legwear) = match hat {
            Some(Hat::Headscarf) => (&cuts::SWEATER, &legwear::SLACKS),
            _ => (cuts[row % cuts.len()], rng.pick(legwear_for(sport, model))),
        };
        let grown = matches!(model.age, Age::Adult | Age::Older);
        let beard = [Beard::Moustache, Beard::Goatee, Beard::Trimmed, Beard::Trimmed, Beard::Full];
        let (glasses, odds): (&[Glasses], f32) = match model.age {
            Age::Older => (&[Glasses::Round, Glasses::Square], 0.6),
            // Sunglasses are for a summer afternoon.
            Age::Adult if model.group != Group::Raincoat && sport == Sport::Baseball => {
                (&[Glasses::Round, Glasses::Square, Glasses::Dark, Glasses::Dark], 0.26)
            }
            _ => (&[Glasses::Round, Glasses::Square], 0.14),
        };
        let look = Self {
            sport,
            face: rng.pick(faces_for(model)),
            tone,
            iris: rng.pick(if tone < 3 { &Iris::ALL } else { &Iris::ALL[..2] }),
            hair,
            beard: (grown && model.sex == Sex::Male && rng.chance(0.34)).then(|| rng.pick(&beard)),
            hat,
            glasses: rng.chance(odds).then(|| rng.pick(glasses)),
            shape: rng.pick(shapes_for(model.age)),
            cut,
            fabric: rng.pick(cut.fabrics),
            player: rng.pick(&Panel::BACKS),
            legwear,
            leather_shoes: matches!(model.group, Group::Student | Group::Guard)
                || (model.age == Age::Older && rng.chance(0.6)),
            earrings: grown && model.sex == Sex::Female && rng.chance(0.7),
            watch: grown && cut.sleeve < 0.85 && !cut.layered && rng.chance(0.45),
        };
        look.unshaven_if_bearded()
    }
}

fn faces_for(model: &Model) -> &'static [Face] {
    match (model.age, model.sex) {
        (Age::Child, _) => faces::CHILDREN,
        (Age::Teen, Sex::Male) => faces::YOUTHS,
        (Age::Adult, Sex::Male) => faces::MEN,
        (Age::Older, Sex::Male) => faces::OLD_MEN,
        (Age::Older, Sex::Female) => faces::OLD_WOMEN,
        (_, Sex::Female) => faces::WOMEN,
    }
}

fn shapes_for(age: Age) -> &'static [Shape] {
    use shapes::{MEDIUM, SLIM, STOUT, STRONG};
    match age {
        Age::Child | Age::Teen => &[SLIM, MEDIUM],
        Age::Adult => &[SLIM, MEDIUM, MEDIUM, STRONG, STOUT],
        Age::Older => &[SLIM, MEDIUM, STOUT],
    }
}

#[rustfmt::skip]
fn hair_styles(model: &Model, tone: usize) -> &'static [&'static Style] {
    use styles::*;
    match (model.sex, model.age, tone >= 6) {
        (Sex::Male, Age::Older, _) =>   &[&BALD, &BALD, &RECEDING, &RECEDING, &SIDE_PART],
        (Sex::Male, _, true) =>         &[&BUZZ, &BUZZ, &CURLY, &CURLY, &AFRO, &CREW],
        (Sex::Male, Age::Adult, _) =>   &[&CREW, &CREW, &SIDE_PART, &SIDE_PART, &QUIFF, &QUIFF, &SPIKY, &MOP, &SHAGGY, &BUZZ, &CURLY, &RECEDING],
        (Sex::Male, _, _) =>            &[&CREW, &MOP, &MOP, &SPIKY, &SHAGGY, &BUZZ],
        (Sex::Female, Age::Older, _) => &[&PERM, &PERM, &BOB, &LOW_BUN, &PIXIE],
        (Sex::Female, Age::Child, true) => &[&PUFFS, &BRAID, &PIGTAILS],
        (Sex::Female, Age::Child, _) => &[&PIGTAILS, &PIGTAILS, &PONYTAIL, &BOB, &BRAID],
        (Sex::Female, _, true) =>       &[&AFRO, &PUFFS, &BRAID, &TOP_KNOT, &WAVY, &LONG],
        (Sex::Female, _, _) =>          &[&LONG, &LONG, &WAVY, &WAVY, &LOB, &BOB, &PONYTAIL, &PONYTAIL, &TOP_KNOT, &LOW_BUN, &BRAID, &PIXIE],
    }
}
