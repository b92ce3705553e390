//! A headless Bevy app with a small crowd, and the pictures that it draws.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bevy::camera::RenderTarget;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{PollType, TextureFormat, WgpuFeatures};
use bevy::render::renderer::RenderDevice;
use bevy::render::settings::WgpuSettings;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::tasks::AsyncComputeTaskPool;
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_stadium::controller::venue::Venue;
use bevy_stadium::controller::{Crowd, Job};
use bevy_stadium::stadium_pack::Pack;
use bevy_stadium::{CrowdPack, Stadium, StadiumPlugin};

pub const SIZE: UVec2 = uvec2(480, 270);
pub const SKY: [u8; 3] = [0, 0, 255];
/// Enough for the pipelines of a new kind of view to be queued and compiled.
const SETTLING_FRAMES: usize = 2;

pub type Picture = Vec<[u8; 3]>;

pub struct Stage {
    pub app: App,
    pub target: Handle<Image>,
    /// A seat in the middle of a stand, and the way that it faces.
    pub seat: Vec3,
    pub ahead: Vec3,
}

/// The folder of `few.pack`.
pub fn assets() -> PathBuf {
    std::env::var_os("STADIUM_BEVY_ASSETS")
        .expect("run scripts/check_bevy, which bakes a pack")
        .into()
}

/// Two models that are not those of `few.pack`, of which one has cut-outs.
pub fn pack_with_cut_outs() -> CrowdPack {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/kept/0.2/cut_outs.pack");
    CrowdPack::new(Pack::load(path.as_ref()).unwrap())
}

pub fn venue() -> Venue {
    Venue::ballpark(3000)
}

impl Stage {
    /// Time stands still until [`Self::play`]. There is no camera and no light.
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    pub fn with(adjust: impl FnOnce(&mut App)) -> Self {
        Self::without(WgpuFeatures::empty(), adjust)
    }

    /// On a device that lacks these features.
    pub fn without(lacking: WgpuFeatures, adjust: impl FnOnce(&mut App)) -> Self {
        let render_creation = WgpuSettings { disabled_features: Some(lacking), ..default() }.into();
        let plugins = DefaultPlugins
            .build()
            .disable::<WinitPlugin>()
            .disable::<PipelinedRenderingPlugin>()
            .disable::<LogPlugin>()
            .set(AssetPlugin { file_path: assets().display().to_string(), ..default() })
            .set(WindowPlugin {
                primary_window: None,
                exit_condition: ExitCondition::DontExit,
                ..default()
            })
            .set(RenderPlugin {
                render_creation,
                synchronous_pipeline_compilation: true,
                ..default()
            });
        let _ = bevy::log::tracing_subscriber::fmt()
            .with_max_level(bevy::log::Level::WARN)
            .with_test_writer()
            .try_init();
        let mut app = App::new();
        app.add_plugins((plugins, StadiumPlugin))
            .insert_resource(ClearColor(Color::srgb_u8(SKY[0], SKY[1], SKY[2])))
            .insert_resource(GlobalAmbientLight { brightness: 400.0, ..default() })
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        let venue = venue();
        let seat = venue.seats[venue.seats.len() / 2];
        let pack = app.world().resource::<AssetServer>().load("few.pack");
        let spawn = |job: Job| AsyncComputeTaskPool::get().spawn(async { job.run() }).detach();
        app.insert_resource(Stadium::new(pack, Crowd::builder(venue).jobs(1, spawn)));
        adjust(&mut app);
        app.finish();
        app.cleanup();

        let image = Image::new_target_texture(SIZE.x, SIZE.y, TextureFormat::Rgba8UnormSrgb, None);
        let target = app.world_mut().resource_mut::<Assets<Image>>().add(image);
        let ahead = Quat::from_rotation_y(seat.yaw) * Vec3::Z;
        let mut stage = Self { app, target, seat: seat.position.to_array().into(), ahead };
        stage.wait_for(|world| world.resource::<Stadium>().crowd().is_some());
        stage
    }

    pub fn wait_for(&mut self, is_done: impl Fn(&World) -> bool) {
        let start = Instant::now();
        while !is_done(self.app.world()) {
            assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
            self.update();
        }
    }

