//! The passes over the picture that only some frames have. Each pipeline and image is made for the
//! first frame that needs it, so other frames pay nothing.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use ash::vk;
use bytemuck::Zeroable;

use super::screen::{LIT_FORMAT, PICTURE_FORMAT, cover, write_uniforms};
use super::{Frustum, Sky, SkyLight, SkyMap, Targets};
use crate::crowd::DepthOrder;
use crate::error::Result;
use crate::shaders::{self, COLUMN, LineRow, Photo, Sample};
use crate::vulkan::{
    Buffer, Commands, DescriptorSet, Device, Heap, Image, ImageShape, ImageState, Load, Pipeline,
    Raster, Resource,
};
use crate::{Frame, Line};

/// The rain repeats after this long.
const RAIN_SECONDS: f64 = 64.0;
const FILM_FORMAT: vk::Format = vk::Format::R32G32B32A32_SFLOAT;
/// The approximate blur reaches no farther than the picture's height over this.
const BLUR_TILES_DOWN: u32 = 45;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Effect {
    /// In place of the light pass, for this [`Sky::lamp_kind`].
    GradedLight(u32),
    /// For the same.
    Lines(u32),
    LineHoldouts,
    ContactShadows,
    /// On the finished picture, or on a sample for the film.
    Rain,
    RainOnFilm,
    MeasureBlur,
    Defocus,
    Smear,
    /// In place of the resolve.
    Film,
    Measure,
}

impl Effect {
    /// The name of its pass.
    pub fn name(self) -> &'static str {
        match self {
            Self::GradedLight(_) => "light",
            Self::Lines(_) | Self::LineHoldouts => "lines",
            Self::ContactShadows => "contact_shadows",
            Self::MeasureBlur | Self::Defocus | Self::Smear => "blur",
            Self::Rain | Self::RainOnFilm => "rain",
            Self::Film => "film",
            Self::Measure => "measure",
        }
    }

    /// Whether it follows the resolve.
    pub fn is_on_the_picture(self) -> bool {
        self == Self::Rain
    }

    fn pipeline(self, device: &Device) -> Result<Pipeline> {
        let blended = |vertex, fragment, format, holds_out| {
            let raster =
                Raster { colors: &[format], coat: Some(0.0), holds_out, ..Raster::default() };
            Pipeline::graphics(device, vertex, Some(fragment), &raster)
        };
        let lines =
            |fragment, holds_out| blended(&shaders::LINE_CORNER, fragment, LIT_FORMAT, holds_out);
        let rain = |fragment, format| blended(&shaders::WHOLE_PICTURE, fragment, format, false);
        let shader = match self {
            Self::ContactShadows => {
                return blended(
                    &shaders::CONTACT_CORNER,
                    &shaders::CONTACT_SHADOW,
                    LIT_FORMAT,
                    false,
                );
            }
            Self::Rain => return rain(&shaders::RAIN_ON_PICTURE, PICTURE_FORMAT),
            Self::RainOnFilm => return rain(&shaders::RAIN_ON_FILM, LIT_FORMAT),
            Self::Lines(shaders::LAMPS_OFF) => return lines(&shaders::LINE_LIT, false),
            Self::Lines(shaders::LAMPS_FLOOD) => return lines(&shaders::LINE_FLOODLIT, false),
            Self::Lines(_) => return lines(&shaders::LINE_STAGED, false),
            Self::LineHoldouts => return lines(&shaders::LINE_HOLDOUT, true),
            Self::GradedLight(shaders::LAMPS_OFF) => &shaders::LIGHT_GRADED,
            Self::GradedLight(shaders::LAMPS_FLOOD) => &shaders::LIGHT_GRADED_FLOODLIT,
            Self::GradedLight(_) => &shaders::LIGHT_GRADED_STAGED,
            Self::MeasureBlur => &shaders::MEASURE_BLUR,
            Self::Defocus => &shaders::DEFOCUS,
            Self::Smear => &shaders::SMEAR,
            Self::Film => &shaders::EXPOSE_FILM,
            Self::Measure => &shaders::MEASURE_PIXELS,
        };
        Pipeline::compute(device, shader)
    }
}

pub struct Effects {
    pipelines: HashMap<Effect, Pipeline>,
    sets: HashMap<Effect, DescriptorSet>,
    /// What each effect writes, if that is not the lit picture.
    images: HashMap<Effect, Image>,
    uniforms: Buffer,
    lines: Buffer,
    line_rows: Vec<LineRow>,
    /// Whether any is in the view of the frame that is being recorded.
    shows_lines: bool,
    /// How many records that frame has.
    people: u32,
    /// Black where there is no map.
    sky_texture: Image,
    /// With the factor on the texture.
    sky: Option<(SkyLight, f32)>,
}

