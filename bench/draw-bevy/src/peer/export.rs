//! Readies the file of `stadium export` for Bevy's loader.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

/// Where the length of a GLB file's JSON is, and where the JSON starts.
const JSON_LENGTH: usize = 12;
const JSON_START: usize = 20;

/// Copies a GLB file, numbering each skeleton's root. Bevy knows a bone by the names on the way to
/// it, so it would otherwise play the curves of every height on everyone.
pub fn name_skeletons_apart(from: &Path, to: &Path) -> Result<()> {
    let glb = fs::read(from)?;
    let (header, rest) = glb.split_at_checked(JSON_START).context("it is cut short")?;
    let length = u32::from_le_bytes(header[JSON_LENGTH..][..4].try_into()?);
    let (json, binary) = rest.split_at_checked(length as usize).context("it is cut short")?;

    let mut document: Value = serde_json::from_slice(json)?;
    for skin in document["skins"].as_array().context("it has no skins")?.clone() {
        let root = skin["joints"][0].as_u64().context("a skin has no joints")?;
        let name = document.pointer_mut(&format!("/nodes/{root}/name"));
        *name.context("a skin's root has no name")? = format!("root{root}").into();
    }

    // A `StandardMaterial` has no use for these, and would only carry larger vertices.
    let meshes = document["meshes"].as_array_mut().into_iter().flatten();
    for primitive in meshes.filter_map(|mesh| mesh["primitives"].as_array_mut()).flatten() {
        let attributes = primitive["attributes"].as_object_mut().context("a mesh is empty")?;
        attributes.retain(|name, _| !["TEXCOORD_1", "TEXCOORD_2", "COLOR_1"].contains(&&**name));
    }

    let mut json = serde_json::to_vec(&document)?;
    json.resize(json.len().next_multiple_of(4), b' ');
    let [whole, part] = [JSON_START + json.len() + binary.len(), json.len()]
        .map(|length| (length as u32).to_le_bytes());
    let pieces: [&[u8]; 6] = [&header[..8], &whole, &part, b"JSON", &json, binary];
    Ok(fs::write(to, pieces.concat())?)
}
