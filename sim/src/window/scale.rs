//! Fits a window to its screen, and the panels to their window.

use glam::{UVec2, Vec2};

/// What a window that is too large is shrunk to. The rest is for its title bar and the desktop's.
const SCREEN_SHARE: f32 = 0.9;
/// The room that the panels are laid out for, in points.
const LAYOUT_SIZE: Vec2 = Vec2::new(1120.0, 630.0);
/// The scale changes in steps, since each new one rasterises the fonts afresh.
const SCALE_STEP: f32 = 0.125;

/// A smaller size of the same shape, if the window is larger than the screen. All are in pixels.
pub fn shrunk_to_screen(window: [u32; 2], screen: [u32; 2]) -> Option<[u32; 2]> {
    let [window, screen] = [window, screen].map(|size| UVec2::from(size).as_vec2());
    let fit = (screen / window).min_element();
    let shrunk = (window * fit * SCREEN_SHARE).round().as_uvec2().max(UVec2::ONE);
    // A monitor whose size is not known gives 0.
    (fit > 0.0 && fit < 1.0).then(|| shrunk.into())
}

/// The panels' scale: the desktop's own where they have room, and else a smaller one. Text with
/// less than a pixel to a point is hard to read, so shrinking stops there.
pub fn pixels_per_point(window: [u32; 2], scale_factor: f32) -> f32 {
    let fit = (UVec2::from(window).as_vec2() / LAYOUT_SIZE).min_element();
    ((fit / SCALE_STEP).floor() * SCALE_STEP).max(1.0).min(scale_factor)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_window_that_overhangs_its_screen_is_shrunk() {
        assert_eq!(shrunk_to_screen([2560, 1440], [1920, 1200]), Some([1728, 972]));
        assert_eq!(shrunk_to_screen([1920, 1080], [1920, 1080]), None);
        assert_eq!(shrunk_to_screen([1280, 720], [0, 0]), None);
    }

    #[test]
    fn panels_keep_the_desktops_scale_while_they_have_room() {
        assert_eq!(pixels_per_point([2560, 1440], 2.0), 2.0);
        assert_eq!(pixels_per_point([1920, 1080], 1.5), 1.5);
        assert_eq!(pixels_per_point([3840, 2160], 1.0), 1.0);
        assert_eq!(pixels_per_point([1728, 972], 2.0), 1.5);
        assert_eq!(pixels_per_point([640, 360], 2.0), 1.0);
    }
}
