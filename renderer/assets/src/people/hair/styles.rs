//! The hair styles.
//!
//! A place on the scalp is `[azimuth, elevation]` in degrees: azimuth 0 is the forehead and 90 the
//! left ear; elevation 0 is eye level and 90 the crown. Lengths are in head heights.

use crate::people::tiles::Texture;

/// A row of locks, each from its root through a middle to its tip.
#[derive(Debug, PartialEq)]
pub struct Locks {
    pub count: usize,
    pub first: [[f32; 2]; 3],
    pub last: [[f32; 2]; 3],
    pub half_width: f32,
    /// How far the middle and the tip stand off the hair beneath.
    pub lift: [f32; 2],
    /// Whether the right side has the same row.
    pub paired: bool,
}

/// Hair that hangs around the back of the head.
#[derive(Debug, PartialEq)]
pub struct Curtain {
    /// The azimuth of its front edge.
    pub from: f32,
    /// The y of its end, beside the face and at the back.
    pub ends: [f32; 2],
    /// How far its end swings out; below 0 it curls under.
    pub flare: f32,
    pub waves: f32,
}

/// Hair that is tied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tied {
    Ponytail,
    Pigtails,
    Braid,
    /// At this elevation.
    Bun(f32),
    Puffs,
}

#[derive(Debug, PartialEq)]
pub struct Style {
    pub name: &'static str,
    /// Depth on top and at the sides.
    pub depth: [f32; 2],
    /// How far the hairline has climbed: 1 leaves only a fringe round the back.
    pub receded: f32,
    /// The height of the curls, if it is curly.
    pub curls: f32,
    /// Whether the sides are clipped so short that skin shows.
    pub faded: bool,
    pub locks: &'static [Locks],
    pub curtain: Option<Curtain>,
    pub tied: Option<Tied>,
}

impl Style {
    pub fn texture(&self) -> Texture {
        match (self.curls > 0.0, self.faded && self.locks.is_empty()) {
            (true, _) => Texture::Curls,
            (_, true) => Texture::Bristles,
            _ => Texture::Hair,
        }
    }

    /// The furthest that it stands off the scalp, tails aside.
    pub fn height(&self) -> f32 {
        let lifts = self.locks.iter().flat_map(|row| row.lift);
        self.depth[0] + self.curls + lifts.fold(0.0, f32::max)
    }

    /// Whether a hat can be pulled over it.
    pub fn takes_a_hat(&self) -> bool {
        self.depth[0] < 0.1 && !matches!(self.tied, Some(Tied::Puffs | Tied::Bun(20.0..)))
    }
}

pub use table::*;

#[rustfmt::skip]
mod table {
    use super::{Curtain, Locks, Style, Tied};

    const fn row(count: usize, first: [[f32; 2]; 3], last: [[f32; 2]; 3], half_width: f32, lift: [f32; 2]) -> Locks {
        Locks { count, first, last, half_width, lift, paired: false }
    }
    const fn pair(count: usize, first: [[f32; 2]; 3], last: [[f32; 2]; 3], half_width: f32, lift: [f32; 2]) -> Locks {
        Locks { paired: true, ..row(count, first, last, half_width, lift) }
    }
    const fn style(name: &'static str, depth: [f32; 2], locks: &'static [Locks]) -> Style {
        Style { name, depth, receded: 0.0, curls: 0.0, faded: false, locks, curtain: None, tied: None }
    }
    const fn hanging(from: f32, ends: [f32; 2], flare: f32, waves: f32) -> Option<Curtain> {
        Some(Curtain { from, ends, flare, waves })
    }

    const BANGS: Locks =      row(7, [[-40., 74.], [-46., 48.], [-50., 14.]], [[40., 74.], [46., 48.], [50., 14.]], 0.075, [0.025, 0.0]);
    const TUFTED: Locks =     row(6, [[-50., 76.], [-46., 52.], [-42., 26.]], [[40., 76.], [42., 52.], [50., 27.]], 0.080, [0.030, 0.012]);
    const SWEPT: Locks =      row(4, [[-32., 44.], [8., 40.], [58., 10.]],    [[-60., 72.], [35., 66.], [80., 16.]], 0.095, [0.040, 0.0]);
    const SWEPT_BACK: Locks = row(2, [[-36., 44.], [-56., 32.], [-68., 6.]],  [[-54., 64.], [-72., 44.], [-84., 14.]], 0.080, [0.025, 0.0]);
    const PARTED: Locks =     pair(3, [[-4., 42.], [40., 33.], [68., -4.]],   [[-8., 74.], [68., 56.], [86., 8.]],   0.085, [0.030, 0.0]);
    const DRAWN_BACK: Locks = pair(3, [[-4., 42.], [48., 31.], [104., 16.]],  [[-8., 68.], [85., 62.], [150., 30.]], 0.085, [0.018, -0.01]);
    const WISPS: Locks =      pair(1, [[40., 42.], [62., 8.], [66., -38.]],   [[40., 42.], [62., 8.], [66., -38.]], 0.050, [0.028, 0.035]);
    const SIDES: Locks =      pair(4, [[70., 72.], [68., 42.], [70., 8.]],    [[165., 72.], [160., 30.], [166., -22.]], 0.105, [0.025, 0.018]);

