// The compute rasteriser's constants. build/mirror.rs writes the Rust definition of each.

// Its arithmetic is exact for triangles up to this many pixels across.
const LARGEST_COMPUTE_RASTER = 64u;
// Where subgroups are no wider than this, so are its workgroups, and no thread idles.
const NARROW_SUBGROUP = 8u;
const SUBPIXEL_BITS = 8u;
// What it drew is merged into an attachment in tiles of this many pixels each way.
const MERGE_TILE = 32u;
// A thread lists the pixels to shade in a block of this size.
const LIST_BLOCK_WIDTH = 4u;
const LIST_BLOCK_HEIGHT = 8u;

// An id in the visibility buffer is 8 bits of triangle under a chunk slot, or with this bit under a
// batch of the scenery.
const SCENERY_ID = 0x80000000u;
