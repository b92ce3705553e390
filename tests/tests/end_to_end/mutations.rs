//! Property tests of the readers: what [`Readers`] asks must hold, whatever is done to a good input.
//!
//! `PROPTEST_CASES` asks for a longer search, and `PROPTEST_RNG_SEED` for another one.

use std::cell::Cell;
use std::fs;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner, contextualize_config};
use stadium_tests::Readers;

/// What a word is replaced with, set apart by spaces: the edges of each type, and stray syntax.
const WORDS: &str = "0 -0 1 -1 2 0.001 0.5 9 99 255 256 65536 4294967296 1e9 1e39 -1e39 1e-40 1e999 \
    nan inf 1,5 1.234 1:05 \" ' , ; : = # [ ] [] ( ) - + / . \t \n \0 ß \u{feff} true home id play";

/// What kind of edit to make, where, and with what.
type Edit = (u8, Index, Index);

/// Replaces or drops a word, doubles or drops a line, or cuts the end off.
fn edit_text(text: Vec<u8>, &(kind, place, choice): &Edit) -> Vec<u8> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"._".contains(byte);
    let mut parts: Vec<&[u8]> = match kind {
        _ if text.is_empty() => return text,
        0..3 => text.split_inclusive(|&byte| byte == b'\n').collect(),
        _ => text.chunk_by(|a, b| is_word(a) && is_word(b)).collect(),
    };
    let at = place.index(parts.len());
    let words: Vec<_> = WORDS.split(' ').map(str::as_bytes).chain([&b"\xff"[..]]).collect();
    match kind {
        0 => parts.insert(at, parts[at]),
        1 | 3 => drop(parts.remove(at)),
        2 => parts.truncate(at + 1),
        4 => parts[at] = *choice.get(&parts),
        5 => parts[at] = *choice.get(&words),
        _ => {
            // Numbers in place of numbers get past the syntax.
            let number = parts[at..].iter().position(|part| part[0].is_ascii_digit());
            parts[at + number.unwrap_or(0)] = *choice.get(&words[..20]);
        }
    }
    parts.concat()
}

fn edits() -> impl Strategy<Value = Edit> {
    (0..12_u8, any::<Index>(), any::<Index>())
}

/// Accepts the good text, and tries it with up to three edits.
fn search_text(good: &[u8], accepts: fn(&Readers, &[u8]) -> bool) {
    let edited = |edits: Vec<Edit>| edits.iter().fold(good.to_vec(), edit_text);
    search(good, vec(edits(), 1..=3), edited, accepts);
}

/// One edit in one section, so that a small table gets as many as a large one.
fn edit_pack(file: &[u8], section: Index, edit @ (kind, place, choice): Edit) -> Vec<u8> {
    const EDGES: [u32; 8] = [0, 1, 129, 0xffff, 0x7f7f_ffff, 0x7fc0_0000, 0x8000_0000, u32::MAX];
    let (header, mut rest) = file.split_at(12);
    let mut sections = Vec::new();
    while let Some((length, after @ [_, ..])) = rest.split_first_chunk() {
        let (section, after) = after.split_at(u64::from_le_bytes(*length) as usize);
        sections.push(section.to_vec());
        rest = after;
    }
    let number = section.index(sections.len() + 4).saturating_sub(4);
    let section = &mut sections[number];
    let (at, bit) = (place.index(section.len() / 4) * 4, choice.index(32));
    match kind {
        _ if number == 0 => *section = edit_text(section.clone(), &edit),
        0 => section.truncate(at),
        1 => section.extend_from_within(at..),
        2..7 => section[at + bit / 8] ^= 1 << (bit % 8),
        _ => section[at..at + 4].copy_from_slice(&choice.get(&EDGES).to_le_bytes()),
    }
    let framed =
        sections.iter().map(|bytes| [&(bytes.len() as u64).to_le_bytes()[..], bytes].concat());
    [header, &framed.collect::<Vec<_>>().concat(), rest].concat()
}

