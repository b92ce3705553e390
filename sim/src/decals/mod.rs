//! The show's decals: face paint, the balls' scuffs, and whatever the user sticks on. Each is cut
//! on a worker, and goes to the renderer in the frame that it is ready.

mod faces;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow};
use glam::{Vec3, vec3};
use stadium_assets::decals::{DecalBox, DecalError, DecalPicture, DecalShape, Pending, Receiver};
use stadium_assets::figure::{Mesh, Triangle, Vertex};
use stadium_assets::image::Image;
use stadium_assets::pack::Pack;
use stadium_assets::teams::Teams;
use stadium_controller::{Record, SpectatorId, Team};
use stadium_renderer::raycast::CastMesh;
use stadium_renderer::{Decal, DecalId, Decals};

use stadium_game::Show;

const SCUFF_SIZE: Vec3 = vec3(0.16, 0.16, 0.06);
/// Older ones are cleaned off.
const MOST_SCUFFS: usize = 32;
/// The roughness and the relief of what a click sticks on.
const STICKER: (f32, f32) = (0.5, 0.5);

/// Why a decal is wanted, which says what to do if it cannot be had.
#[derive(Clone, Copy, PartialEq)]
enum Reason {
    /// The run fails.
    Flag,
    /// The user is told.
    Click,
    /// It is left off.
    Keenness,
    /// It is left off too. It has the number of its landing.
    Scuff(usize),
}

/// A shape that is being cut, and the decals that will share it.
struct PendingCut {
    shape: Pending<Result<DecalShape, DecalError>>,
    uses: Vec<(Option<SpectatorId>, Arc<DecalPicture>)>,
    reason: Reason,
}

pub struct DecalManager {
    pub pack: Arc<Pack>,
    /// What a click can stick on, with a name for each.
    pub pictures: Vec<(String, Arc<DecalPicture>)>,
    /// The files that pictures were read from.
    pub files: Vec<PathBuf>,
    /// What the user has stuck on, oldest first.
    pub stickers: Vec<DecalId>,
    /// Why the last click stuck nothing on.
    pub notice: Option<String>,
    scuff: Arc<DecalPicture>,
    scuffs: VecDeque<(usize, DecalId)>,
    /// How many of the game's landings have been seen.
    landings: usize,
    /// They are stuck on in this order, whichever is ready first.
    cutting: VecDeque<PendingCut>,
}

impl DecalManager {
    pub fn new(pack: Arc<Pack>, teams: &Teams) -> Self {
        let scuff = Arc::new(DecalPicture::scuff());
        let logo = |side: Team| {
            let team = &teams[side];
            (format!("{} badge", team.short_name), Arc::new(DecalPicture::new(&team.logo)))
        };
        let mut pictures = Vec::from(faces::SIDES.map(logo));
        pictures.push(("scuff".to_owned(), Arc::clone(&scuff)));
        Self {
            pack,
            pictures,
            files: Vec::new(),
            stickers: Vec::new(),
            notice: None,
            scuff,
            scuffs: VecDeque::new(),
            landings: 0,
            cutting: VecDeque::new(),
        }
    }

    /// Reads a PNG into [`Self::pictures`], in place of any of its name, and returns its row.
    pub fn load(&mut self, path: &Path) -> Result<usize> {
        let name = path.display().to_string();
        let image = Image::read_png(path)
            .map_err(|cause| anyhow!("cannot use the decal {name}: {cause}"))?;
        self.files.push(path.to_owned());
        let picture = DecalPicture::new(&image);
        let row = self.pictures.iter().position(|(known, _)| *known == name);
        match row.map(|row| &mut self.pictures[row].1) {
            Some(known) if **known == picture => {}
            Some(known) => *known = Arc::new(picture),
            None => self.pictures.push((name, Arc::new(picture))),
        }
        Ok(row.unwrap_or(self.pictures.len() - 1))
    }

    /// Starts on a sticker for someone, as they are in this record.
    pub fn stick_on_person(&mut self, picture: usize, record: Record, at: DecalBox) {
        let pack = Arc::clone(&self.pack);
        let shape = Pending::start(move || DecalShape::on_person(&pack, &record, &at));
        let uses = vec![(Some(record.id), Arc::clone(&self.pictures[picture].1))];
        self.cutting.push_back(PendingCut { shape, uses, reason: Reason::Click });
    }

