//! The light at each time of day, and in a hall.
//!
//! Light is in units of the picture: a light of 1 makes a white surface that faces it white.

use bytemuck::Zeroable;
use glam::{Vec3, vec3};

use super::{Cascades, Frustum, QualitySettings, SkyLight, spots};
use crate::shaders::{LAMPS_FLOOD, LAMPS_OFF, LAMPS_STAGE, Lighting};
use crate::{Camera, Frame, Light};

/// Where the light that casts shadows is.
#[derive(Clone, Copy)]
enum KeyLight {
    /// In this direction.
    Sun(Vec3),
    /// Toward the first bank of floodlights from the middle of them all, and this steep. It is
    /// steeper than the bank really is, so that the stand under it leaves the field lit.
    Floodlight { slope: f32 },
    /// Over the camera's left shoulder.
    Camera,
}

#[derive(Clone, Copy)]
pub struct Sky {
    key_place: KeyLight,
    /// The way to the key light, in place of what `key_place` gives.
    to_key: Option<Vec3>,
    key: Vec3,
    /// All the floodlights together, which cast no shadows.
    flood: Vec3,
    /// Ambient light on a surface that faces up, one that faces down, and one that faces the camera.
    from_above: Vec3,
    from_below: Vec3,
    from_camera: Vec3,
    zenith: Vec3,
    horizon: Vec3,
    /// Added to the sky toward the key light.
    glow: Vec3,
    cloud: Vec3,
    /// The share of light that each metre of air scatters.
    haze: f32,
    /// See [`Frame::rain`].
    pub rain: f32,
    /// How bright lamps are, from 0 to 1.
    pub lamps: f32,
    /// What the floodlights are: one of the shaders' `LAMPS_*`.
    pub lamp_kind: u32,
    /// Whether the lights hang under the roof.
    pub is_indoors: bool,
    /// The time, for the stage's spots.
    seconds: f64,
    /// See [`CrowdFrame::row_shade`](crate::crowd::CrowdFrame::row_shade).
    pub row_shade: f32,
}

const DAY: Sky = Sky {
    key_place: KeyLight::Sun(vec3(-0.14, 0.81, 0.57)),
    to_key: None,
    key: vec3(1.85, 1.7, 1.45),
    flood: Vec3::ZERO,
    from_above: vec3(0.34, 0.42, 0.6),
    from_below: vec3(0.29, 0.26, 0.18),
    from_camera: vec3(0.33, 0.29, 0.25),
    zenith: vec3(0.09, 0.26, 0.72),
    horizon: vec3(0.5, 0.66, 0.88),
    glow: vec3(0.3, 0.25, 0.15),
    cloud: vec3(1.3, 1.28, 1.25),
    haze: 0.0001,
    rain: 0.0,
    lamps: 0.0,
    lamp_kind: LAMPS_OFF,
    is_indoors: false,
    seconds: 0.0,
    row_shade: 0.72,
};

const DUSK: Sky = Sky {
    key_place: KeyLight::Sun(vec3(-0.62, 0.3, 0.7)),
    key: vec3(1.7, 0.98, 0.46),
    flood: vec3(1.1, 1.08, 1.02),
    from_above: vec3(0.24, 0.27, 0.42),
    from_below: vec3(0.2, 0.17, 0.12),
    from_camera: vec3(0.32, 0.25, 0.19),
    zenith: vec3(0.045, 0.09, 0.28),
    horizon: vec3(0.62, 0.36, 0.3),
    glow: vec3(1.3, 0.55, 0.08),
    cloud: vec3(0.85, 0.42, 0.3),
    haze: 0.0001,
    lamps: 0.6,
    lamp_kind: LAMPS_FLOOD,
    ..DAY
};

