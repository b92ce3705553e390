//! Each section's mood, kept as sums that decay as everyone's arousal does, so that nobody is visited.

use glam::Vec4;

use crate::behaviour::{Chant, Conditions};
use crate::catalogue::Team;
use crate::frame::SectionMood;
use crate::ids::SectionId;
use crate::section_tree::{Search, SectionTree};
use crate::state::{AROUSAL_RATE, CALM, EXCITEMENT_RATE};
use crate::time::TICK_SECONDS;
use crate::venue::Venue;
use crate::zone::MoodReport;

/// Sections this close, an aisle's width and a little more, catch each other's mood.
const REACH: f32 = 2.6;
/// The share of a neighbour's mood that crosses the aisle.
const CARRIED: f32 = 0.9;
/// A side with fewer than this share of the seats is too thin to set a full mood.
const QUORUM: f32 = 0.3;
/// Each section is brought up to date once in this many ticks.
const PERIOD_TICKS: usize = 6;

/// Each pair is the home side's and the away side's.
#[derive(Clone)]
struct Section {
    /// As in [`MoodReport::added`].
    sums: [Vec4; 2],
    quorum: f32,
    /// Their mean excitement, and what they catch: the strongest of that and what crosses the aisles.
    own: [f32; 2],
    ambient: [f32; 2],
    neighbours: Vec<u32>,
    local_chant: Option<Chant>,
}

#[derive(Clone)]
pub struct Moods {
    sections: Vec<Section>,
    published: Vec<SectionMood>,
    has_local_chants: bool,
    had_beats: bool,
    /// The share of each sum that a period leaves.
    decay_factors: Vec4,
}

impl Moods {
    pub fn new(venue: &Venue, tree: &SectionTree) -> Self {
        let (ids, mut search) =
            ((0..venue.sections.len() as u32).map(SectionId), Search::default());
        let section = |id: SectionId| {
            let own = &venue.sections[id.index()];
            let near = tree.near(&mut search, tree.bounds(id), REACH);
            let neighbours =
                near.filter(|&it| it != id && venue.sections[it.index()].level == own.level);
            Section {
                sums: [Vec4::ZERO; 2],
                quorum: QUORUM * own.seats.len() as f32,
                own: [0.0; 2],
                ambient: [0.0; 2],
                local_chant: None,
                neighbours: neighbours.map(|it| it.0).collect(),
            }
        };
        let silent = SectionMood::silent;
        let decay_factors = decay_factors(PERIOD_TICKS as f32 * TICK_SECONDS);
        Self {
            sections: ids.clone().map(section).collect(),
            published: ids.map(silent).collect(),
            has_local_chants: false,
            had_beats: false,
            decay_factors,
        }
    }

    pub fn take(&mut self, report: &MoodReport) {
        let (section, published) = (
            &mut self.sections[report.section.index()],
            &mut self.published[report.section.index()],
        );
        section.sums = [0, 1].map(|side| (section.sums[side] + report.added[side]).max(Vec4::ZERO));
        published.people = (section.sums[0].w + section.sums[1].w) as u32;
        let share = 1.0 / (255.0 * published.people.max(1) as f32);
        let [sounds @ .., loudness] = report.noise.0.map(|sum| f32::from(sum) * share);
        (published.sounds, published.loudness, section.local_chant) =
            (sounds, loudness, report.chant);
        self.has_local_chants |= report.chant.is_some();
        published.excitement =
            section.excitement().iter().sum::<f32>() / published.people.max(1) as f32;
    }

    /// The sections at a time, each with the beat of its own chant, or else of its larger side's.
    pub fn publish(&mut self, conditions: &Conditions, time: f64) -> &[SectionMood] {
        let phase = |chant: Chant| chant.metronome.phase(time, 1);
        let phases = Team::ALL.map(|team| conditions.chant(team, time).map(phase));
        let has_beats = self.has_local_chants || phases != [None; 3];
        if std::mem::replace(&mut self.had_beats, has_beats) || has_beats {
            for (section, published) in self.sections.iter().zip(&mut self.published) {
                let larger = usize::from(section.sums[1].w > section.sums[0].w);
                let own = section.local_chant.filter(|chant| time < chant.until).map(phase);
                published.beat_phase = own.or(phases[larger]).or(phases[1 - larger]);
            }
        }
        &self.published
    }

    /// Updates the sections whose turn it is, and their part of `ambient`.
    pub fn tick(&mut self, tick: u64, ambient: &mut [u8]) {
        for index in
            ((tick % PERIOD_TICKS as u64) as usize..self.sections.len()).step_by(PERIOD_TICKS)
        {
            let mut wanted = self.sections[index].own;
            for &other in &self.sections[index].neighbours {
                let theirs = self.sections[other as usize].own;
                wanted = [0, 1].map(|side| wanted[side].max(theirs[side] * CARRIED));
            }
            let section = &mut self.sections[index];
            section.ambient = [0, 1].map(|side| {
                wanted[side] + (section.ambient[side] - wanted[side]) * self.decay_factors.y
            });
            self.decay(index, self.decay_factors, ambient);
        }
    }

    pub fn skip(&mut self, seconds: f32, ambient: &mut [u8]) {
        for index in 0..self.sections.len() {
            self.sections[index].ambient = [0.0; 2];
            self.decay(index, decay_factors(seconds), ambient);
        }
    }

    fn decay(&mut self, index: usize, decay_factors: Vec4, ambient: &mut [u8]) {
        let (section, published) = (&mut self.sections[index], &mut self.published[index]);
        // The floor keeps the sums from becoming subnormal, which is slow.
        section.sums =
            section.sums.map(|sums| (sums * decay_factors).max(Vec4::new(1e-6, 1e-6, 0.0, 0.0)));
        let excitement = section.excitement();
        section.own = [0, 1]
            .map(|side| (excitement[side] / section.quorum.max(section.sums[side].w)).max(1e-6));
        published.excitement = (excitement[0] + excitement[1]) / published.people.max(1) as f32;
        ambient[2 * index..][..2]
            .copy_from_slice(&section.ambient.map(|mood| (mood * 255.0) as u8));
    }
}

impl Section {
    /// Summed over each side.
    fn excitement(&self) -> [f32; 2] {
        [0, 1].map(|side| {
            let [arousal, shortfall, sympathy, people] = self.sums[side].to_array();
            (arousal - shortfall).max(sympathy * self.ambient[side]).max(people * CALM).min(people)
        })
    }
}

fn decay_factors(seconds: f32) -> Vec4 {
    Vec4::new(libm::expf(-AROUSAL_RATE * seconds), libm::expf(-EXCITEMENT_RATE * seconds), 1.0, 1.0)
}
