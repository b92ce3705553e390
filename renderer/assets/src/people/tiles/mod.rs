//! The texture tiles that all the built-in people share.

mod accessories;
mod cloth;
mod flesh;
pub mod noise;

use std::sync::LazyLock;

use glam::{Vec2, Vec3, vec2};
use rayon::prelude::*;
use stadium_controller::Sport;

pub use cloth::{Fabric, Twill};
pub use flesh::{Complexion, Iris};

use super::sculpt::lerp;
use crate::figure::Tile;
use crate::image::Image;

/// Names a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Texture {
    Matte,
    Plastic,
    Gloss,
    Metal,
    Skin,
    Finger,
    Teeth,
    Hair,
    Curls,
    Bristles,
    Rib,
    Buttons,
    Zip,
    Cap,
    Straw,
    Scarf,
    Trainer,
    Screen,
    Eye(Iris),
    Face(Complexion),
    Torso(Fabric),
    Sleeve(Fabric),
    Legs(Twill),
}

/// They come last, so that other packs can do without them.
const FOOTBALL: [Texture; 2] = [Texture::Torso(Fabric::Bars), Texture::Sleeve(Fabric::Bars)];

static ALL: LazyLock<Vec<Texture>> = LazyLock::new(|| {
    use Texture::*;
    let plain = [Matte, Plastic, Gloss, Metal, Skin, Finger, Teeth, Hair, Curls, Bristles];
    (plain.into_iter().chain([Rib, Buttons, Zip, Cap, Straw, Scarf, Trainer, Screen]))
        .chain(Iris::ALL.map(Eye))
        .chain(Complexion::ALL.map(Face))
        .chain(Fabric::COMMON.map(Torso))
        .chain(Fabric::COMMON.map(Sleeve))
        .chain(Twill::ALL.map(Legs))
        .chain(FOOTBALL)
        .collect()
});

/// A sport's tiles, in the order that the figures' triangles count them.
pub fn tiles(sport: Sport) -> Vec<Tile> {
    tiles_where(sport, |_| true)
}

/// Like [`tiles`], but those that are not wanted are plain and all alike, and so take no room.
pub fn tiles_where(sport: Sport, wanted: impl Fn(u16) -> bool + Sync) -> Vec<Tile> {
    let paint = |&one: &Texture| if wanted(one.tile()) { one } else { Texture::Matte }.paint();
    ALL[..tile_count(sport)].par_iter().map(paint).collect()
}

/// How many [`tiles`] there are.
pub fn tile_count(sport: Sport) -> usize {
    ALL.len() - if sport == Sport::Football { 0 } else { FOOTBALL.len() }
}

impl Texture {
    /// Its row of [`tiles`].
    pub fn tile(self) -> u16 {
        ALL.iter().take_while(|&&other| other != self).count() as u16
    }

    fn paint(self) -> Tile {
        match self {
            Self::Matte => Tile::plain(0.85),
            Self::Plastic => Tile::plain(0.4),
            Self::Gloss => Tile::plain(0.2),
            Self::Skin => paint([128, 128], [flesh::FACE_METRES; 2], flesh::skin),
            Self::Metal => paint([4, 4], [1.0; 2], |_| Spot { metal: 1.0, ..Spot::plain(0.35) }),
            Self::Finger => paint([64, 64], [0.06, 0.09], flesh::finger),
            Self::Teeth => paint([64, 16], [0.05, 0.012], flesh::teeth),
            Self::Hair => paint([512, 128], [0.6, 0.2], flesh::hair),
            Self::Curls => paint([512, 256], [0.6, 0.2], flesh::curls),
            Self::Bristles => paint([256, 128], [0.6, 0.2], flesh::bristles),
            Self::Eye(iris) => paint([128, 128], [0.05; 2], |at| flesh::eye(iris, at)),
            Self::Face(kind) => {
                paint([512, 512], [flesh::FACE_METRES; 2], |at| flesh::face(kind, at))
            }
            Self::Rib => paint([256, 16], [0.4, 0.1], accessories::rib),
            Self::Buttons => paint([32, 512], [0.026, 0.72], accessories::buttons),
            Self::Zip => paint([16, 256], [0.018, 0.72], accessories::zip),
            Self::Cap => paint([256, 128], [0.6, 0.16], accessories::cap),
            Self::Straw => paint([256, 128], [0.6, 0.16], accessories::straw),
            Self::Scarf => paint([128, 128], [0.6, 0.3], accessories::scarf),
            Self::Trainer => paint([128, 256], [0.11, 0.27], accessories::trainer),
            Self::Screen => paint([32, 64], [0.07, 0.15], accessories::screen),
            Self::Torso(fabric) => paint([512, 512], cloth::TORSO, |at| cloth::torso(fabric, at)),
            Self::Sleeve(fabric) => {
                paint([256, 256], cloth::SLEEVE, |at| cloth::sleeve(fabric, at))
            }
            Self::Legs(twill) => paint([256, 512], cloth::LEG, |at| cloth::leg(twill, at)),
        }
    }
}

