//! A video, encoded by the user's `ffmpeg`.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Error, Result, anyhow};

use super::OutputFile;

/// From sRGB to the matrix and the range that players expect, with tags that say so. ProRes takes its
/// tags from the frames, and H.264 from the flags.
const COLOUR: &str = "-vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 \
    -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";
/// How many of the encoder's last lines a failure quotes.
const QUOTED_LINES: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Codec {
    H264,
    ProRes4444,
}

impl Codec {
    fn arguments(self) -> &'static str {
        match self {
            Self::H264 => "-c:v libx264 -crf 16 -pix_fmt yuv420p -f mp4",
            Self::ProRes4444 => "-c:v prores_ks -profile:v 4444 -pix_fmt yuva444p10le -f mov",
        }
    }
}

/// The encoder writes to a temporary file, and only a whole video is copied to the output. Dropped
/// before [`finish`](Self::finish), it leaves nothing behind.
pub struct Video {
    encoder: Child,
    encoded: Temporary,
    messages: File,
    path: PathBuf,
}

impl Video {
    pub fn start(path: &Path, codec: Codec, [width, height]: [u32; 2], fps: f64) -> Result<Self> {
        OutputFile::check(path)?;
        let mut command = Command::new("ffmpeg");
        command.args("-hide_banner -loglevel error -y -f rawvideo -pixel_format rgba".split(' '));
        command.args([
            "-video_size",
            &format!("{width}x{height}"),
            "-framerate",
            &rate(fps),
            "-i",
            "-",
        ]);
        command.args(COLOUR.split_whitespace()).args(codec.arguments().split(' '));
        let cannot_write = || format!("cannot write {}", path.display());
        let encoded =
            lend_file(&mut command, &path.with_file_name(".")).with_context(cannot_write)?;
        let messages = tempfile::tempfile().with_context(cannot_write)?;
        let encoder = command.stdin(Stdio::piped()).stderr(messages.try_clone()?).spawn();
        let encoder = encoder.map_err(|error| match error.kind() {
            ErrorKind::NotFound => anyhow!(
                "{} needs ffmpeg, which is not on the PATH. Install it (sudo apt install ffmpeg, brew \
                 install ffmpeg or winget install ffmpeg), or give --out a folder for the frames",
                path.display()
            ),
            _ => Error::new(error).context("cannot run ffmpeg"),
        })?;
        Ok(Self { encoder, encoded, messages, path: path.to_owned() })
    }

    /// Adds a frame of sRGB pixels, four bytes each.
    pub fn add(&mut self, rgba: &[u8]) -> Result<()> {
        let written = self.encoder.stdin.as_mut().context("the video has ended")?.write_all(rgba);
        written.map_err(|_| self.failure())
    }

    pub fn finish(mut self) -> Result<()> {
        // Waiting closes the encoder's input first.
        if !self.encoder.wait()?.success() {
            return Err(self.failure());
        }
        let mut file = OutputFile::create(&self.path)?;
        self.encoded.rewind()?;
        if io::copy(&mut self.encoded, &mut file)? == 0 {
            return Err(self.failure());
        }
        file.finish()
    }

    fn failure(&mut self) -> Error {
        let status =
            self.encoder.wait().map_or_else(|error| error.to_string(), |it| it.to_string());
        let mut said = Vec::new();
        // Without its words, the status is still worth giving.
        let _ = self.messages.rewind().and_then(|()| self.messages.read_to_end(&mut said));
        let said = String::from_utf8_lossy(&said);
        let last = said.lines().skip(said.lines().count().saturating_sub(QUOTED_LINES));
        let last = String::from_iter(last.map(|line| format!("\n  {line}")));
        anyhow!("cannot write {}: ffmpeg stopped early ({status}){last}", self.path.display())
    }
}

impl Drop for Video {
    fn drop(&mut self) {
        // It has ended already, unless the render failed.
        let _ = self.encoder.kill().and_then(|()| self.encoder.wait());
    }
}

/// It has no name, so that even a kill leaves nothing behind.
#[cfg(unix)]
type Temporary = File;
#[cfg(not(unix))]
type Temporary = tempfile::NamedTempFile;

/// Has the encoder write to a new file in this folder. It must be able to seek in it.
#[cfg(unix)]
fn lend_file(command: &mut Command, folder: &Path) -> io::Result<Temporary> {
    let file = tempfile::tempfile_in(folder)?;
    command.stdout(file.try_clone()?).arg("/dev/stdout");
    Ok(file)
}

#[cfg(not(unix))]
fn lend_file(command: &mut Command, folder: &Path) -> io::Result<Temporary> {
    let file = Temporary::new_in(folder)?;
    command.stdout(Stdio::null()).arg(file.path());
    Ok(file)
}

/// 23.976 and 29.97 stand for fractions, which an editor must get exactly.
fn rate(fps: f64) -> String {
    let whole = (fps * 1.001).round();
    match fps > 20.0 && (whole / 1.001 - fps).abs() < 0.005 {
        true => format!("{}/1001", whole * 1000.0),
        false => fps.to_string(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn ntsc_rates_become_their_fractions_and_others_stay() {
        let rates = [23.976, 23.98, 29.97, 59.94, 24.0, 60.0, 0.5].map(super::rate);
        assert_eq!(
            rates,
            ["24000/1001", "24000/1001", "30000/1001", "60000/1001", "24", "60", "0.5"]
        );
    }
}
