//! The readers of camera tracks. `scripts/check_blender.py` tries them on Blender's own files.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3, vec3};
use serde_json::json;
use stadium_assets::import::{CameraTrack, Refusal, TrackRequest};
use stadium_controller::venue::{Unit, UpAxis, Venue};
use stadium_scenery::Camera;
use stadium_tests::Scratch;

use crate::characters::gltf::Gltf;

/// Over the field, from where -Z is toward the seats behind home plate.
const EYE: Vec3 = vec3(1.0, 5.0, 20.0);

fn read(
    name: &str,
    bytes: impl AsRef<[u8]>,
    adjust: fn(&mut TrackRequest),
) -> Result<CameraTrack, Refusal> {
    let (scratch, mut request) = (Scratch::default(), TrackRequest::default());
    scratch.write(name, bytes);
    adjust(&mut request);
    CameraTrack::read(&scratch.path(name), &request, &Venue::ballpark(300))
}

#[track_caller]
fn assert_is(camera: Camera, eye: Vec3, rotation: Quat, degrees: f32) {
    let expected = Camera::rotated(eye, rotation, degrees.to_radians());
    let [ours, theirs] = [camera, expected].map(|it| it.view_projection(1.0));
    assert!(ours.abs_diff_eq(theirs, 2e-3), "{camera:?} is not {expected:?}");
}

fn turn(axis: Vec3, degrees: f32) -> Quat {
    Quat::from_axis_angle(axis, degrees.to_radians())
}

#[test]
fn a_chan_file_turns_about_z_then_x_then_y_and_fills_its_gaps() {
    let track = read("a.chan", include_bytes!("../../../kept/0.2/camera.chan"), |_| {}).unwrap();
    assert_eq!((track.first_frame, track.last_frame(), track.fps), (1001, 1005, None));
    let rotation = |[x, y, z]: [f32; 3]| turn(Vec3::Y, y) * turn(Vec3::X, x) * turn(Vec3::Z, z);
    let last = (vec3(4.0, 4.4, 19.0), rotation([-1.5, 12.0, 6.0]));
    assert_is(track.camera(1005, 0.0), last.0, last.1, 24.75);
    assert_is(track.camera(1200, 0.3), last.0, last.1, 24.75);
    assert!(track.camera(1004, 0.0).eye.abs_diff_eq(vec3(3.875, 4.35, 19.25), 1e-4));
    assert!(track.camera(1001, -0.5).eye.abs_diff_eq(vec3(3.4375, 4.25, 20.125), 1e-4));
}

#[test]
fn a_chan_file_is_read_as_people_save_it_and_its_mistakes_are_named() {
    for text in [
        "\u{feff}# A shot\r\nframe tx ty tz rx ry rz vfov\r\n\r\n7 1 5 20 0 0 2.5 30 # first\r\n",
        "7,1,5,20,0,0,2.5,30",
        "7.0, 1, 5, 2e1, 0, 0, 2.5, 30,",
        "7;1;5;20;0;0;2,5;30",
    ] {
        let track = read("a.CHAN", text, |_| {}).unwrap();
        assert_is(track.camera(7, 0.0), EYE, turn(Vec3::Z, 2.5), 30.0);
    }
    for (text, words) in [
        ("", "no line of"),
        ("1 0 0 0 0 0 0", "line 1: it has 7 values"),
        ("1 0 0 0 0 0 0 30\n1 0 0 0 0 0 0 30", "line 2: frame 1 is on line 1 too"),
        ("1 0 0 0 0 0 0 30\n2 0 nan 0 0 0 0 30", "line 2: ty is `nan`"),
        ("frame rx ry rz tx ty tz vfov\n1 0 0 0 0 0 0 30", "in that order"),
        ("1.5 0 0 0 0 0 0 30", "no frame number"),
        ("4 0 0 0 0 0 0 180", "frame 4, a vertical field of view of 180"),
        ("1 0 0 0 0 0 0 30\n100001 0 0 0 0 0 0 30", "limit of 100000 frames"),
    ] {
        let message = read("a.chan", text, |_| {}).unwrap_err().to_string();
        assert!(message.contains("a.chan: ") && message.contains(words), "{message}");
    }
}

#[test]
fn a_track_is_in_the_venues_space_unless_only_another_makes_sense_or_is_stated() {
    let venue: fn(&mut TrackRequest) =
        |it| (it.venue_unit, it.venue_up) = (Unit::Centimetre, UpAxis::Z);
    for (line, is_overruled) in
        [("1 100 -2000 500 90 0 0 30", false), ("1 100 500 2000 0 0 0 30", true)]
    {
        let track = read("a.chan", line, venue).unwrap();
        assert_is(track.camera(1, 0.0), EYE, Quat::IDENTITY, 30.0);
        assert_eq!((track.is_plausible, track.overruled.is_some()), (true, is_overruled));
    }
    // Under the field, as it seems to be when only an upper tier is listed.
    let low = read("a.chan", "1 0 -2000 -300 100 0 0 30", venue).unwrap();
    assert!(low.is_plausible && low.overruled.is_none());
    // From a drone over the seats, which with Y up would be a level camera on the field.
    let drone = read("a.chan", "1 0 1500 4000 0 0 0 60", venue).unwrap();
    assert_eq!(drone.space.up, UpAxis::Z);
    let stated = read("a.chan", "1 1 5 20 0 0 0 30", |it| it.up = Some(UpAxis::Z)).unwrap();
    assert_is(
        stated.camera(1, 0.0),
        vec3(1.0, 20.0, -5.0),
        Quat::from_rotation_x(-FRAC_PI_2),
        30.0,
    );
    assert!(!stated.is_plausible);
}

