//! The comparison with the reference pictures, and proof that it notices what matters.

use std::path::{Path, PathBuf};

use stadium_assets::pack::Pack;
use stadium_assets::teams::Teams;
use stadium_controller::venue::Venue;
use stadium_controller::{Crowd, Record};
use stadium_game::{Game, Show};
use stadium_renderer::{Frame, Gpu, GpuOptions, Renderer, Scenery, Settings};
use stadium_scenery::ballpark::Ballpark;
use stadium_scenery::cameras::CameraChoice;
use stadium_tests::Picture;

/// Set it to draw the reference pictures afresh, after a change of look that was meant.
const REDRAW: &str = "STADIUM_REDRAW_REFERENCES";
/// The percentage of pixels that may differ.
const ALLOWED: f64 = 0.2;

fn reference(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("references/{name}.png"))
}

/// As a percentage of the pixels at half size, which forgives the edges that drivers differ on.
fn difference(name: &str, drawn: &Picture) -> f64 {
    drawn.shrunk(2).share_differing(&Picture::read(&reference(name)).shrunk(2), 12) * 100.0
}

#[track_caller]
pub fn assert_looks_as_it_did(name: &str, drawn: &Path) {
    if std::env::var_os(REDRAW).is_some() {
        std::fs::copy(drawn, reference(name)).unwrap();
    }
    let differing = difference(name, &Picture::read(drawn));
    assert!(differing < ALLOWED, "{name}: {differing:.2}% differs. If meant, set {REDRAW}=1");
}

/// Draws the batter's reference picture through the libraries, whole and then with parts missing.
#[test]
fn the_comparison_catches_a_missing_row_of_people_and_a_missing_shadow() {
    let scratch = crate::pictures::quiet_scene();
    let (pack, teams) = (Pack::load(&scratch.path("few.pack")).unwrap(), Teams::default());
    let (game, _) = Game::read(
        &scratch.path("quiet.csv"),
        None,
        &stadium_controller::Playbook::baseball(),
        &Default::default(),
    )
    .unwrap();
    let venue = Venue::ballpark(2500);
    let crowd = Crowd::builder(venue.clone()).catalogue(pack.catalogue.clone()).spectators(2500);
    let mut show = Show::new(game, crowd.seed(1)).unwrap();
    show.play_to(2.0).unwrap();

    let (sheets, camera) = (teams.paint(&pack.catalogue), CameraChoice::default().in_venue(&venue));
    let ((ballpark, scenery), field) = (Ballpark::new(&venue, teams), show.field());
    let players = ballpark.moving(&field.players, field.board.batting, field.ball, 2.0);
    let settings = Settings::new([256, 144], show.crowd().id_count() as u32);
    let differing = |people: &[Record], scenery: &Scenery| {
        let gpu = Gpu::headless(&GpuOptions::default()).unwrap();
        let mut renderer = Renderer::new(gpu, &pack, &sheets, scenery, &settings).unwrap();
        let people = [people];
        let mut frame = Frame::new(&people, camera);
        frame.moving = &players;
        renderer.draw(&frame).unwrap();
        let drawn = renderer.read_picture().unwrap();
        let pixels = drawn.rgba.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
        difference("batter", &Picture { size: drawn.size, pixels })
    };
    let everyone: Vec<_> = show.frame().people().copied().collect();
    assert!(differing(&everyone, &scenery) < ALLOWED);

    // One row of one section: the nearest to the middle of the picture.
    let to_clip = camera.view_projection(256.0 / 144.0);
    let off_centre = |seat: usize| {
        let clip = to_clip * venue.seats[seat].position.extend(1.0);
        (clip.x.hypot(clip.y) / clip.w.max(0.0)).to_bits()
    };
    let row = venue.rows.iter().min_by_key(|it| off_centre(it.seats.start.midpoint(it.seats.end)));
    let seats = &venue.seats[row.unwrap().seats.clone()];
    let mut others = everyone.clone();
    others.retain(|it| seats.iter().all(|seat| seat.position.distance(it.position) > 0.25));
    let without_row = differing(&others, &scenery);

    // What lies above the picture shows in it only by its shadow.
    let mut roofless = scenery.clone();
    let is_above = |&index: &u32| {
        let clip = to_clip * scenery.fixed.vertices[index as usize].position.extend(1.0);
        clip.y < -clip.w
    };
    let kept = scenery.fixed.indices.chunks(3).filter(|corners| !corners.iter().all(is_above));
    roofless.fixed.indices = kept.flatten().copied().collect();
    let without_shadow = differing(&everyone, &roofless);
    assert!(without_row.min(without_shadow) > ALLOWED, "{without_row}% and {without_shadow}%");
}
