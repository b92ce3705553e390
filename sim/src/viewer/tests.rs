//! The user's camera stays above the floors.

use glam::vec2;
use stadium_controller::venue::Venue;
use stadium_scenery::ballpark::Floors;
use stadium_scenery::cameras::{BuiltIn, CameraChoice};

use crate::window::{CameraRig, Input};

#[test]
fn no_drag_from_any_camera_ends_under_the_ground_or_the_stands() {
    let venue = Venue::ballpark(20_000);
    let (floors, mut random) = (Floors::of(&venue), fastrand::Rng::with_seed(1));
    for name in BuiltIn::ALL {
        let mut rig = CameraRig::new(CameraChoice::BuiltIn(name).in_venue(&venue));
        for _ in 0..200 {
            let mut input = Input::default();
            input.left_drag = vec2(random.f32() - 0.5, random.f32() - 0.7);
            input.wheel = random.f32() * 4.0 - 2.0;
            rig.steer(&input, 0.1, |point| floors.height_under(point));
            let eye = rig.camera.eye;
            let is_buried = floors.height_under(eye) > eye.y;
            assert!(eye.y > 0.0 && !is_buried, "{name:?}: {eye}");
        }
    }
}

#[test]
fn an_orbit_in_a_concourse_stays_on_that_concourse() {
    let venue = Venue::ballpark(20_000);
    let (floors, camera) =
        (Floors::of(&venue), CameraChoice::BuiltIn(BuiltIn::Concourse).in_venue(&venue));
    let floor = floors.height_under(camera.eye);
    assert!(floor > 1.0 && floor < camera.eye.y, "{floor}");

    let (mut rig, mut input) = (CameraRig::new(camera), Input::default());
    input.left_drag = vec2(0.0, -0.5);
    rig.steer(&input, 0.1, |point| floors.height_under(point));
    assert!((floor..floor + 0.5).contains(&rig.camera.eye.y), "{:?}", rig.camera);
}
