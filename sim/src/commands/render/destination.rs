//! Where the frames go, and as what.

use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Context, Result, bail};
use stadium_renderer::Picture;

use super::args::{Alpha, Args, FileFormat};
use crate::flags::{Format, Inputs, Outputs, UsageError, name_of};
use crate::output::{
    Codec, Layers, OutputFile, Video, frames, note, write_png, write_png_with_alpha,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    File(FileFormat),
    Folder(FileFormat),
    Video(Codec),
}

impl Kind {
    /// What `--out` names, if the other flags suit that.
    pub fn of(args: &Args) -> Result<Self, UsageError> {
        let (out, layers) = (&args.out, &args.layers);
        let is_folder = out.is_dir() || out.to_string_lossy().ends_with(is_separator);
        let extension = out.extension().filter(|_| !is_folder).map(|it| it.to_ascii_lowercase());
        let format = layers.format.unwrap_or(FileFormat::Png);
        // A track has a length of its own, so any sign of a sequence is enough.
        let suggests_frames = is_folder
            || args.sequence.only.is_some()
            || (layers.format.is_some() && extension.is_none() && !out.exists());
        let is_sequence =
            args.sequence.frames.is_some() || (args.picture.track().is_some() && suggests_frames);
        let kind = match extension.as_ref().and_then(|it| it.to_str()) {
            Some("mp4") => Self::Video(Codec::H264),
            Some("mov") => Self::Video(Codec::ProRes4444),
            _ if is_sequence => Self::Folder(format),
            Some("png") => Self::File(FileFormat::Png),
            Some("exr") => Self::File(FileFormat::Exr),
            _ => Self::File(format),
        };
        let [width, height] = args.picture.size;
        let refusal = match kind {
            Self::Video(_) if args.sequence.frames.is_none() && args.picture.track().is_none() => {
                "a video needs --frames N. For one picture, end it in .png or .exr"
            }
            Self::Video(Codec::H264) if layers.plate => {
                "H.264 has no alpha, so end a --plate in .mov, or name a folder"
            }
            Self::Video(Codec::H264) if width % 2 + height % 2 > 0 => {
                &format!("H.264 needs an even width and height, and --size is {width}x{height}")
            }
            _ if layers.format.is_some_and(|format| kind.format() != Some(format)) => {
                "its extension picks the format, so leave out --format"
            }
            _ if kind.is_exr() && layers.alpha == Some(Alpha::Straight) => {
                "EXR is always premultiplied, so leave out --alpha"
            }
            _ => return Ok(kind),
        };
        Err(UsageError(format!("{} {}: {refusal}", args.out_flag, out.display())))
    }

    pub fn is_exr(self) -> bool {
        self.format() == Some(FileFormat::Exr)
    }

    fn format(self) -> Option<FileFormat> {
        match self {
            Self::File(format) | Self::Folder(format) => Some(format),
            Self::Video(_) => None,
        }
    }
}

pub struct Destination<'a> {
    out: &'a Path,
    kind: Kind,
    /// The number of the first frame.
    first: u32,
    /// `None` for a picture that has none.
    alpha: Option<Alpha>,
    /// A folder's frames past this run's last. An encoder would join them to it.
    stale: Vec<PathBuf>,
    video: Option<Video>,
}

impl<'a> Destination<'a> {
    /// Checks all that the run will write or remove, and writes nothing.
    pub fn check(
        args: &'a Args,
        kind: Kind,
        (frames, wanted): (u32, RangeInclusive<u32>),
        inputs: &Inputs,
    ) -> Result<Self> {
        let (out, first, flag) = (&*args.out, args.sequence.first(), args.out_flag);
        let stale = match kind {
            Kind::Folder(format) => frames::list_from(out, first + frames, &name_of(format))?,
            _ => Vec::new(),
        };
        let usual = if let Kind::Video(_) = kind { Alpha::Straight } else { Alpha::Premultiplied };
        let alpha = args.layers.plate.then_some(args.layers.alpha.unwrap_or(usual));
        let destination = Self { out, kind, first, alpha, stale, video: None };

        let outputs = match kind {
            Kind::File(_) => Outputs::default().with(flag, Format::Picture, [out]),
            Kind::Video(_) => Outputs::default().with(flag, Format::Video, [out]),
            Kind::Folder(_) => Outputs::default()
                .with(flag, Format::Frames, [out])
                .with(flag, Format::Picture, wanted.map(|frame| destination.path_of(frame)))
                .with(flag, Format::Picture, &destination.stale),
        };
        outputs.with_stats(&args.crowd.stats).check(inputs)?;
        if let Some(first) = destination.stale.first().filter(|_| !args.sequence.force) {
            bail!(UsageError(format!(
                "{} holds frames past the last of --frames {frames}, such as {}; name another folder, \
                 or give --force to remove them",
                out.display(),
                first.display()
            )));
        }
        if let Kind::Folder(format) = kind {
            let all = frames::list_from(out, 0, &name_of(format))?;
            // They are kept even by --force, since they may be another job's.
            if let Some(earlier) = all.first().filter(|&it| *it < destination.path_of(0)) {
                note!(
                    "warning: {} holds frames before this run's first, such as {}. A program that \
                     reads the folder will join them to it.",
                    out.display(),
                    earlier.display()
                );
            }
        }
        Ok(destination)
    }

    /// Fails now if the first of the frames could not be written later.
    pub fn open(&mut self, frame: u32, size: [u32; 2], fps: f64) -> Result<()> {
        match self.kind {
            Kind::File(_) => {}
            Kind::Folder(_) => fs::create_dir_all(self.out)
                .with_context(|| format!("cannot make the folder {}", self.out.display()))?,
            Kind::Video(codec) => self.video = Some(Video::start(self.out, codec, size, fps)?),
        }
        OutputFile::check(&self.path_of(frame))
    }

    /// Frames are counted from 0.
    pub fn write_picture(&mut self, frame: u32, Picture { size, mut rgba }: Picture) -> Result<()> {
        if self.alpha == Some(Alpha::Straight) {
            rgba.as_chunks_mut().0.iter_mut().for_each(unpremultiply);
        }
        if let Some(video) = &mut self.video {
            return video.add(&rgba);
        }
        let write = if self.alpha.is_some() { write_png_with_alpha } else { write_png };
        write(OutputFile::create(&self.path_of(frame))?, size, &rgba)
    }

    pub fn write_layers(&self, frame: u32, layers: &Layers) -> Result<()> {
        layers.write(OutputFile::create(&self.path_of(frame))?)
    }

    /// Comes last of all, so that a run that fails removes nothing.
    pub fn finish(self) -> Result<()> {
        self.video.map_or(Ok(()), Video::finish)?;
        frames::remove(&self.stale)
    }

    fn path_of(&self, frame: u32) -> PathBuf {
        match self.kind {
            Kind::Folder(format) => frames::path(self.out, self.first + frame, &name_of(format)),
            _ => self.out.to_owned(),
        }
    }
}

fn unpremultiply([red, green, blue, alpha]: &mut [u8; 4]) {
    let alpha = u32::from(*alpha).max(1);
    for channel in [red, green, blue] {
        *channel = ((u32::from(*channel) * 255 + alpha / 2) / alpha).min(255) as u8;
    }
}
