//! The cuts of shirts, sweaters and coats.

use super::collar::Collar;
use super::trimmings::Patch;
use crate::figure::Panel;
use crate::people::tiles::Fabric;
use crate::people::wardrobe::Scheme;

/// What is written on the back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Back {
    Nothing,
    Player,
    Staff,
}

/// How sleeves and hem end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edging {
    Hemmed,
    /// The sleeves have a band of the trim's colour.
    Banded,
    /// Both are gathered into ribbing.
    Ribbed,
}

/// How far the sleeves' colour reaches onto the body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shoulder {
    SetIn,
    /// Up to the neck.
    Raglan,
    /// All round the armhole, which leaves straps: the top is a vest, and the sleeves are those of a
    /// shirt beneath it. A vest has its number on the front too.
    Vest,
}

#[derive(Debug, PartialEq)]
pub struct Cut {
    pub name: &'static str,
    /// The share of the arm that the sleeves cover.
    pub sleeve: f32,
    /// How far it stands off the body.
    pub ease: f32,
    /// The y of its lower edge. Above the hips, it is tucked in.
    pub hem: f32,
    /// How far the neckline dips at the front.
    pub dip: f32,
    pub v_neck: bool,
    pub collar: Collar,
    pub edging: Edging,
    pub shoulder: Shoulder,
    /// Whether a long-sleeved shirt is worn beneath.
    pub layered: bool,
    pub patches: &'static [Patch],
    /// The art on the chest: its panel, and its middle's x and y, and its width.
    pub chest: Option<(Panel, [f32; 3])>,
    pub back: Back,
    /// A model has one of these.
    pub fabrics: &'static [Fabric],
    pub scheme: Scheme,
}

impl Cut {
    pub fn is_tucked_in(&self) -> bool {
        self.hem > 0.63
    }
}

pub use table::*;

#[rustfmt::skip]
mod table {
    use super::super::trimmings::patches::*;
    use super::Edging::{Banded, Hemmed, Ribbed};
    use super::Fabric::{Bars, Check, Cotton, Floral, Knit, Nylon, Pinstripe, Quilted, Striped};
    use super::{Back, Collar, Cut, Panel, Scheme, Shoulder};

    const NAME: Option<(Panel, [f32; 3])> = Some((Panel::ShirtName, [0.0, 0.858, 0.205]));
    const LOGO: Option<(Panel, [f32; 3])> = Some((Panel::ShirtLogo, [0.0, 0.845, 0.135]));
    const BADGE: Option<(Panel, [f32; 3])> = Some((Panel::CapLogo, [0.055, 0.875, 0.062]));
    const PRINT: Option<(Panel, [f32; 3])> = Some((Panel::ShirtPrint, [0.0, 0.845, 0.125]));
    const STAFF: Option<(Panel, [f32; 3])> = Some((Panel::Staff, [0.0, 0.87, 0.13]));

