//! A glTF document being built, with its binary buffer.

use std::io::{self, Write};

use bytemuck::Pod;
use gltf::binary::{Glb, Header};
use gltf::json::accessor::{ComponentType, GenericComponentType, Type};
use gltf::json::buffer::{Target, View};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Buffer, Extras, Index, Root, Value};

use super::ExportError;

pub const VERTICES: Option<Target> = Some(Target::ArrayBuffer);
pub const INDICES: Option<Target> = Some(Target::ElementArrayBuffer);

#[derive(Default)]
pub struct Document {
    pub root: Root,
    binary: Vec<u8>,
}

impl Document {
    pub fn view(&mut self, bytes: &[u8], target: Option<Target>) -> Index<View> {
        let offset = self.binary.len();
        self.binary.extend_from_slice(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.root.push(View {
            buffer: Index::new(0),
            byte_length: bytes.len().into(),
            byte_offset: Some(offset.into()),
            byte_stride: None,
            name: None,
            target: target.map(Valid),
            extensions: None,
            extras: None,
        })
    }

    /// An accessor over at least one element of `N` numbers: `u8`, `u16` or `f32`.
    pub fn accessor<T: Pod + Into<f32>, const N: usize>(
        &mut self,
        elements: &[[T; N]],
        target: Option<Target>,
    ) -> Index<Accessor> {
        let component =
            [ComponentType::U8, ComponentType::U16, ComponentType::F32][size_of::<T>() / 2];
        let shape = [Type::Scalar, Type::Vec2, Type::Vec3, Type::Vec4, Type::Mat4][N.min(5) - 1];
        // Positions and key times must have bounds.
        let bound = |pick: fn(f32, f32) -> f32| {
            let along = |axis: usize| elements.iter().map(|it| it[axis].into()).reduce(pick);
            (component == ComponentType::F32 && matches!(N, 1 | 3))
                .then(|| (0..N).map(along).collect())
        };
        let view = self.view(bytemuck::cast_slice(elements.as_flattened()), target);
        self.root.push(Accessor {
            buffer_view: Some(view),
            byte_offset: None,
            count: elements.len().into(),
            component_type: Valid(GenericComponentType(component)),
            type_: Valid(shape),
            min: bound(f32::min),
            max: bound(f32::max),
            normalized: false,
            name: None,
            sparse: None,
            extensions: None,
            extras: None,
        })
    }

    /// Vertex data whose integers stand for 0 to 1.
    pub fn normalized<T: Pod + Into<f32>, const N: usize>(
        &mut self,
        elements: &[[T; N]],
    ) -> Index<Accessor> {
        let index = self.accessor(elements, VERTICES);
        self.root.accessors[index.value()].normalized = true;
        index
    }

    pub fn write_glb(mut self, out: &mut impl Write) -> Result<(), ExportError> {
        let byte_length = self.binary.len().into();
        self.root.push(Buffer {
            byte_length,
            name: None,
            uri: None,
            extensions: None,
            extras: None,
        });
        self.root.asset.generator = Some(concat!("Stadium ", env!("CARGO_PKG_VERSION")).to_owned());
        self.root.scene = Some(Index::new(0));
        let json = self.root.to_vec().map_err(io::Error::from)?;
        let length = 28 + json.len().next_multiple_of(4) + self.binary.len();
        let length = u32::try_from(length).map_err(|_| ExportError::TooLarge)?;
        let header = Header { magic: *b"glTF", version: 2, length };
        let glb = Glb { header, json: json.into(), bin: Some(self.binary.into()) };
        Ok(glb.to_writer(out).map_err(io::Error::other)?)
    }
}

pub fn extras(value: Value) -> Extras {
    serde_json::value::to_raw_value(&value).ok()
}
