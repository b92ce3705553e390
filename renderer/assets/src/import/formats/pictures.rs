//! Decoding textures, each once.

use std::collections::hash_map::{Entry, HashMap};
use std::io::Cursor;
use std::sync::Arc;

use image::{ImageFormat, ImageReader, ImageResult};

use crate::image::Image;
use crate::import::error::{Fault, Result};
use crate::import::limits::{TEXELS, TEXTURE_SIDE, Tally};

/// The pictures of one file, by the file's own numbers.
pub struct Pictures {
    /// `None` once they have all been counted.
    texels: Option<Tally>,
    fetched: HashMap<usize, std::result::Result<Vec<u8>, String>>,
    decoded: HashMap<usize, Option<Arc<Image>>>,
    pub missing: Vec<String>,
}

impl Pictures {
    /// Returns what `read` makes of the pictures, and those that are missing. It is called twice:
    /// the first time it gets none, so that too many texels are refused before any is decoded.
    pub fn read_by<T>(mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<(T, Vec<String>)> {
        let (fetched, decoded, missing) = Default::default();
        let mut pictures = Self { texels: Some(Tally::of(TEXELS)), fetched, decoded, missing };
        read(&mut pictures)?;
        (pictures.texels, pictures.missing) = (None, Vec::new());
        Ok((read(&mut pictures)?, pictures.missing))
    }

    /// A picture that is absent or unreadable is noted, and does not stop the import.
    pub fn get(
        &mut self,
        number: usize,
        name: &str,
        bytes: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Result<Option<Arc<Image>>> {
        match (&self.texels, self.fetched.entry(number)) {
            (Some(texels), Entry::Vacant(entry)) => _ = entry.insert(counted(bytes(), texels)?),
            (None, Entry::Occupied(entry)) => {
                let image = entry.remove().and_then(|bytes| decode(&bytes));
                let image = image.map_err(|cause| self.missing.push(format!("{name}: {cause}")));
                self.decoded.insert(number, image.ok().map(Arc::new));
            }
            _ => {}
        }
        Ok(self.decoded.get(&number).cloned().flatten())
    }
}

/// A picture's bytes, or why there are none.
fn counted(bytes: Result<Vec<u8>>, texels: &Tally) -> Result<std::result::Result<Vec<u8>, String>> {
    match bytes {
        Ok(bytes) => {
            let size = reader(&bytes).and_then(ImageReader::into_dimensions);
            let (width, height) = size.unwrap_or_default();
            TEXTURE_SIDE.check(width.max(height))?;
            texels.add(width * height).map(|()| Ok(bytes))
        }
        Err(Fault::Needs { cause, .. }) => Ok(Err(cause.to_string())),
        Err(fault) => Err(fault),
    }
}

/// TGA has no signature, so it is what remains when the bytes show no other format.
fn reader(bytes: &[u8]) -> ImageResult<ImageReader<Cursor<&[u8]>>> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Tga);
    // The importer's own limits have been checked by the time that anything is decoded.
    reader.no_limits();
    Ok(reader.with_guessed_format()?)
}

fn decode(bytes: &[u8]) -> std::result::Result<Image, String> {
    let decoded = reader(bytes).and_then(ImageReader::decode);
    let rgba =
        decoded.map_err(|error| format!("it is no PNG, JPEG, WebP or TGA file ({error})"))?;
    let (width, height) = (rgba.width(), rgba.height());
    Ok(Image { width, height, texels: rgba.into_rgba8().as_chunks().0.to_vec() })
}
