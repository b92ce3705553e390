//! A camera as text: the name of a built-in one, or `EYE:TARGET:FOV`.

use std::str::FromStr;

use glam::Vec3;
use stadium_controller::Sport;

use crate::Camera;

/// The narrowest and the widest vertical field of view.
pub const FOV_DEGREES: [f32; 2] = [0.1, 150.0];
const FURTHEST_METRES: f32 = 10_000.0;
const NEAREST_TARGET_METRES: f32 = 0.01;

/// A camera that every venue has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// The action, with the crowd behind it. In a ballpark it is [`Self::Batter`].
    Main,
    /// [`Self::Pitcher`], by a name that suits any sport.
    Telephoto,
}

impl BuiltIn {
    /// Every one.
    pub const ALL: [Self; 7] = [
        Self::Batter,
        Self::Pitcher,
        Self::Overview,
        Self::Closeup,
        Self::Concourse,
        Self::Main,
        Self::Telephoto,
    ];

    /// The five that a sport is shown with. It opens on the first.
    pub fn for_sport(sport: Sport) -> [Self; 5] {
        let [first, second] = match sport {
            Sport::Baseball => [Self::Batter, Self::Pitcher],
            _ => [Self::Main, Self::Telephoto],
        };
        [first, second, Self::Overview, Self::Closeup, Self::Concourse]
    }

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        ["batter", "pitcher", "overview", "closeup", "concourse", "main", "telephoto"]
            [self as usize]
    }
}

/// Text that is no camera, with what would be accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseCameraError(String);

/// A camera that a user chose. It parses from `batter`, or from `0,2,20:0,5,-30:40`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CameraChoice {
    /// One that is placed by the venue.
    BuiltIn(BuiltIn),
    /// One that is given in full.
    Custom(Camera),
}

impl Default for CameraChoice {
    fn default() -> Self {
        Self::BuiltIn(BuiltIn::Batter)
    }
}

impl FromStr for CameraChoice {
    type Err = ParseCameraError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = BuiltIn::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(text.trim()));
        named.map_or_else(
            || custom(text).map(Self::Custom).map_err(ParseCameraError),
            |it| Ok(Self::BuiltIn(it)),
        )
    }
}

fn custom(text: &str) -> Result<Camera, String> {
    let [eye, target, fov] = text.split(':').collect::<Vec<_>>()[..] else {
        let names = BuiltIn::ALL.map(BuiltIn::name).join(", ");
        return Err(format!("give {names}, or EYE:TARGET:FOV such as 0,2,20:0,5,-30:40"));
    };
    let (eye, target, [low, high]) = (point("eye", eye)?, point("target", target)?, FOV_DEGREES);
    let degrees = number(fov, FOV_DEGREES)
        .ok_or(format!("for the field of view in degrees, give a number from {low} to {high}"))?;
    if eye.distance(target) < NEAREST_TARGET_METRES {
        return Err("the eye is at the target; move one of them".to_owned());
    }
    Ok(Camera::new(eye, target, degrees.to_radians()))
}

fn point(name: &str, text: &str) -> Result<Vec3, String> {
    let metres = |text| number(text, [-FURTHEST_METRES, FURTHEST_METRES]);
    match text.split(',').map(metres).collect::<Vec<_>>()[..] {
        [Some(x), Some(y), Some(z)] => Ok(Vec3::new(x, y, z)),
        _ => Err(format!("give the {name} as X,Y,Z, each within {FURTHEST_METRES} metres of 0")),
    }
}

fn number(text: &str, [low, high]: [f32; 2]) -> Option<f32> {
    text.trim().parse().ok().filter(|value| (low..=high).contains(value))
}

/// The camera as text that [`CameraChoice`] parses.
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
            let message = text.parse::<CameraChoice>().unwrap_err().to_string();
            assert!(message.contains(part), "{text}: {message}");
        }
    }
}
