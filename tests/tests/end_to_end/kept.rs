//! Files of earlier releases, which must go on giving what they gave.

use glam::vec3;
use serde_json::json;
use stadium_assets::pack::Pack;
use stadium_assets::skeleton::{Bone, Pose};
use stadium_controller::venue::{ReadOptions, Venue};
use stadium_controller::{Catalogue, Crowd, Frame, ModelId, Playbook, Replay, SavedGame, Team};
use stadium_tests::Scratch;

#[test]
fn the_pack_of_0_1_holds_its_people_and_draws() {
    let scratch = Scratch::with_kept("0.1");
    let pack = Pack::load(&scratch.path("people.pack")).unwrap();
    let models = pack.catalogue.models.iter().map(|model| (&*model.name, model.palettes));
    assert_eq!(models.collect::<Vec<_>>(), [("fan_m01", 4), ("casual_f04", 4)]);
    let [seated, cheering] = ["sit_idle", "cheer_arms_up"].map(|name| {
        Pose::of_clip(&pack.body_clip(ModelId(0), pack.catalogue.motion(name).unwrap()), 0.5)
    });
    assert!((0.45..0.65).contains(&seated[Bone::PELVIS].translation.y));
    assert!(cheering[Bone::HAND_L].translation.y > cheering[Bone::HEAD].translation.y);

    let frame = scratch.stats(
        "render --pack people.pack --teams teams.toml --spectators 300 --camera overview \
         --size 96x54 --samples 1 --validate --out a.png",
    );
    assert!(frame["visible"].as_u64() >= Some(250) && frame["triangles_drawn"].as_u64() > Some(0));
}

#[test]
fn the_pack_of_0_2_has_the_same_people_and_marks_the_second_as_cut_out() {
    let [old, new] = [("0.1", "people.pack"), ("0.2", "cut_outs.pack")]
        .map(|(release, name)| Pack::load(&Scratch::with_kept(release).path(name)).unwrap());
    assert!(!old.has_cut_outs() && old.skin == new.skin && old.catalogue == new.catalogue);
    assert_eq!([0, 1].map(|row| new.lods_of(ModelId(row))[15].has_cut_outs()), [false, true]);
}

#[test]
fn the_venue_of_0_1_has_its_seats_and_its_ways_out() {
    let scratch = Scratch::with_kept("0.1");
    let check = scratch.stats("venue check venue.toml");
    let counts = ["seats", "sections", "concourses", "exits", "concessions", "unreachable_seats"];
    assert_eq!(counts.map(|name| &check[name]), [52, 4, 3, 3, 2, 0]);

    let venue = Venue::read(scratch.path("venue.toml"), ReadOptions::default()).unwrap();
    let id = venue.seat(["Süd", "B", "003"]).unwrap();
    let (seat, row) = (&venue.seats[id.index()], venue.row_of(id).unwrap());
    assert!(seat.position == vec3(1.0, 1.3, -10.8) && seat.yaw.abs() < 0.01, "{seat:?}");
    assert_eq!(venue.sections[row.section.index()].team, Some(Team::Away));
}

#[test]
fn the_games_of_0_1_play_through() {
    let scratch = Scratch::with_kept("0.1");
    let run = "simulate --venue venue.toml --pack people.pack --fps 10 --seconds 400 --events";
    let stats = scratch.stats(&format!("{run} events.csv"));
    let events = stats["events"].as_object().unwrap();
    assert_eq!(events.values().filter(|count| **count == 1).count(), 18, "{events:?}");
    assert_eq!(stats["score"], json!({ "home": 2, "away": 1 }));
    assert!(stats["walking"]["max"].as_f64() > Some(10.0) && stats["inside"] == 0, "{stats}");
    assert_eq!(scratch.stats(&format!("{run} game.EVN"))["score"], json!({ "home": 1, "away": 1 }));
}

#[test]
fn the_manifest_of_0_1_bakes() {
    let stats = Scratch::with_kept("0.1").stats("bake --manifest cast.toml --out new.pack");
    let (character, clip) = (&stats["characters"][0], &stats["clips"][0]);
    assert_eq!([&character["name"], &clip["name"]], ["Zoë", "raise_scarf"]);
    assert_eq!(
        (&character["palettes"], &character["left_out"]),
        (&json!(3), &json!(["Backpack (as asked)"]))
    );
}

#[test]
fn the_replay_the_saved_game_and_the_playbook_of_0_2_open() {
    let (scratch, kept) = (Scratch::with_kept("0.1"), Scratch::with_kept("0.2"));
    let open = |name| std::fs::File::open(kept.path(name)).unwrap();
    let venue = Venue::read(scratch.path("venue.toml"), ReadOptions::default()).unwrap();
    let catalogue = Pack::load(&scratch.path("people.pack")).unwrap().catalogue.clone();

    let mut replay = Replay::read(open("game.replay"), &venue, &catalogue).unwrap();
    let frame = replay.at(39.75).unwrap();
    assert_eq!(format!("{:016x}", frame.state_hash()), "baf42e229361fb27");

    assert_eq!(
        Playbook::read(kept.path("playbook.toml"), &Catalogue::builtin()).unwrap().plays.len(),
        3
    );

    let builder = Crowd::builder(venue).catalogue(catalogue).threads(0);
    let crowd = builder.load(SavedGame::read(open("game.save")).unwrap()).build().unwrap();
    assert_eq!((crowd.frame().time().round(), crowd.spectators().len()), (40.0, 51));
    let fans = |frame: Frame| {
        Vec::from_iter(frame.people().filter(|it| it.id.index() < 51).map(|it| (it.id, it.model)))
    };
    assert_eq!(fans(crowd.frame()), fans(replay.at(40.0).unwrap()));
    assert!(crowd.frame().sections().all(|section| section.beat_phase.is_some()));
}
