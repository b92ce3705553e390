// Casts with a thread for each segment: through the fixed mesh's boxes, then through the boxes
// round the instances, and through each instance's own.
#include "raycast/intersect.wgsl"

var<storage> cast_nodes: CastNodes;

struct Nearest { share: f32, number: u32 }

// A traversal of one BVH, nearer child first.
struct Traversal {
    start: vec3f,
    inverse: vec3f,
    slack: f32,
    next: u32,
    waiting: u32,
}

alias Stack = array<u32, CAST_DEPTH>;

fn walk_from(root: u32, ray: Ray) -> Traversal {
    let way = select(ray.way, vec3(1e-20), abs(ray.way) < vec3(1e-20));
    return Traversal(ray.start, 1.0 / way, CAST_SLACK * (largest(ray.start) + largest(way)), root, 0u);
}

// The things in the next leaf that the ray meets within `reach`, as a range. Empty at the end.
fn next_leaf(walk: ptr<function, Traversal>, stack: ptr<function, Stack>, reach: f32) -> vec2u {
    var leaf = vec2(0u);
    while leaf.y == 0u && (*walk).next != CAST_NOTHING {
        let node = cast_nodes.at[(*walk).next];
        let low = (node.low - (*walk).slack - (*walk).start) * (*walk).inverse;
        let high = (node.high + (*walk).slack - (*walk).start) * (*walk).inverse;
        let enters = min(low, high);
        let leaves = max(low, high);
        let met = max(max(enters.x, enters.y), max(enters.z, 0.0))
            <= min(min(leaves.x, leaves.y), min(leaves.z, reach));
        let count = node.axis_count >> 2u;
        if met && count == 0u {
            let backward = dot(vec3f((*walk).inverse < vec3(0.0)),
                vec3f(vec3(node.axis_count) == vec3(0u, 1u, 2u)));
            (*stack)[(*walk).waiting] = node.first + 1u - u32(backward);
            (*walk).waiting++;
            (*walk).next = node.first + u32(backward);
            continue;
        }
        if met {
            leaf = vec2(node.first, node.first + count);
        }
        (*walk).next = CAST_NOTHING;
        if (*walk).waiting > 0u {
            (*walk).waiting--;
            (*walk).next = (*stack)[(*walk).waiting];
        }
    }
    return leaf;
}

fn search(part: u32, world: Ray, nearest: ptr<function, Nearest>, stack: ptr<function, Stack>) {
    let ray = ray_in(part, world);
    let to_number = cast_parts.at[part].first_number - cast_parts.at[part].first_triangle;
    var walk = walk_from(cast_parts.at[part].root, ray);
    while walk.next != CAST_NOTHING {
        let leaf = next_leaf(&walk, stack, (*nearest).share);
        for (var triangle = leaf.x; triangle < leaf.y; triangle++) {
            let found = Nearest(crossing(ray, triangle), triangle + to_number);
            if found.share >= 0.0 && (found.share < (*nearest).share
                || (found.share == (*nearest).share && found.number < (*nearest).number)) {
                *nearest = found;
            }
        }
    }
}

@compute @workgroup_size(CAST_GROUP)
fn cast_through_bvh(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= batch.segments {
        return;
    }
    var nearest = Nearest(1.0, CAST_NOTHING);
    if has_length(id.x) {
        var inner: Stack;
        var outer: Stack;
        let world = world_ray(id.x);
        var walk = walk_from(batch.root, world);
        var parts = vec2(0u, 1u);
        while parts.y != 0u {
            for (var part = parts.x; part < parts.y; part++) {
                search(part, world, &nearest, &inner);
            }
            parts = next_leaf(&walk, &outer, nearest.share);
        }
    }
    report(id.x, nearest.number);
}
