//! The people who have no seat: vendors, guards, servers, and the pedestrians of a trial.

use glam::Vec3;

use super::{FloorStage, Goal, InPassage, OnFloor, Role, Walker, Walking, Whereabouts};
use crate::behaviour::Gates;
use crate::catalogue::{Age, Catalogue, Group, ModelId};
use crate::error::{Error, in_range, nearby};
use crate::ids::{PassageId, WalkwayId};
use crate::random::Random;
use crate::record::SpectatorId;
use crate::state::Identity;
use crate::venue::plan;

const SPECTATORS_A_VENDOR: usize = 1000;
/// A vendor's aisle is at least this long, in metres.
const SHORTEST_VENDOR_AISLE: f32 = 7.0;
const VENDOR_PACE: f32 = 0.8;
const ROSTER_STREAM: u64 = 1 << 41;

/// Someone who starts on a concourse and walks out, for a trial of a layout.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pedestrian {
    /// Where they start.
    pub position: Vec3,
    /// The exit that they must take. With none, they take the quickest.
    pub exit: Option<PassageId>,
    /// Their free speed in metres a second, from 0.3 to 2. With none, they have one of their own.
    pub speed: Option<f32>,
}

impl Pedestrian {
    /// Someone here who takes the quickest exit, at their own speed.
    pub fn at(position: Vec3) -> Self {
        Self { position, exit: None, speed: None }
    }
}

/// Someone who starts on a walkway.
pub struct Spawn {
    pub walkway: WalkwayId,
    pub walker: Walker<Whereabouts>,
    pub identity: Identity,
}

pub struct Roster {
    pub people: Vec<Spawn>,
    first_id: usize,
    spectators: usize,
    random: Random,
    seed: u64,
}

impl Roster {
    /// `first_id` is past every id that a spectator can have.
    pub fn new(first_id: usize, spectators: usize, seed: u64) -> Self {
        let random = Random::new(seed, ROSTER_STREAM);
        Self { people: Vec::new(), first_id, spectators, random, seed }
    }

    /// One more than the greatest id.
    pub fn id_count(&self) -> usize {
        self.first_id + self.people.len()
    }

    pub fn hire_staff(&mut self, walking: &Walking, catalogue: &Catalogue, gates: Gates) {
        let (network, guards) = (&walking.network, models(walking, catalogue, Group::Guard));
        for post in &walking.venue.posts {
            let Some(walkway) = walking.floor_at(post.position) else { continue };
            let Some(position) = network.floor(walkway).place_for_a_guard(post.position) else {
                continue;
            };
            if let Some(guard) = self.add(walkway, &guards, catalogue, position, post.yaw) {
                guard.role = Role::Guard;
                guard.state = Whereabouts::Floor(OnFloor {
                    stage: FloorStage::Stationed,
                    ..OnFloor::default()
                });
            }
        }

        let vendors = models(walking, catalogue, Group::Vendor);
        let beats: Vec<_> = (network.walkways().zip(&network.corridors))
            .filter(|(_, aisle)| {
                aisle.lanes > 1 && aisle.length > SHORTEST_VENDOR_AISLE && !aisle.doors.is_empty()
            })
            .collect();
        let count = (self.spectators / SPECTATORS_A_VENDOR).min(beats.len());
        for (walkway, aisle) in (0..count).map(|i| beats[(2 * i + 1) * beats.len() / (2 * count)]) {
            let (door, toward) = (aisle.doors.start as u32, self.random.below(2));
            let lane = toward * (aisle.lanes - 1);
            let along = aisle.length * self.random.between([0.35, 0.65]);
            let position = aisle.point(along, aisle.lane_middle(lane));
            let yaw = plan::yaw_of(aisle.heading(toward));
            let gate = walking.gate(door).filter(|_| gates == Gates::Unopened);
            if let Some(vendor) =
                self.add(gate.unwrap_or(walkway), &vendors, catalogue, position, yaw)
            {
                let in_aisle =
                    InPassage { metered: true, ..InPassage::in_lane(lane as u8, toward as u8) };
                vendor.state =
                    Whereabouts::Passage(gate.map_or(in_aisle, |_| InPassage::default()));
                (vendor.role, vendor.errand.goal, vendor.errand.home_door) =
                    (Role::Vendor, Goal::Home, door);
                vendor.free_speed *= VENDOR_PACE;
            }
        }
    }

