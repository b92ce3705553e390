// Lights a column of the base pass's pixels. Whoever includes it defines `backdrop` and `lit_pixel`.
#include "picture/lighting.wgsl"

var normals: texture_2d<f32>;
var lit: texture_storage_2d<rgba16float, write>;

fn light_pixel(pixel: vec2i, stored_depth: f32, variant: Variant) {
    let at = vec2f(pixel) + 0.5;
    let ray = ray_at(at);
    let direction = normalize(ray);
    let distance = min(lighting.near / stored_depth, 0.99 * SKY_DISTANCE);
    let normal = pixel_in(normals, pixel);
    let point = point_at(at, ray, distance, normalize(normal.xyz - 0.5));
    let material = pixel_in(materials, pixel);
    let color = light_surface(point, -direction, pixel_in(albedos, pixel), material,
        matter_of(normal.w), variant);
    let seen = with_glare(hazed(color, direction, distance), ray, distance, variant);
    textureStore(lit, pixel, lit_pixel(seen, distance, is_person(material)));
}

// The sky has a loop of its own, so that threads which see some do not hold the others up.
fn light_column(id: vec3u, variant: Variant) {
    read_uniforms();
    let top = top_of_column(id);
    if any(top != inside(top)) {
        return;
    }
    var sky_rows = 0u;
    var row = 0;
    loop {
        let pixel = top + vec2(0, row);
        let stored = depth_at(vec2f(pixel));
        if stored > 0.0 {
            light_pixel(pixel, stored, variant);
        }
        sky_rows |= u32(stored == 0.0) << u32(row);
        row++;
        if row == rows_of_column(top) { break; }
    }
    if sky_rows != 0u {
        loop {
            let pixel = top + vec2(0, i32(firstTrailingBit(sky_rows)));
            let ray = ray_at(vec2f(pixel) + 0.5);
            let seen = with_glare(backdrop(normalize(ray)), ray, SKY_DISTANCE, variant);
            textureStore(lit, pixel, lit_pixel(seen, SKY_DISTANCE, false));
            sky_rows &= sky_rows - 1u;
            if sky_rows == 0u { break; }
        }
    }
}
