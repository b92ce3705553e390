//! The people who have no seat: vendors, guards, and the pedestrians of a trial.

use glam::Vec3;

use super::walker::{Role, Stage};
use super::{Gates, Goal, Walker, Walking, WayId};
use crate::catalogue::{Age, Catalogue, Group, ModelId};
use crate::error::{Error, in_range, nearby};
use crate::people::Identity;
use crate::random::Random;
use crate::record::SpectatorId;
use crate::venue::PassageId;

const SPECTATORS_A_VENDOR: usize = 1000;
/// A vendor's aisle is at least this long, in metres.
const SHORTEST_BEAT: f32 = 7.0;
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

pub struct Roster {
    pub(super) people: Vec<(WayId, Walker, Identity)>,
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
            let Some((way, position)) = walking.place_for_a_guard(post.position) else { continue };
            if let Some(guard) = self.add(way, &guards, catalogue, position, post.yaw) {
                (guard.role, guard.stage) = (Role::Guard, Stage::Posted);
            }
        }

        let vendors = models(walking, catalogue, Group::Vendor);
        let beats: Vec<_> = (network.ways().zip(&network.courses))
            .filter(|(_, aisle)| {
                aisle.lanes > 1 && aisle.length > SHORTEST_BEAT && !aisle.doors.is_empty()
            })
            .collect();
        let count = (self.spectators / SPECTATORS_A_VENDOR).min(beats.len());
        for (way, aisle) in (0..count).map(|i| beats[(2 * i + 1) * beats.len() / (2 * count)]) {
            let (door, toward) = (aisle.doors.start as u32, self.random.below(2));
            let lane = toward * (aisle.lanes - 1);
            let along = aisle.length * self.random.between([0.35, 0.65]);
            let position = aisle.point(along, aisle.lane_middle(lane));
            let yaw = aisle.heading(toward).x.atan2(aisle.heading(toward).y);
            let gate = walking.gate(door).filter(|_| gates == Gates::Unopened);
            if let Some(vendor) = self.add(gate.unwrap_or(way), &vendors, catalogue, position, yaw)
            {
                vendor.stage = if gate.is_some() { Stage::Outside } else { Stage::InLane };
                (vendor.role, vendor.goal, vendor.home_door) = (Role::Vendor, Goal::Home, door);
                (vendor.lane, vendor.toward) = (lane as u8, toward as u8);
                vendor.free_speed *= VENDOR_PACE;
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
            let way = walking.floor_at(nearby("a pedestrian", position)?);
            let way = way.ok_or_else(|| fault("is on no concourse"))?;
            let position = walking.network.floor(way).standing_place(position);
            let exit = exit.map(|exit| walking.network.exits().find(|way| way.0 == exit.0));
            let exit = exit
                .map(|exit| exit.ok_or_else(|| fault("is bound for a passage that is no exit")));
            let speed = speed.map(|speed| in_range("a pedestrian's speed", speed, [0.3, 2.0]));
            let no_model =
                || Error::Catalogue("no adult in casual wear can stand and walk".to_owned());
            let walker = self.add(way, &adults, catalogue, position, 0.0).ok_or_else(no_model)?;
            (walker.role, walker.stage) = (Role::Pedestrian, Stage::Open);
            walker.goal = exit.transpose()?.map_or(Goal::Street, Goal::Exit);
            walker.free_speed = speed.transpose()?.unwrap_or(walker.free_speed);
        }
        Ok(())
    }

    /// Adds someone with one of the models, if there are any.
    fn add(
        &mut self,
        way: WayId,
        models: &[ModelId],
        catalogue: &Catalogue,
        position: Vec3,
        yaw: f32,
    ) -> Option<&mut Walker> {
        let model = *models.get(self.random.below(models.len()))?;
        let (id, looks) = (SpectatorId(self.id_count() as u32), &catalogue.models[model.index()]);
        let palette = self.random.below(looks.palettes.into()) as u8;
        let identity = Identity { id, model, palette, ..Identity::default() };
        self.people.push((way, Walker::new(id, looks, !self.seed, position, yaw), identity));
        self.people.last_mut().map(|person| &mut person.1)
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
