//! A camera that the user orbits and flies.

use std::mem;

use glam::{Vec2, Vec3};
use stadium_renderer::Camera;
use winit::keyboard::KeyCode;

use super::Input;
use crate::cameras::FOV_DEGREES;

/// Radians of orbit for a drag of one window height.
const ORBIT_RATE: f32 = 2.0;
/// Straight up or down, "up" would be undefined.
const STEEPEST_PITCH: f32 = 1.55;
/// The share of the distance to the target that one notch of the wheel leaves.
const DOLLY_STEP: f32 = 0.88;
const DISTANCE_METRES: [f32; 2] = [0.3, 3000.0];
/// Flight covers this share of the distance to the target each second.
const FLIGHT_RATE: f32 = 0.4;
const SLOWEST_FLIGHT: f32 = 2.0;
const HASTE: f32 = 4.0;

/// Each key's direction: right, up, ahead.
const FLIGHT_KEYS: [(KeyCode, Vec3); 6] = [
    (KeyCode::KeyD, Vec3::X),
    (KeyCode::KeyA, Vec3::NEG_X),
    (KeyCode::KeyE, Vec3::Y),
    (KeyCode::KeyQ, Vec3::NEG_Y),
    (KeyCode::KeyW, Vec3::Z),
    (KeyCode::KeyS, Vec3::NEG_Z),
];

pub struct Rig {
    pub camera: Camera,
    jumped: bool,
}

impl Rig {
    /// The controls, as they are listed on screen.
    pub const KEYS: [(&str, &str); 5] = [
        ("Drag", "orbit"),
        ("Right drag", "look around"),
        ("Wheel", "closer, further"),
        ("W A S D Q E", "fly (Shift: fast)"),
        ("Z X", "zoom in, out"),
    ];

    pub fn new(camera: Camera) -> Self {
        Self { camera, jumped: true }
    }

    pub fn cut_to(&mut self, camera: Camera) {
        *self = Self::new(camera);
    }

    /// Whether the camera has jumped since the last call.
    pub fn take_cut(&mut self) -> bool {
        mem::take(&mut self.jumped)
    }

    pub fn steer(&mut self, input: &Input, seconds: f32) {
        let Camera { eye, target, fov, .. } = &mut self.camera;
        if input.left_drag != Vec2::ZERO {
            *eye = *target - turned(*target - *eye, input.left_drag * ORBIT_RATE);
        }
        if input.right_drag != Vec2::ZERO {
            *target = *eye + turned(*target - *eye, input.right_drag * *fov);
        }
        let (ahead, distance) = (*target - *eye).normalize_and_length();
        if input.wheel != 0.0 {
            let [nearest, furthest] = DISTANCE_METRES;
            let distance = (distance * DOLLY_STEP.powf(input.wheel)).clamp(nearest, furthest);
            *eye = *target - ahead * distance;
        }

        let held = FLIGHT_KEYS.iter().filter(|(key, _)| input.is_down(*key));
        let wish: Vec3 = held.map(|(_, direction)| *direction).sum();
        let hurried = input.is_down(KeyCode::ShiftLeft) || input.is_down(KeyCode::ShiftRight);
        let speed =
            (distance * FLIGHT_RATE).max(SLOWEST_FLIGHT) * if hurried { HASTE } else { 1.0 };
        let right = ahead.cross(Vec3::Y).normalize_or(Vec3::X);
        let step = (right * wish.x + Vec3::Y * wish.y + ahead * wish.z) * speed * seconds;
        *eye += step;
        *target += step;

        let zoom =
            f32::from(input.is_down(KeyCode::KeyX)) - f32::from(input.is_down(KeyCode::KeyZ));
        let [narrowest, widest] = FOV_DEGREES.map(f32::to_radians);
        *fov = (*fov * (zoom * seconds).exp()).clamp(narrowest, widest);
    }
}

/// A line of sight, turned right by `angles.x` and down by `angles.y`.
fn turned(sight: Vec3, angles: Vec2) -> Vec3 {
    let (direction, length) = sight.normalize_and_length();
    let yaw = direction.x.atan2(direction.z) - angles.x;
    let pitch = direction.y.clamp(-1.0, 1.0).asin() - angles.y;
    let pitch = pitch.clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
    Vec3::new(yaw.sin() * pitch.cos(), pitch.sin(), yaw.cos() * pitch.cos()) * length
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: Camera = Camera::new(Vec3::new(0.0, 5.0, -20.0), Vec3::ZERO, 0.7);

    #[test]
    fn an_orbit_keeps_the_target_and_the_distance_and_stops_short_of_the_pole() {
        let (mut rig, mut input) = (Rig::new(START), Input::default());
        input.left_drag = Vec2::new(0.3, 10.0);
        rig.steer(&input, 0.1);
        let Camera { eye, target, .. } = rig.camera;
        assert_eq!(target, START.target);
        assert!((eye.length() - START.eye.length()).abs() < 1e-3);
        assert!((0.99..0.9999).contains(&eye.normalize().y));
    }

    #[test]
    fn a_tap_shorter_than_a_frame_flies_ahead() {
        let (mut rig, mut input) = (Rig::new(START), Input::default());
        input.pressed.push(KeyCode::KeyW);
        rig.steer(&input, 0.1);
        let step = rig.camera.eye - START.eye;
        assert!(step.normalize().abs_diff_eq(-START.eye.normalize(), 1e-4));
        assert!(rig.camera.target.abs_diff_eq(step, 1e-4));
    }
}
