//! The events CSV: `time,event,team,value`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use stadium_controller::{CardPicture, Team};
use stadium_pack::image::Image;
use stadium_table::{Row, for_each_row, keyword, named_by};

use super::{Game, GameEvent, Kind, Scoreboard};

const MOST_EVENTS: usize = 1_000_000;
const LATEST_SECONDS: f64 = 1e7;
/// Of all the pictures of one file: four of the largest that can be read.
const MOST_PIXELS: usize = 1 << 26;

/// Returns the game, and the pictures that were read. They are looked for from the folder of `file`.
pub fn read(text: &str, file: &Path) -> Result<(Game, Vec<PathBuf>)> {
    let (mut events, mut pictures) =
        (Vec::new(), Pictures { file, read: HashMap::new(), pixels: 0 });
    for_each_row(text, ["time", "event", "team", "value"], 2, |row| {
        ensure!(events.len() < MOST_EVENTS, "line {}: the limit is {MOST_EVENTS} events", row.line);
        if !row.hashed {
            events.push(event(&row, &mut pictures).with_context(|| format!("line {}", row.line))?);
        }
        Ok(())
    })?;
    events.sort_by(|a, b| a.time.total_cmp(&b.time));
    let mut board = Scoreboard::default();
    for event in &mut events {
        if (event.kind, event.team) == (Kind::GameEnd, Team::Neutral) {
            event.team = board.leader();
        }
        board = board.after(event);
        event.after = board;
    }
    let game = Game { events, played: 0, opening: Scoreboard::default() };
    Ok((game, pictures.read.into_keys().collect()))
}

fn event(row: &Row<4>, pictures: &mut Pictures) -> Result<GameEvent> {
    let [time, name, team, value] = row.cells;
    let kind = kind(name)?;
    let mut event = GameEvent::new(seconds(row, time)?, kind, side(team)?);
    ensure!(
        !team.is_empty() || !matches!(kind, Kind::Run | Kind::HomeRun),
        "`{}` needs the team that scores: `home` or `away`",
        kind.name()
    );
    let (what, range, whole) = match kind {
        Kind::Cards => {
            ensure!(!value.is_empty(), "`cards` needs the path of a PNG as its value");
            event.picture = Some(pictures.named(value)?);
            return Ok(event);
        }
        _ if value.is_empty() => return Ok(event),
        Kind::Chant => ("the chant's beats a minute", 0.0..=400.0, false),
        Kind::Wave => ("the wave's starters", 0.0..=500.0, true),
        Kind::Run | Kind::HomeRun => ("the number of runs", 1.0..=4.0, true),
        Kind::Rain => ("the rain (0 stops it)", 0.0..=1.0, false),
        _ => return Ok(event),
    };
    event.value = row.number(value, what)?;
    let (sort, low, high) =
        (if whole { "a whole number " } else { "" }, range.start(), range.end());
    let fits = range.contains(&event.value) && (!whole || event.value.fract() == 0.0);
    ensure!(fits, "{what} is `{value}`, but must be {sort}from {low} to {high}");
    Ok(event)
}

/// Seconds, or `m:ss`, or `h:mm:ss`.
fn seconds(row: &Row<4>, text: &str) -> Result<f64> {
    ensure!(!text.is_empty(), "the time is missing");
    let mut total = 0.0;
    for (index, part) in text.split(':').enumerate() {
        let number = row
            .number(part.trim(), "the time")
            .with_context(|| format!("write `{text}` as seconds or as m:ss"))?;
        ensure!(number.is_sign_positive(), "the time `{text}` is before the start, which is 0");
        ensure!(
            index == 0 || (index < 3 && number < 60.0),
            "the time `{text}` is not m:ss or h:mm:ss"
        );
        total = total * 60.0 + number;
    }
    ensure!(total <= LATEST_SECONDS, "the time `{text}` is past the limit of {LATEST_SECONDS} s");
    Ok(total)
}

