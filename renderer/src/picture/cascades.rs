//! Fits the shadow cascades to what the camera sees.
//!
//! A telephoto's view is a long thin spike with nothing in most of it, so fixed splits would waste
//! the maps. The view is cut into thin slices, each boxed around the surfaces in it, and the slices
//! are dealt into the cascades so that the worst ratio of texel to pixel is least. Sizes move in
//! steps and boxes by whole texels, so shadows keep still while the camera moves.

use bytemuck::Zeroable;
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

use super::Frustum;
use crate::Camera;
use crate::scenery::Block;
use crate::shaders::{CASCADE_RIM, Cascade};
use crate::view::{DepthOrder, View};

/// How far toward the light a caster can be, in metres.
const CASTER_REACH: f32 = 400.0;
/// The first slice takes all that is nearer than this share of the view's depth.
const FIRST_SLICE_SHARE: f32 = 1.0 / 24.0;
/// How many slices there are to each doubling of depth.
const SLICES_PER_OCTAVE: f32 = 8.0;
/// How many sizes a cascade can have in each doubling.
const SIZES_PER_OCTAVE: f32 = 4.0;
/// Texels need be no finer than this many pixels.
const FINEST_TEXEL: f32 = 0.8;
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

/// A box in light space around the surfaces between two depths of the view.
#[derive(Clone, Copy)]
struct Slice {
    depths: [f32; 2],
    low: Vec3,
    high: Vec3,
}

impl Slice {
    fn empty(depths: [f32; 2]) -> Self {
        Self { depths, low: Vec3::MAX, high: Vec3::MIN }
    }

    fn with(self, low: Vec3, high: Vec3) -> Self {
        Self { low: self.low.min(low), high: self.high.max(high), ..self }
    }

    /// Its width over its distance, which is in proportion to its texels' size in pixels.
    fn lod_error_scale(&self) -> f32 {
        (self.high - self.low).truncate().max_element() / self.depths[1]
    }
}

