// Whether a triangle can reach a pixel through the hardware rasteriser.

// The place on screen of a vertex that is behind the eye.
const BEHIND = 1e30;

struct Samples {
    size: vec2f,
    // The sign of a front face's area on screen.
    winding: f32,
    // How near a pixel's centre a triangle must come to be kept, in pixels.
    reach: f32,
}

fn place_on_screen(clip: vec4f, size: vec2f) -> vec2f {
    return select(vec2(BEHIND), (clip.xy / clip.w * 0.5 + 0.5) * size, clip.w > 1e-4);
}

// Which of four pixel centres in a row, from `start` on, are on the inner side of an edge.
fn inside_edge(samples: Samples, tail: vec2f, head: vec2f, start: vec2f) -> vec4<bool> {
    let along = (head - tail) * samples.winding;
    let inward =
        along.x * (start.y - tail.y) - along.y * (start.x - tail.x + vec4(0.0, 1.0, 2.0, 3.0));
    return inward >= vec4(-samples.reach * (abs(along.x) + abs(along.y)));
}

// Most distant triangles are slivers that pass between the pixel centres in their bounds.
fn covers_a_centre(
    samples: Samples,
    a: vec2f,
    b: vec2f,
    c: vec2f,
    first: vec2f,
    last: vec2f,
) -> bool {
    var covers = any(last - first > vec2(3.0));
    var start = first + 0.5;
    loop {
        covers |= any(inside_edge(samples, a, b, start) & inside_edge(samples, b, c, start)
            & inside_edge(samples, c, a, start));
        start.y += 1.0;
        if covers || start.y > last.y + 1.0 { break; }
    }
    return covers;
}

// `least_area` is in pixels.
fn reaches_a_pixel(samples: Samples, a: vec2f, b: vec2f, c: vec2f, least_area: f32) -> bool {
    let low = min(a, min(b, c));
    let high = max(a, max(b, c));
    let area = 0.5 * ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
    // The pixel centres within the bounds. None is left of a triangle that is tiny or off screen.
    let first = max(ceil(low - (0.5 + samples.reach)), vec2(0.0));
    let last = min(floor(high - (0.5 - samples.reach)), samples.size - 1.0);
    let in_front = area * samples.winding > least_area && all(first <= last)
        && covers_a_centre(samples, a, b, c, first, last);
    // One that crosses the eye's plane has no shape on screen, so the clipper decides.
    return select(in_front, low.x != BEHIND, high.x == BEHIND);
}
