//! Where every sign and the scoreboard's screen are in the scenery's one texture.

use glam::{Vec2, vec2};
use stadium_controller::venue::Appearance;

pub const SIZE: [u32; 2] = [2048, 1152];
/// The screen is in the picture's top left corner.
pub const SCREEN: Vec2 = vec2(1024.0, 512.0);
pub const CELL: Vec2 = vec2(512.0, 128.0);
/// Shown pixels keep this far from a cell's edge, so that small mips don't mix in its neighbour.
const GUTTER: f32 = 6.0;

pub type Rgb = [u8; 3];
pub const WHITE: Rgb = [244, 242, 234];
pub const NAVY: Rgb = [22, 36, 62];
pub const GOLD: Rgb = [246, 200, 70];
/// The colour of the outfield wall's padding.
pub const GREEN: Rgb = [22, 66, 52];

/// A sign's words, their colour, and the colour behind them.
pub type Design = (&'static str, Rgb, Rgb);

pub const ADVERTS: [Design; Appearance::MOST_ADVERTS] = [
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
pub const MENUS: [Design; 5] = [
    ("HOT DOGS", GOLD, [168, 32, 30]),
    ("COLD DRINKS", WHITE, [22, 96, 170]),
    ("POPCORN", [168, 32, 30], [250, 228, 150]),
    ("NOODLES", WHITE, [30, 110, 66]),
    ("ICE CREAM", [110, 40, 70], [246, 196, 206]),
];
pub const WAYFINDING: [Design; 3] =
    [("EXIT", WHITE, [16, 120, 66]), ("GATE", GOLD, NAVY), ("SEATS", WHITE, NAVY)];

/// A sign, four times as wide as it is high.
#[derive(Clone, Copy)]
pub struct Sign(pub usize);

impl Sign {
    pub const ASPECT: f32 = CELL.x / CELL.y;
    pub const EXIT: Self = Self(ADVERTS.len() + MENUS.len());
    pub const GATE: Self = Self(Self::EXIT.0 + 1);
    pub const SEATS: Self = Self(Self::EXIT.0 + 2);
    pub const PARK: Self = Self(Self::EXIT.0 + WAYFINDING.len());

    /// The adverts in turn, for ever.
    pub fn advert(index: usize) -> Self {
        Self(index % ADVERTS.len())
    }

    /// The concessions' names in turn, for ever.
    pub fn menu(index: usize) -> Self {
        Self(ADVERTS.len() + index % MENUS.len())
    }

    /// One of the three distances to the outfield wall.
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
    pub fn corner(self) -> Vec2 {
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
