//! `--trajectories`: PedPy's text format. Its z is up, so our (x, y, z) is its (x, -z, y).

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use stadium_controller::Frame;

use crate::output::OutputFile;

const SAMPLES_A_SECOND: f64 = 10.0;

pub struct Trajectories {
    file: OutputFile,
    /// Frames from one sample to the next.
    period: u64,
}

impl Trajectories {
    pub fn create(path: &Path, fps: f64) -> Result<Self> {
        let (mut file, period) =
            (OutputFile::create(path)?, (fps / SAMPLES_A_SECOND).round().max(1.0));
        writeln!(file, "# framerate: {}\n# id frame x/m y/m z/m", fps / period)?;
        Ok(Self { file, period: period as u64 })
    }

    pub fn write(&mut self, frame: Frame) -> Result<()> {
        if !frame.number().is_multiple_of(self.period) {
            return Ok(());
        }
        let sample = frame.number() / self.period;
        for record in super::walkers(frame) {
            let [x, y, z] = record.position.to_array();
            writeln!(self.file, "{} {sample} {x:.3} {:.3} {y:.3}", record.id.0, -z)?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        self.file.finish()
    }
}
