//! Who sits where.

mod looks;
mod parties;

use crate::behaviour::Traits;
use crate::catalogue::{Catalogue, ModelId, PatternId, PropSet, Team};
use crate::playbook::Playbook;
use crate::random::Random;
use crate::record::SpectatorId;
use crate::venue::{SectionId, Venue};

/// Keeps the casting's random numbers apart from those that people draw later.
const CASTING_STREAM: u64 = 1 << 40;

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
    /// The section of their seat.
    pub section: SectionId,
    /// Whom they support.
    pub team: Team,
    /// Their mesh.
    pub model: ModelId,
    /// Its colours.
    pub palette: u8,
    /// From 0, placid, to 1, hot-headed.
    pub temperament: f32,
    seat: u32,
    pub(crate) pattern: PatternId,
    pub(crate) traits: Traits,
}

impl Spectator {
    /// The seat on their ticket, as an index into [`Venue::seats`].
    pub fn seat(&self) -> usize {
        self.seat as usize
    }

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

/// Everyone, by id, which is also the order of their seats.
pub fn cast(venue: &Venue, catalogue: &Catalogue, playbook: &Playbook, mix: Mix) -> Vec<Spectator> {
    let mut random = Random::new(mix.seed, CASTING_STREAM);
    let parties = parties::seat_parties(venue, mix, &mut random);
    let mut wardrobe = looks::Wardrobe::new(catalogue);
    let brought: Vec<_> = playbook
        .brought
        .iter()
        .filter_map(|row| Some((catalogue.prop(&row.prop)?, row.share)))
        .collect();
    let patterns = Team::ALL.map(|team| {
        let rows =
            catalogue.patterns.iter().enumerate().filter(|(_, pattern)| pattern.team == team);
        rows.map(|(id, _)| PatternId(id as u8)).collect::<Vec<_>>()
    });

    let mut spectators = Vec::with_capacity(mix.spectators);
    for party in &parties {
        for seat in party.seats.clone() {
            let (group, age) = party.member(seat, &mut random);
            let (model, palette) =
                wardrobe.dress(venue.seats[seat].position, group, age, &mut random);
            let left_home =
                brought.iter().filter(|(_, share)| !random.chance(share[party.fervour as usize]));
            let props = left_home.fold(PropSet(u16::MAX), |props, &(prop, _)| props.without(prop));
            let [left, right] = party.company(seat, venue);
            let patterns = &patterns[party.team as usize];
            spectators.push(Spectator {
                id: SpectatorId(spectators.len() as u32),
                section: party.section,
                team: party.team,
                model,
                palette,
                temperament: party.temperament(age, &mut random),
                seat: seat as u32,
                pattern: patterns.get(random.below(patterns.len())).copied().unwrap_or_default(),
                traits: Traits::new(&catalogue.models[model.index()], props)
                    .with_company(left, right),
            });
        }
    }
    spectators
}
