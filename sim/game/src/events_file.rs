//! The events CSV: `time,event,team,value,sections,seconds`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use glam::Vec3;
use stadium_controller::venue::{PassageId, SectionId, Venue};
use stadium_controller::{CardPicture, Playbook, Team};
use stadium_pack::image::Image;
use stadium_table::{for_each_row, keyword, named_by, unguarded};

use super::{Game, GameEvent, Kind};

const MOST_EVENTS: usize = 1_000_000;
const LATEST_SECONDS: f64 = 1e7;
/// Of all the pictures of one file: four of the largest that can be read.
const MOST_PIXELS: usize = 1 << 26;

/// Named by all the events of one file.
const MOST_SECTIONS: usize = 1_000_000;
const FARTHEST_METRES: f32 = 10_000.0;

type Row<'a> = stadium_table::Row<'a, 6>;
/// What an event's name and its sections refer to.
pub type Setting<'a> = (&'a Playbook, &'a Venue);

/// Returns the game, and the pictures that were read. They are looked for from the folder of `file`.
pub fn read(text: &str, file: &Path, setting: Setting) -> Result<(Game, Vec<PathBuf>)> {
    let (mut events, mut pictures) =
        (Vec::new(), Pictures { file, read: HashMap::new(), pixels: 0 });
    let mut sections = 0;
    for_each_row(text, ["time", "event", "team", "value", "sections", "seconds"], 2, |row| {
        ensure!(events.len() < MOST_EVENTS, "line {}: the limit is {MOST_EVENTS} events", row.line);
        if !row.hashed {
            let event = event(&row, setting, &mut pictures)
                .with_context(|| format!("line {}", row.line))?;
            sections += event.sections.len();
            ensure!(
                sections <= MOST_SECTIONS,
                "line {}: the limit is {MOST_SECTIONS} sections in all",
                row.line
            );
            events.push(event);
        }
        Ok(())
    })?;
    let game = Game::scored(events);
    Ok((game, pictures.read.into_keys().collect()))
}

fn event(row: &Row, (playbook, venue): Setting, pictures: &mut Pictures) -> Result<GameEvent> {
    let [time, name, team, value, sections, length] = row.cells;
    let mut event = named(name, seconds(row, time)?, side(team)?, playbook)?;
    let (kind, name) = (event.kind, event.name.clone());
    ensure!(
        !team.is_empty() || event.runs() == 0,
        "`{name}` needs the team that scores: `home` or `away`"
    );
    if !sections.is_empty() {
        let has_a_place = matches!(kind, Kind::Chant | Kind::Cards)
            || (kind.needs_a_play() && kind != Kind::InningChange);
        ensure!(has_a_place, "`{name}` is for everyone, so leave its sections empty");
        event.sections = labelled(sections, venue)?;
    }
    if !length.is_empty() {
        let [least, most] = match kind {
            Kind::Chant => [0.0, 86_400.0],
            _ if event.is_a_song() => [0.0, 86_400.0],
            Kind::Cards | Kind::BallTo => [0.0, 600.0],
            Kind::Interval | Kind::InningChange => [1.0, 7200.0],
            _ => bail!("`{name}` has no length, so leave its seconds empty"),
        };
        let seconds = seconds(row, length)?;
        ensure!(
            (least..=most).contains(&seconds),
            "`{name}` lasts `{length}`, but must last from {least} to {most} s"
        );
        event.seconds = Some(seconds as f32);
    }

    let (what, range, whole) = match kind {
        Kind::Cards => {
            ensure!(!value.is_empty(), "`cards` needs the path of a PNG as its value");
            return Ok(GameEvent { picture: Some(pictures.named(value)?), ..event });
        }
        Kind::BallTo => return Ok(GameEvent { point: point(row, value)?, ..event }),
        Kind::CloseExit | Kind::OpenExit => {
            return Ok(GameEvent { value: exit(row, value, venue)?.0.into(), ..event });
        }
        _ if value.is_empty() => return Ok(event),
        Kind::Chant => ("the chant's beats a minute", 0.0..=400.0, false),
        Kind::Wave => ("the wave's starters", 0.0..=500.0, true),
        Kind::Run | Kind::HomeRun => ("the number of runs", 1.0..=4.0, true),
        Kind::Play if event.runs() > 0 => ("the number of points", 1.0..=1000.0, true),
        _ if event.is_a_song() => ("the song's beats a minute", 1.0..=400.0, false),
        Kind::Rain => ("the rain (0 stops it)", 0.0..=1.0, false),
        Kind::Interval => ("the share who leave their seats", 0.001..=0.5, false),
        _ => return Ok(event),
    };
    let number = match value.strip_suffix('%').filter(|_| kind == Kind::Interval) {
        Some(percent) => row.number(percent.trim_end(), what)? / 100.0,
        None => row.number(value, what)?,
    };
    let (sort, low, high) =
        (if whole { "a whole number " } else { "" }, range.start(), range.end());
    let fits = range.contains(&number) && (!whole || number.fract() == 0.0);
    ensure!(fits, "{what} is `{value}`, but must be {sort}from {low} to {high}");
    Ok(match event.is_a_song() && event.runs() == 0 {
        true => GameEvent { tempo: Some(number as f32), ..event },
        false => GameEvent { value: number, ..event },
    })
}