/// What a surface is like in one place.
#[derive(Clone, Copy)]
struct Spot {
    /// Linear.
    colour: Vec3,
    /// How much of the palette's colour it takes.
    dyed: f32,
    /// In metres.
    height: f32,
    occlusion: f32,
    roughness: f32,
    metal: f32,
}

impl Spot {
    fn plain(roughness: f32) -> Self {
        Self { colour: Vec3::ONE, dyed: 1.0, height: 0.0, occlusion: 1.0, roughness, metal: 0.0 }
    }

    /// Multiplies the colour by `colour`, as far as `cover` says.
    fn stain(&mut self, colour: Vec3, cover: f32) {
        self.colour *= Vec3::ONE.lerp(colour, cover);
    }

    /// Lays on a colour that no palette changes.
    fn coat(&mut self, colour: Vec3, cover: f32) {
        self.colour = self.colour.lerp(colour, cover);
        self.dyed = lerp(self.dyed, 0.0, cover);
    }

    /// Cuts a groove this deep, which holds a little shadow.
    fn groove(&mut self, depth: f32, cover: f32) {
        self.height -= depth * cover;
        self.colour *= 1.0 - 0.22 * cover;
        self.occlusion *= 1.0 - 0.25 * cover;
    }
}

/// A tile of this many texels, for a surface of this many metres.
fn paint([width, height]: [u32; 2], metres: [f32; 2], spot: impl Fn(Vec2) -> Spot) -> Tile {
    let size = vec2(width as f32, height as f32);
    let centre = |at: u32| (vec2((at % width) as f32, (at / width) as f32) + 0.5) / size;
    let spots: Vec<Spot> = (0..width * height).map(|at| spot(centre(at))).collect();
    let at = |x: u32, y: u32| &spots[(y.min(height - 1) * width + x.min(width - 1)) as usize];
    let bytes = |values: [f32; 4]| values.map(|value| (value.clamp(0.0, 1.0) * 255.0 + 0.5) as u8);
    let span = 2.0 * Vec2::from(metres) / size;
    Tile {
        cut_out: false,
        colour: Image::from_fn(width, height, |x, y| {
            bytes(at(x, y).colour.max(Vec3::ZERO).powf(1.0 / 2.2).extend(at(x, y).dyed).into())
        }),
        normal: Image::from_fn(width, height, |x, y| {
            let across = at(x.saturating_sub(1), y).height - at(x + 1, y).height;
            let up = at(x, y + 1).height - at(x, y.saturating_sub(1)).height;
            bytes(
                ((vec2(across, up) / span).extend(1.0).normalize() * 0.5 + 0.5).extend(1.0).into(),
            )
        }),
        orm: Image::from_fn(width, height, |x, y| {
            bytes([at(x, y).occlusion, at(x, y).roughness, at(x, y).metal, 1.0])
        }),
    }
}
