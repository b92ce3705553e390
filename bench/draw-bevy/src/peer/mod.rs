//! Stock Bevy's side: an entity for each person, mesh and bone.

mod counts;
mod export;
mod imported;
mod people;

use anyhow::Result;
use bevy::prelude::*;

use self::imported::Imported;
use crate::job::{Figures, Job};
use crate::{headless, stage};

pub fn run(job: Job) -> Result<Figures> {
    let mut app = headless::app(&job, |app| {
        app.add_systems(Update, people::give_bones.run_if(resource_exists::<Imported>));
    })?;
    let imported = Imported::load(&mut app, &job)?;
    let positions = people::spawn(app.world_mut(), &imported, &job)?;
    let image = stage::set(app.world_mut(), &job, &positions);
    app.insert_resource(imported);
    let [frame_ms, cpu_ms] = headless::time(&mut app, &job, image)?;
    counts::figures(app.world_mut(), frame_ms, cpu_ms)
}
