//! Reads a text file in whichever encoding an editor or a spreadsheet saved it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Cause, FileError};

const LARGEST_FILE_MIB: u64 = 256;
const LONGEST_LINE_BYTES: usize = 1 << 20;
/// It comes with text pasted from a web page, and nobody can tell it from a space.
pub const NO_BREAK_SPACE: char = '\u{a0}';

/// A path that a file gives from its own folder, with either kind of slash.
pub fn named_by(file: &Path, name: &str) -> PathBuf {
    file.with_file_name("").join(name.replace('\\', "/"))
}

/// A file's text, from UTF-8, UTF-16 or Windows-1252, with every line ending in a line feed alone.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    read_within(path, LARGEST_FILE_MIB)
}

pub(super) fn read_within(path: &Path, mib: u64) -> Result<String, FileError> {
    let malformed = |why: &str| Err(Cause::Malformed(why.to_owned()).in_file(path));
    let (mut bytes, largest) = (Vec::new(), mib << 20);
    let mut read = |file: File| match file.metadata()?.len() {
        length if length > largest => Ok(length),
        // A pipe does not know its length.
        _ => file.take(largest + 1).read_to_end(&mut bytes).map(|length| length as u64),
    };
    let length = File::open(path).and_then(&mut read);
    if length.map_err(|error| Cause::Unreadable(error).in_file(path))? > largest {
        return malformed(&format!("the file is over the limit of {mib} MiB"));
    }
    let mut text = decode(&bytes);
    drop(bytes);
    if text.contains('\0') {
        return malformed("this is not a text file; save it as CSV or as plain text");
    }
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    for ending in ["\r\r\n", "\r\n", "\r"] {
        if text.contains(ending) {
            text = text.replace(ending, "\n");
        }
    }
    if let Some(index) = text.lines().position(|line| line.len() > LONGEST_LINE_BYTES) {
        let why = "this line is over the limit of 1 MiB".to_owned();
        return Err(Cause::Malformed(why).on_line(index + 1).in_file(path));
    }
    Ok(text)
}

fn decode(bytes: &[u8]) -> String {
    // A byte-order mark, where there is one, overrules the guess.
    let guess: &'static Encoding = match bytes {
        [_, 0, _, 0, ..] => UTF_16LE,
        [0, _, 0, _, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    guess.decode(bytes).0.into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_encoding_gives_the_same_text() {
        let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
        for bytes in [
            "Süd".into(),
            "\u{feff}Süd".into(),
            b"S\xfcd".to_vec(),
            utf16("\u{feff}Süd"),
            utf16("Süd"),
        ] {
            assert_eq!(decode(&bytes), "Süd");
        }
    }
}
