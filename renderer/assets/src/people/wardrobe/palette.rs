//! A model's palettes.

use stadium_controller::Sport;
use stadium_controller::catalogue::{Age, Group, Model, Sex};

use super::Look;
use super::colours::{self, BLACK, GREY, Hex, NAVY, SKIN, WHITE};
use crate::figure::{PALETTE_SLOTS, Paint, Palette};
use crate::people::hair::Hat;
use crate::people::sculpt::{NameRng, lerp};
use crate::people::tiles::Twill;

/// A part that a palette colours.
#[repr(u8)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Skin,
    Lips,
    Hair,
    Brow,
    Beard,
    /// Skin that shows through clipped hair.
    Shadow,
    Top,
    Sleeve,
    /// Collar, cuffs and piping.
    Trim,
    /// A shirt worn beneath the top.
    Under,
    Bottom,
    Sock,
    Shoe,
    Sole,
    Hat,
    /// A cap's bill, or a hat's band.
    Bill,
    /// Of glasses.
    Frame,
    /// A tie, a hair band or a phone's case.
    Accent,
    Poncho,
    Jewel,
    White,
    Dark,
    Metal,
    Mouth,
    Tongue,
    Primary,
    Secondary,
    Card,
    /// A phone's torch, and its screen.
    Light,
}

/// How the parts of a top are coloured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scheme {
    Plain,
    Knitwear,
    Outerwear,
    Gilet,
    Rainwear,
    Team,
    TeamSleeves,
    TeamJacket,
    Kit,
    SchoolShirt,
    Blazer,
    Sailor,
    Vendor,
    Guard,
    FootballShirt,
    /// Always the first colour, for a fabric with white stripes of its own.
    FirstColour,
    TeamCoat,
    /// A team's vest over a plain shirt, whose colour the sleeves have.
    Vest,
    Band,
}

const fn fixed(colour: Hex) -> Paint {
    let [_, red, green, blue] = colour.to_be_bytes();
    Paint::Fixed([red, green, blue])
}

fn mixed(a: Hex, b: Hex, at: f32) -> Hex {
    let [a, b] = [a, b].map(Hex::to_be_bytes);
    Hex::from_be_bytes([0, 1, 2, 3].map(|byte| lerp(a[byte].into(), b[byte].into(), at) as u8))
}

/// As many as the model's row asks for.
pub fn palettes(model: &Model, look: &Look) -> Vec<Palette> {
    let mut rng = NameRng::new(&format!("{} palettes", model.name));
    let palette = |_| {
        let mut palette = [Paint::default(); PALETTE_SLOTS];
        let body = body(model, look, &mut rng).map(|(slot, colour)| {
            let [_, rgb @ ..] = colour.to_be_bytes();
            let is_hair = matches!(slot, Slot::Hair | Slot::Beard | Slot::Brow);
            (slot, if is_hair { Paint::Hair(rgb) } else { Paint::Skin(rgb) })
        });
        for (slot, paint) in body.into_iter().chain(clothes(model, look, &mut rng)).chain(CONSTANT)
        {
            palette[slot as usize] = paint;
        }
        if look.sport == Sport::Concert {
            palette[Slot::Light as usize] = Paint::Light(TORCH);
        }
        palette
    };
    (0..model.palettes).map(palette).collect()
}

/// The cool white of an LED.
const TORCH: [u8; 3] = [240, 246, 255];

const CONSTANT: [(Slot, Paint); 8] = [
    (Slot::White, fixed(0xf4f2ee)),
    (Slot::Dark, fixed(0x1c1616)),
    (Slot::Metal, fixed(0xc4c6c8)),
    (Slot::Mouth, fixed(0x5c1c20)),
    (Slot::Tongue, fixed(0xc4605e)),
    (Slot::Primary, Paint::Primary),
    (Slot::Secondary, Paint::Secondary),
    (Slot::Card, Paint::Card),
];

