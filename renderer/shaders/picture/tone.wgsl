// From light to what a screen shows.

// A video camera's curve: a slight toe, true colours through the middle, and a knee toward white.
fn tone_map(light: vec3f) -> vec3f {
    const KNEE = 0.48;
    let color = light * (light + 0.02) / (light + 0.05) * 1.04;
    let peak = max(max(color.r, color.g), max(color.b, 1e-5));
    let over = max(peak - KNEE, 0.0);
    let mapped = min(peak, KNEE) + over * (1.0 - KNEE) / (over + 1.0 - KNEE);
    let lost = peak - mapped;
    return mix(color * (mapped / peak), vec3(mapped), lost / (lost + 5.0));
}

fn to_srgb(color: vec3f) -> vec3f {
    return select(1.055 * pow(max(color, vec3(1e-6)), vec3(1.0 / 2.4)) - 0.055, 12.92 * color,
        color < vec3(0.0031308));
}
