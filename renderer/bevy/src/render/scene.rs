//! What all views share on the device: the pack, the art, and everyone's state and record. A frame
//! uploads only the states that have changed.

use std::sync::Arc;

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::renderer::RenderContext;
use stadium_controller::{Catalogue, ChangeCursor, Constants, Frame, Record, TimedState};
use stadium_shaders::{BudgetRange, GROUP, MAX_PEOPLE};

use super::Gpu;
use super::bindings::Bindings;
use super::camera::CameraState;
use super::kernels::{Dispatcher, Groups};
use super::tables::Uploader;
use super::view_set::ViewSet;
use crate::crowd::Look;
use crate::{CrowdPack, Stadium};

#[derive(Resource)]
pub struct Scene {
    pub shared: Shared,
    pub cameras: EntityHashMap<CameraState>,
    /// For each shadow that no camera has room for, in turn.
    pub spare: Option<ViewSet>,
    /// Whose art is on the device.
    look: Option<Arc<Look>>,
    /// How far the states on the device have got.
    cursor: ChangeCursor,
    progress: Progress,
}

/// What a [`ViewSet`] is made from.
pub struct Shared {
    pub pack: CrowdPack,
    pub people: u32,
    pub budgets: BudgetRange,
    pub bindings: Bindings,
}

enum Progress {
    Idle,
    Staged { changes: u32, cursor: ChangeCursor },
    Evaluated,
}

impl Scene {
    fn new(uploader: &Uploader, pack: &CrowdPack, people: u32) -> Self {
        let mut bindings = Bindings::default();
        let device = &uploader.device;
        uploader.pack(&mut bindings, pack);
        bindings.reserve::<Constants>(device, "constants", 1u32);
        bindings.reserve::<TimedState>(device, "changes", people);
        bindings.reserve::<TimedState>(device, "states", people);
        bindings.reserve::<Record>(device, "records", people.next_multiple_of(GROUP));
        let budgets = BudgetRange::new(pack.pack(), people);
        Self {
            shared: Shared { pack: pack.clone(), people, budgets, bindings },
            cameras: default(),
            spare: None,
            look: None,
            cursor: default(),
            progress: Progress::Idle,
        }
    }

    /// Shaders trust every index in a state, so nothing is staged if one is out of range.
    fn stage(&mut self, uploader: &Uploader, frame: Frame, catalogue: &Catalogue) -> Progress {
        let (bindings, environment) = (&mut self.shared.bindings, frame.environment());
        let (mut cursor, mut moods) = (self.cursor, environment.moods.clone());
        let changes = Vec::from_iter(frame.changes(&mut cursor).copied());
        if !changes.iter().all(|state| state.fits(catalogue, moods.len() / 2)) {
            error_once!("the crowd is not drawn, because it was made for another pack's people");
            return Progress::Idle;
        }
        let Uploader { device, queue, .. } = uploader;
        moods.resize(moods.len().next_multiple_of(4), 0);
        bindings.reserve::<u8>(device, "moods", moods.len() as u64);
        queue.write_buffer(bindings.buffer("moods"), 0, &moods);
        queue.write_buffer(
            bindings.buffer("constants"),
            0,
            bytemuck::bytes_of(&environment.constants),
        );
        queue.write_buffer(bindings.buffer("changes"), 0, bytemuck::cast_slice(&changes));
        Progress::Staged { changes: changes.len() as u32, cursor }
    }
}

/// A new device has none of it.
pub fn forget(mut commands: Commands) {
    commands.remove_resource::<Scene>();
}

pub fn extract(
    mut commands: Commands,
    stadium: Extract<Option<Res<Stadium>>>,
    scene: Option<ResMut<Scene>>,
    uploader: Uploader,
) {
    let shown = stadium.as_ref().and_then(|it| it.crowd().zip(it.look.as_ref()));
    let Some((crowd, look)) = shown else { return forget(commands) };
    let (pack, people) = (&look.pack, crowd.id_count() as u32);
    if people > MAX_PEOPLE {
        error_once!("{people} people are too many to draw: the limit is {MAX_PEOPLE}");
        return forget(commands);
    }
    let update = |scene: &mut Scene| {
        if scene.look.replace(look.clone()).is_none_or(|old| !Arc::ptr_eq(&old, look)) {
            let mut art = Bindings::default();
            uploader.art(&mut art, &look.art);
            scene.shared.bindings.extend(&art);
            let sets = scene.cameras.values_mut().map(|camera| &mut camera.set);
            sets.chain(&mut scene.spare).for_each(|set| set.rebind(&art));
        }
        scene.cameras.retain(|_, camera| camera.end_frame());
        scene.progress = scene.stage(&uploader, crowd.frame(), &look.catalogue);
    };
    match scene.filter(|it| it.shared.pack.is(pack) && it.shared.people == people) {
        Some(mut scene) => update(&mut scene),
        None => {
            let mut scene = Scene::new(&uploader, pack, people);
            update(&mut scene);
            commands.insert_resource(scene);
        }
    }
}

/// Makes everyone's record for this frame, once for all views.
pub fn evaluate(mut scene: ResMut<Scene>, gpu: Gpu, mut context: RenderContext) {
    let Progress::Staged { changes, cursor } = scene.progress else { return };
    if gpu.kernels.are_ready(&gpu.cache) {
        let Shared { people, bindings, .. } = &mut scene.shared;
        let mut dispatcher = Dispatcher { gpu: &gpu, encoder: context.command_encoder(), bindings };
        for (name, count) in [("apply_changes", changes), ("evaluate", *people)] {
            dispatcher.run(name, &count, Groups::Line(count.div_ceil(GROUP)));
        }
        (scene.cursor, scene.progress) = (cursor, Progress::Evaluated);
    }
}

pub fn is_evaluated(scene: Option<Res<Scene>>) -> bool {
    scene.is_some_and(|scene| matches!(scene.progress, Progress::Evaluated))
}
