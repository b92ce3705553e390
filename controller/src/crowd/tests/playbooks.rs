//! Playbooks from files, swapping them, and the sounds that they give.

use super::*;

const CIRCUS: &str = r#"
version = 1
[placards]
bravo = ["BRAVO", "MORE"]
[plays]
trick = { excitement = 0.8, share = [1, 1, 1] }
[[reactions]]
to = ["calm"]
rows = [{ sit = "idle" }]
[[reactions]]
to = ["trick"]
seconds = [20, 30]
rows = [{ sit = "dismay", face = "shout", loudness = 0.5, sounds = ["boo"] }]
"#;

fn noise(crowd: &Crowd, sound: Sound) -> f32 {
    let sections = crowd.frame().sections().map(|it| it.sound(sound) * it.people as f32);
    sections.sum::<f32>() / crowd.spectators().len() as f32
}

#[test]
fn the_baseball_file_passes_its_own_check() {
    assert_eq!(
        Playbook::parse(Playbook::BASEBALL, &Catalogue::builtin()),
        Ok(Playbook::baseball())
    );
}

#[test]
fn every_mistake_is_reported_once_with_its_line() {
    let wrong = CIRCUS
        .replace("0.8", "8")
        .replace("[\"trick\"]", "[\"trikc\", \"calm\"]")
        .replace("dismay", "dismey");
    let message = Playbook::parse(&wrong, &Catalogue::builtin()).unwrap_err().to_string();
    let expected = [
        "line 6: the excitement of play `trick` is 8, but must be from 0 to 1",
        "line 11: there is no play or situation named `trikc`; the nearest is `trick`",
        "line 13: there is no seated mood named `dismey`; the nearest is `dismay`",
    ];
    assert_eq!(Vec::from_iter(message.lines()), expected);
    for (from, to, words) in [
        ("version = 1", "version = 2", "line 2: this is version 2"),
        ("seconds", "secs", "line 12: unknown field `secs`"),
        ("sit = \"idle\"", "face = \"sad\"", "line 9: a row needs either"),
        ("trick =", "calm =", "line 6: `calm` cannot name a play"),
    ] {
        let message =
            Playbook::parse(&CIRCUS.replace(from, to), &Catalogue::builtin()).unwrap_err();
        assert!(message.to_string().starts_with(words), "{message}");
    }
}

#[test]
fn a_running_crowd_takes_up_another_playbook_and_a_rollback_brings_the_old_one_back() {
    let mut crowd = park(1_000).walking(false).build().unwrap();
    crowd.post(Event::play("home_run", Team::Home)).unwrap();
    run(&mut crowd, 1.0);
    let checkpoint = crowd.checkpoint().unwrap();
    crowd.set_playbook(&Playbook::parse(CIRCUS, crowd.catalogue()).unwrap()).unwrap();
    assert!(crowd.post(Event::play("home_run", Team::Home)).is_err());
    run(&mut crowd, 30.0);
    assert_eq!(share(in_place(&crowd), |it| motion(&crowd, it).mood == "idle"), 1.0);
    crowd.post(Event::play("trick", Team::Neutral)).unwrap();
    run(&mut crowd, 3.0);
    assert!((noise(&crowd, Sound::Boo) - 0.5).abs() < 0.01 && noise(&crowd, Sound::Cheer) == 0.0);

    assert!(crowd.set_playbook(&Playbook::default()).is_err());
    crowd.restore(&checkpoint).unwrap();
    assert_eq!(crowd.playbook(), &Playbook::baseball());
}

#[test]
fn a_crowd_has_its_playbooks_placards() {
    let crowd = park(100)
        .playbook(Playbook::parse(CIRCUS, &Catalogue::builtin()).unwrap())
        .build()
        .unwrap();
    let patterns = &crowd.catalogue().patterns;
    assert!(patterns.len() == 6 && patterns.iter().all(|it| it.placard == "bravo"));
}

#[test]
fn one_side_cheers_a_home_run_the_other_groans_and_a_replay_has_both() {
    let mut crowd = park(2_000).away_share(0.4).walking(false).build().unwrap();
    crowd.keep_replay(5.0).unwrap();
    run(&mut crowd, 1.0);
    assert_eq!(Sound::ALL.map(|sound| noise(&crowd, sound)), [0.0; 5]);
    crowd.post(Event::play("home_run", Team::Home)).unwrap();
    run(&mut crowd, 3.0);
    let [cheer, groan, boo, clap, chant] = Sound::ALL.map(|sound| noise(&crowd, sound));
    assert!(
        cheer > 0.3 && groan > 0.01 && clap > 0.05 && boo + chant == 0.0,
        "{cheer} {groan} {clap}"
    );
    let replay = crowd.replay().unwrap();
    for (live, kept) in crowd.frame().sections().zip(replay.frame().sections()) {
        assert!(Sound::ALL.iter().all(|&it| (live.sound(it) - kept.sound(it)).abs() < 0.003));
    }
}
