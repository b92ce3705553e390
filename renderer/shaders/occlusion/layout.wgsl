// The Hi-Z pyramid: each cell holds the farthest depth that matters in its part of a view.
// build/mirror.rs writes the Rust definition of everything here.

// A cell of the finest level is two to this power pixels each way.
const CAMERA_CELL_SHIFT = 2u;
const CASCADE_CELL_SHIFT = 3u;
// A test reads this many cells each way, so the pyramid ends at a level of that size.
const TESTED_CELLS = 4u;
// A workgroup covers this many cells each way.
const CELL_GROUP = 8u;

const ONE_BITS = 0x3f800000u;

struct Pyramid { cells: vec2u, shift: u32 }

fn pyramid(size: vec2u, shift: u32) -> Pyramid {
    return Pyramid(((size - 1u) >> vec2(shift)) + 1u, shift);
}

// The levels lie under one another, with the same pitch and up to two spare rows each.
fn cell_index(pyramid: Pyramid, level: u32, cell: vec2u) -> u32 {
    let rows = 2u * pyramid.cells.y;
    return (rows - (rows >> level) + 2u * level + cell.y) * pyramid.cells.x + cell.x;
}

// One of the nine cells of the finest level that are at or around a cell.
fn neighbour_index(pyramid: Pyramid, cell: vec2u, nth: u32) -> u32 {
    return cell_index(pyramid, 0u, clamp(cell + vec2(nth % 3u, nth / 3u), vec2(1u), pyramid.cells)
        - 1u);
}

// A depth as a whole number that is 0 at the far plane and grows toward the eye, in either order.
fn nearness_of(depth: f32, is_standard: bool) -> u32 {
    let bits = bitcast<u32>(abs(saturate(depth)));
    return select(bits, ONE_BITS - bits, is_standard);
}

fn depth_of(nearness: u32, is_standard: bool) -> f32 {
    return bitcast<f32>(select(nearness, ONE_BITS - nearness, is_standard));
}
