//! Skinned meshes, and the palettes and printed panels that colour them.
//!
//! Space is the person's own, at rest: metres, +Y up, facing +Z, origin on the floor.

use glam::{Vec2, Vec3};

/// Colours in one [`Palette`].
pub const PALETTE_SLOTS: usize = 32;

/// Indexed triangles. Vertices may be shared between unlike triangles or repeated freely: the
/// baker splits and welds them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// Unused ones are ignored.
    pub vertices: Vec<Vertex>,
    /// In any order.
    pub triangles: Vec<Triangle>,
}

impl Mesh {
    /// Adds a copy of another mesh.
    pub fn append(&mut self, other: &Self) {
        let first = self.vertices.len() as u32;
        self.vertices.extend_from_slice(&other.vertices);
        self.triangles.extend(other.triangles.iter().map(|triangle| Triangle {
            corners: triangle.corners.map(|corner| first + corner),
            ..*triangle
        }));
    }
}

/// A corner of a [`Triangle`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// At rest, within 4 m of the origin on each axis.
    pub position: Vec3,
    /// At rest, of unit length. Tangents come from the UVs when drawing.
    pub normal: Vec3,
    /// First UV set: the place in the triangle's tile, from 0 to 1. Tiles do not repeat.
    pub uv: Vec2,
    /// Second UV set: the slot of the palette. Colours blend across a triangle whose corners
    /// differ, so a hard border needs two vertices in one place.
    pub slot: u8,
    /// Third UV set: the place in the triangle's [`Panel`]. The art covers 0 to 1 and is clear
    /// beyond, out to ±8, so a plain projection onto a whole shirt front will do.
    pub pattern_uv: Vec2,
    /// A linear factor on the albedo, from 0 to 1.
    pub tint: Vec3,
    /// The share of the sky's light that arrives: 1 in the open, 0 deep in a crease.
    pub occlusion: f32,
    /// Bones of the full layout. The baker hands them down to each tier.
    pub bones: [u8; 4],
    /// The bones' shares, in any order. The baker scales them to sum to 1.
    pub weights: [f32; 4],
}

impl Default for Vertex {
    /// White, unoccluded, in the middle of its tile and bound to bone 0.
    fn default() -> Self {
        Self {
            position: Vec3::ZERO,
            normal: Vec3::Y,
            uv: Vec2::splat(0.5),
            slot: 0,
            pattern_uv: Vec2::ZERO,
            tint: Vec3::ONE,
            occlusion: 1.0,
            bones: [0; 4],
            weights: [1.0, 0.0, 0.0, 0.0],
        }
    }
}

/// A one-sided triangle. A flag or a card needs one for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Triangle {
    /// Rows of [`Mesh::vertices`], anticlockwise seen from outside.
    pub corners: [u32; 3],
    /// 0 is the body, which is always drawn; 1 to 15 are props.
    pub object: u8,
    /// Which of the tiles that all figures share it is textured with.
    pub tile: u16,
    /// The art printed on it, if any.
    pub panel: Option<Panel>,
}

/// One picture of a pattern sheet. Each team has its own, chosen at run time by the record's
/// pattern. Each is drawn to be mapped onto a rectangle of [`Self::aspect`], upright and
/// unmirrored as seen from outside.
#[repr(u8)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Panel {
    /// The team's name across a chest, on a clear ground, outlined to read on any colour.
    ShirtName,
    /// The team's logo for a T-shirt or a sleeve, on a clear ground.
    ShirtLogo,
    /// An everyday T-shirt print that belongs to no team, on a clear ground.
    ShirtPrint,
    /// A player's name over a number, on a clear ground.
    BackA,
    /// Another player.
    BackB,
    /// A third player.
    BackC,
    /// A fourth player.
    BackD,
    /// The team's logo for a cap, on a clear ground.
    CapLogo,
    /// Opaque.
    Flag,
    /// Opaque. At a football match it is square, with a scarf across its middle fifth.
    Towel,
    /// Opaque. The only panel that differs between the patterns of one team.
    Placard,
    /// The word STAFF, on a clear ground.
    Staff,
}

impl Panel {
    /// Every panel, in the order of their discriminants. Their number may grow.
    pub const ALL: [Self; 12] = [
        Self::ShirtName,
        Self::ShirtLogo,
        Self::ShirtPrint,
        Self::BackA,
        Self::BackB,
        Self::BackC,
        Self::BackD,
        Self::CapLogo,
        Self::Flag,
        Self::Towel,
        Self::Placard,
        Self::Staff,
    ];

    /// The panels for a shirt's back.
    pub const BACKS: [Self; 4] = [Self::BackA, Self::BackB, Self::BackC, Self::BackD];

    /// Width over height of the surface that shows the art undistorted.
    pub const fn aspect(self) -> f32 {
        match self {
            Self::Flag | Self::Placard => 1.5,
            Self::ShirtName | Self::Staff => 2.0,
            Self::Towel => 2.5,
            _ => 1.0,
        }
    }
}

/// One way to colour a model, indexed by [`Vertex::slot`].
pub type Palette = [Paint; PALETTE_SLOTS];

/// What a palette slot holds. The team's and the card's colours are resolved per person, when drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paint {
    /// This sRGB colour.
    Fixed([u8; 3]),
    /// The first colour of the team of the record's pattern.
    Primary,
    /// That team's second colour.
    Secondary,
    /// The record's card colour.
    Card,
    /// This sRGB colour, on a surface that gives off light in proportion to its albedo.
    Light([u8; 3]),
    /// This sRGB colour, shaded as skin.
    Skin([u8; 3]),
    /// This sRGB colour, shaded as hair.
    Hair([u8; 3]),
}

impl Default for Paint {
    /// White.
    fn default() -> Self {
        Self::Fixed([255; 3])
    }
}
