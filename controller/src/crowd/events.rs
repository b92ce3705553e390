//! Checks the host's input, and keeps it until a frame starts.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;

use super::Crowd;
use crate::behaviour::News;
use crate::behaviour::cards::CardStunt;
use crate::bounds::Bounds;
use crate::error::{Error, in_range, nearby};
use crate::event::Event;
use crate::gaze::GazeTarget;
use crate::ids::{PassageId, WalkwayId, ZoneId};
use crate::place::{Area, Place};
use crate::record::SpectatorId;
use crate::section_tree::Search;
use crate::simulation::{CheckedEvent, Hearers, Input};
use crate::zone::{Commands, Message};

/// Of events, and of aims, that can wait for one frame.
const MOST_EVENTS: f64 = 4096.0;
const MOST_AIMS: f64 = 1e6;
/// Each sends a message to every starter, so of a frame's waves only the first few start.
const MOST_WAVES: usize = 8;

#[derive(Clone, Default)]
pub struct Inputs {
    /// An event without a time gets the end of the next step.
    events: Vec<(Option<f64>, CheckedEvent)>,
    aims: Vec<(f64, GazeTarget, Vec3)>,
    /// In order of time.
    pub commands: Vec<(f64, Commands)>,
    waves: usize,
    /// What has been asked that lasts: the exits to close, and the last point that each was sent to.
    pub closed_exits: Vec<PassageId>,
    pub spots: BTreeMap<SpectatorId, Vec3>,
}

impl Inputs {
    pub fn is_empty(&self) -> bool {
        self.events.is_empty() && self.commands.is_empty()
    }

    pub fn aim(&mut self, target: GazeTarget, position: Vec3, time: f64) -> Result<(), Error> {
        in_range(
            "the number of aims in one frame",
            self.aims.len() as f64 + 1.0,
            [0.0, MOST_AIMS],
        )?;
        self.aims.push((time, target, position));
        Ok(())
    }

    /// The list for commands at this time. None comes before one that was given earlier, since each
    /// relies on the tickets that those left.
    pub fn commands_at(&mut self, time: f64) -> &mut Commands {
        if self.commands.last().is_none_or(|last| last.0 < time) {
            self.commands.push((time, Commands::default()));
        }
        let last = self.commands.len() - 1;
        &mut self.commands[last].1
    }

    /// Has the new events happen at this time, however much later their frame ends.
    pub fn set_time(&mut self, now: f64) {
        self.events.iter_mut().for_each(|(time, _)| _ = time.get_or_insert(now));
    }

    pub fn drain(&mut self, sections: usize) -> impl Iterator<Item = (f64, Input)> {
        self.waves = 0;
        let aims =
            self.aims.drain(..).map(|(time, target, point)| (time, Input::Aim(target, point)));
        let events =
            self.events.drain(..).map(|(time, it)| (time.unwrap_or_default(), Input::Event(it)));
        let commands = self
            .commands
            .drain(..)
            .map(move |(time, it)| (time, Input::Commands(it.sorted(sections))));
        aims.chain(events).chain(commands)
    }

    #[cfg(test)]
    pub fn send(&mut self, zone: ZoneId, message: Message) {
        self.events.push((None, CheckedEvent::Messages(vec![(zone, message)])));
    }
}