/// The sections of labels that are joined by `+`. A label may itself have one.
fn labelled(labels: &str, venue: &Venue) -> Result<Vec<SectionId>> {
    let find = |label: &str| {
        let exact = Vec::from_iter(venue.sections_labelled(unguarded(label.trim())));
        let all = venue.sections.iter().map(|it| venue.labels.text(it.label));
        let mut alike = all.clone().filter(|known| keyword(known) == keyword(label));
        match alike.next() {
            _ if !exact.is_empty() => Ok(exact),
            Some(known) if alike.all(|other| other == known) => {
                Ok(venue.sections_labelled(known).collect())
            }
            _ => {
                let first = all.take(1).collect::<String>();
                bail!(
                    "the venue has no section `{}`; join labels such as `{first}` with +",
                    label.trim()
                )
            }
        }
    };
    if venue.sections_labelled(labels).next().is_some() {
        return find(labels);
    }
    Ok(labels.split('+').map(find).collect::<Result<Vec<_>>>()?.concat())
}

/// Exits are numbered from 1, in the venue's order.
fn exit(row: &Row, text: &str, venue: &Venue) -> Result<PassageId> {
    let count = venue.exits().count();
    ensure!(count > 0, "the venue has no exit");
    ensure!(!text.is_empty(), "give the exit's number as the value, from 1 to {count}");
    let number = row.number(text, "the exit's number")?;
    let found = (1..).zip(venue.exits()).find(|exit| f64::from(exit.0) == number);
    Ok(found
        .with_context(|| format!("the exit's number is `{text}`, but must be from 1 to {count}"))?
        .1
        .0)
}

fn point(row: &Row, text: &str) -> Result<Vec3> {
    let parts = text.split_whitespace().map(|part| Ok(row.number(part, "a coordinate")? as f32));
    let point = <[f32; 3]>::try_from(parts.collect::<Result<Vec<_>>>()?).ok().map(Vec3::from);
    let why = || {
        format!(
            "the ball's place is `{text}`; write x, y and z with spaces between, each within {FARTHEST_METRES} m"
        )
    };
    point.filter(|point| point.abs().max_element() <= FARTHEST_METRES).with_context(why)
}

/// Seconds, or `m:ss`, or `h:mm:ss`.
fn seconds(row: &Row, text: &str) -> Result<f64> {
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

fn named(name: &str, time: f64, team: Team, playbook: &Playbook) -> Result<GameEvent> {
    let (typed, names) = (keyword(name), || GameEvent::names(playbook));
    let is_alike = |known: &&str| {
        known.chars().filter(|&it| it != '_').eq(typed.chars().filter(|&it| it != '_'))
    };
    let known = names().find(|known| *known == typed).or_else(|| names().find(is_alike));
    known.and_then(|name| GameEvent::named(time, name, team, playbook)).with_context(|| {
        let fault = if name.is_empty() {
            "the event is missing".to_owned()
        } else {
            format!("`{name}` is no event of this playbook")
        };
        format!("{fault}; the events are {}", Vec::from_iter(names()).join(", "))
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

    fn read(text: &str, file: &Path) -> Result<(Game, Vec<PathBuf>)> {
        super::read(text, file, (&Playbook::baseball(), &Venue::ballpark(300)))
    }

    #[test]
    fn sections_lengths_shares_and_exits_are_read_as_people_type_them() {
        let venue = Venue::ballpark(300);
        let [a, b] = [0, 1].map(|it| venue.labels.text(venue.sections[it].label));
        let text = format!(
            "Time;Event;Value;Sections;Seconds\n1;Chant;96;{a} + '{b};0:20\n2;Interval;15 %;;15:00\n3;close exit;1;;\n4;ball to;1,5 2 -3;;0,5\n"
        );
        let events = read(&text, Path::new("")).unwrap().0.events;
        assert_eq!(
            (&events[0].sections[..], events[0].seconds),
            (&[SectionId(0), SectionId(1)][..], Some(20.0))
        );
        assert_eq!((events[1].value, events[1].seconds), (0.15, Some(900.0)));
        assert_eq!(events[2].value, f64::from(venue.exits().next().unwrap().0.0));
        assert_eq!(events[3].point, Vec3::new(1.5, 2.0, -3.0));
        for (row, cause) in [
            ("hit,,Royal box,", "no section `Royal box`"),
            ("rain,,101,", "is for everyone"),
            ("hit,,,5", "has no length"),
            ("interval,15,,", "from 0.001 to 0.5"),
            ("close_exit,99,,", "must be from 1 to"),
            ("ball_to,1 2,,", "x, y and z"),
        ] {
            let error =
                read(&format!("time,event,value,sections,seconds\n1,{row}\n"), Path::new(""));
            let message = format!("{:#}", error.unwrap_err());
            assert!(message.starts_with("line 2: ") && message.contains(cause), "{message}");
        }
    }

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
