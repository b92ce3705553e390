//! A camera's frustum, for a picture of some size.

use glam::{Mat4, Vec2, Vec3, Vec4};

use crate::Camera;
use crate::error::{Result, require};
use crate::view::View;

#[derive(Clone, Copy, PartialEq)]
pub struct Frustum {
    pub eye: Vec3,
    pub forward: Vec3,
    pub right: Vec3,
    pub down: Vec3,
    /// Half the picture's width and height, at a depth of 1.
    pub spread: Vec2,
    /// The ray through the middle of the picture, with a depth of 1.
    pub middle: Vec3,
    pub size: [u32; 2],
    clip_from_world: Mat4,
}

impl Frustum {
    pub fn new(camera: &Camera, size: [u32; 2]) -> Result<Self> {
        let [right, down, forward] = camera.axes();
        let within_reach = camera.eye.abs().max_element() < 1e9;
        require!(
            forward != Vec3::ZERO && within_reach,
            "the camera's eye and target must be finite, and apart"
        );
        require!(
            camera.roll.is_finite() && camera.shift.is_finite(),
            "the camera's roll and shift must be finite"
        );
        // Rounded, since whole degrees are not exact in radians.
        let degrees = (f64::from(camera.fov).to_degrees() * 1e4).round() / 1e4;
        require!(
            (0.01..=179.0).contains(&degrees),
            "a field of view of {degrees}° is not from 0.01° to 179°"
        );
        let aspect = size[0] as f32 / size[1] as f32;
        let (spread, clip_from_world) =
            (camera.half_extent(aspect), camera.view_projection(aspect));
        let middle = forward + right * camera.shift.x + down * camera.shift.y;
        Ok(Self { eye: camera.eye, forward, right, down, spread, middle, size, clip_from_world })
    }

    pub fn view(&self) -> View {
        View::new(self.clip_from_world, self.size)
    }

    /// Takes a point of clip space to the direction that it is in.
    pub fn direction_from_clip(&self) -> Mat4 {
        let [right, down] = [self.right * self.spread.x, self.down * self.spread.y];
        Mat4::from_cols(right.extend(0.0), down.extend(0.0), Vec4::ZERO, self.middle.extend(0.0))
    }

    /// The corners of the view at this depth.
    pub fn corners(&self, depth: f32) -> [Vec3; 4] {
        [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0), Vec2::ONE].map(|corner| {
            let across = corner * self.spread;
            self.eye + (self.middle + self.right * across.x + self.down * across.y) * depth
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_of_view_is_held_to_its_limits_as_it_was_typed() {
        let frustum = |degrees: f32| {
            Frustum::new(&Camera::new(Vec3::ZERO, Vec3::Z, degrees.to_radians()), [16, 9])
        };
        assert!(frustum(0.01).is_ok() && frustum(179.0).is_ok());
        for degrees in [0.009, 179.2, 190.1] {
            let message = frustum(degrees).err().unwrap().to_string();
            assert!(message.contains(&format!(" {degrees}° is not")), "{message}");
        }
    }
}
