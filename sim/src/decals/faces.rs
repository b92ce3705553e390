//! Whose faces are painted. Everyone of one model shares a shape.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, bail};
use stadium_assets::decals::{DecalPicture, DecalShape, Pending};
use stadium_assets::teams::Teams;
use stadium_controller::catalogue::Group;
use stadium_controller::{Crowd, Spectator, Team};
use stadium_renderer::Decals;

use super::{DecalManager, PendingCut, Reason};
use crate::flags::FacePaint;

pub const SIDES: [Team; 2] = [Team::Home, Team::Away];
/// One in so many comes painted, in a crowd that is small enough.
const PAINTED_ONE_IN: usize = 25;
const MOST_PAINTED: usize = Decals::BUDGET.decals / 2;

/// Keen fans leave half the budget to the user.
pub fn has_room(decals: &Decals) -> bool {
    decals.used().vertices < Decals::BUDGET.vertices / 2
}

impl DecalManager {
    /// Starts on the faces that `--decal` names.
    pub fn paint_faces(&mut self, crowd: &Crowd, asked: &[FacePaint]) -> Result<()> {
        let mut painted = Vec::new();
        for FacePaint { image, id } in asked {
            let Some(fan) = crowd.spectators().get(id.index()) else {
                bail!(
                    "--decal {}@{} names nobody: there are {} spectators, with ids from 0",
                    image.display(),
                    id.0,
                    crowd.spectators().len()
                );
            };
            let row = self.load(image)?;
            painted.push((fan, Arc::clone(&self.pictures[row].1)));
        }
        self.start_faces(painted, Reason::Flag);
        Ok(())
    }

    /// Starts on the keenest of those who came in their team's shirt, but for those `asked` for.
    pub fn paint_keen_fans(&mut self, crowd: &Crowd, teams: &Teams, asked: &[FacePaint]) {
        let is_open_to_it = |fan: &&Spectator| {
            let group = crowd.catalogue().models[fan.model.index()].group;
            SIDES.contains(&fan.team)
                && matches!(group, Group::Replica | Group::YouthTeam)
                && asked.iter().all(|paint| paint.id != fan.id)
        };
        let mut keen: Vec<_> = crowd.spectators().iter().filter(is_open_to_it).collect();
        keen.sort_by(|a, b| b.temperament.total_cmp(&a.temperament));
        keen.truncate((crowd.spectators().len() / PAINTED_ONE_IN).min(MOST_PAINTED));

        let paints = SIDES.map(|side| -> Vec<_> {
            DecalPicture::face_paints(&teams[side]).into_iter().map(Arc::new).collect()
        });
        let painted = keen.into_iter().enumerate().map(|(rank, fan)| {
            let paints = &paints[usize::from(fan.team == SIDES[1])];
            (fan, Arc::clone(&paints[rank % paints.len()]))
        });
        self.start_faces(painted.collect(), Reason::Keenness);
    }

    fn start_faces(&mut self, painted: Vec<(&Spectator, Arc<DecalPicture>)>, reason: Reason) {
        let mut by_model = BTreeMap::<_, Vec<_>>::new();
        for (fan, picture) in painted {
            by_model.entry(fan.model).or_default().push((Some(fan.id), picture));
        }
        for (model, uses) in by_model {
            let pack = Arc::clone(&self.pack);
            let shape = Pending::start(move || DecalShape::on_face(&pack, model));
            self.cutting.push_back(PendingCut { shape, uses, reason });
        }
    }
}
