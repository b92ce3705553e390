//! Nuke's `.chan` text: a line of `frame tx ty tz rx ry rz vfov` for each frame.

use std::collections::BTreeMap;
use std::path::Path;

use glam::{DQuat, DVec3, EulerRot, Vec2};
use stadium_table::{Error, Problem, lines, read_text};

use super::keys::{Evidence, Key, Keys, check_length};
use super::{TrackSpace, no_track};
use crate::import::error::{Fault, Result};

const COLUMNS: [&str; 8] = ["frame", "tx", "ty", "tz", "rx", "ry", "rz", "vfov"];

/// Lines may come in any order, and frames that have none are interpolated.
pub fn read(path: &Path) -> Result<Keys> {
    let text = read_text(path).map_err(|error| match error.problem {
        Problem::Unreadable(cause) => Fault::Io(cause),
        problem => no_track(Error { path: None, line: error.line, problem }),
    })?;
    let mut listed = BTreeMap::new();
    for (number, line) in (1..).zip(lines(&text)) {
        let on_line = |cause: String| no_track(format!("line {number}: {cause}"));
        let cells = cells(line);
        let is_heading = listed.is_empty() && is_heading(&cells).map_err(on_line)?;
        if cells.is_empty() || is_heading {
            continue;
        }
        let (frame, key) = row(&cells).map_err(on_line)?;
        if let Some((earlier, _)) = listed.insert(frame, (number, key)) {
            return Err(on_line(format!("frame {frame} is on line {earlier} too")));
        }
        check_length(listed.len() as f64)?;
    }
    let (Some(&first_frame), Some(&last)) = (listed.keys().next(), listed.keys().next_back())
    else {
        return Err(no_track(format!("it has no line of `{}`", COLUMNS.join(" "))));
    };
    check_length((last - first_frame + 1) as f64)?;
    let mut keys = Vec::<Key>::new();
    for (frame, (_, key)) in listed {
        if let Some(&before) = keys.last() {
            let steps = frame - first_frame + 1 - keys.len() as i64;
            keys.extend((1..steps).map(|step| before.toward(&key, step as f32 / steps as f32)));
        }
        keys.push(key);
    }
    let (space, evidence) = (TrackSpace::OURS, Evidence::None);
    Ok(Keys { first_frame, fps: None, aspect: None, keys, space, evidence })
}

/// White space or semicolons set cells apart, and a comma in one is then a decimal mark. Where that
/// gives too few, commas set them apart.
fn cells(line: &str) -> Vec<String> {
    let line = line.split('#').next().unwrap_or_default();
    let split = |commas: bool| {
        let parts = line.split(|it: char| it.is_whitespace() || it == ';' || (commas && it == ','));
        let parts = parts.map(|part| part.trim_matches(['"', ','])).filter(|part| !part.is_empty());
        Vec::from_iter(parts.map(|part| part.replace(',', ".").replace('\u{2212}', "-")))
    };
    Some(split(false))
        .filter(|cells| cells.len() >= COLUMNS.len() - 1)
        .unwrap_or_else(|| split(true))
}

/// A title, or the names of the columns. Those must not be in another order, which would be misread.
fn is_heading(cells: &[String]) -> std::result::Result<bool, String> {
    let column = |cell: &String| COLUMNS.iter().position(|name| name.eq_ignore_ascii_case(cell));
    let named = Vec::from_iter(cells.iter().map(column).enumerate().filter(|it| it.1.is_some()));
    if named.len() > 2 && named.iter().any(|&(at, column)| column != Some(at)) {
        return Err(format!("the columns must be `{}`, in that order", COLUMNS.join(" ")));
    }
    let numbers = cells.iter().filter(|cell| cell.parse::<f64>().is_ok()).count();
    Ok(2 * numbers < cells.len())
}

fn row(cells: &[String]) -> std::result::Result<(i64, Key), String> {
    if cells.len() != COLUMNS.len() {
        let fix =
            if cells.len() == COLUMNS.len() - 1 { "; export a camera, not an axis" } else { "" };
        return Err(format!(
            "it has {} values, not the 8 of `{}`{fix}",
            cells.len(),
            COLUMNS.join(" ")
        ));
    }
    let mut numbers = [0.0; COLUMNS.len()];
    for ((number, cell), name) in numbers.iter_mut().zip(cells).zip(COLUMNS) {
        let read = cell.parse().ok().filter(|number: &f64| number.is_finite());
        *number = read.ok_or_else(|| format!("{name} is `{cell}`, which is not a number"))?;
    }
    let [frame, tx, ty, tz, rx, ry, rz, fov] = numbers;
    if frame.fract() != 0.0 || frame.abs() > f64::from(i32::MAX) {
        return Err(format!("`{}` is no frame number", cells[0]));
    }
    // Nuke's ZXY turns about Z first and Y last, each of them a fixed axis.
    let rotation =
        DQuat::from_euler(EulerRot::YXZ, ry.to_radians(), rx.to_radians(), rz.to_radians());
    let (eye, fov) = (DVec3::new(tx, ty, tz).as_vec3(), fov.to_radians() as f32);
    Ok((frame as i64, Key { eye, rotation: rotation.as_quat(), fov, shift: Vec2::ZERO }))
}