    pub fn stick_on_stands(&mut self, picture: usize, stands: Arc<CastMesh>, at: DecalBox) {
        let picture = Arc::clone(&self.pictures[picture].1);
        self.cutting.push_back(on_stands(stands, at, picture, Reason::Click));
    }

    /// Sticks on what is ready. With `wait` that is everything, so the picture is the same in
    /// every run.
    pub fn update(&mut self, show: &mut Show, decals: &mut Decals, wait: bool) -> Result<()> {
        self.follow_landings(show, decals)?;
        while let Some(mut next) = self.cutting.pop_front() {
            let Some(shape) = (if wait { next.shape.wait() } else { next.shape.poll() }) else {
                self.cutting.push_front(next);
                break;
            };
            let reason = next.reason;
            match self.stick(shape?, next, show, decals) {
                Err(error) if reason == Reason::Flag => return Err(error.context("--decal")),
                Err(error) if reason == Reason::Click => self.notice = Some(error.to_string()),
                _ => {}
            }
        }
        Ok(())
    }

    fn stick(
        &mut self,
        shape: DecalShape,
        PendingCut { uses, reason, .. }: PendingCut,
        show: &Show,
        decals: &mut Decals,
    ) -> Result<()> {
        anyhow::ensure!(!shape.is_empty(), "there is no surface there to stick it on");
        anyhow::ensure!(reason != Reason::Keenness || faces::has_room(decals), "no room");
        let shape = Arc::new(shape);
        for (wearer, picture) in uses {
            let mut decal = Decal::new(Arc::clone(&shape), picture, wearer);
            match reason {
                Reason::Click => {
                    let has_left = wearer.is_some_and(|id| show.frame().record(id).is_none());
                    anyhow::ensure!(!has_left, "they left before the decal was ready");
                    (decal.roughness, decal.relief) = STICKER;
                    self.stickers.push(decals.add(decal)?);
                }
                Reason::Scuff(landing) => {
                    self.scuffs.push_back((landing, decals.add(decal)?));
                    let old = self.scuffs.drain(..self.scuffs.len().saturating_sub(MOST_SCUFFS));
                    old.for_each(|(_, id)| drop(decals.remove(id)));
                }
                Reason::Flag | Reason::Keenness => drop(decals.add(decal)?),
            }
        }
        Ok(())
    }

    fn follow_landings(&mut self, show: &mut Show, decals: &mut Decals) -> Result<()> {
        let landed = show.landed().len();
        // A replay goes back to before a ball came down.
        self.cutting
            .retain(|cut| !matches!(cut.reason, Reason::Scuff(landing) if landing >= landed));
        while let Some((_, id)) = self.scuffs.pop_back_if(|(landing, _)| *landing >= landed) {
            decals.remove(id);
        }
        for index in self.landings.max(landed.saturating_sub(MOST_SCUFFS))..landed {
            let (_, hit) = show.landed()[index];
            let at = DecalBox::new(hit.point, hit.normal, hit.point, SCUFF_SIZE)?;
            let picture = Arc::clone(&self.scuff);
            self.cutting.push_back(on_stands(show.stands()?, at, picture, Reason::Scuff(index)));
        }
        self.landings = landed;
        Ok(())
    }
}

fn on_stands(
    stands: Arc<CastMesh>,
    at: DecalBox,
    picture: Arc<DecalPicture>,
    reason: Reason,
) -> PendingCut {
    let shape = Pending::start(move || {
        let mut mesh = Mesh::default();
        for [a, b, c] in stands.triangles_near(at.bounds()) {
            let (normal, first) = ((b - a).cross(c - a), mesh.vertices.len() as u32);
            let vertex = |position| Vertex { position, normal, ..Vertex::default() };
            mesh.vertices.extend([a, b, c].map(vertex));
            let corners = [first, first + 1, first + 2];
            mesh.triangles.push(Triangle { corners, ..Triangle::default() });
        }
        Ok(DecalShape::on_scenery(&Receiver::new(&mesh)?, &at))
    });
    PendingCut { shape, uses: vec![(None, picture)], reason }
}
