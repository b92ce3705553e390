//! A pack as a file.
//!
//! After the magic bytes and the version come sections, each a 64-bit length and that many bytes:
//! the catalogue as JSON, the tables, the atlas's shape, and each mip of its three maps. An XXH3
//! hash of everything before it ends the file.

mod catalogue;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use bytemuck::Pod;
use stadium_profiling::profile;
use xxhash_rust::xxh3::Xxh3;

use super::{Atlas, Malformed, Pack, TABLE_BYTES, Tables};
use crate::image::TextureArray;

/// The version of the file format that this build writes. It also reads version 1, which is the
/// same but cannot have cut-outs.
pub const FORMAT_VERSION: u32 = 2;
const MAGIC: [u8; 8] = *b"STADPACK";
/// The last word of the atlas's shape is 0 for plain texels, 1 for blocks, and this for blocks that
/// keep the ORM map's alpha.
const COMPRESSED_WITH_COVERAGE: u32 = 2;
const MOST_MIPS: u32 = 14;
const LARGEST_FILE_GIB: u64 = 8;

const _: () = assert!(cfg!(target_endian = "little"), "tables are written as they lie in memory");

/// A pack that could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
#[non_exhaustive]
pub struct PackError {
    /// The file.
    pub path: PathBuf,
    /// What went wrong.
    pub fault: PackFault,
}

/// The cause of a [`PackError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum PackFault {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("this is not a crowd pack; make one with `stadium bake`")]
    NotAPack,
    #[error(
        "the pack has format version {0}, and this build reads 1 to {FORMAT_VERSION}; bake it again"
    )]
    Version(u32),
    #[error("the pack is cut short or damaged; copy or bake it again")]
    CutShort,
    #[error("the pack is damaged (its checksum is wrong); copy or bake it again")]
    Checksum,
    #[error("the pack is over the limit of {LARGEST_FILE_GIB} GiB, or of 128 MiB in one table")]
    TooLarge,
    #[error("the pack is malformed: {0}")]
    Malformed(#[from] Malformed),
}

impl Pack {
    /// Reads and checks a file. It never allocates more than the file's own size for the tables.
    pub fn load(path: &Path) -> Result<Self, PackError> {
        let read = || {
            let file = File::open(path)?;
            let length = file.metadata()?.len();
            Self::read(file, length)
        };
        read().map_err(|fault| PackError { path: path.to_owned(), fault })
    }

    /// Reads the magic bytes and the version.
    fn open<R: Read>(from: R, length: u64) -> Result<Input<R>, PackFault> {
        let mut input = Input { from, left: length, hash: Xxh3::new() };
        match input.value::<[u8; 8]>() {
            Ok(MAGIC) => {}
            Ok(_) | Err(PackFault::CutShort) => return Err(PackFault::NotAPack),
            Err(fault) => return Err(fault),
        }
        match input.value()? {
            1..=FORMAT_VERSION => {}
            other => return Err(PackFault::Version(other)),
        }
        if length > LARGEST_FILE_GIB << 30 {
            return Err(PackFault::TooLarge);
        }
        Ok(input)
    }

    /// Reads and checks a pack of `length` bytes.
    pub fn read(from: impl Read, length: u64) -> Result<Self, PackFault> {
        profile!("read pack");
        let mut input = Self::open(from, length)?;
        let json: Vec<u8> = input.section()?;
        let mut tables = Tables {
            catalogue: Default::default(),
            models: input.section()?,
            lods: input.section()?,
            chunks: input.section()?,
            triangles: input.section()?,
            skin: input.section()?,
            shade: input.section()?,
            swatches: input.section()?,
            joints: input.section()?,
            tracks: input.section()?,
            keys: input.section()?,
            atlas: input.atlas()?,
        };
        input.check_sum()?;
        tables.catalogue = catalogue::parse(&json)?;
        Ok(Self::new(tables)?)
    }

    /// Writes the file whole or not at all.
    #[cfg(feature = "save")]
    pub fn save(&self, path: &Path) -> Result<(), PackError> {
        let write = || -> io::Result<()> {
            let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
            self.write(io::BufWriter::new(&mut file))?;
            file.commit()
        };
        write().map_err(|error| PackError { path: path.to_owned(), fault: error.into() })
    }

