//! The shadow maps. While the camera is still, the cascades are too, and the static scenery's shadow
//! map is cached.

use ash::vk;
use glam::Mat4;

use crate::crowd::{CrowdFrame, View};
use crate::error::Result;
use crate::scenery::{Casters, SceneryRenderer};
use crate::vulkan::{Commands, Device, Image, ImageShape, ImageState, Load};

pub struct Shadows {
    pub maps: Image,
    /// The static scenery alone.
    kept: Image,
    /// The last frame's camera, which picks the casters' LODs, and its cascades.
    drawn_for: (Mat4, Vec<View>),
    /// Whether `kept` is of those.
    is_kept: bool,
}

impl Shadows {
    pub fn new(device: &Device, cascades: u32, side: u32) -> Result<Self> {
        let shape = ImageShape::Layers(side, cascades);
        let image = |name| Image::attachment(device, name, shape, vk::Format::D32_SFLOAT);
        Ok(Self {
            maps: image("shadow maps")?,
            kept: image("kept shadows")?,
            drawn_for: (Mat4::ZERO, Vec::new()),
            is_kept: false,
        })
    }

    pub fn side(&self) -> u32 {
        self.maps.size()[0]
    }

    /// For a frame that differs from the last in a way that its views do not show.
    pub fn forget(&mut self) {
        self.drawn_for.1.clear();
    }

    fn is_still(&self, frame: &CrowdFrame) -> bool {
        let (camera, cascades) = &self.drawn_for;
        *camera == frame.camera.clip_from_world
            && cascades == frame.cascades
            && !cascades.is_empty()
    }

    /// The maps that will hold the scenery that hides people from the light in this frame, and
    /// whether they held the same in the last.
    pub fn occluders(&self, frame: &CrowdFrame) -> (&Image, bool) {
        if self.is_still(frame) { (&self.kept, self.is_kept) } else { (&self.maps, false) }
    }

    pub fn draw_scenery(
        &mut self,
        commands: &Commands,
        frame: &CrowdFrame,
        scenery: &SceneryRenderer,
    ) {
        let views = (frame.camera.clip_from_world, frame.cascades.to_vec());
        let still = self.is_still(frame);
        let cascades = frame.cascades.iter().enumerate();
        if still && !self.is_kept {
            for (cascade, view) in cascades.clone() {
                commands.render(&[], Some((&self.kept, cascade, Load::Clear)), || {
                    scenery.draw_shadow(commands, Casters::Staying, cascade, view);
                });
            }
        }
        (self.drawn_for, self.is_kept) = (views, still);
        if still {
            commands.copy_layers(&self.kept, &self.maps, frame.cascades.len() as u32);
            commands.transition(&[(&self.kept, ImageState::Sampled)]);
        }
        for (cascade, view) in cascades {
            let load = if still { Load::Keep } else { Load::Clear };
            commands.render(&[], Some((&self.maps, cascade, load)), || {
                if !still {
                    scenery.draw_shadow(commands, Casters::Staying, cascade, view);
                }
                scenery.draw_shadow(commands, Casters::Moving, cascade, view);
            });
        }
    }
}
