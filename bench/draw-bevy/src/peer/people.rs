//! The crowd as entities: a person, with a child for each mesh of each LOD, and their bones.

use anyhow::{Context, Result};
use bevy::animation::AnimatedBy;
use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::{NoAutoAabb, RenderLayers, VisibilityRange};
use bevy::light::NotShadowCaster;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::prelude::*;
use serde::Deserialize;

use super::imported::{Imported, Lod, Motion};
use crate::job::{Job, SIZE, Tuning};
use crate::stage::SHADOW_LAYER;

/// One box for every pose, which is cheaper than the bounds that Bevy works out from the bones.
const BOUND: [Vec3; 2] = [Vec3::new(-0.5, 0.0, -0.5), Vec3::new(0.5, 2.2, 0.5)];

/// A row of the dump.
#[derive(Deserialize)]
struct Spectator {
    x: f32,
    y: f32,
    z: f32,
    yaw: f32,
    model: String,
    prop: String,
    /// Empty for someone who is outside.
    motion: String,
    phase: f32,
}

#[derive(Component)]
pub struct Person {
    skeleton: usize,
    motion: Motion,
    phase: f32,
    bones: Vec<Entity>,
}

#[derive(Component)]
pub struct Triangles(pub usize);

/// A mesh that no view has seen yet, and how many bones it will need.
#[derive(Component)]
pub struct WantsBones(usize);

/// Spawns everyone in the dump, and returns where they are.
pub fn spawn(world: &mut World, imported: &Imported, job: &Job) -> Result<Vec<Vec3>> {
    let file = || format!("cannot read {}", job.crowd.display());
    let mut positions = Vec::new();
    for row in csv::Reader::from_path(&job.crowd).with_context(file)?.deserialize() {
        let who: Spectator = row.with_context(file)?;
        if !who.motion.is_empty() {
            positions.push(spawn_one(world, imported, job, &who).with_context(file)?);
        }
    }
    Ok(positions)
}

fn spawn_one(world: &mut World, imported: &Imported, job: &Job, who: &Spectator) -> Result<Vec3> {
    let missing = |name: &str| format!("{name} was not exported");
    let model = imported.models.get(&who.model).with_context(|| missing(&who.model))?;
    let motion = imported.motions.get(&who.motion).with_context(|| missing(&who.motion))?.clone();
    let place = Transform::from_xyz(who.x, who.y, who.z)
        .with_rotation(Quat::from_rotation_y(who.yaw.to_radians()));
    let person = Person { skeleton: model.skeleton, motion, phase: who.phase, bones: Vec::new() };
    let person = world.spawn((person, place, Visibility::default())).id();

    let meshes = |lod: &Lod| {
        let shown = |prop: &String| who.prop.split('+').any(|held| held == prop);
        let primitives = lod.primitives.iter().filter(|it| it.prop.as_ref().is_none_or(shown));
        Vec::from_iter(primitives.map(|primitive| {
            (
                ChildOf(person),
                Mesh3d(primitive.mesh.clone()),
                MeshMaterial3d(primitive.material.clone()),
                SkinnedMesh {
                    inverse_bindposes: imported.skeletons[model.skeleton].inverse_bindposes.clone(),
                    joints: vec![person],
                },
                Aabb::from_min_max(BOUND[0], BOUND[1]),
                NoAutoAabb,
                WantsBones(lod.bones),
                Triangles(primitive.triangles),
            )
        }))
    };

    // Stadium's rule: a LOD takes over where its error comes to a pixel.
    let focal_pixels = SIZE[1] as f32 / 2.0 / (job.fov_degrees.to_radians() / 2.0).tan();
    let mut ends = model.lods.values().skip(1).map(|coarser| coarser.error * focal_pixels);
    let (mut start, has_proxy) = (0.0, job.has(Tuning::ShadowProxy));
    for lod in model.lods.values() {
        let end = ends.next().unwrap_or(f32::MAX);
        for mesh in meshes(lod) {
            let mut entity = world.spawn((mesh, VisibilityRange::abrupt(start, end)));
            if has_proxy {
                entity.insert(NotShadowCaster);
            }
        }
        start = end;
    }
    if let Some(coarsest) = model.lods.values().next_back().filter(|_| has_proxy) {
        for mesh in meshes(coarsest) {
            world.spawn((mesh, RenderLayers::layer(SHADOW_LAYER)));
        }
    }
    Ok(place.translation)
}

/// Bevy animates every bone that exists, seen or not. So, like Stadium, it poses only those whom
/// some view sees, and only with the bones that their LOD needs.
pub fn give_bones(
    mut commands: Commands,
    imported: Res<Imported>,
    mut meshes: Query<
        (Entity, &ViewVisibility, &ChildOf, &WantsBones, &mut SkinnedMesh),
        Changed<ViewVisibility>,
    >,
    mut people: Query<&mut Person>,
) {
    for (mesh, _, child_of, wanted, mut skin) in meshes.iter_mut().filter(|it| it.1.get()) {
        let owner = child_of.parent();
        let Ok(mut person) = people.get_mut(owner) else { continue };
        if person.bones.is_empty() {
            let (motion, mut player) = (&person.motion, AnimationPlayer::default());
            player.play(motion.node).repeat().set_seek_time(person.phase * motion.seconds);
            commands.entity(owner).insert((player, AnimationGraphHandle(motion.graph.clone())));
        }
        let bones = imported.skeletons[person.skeleton].bones.iter().take(wanted.0);
        for bone in bones.skip(person.bones.len()) {
            let parent = bone.parent.map_or(owner, |parent| person.bones[parent]);
            let bone = (bone.rest, bone.target, AnimatedBy(owner), ChildOf(parent));
            person.bones.push(commands.spawn(bone).id());
        }
        skin.joints = person.bones.iter().take(wanted.0).copied().collect();
        commands.entity(mesh).remove::<WantsBones>();
    }
}