    pub const TEE: Cut = Cut {
        name: "tee", sleeve: 0.36, ease: 0.008, hem: 0.60, dip: 0.026, v_neck: false, collar: Collar::Band,
        edging: Hemmed, shoulder: Shoulder::SetIn, layered: false, patches: &[], chest: None, back: Back::Nothing,
        fabrics: &[Cotton, Cotton, Striped], scheme: Scheme::Plain,
    };
    pub const PRINTED_TEE: Cut = Cut { name: "printed_tee", chest: PRINT, fabrics: &[Cotton], ..TEE };
    pub const BLOUSE: Cut = Cut { name: "blouse", sleeve: 0.27, ease: 0.006, dip: 0.062, fabrics: &[Cotton, Floral, Striped], ..TEE };
    pub const LONG_TEE: Cut = Cut { name: "long_tee", sleeve: 0.80, dip: 0.05, fabrics: &[Striped, Cotton], ..TEE };
    pub const POLO: Cut = Cut { name: "polo", collar: Collar::Shirt, dip: 0.04, v_neck: true, edging: Banded, patches: &[SHORT_PLACKET], ..TEE };
    pub const SHIRT: Cut = Cut { name: "shirt", sleeve: 0.74, patches: &[PLACKET, BREAST_POCKET], fabrics: &[Check, Check, Cotton], ..POLO };
    pub const CAMP_SHIRT: Cut = Cut { name: "camp_shirt", sleeve: 0.42, ease: 0.011, dip: 0.06, edging: Hemmed, fabrics: &[Floral], ..SHIRT };
    pub const SWEATER: Cut = Cut { name: "sweater", sleeve: 0.97, ease: 0.011, edging: Ribbed, fabrics: &[Knit], ..TEE };
    pub const CARDIGAN: Cut = Cut { name: "cardigan", patches: &[SHIRT_FRONT, V_EDGING, LOW_PLACKET], collar: Collar::UnderShirt, scheme: Scheme::Knitwear, ..SWEATER };
    pub const HOODIE: Cut = Cut { name: "hoodie", ease: 0.013, collar: Collar::Hood, patches: &[POUCH, DRAWSTRING], fabrics: &[Cotton], ..SWEATER };
    pub const JACKET: Cut = Cut { name: "jacket", ease: 0.013, hem: 0.59, collar: Collar::Open, edging: Hemmed, patches: &[OPEN_FRONT, OPEN_EDGING, FLAP], fabrics: &[Cotton], scheme: Scheme::Outerwear, ..SWEATER };
    pub const GILET: Cut = Cut { name: "gilet", ease: 0.016, collar: Collar::Stand, dip: 0.02, patches: &[ZIP], fabrics: &[Quilted], scheme: Scheme::Gilet, ..SWEATER };
    pub const RAINCOAT: Cut = Cut { name: "raincoat", ease: 0.015, hem: 0.545, collar: Collar::Hood, dip: 0.02, patches: &[PLACKET, FLAP], fabrics: &[Nylon], scheme: Scheme::Rainwear, ..JACKET };

    pub const JERSEY: Cut = Cut {
        name: "jersey", sleeve: 0.42, ease: 0.011, hem: 0.59, dip: 0.06, v_neck: true, edging: Banded, patches: &[PIPING, PLACKET],
        chest: NAME, back: Back::Player, fabrics: &[Cotton, Cotton, Pinstripe], scheme: Scheme::Team, ..TEE
    };
    pub const LAYERED_JERSEY: Cut = Cut { name: "layered_jersey", layered: true, ..JERSEY };
    pub const PULLOVER_JERSEY: Cut = Cut { name: "pullover_jersey", patches: &[], fabrics: &[Cotton], ..JERSEY };
    pub const YOUTH_KIT: Cut = Cut { name: "youth_kit", hem: 0.655, scheme: Scheme::Kit, ..LAYERED_JERSEY };
    pub const TEAM_TEE: Cut = Cut { name: "team_tee", chest: LOGO, back: Back::Player, fabrics: &[Cotton], scheme: Scheme::Team, ..TEE };
    pub const RAGLAN: Cut = Cut { name: "raglan", sleeve: 0.72, shoulder: Shoulder::Raglan, scheme: Scheme::TeamSleeves, ..TEAM_TEE };
    pub const TEAM_HOODIE: Cut = Cut { name: "team_hoodie", chest: NAME, patches: &[POUCH], scheme: Scheme::Team, ..HOODIE };
    pub const VARSITY: Cut = Cut { name: "varsity", ease: 0.014, collar: Collar::Stand, patches: &[PLACKET], chest: BADGE, back: Back::Player, fabrics: &[Cotton], scheme: Scheme::TeamJacket, ..SWEATER };

    pub const PUFFER: Cut = Cut { name: "puffer", hem: 0.585, scheme: Scheme::Outerwear, ..GILET };
    pub const PARKA: Cut = Cut { name: "parka", patches: &[ZIP, FLAP], scheme: Scheme::Outerwear, ..RAINCOAT };

