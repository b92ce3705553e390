//! The catalogue in a pack, in an export or its `tables.json`, or as JSON of its own.

use std::fmt::Display;
use std::io::Read;

use serde::Deserialize;
use serde_json::Value;
use stadium_controller::Catalogue;
use stadium_pack::Pack;

/// Of the tables in an export.
const VERSION: u32 = 1;
const LARGEST_JSON_MIB: u64 = 1024;
/// A GLB file's header and that of its JSON, which ends in the JSON's length and its tag.
const HEADER_BYTES: u64 = 20;

#[derive(Deserialize)]
struct Gltf {
    #[serde(default)]
    extras: Extras,
}

#[derive(Default, Deserialize)]
struct Extras {
    stadium: Option<Tables>,
}

#[derive(Deserialize)]
struct Tables {
    version: u32,
    catalogue: Value,
}

impl Tables {
    fn catalogue(self) -> Result<Catalogue, String> {
        match self.version {
            VERSION => Catalogue::deserialize(self.catalogue).map_err(damaged),
            other => Err(format!(
                "its tables are version {other}, and only version {VERSION} can be read"
            )),
        }
    }
}

/// Tells them apart by their first bytes. The error is the cause alone.
pub fn read(mut from: impl Read, length: u64) -> Result<Catalogue, String> {
    let header = next(&mut from, HEADER_BYTES)?;
    match header.as_chunks::<4>().0 {
        [[b'S', b'T', b'A', b'D'], ..] => {
            Pack::read_catalogue(header.chain(from), length).map_err(|fault| fault.to_string())
        }
        [[b'g', b'l', b'T', b'F'], _, _, json_length, _] => {
            of_export(&json(from, u32::from_le_bytes(*json_length).into())?)
        }
        _ => {
            let unknown =
                |cause: &dyn Display| format!("it is no pack, export or catalogue's JSON: {cause}");
            let bytes = json(header.chain(from), length)?;
            let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
            let value: Value = serde_json::from_slice(bytes).map_err(|error| unknown(&error))?;
            match value.get("catalogue") {
                Some(_) => Tables::deserialize(value).map_err(damaged)?.catalogue(),
                None => Catalogue::deserialize(value).map_err(|error| unknown(&error)),
            }
        }
    }
}

fn next(from: impl Read, most: u64) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    from.take(most).read_to_end(&mut bytes).map_err(|error| format!("cannot read it: {error}"))?;
    Ok(bytes)
}

fn json(from: impl Read, length: u64) -> Result<Vec<u8>, String> {
    if length > LARGEST_JSON_MIB << 20 {
        return Err(format!("its JSON is over the limit of {LARGEST_JSON_MIB} MiB"));
    }
    next(from, length)
}

fn damaged(error: serde_json::Error) -> String {
    format!("it is damaged or cut short: {error}")
}

fn of_export(json: &[u8]) -> Result<Catalogue, String> {
    let tables = serde_json::from_slice::<Gltf>(json).map_err(damaged)?.extras.stadium;
    tables.ok_or("it holds no catalogue; write it again with `stadium export`")?.catalogue()
}