fn body(model: &Model, look: &Look, rng: &mut NameRng) -> [(Slot, Hex); 6] {
    let tone = (look.tone as f32 + rng.jitter(1.3)).abs().min(SKIN.len() as f32 - 1.001);
    let skin = mixed(SKIN[tone as usize], SKIN[tone as usize + 1], tone.fract());
    let hair = rng.weighted(match model.age {
        Age::Older => colours::GREY_HAIR,
        _ if tone < 3.2 => colours::FAIR_HAIR,
        _ => colours::DARK_HAIR,
    });
    let made_up = model.sex == Sex::Female && model.age != Age::Child;
    let rose = mixed(0xb84c52, 0x74343a, tone / 9.0);
    [
        (Slot::Skin, skin),
        (Slot::Lips, mixed(skin, rose, if made_up { 0.66 + rng.jitter(0.18) } else { 0.45 })),
        (Slot::Hair, hair),
        (Slot::Brow, mixed(hair, 0x201612, 0.3)),
        (Slot::Beard, mixed(hair, skin, 0.06)),
        (Slot::Shadow, mixed(hair, skin, 0.28)),
    ]
}

/// The body, sleeves and trim of a top, and the shirt beneath it.
fn top(scheme: Scheme, sport: Sport, age: Age, rng: &mut NameRng) -> [Paint; 4] {
    use Paint::{Primary, Secondary};
    let (white, under) = (fixed(WHITE), fixed(rng.weighted(colours::UNDERSHIRTS)));
    let plain = |colour: Hex| [fixed(colour), fixed(colour), fixed(mixed(colour, 0, 0.08)), under];
    match scheme {
        Scheme::Plain if age == Age::Child => plain(rng.weighted(colours::BRIGHTS)),
        Scheme::Plain => plain(rng.weighted(everyday_colours(sport))),
        Scheme::Knitwear => plain(rng.weighted(colours::KNITS)),
        Scheme::Outerwear if sport == Sport::Concert => plain(rng.weighted(colours::NIGHT_JACKETS)),
        Scheme::Outerwear => plain(rng.weighted(colours::OUTERWEAR)),
        Scheme::Rainwear => plain(rng.weighted(colours::RAINWEAR)),
        Scheme::Gilet => {
            let [body, _, trim, _] = plain(rng.weighted(colours::OUTERWEAR));
            [body, fixed(rng.weighted(everyday_colours(sport))), trim, under]
        }
        Scheme::Team => rng.weighted(&[
            ([Primary, Primary, Secondary, Secondary], 5),
            ([Primary, Primary, white, fixed(BLACK)], 5),
            ([white, white, Primary, Primary], 6),
            ([fixed(GREY), fixed(GREY), Primary, Primary], 1),
            ([Secondary, Secondary, Primary, Primary], 2),
        ]),
        Scheme::TeamSleeves => [fixed(rng.pick(&[WHITE, WHITE, GREY])), Primary, Primary, under],
        Scheme::TeamJacket => [Primary, rng.pick(&[white, Primary]), Secondary, under],
        Scheme::Kit => [white, white, Primary, Primary],
        Scheme::SchoolShirt => plain(rng.pick(&[WHITE, WHITE, 0xd4e0ee])),
        Scheme::Blazer => {
            let [body, sleeves, trim, _] = plain(rng.pick(&[NAVY, NAVY, 0x33353c]));
            [body, sleeves, trim, white]
        }
        Scheme::Sailor => [white, white, fixed(NAVY), white],
        Scheme::Vendor => plain(rng.pick(&[0xf0c828, 0xf0c828, 0xee8a2a])),
        Scheme::Guard => [fixed(0xcfe03a), fixed(NAVY), fixed(NAVY), fixed(NAVY)],
        Scheme::FootballShirt => rng.weighted(&[
            ([Primary, Primary, Secondary, fixed(BLACK)], 6),
            ([Primary, Secondary, Primary, Primary], 3),
            ([Secondary, Secondary, Primary, Primary], 1),
        ]),
        Scheme::FirstColour => [Primary, Primary, Primary, fixed(BLACK)],
        Scheme::TeamCoat => rng.weighted(&[
            ([Primary, Primary, Secondary, under], 4),
            ([Primary, fixed(BLACK), fixed(BLACK), under], 2),
            ([fixed(BLACK), Primary, Primary, under], 1),
        ]),
        Scheme::Vest => {
            let shirt = fixed(rng.pick(&[WHITE, WHITE, BLACK, BLACK, GREY]));
            let [body, trim] =
                rng.weighted(&[([Primary, Secondary], 5), ([Secondary, Primary], 2)]);
            [body, shirt, trim, shirt]
        }
        Scheme::Band => rng.weighted(&[
            (plain(BLACK), 10),
            (plain(0x44444c), 3),
            (plain(WHITE), 2),
            ([Primary, Primary, Primary, under], 1),
        ]),
    }
}

