//! A camera that the user orbits and flies.

use std::{iter, mem};

use glam::{Vec2, Vec3};
use stadium_renderer::Camera;
use stadium_scenery::cameras::FOV_DEGREES;
use winit::keyboard::KeyCode;

use super::Input;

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
/// How far above a floor the eye stays, which keeps the near plane out of it.
const CLEARANCE: f32 = 0.3;
/// The eye climbs onto a floor that is up to this far above it, and passes under a higher one.
const STEP_UP: f32 = 1.0;
/// A move is made in strides, so that the eye follows the floor however slow the frame is.
const STRIDE: f32 = 0.5;
const MOST_STRIDES: f32 = 1024.0;

/// Each key's direction: right, up, ahead.
const FLIGHT_KEYS: [(KeyCode, Vec3); 6] = [
    (KeyCode::KeyD, Vec3::X),
    (KeyCode::KeyA, Vec3::NEG_X),
    (KeyCode::KeyE, Vec3::Y),
    (KeyCode::KeyQ, Vec3::NEG_Y),
    (KeyCode::KeyW, Vec3::Z),
    (KeyCode::KeyS, Vec3::NEG_Z),
];

pub struct CameraRig {
    pub camera: Camera,
    jumped: bool,
}

impl CameraRig {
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

    /// `floor` gives the height of the floor under a point. No move takes the eye below it.
    pub fn steer(&mut self, input: &Input, seconds: f32, floor: impl Fn(Vec3) -> f32) {
        let Camera { eye, target, fov, .. } = &mut self.camera;
        let lowest = |from: Vec3, to: Vec3| floor(to.with_y(from.y + STEP_UP)) + CLEARANCE;

        let angles = input.left_drag * ORBIT_RATE;
        for share in strides(angles.length() * eye.distance(*target)) {
            let wanted = *target - turned(*target - *eye, angles * share);
            *eye = swung_clear(wanted, *target, |to| lowest(*eye, to)).unwrap_or(*eye);
        }
        if input.right_drag != Vec2::ZERO {
            *target = *eye + turned(*target - *eye, input.right_drag * *fov);
        }
        if input.wheel != 0.0 {
            let ([nearest, furthest], distance) = (DISTANCE_METRES, eye.distance(*target));
            let travel =
                (distance * DOLLY_STEP.powf(input.wheel)).clamp(nearest, furthest) - distance;
            for share in strides(travel.abs()) {
                let wanted = *eye + (*eye - *target).normalize() * travel * share;
                *eye = swung_clear(wanted, *target, |to| lowest(*eye, to)).unwrap_or(*eye);
            }
        }

        let flight = flight_velocity(input, *target - *eye) * seconds;
        for share in strides(flight.length()) {
            let mut step = flight * share;
            step.y = step.y.max(lowest(*eye, *eye + step) - eye.y);
            *eye += step;
            *target += step;
        }

        let zoom =
            f32::from(input.is_down(KeyCode::KeyX)) - f32::from(input.is_down(KeyCode::KeyZ));
        let [narrowest, widest] = FOV_DEGREES.map(f32::to_radians);
        *fov = (*fov * (zoom * seconds).exp()).clamp(narrowest, widest);
    }
}

/// The shares of a move of this length that are made one at a time.
fn strides(metres: f32) -> impl Iterator<Item = f32> {
    let count = (metres / STRIDE).ceil().min(MOST_STRIDES);
    iter::repeat_n(count.recip(), count as usize)
}

/// An eye, swung up round its target as far as it must be to reach the `lowest` height allowed
/// there. `None` where even the top of the orbit is too low.
fn swung_clear(eye: Vec3, target: Vec3, lowest: impl Fn(Vec3) -> f32) -> Option<Vec3> {
    let (height, distance) = (lowest(eye), eye.distance(target));
    if eye.y >= height {
        return Some(eye);
    }
    let pitch = ((height - target.y) / distance).clamp(-1.0, 1.0).asin();
    let outward = (eye - target).with_y(0.0).normalize_or(Vec3::Z);
    let eye = target + outward * distance * pitch.cos();
    // The swing may have carried it over a higher floor.
    (pitch <= STEEPEST_PITCH).then(|| eye.with_y(height.max(lowest(eye))))
}

fn flight_velocity(input: &Input, sight: Vec3) -> Vec3 {
    let (ahead, distance) = sight.normalize_and_length();
    let held = FLIGHT_KEYS.iter().filter(|(key, _)| input.is_down(*key));
    let wish: Vec3 = held.map(|(_, direction)| *direction).sum();
    let hurried = input.is_down(KeyCode::ShiftLeft) || input.is_down(KeyCode::ShiftRight);
    let speed = (distance * FLIGHT_RATE).max(SLOWEST_FLIGHT) * if hurried { HASTE } else { 1.0 };
    let right = ahead.cross(Vec3::Y).normalize_or(Vec3::X);
    (right * wish.x + Vec3::Y * wish.y + ahead * wish.z) * speed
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
        let (mut rig, mut input) = (CameraRig::new(START), Input::default());
        input.left_drag = Vec2::new(0.3, 10.0);
        rig.steer(&input, 0.1, |_| 0.0);
        let Camera { eye, target, .. } = rig.camera;
        assert_eq!(target, START.target);
        assert!((eye.length() - START.eye.length()).abs() < 1e-3);
        assert!((0.99..0.9999).contains(&eye.normalize().y));
    }

    #[test]
    fn an_orbit_downward_stops_at_the_floor_and_still_turns() {
        let (mut rig, mut input) = (CameraRig::new(START), Input::default());
        input.left_drag = Vec2::new(0.25, -0.5);
        rig.steer(&input, 0.1, |_| 2.0);
        let eye = rig.camera.eye;
        assert!((eye.y - 2.0 - CLEARANCE).abs() < 1e-3, "{eye}");
        assert!((eye.length() - START.eye.length()).abs() < 1e-2, "{eye}");
        assert!((eye.with_y(0.0).angle_between(Vec3::NEG_Z) - 0.5).abs() < 1e-2, "{eye}");
    }

    #[test]
    fn the_wheel_and_the_keys_stop_at_the_floor() {
        let looking_at = |y| Camera::new(START.eye, Vec3::Y * y, START.fov);
        let cases = [
            (looking_at(15.0), -20.0, None),
            (looking_at(-15.0), 50.0, None),
            (looking_at(5.0), 0.0, Some(KeyCode::KeyQ)),
            (looking_at(-15.0), 0.0, Some(KeyCode::KeyW)),
        ];
        for (camera, wheel, key) in cases {
            let (mut rig, mut input) = (CameraRig::new(camera), Input::default());
            (input.wheel, input.pressed) = (wheel, Vec::from_iter(key));
            rig.steer(&input, 1.0, |_| 0.0);
            assert!((rig.camera.eye.y - CLEARANCE).abs() < 0.05, "{:?}", rig.camera);
        }
    }

    #[test]
    fn a_tap_shorter_than_a_frame_flies_ahead() {
        let (mut rig, mut input) = (CameraRig::new(START), Input::default());
        input.pressed.push(KeyCode::KeyW);
        rig.steer(&input, 0.1, |_| 0.0);
        let step = rig.camera.eye - START.eye;
        assert!(step.normalize().abs_diff_eq(-START.eye.normalize(), 1e-4));
        assert!(rig.camera.target.abs_diff_eq(step, 1e-4));
    }
}
