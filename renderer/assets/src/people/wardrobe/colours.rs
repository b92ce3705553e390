//! Colours that people have and wear, in sRGB. A second number is a weight.

pub type Hex = u32;

/// From the palest to the deepest.
pub const SKIN: [Hex; 10] = [
    0xe6b599, 0xe0ab88, 0xd9a17a, 0xcf966c, 0xc0875c, 0xae754e, 0x9c6644, 0x835238, 0x6b422e, 0x553426,
];

pub const FAIR_HAIR: &[(Hex, u8)] = &[
    (0x241c1a, 4), (0x3b2a20, 5), (0x573a26, 5), (0x7a5434, 3), (0xa67c48, 2), (0xcfa868, 2), (0x7c3a1e, 1), (0xb05c2a, 1),
];
pub const DARK_HAIR: &[(Hex, u8)] = &[(0x1a1413, 6), (0x281a14, 4), (0x3e2618, 2)];
pub const GREY_HAIR: &[(Hex, u8)] = &[(0xd8d5d0, 3), (0xb0adaa, 4), (0x85827f, 3), (0x5f5b58, 1)];

pub const WHITE: Hex = 0xe2e0da;
pub const GREY: Hex = 0xa4a6ab;
pub const NAVY: Hex = 0x232f4c;
pub const BLACK: Hex = 0x252528;

pub const TOPS: &[(Hex, u8)] = &[
    (WHITE, 8), (BLACK, 4), (NAVY, 5), (GREY, 4), (0x55585f, 3), (0xe2d6bc, 3), (0x9dbbd8, 4), (0x41689c, 3),
    (0x66724a, 2), (0x2f5a46, 2), (0x7a2c36, 2), (0xb83c36, 2), (0xd9a63e, 2), (0xe0a0a4, 2), (0x3b8488, 2),
    (0xc4693c, 1), (0x9c8cbc, 1), (0xa4c4a8, 1),
];
pub const BRIGHTS: &[(Hex, u8)] = &[
    (0xd0443a, 2), (0xe6b436, 2), (0x3c86c8, 3), (0x4c9c58, 2), (0xe488a4, 2), (0xe07c34, 1), (0x8868b8, 1), (WHITE, 2),
];
pub const OUTERWEAR: &[(Hex, u8)] = &[
    (BLACK, 3), (NAVY, 3), (0x4c6a90, 3), (0x5a6242, 3), (0xa98d64, 2), (0x64432e, 2), (0x8a3030, 1), (0x64676c, 2),
];
pub const KNITS: &[(Hex, u8)] = &[
    (NAVY, 3), (0x6c6e74, 3), (0xb89a70, 3), (0x7a3038, 2), (0x3c5c48, 2), (0x6488b0, 2), (0xb4643c, 1), (0xb88890, 1),
];
pub const JEWELS: &[(Hex, u8)] = &[(0xe0b450, 3), (0xd4d6da, 2), (WHITE, 1)];
pub const UNDERSHIRTS: &[(Hex, u8)] = &[(WHITE, 6), (GREY, 2), (0xb9cfe4, 2), (0xe2d6bc, 1), (0x3a3a40, 1)];
pub const RAINWEAR: &[(Hex, u8)] = &[
    (0xe8bc30, 4), (0xc23a32, 2), (0x2f62a8, 2), (0x3c6e50, 2), (NAVY, 2), (0xdd7a30, 1), (0xcfc4a8, 1),
];
pub const PONCHOS: &[(Hex, u8)] = &[(0xdfe6ea, 6), (0xa8cce6, 3), (0xecd048, 2), (0xe8b4c0, 1)];
pub const DENIM: &[(Hex, u8)] = &[(0x2c3c5c, 4), (0x41597f, 4), (0x6784a8, 3), (0x92aac4, 1), (0x2b2c32, 3)];
pub const CHINO: &[(Hex, u8)] = &[
    (0xb9a37c, 4), (NAVY, 3), (BLACK, 3), (0x63656a, 3), (0x5c6044, 2), (0xd8d0bc, 2), (0x5e4836, 1),
];
pub const TRAINERS: &[(Hex, u8)] = &[(WHITE, 6), (BLACK, 4), (0x85888e, 3), (NAVY, 2), (0xa83632, 1), (0xb08c5c, 1)];
pub const LEATHER: &[(Hex, u8)] = &[(0x1e1c1c, 3), (0x4a2e1e, 2)];
pub const STRAW: &[(Hex, u8)] = &[(0xdcc48c, 3), (0xe8dcb8, 2), (0xbfa06c, 1)];
pub const FRAMES: &[(Hex, u8)] = &[(0x1e1c1e, 5), (0x56341e, 3), (0xa08c5c, 1), (0x74787e, 1), (0x70242c, 1)];
pub const ACCENTS: &[(Hex, u8)] = &[(0xb02c34, 3), (0x2c4c8c, 2), (BLACK, 2), (0xe08ca0, 1), (0x2c7c6c, 1)];

/// Tops for a cold afternoon, and for a night out.
pub const WINTER: &[(Hex, u8)] = &[
    (BLACK, 5), (NAVY, 5), (0x55585f, 4), (GREY, 2), (0x4a5238, 2), (0x2f4a3e, 2), (0x5c2830, 2), (0xb8a888, 1), (0x41689c, 1),
];
pub const NIGHT: &[(Hex, u8)] = &[
    (BLACK, 10), (0x3a3a40, 5), (NAVY, 3), (0x55585f, 3), (WHITE, 3), (0x5c2030, 2), (0x2c4438, 1), (0x483460, 1), (0xa83430, 1),
];
pub const NIGHT_JACKETS: &[(Hex, u8)] = &[(BLACK, 6), (0x41597f, 3), (0x2c3c5c, 2), (0x42302a, 2), (0x444a36, 1)];
pub const DARK_DENIM: &[(Hex, u8)] = &[(0x2b2c32, 6), (0x2c3c5c, 4), (0x41597f, 2)];
