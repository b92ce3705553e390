//! Where a decal goes.

use glam::{Affine3A, Mat3, Vec3};

use super::DecalError;
use crate::skeleton::BONES;

const THINNEST_SIDE: f32 = 1e-4;

/// The space that a picture is projected through. Whatever lies in it and faces its front gets
/// the picture, upright and unmirrored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DecalBox {
    centre: Vec3,
    /// The picture's right, its top, and the way out of the surface.
    axes: Mat3,
    size: Vec3,
}

impl DecalBox {
    /// A box of this width, height and depth. Its front is toward `outward`, and the top of the
    /// picture is as near to `up` as that allows.
    pub fn new(centre: Vec3, outward: Vec3, up: Vec3, size: Vec3) -> Result<Self, DecalError> {
        if !size.is_finite() || size.min_element() < THINNEST_SIDE {
            return Err(DecalError::FlatBox(size));
        }
        let outward = outward.try_normalize().filter(|_| centre.is_finite());
        let outward = outward.ok_or(DecalError::LostBox)?;
        let right = up.normalize_or_zero().cross(outward);
        let right = if right.length() > 1e-3 { right } else { outward.any_orthonormal_vector() };
        let right = right.normalize();
        Ok(Self { centre, axes: Mat3::from_cols(right, outward.cross(right), outward), size })
    }

    /// The least and the greatest corner of the axis-aligned box round it.
    pub fn bounds(&self) -> [Vec3; 2] {
        let reach = self.axes.abs() * self.size / 2.0;
        [self.centre - reach, self.centre + reach]
    }

    /// Takes the box to the cube from -1 to 1, with its front toward +Z.
    pub fn to_cube(&self) -> Affine3A {
        let scaled = Mat3::from_diagonal(2.0 / self.size) * self.axes.transpose();
        Affine3A::from_mat3(scaled) * Affine3A::from_translation(-self.centre)
    }

    pub(super) fn width(&self) -> f32 {
        self.size.x.max(self.size.y)
    }

    /// For each bone, from the rest pose to the cube. Bones that are not given keep still.
    pub(super) fn bones_to_cube(&self, bones: &[Affine3A]) -> CubeBones {
        let to_cube = self.to_cube();
        std::array::from_fn(|bone| bones.get(bone).map_or(to_cube, |&bone| to_cube * bone))
    }
}

pub type CubeBones = [Affine3A; BONES];
