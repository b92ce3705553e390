//! glTF and GLB.
//!
//! It reads the `gltf` crate's JSON types and checks what it uses, because the crate's own
//! validation refuses harmless omissions and its readers panic on damaged data.

mod accessors;
pub mod cameras;
mod materials;
mod meshes;
mod meshopt;
mod schema;
mod takes;
mod vrm;

use std::borrow::Cow;
use std::cell::OnceCell;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use glam::{Affine3A, Mat4, Quat, Vec3};
use gltf::json::root::Get;
use gltf::json::{self, Index, Root};

use super::Purpose;
use crate::import::error::{Fault, Result, damaged, listed};
use crate::import::files::Folder;
use crate::import::limits::{BYTES, Tally};
use crate::import::scene::{Node, Scene, Tree};

/// Extensions that a file may require: those that are read, and those that change nothing here.
const SUPPORTED: [&str; 12] = [
    "KHR_texture_transform",
    "KHR_mesh_quantization",
    meshopt::EXTENSIONS[0],
    meshopt::EXTENSIONS[1],
    WEBP,
    "KHR_animation_pointer",
    "KHR_lights_punctual",
    "EXT_lights_",
    "KHR_materials_",
    "KHR_xmp",
    "VRM",
    "MSFT_lod",
];
const WEBP: &str = "EXT_texture_webp";
/// A building may require this too.
const INSTANCING: &str = "EXT_mesh_gpu_instancing";
const GLB_HEADER: usize = 12;

struct Document<'a> {
    root: Root,
    buffers: Vec<Cow<'a, [u8]>>,
    /// For each buffer view that is compressed, its bytes once they have been asked for.
    decoded: Vec<OnceCell<Vec<u8>>>,
    decoded_bytes: Tally,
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
        let root = schema::parse(&text)?;
        let supported = |name: &String| {
            SUPPORTED.iter().any(|known| name.starts_with(known))
                || (purpose.is_building() && name == INSTANCING)
        };
        let unsupported = root.extensions_required.iter().filter(|name| !supported(name));
        if unsupported.clone().count() > 0 {
            return Err(Fault::Extension(listed(unsupported)));
        }
        let buffer = |(number, buffer): (usize, &json::Buffer)| {
            if meshopt::is_fallback(&root, number) {
                return Ok(Cow::default());
            }
            let data = match &buffer.uri {
                Some(uri) => Cow::Owned(fetch(uri, |name| folder.read(name))?),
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
        let decoded = vec![OnceCell::new(); root.buffer_views.len()];
        Ok(Self { root, buffers, decoded, decoded_bytes: Tally::of(BYTES), folder })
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
    let mut rest = bytes.get(GLB_HEADER..declared).ok_or_else(short)?;
    if bytes[4] != 2 {
        return Err(Fault::Version(format!("{}.0", bytes[4])));
    }
    // Chunks of other types are extensions', and are passed over.
    let (mut json, mut blob) = (None, None);
    while let Some(([a, b, c, d, kind @ ..], after)) = rest.split_first_chunk::<8>() {
        let chunk = after.split_at_checked(u32::from_le_bytes([*a, *b, *c, *d]) as usize);
        let (chunk, after) = chunk.ok_or_else(|| damaged("a chunk runs past its end"))?;
        match kind {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => blob = blob.or(Some(chunk)),
            _ => {}
        }
        rest = after;
    }
    // Some exporters pad the JSON with zeros in place of spaces.
    let json = json.and_then(|json| json.split(|&byte| byte == 0).next());
    Ok((json.ok_or_else(|| damaged("it has no JSON chunk"))?.into(), blob.map(Cow::from)))
}

/// The bytes in a data URI, or what `read` makes of the file that any other names.
fn fetch(uri: &str, read: impl Fn(&str) -> Result<Vec<u8>>) -> Result<Vec<u8>> {
    let unescaped = percent_encoding::percent_decode_str;
    if let Some((kind, data)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
        let mut data: Vec<u8> = unescaped(data).collect();
        if !kind.ends_with(";base64") {
            return Ok(data);
        }
        data.retain(|byte| *byte != b'=' && !byte.is_ascii_whitespace());
        let bytes = STANDARD_NO_PAD.decode(data);
        return bytes.map_err(|error| damaged(format!("a data URI is no base64 ({error})")));
    }
    let path = uri.strip_prefix("file://").unwrap_or(uri);
    if path.contains("://") {
        return Err(Fault::Outside(uri.to_owned()));
    }
    // Some exporters leave a percent sign in a name as it is.
    read(&unescaped(path).decode_utf8_lossy()).or_else(|fault| read(path).map_err(|_| fault))
}

/// What to call a buffer or an image in a message.
fn label(uri: Option<&str>, kind: &str, number: usize) -> String {
    let file = uri.filter(|uri| !uri.starts_with("data:"));
    let decoded = |uri| percent_encoding::percent_decode_str(uri).decode_utf8_lossy().into_owned();
    file.map_or_else(|| format!("{kind} {number}"), decoded)
}
