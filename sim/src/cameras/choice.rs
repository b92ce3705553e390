//! `--camera`: a built-in camera's name, or a camera spelled out.

use std::str::FromStr;

use clap::ValueEnum;
use glam::Vec3;
use stadium_renderer::Camera;

use crate::flags::name_of;
use crate::flags::values::number;

/// The narrowest and the widest vertical field of view.
pub const FOV_DEGREES: [f32; 2] = [0.1, 150.0];
const FURTHEST_METRES: f32 = 10_000.0;
const NEAREST_TARGET_METRES: f32 = 0.01;

/// A camera that every venue has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum BuiltIn {
    /// The batter against the stands, from the side.
    Batter,
    /// A telephoto from centre field toward the stand behind home plate.
    Pitcher,
    /// The whole park from the air.
    Overview,
    /// A few rows of fans.
    Closeup,
    /// Among the walkers behind the seats.
    Concourse,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CameraChoice {
    BuiltIn(BuiltIn),
    Custom(Camera),
}

impl Default for CameraChoice {
    fn default() -> Self {
        Self::BuiltIn(BuiltIn::Batter)
    }
}

impl FromStr for CameraChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Ok(camera) = BuiltIn::from_str(text.trim(), true) {
            return Ok(Self::BuiltIn(camera));
        }
        let [eye, target, fov] = text.split(':').collect::<Vec<_>>()[..] else {
            let names: Vec<_> = BuiltIn::value_variants().iter().copied().map(name_of).collect();
            let names = names.join(", ");
            return Err(format!("give {names}, or EYE:TARGET:FOV such as 0,2,20:0,5,-30:40"));
        };
        let (eye, target) = (point("eye", eye)?, point("target", target)?);
        let degrees = number(FOV_DEGREES[0]..=FOV_DEGREES[1])(fov)
            .map_err(|fix| format!("for the field of view in degrees, {fix}"))?;
        if eye.distance(target) < NEAREST_TARGET_METRES {
            return Err("the eye is at the target; move one of them".to_owned());
        }
        Ok(Self::Custom(Camera::new(eye, target, degrees.to_radians())))
    }
}

fn point(name: &str, text: &str) -> Result<Vec3, String> {
    let metres = number(-FURTHEST_METRES..=FURTHEST_METRES);
    match text.split(',').map(metres).collect::<Result<Vec<_>, _>>().as_deref() {
        Ok(&[x, y, z]) => Ok(Vec3::new(x, y, z)),
        _ => Err(format!("give the {name} as X,Y,Z, each within {FURTHEST_METRES} metres of 0")),
    }
}

/// The camera as `--camera` takes it.
pub fn spell(camera: &Camera) -> String {
    let point = |point: Vec3| format!("{:.2},{:.2},{:.2}", point.x, point.y, point.z);
    format!("{}:{}:{:.1}", point(camera.eye), point(camera.target), camera.fov.to_degrees())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_camera_is_read_as_it_is_spelled() {
        let (eye, target) = (Vec3::new(-3.0, 2.5, 20.0), Vec3::new(0.0, 5.0, -30.25));
        let camera = Camera::new(eye, target, 40f32.to_radians());
        assert_eq!(spell(&camera).parse(), Ok(CameraChoice::Custom(camera)));
    }

    #[test]
    fn a_wrong_camera_is_refused_by_its_wrong_part() {
        for (text, part) in [
            ("umpire", "batter, pitcher"),
            ("0,0:0,0,1:40", "the eye as"),
            ("0,0,0:0,NaN,1:40", "the target as"),
            ("0,0,0:0,0,1:180", "field of view"),
            ("1,2,3:1,2,3:40", "eye is at the target"),
        ] {
            let message = text.parse::<CameraChoice>().unwrap_err();
            assert!(message.contains(part), "{text}: {message}");
        }
    }
}
