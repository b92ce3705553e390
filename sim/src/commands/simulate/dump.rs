//! `--dump`: everyone's state as CSV.

use std::fmt::{Display, Write};
use std::path::Path;

use anyhow::Result;
use stadium_controller::{Activity, Catalogue, Crowd, PropSet, Record, Spectator};
use stadium_table::spreadsheet_text;

use crate::output::OutputFile;

const HEADER: &str = "frame,time,id,section,row,seat,x,y,z,yaw,state,team,model,palette,prop,motion,\
    phase,gaze_yaw,gaze_pitch,excitement";

pub struct Dump {
    writer: csv::Writer<OutputFile>,
    cell: String,
    plain_labels: bool,
}

impl Dump {
    pub fn create(path: &Path, plain_labels: bool) -> Result<Self> {
        let mut writer = csv::Writer::from_writer(OutputFile::create(path)?);
        writer.write_record(HEADER.split(','))?;
        Ok(Self { writer, cell: String::new(), plain_labels })
    }

    /// Writes the crowd's frame, in order of id.
    pub fn write(&mut self, crowd: &Crowd) -> Result<()> {
        let mut records = vec![None; crowd.id_count()];
        for record in crowd.frame().people().filter(|record| record.is_inside()) {
            records[record.id.index()] = Some(record);
        }
        crowd
            .spectators()
            .iter()
            .zip(records)
            .try_for_each(|(who, record)| self.row(crowd, who, record))
    }

    pub fn finish(self) -> Result<()> {
        self.writer.into_inner().map_err(|error| error.into_error())?.finish()
    }

    /// Someone who is outside has no record, and is listed at their seat with no motion.
    fn row(&mut self, crowd: &Crowd, who: &Spectator, present: Option<&Record>) -> Result<()> {
        let (frame, catalogue, seat) =
            (crowd.frame(), crowd.catalogue(), crowd.venue().seats[who.seat.index()]);
        let mut record = present.copied().unwrap_or_default();
        if present.is_none() {
            record.position = seat.position;
            record.set_yaw_radians(seat.yaw);
        }
        let labels = crowd.venue().seat_labels(who.seat).unwrap_or_default();
        let [section, row, label] =
            labels.map(|text| if self.plain_labels { text.into() } else { spreadsheet_text(text) });
        let (motion, phase) = record.leading_motion();
        let [x, y, z] = record.position.to_array();
        let [gaze_yaw, gaze_pitch] = record.gaze_radians().map(f32::to_degrees);
        let cells: [&dyn Display; 20] = [
            &frame.number(),
            &format_args!("{:.4}", frame.time()),
            &who.id.0,
            &section,
            &row,
            &label,
            &format_args!("{x:.3}"),
            &format_args!("{y:.3}"),
            &format_args!("{z:.3}"),
            &format_args!("{:.2}", record.yaw_radians().to_degrees()),
            &present.map_or("outside", |record| state(crowd.activity(record))),
            &who.team.name(),
            &catalogue.models[who.model.index()].name,
            &who.palette,
            &prop_names(record.props, catalogue),
            &present.map_or("", |_| &catalogue.motions[motion.index()].name),
            &format_args!("{phase:.4}"),
            &format_args!("{gaze_yaw:.2}"),
            &format_args!("{gaze_pitch:.2}"),
            &format_args!("{:.3}", f32::from(record.excitement) / 255.0),
        ];
        for cell in cells {
            self.cell.clear();
            write!(self.cell, "{cell}")?;
            self.writer.write_field(&self.cell)?;
        }
        Ok(self.writer.write_record(None::<&str>)?)
    }
}

fn state(activity: Activity) -> &'static str {
    match activity {
        Activity::Seated => "seated",
        Activity::Walking(_) => "walking",
        Activity::Queueing => "queueing",
        _ => "standing",
    }
}

fn prop_names(props: PropSet, catalogue: &Catalogue) -> String {
    let shown = catalogue.props.iter().filter(|prop| props.contains(PropSet::of(prop.object_id)));
    shown.map(|prop| prop.name.as_str()).collect::<Vec<_>>().join("+")
}