/// `accepts` says whether the reader took an input. Both outcomes must be met.
fn search<S: Strategy>(
    good: &[u8],
    edits: S,
    edited: impl Fn(S::Value) -> Vec<u8>,
    accepts: fn(&Readers, &[u8]) -> bool,
) {
    let (readers, accepted) = (Readers::default(), Cell::new(0));
    assert!(accepts(&readers, good), "the good input is refused");
    let (cases, rng_seed) = (400, RngSeed::Fixed(0));
    let config = Config { cases, rng_seed, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new(contextualize_config(config));
    let outcome = runner.run(&edits, |edits| {
        accepted.update(|count| count + u32::from(accepts(&readers, &edited(edits))));
        Ok(())
    });
    if let Err(TestError::Fail(why, edits)) = outcome {
        panic!("{why}, for:\n{:.4000}", String::from_utf8_lossy(&edited(edits)));
    }
    let (accepted, cases) = (accepted.get(), runner.config().cases);
    assert!((cases / 50..cases).contains(&accepted), "{accepted} of {cases} were accepted");
}

fn kept(name: &str) -> Vec<u8> {
    fs::read(format!("{}/kept/0.1/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn a_mutated_pack_with_a_right_checksum_is_refused_or_can_be_used() {
    let good = kept("people.pack");
    let edited = |(section, edit)| edit_pack(&good, section, edit);
    search(&good, (any::<Index>(), edits()), edited, Readers::pack);
}

/// Accepts a kept binary file, and tries it with up to three bytes changed, added or dropped.
fn search_bytes(name: &str, accepts: fn(&Readers, &[u8]) -> bool) {
    let good = fs::read(format!("{}/kept/0.2/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let edit = |mut bytes: Vec<u8>, (kind, place, choice): Edit| {
        let at = place.index(bytes.len());
        match kind {
            0 => drop(bytes.remove(at)),
            1 => bytes.insert(at, choice.index(256) as u8),
            2..6 => bytes[at] = *choice.get(&[0, 1, 0x7f, 0x80, 0xff]),
            _ => bytes[at] ^= 1 << choice.index(8),
        }
        bytes
    };
    search(&good, vec(edits(), 1..=3), |edits| edits.into_iter().fold(good.clone(), edit), accepts);
}

#[test]
fn a_mutated_replay_with_a_right_checksum_is_refused_or_plays() {
    search_bytes("game.replay", Readers::replay);
}

#[test]
fn a_mutated_saved_game_with_a_right_checksum_is_refused_or_goes_on() {
    search_bytes("game.save", Readers::saved_game);
}

#[test]
fn a_mutated_playbook_is_refused_or_plays_through() {
    search_text(include_bytes!("../../kept/0.2/playbook.toml"), Readers::playbook);
}

#[test]
fn a_mutated_seat_list_is_refused_or_holds_a_crowd() {
    search_text(&kept("seats.csv"), Readers::seats);
}

#[test]
fn a_mutated_description_is_refused_or_holds_a_crowd() {
    search_text(&kept("venue.toml"), Readers::venue);
}

#[test]
fn a_mutated_events_file_is_refused_or_plays_through() {
    search_text(&kept("events.csv"), Readers::game);
}

#[test]
fn a_mutated_retrosheet_file_is_refused_or_plays_through() {
    search_text(&kept("game.EVN"), Readers::game);
}

#[test]
fn a_mutated_manifest_is_refused_or_gives_whole_characters() {
    search_text(&kept("cast.toml"), Readers::manifest);
}

#[test]
fn mutated_motion_capture_is_refused_or_gives_whole_poses() {
    search_text(include_bytes!("../../kept/0.2/step.bvh"), Readers::bvh);
}

#[test]
fn a_mutated_camera_is_refused_or_looks_somewhere() {
    search_text(b"0,2.5,20:1,5,-30:40", Readers::camera);
}

#[test]
fn a_mutated_chan_file_is_refused_or_has_a_camera_in_every_frame() {
    search_text(include_bytes!("../../kept/0.2/camera.chan"), Readers::chan);
}
