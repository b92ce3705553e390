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

/// The head's station up to which it has a face. It moves to where the model's own hair begins.
pub const HAIRLINE: f32 = 2.45;

const fn tube(sides: usize, stations: &'static [f32], start: End, end: End) -> Tube {
    Tube { sides, stations, ends: [start, end] }
}

use End::{Flat, Open, Point};

/// Finest first.
pub const PLANS: [Plan; 5] = [
    [
        tube(6, &[0.3, 1.15, 1.9, 2.55, 3.0], Open, Point),
        tube(6, &[0.9, 1.6, HAIRLINE, 2.92], Open, Flat),
        tube(5, &[-0.2, 0.5, 1.0, 2.0, 2.45, 3.0], Flat, Point),
        tube(5, &[0.0, 0.75, 1.1, 1.9, 2.9], Open, Open),
    ],
    [
        tube(6, &[0.4, 1.15, 2.4, 3.0], Open, Point),
        tube(5, &[0.9, HAIRLINE, 2.92], Open, Flat),
        tube(3, &[-0.2, 1.0, 2.25, 2.9], Flat, Point),
        tube(4, &[0.0, 1.0, 1.85, 2.9], Open, Open),
    ],
    [
        tube(4, &[0.4, 1.15, 2.4, 3.0], Open, Point),
        tube(4, &[0.9, HAIRLINE, 2.92], Open, Flat),
        tube(3, &[-0.15, 1.0, 2.7], Open, Open),
        tube(3, &[0.0, 1.0, 2.7], Open, Open),
    ],
    [
        tube(4, &[0.6, 2.4, 3.0], Open, Point),
        tube(4, &[0.9, 2.85], Open, Flat),
        tube(3, &[-0.15, 1.0, 3.0], Open, Point),
        tube(3, &[0.0, 1.0, 3.0], Open, Point),
    ],
    [
        tube(4, &[0.6, 2.4], Open, Flat),
        tube(3, &[0.9, 2.85], Open, Flat),
        tube(3, &[-0.3, 1.0, 3.0], Point, Point),
        tube(3, &[-0.3, 1.0, 3.0], Point, Point),
    ],
];

/// A hand with its fingers in one, for a body that is simplified.
pub const MITTEN: Tube = tube(4, &[1.9, 2.4, 2.68, 2.95], Open, Point);

/// For what is worn in the last LOD, where all props share a few triangles. It has no legs.
pub const LAST_CAPE: Plan = [
    tube(4, &[0.6, 2.4], Open, Flat),
    tube(4, &[0.9, 2.85], Open, Flat),
    tube(3, &[-0.15, 1.0], Open, Open),
    tube(3, &[0.0, 1.0], Open, Open),
];
