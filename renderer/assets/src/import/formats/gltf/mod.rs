//! glTF and GLB.
//!
//! It reads the `gltf` crate's JSON types and checks what it uses, because the crate's own
//! validation refuses harmless omissions and its readers panic on damaged data.

mod accessors;
mod materials;
mod meshes;
mod takes;
mod vrm;

use std::borrow::Cow;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use glam::{Affine3A, Mat4, Quat, Vec3};
use gltf::json::root::Get;
use gltf::json::{self, Index, Root};

use super::Purpose;
use crate::import::error::{Fault, Result, damaged};
use crate::import::files::Folder;
use crate::import::scene::{Node, Scene, Tree};

/// Extensions that a file may require: those that are read, and those that change nothing here.
const SUPPORTED: [&str; 5] = [
    "KHR_texture_transform",
    "KHR_mesh_quantization",
    "KHR_lights_punctual",
    "KHR_materials_",
    "VRM",
];
/// A building may require this too.
const INSTANCING: &str = "EXT_mesh_gpu_instancing";
const GLB_HEADER: usize = 12;

struct Document<'a> {
    root: Root,
    buffers: Vec<Cow<'a, [u8]>>,
    folder: &'a Folder,
}

pub fn read(bytes: &[u8], folder: &Folder, purpose: Purpose) -> Result<Scene> {
    let document = Document::parse(bytes, folder, purpose)?;
    let tree = document.tree(purpose)?;
    let materials = document.materials(purpose)?;
    Ok(Scene {
        parts: document.parts(&tree, &materials.uv_sets, purpose)?,
        takes: if purpose.is_building() { Vec::new() } else { document.takes(&tree, purpose)? },
        materials: materials.rows,
        missing_textures: materials.missing,
        unit: 1.0,
        z_up: false,
        states_space: false,
        tree,
    })
}

impl<'a> Document<'a> {
    fn parse(bytes: &'a [u8], folder: &'a Folder, purpose: Purpose) -> Result<Self> {
        let (text, mut blob) = split(bytes)?;
        let root: Root = serde_json::from_slice(&text).map_err(damaged)?;
        let supported = |name: &String| {
            SUPPORTED.iter().any(|known| name.starts_with(known))
                || (purpose.is_building() && name == INSTANCING)
        };
        if let Some(name) = root.extensions_required.iter().find(|name| !supported(name)) {
            return Err(Fault::Extension(name.clone()));
        }
        let buffer = |(number, buffer): (usize, &json::Buffer)| {
            let data = match &buffer.uri {
                Some(uri) => Cow::Owned(fetch(uri, folder)?),
                None => blob.take().unwrap_or_default(),
            };
            let (has, needs) = (data.len() as u64, buffer.byte_length.0);
            if has < needs {
                let name = label(buffer.uri.as_deref(), "buffer", number);
                return Err(damaged(format!("{name} has {has} of its {needs} bytes")));
            }
            Ok(data)
        };
        let buffers = root.buffers.iter().enumerate().map(buffer).collect::<Result<_>>()?;
        Ok(Self { root, buffers, folder })
    }

    fn get<T>(&self, index: Index<T>) -> Result<&T>
    where
        Root: Get<T>,
    {
        self.root.get(index).ok_or_else(|| {
            let kind = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
            damaged(format!("it names {} {index}, which it lacks", kind.to_lowercase()))
        })
    }

    fn tree(&self, purpose: Purpose) -> Result<Tree> {
        let node = |(number, node): (usize, &json::Node)| {
            let (scale, rotation, translation) = parts_of(node);
            let local = node.matrix.map_or_else(
                || Affine3A::from_scale_rotation_translation(scale, rotation, translation),
                |matrix| Affine3A::from_mat4(Mat4::from_cols_array(&matrix)),
            );
            let name = Node::name_or_number(node.name.as_deref(), number);
            Node { name, role: None, parent: None, local }
        };
        let mut nodes: Vec<Node> = self.root.nodes.iter().enumerate().map(node).collect();
        for (parent, node) in self.root.nodes.iter().enumerate() {
            for &child in node.children.iter().flatten() {
                self.get(child)?;
                nodes[child.value()].parent = Some(parent);
            }
        }
        for (node, role) in vrm::roles(&self.root) {
            if let Some(node) = nodes.get_mut(node) {
                node.role = Some(role.to_owned());
            }
        }
        let [most_nodes, ..] = purpose.limits();
        Tree::new(nodes, most_nodes)
    }
}

/// A node's scale, rotation and translation.
fn parts_of(node: &json::Node) -> (Vec3, Quat, Vec3) {
    (
        node.scale.map_or(Vec3::ONE, Vec3::from),
        node.rotation.map_or(Quat::IDENTITY, |rotation| Quat::from_array(rotation.0).normalize()),
        node.translation.map_or(Vec3::ZERO, Vec3::from),
    )
}

type Bytes<'a> = Cow<'a, [u8]>;

/// The JSON, and a GLB's binary chunk.
fn split(bytes: &[u8]) -> Result<(Bytes<'_>, Option<Bytes<'_>>)> {
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes.into(), None));
    }
    let declared = bytes.get(8..GLB_HEADER).and_then(|length| length.try_into().ok());
    let declared = declared.map_or(0, u32::from_le_bytes) as usize;
    if declared < GLB_HEADER {
        return Err(damaged("its header is incomplete"));
    }
    let short = || damaged(format!("it has {} of its {declared} bytes", bytes.len()));
    let glb = gltf::Glb::from_slice(bytes.get(..declared).ok_or_else(short)?).map_err(damaged)?;
    Ok((glb.json, glb.bin))
}

/// The bytes in a data URI, or in the file that any other names.
fn fetch(uri: &str, folder: &Folder) -> Result<Vec<u8>> {
    if let Some(data) = uri.strip_prefix("data:") {
        let (_, text) = data.split_once(";base64,").unwrap_or_default();
        let bytes = STANDARD_NO_PAD.decode(text.trim_end_matches('='));
        return bytes.map_err(|error| damaged(format!("a data URI is no base64 ({error})")));
    }
    let path = uri.strip_prefix("file://").unwrap_or(uri);
    if path.contains("://") {
        return Err(Fault::Outside(uri.to_owned()));
    }
    // Some exporters leave a percent sign in a name as it is.
    let decoded = percent_encoding::percent_decode_str(path).decode_utf8_lossy();
    folder.read(&decoded).or_else(|fault| folder.read(path).map_err(|_| fault))
}

/// What to call a buffer or an image in a message.
fn label(uri: Option<&str>, kind: &str, number: usize) -> String {
    let file = uri.filter(|uri| !uri.starts_with("data:"));
    let decoded = |uri| percent_encoding::percent_decode_str(uri).decode_utf8_lossy().into_owned();
    file.map_or_else(|| format!("{kind} {number}"), decoded)
}
