//! Files that other people made. `STADIUM_SAMPLES` names their folder.

use stadium_tests::Scratch;

/// A scratch folder with a copy of each of these samples, under its file name.
fn scratch_with(samples: &[&str]) -> Scratch {
    let folder =
        std::env::var("STADIUM_SAMPLES").expect("STADIUM_SAMPLES names the samples' folder");
    let scratch = Scratch::default();
    for sample in samples {
        let bytes = std::fs::read(format!("{folder}/{sample}")).expect("the sample exists");
        scratch.write(sample.rsplit('/').next().unwrap(), bytes);
    }
    scratch
}

#[test]
#[ignore = "needs STADIUM_SAMPLES"]
fn a_real_retrosheet_game_ends_as_it_did() {
    let stats = scratch_with(&["games/WAS202204070.EVN"]).stats(
        "simulate --events WAS202204070.EVN --seconds 9000 --fps 2 --spectators 200 --threads 0",
    );
    assert_eq!(stats["score"], serde_json::json!({ "home": 1, "away": 5 }));
    let counts = ["strikeout", "home_run", "inning_change", "game_end"]
        .map(|name| stats["events"][name].as_u64());
    assert_eq!(counts, [19, 1, 17, 1].map(Some));
}

#[test]
#[ignore = "needs STADIUM_SAMPLES"]
fn a_typed_cue_sheet_gives_the_crowd_of_the_clean_file() {
    let scratch = scratch_with(&["venues/events.csv", "venues/events-typed.csv"]);
    let [clean, typed] = ["events.csv", "events-typed.csv"].map(|file| {
        scratch.stats(&format!("simulate --events {file} --seconds 70 --spectators 500"))
    });
    assert_eq!(clean["events"]["inning_change"], 1);
    assert_eq!(clean["state_hash"], typed["state_hash"]);
}
