//! Fits the shadow cascades to what the camera sees.
//!
//! A telephoto's view is a long thin spike with nothing in most of it, so the depth is split only
//! where there are surfaces, and each cascade is a box around the surfaces in its slice. Sizes move
//! in steps and boxes by whole texels, so shadows keep still while the camera moves.

use bytemuck::Zeroable;
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

use super::Lens;
use super::lens::NEAR;
use crate::scenery::Block;
use crate::shaders::{CASCADE_RIM, Cascade};
use crate::view::{DepthOrder, View};

/// How far toward the light a caster can be, in metres.
const CASTER_REACH: f32 = 400.0;
/// The first split is as if the view began no nearer than this share of its depth.
const LEAST_NEAR_SHARE: f32 = 1.0 / 48.0;
/// Depths and sizes are rounded to this many steps for each doubling.
const STEPS: f32 = 4.0;
/// How far the shader's bias and filter reach, in texels.
const FILTER_TEXELS: f32 = 8.0;

#[derive(Clone)]
pub struct Cascades {
    /// A rotation whose z points at the light.
    pub light_from_world: Mat4,
    /// Nearest first. A slice with nothing in it has none.
    pub views: Vec<View>,
    pub lookups: Vec<Cascade>,
    /// The share of a map's width at each edge that a later cascade may have to serve.
    pub border: f32,
}

/// A block that is in view: the range of its depth, and its bounds in light space.
struct Seen {
    depths: [f32; 2],
    low: Vec3,
    high: Vec3,
}

impl Cascades {
    pub fn fit(lens: &Lens, to_light: Vec3, receivers: &[Block], count: u32, side: u32) -> Self {
        // The maps' axes do not follow the camera, or their texels would turn with it.
        let across = Vec3::Z.cross(to_light).normalize_or(Vec3::X);
        let rotation = Mat3::from_cols(across, to_light.cross(across), to_light).transpose();
        let mut cascades = Self {
            light_from_world: Mat4::from_mat3(rotation),
            views: Vec::new(),
            lookups: Vec::new(),
            border: CASCADE_RIM + FILTER_TEXELS / side as f32,
        };

        let seen = in_view(lens, rotation, receivers);
        let far = step_up(seen.iter().map(|block| block.depths[1]).fold(1.0, f32::max));
        let near = seen.iter().map(|block| block.depths[0]).fold(far, f32::min);
        let near = 1.0 / step_up(1.0 / near.max(far * LEAST_NEAR_SHARE));
        let deepest = seen.iter().map(|block| block.low.z).fold(f32::MAX, f32::min);
        let split = |at: u32| {
            if at == 0 { NEAR } else { near * (far / near).powf(at as f32 / count as f32) }
        };
        for [from, to] in (0..count).map(|at| [split(at), split(at + 1)]) {
            let inside =
                seen.iter().filter(|block| block.depths[0] <= to && block.depths[1] >= from);
            let (low, high) = union(inside.map(|block| (block.low, block.high)));
            let corners = [from, to].into_iter().flat_map(|depth| lens.corners(depth));
            let (least, most) = union(corners.map(|corner| (rotation * corner, rotation * corner)));
            let (low, high) = (low.max(least), high.min(most));
            if low.cmplt(high).all() {
                // With one far plane for all, a caster need only be in the first cascade that holds it.
                cascades.add(low.with_z(deepest), high, side);
            }
        }
        cascades
    }

