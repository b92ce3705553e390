//! The one picture that holds every sign and the scoreboard's screen.

use glam::{Vec2, vec2};
use stadium_assets::lettering::{self, Lettering};
use stadium_renderer::Picture;
use tiny_skia::Pixmap;

const SIZE: [u32; 2] = [2048, 1152];
/// The screen is in the picture's top left corner.
pub const SCREEN: Vec2 = vec2(1024.0, 512.0);
const CELL: Vec2 = vec2(512.0, 128.0);
/// Shown pixels keep this far from a cell's edge, so that small mips don't mix in its neighbour.
const GUTTER: f32 = 6.0;

pub type Rgb = [u8; 3];
pub const WHITE: Rgb = [244, 242, 234];
pub const NAVY: Rgb = [22, 36, 62];
pub const GOLD: Rgb = [246, 200, 70];
/// The colour of the outfield wall's padding.
const GREEN: Rgb = [22, 66, 52];

/// A sign's words, their colour, and the colour behind them.
type Design = (&'static str, Rgb, Rgb);

const ADVERTS: [Design; 11] = [
    ("KESTRELINE AIR", WHITE, [20, 78, 150]),
    ("Fizzwick Cola", WHITE, [176, 30, 36]),
    ("OXBOW MUTUAL", GOLD, NAVY),
    ("Tindermill Bread", [96, 44, 20], [240, 214, 150]),
    ("VOLTARRA", [20, 22, 26], [244, 196, 36]),
    ("Larkfen Dairy", [24, 92, 160], WHITE),
    ("HALDRICK TYRES", WHITE, [28, 28, 32]),
    ("Quillon Mobile", WHITE, [96, 44, 138]),
    ("MOSSGATE BANK", WHITE, [18, 112, 84]),
    ("Emberly Coffee", WHITE, [206, 96, 28]),
    ("RADIO NINETY", [180, 30, 40], WHITE),
];
const MENUS: [Design; 5] = [
    ("HOT DOGS", GOLD, [168, 32, 30]),
    ("COLD DRINKS", WHITE, [22, 96, 170]),
    ("POPCORN", [168, 32, 30], [250, 228, 150]),
    ("NOODLES", WHITE, [30, 110, 66]),
    ("ICE CREAM", [110, 40, 70], [246, 196, 206]),
];
const WAYS: [Design; 3] =
    [("EXIT", WHITE, [16, 120, 66]), ("GATE", GOLD, NAVY), ("SEATS", WHITE, NAVY)];

/// A sign, four times as wide as it is high.
#[derive(Clone, Copy)]
pub struct Sign(usize);

impl Sign {
    pub const ASPECT: f32 = CELL.x / CELL.y;
    pub const EXIT: Self = Self(ADVERTS.len() + MENUS.len());
    pub const GATE: Self = Self(Self::EXIT.0 + 1);
    pub const SEATS: Self = Self(Self::EXIT.0 + 2);
    pub const PARK: Self = Self(Self::EXIT.0 + WAYS.len());

    /// The adverts in turn, for ever.
    pub fn advert(index: usize) -> Self {
        Self(index % ADVERTS.len())
    }

    /// The concession stands' names in turn, for ever.
    pub fn menu(index: usize) -> Self {
        Self(ADVERTS.len() + index % MENUS.len())
    }

    /// One of the three distances that [`Artwork::new`] was given.
    pub fn distance(index: usize) -> Self {
        Self(Self::PARK.0 + 1 + index)
    }

    /// The name on the front of a team's shirts.
    pub fn shirt(team: usize) -> Self {
        Self(Self::distance(3).0 + 2 * team)
    }

    /// The numbers on their backs, side by side.
    pub fn numbers(team: usize) -> Self {
        Self(Self::shirt(team).0 + 1)
    }

    /// Its top left and bottom right corners in the picture.
    pub fn uv(self) -> [Vec2; 2] {
        [self.corner() + GUTTER, self.corner() + CELL - GUTTER].map(to_uv)
    }

    /// Cells run down the right of the screen, and then across below it.
    fn corner(self) -> Vec2 {
        let (column, row) = match self.0 {
            cell @ 0..8 => (2 + cell % 2, cell / 2),
            cell => (cell % 4, 2 + cell / 4),
        };
        vec2(column as f32, row as f32) * CELL
    }
}

/// The screen's top left and bottom right corners in the picture.
pub fn screen_uv() -> [Vec2; 2] {
    [Vec2::splat(GUTTER), SCREEN - GUTTER].map(to_uv)
}

fn to_uv(pixel: Vec2) -> Vec2 {
    pixel / vec2(SIZE[0] as f32, SIZE[1] as f32)
}

pub struct Artwork(Pixmap);

impl Artwork {
    /// Paints the signs. `feet` are the distances to the wall in left, centre and right field.
    pub fn new(park: &str, feet: [u32; 3]) -> Self {
        let mut artwork = Self(Pixmap::new(SIZE[0], SIZE[1]).expect("the size is not zero"));
        let feet = feet.map(|feet| feet.to_string());
        let designs = (ADVERTS.into_iter().chain(MENUS).chain(WAYS))
            .chain([(park, GOLD, GREEN)])
            .chain(feet.iter().map(|feet| (feet.as_str(), WHITE, GREEN)));
        for (index, (words, ink, ground)) in designs.enumerate() {
            artwork.letter(Sign(index), &[words], 0.46, [ink, ground]);
        }
        artwork
    }

    /// Paints a sign with these words side by side, each up to this share of its height.
    pub fn letter(&mut self, sign: Sign, words: &[&str], height: f32, [ink, ground]: [Rgb; 2]) {
        self.fill(sign.corner(), CELL, ground);
        let place = CELL / vec2(words.len() as f32, 1.0);
        for (index, word) in words.iter().enumerate() {
            let middle = sign.corner() + place * vec2(index as f32 + 0.5, 0.5);
            self.write(word, middle, place * vec2(0.86, height), ink);
        }
    }

    pub fn fill(&mut self, corner: Vec2, size: Vec2, colour: Rgb) {
        lettering::fill(&mut self.0.as_mut(), colour, [corner.x, corner.y, size.x, size.y]);
    }

    /// Writes one line, as large as fits in `size`, around `middle`.
    pub fn write(&mut self, words: &str, middle: Vec2, size: Vec2, ink: Rgb) {
        let corner = middle - size / 2.0;
        Lettering::bold(ink).draw(
            &mut self.0.as_mut(),
            words,
            [corner.x, corner.y, size.x, size.y],
        );
    }

    pub fn picture(&self) -> Picture {
        Picture { size: SIZE, rgba: self.0.data().to_vec() }
    }
}
