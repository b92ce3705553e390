// Averages a frame's samples in full precision, with their coverage.
#include "picture/screen.wgsl"
#include "picture/tone.wgsl"

var<uniform> photo: Photo;
var lit: texture_2d<f32>;
// Premultiplied.
var film: texture_storage_2d<rgba32float, read_write>;
var picture: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(TILE, TILE)
fn expose_film(@builtin(global_invocation_id) id: vec3u) {
    read_uniforms();
    let pixel = vec2i(id.xy);
    if any(pixel != inside(pixel)) {
        return;
    }
    let own = pixel_in(lit, pixel);
    let earlier = textureLoad(film, pixel);
    // At a weight of 1 the film may never have been written. This form keeps an alpha of 1 exact.
    let mean = select(earlier + (own - earlier) * sample.weight, own, sample.weight == 1.0);
    textureStore(film, pixel, mean);

    // The curves apply to the colour alone, or an edge would change colour with its coverage.
    let color = mean.rgb / max(mean.a, 1e-6);
    let shown = select(color, tone_map(color), photo.is_linear != 0u);
    textureStore(picture, pixel, vec4(saturate(to_srgb(shown)), 1.0) * mean.a);
}
