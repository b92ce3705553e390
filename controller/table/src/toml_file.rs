//! TOML files, with the line of each mistake.

use std::path::Path;

use serde::de::DeserializeOwned;

use super::text::{NO_BREAK_SPACE, decode_within, read_within};
use crate::{Error, Problem};

/// The parser needs many times a file's size in memory.
pub const LARGEST_TOML_MIB: u64 = 16;

/// The text of a TOML file.
pub fn read_toml(path: &Path) -> Result<String, Error> {
    Ok(read_within(path, LARGEST_TOML_MIB)?.replace(NO_BREAK_SPACE, " "))
}

/// Like [`read_toml`], for a file that is in memory. Errors call it `name`.
pub fn toml_text_of(name: &Path, bytes: &[u8]) -> Result<String, Error> {
    Ok(decode_within(name, bytes, LARGEST_TOML_MIB)?.replace(NO_BREAK_SPACE, " "))
}

/// The error has a line, and no path.
pub fn parse_toml<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    toml::from_str(text).map_err(|error| {
        let line = line_at(text, error.span().map_or(0, |span| span.start));
        Problem::Malformed(error.message().trim_end().to_owned()).on_line(line)
    })
}

/// The line, from 1, that a byte of the text is on.
pub fn line_at(text: &str, byte: usize) -> usize {
    1 + text.bytes().take(byte).filter(|&byte| byte == b'\n').count()
}
