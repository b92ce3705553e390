//! What the host has asked of single people at one time.
//!
//! A person is either in the section of their ticket or on a walkway. Every zone sees the same list
//! after its mail, when nobody is between zones, so exactly one of them finds each person.

use crate::behaviour::StagedAct;
use crate::ids::{SectionId, ZoneId};
use crate::order::{Destination, Order};
use crate::population::Spectator;
use crate::record::SpectatorId;

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Order(Order),
    /// Take on the state that a cut has already shown.
    Stage(StagedAct),
    /// Be back in their seat at once, in this act. Staff, who have none, are out of sight for a while.
    Recall {
        seconds: f32,
        act: Option<StagedAct>,
    },
    Dismiss,
    Admit {
        spectator: Spectator,
        seed: u64,
    },
    /// Walk to the seat on this new ticket.
    Move {
        spectator: Spectator,
        seed: u64,
    },
}

impl Action {
    /// Whether it says where a spectator is, whatever came before it.
    pub fn relocates(&self) -> bool {
        matches!(self, Self::Admit { .. } | Self::Dismiss | Self::Recall { act: Some(_), .. })
    }

    /// Where it sends someone who is on foot, and has or has not been `directed` before.
    pub fn destination(&self, directed: bool) -> Option<Destination> {
        match *self {
            Self::Order(Order::Walk(destination)) => Some(destination),
            Self::Order(Order::Resume) if directed => Some(Destination::Seat),
            Self::Move { spectator, .. } => Some(Destination::NewSeat(spectator.seat)),
            _ => None,
        }
    }
}

/// One action, as a section finds it.
#[derive(Clone, Copy)]
pub struct Command<'a> {
    pub person: SpectatorId,
    pub action: &'a Action,
    /// The slot on their ticket. They may have taken another.
    pub slot: usize,
    index: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Commands {
    /// Zones from this one on are no sections.
    sections: u32,
    people: Vec<SpectatorId>,
    actions: Vec<Action>,
    /// Indices into those, for sections and for walkways to search.
    by_section: Vec<(SectionId, u32, u8)>,
    by_person: Vec<(SpectatorId, u32)>,
}

impl Commands {
    pub fn reserve(&mut self, more: usize) {
        self.people.reserve(more);
        self.actions.reserve(more);
        self.by_section.reserve(more);
    }

    /// `seats` are the sections that it concerns, each with a slot.
    pub fn push(
        &mut self,
        person: SpectatorId,
        action: Action,
        seats: impl IntoIterator<Item = (SectionId, u8)>,
    ) {
        let index = self.people.len() as u32;
        self.by_section.extend(seats.into_iter().map(|(section, slot)| (section, index, slot)));
        if !matches!(action, Action::Stage(_)) {
            self.by_person.push((person, index));
        }
        self.people.push(person);
        self.actions.push(action);
    }

    /// Whom each is for, in the order given.
    pub fn people(&self) -> &[SpectatorId] {
        &self.people
    }

    /// In the order given.
    pub fn iter(&self) -> impl Iterator<Item = (SpectatorId, &Action)> {
        self.people.iter().copied().zip(&self.actions)
    }

    /// The people in its cuts, in order, and the time of the first frame that showed any of them.
    pub fn cuts(&self) -> Option<(Vec<SpectatorId>, f64)> {
        let acts = self.iter().filter_map(|(person, action)| match action {
            Action::Stage(act) | Action::Recall { act: Some(act), .. } => Some((person, act.since)),
            _ => None,
        });
        let (mut people, times): (Vec<_>, Vec<_>) = acts.unzip();
        people.sort_unstable();
        Some((people, times.into_iter().reduce(f64::min)?))
    }

    /// Makes them ready to search.
    pub fn sorted(mut self, sections: usize) -> Self {
        self.sections = sections as u32;
        self.by_section.sort_unstable();
        self.by_person.sort_unstable();
        self
    }

    /// Whether a zone has to look at them. `is_busy` says whether a walkway may have walkers.
    pub fn may_concern(&self, zone: ZoneId, is_busy: bool) -> bool {
        match zone.0 < self.sections {
            true => self.by_section.binary_search_by_key(&zone.0, |row| row.0.0).is_ok(),
            false => is_busy && !self.by_person.is_empty(),
        }
    }

    pub fn for_section(&self, section: SectionId) -> impl Iterator<Item = Command<'_>> {
        let rest = &self.by_section[self.by_section.partition_point(|row| row.0 < section)..];
        rest.iter().take_while(move |row| row.0 == section).map(|&(_, index, slot)| Command {
            person: self.people[index as usize],
            action: &self.actions[index as usize],
            slot: slot.into(),
            index,
        })
    }

    pub fn for_walker(&self, person: SpectatorId) -> impl Iterator<Item = &Action> + Clone {
        self.from(person, 0)
    }

    /// What else is asked of someone who sets off on this command.
    pub fn after(&self, command: Command) -> impl Iterator<Item = &Action> + Clone {
        self.from(command.person, command.index + 1)
    }

    fn from(&self, person: SpectatorId, first: u32) -> impl Iterator<Item = &Action> + Clone {
        let rest = &self.by_person[self.by_person.partition_point(|&row| row < (person, first))..];
        rest.iter().take_while(move |row| row.0 == person).map(|row| &self.actions[row.1 as usize])
    }
}
