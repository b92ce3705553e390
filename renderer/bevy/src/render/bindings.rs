//! Resources by the names that the shaders give them, and the bind groups made from those.

use bevy::platform::collections::HashMap;
use bevy::render::render_resource::{
    BindGroup, BindGroupEntry, BindingResource, Buffer, BufferDescriptor, BufferUsages, Sampler,
    TextureView,
};
use bevy::render::renderer::RenderDevice;

use super::Gpu;
use super::wgsl::Interface;

/// A binding must hold one row of any table.
const LEAST_BYTES: u64 = 128;

#[derive(Clone)]
pub enum Bound {
    Buffer(Buffer),
    Texture(TextureView),
    Sampler(Sampler),
}

/// A clone shares the resources that it has so far.
#[derive(Clone, Default)]
pub struct Bindings {
    resources: HashMap<&'static str, Bound>,
    /// By their layouts' labels.
    groups: HashMap<String, BindGroup>,
}

impl Bindings {
    pub fn insert(&mut self, name: &'static str, resource: Bound) {
        self.resources.insert(name, resource);
        self.groups.clear();
    }

    /// Takes another's resources, in place of any of the same names.
    pub fn extend(&mut self, other: &Self) {
        other.resources.iter().for_each(|(name, resource)| self.insert(name, resource.clone()));
    }

    /// Makes a buffer of zeros with room for so many values, unless it has one that large.
    pub fn reserve<T>(&mut self, device: &RenderDevice, name: &'static str, count: impl Into<u64>) {
        let size = (count.into() * size_of::<T>() as u64).max(LEAST_BYTES).next_multiple_of(16);
        if !matches!(self.resources.get(name), Some(Bound::Buffer(it)) if it.size() >= size) {
            let usage = match name {
                "crowd" | "constants" => BufferUsages::UNIFORM,
                "indices" => BufferUsages::STORAGE | BufferUsages::INDEX,
                "allocation" | "queue" | "commands" => {
                    BufferUsages::STORAGE | BufferUsages::INDIRECT
                }
                _ => BufferUsages::STORAGE,
            } | BufferUsages::COPY_SRC
                | BufferUsages::COPY_DST;
            let descriptor =
                BufferDescriptor { label: Some(name), size, usage, mapped_at_creation: false };
            self.insert(name, Bound::Buffer(device.create_buffer(&descriptor)));
        }
    }

    pub fn buffer(&self, name: &str) -> &Buffer {
        match self.resource(name) {
            Bound::Buffer(buffer) => buffer,
            _ => panic!("{name} is no buffer"),
        }
    }

    pub fn group(&mut self, gpu: &Gpu, interface: &Interface) -> BindGroup {
        let label = &*interface.layout.label;
        if let Some(group) = self.groups.get(label) {
            return group.clone();
        }
        let entries = interface.layout.entries.iter().zip(&interface.names).map(|(entry, name)| {
            let resource = match self.resource(name) {
                Bound::Buffer(buffer) => buffer.as_entire_binding(),
                Bound::Texture(view) => BindingResource::TextureView(view),
                Bound::Sampler(sampler) => BindingResource::Sampler(sampler),
            };
            BindGroupEntry { binding: entry.binding, resource }
        });
        let layout = gpu.cache.get_bind_group_layout(&interface.layout);
        let group = gpu.device.create_bind_group(label, &layout, &Vec::from_iter(entries));
        self.groups.insert(label.to_owned(), group.clone());
        group
    }

    fn resource(&self, name: &str) -> &Bound {
        let name = if matches!(name, "pixels_so_far" | "depths") { "pixels" } else { name };
        self.resources
            .get(name)
            .unwrap_or_else(|| panic!("the shaders need a resource named {name}"))
    }
}