impl Effects {
    pub fn new(device: &Device, lines: &[Line]) -> Result<Self> {
        let rows = Vec::from_iter(lines.iter().map(|line| {
            let ([start, end], [red, green, blue]) = (line.ends, line.colour);
            let color_painted = u32::from_le_bytes([red, green, blue, line.is_painted.into()]);
            LineRow { start, half_width: line.width / 2.0, end, color_painted }
        }));
        Ok(Self {
            pipelines: HashMap::new(),
            sets: HashMap::new(),
            images: HashMap::new(),
            uniforms: Buffer::of::<Photo>(device, "photo", 1u32, Heap::UNIFORM)?,
            lines: Buffer::with(device, "lines", &rows, Heap::TABLE)?,
            line_rows: rows,
            shows_lines: false,
            people: 0,
            sky_texture: sky_texture(device, [1, 1], &[[0; 4]])?,
            sky: None,
        })
    }

    /// The device is idle.
    pub fn set_sky(&mut self, device: &Device, map: Option<&SkyMap>) -> Result<()> {
        let (texels, scale) = map.map_or((vec![[0; 4]], 0.0), SkyMap::halves);
        self.sky_texture = sky_texture(device, map.map_or([1, 1], SkyMap::size), &texels)?;
        self.sky = map.map(|map| (map.light(), scale));
        self.sets.clear();
        Ok(())
    }

    pub fn sky_light(&self) -> Option<&SkyLight> {
        self.sky.as_ref().map(|(light, _)| light)
    }

    /// Drops all that was made for the picture's size. The device is idle.
    pub fn forget_targets(&mut self) {
        self.sets.clear();
        self.images.clear();
    }

    /// What an effect has written.
    pub fn image(&self, effect: Effect) -> &Image {
        &self.images[&effect]
    }

    /// The effects of each of a frame's samples, in order.
    pub fn wanted(&self, frame: &Frame, sky: &Sky) -> Vec<Effect> {
        let is_film = frame.uses_film();
        let is_graded = is_film || frame.exposure != 0.0 || !frame.haze || self.sky.is_some();
        let is_blurred = !is_film && frame.lens.blurs();
        let lines = if frame.plate { Effect::LineHoldouts } else { Effect::Lines(sky.lamp_kind) };
        let effects = [
            (Effect::GradedLight(sky.lamp_kind), is_graded),
            (lines, !self.line_rows.is_empty()),
            (Effect::ContactShadows, frame.shows_people && !frame.plate),
            (Effect::MeasureBlur, is_blurred),
            (Effect::Defocus, is_blurred),
            (Effect::Smear, is_blurred),
            (
                if is_film { Effect::RainOnFilm } else { Effect::Rain },
                sky.rain > 0.0 && !frame.plate,
            ),
            (Effect::Film, is_film),
        ];
        effects.into_iter().filter_map(|(effect, is_on)| is_on.then_some(effect)).collect()
    }

    /// Makes whatever these effects lack. `shared` is what the screen's own passes bind.
    pub fn make_ready(
        &mut self,
        device: &Device,
        effects: &[Effect],
        targets: &Targets,
        shared: &[(&str, Resource)],
    ) -> Result<()> {
        let size = targets.picture.size();
        for &effect in effects {
            if self.sets.contains_key(&effect) {
                continue;
            }
            let tiles = size.map(|side| side.div_ceil(blur_tile(size)));
            let image = match effect {
                _ if self.images.contains_key(&effect) => None,
                Effect::MeasureBlur => Some(("blur tiles", tiles, LIT_FORMAT)),
                Effect::Defocus => Some(("defocused sample", size, LIT_FORMAT)),
                Effect::Film => Some(("film", size, FILM_FORMAT)),
                Effect::Measure => Some(("measurements", size, FILM_FORMAT)),
                _ => None,
            };
            if let Some((name, size, format)) = image {
                self.images.insert(effect, Image::storage(device, name, size, format)?);
            }
            if let Entry::Vacant(entry) = self.pipelines.entry(effect) {
                entry.insert(effect.pipeline(device)?);
            }
            let [source, written] = self.ends(effect, targets).map(Resource::Image);
            let mut own = vec![
                ("photo", Resource::Buffer(&self.uniforms)),
                ("lines", Resource::Buffer(&self.lines)),
                ("sky_map", Resource::Image(&self.sky_texture)),
                ("source", source),
            ];
            own.extend(["blurred", "film", "measurements"].map(|name| (name, written)));
            own.extend(
                self.images.get(&Effect::MeasureBlur).map(|it| ("tiles", Resource::Image(it))),
            );
            let set = self.pipelines[&effect].bind(&[&own, shared].concat())?;
            self.sets.insert(effect, set);
        }
        Ok(())
    }

