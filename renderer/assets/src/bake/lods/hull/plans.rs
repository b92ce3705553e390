//! How many rings and sides each part has in each hull.

/// A part's stations are in its own measure, where the joints fall on whole numbers:
///
/// | Part | 0 | 1 | 2 | 3 |
/// |---|---|---|---|---|
/// | trunk | crotch | hips | shoulders | neck |
/// | head | end of the hair | chin | eyes | crown |
/// | arm | shoulder | elbow | wrist | fingertips |
/// | leg | hip | knee | ankle | sole |
pub struct Tube {
    pub sides: usize,
    pub stations: &'static [f32],
    pub ends: [End; 2],
}

/// How a tube ends.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    /// Inside another part.
    Open,
    /// With a lid on its ring.
    Flat,
    /// With a point in place of its ring.
    Point,
}

/// A tube for each kind of part.
pub type Plan = [Tube; 4];

/// The rows of a [`Plan`].
pub const TRUNK: usize = 0;
pub const HEAD: usize = 1;
pub const ARM: usize = 2;
pub const LEG: usize = 3;

const fn tube(sides: usize, stations: &'static [f32], start: End, end: End) -> Tube {
    Tube { sides, stations, ends: [start, end] }
}

use End::{Flat, Open, Point};

/// Finest first.
pub const PLANS: [Plan; 5] = [
    [
        tube(6, &[0.3, 1.15, 1.85, 2.6], Open, Flat),
        tube(6, &[0.9, 1.6, 2.3, 2.85], Open, Flat),
        tube(4, &[-0.1, 0.5, 1.0, 2.0, 2.45, 3.0], Flat, Point),
        tube(5, &[0.0, 0.75, 1.1, 1.9, 2.9], Open, Open),
    ],
    [
        tube(6, &[0.3, 1.15, 1.85, 2.6], Open, Flat),
        tube(6, &[0.9, 2.25, 2.85], Open, Flat),
        tube(4, &[-0.1, 0.5, 1.0, 2.25, 3.0], Flat, Point),
        tube(4, &[0.0, 1.0, 1.85, 2.9], Open, Open),
    ],
    [
        tube(6, &[0.4, 1.15, 2.4], Open, Flat),
        tube(4, &[0.9, 2.25, 2.9], Open, Flat),
        tube(3, &[-0.1, 1.0, 2.25, 3.0], Flat, Point),
        tube(4, &[0.0, 1.0, 1.85, 2.9], Open, Open),
    ],
    [
        tube(4, &[0.4, 1.15, 2.45], Open, Flat),
        tube(4, &[0.9, 2.25, 2.9], Open, Flat),
        tube(3, &[0.0, 1.0, 2.7], Open, Open),
        tube(3, &[0.0, 1.0, 2.5], Open, Open),
    ],
    [
        tube(4, &[0.6, 2.45], Open, Flat),
        tube(4, &[0.8, 2.85], Open, Flat),
        tube(3, &[0.0, 1.0, 3.0], Open, Point),
        tube(3, &[0.0, 1.0, 3.0], Open, Point),
    ],
];
