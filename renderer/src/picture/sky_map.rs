//! A photograph of the sky, and the light that it gives: a sun, and spherical harmonics for the rest.
//!
//! Ramamoorthi and Hanrahan, "An Efficient Representation for Irradiance Environment Maps", 2001.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3, vec3};

use crate::error::{Error, require};
use crate::shaders::SKY_TERMS;

/// The widest map that is drawn, which is all that Vulkan promises, and the widest that is analysed.
const WIDEST_DRAWN: u32 = 4096;
const WIDEST_ANALYSED: u32 = 512;
/// A sun is looked for within this many radians of the brightest texel over the horizon.
const SUN_RADIUS: f32 = 0.1;
/// It is the light there that is over this many times the mean of the rest of the sky,
const SUN_CONTRAST: f32 = 4.0;
/// if that is at least this share of the light that the rest gives level ground.
const FAINTEST_SUN: f32 = 0.05;
/// What is within this sine of the horizon, and above it, gives the haze its colour.
const HORIZON: f32 = 0.25;
const LUMINANCE: Vec3 = vec3(0.2126, 0.7152, 0.0722);
const BRIGHTEST: f32 = 1e12;

/// An equirectangular picture of all directions, in linear light.
///
/// The top row is straight up. The middle faces +X, and a quarter of the width to its right faces +Z,
/// as in Blender. An even sky of 1 makes a white surface in the open 1.
#[derive(Clone, Debug, PartialEq)]
pub struct SkyMap {
    size: [u32; 2],
    texels: Vec<Vec3>,
    yaw: f32,
}

/// The light of a [`SkyMap`].
pub struct SkyLight {
    /// The way to it, and its light.
    pub sun: Option<(Vec3, Vec3)>,
    /// On a surface that faces up, and on one that faces down. Neither counts the sun.
    pub from_above: Vec3,
    pub from_below: Vec3,
    pub horizon: Vec3,
    /// Factors on [`terms`], which give what a blend of those two leaves out.
    pub rest: [Vec3; SKY_TERMS as usize],
    pub yaw: f32,
}

impl SkyMap {
    /// From its width and height, and its rows from the top. Light that is negative or is no number
    /// counts as none, and what is infinite as the brightest of the rest. A map over 4,096 texels wide is shrunk.
    pub fn new([width, height]: [u32; 2], mut texels: Vec<Vec3>) -> Result<Self, Error> {
        require!(
            height > 0 && u64::from(width).abs_diff(2 * u64::from(height)) <= 1,
            "it is {width}x{height}, and an equirectangular sky is twice as wide as it is high"
        );
        require!(
            texels.len() as u64 == u64::from(width) * u64::from(height),
            "a sky of {width}x{height} cannot have {} texels",
            texels.len()
        );
        let lights = texels.iter().flat_map(Vec3::to_array).filter(|light| light.is_finite());
        let brightest = lights.fold(0.0, f32::max).min(BRIGHTEST);
        let sound = |light: f32| if light > 0.0 { light.min(brightest) } else { 0.0 };
        texels.iter_mut().for_each(|texel| *texel = texel.map(sound));
        Ok(Self { size: [width, height], texels, yaw: 0.0 }.shrunk(WIDEST_DRAWN))
    }

    /// The same, turned about +Y by this many radians more, from +Z toward +X.
    pub fn turned(self, yaw: f32) -> Self {
        Self { yaw: self.yaw + if yaw.is_finite() { yaw } else { 0.0 }, ..self }
    }