#[test]
fn a_gltf_camera_rides_its_parent_and_zooms_by_a_pointer() {
    let lens = json!({ "type": "perspective", "perspective": { "yfov": 0.5, "znear": 0.1 } });
    let nodes = json!([
        { "name": "rig", "children": [1], "scale": [2, 2, 2] },
        { "name": "hero", "camera": 0, "translation": [0, 1, 0] },
        { "name": "spare", "camera": 1 },
    ]);
    let json = json!({ "asset": { "version": "2.0" }, "cameras": [lens, lens], "nodes": nodes });
    let mut file = Gltf { json, buffer: Vec::new() };
    assert!(read("a.glb", file.glb(), |_| {}).unwrap_err().to_string().contains("hero, spare"));

    let times = [0.4, 0.44, 0.48];
    let places = [0.0, 1.0, 2.0].map(|x| [x, 3.0, 20.0]);
    let rolls = [0.0, 10.0, 20.0].map(|degrees| turn(Vec3::Z, degrees).to_array());
    file.animate(
        "a",
        json!({ "node": 0, "path": "translation" }),
        "LINEAR",
        &times,
        places.as_flattened(),
    );
    file.animate(
        "b",
        json!({ "node": 1, "path": "rotation" }),
        "LINEAR",
        &times,
        rolls.as_flattened(),
    );
    let (input, output) = (file.floats("SCALAR", [0.4, 0.48]), file.floats("SCALAR", [0.5, 0.3]));
    let pointer = json!({ "KHR_animation_pointer": { "pointer": "/cameras/0/perspective/yfov" } });
    let channel = json!({ "sampler": 0, "target": { "path": "pointer", "extensions": pointer } });
    file.add(
        "animations",
        json!({ "samplers": [{ "input": input, "output": output }], "channels": [channel] }),
    );

    let track = read("a.glb", file.glb(), |_| {}).unwrap();
    assert_eq!((track.first_frame, track.last_frame(), track.fps), (10, 12, Some(25.0)));
    assert_is(track.camera(11, 0.0), EYE, turn(Vec3::Z, 10.0), 0.4f32.to_degrees());
    let doubled = read("a.glb", file.glb(), |it| it.fps = Some(50.0)).unwrap();
    assert_is(doubled.camera(22, 0.0), EYE, turn(Vec3::Z, 10.0), 0.4f32.to_degrees());
    assert!(!read("a.glb", file.glb(), |it| it.name = Some("spare".into())).unwrap().zooms());
}

#[test]
fn an_fbx_camera_looks_along_x_in_centimetres_and_zooms_by_its_focal_length() {
    let number =
        |name: &str, value: f64| format!("P: \"{name}\", \"Number\", \"\", \"A\",{value}\n");
    let lens =
        [("FilmWidth", 2.0), ("FilmHeight", 1.0), ("FocalLength", 25.4), ("ApertureMode", 3.0)];
    let lens = String::from_iter(lens.map(|(name, value)| number(name, value)));
    let second = 46_186_158_000_i64;
    let text = format!(
        r#"; FBX 7.4.0 project file
FBXHeaderExtension: {{ FBXVersion: 7400 }}
GlobalSettings: {{ Properties70: {{ P: "TimeMode", "enum", "", "",11 }} }}
Objects: {{
Model: 1, "Model::hero", "Camera" {{ Properties70: {{
P: "Lcl Translation", "Lcl Translation", "", "A",100,500,2000
P: "Lcl Rotation", "Lcl Rotation", "", "A",0,90,0
}} }}
NodeAttribute: 2, "NodeAttribute::lens", "Camera" {{ Properties70: {{ {lens} }} }}
AnimationStack: 3, "AnimStack::take", "" {{ Properties70: {{
P: "LocalStart", "KTime", "Time", "",0
P: "LocalStop", "KTime", "Time", "",{second}
}} }}
AnimationLayer: 4, "AnimLayer::base", "" {{ }}
AnimationCurveNode: 5, "AnimCurveNode::FocalLength", "" {{ }}
AnimationCurve: 6, "AnimCurve::", "" {{
KeyTime: *2 {{ a: 0,{second} }}
KeyValueFloat: *2 {{ a: 25.4,50.8 }}
KeyAttrFlags: *1 {{ a: 4 }}
KeyAttrDataFloat: *4 {{ a: 0,0,0,0 }}
KeyAttrRefCount: *1 {{ a: 2 }}
}}
}}
Connections: {{
C: "OO",1,0
C: "OO",2,1
C: "OO",4,3
C: "OO",5,4
C: "OP",5,2, "FocalLength"
C: "OP",6,5, "d|FocalLength"
}}
"#
    );
    let track = read("a.fbx", text, |_| {}).unwrap();
    assert_eq!((track.first_frame, track.last_frame(), track.fps), (0, 24, Some(24.0)));
    for (frame, tangent) in [(0, 0.5f32), (24, 0.25)] {
        assert_is(track.camera(frame, 0.0), EYE, Quat::IDENTITY, 2.0 * tangent.atan().to_degrees());
    }
}