    pub fn begin(&mut self, commands: &Commands, frame: &Frame, frustum: &Frustum, people: u32) {
        self.people = people;
        let planes = frustum.view().culling(DepthOrder::Reversed, 0.0).planes;
        self.shows_lines = self.line_rows.iter().any(|line| {
            let ends = [line.start, line.end].map(|end| end.extend(1.0));
            planes.iter().all(|plane| ends.iter().any(|end| plane.dot(*end) >= -line.half_width))
        });
        let mut photo = Photo {
            clip_from_world: frustum.view().clip_from_world,
            gain: frame.exposure.exp2(),
            air: frame.haze.into(),
            // Light is averaged before the curve where it blurs, so that highlights stay bright.
            is_linear: (frame.linear || frame.has_exact_lens()).into(),
            is_film: frame.uses_film().into(),
            is_plate: frame.plate.into(),
            defocus: frame.lens.aperture * frustum.size[1] as f32 / (4.0 * frustum.spread.y),
            focus: frame.lens.focus.recip(),
            shutter: frame.lens.shutter,
            seconds: frame.seconds.rem_euclid(RAIN_SECONDS) as f32,
            blur_tile: blur_tile(frustum.size),
            ..Zeroable::zeroed()
        };
        if let Some((light, scale)) = &self.sky {
            photo.sky_light = light.rest.map(|factor| factor.extend(0.0));
            (photo.sky_yaw, photo.sky_scale) = (light.yaw, *scale);
        }
        write_uniforms(commands, &self.uniforms, photo);
    }

    /// Records an effect that is ready.
    pub fn record(&self, commands: &Commands, effect: Effect, targets: &Targets, sample: &Sample) {
        let pass @ (pipeline, set) = (&self.pipelines[&effect], &self.sets[&effect]);
        let [source, written] = self.ends(effect, targets);
        let read = |image| commands.transition(&[(image, ImageState::Sampled)]);
        let blend = |vertices: u32| {
            commands.render(&[(written, Load::Keep)], None, || {
                commands.bind(pipeline, set);
                commands.push(pipeline, sample);
                commands.draw(vertices);
            })
        };
        match effect {
            Effect::GradedLight(_) => cover(commands, &[written], pass, sample, COLUMN),
            Effect::Lines(_) | Effect::LineHoldouts if !self.shows_lines => {}
            Effect::Lines(_) | Effect::LineHoldouts => blend(6 * self.line_rows.len() as u32),
            Effect::ContactShadows => blend(3 * self.people),
            Effect::Rain | Effect::RainOnFilm => blend(3),
            Effect::MeasureBlur | Effect::Defocus | Effect::Smear => {
                read(source);
                cover(commands, &[written], pass, sample, 1);
                read(written);
            }
            Effect::Film => {
                read(source);
                cover(commands, &[written, &targets.picture], pass, sample, 1);
            }
            Effect::Measure => cover(commands, &[written], pass, sample, 1),
        }
    }

    /// The picture that an effect reads, and the one that it writes.
    fn ends<'a>(&'a self, effect: Effect, targets: &'a Targets) -> [&'a Image; 2] {
        match effect {
            Effect::Smear => [self.image(Effect::Defocus), &targets.lit],
            Effect::Rain => [&targets.lit, &targets.picture],
            _ => [&targets.lit, self.images.get(&effect).unwrap_or(&targets.lit)],
        }
    }
}

/// At least 8 pixels, and no more than one thread can loop over.
fn blur_tile([_, height]: [u32; 2]) -> u32 {
    (height / BLUR_TILES_DOWN).clamp(8, 64)
}

fn sky_texture(device: &Device, size: [u32; 2], texels: &[[u16; 4]]) -> Result<Image> {
    let bytes = bytemuck::cast_slice(texels);
    Image::texture(device, "sky map", ImageShape::Flat(size), LIT_FORMAT, &[bytes])
}
