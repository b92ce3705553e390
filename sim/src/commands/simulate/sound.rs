//! `--sound`: what each section sounds like, as CSV.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use stadium_controller::{Crowd, Sound};
use stadium_table::spreadsheet_text;

use crate::output::OutputFile;

const HEADER: &str = "time,section,cheer,groan,boo,clap,chant";
const ROWS_A_SECOND: f64 = 10.0;

pub struct SoundCues {
    writer: csv::Writer<OutputFile>,
    /// The tenth of a second that was written last.
    written: Option<u64>,
    plain_labels: bool,
}

impl SoundCues {
    pub fn create(path: &Path, plain_labels: bool) -> Result<Self> {
        let mut writer = csv::Writer::from_writer(OutputFile::create(path)?);
        writer.write_record(HEADER.split(','))?;
        Ok(Self { writer, written: None, plain_labels })
    }

    /// Writes the crowd's frame if it is the first of its tenth of a second.
    pub fn write(&mut self, crowd: &Crowd) -> Result<()> {
        let (frame, venue) = (crowd.frame(), crowd.venue());
        let tenth = (frame.time() * ROWS_A_SECOND + 1e-3) as u64;
        if self.written.replace(tenth) == Some(tenth) {
            return Ok(());
        }
        // The parts of a block that was split share a label, and so a row.
        let (mut blocks, mut rows) = (Vec::new(), HashMap::new());
        for (mood, section) in frame.sections().zip(&venue.sections) {
            let row = *rows.entry(section.label).or_insert_with(|| {
                blocks.push((section.label, 0.0, [0.0; Sound::ALL.len()]));
                blocks.len() - 1
            });
            let ((_, people, sums), here) = (&mut blocks[row], mood.people as f32);
            *people += here;
            sums.iter_mut().zip(Sound::ALL).for_each(|(sum, it)| *sum += mood.sound(it) * here);
        }
        for (label, people, sums) in blocks {
            let label = venue.labels.text(label);
            let label = if self.plain_labels { label.into() } else { spreadsheet_text(label) };
            let levels = sums.map(|sum| format!("{:.3}", sum / people.max(1.0)));
            self.writer.write_record(
                [format!("{:.4}", frame.time()), label.into()].iter().chain(&levels),
            )?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        self.writer.into_inner().map_err(|error| error.into_error())?.finish()
    }
}
