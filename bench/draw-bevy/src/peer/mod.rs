//! Bevy's side: a headless app that draws the crowd into an image.

mod imported;
mod counts;
mod export;
mod people;
mod stage;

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
use cpu_time::ProcessTime;

use self::imported::Imported;
use crate::job::{Figures, Job, median};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// Enough for those in view to get their bones, and for every pipeline to be made.
const SETTLING_FRAMES: u32 = 4;

pub fn run(job: Job) -> Result<Figures> {
    let mut app = app(&job)?;
    let imported = Imported::load(&mut app, &job)?;
    let positions = people::spawn(app.world_mut(), &imported, &job)?;
    let image = stage::set(app.world_mut(), &job, &positions);
    app.insert_resource(imported);

    // Time stands still until the picture is taken, so that it shows the moment that Stadium's does.
    (0..SETTLING_FRAMES).try_for_each(|_| update(&mut app))?;
    let saving = save_to_disk(job.picture.clone());
    let screenshot = app.world_mut().spawn(Screenshot::image(image)).observe(saving).id();
    while app.world().get_entity(screenshot).is_ok() {
        update(&mut app)?;
    }
    app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    update(&mut app)?;

    let mut costs = Vec::new();
    for _ in 0..job.frames {
        let (wall, cpu) = (Instant::now(), ProcessTime::now());
        update(&mut app)?;
        costs.push([wall.elapsed(), cpu.elapsed()].map(|time| time.as_secs_f64() * 1e3));
    }
    let [frame_ms, cpu_ms] = [0, 1].map(|clock| median(costs.iter().map(|cost| cost[clock])));
    counts::figures(app.world_mut(), frame_ms, cpu_ms)
}

fn app(job: &Job) -> Result<App> {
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
    app.add_plugins(plugins)
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO))
        .add_systems(Update, people::give_bones.run_if(resource_exists::<Imported>));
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

fn update(app: &mut App) -> Result<()> {
    app.update();
    ensure!(app.should_exit().is_none(), "Bevy stopped");
    Ok(())
}
