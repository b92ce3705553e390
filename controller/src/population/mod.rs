//! Who sits where.

mod looks;
mod parties;
mod sitting;
mod traits;

pub use looks::{ModelPicker, NEAR};
use parties::Party;
pub use sitting::way_of_sitting;
pub use traits::{Requirement, Traits};

use crate::catalogue::{Catalogue, ModelId, PatternId, PropSet, Team};
use crate::playbook::Playbook;
use crate::random::Random;
use crate::record::SpectatorId;
use crate::venue::{SeatId, SectionId, Venue};

/// Keeps the population's random numbers apart from those that people draw later.
const POPULATION_STREAM: u64 = 1 << 40;

/// Who comes to the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Audience {
    /// Followers of two professional clubs.
    #[default]
    League,
    /// Pupils of two schools, and their families.
    School,
    /// Many visitors from abroad, and many neutrals.
    International,
}

/// What does not change about a spectator. Their age and sex are those of their model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spectator {
    /// Who they are.
    pub id: SpectatorId,
    /// The seat on their ticket.
    pub seat: SeatId,
    /// The section of that seat.
    pub section: SectionId,
    /// Whom they support.
    pub team: Team,
    /// Their mesh.
    pub model: ModelId,
    /// Its colours.
    pub palette: u8,
    /// From 0, placid, to 1, hot-headed.
    pub temperament: f32,
    pub(crate) pattern: PatternId,
    pub(crate) traits: Traits,
}

impl Spectator {
    /// The props that they came with.
    pub fn props(&self) -> PropSet {
        self.traits.props()
    }
}

/// The host's wishes.
#[derive(Clone, Copy, Debug)]
pub struct Mix {
    pub spectators: usize,
    pub away_share: Option<f32>,
    pub audience: Audience,
    pub seed: u64,
}

/// Makes spectators: all of them at the start, and newcomers later.
#[derive(Clone)]
pub struct Population {
    mix: Mix,
    brought: Vec<(PropSet, [f32; 3])>,
    /// By team.
    patterns: [Vec<PatternId>; 3],
}

impl Population {
    pub fn new(catalogue: &Catalogue, playbook: &Playbook, mix: Mix) -> Self {
        let brought =
            playbook.brought.iter().filter_map(|row| Some((catalogue.prop(&row.prop)?, row.share)));
        let patterns = Team::ALL.map(|team| {
            let rows =
                catalogue.patterns.iter().enumerate().filter(|(_, pattern)| pattern.team == team);
            rows.map(|(id, _)| PatternId(id as u8)).collect()
        });
        Self { mix, brought: brought.collect(), patterns }
    }

    /// Everyone, by id, which is also the order of their seats.
    pub fn everyone(&self, venue: &Venue, catalogue: &Catalogue) -> Vec<Spectator> {
        let mut random = Random::new(self.mix.seed, POPULATION_STREAM);
        let mut picker = ModelPicker::new(catalogue);
        let mut spectators = Vec::with_capacity(self.mix.spectators);
        for party in parties::seat_parties(venue, self.mix, &mut random) {
            for seat in party.seats.clone() {
                let id = SpectatorId(spectators.len() as u32);
                spectators.push(self.member((&party, seat, id), venue, &mut picker, &mut random));
            }
        }
        spectators
    }

    /// Someone who comes alone. The picker has been told of their neighbours.
    pub fn newcomer(
        &self,
        (section, seat, id): (SectionId, usize, SpectatorId),
        team: Team,
        venue: &Venue,
        picker: &mut ModelPicker,
        random: &mut Random,
    ) -> Spectator {
        let party = Party::of_one(section, seat, team, self.mix.audience);
        self.member((&party, seat, id), venue, picker, random)
    }

    fn member(
        &self,
        (party, seat, id): (&Party, usize, SpectatorId),
        venue: &Venue,
        picker: &mut ModelPicker,
        random: &mut Random,
    ) -> Spectator {
        let (group, age) = party.member(seat, random);
        let (model, palette) = picker.dress(venue.seats[seat].position, group, age, random);
        let left_home =
            self.brought.iter().filter(|(_, share)| !random.chance(share[party.fervour as usize]));
        let props = left_home.fold(PropSet(u16::MAX), |props, &(prop, _)| props.without(prop));
        let [left, right] = party.company(seat, venue);
        let patterns = &self.patterns[party.team as usize];
        Spectator {
            id,
            section: party.section,
            team: party.team,
            model,
            palette,
            temperament: party.temperament(age, random),
            seat: SeatId::at(seat),
            pattern: patterns.get(random.below(patterns.len())).copied().unwrap_or_default(),
            traits: Traits::new(&picker.models[model.index()], props)
                .with_company(left, right)
                .standing(venue.sections[party.section.index()].stands()),
        }
    }
}