impl Crowd {
    pub(super) fn post_event(&mut self, event: Event, time: Option<f64>) -> Result<(), Error> {
        let count = self.inputs.events.len() as f64 + 1.0;
        in_range("the number of events in one frame", count, [0.0, MOST_EVENTS])?;
        let (event, hearers) = match event {
            Event::Within { place, event } => (*event, Some(self.hearers(&place)?)),
            event => (event, None),
        };
        let (venue, tree, reactions) = (&*self.venue, &self.tree, &self.reactions);
        let posted = match event {
            Event::Play { name, team, importance } => {
                let play = reactions.play(&name)?;
                let importance = in_range("a play's importance", importance, [0.0, 4.0])?;
                CheckedEvent::News(News::Play { play, team, importance }, hearers)
            }
            Event::Chant { team, beats_a_minute, seconds } => {
                let seconds =
                    seconds.map(|it| in_range("a chant's length in seconds", it, [0.0, 86_400.0]));
                CheckedEvent::Chant {
                    team,
                    beats_a_minute: in_range(
                        "a chant's beats a minute",
                        beats_a_minute,
                        [0.0, 400.0],
                    )?,
                    seconds: seconds.transpose()?.unwrap_or(f32::INFINITY),
                    hearers,
                }
            }
            Event::Cards { picture, near, seconds } => {
                let seconds = in_range("a card stunt's length in seconds", seconds, [0.0, 600.0])?;
                let near = Bounds::point(nearby("a card stunt's centre", near)?);
                let stunt = match &hearers {
                    Some(Hearers { sections, area }) => {
                        let seats = sections
                            .iter()
                            .flat_map(|it| &venue.seats[venue.sections[it.index()].seats.clone()]);
                        CardStunt::over(picture, seats.filter(|seat| area.holds(&seat.position)))
                    }
                    None => {
                        let section = tree.near(&mut Search::default(), near, f32::MAX).next();
                        CardStunt::new(
                            picture,
                            venue,
                            &venue.sections[section.unwrap_or_default().index()],
                        )
                    }
                };
                CheckedEvent::News(News::Cards { stunt: Arc::new(stunt), seconds }, hearers)
            }
            Event::Within { .. } => return Err(Error::Unplaceable),
            _ if hearers.is_some() => return Err(Error::Unplaceable),
            Event::Wave { near, starters } => {
                let near = nearby("a wave's start", near)?;
                let count = in_range("the number of a wave's starters", starters, [0.0, 500.0])?;
                self.inputs.waves += 1;
                let count = if self.inputs.waves > MOST_WAVES { 0 } else { count as usize };
                let nearest = self.selector().nearest(near, count).into_iter();
                let seats = nearest.filter_map(|id| self.tickets.place_of(id));
                CheckedEvent::Wave {
                    starters: seats.map(|(section, slot)| (ZoneId(section.0), slot)).collect(),
                }
            }
            Event::Rain(raining) => CheckedEvent::Rain(raining),
            Event::GatesOpen => CheckedEvent::GatesOpen,
            Event::Interval => CheckedEvent::Interval(reactions.playbook.interval),
            Event::IntervalOf(interval) => {
                interval.check().map(|()| CheckedEvent::Interval(interval))?
            }
            Event::End => CheckedEvent::End,
            Event::Exit { passage, open } => {
                if !venue.exits().any(|(index, _)| index == passage) {
                    return Err(Error::unknown_name("exit", &passage.0.to_string(), []));
                }
                let exit = WalkwayId(passage.0);
                self.inputs.closed_exits.retain(|&closed| closed != passage);
                self.inputs.closed_exits.extend((!open).then_some(passage));
                let zones = self.walking.iter().flat_map(|it| [it.zone(exit), it.router()]);
                CheckedEvent::Messages(
                    zones.map(|zone| (zone, Message::Gate { exit, open })).collect(),
                )
            }
        };
        self.inputs.events.push((time, posted));
        Ok(())
    }

    fn hearers(&self, place: &Place) -> Result<Hearers, Error> {
        let area = Area::of(place)?;
        let mut sections = match place {
            Place::Sections(sections) => sections.clone(),
            _ => self.tree.near(&mut Search::default(), area.bounds, area.reach).collect(),
        };
        sections.sort_unstable();
        sections.dedup();
        let last = self.venue.sections.len() as f64 - 1.0;
        sections.last().map(|id| in_range("the section's id", id.0, [0.0, last])).transpose()?;
        Ok(Hearers { sections, area })
    }
}