    /// One for each till of each concession.
    pub fn hire_servers(&mut self, walking: &Walking, catalogue: &Catalogue) {
        let mut servers = models(walking, catalogue, Group::Vendor);
        servers
            .retain(|model| walking.gaits[model.index()].as_ref().is_some_and(|it| it.can_serve()));
        let network = &walking.network;
        for (walkway, area) in network.walkways().filter_map(|it| Some((it, network.area(it)?))) {
            let counters = area.counters.iter().enumerate();
            for (index, counter, till) in
                counters.flat_map(|(index, it)| (0..it.tills).map(move |till| (index, it, till)))
            {
                let (post, yaw) = (
                    plan::at_height(counter.post(till), area.height),
                    plan::yaw_of(counter.facing),
                );
                if let Some(server) = self.add(walkway, &servers, catalogue, post, yaw) {
                    let stage = FloorStage::Serving { counter: index as u8, till: till as u8 };
                    server.role = Role::Server;
                    server.state = Whereabouts::Floor(OnFloor { stage, ..OnFloor::default() });
                }
            }
        }
    }

    pub fn add_pedestrians(
        &mut self,
        pedestrians: &[Pedestrian],
        walking: &Walking,
        catalogue: &Catalogue,
    ) -> Result<(), Error> {
        let adults = models(walking, catalogue, Group::Casual);
        for (index, &Pedestrian { position, exit, speed }) in pedestrians.iter().enumerate() {
            let fault = |what: &str| Error::Venue(format!("pedestrian {index} {what}"));
            let walkway = walking.floor_at(nearby("a pedestrian", position)?);
            let walkway = walkway.ok_or_else(|| fault("is on no concourse"))?;
            let position = walking.network.floor(walkway).standing_place(position);
            let exit = exit.map(|exit| walking.network.exits().find(|walkway| walkway.0 == exit.0));
            let exit = exit
                .map(|exit| exit.ok_or_else(|| fault("is bound for a passage that is no exit")));
            let speed = speed.map(|speed| in_range("a pedestrian's speed", speed, [0.3, 2.0]));
            let no_model =
                || Error::Catalogue("no adult in casual wear can stand and walk".to_owned());
            let walker =
                self.add(walkway, &adults, catalogue, position, 0.0).ok_or_else(no_model)?;
            walker.role = Role::Pedestrian;
            walker.errand.goal = exit.transpose()?.map_or(Goal::Street, Goal::Exit);
            walker.free_speed = speed.transpose()?.unwrap_or(walker.free_speed);
        }
        Ok(())
    }

    /// Adds someone with one of the models, if there are any.
    fn add(
        &mut self,
        walkway: WalkwayId,
        models: &[ModelId],
        catalogue: &Catalogue,
        position: Vec3,
        yaw: f32,
    ) -> Option<&mut Walker<Whereabouts>> {
        let model = *models.get(self.random.below(models.len()))?;
        let (id, looks) = (SpectatorId(self.id_count() as u32), &catalogue.models[model.index()]);
        let palette = self.random.below(looks.palettes.into()) as u8;
        let identity = Identity { id, model, palette, ..Identity::default() };
        let state = Whereabouts::Floor(OnFloor::default());
        let walker = Walker::new(id, looks, !self.seed, (position, yaw), state);
        Some(&mut self.people.push_mut(Spawn { walkway, walker, identity }).walker)
    }
}

/// The adults of a group who can walk.
fn models(walking: &Walking, catalogue: &Catalogue, group: Group) -> Vec<ModelId> {
    let rows = (0..).map(ModelId).zip(catalogue.models.iter().zip(&walking.gaits));
    rows.filter(|(_, (model, gaits))| {
        (model.group, model.age) == (group, Age::Adult) && gaits.is_some()
    })
    .map(|(id, _)| id)
    .collect()
}
