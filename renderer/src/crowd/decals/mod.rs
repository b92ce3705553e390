//! The decals that are stuck on, and their budget. `store.rs` keeps a copy of them on the device,
//! and `passes.rs` draws it.

mod passes;
mod store;

use std::collections::BTreeMap;
use std::sync::Arc;

use stadium_controller::SpectatorId;
use stadium_pack::decals::{DecalPicture, DecalShape};
use stadium_pack::{LODS, Lod, Pack};

pub(super) use self::passes::DecalPasses;
use self::store::DecalBuffers;
use crate::error::{Error, require};
use crate::vulkan::Device;

/// A picture on a person or on the scenery. Decals that hold the same `Arc` share its room.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decal {
    /// Where it lies.
    pub shape: Arc<DecalShape>,
    /// What it shows.
    pub picture: Arc<DecalPicture>,
    /// None on scenery. It is drawn in the frames that have this person, with the shape's model.
    pub wearer: Option<SpectatorId>,
    /// From 0, a mirror, to 1.
    pub roughness: f32,
    /// How steep the picture's edges are: 0 for paint, up to 1 for a thick badge.
    pub relief: f32,
}

impl Decal {
    /// Matt paint.
    pub fn new(
        shape: Arc<DecalShape>,
        picture: Arc<DecalPicture>,
        wearer: Option<SpectatorId>,
    ) -> Self {
        Self { shape, picture, wearer, roughness: 0.7, relief: 0.0 }
    }
}

/// Names a decal. None is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DecalId(u64);

/// What decals take up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DecalCounts {
    /// Decals.
    pub decals: usize,
    /// Different pictures.
    pub pictures: usize,
    /// Vertices of different shapes, in all their LODs.
    pub vertices: usize,
    /// Their triangles.
    pub triangles: usize,
}

/// A renderer's decals. A later one lies over an earlier one. Until the first is drawn, they take
/// no memory on the device, and no pass.
pub struct Decals {
    stuck: BTreeMap<DecalId, Decal>,
    /// Each different one, in the order of its first use, with the number of its users.
    shapes: Vec<(Arc<DecalShape>, usize)>,
    pictures: Vec<(Arc<DecalPicture>, usize)>,
    next: u64,
    /// Whether the store is out of date.
    changed: bool,
    store: Option<DecalBuffers>,
    lods: Vec<Lod>,
    people: u32,
    device: Device,
}

impl Decals {
    /// The most that there is room for.
    pub const BUDGET: DecalCounts =
        DecalCounts { decals: 4096, pictures: 32, vertices: 1 << 19, triangles: 1 << 19 };

    pub(super) fn new(device: &Device, pack: &Pack, people: u32) -> Self {
        Self {
            stuck: BTreeMap::new(),
            shapes: Vec::new(),
            pictures: Vec::new(),
            next: 0,
            changed: false,
            store: None,
            lods: pack.lods.clone(),
            people,
            device: device.clone(),
        }
    }

    /// Sticks it on, from the next frame. Over the budget it fails with [`Error::DecalBudget`].
    pub fn add(&mut self, decal: Decal) -> Result<DecalId, Error> {
        self.check(&decal)?;
        if enlist(&mut self.shapes, &decal.shape) {
            self.check_shape(&decal.shape)
                .inspect_err(|_| release(&mut self.shapes, &decal.shape))?;
        }
        enlist(&mut self.pictures, &decal.picture);
        let id = DecalId(self.next);
        self.stuck.insert(id, decal);
        (self.next, self.changed) = (self.next + 1, true);

        let (used, most) = (self.used(), Self::BUDGET);
        for (what, used, most) in [
            ("decals", used.decals, most.decals),
            ("pictures", used.pictures, most.pictures),
            ("vertices", used.vertices, most.vertices),
            ("triangles", used.triangles, most.triangles),
        ] {
            if used > most {
                self.remove(id);
                return Err(Error::DecalBudget { what, most });
            }
        }
        Ok(id)
    }

    /// Takes it off, and hands it back if it was on.
    pub fn remove(&mut self, id: DecalId) -> Option<Decal> {
        let decal = self.stuck.remove(&id)?;
        release(&mut self.shapes, &decal.shape);
        release(&mut self.pictures, &decal.picture);
        self.changed = true;
        Some(decal)
    }

    /// Those that are on, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = (DecalId, &Decal)> {
        self.stuck.iter().map(|(&id, decal)| (id, decal))
    }

    /// How much of [`Self::BUDGET`] they take.
    pub fn used(&self) -> DecalCounts {
        let meshes = self.shapes.iter().flat_map(|(shape, _)| shape.lods());
        DecalCounts {
            decals: self.stuck.len(),
            pictures: self.pictures.len(),
            vertices: meshes.clone().map(|mesh| mesh.vertices.len()).sum(),
            triangles: meshes.map(|mesh| mesh.triangles.len()).sum(),
        }
    }

    fn check(&self, decal: &Decal) -> Result<(), Error> {
        require!(
            decal.wearer.is_some() == decal.shape.model().is_some(),
            "a decal that was cut from a person needs a wearer, and one on scenery has none"
        );
        if let Some(SpectatorId(id)) = decal.wearer {
            require!(id < self.people, "the renderer has no person {id} to wear a decal");
        }
        require!(
            [decal.roughness, decal.relief].iter().all(|it| (0.0..=1.0).contains(it)),
            "a decal's roughness and relief are from 0 to 1"
        );
        Ok(())
    }

    /// Shaders trust its rows of the pack's vertices, and its bones.
    fn check_shape(&self, shape: &DecalShape) -> Result<(), Error> {
        let Some(model) = shape.model() else { return Ok(()) };
        let fits = |lods: &[Lod]| {
            shape.lods().iter().zip(lods).all(|(mesh, lod)| {
                mesh.vertices.iter().all(|vertex| {
                    vertex.corners.iter().all(|&corner| corner < lod.vertices)
                        && vertex.bones.iter().all(|&bone| u32::from(bone) < lod.bones)
                })
            })
        };
        let lods = self.lods.chunks(LODS).nth(model.index());
        require!(lods.is_some_and(fits), "the decal was cut from another pack's people");
        Ok(())
    }
}

/// Counts one more user. Says whether it is the first.
fn enlist<T>(list: &mut Vec<(Arc<T>, usize)>, thing: &Arc<T>) -> bool {
    match list.iter_mut().find(|(listed, _)| Arc::ptr_eq(listed, thing)) {
        Some((_, users)) => *users += 1,
        None => {
            list.push((Arc::clone(thing), 1));
            return true;
        }
    }
    false
}

fn release<T>(list: &mut Vec<(Arc<T>, usize)>, thing: &Arc<T>) {
    list.retain_mut(|(listed, users)| {
        *users -= usize::from(Arc::ptr_eq(listed, thing));
        *users > 0
    });
}
