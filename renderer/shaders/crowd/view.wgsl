// The view that a pass works on.
#include "crowd/layout.wgsl"

// An entry point copies this before its first branch. See README.md.
var<immediate> current_view: CrowdView;

fn to_clip(view: CrowdView, world: vec3f) -> vec4f {
    let clip = view.clip_from_world * vec4(world, 1.0);
    return vec4(clip.xy + view.jitter * clip.w, clip.zw);
}

fn pyramid_of(view: CrowdView) -> Pyramid {
    return pyramid(vec2u(view.size), select(CASCADE_CELL_SHIFT, CAMERA_CELL_SHIFT,
        view.index == 0u));
}

fn tiles_across(view: CrowdView) -> u32 {
    return (u32(view.size.x) + MERGE_TILE - 1u) / MERGE_TILE;
}