    /// The way to its sun, if it has one that would cast shadows.
    pub fn sun(&self) -> Option<Vec3> {
        self.light().sun.map(|(direction, _)| direction)
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Half floats, and the factor that makes them light again.
    pub(crate) fn halves(&self) -> (Vec<[u16; 4]>, f32) {
        // The geometric mean, which a sun hardly moves.
        let lit = self.texels.iter().map(|it| it.max_element()).filter(|&it| it > 0.0);
        let stops = lit.clone().map(|it| f64::from(it.log2())).sum::<f64>();
        let scale = ((stops / lit.count().max(1) as f64).exp2() as f32).max(1e-12);
        let texel = |light: &Vec3| (*light / scale).extend(1.0).to_array().map(half);
        (self.texels.iter().map(texel).collect(), scale)
    }

    pub(crate) fn light(&self) -> SkyLight {
        let map = self.shrunk(WIDEST_ANALYSED);
        let mut patches = Vec::from_iter(map.patches());
        let sun = take_sun(&mut patches, SUN_RADIUS.max(1.5 * PI / map.size[1] as f32));

        // Each term's squared norm, times its band's share of a cosine lobe.
        let weights = [4.0, 8.0, 8.0, 8.0, 15.0, 15.0, 15.0, 1.25, 3.75].map(|it| it / (16.0 * PI));
        let mut rest = [Vec3::ZERO; _];
        for row in patches.chunks(map.size[0] as usize) {
            for (at, sum) in rest.iter_mut().enumerate() {
                let share = |it: &Patch| it.light * it.area * terms(it.direction)[at];
                *sum += row.iter().map(share).sum::<Vec3>() * weights[at];
            }
        }
        let [from_above, from_below] = [Vec3::Y, Vec3::NEG_Y].map(|normal| {
            let parts = rest.iter().zip(terms(normal)).map(|(factor, term)| *factor * term);
            parts.sum::<Vec3>().max(Vec3::ZERO)
        });
        rest[0] -= (from_above + from_below) / 2.0;
        rest[2] -= (from_above - from_below) / 2.0;
        let horizon = mean(patches.iter().filter(|it| (0.0..HORIZON).contains(&it.direction.y)));
        SkyLight { sun, from_above, from_below, horizon, rest, yaw: self.yaw }
    }

    fn patches(&self) -> impl Iterator<Item = Patch> {
        let ([width, height], turn) = (self.size, Quat::from_rotation_y(self.yaw));
        (0..).zip(&self.texels).map(move |(at, &light): (u32, _)| {
            let [x, y] = [at % width, at / width].map(|it| it as f32);
            let around = ((x + 0.5) / width as f32 - 0.5) * TAU;
            let [top, down, bottom] = [0.0, 0.5, 1.0].map(|it| (y + it) / height as f32 * PI);
            let direction = vec3(around.cos() * down.sin(), down.cos(), around.sin() * down.sin());
            let area = (top.cos() - bottom.cos()) * TAU / width as f32;
            Patch { direction: turn * direction, area, light }
        })
    }

    /// Each texel is the mean of those whose middles it covers, so a small sun keeps its power.
    fn shrunk(&self, widest: u32) -> Self {
        let [width, height] = self.size;
        if width <= widest {
            return self.clone();
        }
        let size = [widest, widest / 2];
        let mut sums = vec![Vec3::ZERO; (size[0] * size[1]) as usize];
        let cell = |at: usize, from: u32, to: u32| (2 * at + 1) * to as usize / (2 * from as usize);
        let mut counts = vec![0.0; sums.len()];
        for (y, row) in self.texels.chunks(width as usize).enumerate() {
            let first = cell(y, height, size[1]) * size[0] as usize;
            for (x, texel) in row.iter().enumerate() {
                let at = first + cell(x, width, size[0]);
                (sums[at], counts[at]) = (sums[at] + texel, counts[at] + 1.0);
            }
        }
        let texels =
            sums.into_iter().zip(counts).map(|(sum, count): (_, f32)| sum / count.max(1.0));
        Self { size, texels: texels.collect(), yaw: self.yaw }
    }
}

/// A texel, with its solid angle.
struct Patch {
    direction: Vec3,
    area: f32,
    light: Vec3,
}

/// The first three bands of spherical harmonics, unscaled. `with_sky_map` has them in this order.
fn terms(Vec3 { x, y, z }: Vec3) -> [f32; SKY_TERMS as usize] {
    [1.0, x, y, z, x * y, y * z, x * z, 3.0 * y * y - 1.0, x * x - z * z]
}

fn mean<'a>(patches: impl Iterator<Item = &'a Patch>) -> Vec3 {
    let sum = patches.map(|it| (it.light.extend(1.0) * it.area).as_dvec4()).sum::<glam::DVec4>();
    (sum.truncate() / sum.w.max(1e-12)).as_vec3()
}