    pub const FOOTBALL_SHIRT: Cut = Cut {
        name: "football_shirt", dip: 0.04, v_neck: true, edging: Banded, chest: Some((Panel::ShirtName, [0.0, 0.865, 0.19])),
        back: Back::Player, fabrics: &[Cotton], scheme: Scheme::FootballShirt, ..TEE
    };
    pub const STRIPED_SHIRT: Cut = Cut { name: "striped_shirt", fabrics: &[Bars], scheme: Scheme::FirstColour, ..FOOTBALL_SHIRT };
    pub const LONG_FOOTBALL_SHIRT: Cut = Cut { name: "long_football_shirt", sleeve: 0.97, edging: Banded, ..FOOTBALL_SHIRT };
    pub const TRACK_TOP: Cut = Cut { name: "track_top", collar: Collar::Stand, dip: 0.02, shoulder: Shoulder::Raglan, patches: &[ZIP], chest: BADGE, fabrics: &[Nylon], scheme: Scheme::TeamCoat, ..SWEATER };
    pub const SCARF_AND_SWEATER: Cut = Cut { name: "scarf_and_sweater", collar: Collar::Scarf, dip: 0.02, ..SWEATER };
    pub const SCARF_AND_COAT: Cut = Cut { name: "scarf_and_coat", collar: Collar::Scarf, ..PUFFER };
    pub const SCARF_AND_JACKET: Cut = Cut { name: "scarf_and_jacket", collar: Collar::Scarf, fabrics: &[Cotton, Nylon], hem: 0.57, ..PARKA };
    pub const SCARF_AND_TEAM_COAT: Cut = Cut { name: "scarf_and_team_coat", scheme: Scheme::TeamCoat, ..SCARF_AND_COAT };

    pub const VEST: Cut = Cut {
        name: "vest", ease: 0.011, hem: 0.58, dip: 0.05, shoulder: Shoulder::Vest, chest: Some((Panel::ShirtName, [0.0, 0.882, 0.155])),
        back: Back::Player, fabrics: &[Cotton], scheme: Scheme::Vest, ..TEE
    };
    pub const LONG_SLEEVED_VEST: Cut = Cut { name: "long_sleeved_vest", sleeve: 0.95, ..VEST };

    pub const BAND_TEE: Cut = Cut { name: "band_tee", chest: Some((Panel::ShirtName, [0.0, 0.858, 0.19])), fabrics: &[Cotton], scheme: Scheme::Band, ..TEE };
    pub const BAND_LOGO_TEE: Cut = Cut { name: "band_logo_tee", chest: LOGO, ..BAND_TEE };
    pub const BAND_LONG_TEE: Cut = Cut { name: "band_long_tee", sleeve: 0.8, dip: 0.045, ..BAND_LOGO_TEE };
    pub const BAND_HOODIE: Cut = Cut { name: "band_hoodie", scheme: Scheme::Band, ..TEAM_HOODIE };

    pub const SCHOOL_SHIRT: Cut = Cut { name: "school_shirt", hem: 0.655, dip: 0.03, edging: Hemmed, patches: &[TIE, BREAST_POCKET], fabrics: &[Cotton], scheme: Scheme::SchoolShirt, ..POLO };
    pub const BLAZER: Cut = Cut { name: "blazer", ease: 0.011, hem: 0.575, collar: Collar::UnderShirt, patches: &[SHIRT_FRONT, SHORT_TIE, LAPEL, LOW_PLACKET, FLAP], scheme: Scheme::Blazer, ..JACKET };
    pub const SAILOR: Cut = Cut { name: "sailor", hem: 0.62, dip: 0.06, v_neck: true, edging: Banded, patches: &[SAILOR_COLLAR, SAILOR_FLAP, NECKERCHIEF], fabrics: &[Cotton], scheme: Scheme::Sailor, ..TEE };

    pub const VENDOR_SHIRT: Cut = Cut { name: "vendor_shirt", chest: STAFF, back: Back::Staff, fabrics: &[Cotton], scheme: Scheme::Vendor, ..POLO };
    pub const GUARD_VEST: Cut = Cut { name: "guard_vest", sleeve: 0.97, ease: 0.012, collar: Collar::UnderShirt, patches: &[REFLECTOR, BACK_REFLECTOR], scheme: Scheme::Guard, ..VENDOR_SHIRT };

    /// Not a model's own top: the prop that goes over any of them.
    pub const PONCHO: Cut = Cut { name: "poncho", sleeve: 0.86, ease: 0.034, hem: 0.555, dip: 0.012, patches: &[], ..RAINCOAT };
}
