//! Output files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use atomic_write_file::AtomicWriteFile;

use super::take_stdout;

/// A buffered file that takes its name only in [`finish`](Self::finish). Dropped before that, it
/// leaves nothing behind, and an older file of that name as it was.
///
/// Create it before a long job, so that a bad path is reported at once.
pub struct OutputFile {
    path: PathBuf,
    writer: BufWriter<Target>,
}

enum Target {
    Atomic(AtomicWriteFile),
    /// A pipe or a device, which must be written in place.
    Stream(Box<dyn Write + Send>),
}

impl OutputFile {
    pub fn create(path: &Path) -> Result<Self> {
        let target = Target::open(path).with_context(|| cannot_write(path))?;
        Ok(Self { path: path.to_owned(), writer: BufWriter::new(target) })
    }

    /// Fails now if the file could not be created later.
    pub fn check(path: &Path) -> Result<()> {
        // Opening a named pipe twice would end its reader's input early.
        let in_place = path.exists() && !path.is_file() && !path.is_dir();
        if in_place { Ok(()) } else { Self::create(path).map(drop) }
    }

    /// Flushes the file and gives it its name.
    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        match self.writer.into_parts().0 {
            Target::Atomic(file) => file.commit().with_context(|| cannot_write(&self.path)),
            Target::Stream(_) => Ok(()),
        }
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("{}: {error}", cannot_write(&self.path)))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.named(error))
    }
}

impl Target {
    fn open(path: &Path) -> Result<Self> {
        match fs::metadata(path) {
            // Opened afresh, a file that the shell appends to would be lost.
            _ if path == Path::new("/dev/stdout") => {
                return Ok(Self::Stream(Box::new(take_stdout())));
            }
            Ok(found) if found.is_dir() => bail!("it is a folder; name a file inside it"),
            Ok(found) if !found.is_file() => {
                return Ok(Self::Stream(Box::new(File::options().write(true).open(path)?)));
            }
            _ => {}
        }
        // Write through a link, not over it.
        let path = if path.is_symlink() { fs::canonicalize(path)? } else { path.to_owned() };
        let ends_in_slash = path.join("").as_os_str() == path.as_os_str();
        let folder = if ends_in_slash { Some(&*path) } else { path.parent() };
        if let Some(folder) = folder.filter(|folder| !folder.join(".").is_dir()) {
            bail!("there is no folder {}; create it first", folder.display());
        }
        Ok(Self::Atomic(AtomicWriteFile::open(&path)?))
    }
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Atomic(file) => file.write(bytes),
            Self::Stream(stream) => stream.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Atomic(file) => file.flush(),
            Self::Stream(stream) => stream.flush(),
        }
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Writes rows of opaque sRGB pixels, four bytes each, as a PNG, and finishes the file.
pub fn write_png(file: OutputFile, size: [u32; 2], rgba: &[u8]) -> Result<()> {
    let rgb: Vec<u8> = rgba.chunks_exact(4).flat_map(|pixel| &pixel[..3]).copied().collect();
    encode_png(file, size, png::ColorType::Rgb, &rgb)
}

/// The same with their alpha.
pub fn write_png_with_alpha(file: OutputFile, size: [u32; 2], rgba: &[u8]) -> Result<()> {
    encode_png(file, size, png::ColorType::Rgba, rgba)
}

fn encode_png(
    mut file: OutputFile,
    [width, height]: [u32; 2],
    colour: png::ColorType,
    bytes: &[u8],
) -> Result<()> {
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(colour);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(bytes)?;
    writer.finish()?;
    file.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unfinished_file_leaves_the_old_one_and_no_litter() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("dump.csv");
        fs::write(&path, "old")?;

        OutputFile::create(&path)?.write_all(b"half")?;
        assert_eq!(fs::read_to_string(&path)?, "old");
        assert_eq!(fs::read_dir(folder.path())?.count(), 1);

        let mut file = OutputFile::create(&path)?;
        file.write_all(b"new")?;
        file.finish()?;
        assert_eq!(fs::read_to_string(&path)?, "new");
        Ok(())
    }
}