const NIGHT: Sky = Sky {
    key_place: KeyLight::Floodlight { slope: 1.1 },
    key: vec3(1.22, 1.38, 1.6),
    flood: vec3(0.42, 0.55, 0.82),
    from_above: vec3(0.035, 0.05, 0.1),
    from_below: vec3(0.05, 0.07, 0.05),
    from_camera: vec3(0.09, 0.08, 0.075),
    zenith: vec3(0.003, 0.005, 0.016),
    horizon: vec3(0.022, 0.026, 0.05),
    glow: Vec3::ZERO,
    cloud: vec3(0.022, 0.021, 0.028),
    haze: 0.0003,
    lamps: 1.0,
    lamp_kind: LAMPS_FLOOD,
    ..DAY
};

const INDOOR: Sky = Sky {
    key_place: KeyLight::Floodlight { slope: 3.0 },
    key: vec3(0.85, 0.83, 0.78),
    flood: vec3(1.0, 0.98, 0.93),
    from_above: vec3(0.3, 0.29, 0.28),
    from_below: vec3(0.36, 0.29, 0.21),
    from_camera: vec3(0.3, 0.26, 0.22),
    is_indoors: true,
    ..NIGHT
};

/// The key is the wash from the stage, and takes its colour from the first spot.
const SHOW: Sky = Sky {
    key_place: KeyLight::Floodlight { slope: 0.45 },
    key: Vec3::splat(0.55),
    flood: Vec3::splat(1.5),
    from_above: vec3(0.035, 0.035, 0.075),
    from_below: vec3(0.03, 0.022, 0.045),
    from_camera: vec3(0.06, 0.045, 0.07),
    haze: 0.002,
    lamp_kind: LAMPS_STAGE,
    ..INDOOR
};

const STUDIO: Sky = Sky {
    key_place: KeyLight::Camera,
    key: vec3(0.95, 0.92, 0.87),
    from_above: vec3(0.52, 0.54, 0.57),
    from_below: vec3(0.3, 0.29, 0.28),
    from_camera: Vec3::splat(0.15),
    horizon: vec3(0.3, 0.32, 0.35),
    haze: 0.0,
    row_shade: 0.0,
    ..DAY
};

impl Sky {
    pub fn of(frame: &Frame, map: Option<&SkyLight>) -> Self {
        let seconds = frame.seconds;
        let mut sky = match frame.light {
            Light::Day => DAY,
            Light::Dusk => DUSK,
            Light::Night => NIGHT,
            Light::Studio => STUDIO,
            Light::Indoor => INDOOR,
            Light::Show => Self { key: SHOW.key * spots::wash(seconds), seconds, ..SHOW },
        };
        sky.to_key = frame.sun;
        if frame.rain > 0.0 && !sky.is_indoors && !matches!(sky.key_place, KeyLight::Camera) {
            sky = sky.overcast(frame.rain);
        }
        map.map_or(sky, |map| sky.under(map))
    }

    /// Cloud spreads some of the sun's light over a grey sky, and the floodlights make up for the rest.
    fn overcast(self, rain: f32) -> Self {
        const CLOUD: Vec3 = vec3(0.9, 0.98, 1.1);
        let grey =
            |light: Vec3, share: f32| light.lerp(CLOUD * light.dot(Vec3::splat(share / 3.0)), rain);
        let sun = if matches!(self.key_place, KeyLight::Sun(_)) { 1.0 - 0.88 * rain } else { 1.0 };
        Self {
            key: self.key * sun,
            flood: self.flood.max(Vec3::splat(0.6 * rain)),
            from_above: grey(self.from_above, 0.85),
            from_below: grey(self.from_below, 0.4),
            from_camera: grey(self.from_camera, 0.55),
            zenith: grey(self.horizon, 0.3).lerp(self.zenith, 1.0 - rain),
            horizon: grey(self.horizon, 0.45),
            glow: self.glow * (1.0 - rain),
            cloud: grey(self.cloud, 0.34),
            haze: self.haze + 0.0004 * rain,
            lamps: self.lamps.max(rain),
            lamp_kind: LAMPS_FLOOD,
            rain,
            ..self
        }
    }

