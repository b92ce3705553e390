//! What Bevy's culling let through in the last frame.

use std::any::TypeId;
use std::collections::HashSet;

use anyhow::{Result, ensure};
use bevy::animation::AnimatedBy;
use bevy::camera::visibility::{CascadesVisibleEntities, VisibleEntities};
use bevy::prelude::*;

use super::people::Triangles;
use crate::job::Figures;

pub fn figures(world: &mut World, frame_ms: f64, cpu_ms: f64) -> Result<Figures> {
    let bones = world.query::<&AnimatedBy>().iter(world).count();
    let mut cameras = world.query_filtered::<&VisibleEntities, With<Camera>>();
    let mut suns = world.query::<&CascadesVisibleEntities>();
    let world = &*world;
    let seen = cameras.single(world)?.get(TypeId::of::<Mesh3d>());
    let cascades = suns.single(world)?.entities.values().flatten();

    let triangles = |meshes: &[Entity]| -> usize {
        meshes.iter().filter_map(|&mesh| world.get::<Triangles>(mesh)).map(|it| it.0).sum()
    };
    let owners = seen.iter().filter_map(|&mesh| world.get::<ChildOf>(mesh)).map(ChildOf::parent);
    let figures = Figures {
        frame_ms,
        cpu_ms,
        visible: owners.collect::<HashSet<_>>().len(),
        bones,
        triangles: triangles(seen),
        shadow_triangles: cascades.map(|cascade| triangles(&cascade.entities)).sum(),
    };
    ensure!(figures.visible > 0 && figures.shadow_triangles > 0, "Bevy saw nobody");
    Ok(figures)
}
