//! Decals and clicks in the real binary.

use glam::{Quat, Vec3, vec3};
use stadium_tests::{Picture, Scratch};

use super::drawing::is_green;

const CROWD: &str = "--pack few.pack --spectators 300";
const FAN: usize = 7;

/// A folder with a pack, and a green `paint.png`.
fn with_paint() -> Scratch {
    let (scratch, mut bytes) = (Scratch::with_pack(), Vec::new());
    let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&[0, 255, 0]).unwrap();
    scratch.write("paint.png", bytes);
    scratch
}

fn green_share(picture: &Picture) -> f64 {
    let green = picture.pixels.iter().filter(|&&pixel| is_green(pixel));
    green.count() as f64 / picture.pixels.len() as f64
}

/// The flag of a camera so far in front of [`FAN`], level with their chest.
fn camera(scratch: &Scratch, metres: f32) -> String {
    scratch.run(&format!("simulate {CROWD} --seconds 0.1 --dump crowd.csv")).succeeds();
    let dump = scratch.read("crowd.csv");
    let mut rows = dump.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let row = rows.find(|row| row[2] == FAN.to_string()).unwrap();
    let [x, y, z, yaw] = [6, 7, 8, 9].map(|column| row[column].parse::<f32>().unwrap());
    let place = |offset: Vec3| {
        let Vec3 { x, y, z } = vec3(x, y, z) + Quat::from_rotation_y(yaw.to_radians()) * offset;
        format!("{x},{y},{z}")
    };
    format!("--camera {}:{}:70", place(vec3(0.0, 1.1, metres)), place(vec3(0.0, 0.9, -0.3)))
}

#[test]
fn render_paints_the_face_that_is_named_and_those_of_keen_fans() {
    let scratch = with_paint();
    let (camera, decal) = (camera(&scratch, 0.7), format!("--decal paint.png@{FAN}"));
    let stats = scratch.stats(&format!(
        "render --out a.png {CROWD} {camera} {decal} --size 96x96 --samples 1 --validate"
    ));
    let green = green_share(&scratch.picture("a.png"));
    assert!((0.005..0.06).contains(&green), "{green} of the picture is painted");
    assert_eq!(stats["decals"], 1 + 300 / 25);
    assert!(stats["draw_calls"].as_u64() <= Some(12) && stats["pass_ms"]["decals"].is_number());
}

#[cfg(target_os = "linux")]
#[test]
fn a_click_selects_a_person_or_sticks_a_decal_on_them() {
    let scratch = with_paint();
    let (camera, decal) = (camera(&scratch, 0.5), format!("--decal paint.png@{FAN}"));
    let view = format!("view {CROWD} {camera} {decal} --size 800x480 --validate --stats -");
    let mut desktop = stadium_tests::Desktop::open([800, 480], scratch.command(&view));
    desktop.wait_for("the painted face", |desktop| green_share(&desktop.screen()) > 0.002);
    desktop.press("space");

    // A panel is of one grey, which nothing in the scene is.
    let panels = |desktop: &stadium_tests::Desktop| {
        desktop.screen().pixels.iter().filter(|&&pixel| pixel == [27; 3]).count()
    };
    let keys_alone = panels(&desktop);
    desktop.xdotool("mousemove 400 240 click 1");
    desktop.wait_for("the person's panel", |desktop| panels(desktop) > keys_alone + 20_000);

    desktop.press("b");
    desktop.press("p");
    desktop.wait_for("the panels to go", |desktop| panels(desktop) < 2_000);
    let before = desktop.screen();
    desktop.xdotool("mousemove 400 240 click 1");
    desktop.wait_for("the badge", |desktop| desktop.screen().share_differing(&before, 60) > 0.004);

    let stats: serde_json::Value =
        serde_json::from_str(&desktop.close().succeeds().stdout).unwrap();
    assert_eq!(stats["decals"], 2 + 300 / 25);
}

#[test]
fn a_decal_flag_that_cannot_be_met_is_refused() {
    let scratch = with_paint();
    scratch.write("words.png", "not a picture");
    let render = |decal: &str| {
        scratch.run(&format!("render --out a.png --pack few.pack --spectators 50 --decal {decal}"))
    };
    render("paint.png").fails(2, &["paint.png@1200"]);
    render("paint.png@-1").fails(2, &["spectator's id"]);
    render("paint.png@50").fails(1, &["paint.png@50", "50 spectators"]);
    render("words.png@3").fails(1, &["words.png", "PNG"]);
    render("absent.png@3").fails(1, &["absent.png"]);
}