    /// The map takes the place of the sky, the sun and the fill light. The lamps stay.
    fn under(self, map: &SkyLight) -> Self {
        let (key_place, key) = match (map.sun, self.key_place) {
            (Some((direction, light)), _) => (KeyLight::Sun(direction), light),
            (None, KeyLight::Sun(_)) if self.to_key.is_none() => (self.key_place, Vec3::ZERO),
            (None, _) => (self.key_place, self.key),
        };
        Self {
            key_place,
            key,
            from_above: map.from_above,
            from_below: map.from_below,
            from_camera: Vec3::ZERO,
            zenith: map.horizon,
            horizon: map.horizon,
            glow: Vec3::ZERO,
            ..self
        }
    }

    pub fn toward_key(&self, frustum: &Frustum, floodlights: &[Vec3]) -> Vec3 {
        match self.to_key.map_or(self.key_place, KeyLight::Sun) {
            KeyLight::Sun(direction) => direction,
            KeyLight::Floodlight { slope } => {
                let bank = floodlights.first().map_or(Vec3::X, |bank| *bank - middle(floodlights));
                bank.with_y(0.0).normalize_or(Vec3::X) + Vec3::Y * slope
            }
            KeyLight::Camera => -frustum.forward - 0.55 * frustum.right - 0.7 * frustum.down,
        }
        .normalize()
    }

    /// All of the uniforms but the volume's.
    pub fn uniforms(
        &self,
        frustum: &Frustum,
        cascades: &Cascades,
        floodlights: &[Vec3],
        quality: &QualitySettings,
    ) -> Lighting {
        let pool_centre = middle(floodlights);
        let radius = floodlights
            .iter()
            .map(|bank| (*bank - pool_centre).with_y(0.0).length())
            .reduce(f32::max);
        let mut lighting = Lighting {
            light_from_world: cascades.light_from_world,
            cascade_count: cascades.lookups.len() as u32,
            to_key: cascades.light_from_world.row(2).truncate(),
            eye: frustum.eye,
            near: Camera::NEAR,
            forward: frustum.middle,
            right: frustum.right * frustum.spread.x,
            down: frustum.down * frustum.spread.y,
            pixel: 2.0 * frustum.spread.y / frustum.size[1] as f32,
            size: frustum.view().pixels(),
            pixel_in_clip: 2.0 / frustum.view().pixels(),
            shadow_taps: quality.shadow_taps,
            occlusion_taps: quality.occlusion_taps,
            shadow_error: quality.shadow_error,
            key: self.key,
            flood: self.flood,
            from_above: self.from_above,
            from_below: self.from_below,
            from_camera: self.from_camera,
            zenith: self.zenith,
            horizon: self.horizon,
            glow: self.glow,
            cloud: self.cloud,
            haze: self.haze,
            rain: self.rain,
            key_is_flood: f32::from(matches!(self.key_place, KeyLight::Floodlight { .. })),
            is_indoors: self.is_indoors.into(),
            pool_centre,
            pool_radius: radius.filter(|radius| *radius > 1.0).unwrap_or(f32::MAX),
            plain: f32::from(matches!(self.key_place, KeyLight::Camera)),
            ..Zeroable::zeroed()
        };
        lighting.cascades[..cascades.lookups.len()].copy_from_slice(&cascades.lookups);
        for (slot, bank) in
            lighting.floodlights.iter_mut().zip(floodlights).filter(|_| self.lamps > 0.0)
        {
            *slot = bank.extend(1.0);
            lighting.floodlight_count += 1;
        }
        if self.lamp_kind == LAMPS_STAGE {
            let floor = (pool_centre.with_y(0.0), radius.unwrap_or_default());
            for (number, (slot, bank)) in lighting.spots.iter_mut().zip(floodlights).enumerate() {
                slot.aim = (spots::target(number, self.seconds, floor) - *bank).normalize_or_zero();
                slot.color = self.flood * spots::colour(number, self.seconds);
            }
        }
        lighting
    }
}

fn middle(floodlights: &[Vec3]) -> Vec3 {
    floodlights.iter().sum::<Vec3>() / floodlights.len().max(1) as f32
}