fn everyday_colours(sport: Sport) -> &'static [(Hex, u8)] {
    match sport {
        Sport::Football => colours::WINTER,
        Sport::Concert => colours::NIGHT,
        _ => colours::TOPS,
    }
}

fn clothes(model: &Model, look: &Look, rng: &mut NameRng) -> [(Slot, Paint); 14] {
    let [body, sleeves, trim, under] = top(look.cut.scheme, look.sport, model.age, rng);
    let bottom = match (model.group, look.legwear.twill) {
        (Group::YouthTeam, _) => WHITE,
        (Group::Student, _) => rng.pick(&[NAVY, NAVY, 0x45474e]),
        (Group::Guard | Group::Vendor, _) => NAVY,
        _ if look.sport == Sport::Concert => rng.weighted(colours::DARK_DENIM),
        (_, Twill::Denim) => rng.weighted(colours::DENIM),
        _ => rng.weighted(colours::CHINO),
    };
    let sock = match model.group {
        Group::YouthTeam => Paint::Primary,
        _ => fixed(rng.pick(&[WHITE, WHITE, NAVY])),
    };
    let (shoes, sole) =
        if look.leather_shoes { (colours::LEATHER, BLACK) } else { (colours::TRAINERS, WHITE) };
    let [hat, bill] = match (look.hat, model.group) {
        (_, Group::Guard) => [NAVY, BLACK].map(fixed),
        (_, Group::Vendor) => [body; 2],
        (_, Group::YouthTeam | Group::Student) => [Paint::Primary; 2],
        _ if look.sport == Sport::Concert => [fixed(rng.weighted(colours::NIGHT)); 2],
        (_, Group::Replica) => rng.weighted(&[
            ([Paint::Primary; 2], 5),
            ([Paint::Primary, Paint::Secondary], 2),
            ([fixed(WHITE), Paint::Primary], 1),
            ([fixed(BLACK), Paint::Primary], 1),
        ]),
        (Some(Hat::Straw), _) => {
            [colours::STRAW, colours::ACCENTS].map(|of| fixed(rng.weighted(of)))
        }
        (Some(Hat::FlatCap | Hat::Bucket), _) => [fixed(rng.weighted(colours::CHINO)); 2],
        _ => [fixed(rng.weighted(everyday_colours(look.sport))); 2],
    };
    let poncho =
        if rng.chance(0.25) { Paint::Primary } else { fixed(rng.weighted(colours::PONCHOS)) };
    let accents =
        if model.group == Group::Student { &colours::ACCENTS[..2] } else { colours::ACCENTS };
    [
        (Slot::Top, body),
        (Slot::Sleeve, sleeves),
        (Slot::Trim, trim),
        (Slot::Under, under),
        (Slot::Bottom, fixed(bottom)),
        (Slot::Sock, sock),
        (Slot::Shoe, fixed(rng.weighted(shoes))),
        (Slot::Sole, fixed(sole)),
        (Slot::Hat, hat),
        (Slot::Bill, bill),
        (Slot::Frame, fixed(rng.weighted(colours::FRAMES))),
        (Slot::Accent, fixed(rng.weighted(accents))),
        (Slot::Poncho, poncho),
        (Slot::Jewel, fixed(rng.weighted(colours::JEWELS))),
    ]
}
