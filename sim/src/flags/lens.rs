//! Depth of field and motion blur.

use stadium_renderer::{Camera, Lens};

use super::values::number;

pub const F_NUMBERS: [f32; 2] = [0.5, 64.0];
pub const FOCUS_METRES: [f32; 2] = [0.1, 10_000.0];

#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Lens")]
pub struct LensArgs {
    /// The f-number, such as 2.8, for depth of field [default: everything is sharp]
    #[arg(long, value_name = "F", value_parser = f_number, allow_negative_numbers = true)]
    pub aperture: Option<f32>,

    /// The distance that is sharp, along the camera's axis [default: that of the camera's target]
    #[arg(long, value_name = "METRES", requires = "aperture", allow_negative_numbers = true)]
    #[arg(value_parser = number(FOCUS_METRES[0]..=FOCUS_METRES[1]))]
    pub focus: Option<f32>,

    /// The sensor's width, which with the field of view gives the focal length
    #[arg(long, value_name = "MM", default_value_t = 36.0, allow_negative_numbers = true)]
    #[arg(value_parser = number(1.0..=250.0f32))]
    pub sensor: f32,

    /// The shutter angle, such as 180, for motion blur
    #[arg(long, value_name = "DEGREES", default_value_t = 0.0, allow_negative_numbers = true)]
    #[arg(value_parser = number(0.0..=360.0f32))]
    pub shutter: f32,
}

impl LensArgs {
    pub fn blurs(&self) -> bool {
        self.aperture.is_some() || self.shutter > 0.0
    }

    /// A pinhole with this shutter.
    pub fn shutter(&self) -> Lens {
        let mut lens = Lens::default();
        lens.shutter = self.shutter / 360.0;
        lens
    }

    /// For a picture that is `aspect` times as wide as it is high.
    pub fn on(&self, camera: &Camera, aspect: f32) -> Lens {
        let focal_length = self.sensor / 1000.0 / (2.0 * camera.half_extent(aspect).x);
        let mut lens = self.shutter();
        lens.aperture = self.aperture.map_or(0.0, |f_number| focal_length / f_number);
        lens.focus = self.focus.unwrap_or(camera.eye.distance(camera.target).max(FOCUS_METRES[0]));
        lens
    }
}

/// Photographers write `f/2.8`.
fn f_number(text: &str) -> Result<f32, String> {
    number(F_NUMBERS[0]..=F_NUMBERS[1])(text.trim().trim_start_matches(['f', 'F', '/']))
}
