//! A glTF document being built, with its binary buffer.

use std::io::{self, Write};

use bytemuck::Pod;
use gltf::binary::{Glb, Header};
use gltf::json::accessor::{ComponentType, GenericComponentType, Type};
use gltf::json::buffer::{Target, View};
use gltf::json::image::MimeType;
use gltf::json::validation::{Checked::Valid, USize64};
use gltf::json::{Accessor, Buffer, Extras, Image, Index, Root, Value};

use super::ExportError;

pub const VERTICES: Option<Target> = Some(Target::ArrayBuffer);
pub const INDICES: Option<Target> = Some(Target::ElementArrayBuffer);

#[derive(Default)]
pub struct Document {
    pub root: Root,
    binary: Vec<u8>,
    /// The last view, if it holds keys or matrices. More of those join it, which keeps the JSON small.
    shared: Option<Index<View>>,
}

impl Document {
    fn view(&mut self, bytes: &[u8], target: Option<Target>) -> Index<View> {
        let offset = self.binary.len();
        self.binary.extend_from_slice(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.shared = None;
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

    /// Stores an accessor's bytes. Returns their view, and where they start in it.
    fn store(&mut self, bytes: &[u8], target: Option<Target>) -> (Index<View>, Option<USize64>) {
        if let (Some(view), None) = (self.shared, target) {
            let length = &mut self.root.buffer_views[view.value()].byte_length;
            let offset = std::mem::replace(length, USize64(length.0 + bytes.len() as u64));
            self.binary.extend_from_slice(bytes);
            return (view, Some(offset));
        }
        let view = self.view(bytes, target);
        self.shared = target.is_none().then_some(view);
        (view, None)
    }

    /// An accessor over at least one element of `N` numbers: `f32` or, with a target, `u8` or `u16`.
    pub fn accessor<T: Pod, const N: usize>(
        &mut self,
        elements: &[[T; N]],
        target: Option<Target>,
    ) -> Index<Accessor> {
        let component =
            [ComponentType::U8, ComponentType::U16, ComponentType::F32][size_of::<T>() / 2];
        let shape = [Type::Scalar, Type::Vec2, Type::Vec3, Type::Vec4, Type::Mat4][N.min(5) - 1];
        let (view, byte_offset) = self.store(bytemuck::cast_slice(elements.as_flattened()), target);
        self.root.push(Accessor {
            buffer_view: Some(view),
            byte_offset,
            count: elements.len().into(),
            component_type: Valid(GenericComponentType(component)),
            type_: Valid(shape),
            min: None,
            max: None,
            normalized: false,
            name: None,
            sparse: None,
            extensions: None,
            extras: None,
        })
    }

    /// Positions or key times, which must have bounds.
    pub fn bounded<const N: usize>(
        &mut self,
        elements: &[[f32; N]],
        target: Option<Target>,
    ) -> Index<Accessor> {
        let bound = |pick: fn(f32, f32) -> f32| {
            let along = |axis: usize| elements.iter().map(|it| it[axis]).reduce(pick);
            Some((0..N).map(along).collect())
        };
        let index = self.accessor(elements, target);
        let accessor = &mut self.root.accessors[index.value()];
        (accessor.min, accessor.max) = (bound(f32::min), bound(f32::max));
        index
    }

    pub fn image(&mut self, name: String, png: &[u8]) -> Index<Image> {
        let buffer_view = Some(self.view(png, None));
        self.root.push(Image {
            buffer_view,
            mime_type: Some(MimeType("image/png".to_owned())),
            name: Some(name),
            uri: None,
            extensions: None,
            extras: None,
        })
    }

    /// Vertex data whose integers stand for 0 to 1.
    pub fn normalized<T: Pod, const N: usize>(&mut self, elements: &[[T; N]]) -> Index<Accessor> {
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

/// A square picture as a PNG.
pub fn png_of(side: u32, texels: &[[u8; 4]]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.write_header()?.write_image_data(texels.as_flattened())?;
    Ok(bytes)
}
