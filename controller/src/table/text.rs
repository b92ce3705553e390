//! Reads a text file in whichever encoding an editor or a spreadsheet saved it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Cause, FileError};

const LARGEST_FILE_BYTES: u64 = 256 << 20;

/// A file's text, from UTF-8, UTF-16 or Windows-1252, with every line ending in a line feed alone.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    let malformed = |why: &str| Err(Cause::Malformed(why.to_owned()).in_file(path));
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| Cause::Unreadable(error).in_file(path))?;
    if bytes.len() as u64 > LARGEST_FILE_BYTES {
        return malformed("the file is over the limit of 256 MiB");
    }
    let text = decode(&bytes);
    if text.contains('\0') {
        return malformed("this is not a text file; save it as CSV");
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\r\n", "\n");
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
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
