//! 40,000 people cheer a home run. First bake them: `stadium bake --out assets/people.pack`.

use bevy::anti_alias::taa::TemporalAntiAliasing;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_stadium::controller::{Crowd, Event, Team, venue::Venue};
use bevy_stadium::{CrowdEvent, Stadium, StadiumPlugin, Stands};

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, StadiumPlugin)).add_systems(Startup, set_up).run()
}

fn set_up(mut commands: Commands, assets: Res<AssetServer>) {
    let venue = Venue::ballpark(40_000);
    commands.spawn(Stands::of(&venue));
    commands.insert_resource(Stadium::new(assets.load("people.pack"), Crowd::builder(venue)));
    commands.write_message(CrowdEvent(Event::play("home_run", Team::Home)));

    let camera = Transform::from_xyz(14.0, 4.0, -5.0).looking_at(vec3(30.0, 7.0, 4.0), Vec3::Y);
    let look = (Msaa::Off, TemporalAntiAliasing::default(), Tonemapping::KhronosPbrNeutral);
    commands.spawn((Camera3d::default(), camera, look));
    let sun = DirectionalLight { illuminance: 5000.0, shadow_maps_enabled: true, ..default() };
    commands.spawn((sun, Transform::default().looking_to(vec3(0.5, -0.75, 0.35), Vec3::Y)));
    commands.insert_resource(GlobalAmbientLight { brightness: 500.0, ..default() });
    commands.insert_resource(ClearColor(Color::srgb(0.5, 0.68, 0.9)));
}
