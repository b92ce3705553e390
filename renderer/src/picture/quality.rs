//! The settings of each quality level.

use crate::Quality;
use crate::shaders::{FILTER_RADIUS, NORMAL_LIFT, STRAY_LIFT};

#[derive(Clone, Copy)]
pub struct QualitySettings {
    /// A picture with more is drawn smaller, and enlarged.
    most_pixels: f32,
    pub prepass: bool,
    pub cascades: u32,
    /// A cascade's side, in heights of the picture.
    cascade_scale: f32,
    pub crowd_shadows: bool,
    pub shadow_taps: u32,
    /// A multiple of four.
    pub occlusion_taps: u32,
    /// Whether noise mottles the scenery.
    pub surface_noise: bool,
    /// A factor on the error that LODs are chosen by.
    pub lod_error_scale: f32,
    /// The error allowed in a cascade, in texels.
    pub shadow_error: f32,
}

const HIGH: QualitySettings = QualitySettings {
    most_pixels: f32::MAX,
    prepass: true,
    cascades: 4,
    cascade_scale: 2.5,
    crowd_shadows: true,
    shadow_taps: 4,
    occlusion_taps: 8,
    surface_noise: true,
    lod_error_scale: 1.0,
    shadow_error: 1.5,
};

const LITE: QualitySettings = QualitySettings {
    cascades: 2,
    cascade_scale: 1.25,
    shadow_taps: 1,
    occlusion_taps: 0,
    lod_error_scale: 2.0,
    shadow_error: 2.0,
    ..HIGH
};

const DRAFT: QualitySettings = QualitySettings {
    most_pixels: 640.0 * 360.0,
    prepass: false,
    cascade_scale: 2.0,
    crowd_shadows: false,
    surface_noise: false,
    lod_error_scale: 1.5,
    ..LITE
};

impl QualitySettings {
    pub fn of(quality: Quality) -> Self {
        match quality {
            Quality::High => HIGH,
            Quality::Lite => LITE,
            Quality::Draft => DRAFT,
        }
    }

    /// The size at which a picture is drawn.
    pub fn drawn_size(&self, size: [u32; 2]) -> [u32; 2] {
        let scale = (self.most_pixels / (size[0] as f32 * size[1] as f32)).sqrt().min(1.0);
        size.map(|side| ((side as f32 * scale).round() as u32).max(1))
    }

    /// How far `key_visibility` looks from a pixel's own place: in texels, plus in pixels.
    pub fn shadow_reach(&self) -> [f32; 2] {
        let stray = STRAY_LIFT * self.shadow_error;
        // A bilinear tap reads a texel farther.
        [NORMAL_LIFT + FILTER_RADIUS + 1.0 + stray, stray]
    }

    pub fn cascade_side(&self, drawn_height: u32) -> u32 {
        ((drawn_height as f32 * self.cascade_scale) as u32).clamp(256, 3072).next_multiple_of(256)
    }
}