    pub const BUZZ: Style = Style { faded: true, ..style("buzz", [0.014, 0.009], &[]) };
    pub const CREW: Style = Style { faded: true, ..style("crew", [0.05, 0.014], &[
        row(6, [[-75., 66.], [-46., 50.], [-36., 35.]], [[65., 66.], [44., 50.], [42., 35.]], 0.085, [0.022, 0.040]),
        row(4, [[-140., 56.], [-100., 62.], [-58., 54.]], [[140., 56.], [100., 62.], [58., 54.]], 0.110, [0.014, 0.012]),
    ]) };
    pub const SIDE_PART: Style = style("side_part", [0.055, 0.028], &[
        row(5, [[-36., 38.], [8., 44.], [62., 28.]], [[-135., 56.], [150., 78.], [125., 30.]], 0.100, [0.050, 0.0]),
        row(3, [[-42., 38.], [-66., 30.], [-98., 14.]], [[-110., 54.], [-125., 36.], [-140., 8.]], 0.080, [0.018, 0.0]),
    ]);
    pub const QUIFF: Style = Style { faded: true, ..style("quiff", [0.06, 0.018], &[
        row(6, [[-36., 33.], [-40., 52.], [-100., 62.]], [[36., 33.], [48., 52.], [110., 58.]], 0.080, [0.09, 0.02]),
        row(4, [[-60., 64.], [-120., 66.], [-150., 38.]], [[60., 64.], [120., 66.], [150., 38.]], 0.095, [0.035, 0.0]),
    ]) };
    pub const SPIKY: Style = style("spiky", [0.05, 0.026], &[
        row(6, [[-48., 38.], [-46., 42.], [-44., 50.]], [[48., 38.], [46., 42.], [44., 50.]], 0.068, [0.055, 0.125]),
        row(6, [[-70., 46.], [-72., 52.], [-76., 60.]], [[62., 46.], [62., 52.], [60., 60.]], 0.072, [0.055, 0.115]),
        row(5, [[-95., 56.], [-105., 62.], [-125., 68.]], [[95., 56.], [105., 62.], [125., 68.]], 0.080, [0.050, 0.105]),
        row(4, [[-130., 60.], [-140., 54.], [-146., 48.]], [[130., 60.], [140., 54.], [146., 48.]], 0.085, [0.030, 0.065]),
    ]);
    pub const MOP: Style = style("mop", [0.06, 0.04], &[TUFTED, SIDES]);
    pub const SHAGGY: Style = style("shaggy", [0.06, 0.04], &[SWEPT, SWEPT_BACK, SIDES]);
    pub const CURLY: Style = Style { curls: 0.040, faded: true, ..style("curly", [0.095, 0.025], &[]) };
    pub const AFRO: Style = Style { curls: 0.035, ..style("afro", [0.19, 0.15], &[]) };
    pub const RECEDING: Style = Style { receded: 0.3, ..style("receding", [0.03, 0.026], &[
        row(4, [[-26., 50.], [-60., 66.], [-140., 50.]], [[26., 50.], [60., 66.], [140., 50.]], 0.085, [0.025, 0.0]),
    ]) };
    pub const BALD: Style = Style { receded: 1.0, ..style("bald", [0.02, 0.030], &[]) };
    pub const PIXIE: Style = style("pixie", [0.075, 0.055], &[SWEPT, SWEPT_BACK, WISPS]);
    pub const PERM: Style = Style { curls: 0.045, ..style("perm", [0.098, 0.085], &[]) };
    pub const BOB: Style = Style { curtain: hanging(60., [-0.42, -0.42], -0.06, 0.0), ..style("bob", [0.06, 0.065], &[BANGS]) };
    pub const LOB: Style = Style { curtain: hanging(62., [-0.54, -0.60], 0.04, 0.0), ..style("lob", [0.05, 0.04], &[SWEPT, SWEPT_BACK]) };
    pub const LONG: Style = Style { curtain: hanging(62., [-0.58, -1.10], 0.0, 0.0), ..style("long", [0.06, 0.05], &[PARTED]) };
    pub const WAVY: Style = Style { curtain: hanging(60., [-0.58, -0.95], 0.06, 0.028), ..style("wavy", [0.06, 0.05], &[SWEPT, SWEPT_BACK]) };
    pub const PONYTAIL: Style = Style { tied: Some(Tied::Ponytail), ..style("ponytail", [0.06, 0.04], &[SWEPT, SWEPT_BACK, WISPS]) };
    pub const PIGTAILS: Style = Style { tied: Some(Tied::Pigtails), ..style("pigtails", [0.05, 0.035], &[BANGS]) };
    pub const BRAID: Style = Style { tied: Some(Tied::Braid), ..style("braid", [0.055, 0.045], &[PARTED, WISPS]) };
    pub const TOP_KNOT: Style = Style { tied: Some(Tied::Bun(56.0)), ..style("top_knot", [0.055, 0.045], &[DRAWN_BACK, WISPS]) };
    pub const LOW_BUN: Style = Style { tied: Some(Tied::Bun(-8.0)), ..style("low_bun", [0.07, 0.06], &[DRAWN_BACK]) };
    pub const PUFFS: Style = Style { tied: Some(Tied::Puffs), curls: 0.004, ..style("puffs", [0.028, 0.022], &[]) };
}