/// Takes the sun's light out of the patches, and returns the way to it and that light.
fn take_sun(patches: &mut [Patch], radius: f32) -> Option<(Vec3, Vec3)> {
    let brightness = |patch: &Patch| patch.light.dot(LUMINANCE);
    let sky = patches.iter().filter(|patch| patch.direction.y > 0.0);
    let peak = sky.clone().max_by(|a, b| brightness(a).total_cmp(&brightness(b)))?.direction;
    let is_near = |patch: &Patch| patch.direction.dot(peak) >= radius.cos();
    let usual = mean(sky.filter(|patch| !is_near(patch))).dot(LUMINANCE);
    let excess = |it: &Patch| it.light * (1.0 - SUN_CONTRAST * usual / brightness(it)).max(0.0);

    let (mut direction, mut light) = (Vec3::ZERO, Vec3::ZERO);
    for patch in patches.iter().filter(|patch| is_near(patch)) {
        light += excess(patch) * patch.area / PI;
        direction += patch.direction * excess(patch).dot(LUMINANCE) * patch.area;
    }
    let is_bright = light.dot(LUMINANCE) > FAINTEST_SUN * usual;
    let direction = direction.try_normalize().filter(|_| is_bright)?;
    patches.iter_mut().filter(|it| is_near(it)).for_each(|it| it.light -= excess(it));
    Some((direction, light))
}

/// The nearest half float to a number that is not negative. The very small become 0.
fn half(number: f32) -> u16 {
    const EXPONENT_GAP: u32 = (127 - 15) << 10;
    ((number.min(65_504.0).to_bits() + 0x1000) >> 13).saturating_sub(EXPONENT_GAP) as u16
}

#[cfg(test)]
mod tests {
    use super::*;

    fn painted(width: u32, light: impl Fn(Vec3) -> Vec3) -> SkyMap {
        let size = [width, width / 2];
        let blank = SkyMap::new(size, vec![Vec3::ZERO; (width * width / 2) as usize]).unwrap();
        SkyMap::new(size, blank.patches().map(|it| light(it.direction)).collect()).unwrap()
    }

    fn ambient(light: &SkyLight, normal: Vec3) -> Vec3 {
        let rest = light.rest.iter().zip(terms(normal)).map(|(factor, term)| *factor * term);
        light.from_below.lerp(light.from_above, 0.5 + 0.5 * normal.y) + rest.sum::<Vec3>()
    }

    #[test]
    fn ambient_light_is_the_cosine_weighted_sum_of_the_map() {
        let map = painted(64, |to| vec3(1.0, 2.0 * to.x.max(0.0), (to.y + to.z).max(0.0).powi(2)));
        let light = map.light();
        assert!(light.sun.is_none());
        for normal in [Vec3::Y, Vec3::NEG_X, vec3(0.6, 0.0, 0.8), vec3(0.48, -0.6, -0.64)] {
            let share = |it: Patch| it.light * it.area * it.direction.dot(normal).max(0.0) / PI;
            let (exact, ours) = (map.patches().map(share).sum(), ambient(&light, normal));
            assert!(ours.abs_diff_eq(exact, 0.03), "{ours} against {exact}");
        }
    }

    #[test]
    fn one_texel_that_overflowed_or_is_vast_leaves_the_rest_of_the_sky() {
        for bright in [f32::INFINITY, 1e11] {
            let mut texels = vec![Vec3::splat(0.5); 2048];
            (texels[600], texels[601]) = (Vec3::splat(bright), Vec3::NAN);
            let map = SkyMap::new([64, 32], texels).unwrap();
            let (halves, scale) = map.halves();
            assert!(halves[0][0] == half(0.5 / scale) && (0.45..0.55).contains(&scale), "{scale}");
            assert_eq!(map.sun().is_some(), bright.is_finite());
        }
    }

    #[test]
    fn a_sun_is_found_with_its_power_and_turns_with_the_map() {
        let (to_sun, radius) = (vec3(0.0, 0.6, 0.8), 0.03f32);
        let light =
            |to: Vec3| Vec3::splat(if to.dot(to_sun) > radius.cos() { 2000.0 } else { 0.3 });
        let light = painted(1024, light).turned(PI / 2.0).light();
        let (direction, power) = light.sun.unwrap();
        assert!(direction.abs_diff_eq(vec3(0.8, 0.6, 0.0), 0.003), "{direction}");
        assert!((power.x / (2000.0 * radius * radius) - 1.0).abs() < 0.05, "{power}");
        assert!(light.from_above.abs_diff_eq(Vec3::splat(0.3), 0.01), "{}", light.from_above);
    }
}
