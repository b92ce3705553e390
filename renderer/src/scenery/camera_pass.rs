//! A compute pass that binds the camera's buffers, which are made anew for each size of picture.

use bytemuck::Pod;

use crate::error::Result;
use crate::shaders::Shader;
use crate::vulkan::{Commands, DescriptorSet, Device, Pipeline, Resource};

pub struct CameraPass {
    pipeline: Pipeline,
    /// `None` until the picture has a size.
    set: Option<DescriptorSet>,
}

impl CameraPass {
    pub fn new(device: &Device, shader: &Shader) -> Result<Self> {
        Ok(Self { pipeline: Pipeline::compute(device, shader)?, set: None })
    }

    /// The device is idle.
    pub fn bind_camera(&mut self, resources: &[(&str, Resource)]) -> Result<()> {
        self.set = Some(self.pipeline.bind(resources)?);
        Ok(())
    }

    /// Binds it, with its push constants.
    pub fn start(&self, commands: &Commands, constants: &impl Pod) {
        let set = self.set.as_ref().expect("only a picture that has a size is drawn");
        commands.bind(&self.pipeline, set);
        commands.push(&self.pipeline, constants);
    }
}
