//! A Bevy app that draws into an image, and how its frames are timed.

use std::num::NonZero;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::render_resource::PollType;
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice};
use bevy::render::settings::{Backends, WgpuSettings};
use bevy::render::view::screenshot::{Screenshot, save_to_disk};
use bevy::render::{Render, RenderApp, RenderPlugin, RenderSystems};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use cpu_time::ProcessTime;

use crate::job::{Job, median};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// Enough for those in view to get their bones, and for every pipeline to be made.
const SETTLING_FRAMES: u32 = 4;

/// Saves the picture, and returns the median frame's wall time and CPU time in ms.
pub fn time(app: &mut App, job: &Job, image: Handle<Image>) -> Result<[f64; 2]> {
    // Time stands still until the picture is taken, so that it shows the moment that Stadium's does.
    (0..SETTLING_FRAMES).try_for_each(|_| update(app))?;
    let saving = save_to_disk(job.picture.clone());
    let screenshot = app.world_mut().spawn(Screenshot::image(image)).observe(saving).id();
    while app.world().get_entity(screenshot).is_ok() {
        update(app)?;
    }
    app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    update(app)?;

    let mut costs = Vec::new();
    for _ in 0..job.frames {
        let (wall, cpu) = (Instant::now(), ProcessTime::now());
        update(app)?;
        costs.push([wall.elapsed(), cpu.elapsed()].map(|time| time.as_secs_f64() * 1e3));
    }
    Ok([0, 1].map(|clock| median(costs.iter().map(|cost| cost[clock]))))
}

pub fn app(job: &Job, add: impl FnOnce(&mut App)) -> Result<App> {
    // By default half of the cores are kept for loading.
    let mut task_pool_options = TaskPoolOptions::default();
    task_pool_options.compute.min_threads = thread::available_parallelism().map_or(1, NonZero::get);
    let settings = WgpuSettings {
        backends: Some(Backends::VULKAN),
        adapter_name: Some(job.device.clone()),
        ..default()
    };
    let folder = job.models.parent().context("the models are in no folder")?;
    let plugins = DefaultPlugins
        .build()
        .disable::<WinitPlugin>()
        .set(TaskPoolPlugin { task_pool_options })
        .set(LogPlugin { level: Level::WARN, ..default() })
        .set(AssetPlugin { file_path: folder.display().to_string(), ..default() })
        .set(WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        })
        .set(RenderPlugin {
            render_creation: settings.into(),
            synchronous_pipeline_compilation: true,
            ..default()
        });

    let mut app = App::new();
    app.add_plugins(plugins).insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    add(&mut app);
    app.sub_app_mut(RenderApp)
        .add_systems(Render, wait_for_device.in_set(RenderSystems::PostCleanup));
    app.finish();
    app.cleanup();
    let device = &app.world().resource::<RenderAdapterInfo>().name;
    ensure!(*device == job.device, "Bevy took {device}, and Stadium {}", job.device);
    Ok(app)
}

/// With no swapchain, nothing else keeps frames from piling up. The render thread waits here while
/// the main thread animates the next frame, as it does in a game.
fn wait_for_device(device: Res<RenderDevice>) {
    let wait = PollType::Wait { submission_index: None, timeout: None };
    device.poll(wait).expect("the device was lost");
}

pub fn update(app: &mut App) -> Result<()> {
    app.update();
    ensure!(app.should_exit().is_none(), "Bevy stopped");
    Ok(())
}