impl Cascades {
    pub fn fit<'a>(
        frustum: &Frustum,
        to_light: Vec3,
        receivers: impl IntoIterator<Item = &'a Block>,
        count: u32,
        side: u32,
    ) -> Self {
        // The maps' axes do not follow the camera, or their texels would turn with it.
        let across = Vec3::Z.cross(to_light).normalize_or(Vec3::X);
        let rotation = Mat3::from_cols(across, to_light.cross(across), to_light).transpose();
        let mut cascades = Self {
            light_from_world: Mat4::from_mat3(rotation),
            views: Vec::new(),
            lookups: Vec::new(),
            border: CASCADE_RIM + FILTER_TEXELS / side as f32,
        };

        let slices = slices(frustum, rotation, &in_view(frustum, rotation, receivers));
        let finest = FINEST_TEXEL * side as f32 * 2.0 * frustum.spread.y / frustum.size[1] as f32;
        let allowances = std::iter::successors(Some(finest), |allowance| Some(allowance * 1.1));
        let mut dealings =
            allowances.take_while(|it| it.is_finite()).map(|allowance| deal(&slices, allowance));
        let deepest = slices.iter().map(|slice| slice.low.z).fold(f32::MAX, f32::min);
        for slice in dealings.find(|dealt| dealt.len() <= count as usize).unwrap_or_default() {
            // With one far plane for all, a caster need only be in the first cascade that holds it.
            cascades.add(slice.low.with_z(deepest), slice.high, side);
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

fn in_view<'a>(
    frustum: &Frustum,
    light_from_world: Mat3,
    receivers: impl IntoIterator<Item = &'a Block>,
) -> Vec<Slice> {
    let planes = frustum.view().culling(DepthOrder::Reversed, 0.0).planes;
    let touches = |block: &&Block| {
        let reaches = |plane: &Vec4| {
            plane.dot(block.centre.extend(1.0)) + plane.truncate().abs().dot(block.half_size) >= 0.0
        };
        planes.iter().rev().all(reaches)
    };
    let spreading = light_from_world.abs();
    let seen = |block: &Block| {
        let (depth, deep) = (
            frustum.forward.dot(block.centre - frustum.eye),
            frustum.forward.abs().dot(block.half_size),
        );
        let (centre, half_size) = (light_from_world * block.centre, spreading * block.half_size);
        Slice {
            depths: [depth - deep, depth + deep],
            low: centre - half_size,
            high: centre + half_size,
        }
    };
    receivers.into_iter().filter(touches).map(seen).collect()
}

/// The slices that hold some of these blocks, nearest first.
fn slices(frustum: &Frustum, light_from_world: Mat3, blocks: &[Slice]) -> Vec<Slice> {
    let number = |depth: f32| (depth.max(Camera::NEAR).log2() * SLICES_PER_OCTAVE).ceil() as i32;
    let end_of = |number: i32| (number as f32 / SLICES_PER_OCTAVE).exp2();
    let far = blocks.iter().map(|block| block.depths[1]).fold(1.0, f32::max);
    let first = number(far * FIRST_SLICE_SHARE);
    let slice =
        |at| Slice::empty([if at == first { Camera::NEAR } else { end_of(at - 1) }, end_of(at)]);
    let mut slices: Vec<_> = (first..=number(far)).map(slice).collect();
    for block in blocks {
        let [from, to] = block.depths.map(|depth| (number(depth) - first).max(0) as usize);
        slices[from..=to].iter_mut().for_each(|slice| *slice = slice.with(block.low, block.high));
    }
    slices.retain_mut(|slice| {
        let corners = slice.depths.into_iter().flat_map(|depth| frustum.corners(depth));
        let view = corners
            .map(|corner| light_from_world * corner)
            .fold(Slice::empty(slice.depths), |view, at| view.with(at, at));
        (slice.low, slice.high) = (slice.low.max(view.low), slice.high.min(view.high));
        slice.low.cmplt(slice.high).all()
    });
    slices
}

/// Joins each slice to the one before, for as long as that stays within the allowance.
fn deal(slices: &[Slice], allowance: f32) -> Vec<Slice> {
    let mut dealt: Vec<Slice> = Vec::new();
    for slice in slices {
        match dealt.last_mut() {
            Some(last) if last.with(slice.low, slice.high).lod_error_scale() <= allowance => {
                *last = last.with(slice.low, slice.high)
            }
            _ => dealt.push(*slice),
        }
    }
    dealt
}

fn step_up(length: f32) -> f32 {
    ((length.log2() * SIZES_PER_OCTAVE).ceil() / SIZES_PER_OCTAVE).exp2()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Camera;
    use crate::scenery::VisibilityGrid;
    use crate::tests::stage::{TELEPHOTO, WIDE, stand};

    const TO_SUN: Vec3 = Vec3::new(0.48, 0.8, 0.36);

    fn fit(camera: Camera) -> (Frustum, Cascades) {
        let frustum = Frustum::new(&camera, [1280, 720]).unwrap();
        (
            frustum,
            Cascades::fit(&frustum, TO_SUN, &VisibilityGrid::new(&stand()).receivers(), 4, 2048),
        )
    }

    #[test]
    fn every_seat_in_view_gets_texels_about_as_fine_as_its_pixels() {
        for camera in [WIDE, TELEPHOTO] {
            let (frustum, cascades) = fit(camera);
            let inside = |view: &View, point: Vec3| {
                view.clip_from_world.project_point3(point).abs().max_element() < 0.98
            };
            let heads = stand().instances.into_iter().map(|seat| seat.position + Vec3::Y);
            let seen: Vec<_> = heads.filter(|&head| inside(&frustum.view(), head)).collect();
            assert!(seen.len() > 50);
            for head in seen {
                let cascade = cascades.views.iter().position(|view| inside(view, head)).unwrap();
                let pixel = 2.0 * frustum.spread.y / 720.0 * head.distance(frustum.eye);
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
        let moved = Camera::new(TELEPHOTO.eye + shift, TELEPHOTO.target + shift, TELEPHOTO.fov);
        let moved = texels(moved) - texels(TELEPHOTO);
        assert!(moved.length() > 0.5 && moved.distance(moved.round()) < 0.01, "{moved}");
    }
}
