//! TOML as people type it, with faults in plain words. Venues, teams and manifests are read with it.

use std::path::Path;

use serde::de::DeserializeOwned;

use super::text::{NO_BREAK_SPACE, read_within};
use super::{Cause, FileError};

/// The parser needs many times a file's size in memory.
pub const LARGEST_TOML_MIB: u64 = 16;
/// What the parser says that it expected, and what a person would call that.
const PLAIN_WORDS: [(&str, &str); 8] = [
    ("f64", "a number"),
    ("f32", "a number"),
    ("i64", "a whole number"),
    ("u32", "a whole number"),
    ("u16", "a whole number"),
    ("u8", "a whole number up to 255"),
    ("path string", "a path in quotes"),
    ("a sequence", "a list: [a, b] for a value, or [[name]] for a heading"),
];

/// The text of a TOML file.
pub fn read_toml(path: &Path) -> Result<String, FileError> {
    Ok(read_within(path, LARGEST_TOML_MIB)?.replace(NO_BREAK_SPACE, " "))
}

/// The error has a line, and no path.
pub fn parse_toml<T: DeserializeOwned>(text: &str) -> Result<T, FileError> {
    toml::from_str(text).map_err(|error| {
        let line = line_at(text, error.span().map_or(0, |span| span.start));
        let typed = text.lines().nth(line - 1).unwrap_or("");
        let message = error.message().trim_end();
        let hint = if typed.contains(['“', '”', '‘', '’']) {
            "; use straight quotes"
        } else if typed.contains('\\')
            && (message.contains("escape") || message.contains("unicode"))
        {
            "; write a path with / or in 'single quotes'"
        } else {
            ""
        };
        let why = PLAIN_WORDS.iter().fold(message.to_owned(), |why, (jargon, plain)| {
            why.replace(&format!("expected {jargon}"), &format!("expected {plain}"))
        });
        Cause::Malformed(why + hint).on_line(line)
    })
}

/// The line, from 1, that a byte of the text is on.
pub fn line_at(text: &str, byte: usize) -> usize {
    1 + text.bytes().take(byte).filter(|&byte| byte == b'\n').count()
}
