//! The plug-in's side: the same app, camera and sun as stock Bevy's, with `bevy_stadium`'s crowd.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use bevy::prelude::*;
use bevy_stadium::controller::venue::Venue;
use bevy_stadium::controller::{Crowd, Sport};
use bevy_stadium::stadium_pack::Pack;
use bevy_stadium::{CrowdPack, Stadium, StadiumPlugin};

use crate::job::Job;
use crate::{headless, stage};

/// As `stadium simulate` has them by default.
const SPECTATORS: usize = 40_000;
const SEED: u64 = 1;

/// Returns a frame's wall time and CPU time in ms. The frame includes the controller's step.
pub fn run(job: Job, pack: &Path) -> Result<[f64; 2]> {
    let mut app = headless::app(&job, |app| {
        app.add_plugins(StadiumPlugin);
    })?;
    let pack =
        app.world_mut().resource_mut::<Assets<CrowdPack>>().add(CrowdPack::new(Pack::load(pack)?));
    let crowd = Crowd::builder(Venue::for_sport(Sport::Baseball)).spectators(SPECTATORS).seed(SEED);
    app.insert_resource(Stadium::new(pack, crowd));
    headless::update(&mut app)?;

    let mut stadium = app.world_mut().resource_mut::<Stadium>();
    let frame = stadium.crowd_mut().context("the crowd did not start")?.skip(job.at)?;
    let positions = Vec::from_iter(frame.people().map(|it| Vec3::from(it.position.to_array())));
    ensure!(positions.len() >= SPECTATORS, "only {} people came", positions.len());
    let image = stage::set(app.world_mut(), &job, &positions);
    headless::time(&mut app, &job, image)
}