    pub fn update(&mut self) {
        self.app.update();
        // With no swapchain, nothing else keeps frames from piling up.
        self.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely()).unwrap();
        assert!(self.app.should_exit().is_none(), "Bevy stopped");
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    /// Plays so many frames of a tenth of a second.
    pub fn play(&mut self, frames: usize) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
        (0..frames).for_each(|_| self.update());
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    }

    /// From the field, this many metres from the seat.
    pub fn facing_the_seat(&self, metres: f32) -> Transform {
        Transform::from_translation(self.seat + (self.ahead + Vec3::Y * 0.35) * metres + Vec3::Y)
            .looking_at(self.seat + Vec3::Y, Vec3::Y)
    }

    pub fn camera(&mut self, place: Transform, with: impl Bundle) -> Entity {
        let target = RenderTarget::Image(self.target.clone().into());
        let camera = (
            Camera3d::default(),
            target,
            place,
            Tonemapping::KhronosPbrNeutral,
            DebandDither::Disabled,
        );
        self.world().spawn(camera).insert(with).id()
    }

    pub fn sun(&mut self) -> Entity {
        let sun = DirectionalLight { illuminance: 4000.0, shadow_maps_enabled: true, ..default() };
        let way = -self.ahead - Vec3::Y + self.ahead.cross(Vec3::Y) * 0.5;
        self.world().spawn((sun, Transform::default().looking_to(way, Vec3::Y))).id()
    }

    pub fn block(&mut self, centre: Vec3, size: Vec3) -> Entity {
        let mesh = self.world().resource_mut::<Assets<Mesh>>().add(Cuboid::from_size(size));
        let material =
            self.world().resource_mut::<Assets<StandardMaterial>>().add(Color::srgb(0.8, 0.8, 0.8));
        self.world()
            .spawn((Mesh3d(mesh), MeshMaterial3d(material), Transform::from_translation(centre)))
            .id()
    }

    pub fn image(&mut self) -> Image {
        (0..SETTLING_FRAMES).for_each(|_| self.update());
        let taken = Arc::new(Mutex::new(None));
        let (keep, screenshot) = (taken.clone(), Screenshot::image(self.target.clone()));
        self.world().spawn(screenshot).observe(move |shot: On<ScreenshotCaptured>| {
            *keep.lock().unwrap() = Some(shot.image.clone());
        });
        self.wait_for(|_| taken.lock().unwrap().is_some());
        taken.lock().unwrap().take().unwrap()
    }

    pub fn picture(&mut self) -> Picture {
        pixels(self.image())
    }

    /// The picture of a camera that is there for it alone.
    pub fn shoot(&mut self, place: Transform, with: impl Bundle) -> Picture {
        let camera = self.camera(place, with);
        let picture = self.picture();
        self.world().despawn(camera);
        picture
    }
}

pub fn pixels(image: Image) -> Picture {
    image.try_into_dynamic().unwrap().to_rgb8().pixels().map(|pixel| pixel.0).collect()
}

pub fn decibels(a: &Picture, b: &Picture) -> f32 {
    assert_eq!(a.len(), b.len());
    let squares = a
        .as_flattened()
        .iter()
        .zip(b.as_flattened())
        .map(|(a, b)| f64::from(a.abs_diff(*b)).powi(2));
    (10.0 * (255.0 * 255.0 * 3.0 * a.len() as f64 / squares.sum::<f64>()).log10()) as f32
}

pub fn is_sky([red, green, blue]: [u8; 3]) -> bool {
    blue >= 230 && red.max(green) <= 60
}

/// The share of the pixels that are not sky.
pub fn coverage(picture: &Picture) -> f32 {
    picture.iter().filter(|&&pixel| !is_sky(pixel)).count() as f32 / picture.len() as f32
}

/// The share of the pixels that are plainly darker in the second picture.
pub fn darkened(before: &Picture, after: &Picture) -> f32 {
    let sum = |pixel: &[u8; 3]| pixel.iter().map(|&it| i32::from(it)).sum::<i32>();
    before.iter().zip(after).filter(|(a, b)| sum(a) - sum(b) > 30).count() as f32
        / before.len() as f32
}
