// The camera's depth attachment, where the host lets the crowd read it.
#include "crowd/view.wgsl"

var host_depth: texture_depth_2d;
var nearest: sampler;

fn host_depth_at(view: CrowdView, pixel: vec2u) -> f32 {
    let centre = vec2f(vec2i(view.origin + pixel)) + 0.5;
    return textureSampleLevel(host_depth, nearest, centre / vec2f(textureDimensions(host_depth)), 0);
}

// Nothing that is farther than this can pass a test against the depth.
fn slack_nearness(view: CrowdView, depth: f32) -> u32 {
    let is_standard = view.standard_depth != 0u;
    return nearness_of(depth + select(-view.depth_slack, view.depth_slack, is_standard),
        is_standard);
}

fn host_nearness(view: CrowdView, pixel: vec2u) -> u32 {
    return slack_nearness(view, host_depth_at(view, pixel));
}
