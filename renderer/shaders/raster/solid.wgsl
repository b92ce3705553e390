// For a rasteriser without an alpha test.
fn is_covered(pixel: vec2f) -> bool {
    return true;
}
