// The alpha test of cut-outs, which is the same in both rasterisers and in the shadows.
#include "crowd/material.wgsl"

// In place of the atlas page of a triangle that needs no test.
const SOLID = 0xffffffffu;

fn has_cut_outs(objects: u32) -> bool {
    return (objects & CUT_OUT) != 0u;
}

// `uv_across` has how the UV changes to the next pixel across, and to the next one down.
fn passes_alpha_test(page: u32, uv: vec2f, uv_across: mat2x2f) -> bool {
    if page == SOLID {
        return true;
    }
    return textureSampleGrad(atlas_orm, clamped, uv, page, uv_across[0], uv_across[1]).a >= 0.5;
}