fn kind(name: &str) -> Result<Kind> {
    let letters = keyword(name).replace('_', "");
    Kind::ALL.into_iter().find(|kind| kind.name().replace('_', "") == letters).with_context(|| {
        let fault = if name.is_empty() {
            "the event is missing".to_owned()
        } else {
            format!("`{name}` is no event")
        };
        format!("{fault}; the events are {}", Kind::ALL.map(Kind::name).join(", "))
    })
}

fn side(name: &str) -> Result<Team> {
    Ok(match keyword(name).as_str() {
        "home" => Team::Home,
        "away" => Team::Away,
        "" | "neutral" => Team::Neutral,
        _ => bail!("`{name}` is no team; write `home`, `away`, `neutral` or nothing"),
    })
}

/// Reads each picture once, however often it is shown.
struct Pictures<'a> {
    file: &'a Path,
    read: HashMap<PathBuf, CardPicture>,
    pixels: usize,
}

impl Pictures<'_> {
    fn named(&mut self, name: &str) -> Result<CardPicture> {
        let path = named_by(self.file, name);
        if let Some(picture) = self.read.get(&path) {
            return Ok(picture.clone());
        }
        let image = Image::read_png(&path)
            .map_err(|cause| anyhow!("cannot use {}: {cause}", path.display()))?;
        self.pixels += image.texels.len();
        ensure!(
            self.pixels <= MOST_PIXELS,
            "the pictures are over the limit of {MOST_PIXELS} pixels in all; a card needs only a few"
        );
        let picture = CardPicture::new([image.width, image.height], image.texels.as_flattened())?;
        Ok(self.read.entry(path).or_insert(picture).clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn events(text: &str) -> Vec<(f64, Kind, Team, f64)> {
        let (game, _) = read(text, Path::new("")).unwrap();
        game.events.iter().map(|event| (event.time, event.kind, event.team, event.value)).collect()
    }

    #[test]
    fn a_typed_sheet_gives_the_events_of_a_clean_file() {
        let clean = events(
            "time,event,team,value\n1.5,home_run,home,\n30,chant,away,96\n3725,inning_change,,\n",
        );
        assert_eq!(clean[1], (30.0, Kind::Chant, Team::Away, 96.0));
        let typed = "Running order\n\nNote;Value;TEAM;Event;Time (s)\n;;;Inning Change;1:02:05\nbig;; Home ;Home-Run;1,5\n;;;;\n;96;AWAY;chant;0:30\n";
        assert_eq!(events(typed), clean);
    }

    #[test]
    fn a_misspelt_column_is_refused_and_any_other_is_ignored() {
        let error = read("time,event,taem\n5,hit,home\n", Path::new("")).unwrap_err().to_string();
        assert!(error.contains("`taem` is no column; write `team`"), "{error}");
        assert_eq!(events("time,event,beam\n5,hit,home\n")[0].2, Team::Neutral);
    }

    #[test]
    fn a_fault_is_refused_with_its_line_and_cause() {
        for (row, cause) in [
            ("5,goal,home,", "`goal` is no event"),
            ("soon,hit,home,", "`soon` is not a number"),
            ("NaN,hit,home,", "not a number"),
            ("#REF!,hit,home,", "not a number"),
            ("-1,hit,home,", "before the start"),
            ("1:75,hit,home,", "not m:ss"),
            ("\"1,200\",hit,home,", "decimals or thousands"),
            ("5,hit,guests,", "`guests` is no team"),
            ("5,home_run,,", "needs the team"),
            ("5,chant,home,900", "from 0 to 400"),
            ("5,chant,home,96,5", "past the header's last column"),
            ("5,cards,home,missing.png", "missing.png"),
        ] {
            let error =
                read(&format!("time,event,team,value\n\n1,pitch,,\n\n{row}\n"), Path::new(""));
            let message = format!("{:#}", error.unwrap_err());
            assert!(message.starts_with("line 5: ") && message.contains(cause), "{message}");
        }
    }
}
