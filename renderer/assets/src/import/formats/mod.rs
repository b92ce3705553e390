//! From a file of any format to a [`Scene`].

mod bvh;
mod fbx;
mod gltf;
mod pictures;
mod vertex_alpha;

use std::path::Path;

pub use self::fbx::{affine as fbx_affine, options as fbx_options};
pub use self::gltf::cameras::read as read_gltf_camera;
use super::error::{Fault, Result, damaged};
use super::files::Folder;
use super::limits::{self, Limit, building};
use super::scene::Scene;
use super::take::Trim;

/// What to take from a file.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    /// Meshes and textures. Clips are only listed.
    Character,
    /// Meshes, each once with all the places where it shows, and the textures that scenery can use.
    Building,
    /// That stretch of the clips whose names pass, and no textures.
    Clips(&'a dyn Fn(&str) -> bool, Trim),
}

impl Purpose<'_> {
    fn wants_take(self, name: &str) -> Option<Trim> {
        match self {
            Self::Clips(wanted, trim) if wanted(name) => Some(trim),
            _ => None,
        }
    }

    fn wants_textures(self) -> bool {
        matches!(self, Self::Character | Self::Building)
    }

    fn is_building(self) -> bool {
        matches!(self, Self::Building)
    }

    /// On nodes, parts and materials.
    fn limits(self) -> [Limit; 3] {
        match self {
            Self::Building => [building::NODES, building::PARTS, building::MATERIALS],
            _ => [limits::NODES, limits::PARTS, limits::MATERIALS],
        }
    }
}

/// The format is told by the first bytes, and failing that by the name.
pub fn read(path: &Path, purpose: Purpose, folder: &Folder) -> Result<Scene> {
    let bytes = folder.take(path)?;
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let is_named = |name| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(name));
    let mut scene = if bytes.is_empty() {
        return Err(damaged("it is empty"));
    } else if bytes.starts_with(b"version https://git-lfs") {
        return Err(damaged("it is only a Git LFS pointer; run `git lfs pull`"));
    } else if bytes.starts_with(b"glTF") || bytes.trim_ascii_start().starts_with(b"{") {
        gltf::read(bytes, folder, purpose)?
    } else if bytes.trim_ascii_start().starts_with(b"HIERARCHY") {
        bvh::read(path, purpose)?
    } else if bytes.starts_with(b"Kaydara") || is_named("fbx") {
        fbx::read(bytes, folder, purpose)?
    } else if is_named("bvh") {
        bvh::read(path, purpose)?
    } else {
        return Err(Fault::UnknownFormat);
    };
    for part in &scene.parts {
        if !part.corners.iter().all(|corner| corner.position.is_finite())
            || !part.joints.iter().all(|joint| joint.inverse_bind.is_finite())
        {
            return Err(damaged(format!("'{}' has a position that is not a number", part.name)));
        }
    }
    for part in &mut scene.parts {
        vertex_alpha::cut(part, &scene.materials[part.material]);
    }
    Ok(scene)
}