    fn add(&mut self, low: Vec3, high: Vec3, side: u32) {
        let size = (high - low).truncate() / (1.0 - 2.0 * self.border);
        // Texels stay near enough to square for one bias to suit both ways.
        let size = size.max(Vec2::splat(size.max_element() / 1.5)).map(step_up);
        let texel = size / side as f32;
        let centre = (low.midpoint(high).truncate() / texel).round() * texel;
        let deepest = low.z.floor() - 1.0;
        let scale = size.extend(step_up(high.z - deepest + CASTER_REACH)).recip();
        let offset = Vec3::new(0.5, 0.5, 0.0) - centre.extend(deepest) * scale;
        self.lookups.push(Cascade {
            scale,
            texel: texel.max_element(),
            offset,
            ..Zeroable::zeroed()
        });

        let (twice, centred) = (Vec3::new(2.0, 2.0, 1.0), Vec3::new(1.0, 1.0, 0.0));
        let clip_from_light =
            Mat4::from_translation(offset * twice - centred) * Mat4::from_scale(scale * twice);
        self.views.push(View::new(clip_from_light * self.light_from_world, [side; 2]));
    }
}

fn in_view(lens: &Lens, light_from_world: Mat3, receivers: &[Block]) -> Vec<Seen> {
    let planes = lens.view().culling(DepthOrder::Reversed, 0.0).planes;
    let touches = |block: &&Block| {
        let reaches = |plane: &Vec4| {
            plane.dot(block.centre.extend(1.0)) + plane.truncate().abs().dot(block.half_size) >= 0.0
        };
        planes.iter().rev().all(reaches)
    };
    let spreading = light_from_world.abs();
    let seen = |block: &Block| {
        let (depth, deep) =
            (lens.forward.dot(block.centre - lens.eye), lens.forward.abs().dot(block.half_size));
        let (centre, half_size) = (light_from_world * block.centre, spreading * block.half_size);
        Seen {
            depths: [depth - deep, depth + deep],
            low: centre - half_size,
            high: centre + half_size,
        }
    };
    receivers.iter().filter(touches).map(seen).collect()
}

fn union(boxes: impl Iterator<Item = (Vec3, Vec3)>) -> (Vec3, Vec3) {
    boxes.fold((Vec3::MAX, Vec3::MIN), |(low, high), other| (low.min(other.0), high.max(other.1)))
}

fn step_up(length: f32) -> f32 {
    ((length.log2() * STEPS).ceil() / STEPS).exp2()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Camera;
    use crate::scenery::Volume;
    use crate::tests::stage::{TELEPHOTO, WIDE, stand};

    const TO_SUN: Vec3 = Vec3::new(0.48, 0.8, 0.36);

    fn fit(camera: Camera) -> (Lens, Cascades) {
        let lens = Lens::new(&camera, [1280, 720]).unwrap();
        (lens, Cascades::fit(&lens, TO_SUN, &Volume::new(&stand()).receivers(), 4, 2048))
    }

    #[test]
    fn every_seat_in_view_gets_texels_about_as_fine_as_its_pixels() {
        for camera in [WIDE, TELEPHOTO] {
            let (lens, cascades) = fit(camera);
            let inside = |view: &View, point: Vec3| {
                view.clip_from_world.project_point3(point).abs().max_element() < 0.98
            };
            let heads = stand().instances.into_iter().map(|seat| seat.position + Vec3::Y);
            let seen: Vec<_> = heads.filter(|&head| inside(&lens.view(), head)).collect();
            assert!(seen.len() > 50);
            for head in seen {
                let cascade = cascades.views.iter().position(|view| inside(view, head)).unwrap();
                let pixel = 2.0 * lens.spread.y / 720.0 * head.distance(lens.eye);
                assert!(cascades.lookups[cascade].texel < 2.0 * pixel, "{camera:?}");
            }
        }
    }

    #[test]
    fn a_moving_camera_shifts_a_cascade_by_whole_texels() {
        let shift = Vec3::new(0.137, 0.0, 0.021);
        let texels = |camera| {
            let last = *fit(camera).1.views.last().unwrap();
            last.clip_from_world.project_point3(Vec3::ZERO).truncate() * 1024.0
        };
        let moved = texels(Camera {
            eye: TELEPHOTO.eye + shift,
            target: TELEPHOTO.target + shift,
            ..TELEPHOTO
        }) - texels(TELEPHOTO);
        assert!(moved.length() > 0.5 && moved.distance(moved.round()) < 0.01, "{moved}");
    }
}
