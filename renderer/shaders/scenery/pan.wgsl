// The pan of a seat, which tips up about its hinge. Whoever includes this declares `scenery`.
#include "scenery/layout.wgsl"

struct Pan { material: u32, hinge: vec3f, cosine_sine: vec2f }

fn pan_lowered_by(share: f32) -> Pan {
    let angle = scenery.fold_angle * (1.0 - share);
    return Pan(scenery.fold_material, vec3(0.0, scenery.hinge), vec2(cos(angle), sin(angle)));
}

fn pan_of(placement: Placement) -> Pan {
    return pan_lowered_by(unpack4x8unorm(placement.shape_lowered).a);
}

fn folded_normal(pan: Pan, material: u32, normal: vec3f) -> vec3f {
    let turn = pan.cosine_sine;
    let turned = vec3(normal.x, normal.y * turn.x + normal.z * turn.y, normal.z * turn.x - normal.y * turn.y);
    return select(normal, turned, material == pan.material);
}

fn folded(pan: Pan, material: u32, position: vec3f) -> vec3f {
    return select(position, pan.hinge + folded_normal(pan, material, position - pan.hinge),
        material == pan.material);
}