    /// Writes the file's bytes, and flushes.
    pub fn write(&self, mut to: impl Write) -> io::Result<()> {
        let mut hash = Xxh3::new();
        self.emit(|bytes| {
            hash.update(bytes);
            to.write_all(bytes)
        })?;
        to.write_all(&hash.digest().to_le_bytes())?;
        to.flush()
    }

    /// The size of the file.
    pub fn bytes(&self) -> u64 {
        let mut total = size_of::<u64>();
        // Counting cannot fail, nor can a catalogue fail to be written as JSON.
        let _ = self.emit(|bytes| {
            total += bytes.len();
            Ok(())
        });
        total as u64
    }

    /// Hands over everything that the checksum covers.
    fn emit(&self, mut put: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<()> {
        put(&MAGIC)?;
        put(&FORMAT_VERSION.to_le_bytes())?;
        let json = serde_json::to_vec(&self.catalogue)?;
        let Atlas { colour, normal, orm } = &self.atlas;
        let shape = [
            colour.side,
            colour.layers,
            colour.mips.len() as u32,
            match orm.packing {
                Atlas::PACKING_WITH_COVERAGE => COMPRESSED_WITH_COVERAGE,
                _ => self.atlas.is_compressed().into(),
            },
        ];
        let mips = [colour, normal, orm].into_iter().flat_map(|texture| &texture.mips);
        [json.as_slice()]
            .into_iter()
            .chain(self.buffers().map(|(_, bytes)| bytes))
            .chain([bytemuck::bytes_of(&shape)])
            .chain(mips.map(|texels| texels.as_flattened()))
            .try_for_each(|bytes| {
                put(&(bytes.len() as u64).to_le_bytes()).and_then(|()| put(bytes))
            })
    }
}

struct Input<R> {
    from: R,
    left: u64,
    hash: Xxh3,
}

impl<R: Read> Input<R> {
    /// Reads the checksum that ends the file.
    fn check_sum(&mut self) -> Result<(), PackFault> {
        let checksum = self.hash.digest();
        if self.value::<u64>()? != checksum || self.left > 0 {
            return Err(PackFault::Checksum);
        }
        Ok(())
    }

    fn rows<T: Pod>(&mut self, bytes: u64) -> Result<Vec<T>, PackFault> {
        if bytes > self.left || !bytes.is_multiple_of(size_of::<T>() as u64) {
            return Err(PackFault::CutShort);
        }
        self.left -= bytes;
        let mut rows = bytemuck::try_zeroed_vec(bytes as usize / size_of::<T>())
            .map_err(|()| io::Error::from(io::ErrorKind::OutOfMemory))?;
        // Piece by piece, so that each is hashed while it is in the cache.
        for piece in bytemuck::cast_slice_mut(&mut rows).chunks_mut(256 << 10) {
            self.from.read_exact(piece)?;
            self.hash.update(piece);
        }
        Ok(rows)
    }

    fn value<T: Pod>(&mut self) -> Result<T, PackFault> {
        Ok(self.rows(size_of::<T>() as u64)?[0])
    }

    fn section<T: Pod>(&mut self) -> Result<Vec<T>, PackFault> {
        let bytes = self.value()?;
        if (TABLE_BYTES as u64 + 1..=self.left).contains(&bytes) {
            return Err(PackFault::TooLarge);
        }
        self.rows(bytes)
    }

    fn atlas(&mut self) -> Result<Atlas, PackFault> {
        let [side, layers, mips @ ..=MOST_MIPS, compressed] = self.section::<u32>()?[..] else {
            return Err(PackFault::CutShort);
        };
        let [colour, normal, orm] = Atlas::packings(compressed != 0);
        let orm =
            if compressed == COMPRESSED_WITH_COVERAGE { Atlas::PACKING_WITH_COVERAGE } else { orm };
        let mut texture = |packing| {
            // A mip is no table, and may be larger than one.
            let mips = (0..mips).map(|_| self.value().and_then(|bytes| self.rows(bytes)));
            let mips = mips.collect::<Result<_, _>>();
            mips.map(|mips| TextureArray { side, layers, mips, packing })
        };
        Ok(Atlas { colour: texture(colour)?, normal: texture(normal)?, orm: texture(orm)? })
    }
}
