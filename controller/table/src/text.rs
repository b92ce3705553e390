//! Reads a text file in whichever encoding an editor or a spreadsheet saved it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::{Error, Problem};

const LARGEST_FILE_MIB: u64 = 256;
const LONGEST_LINE_BYTES: usize = 1 << 20;
/// It comes with text pasted from a web page, and nobody can tell it from a space.
pub const NO_BREAK_SPACE: char = '\u{a0}';

/// A path that a file gives from its own folder, with either kind of slash.
pub fn named_by(file: &Path, name: &str) -> PathBuf {
    file.with_file_name("").join(name.replace('\\', "/"))
}

/// A file's text, in the encoding that its byte-order mark gives or its bytes suggest.
pub fn read_text(path: &Path) -> Result<String, Error> {
    read_within(path, LARGEST_FILE_MIB)
}

/// Like [`read_text`], for a file that is in memory. Errors call it `name`.
pub fn text_of(name: &Path, bytes: &[u8]) -> Result<String, Error> {
    decode_within(name, bytes, LARGEST_FILE_MIB)
}

pub(super) fn read_within(path: &Path, mib: u64) -> Result<String, Error> {
    let (mut bytes, largest) = (Vec::new(), mib << 20);
    let mut read = |file: File| match file.metadata()?.len() {
        length if length > largest => Ok(length),
        // A pipe does not know its length.
        _ => file.take(largest + 1).read_to_end(&mut bytes).map(|length| length as u64),
    };
    let length = File::open(path).and_then(&mut read);
    if length.map_err(|error| Problem::Unreadable(error).in_file(path))? > largest {
        return Err(too_large(path, mib));
    }
    decode_within(path, &bytes, mib)
}

fn too_large(path: &Path, mib: u64) -> Error {
    Problem::Malformed(format!("the file is over the limit of {mib} MiB")).in_file(path)
}

pub(super) fn decode_within(path: &Path, bytes: &[u8], mib: u64) -> Result<String, Error> {
    let malformed = |why: &str| Err(Problem::Malformed(why.to_owned()).in_file(path));
    if bytes.len() as u64 > mib << 20 {
        return Err(too_large(path, mib));
    }
    let text = decode(bytes);
    if text.contains('\0') {
        return malformed("this is not a text file; save it as CSV or as plain text");
    }
    if let Some(index) = lines(&text).position(|line| line.len() > LONGEST_LINE_BYTES) {
        let why = "this line is over the limit of 1 MiB".to_owned();
        return Err(Error { line: Some(index + 1), ..Problem::Malformed(why).in_file(path) });
    }
    Ok(text)
}

/// The lines of a text, however they end. One that ends with a line break has an empty last line.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let unended = |line| str::strip_suffix(line, '\n').map_or(line, |it| it.trim_end_matches('\r'));
    let last = (text.is_empty() || text.ends_with('\n')).then_some("");
    text.split_inclusive('\n').map(unended).chain(last).flat_map(|line| line.split('\r'))
}

fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let encoding: &encoding_rs::Encoding = detector.guess(None, Utf8Detection::Allow);
    encoding.decode(bytes).0.into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_encoding_gives_the_same_text() {
        let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
        for bytes in ["Süd".into(), "\u{feff}Süd".into(), b"S\xfcd".to_vec(), utf16("\u{feff}Süd")]
        {
            assert_eq!(decode(&bytes), "Süd");
        }
    }
}
