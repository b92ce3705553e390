//! A venue's own building, and what is said about it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use stadium_assets::import::{BuildingReport, ImportedBuilding};
use stadium_controller::Bounds;
use stadium_controller::venue::Venue;

use crate::faults::counted;
use crate::output::note;

/// With a floor under fewer of the seats than this, the model is probably out of place.
const LEAST_ON_FLOOR: f32 = 0.5;
/// This many missing textures are named.
const NAMED_TEXTURES: usize = 10;

/// Reads the model that a venue's file names, and adds its files to those that the venue was read
/// from. Warns of whatever will look wrong.
pub fn read(venue: &Venue, files: &mut Vec<PathBuf>) -> Result<Option<ImportedBuilding>> {
    let venue_file = files.first().map_or(Path::new(""), PathBuf::as_path).display();
    let imported = ImportedBuilding::read(venue);
    let Some(imported) = imported.with_context(|| format!("{venue_file}: cannot use its model"))?
    else {
        return Ok(None);
    };
    let (path, report) = (imported.model.file.display(), &imported.report);
    for texture in report.missing_textures.iter().take(NAMED_TEXTURES) {
        note!("warning: {path} is drawn without {texture}");
    }
    if let Some(more @ 1..) = report.missing_textures.len().checked_sub(NAMED_TEXTURES) {
        note!("warning: {path} is drawn without {}", counted(more, "more texture"));
    }
    if report.seats_on_floor < LEAST_ON_FLOOR {
        note!(
            "warning: {path} has a floor under {:.0}% of the seats. In metres with Y up, it spans {} \
             and they span {}. To move it, set `units`, `up`, `scale`, `at` or `yaw` under [model].",
            100.0 * report.seats_on_floor,
            span(imported.building.bounds()),
            span(Bounds::of(venue.seats.iter().map(|seat| seat.position))),
        );
    }
    files.extend(imported.files.iter().cloned());
    Ok(Some(imported))
}

/// A line for `venue check`.
pub fn describe(report: &BuildingReport) -> String {
    let whose = |its_own| if its_own { "its own" } else { "the generated" };
    let clear = match report.clear_triangles {
        0 => String::new(),
        count => format!(", and without {}", counted(count, "see-through triangle")),
    };
    format!(
        "The model has {} and {}, and a floor under {:.0}% of the seats. It is drawn with {} seats \
         and {} field{clear}.",
        counted(report.triangles, "triangle"),
        counted(report.textures, "texture"),
        100.0 * report.seats_on_floor,
        whose(report.has_seats),
        whose(report.has_field),
    )
}

fn span(Bounds { min, max }: Bounds) -> String {
    format!("{min:.1} to {max:.1}")
}
