//! What a game tells the plug-in.

use bevy::asset::LoadState;
use bevy::prelude::*;
use bevy_stadium::controller::{Crowd, Event, GazeTarget, Playbook, Sport, Team};
use bevy_stadium::{CrowdEvent, CrowdPack, CrowdTeams, Stadium, Watched};

use crate::stage::*;

#[test]
fn messages_and_gaze_give_the_crowd_that_the_controller_gives_with_no_entity_for_anyone() {
    let ball = vec3(3.0, 20.0, -8.0);
    let mut stage = Stage::with(|app| {
        // Before the pack has loaded. The playbook has no second play.
        for play in ["home_run", "touchdown"] {
            app.world_mut().write_message(CrowdEvent(Event::play(play, Team::Home)));
        }
        app.world_mut().spawn((Watched(GazeTarget::Ball), Transform::from_translation(ball)));
    });
    stage.play(20);
    let ours = stage.app.world().resource::<Stadium>().crowd().unwrap();
    let expected = |aims: bool| {
        let mut crowd =
            Crowd::builder(venue()).catalogue(ours.catalogue().clone()).threads(0).build().unwrap();
        crowd.post(Event::play("home_run", Team::Home)).unwrap();
        for seconds in [0.0].into_iter().chain([0.1; 20]) {
            if aims {
                crowd.aim(GazeTarget::Ball, ball.to_array().into()).unwrap();
            }
            crowd.step(seconds).unwrap();
        }
        crowd.frame().state_hash()
    };
    assert_eq!(ours.frame().state_hash(), expected(true));
    assert_ne!(ours.frame().state_hash(), expected(false));
    assert!((stage.app.world().entities().count_spawned() as usize) < ours.spectators().len() / 2);
}

#[test]
fn new_team_colours_show_at_once() {
    let mut stage = Stage::new();
    stage.sun();
    stage.camera(stage.facing_the_seat(6.0), Msaa::Off);
    let green = |picture: Picture| {
        picture
            .iter()
            .filter(|[red, green, blue]| green / 2 > *red.max(blue) && *green > 80)
            .count()
    };
    let before = green(stage.picture());
    let home = &mut stage.world().resource_mut::<CrowdTeams>().into_inner().0[Team::Home];
    (home.primary, home.secondary) = ([0, 255, 0], [0, 200, 0]);
    let after = green(stage.picture());
    assert!(after > before + 2000, "{before} green pixels, and then {after}");
}

#[test]
fn a_file_that_is_no_pack_and_a_crowd_that_cannot_start_say_why() {
    let mut stage = Stage::new();
    stage.camera(stage.facing_the_seat(6.0), Msaa::Off);
    std::fs::write(assets().join("notes.pack"), "These are not people at all, but some words.")
        .unwrap();
    let server = stage.world().resource::<AssetServer>().clone();
    let notes = server.load::<CrowdPack>("notes.pack");
    stage.wait_for(|_| server.load_state(&notes).is_failed());
    let LoadState::Failed(error) = server.load_state(&notes) else { unreachable!() };
    assert!(
        error.to_string().contains("notes.pack") && error.to_string().contains("not a crowd pack"),
        "{error}"
    );

    stage.world().insert_resource(Stadium::new(
        server.load("few.pack"),
        Crowd::builder(venue()).attendance(7.0),
    ));
    stage.wait_for(|world| world.resource::<Stadium>().error().is_some());
    assert_eq!(coverage(&stage.picture()), 0.0);
}

#[test]
fn the_playbooks_placards_replace_the_packs() {
    let football = Playbook::for_sport(Sport::Football);
    let mut stage = Stage::with(|app| {
        let crowd = Crowd::builder(venue()).playbook(football.clone());
        app.insert_resource(Stadium::new(app.world().load_asset("few.pack"), crowd));
    });
    let crowd = stage.world().resource::<Stadium>().crowd().unwrap();
    assert_eq!(crowd.catalogue().patterns, football.patterns());
    assert_ne!(football.patterns(), Playbook::baseball().patterns());
    assert!(coverage(&stage.shoot(stage.facing_the_seat(3.0), Msaa::Off)) > 0.1);
}

#[test]
fn a_pack_that_is_reloaded_with_other_people_leaves_the_crowd_as_it_is() {
    let mut stage = Stage::new();
    stage.camera(stage.facing_the_seat(3.0), Msaa::Off);
    let before = stage.picture();
    let pack = stage.world().load_asset::<CrowdPack>("few.pack");
    stage.world().resource_mut::<Assets<CrowdPack>>().insert(&pack, pack_with_cut_outs()).unwrap();
    assert!(coverage(&before) > 0.1 && decibels(&before, &stage.picture()) > 50.0);
}
