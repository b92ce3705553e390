//! Property tests of the readers: what [`Readers`] asks must hold, whatever is done to a good input.
//!
//! `STADIUM_MANGLE_ROUNDS` asks for a longer search.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::{env, fs};

use fastrand::Rng;

use crate::readers::Readers;

const KEPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/kept/0.1");
const ROUNDS: u64 = 400;
/// What a word is replaced with, set apart by spaces: the edges of each type, and stray syntax.
const WORDS: &str = "0 -0 1 -1 2 0.001 0.5 9 99 255 256 65536 4294967296 1e9 1e39 -1e39 1e-40 1e999 \
    nan inf 1,5 1.234 1:05 \" ' , ; : = # [ ] [] ( ) - + / . \t \n \0 ß \u{feff} true home id play";

/// Up to three slips: a word replaced or dropped, a line doubled or dropped, or the end cut off.
fn mangle_text(text: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = text.to_vec();
    for _ in 0..random.usize(1..=3) {
        let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"._".contains(byte);
        let slip = random.u8(..12);
        let mut parts: Vec<&[u8]> = match slip {
            0..3 => bytes.split_inclusive(|&byte| byte == b'\n').collect(),
            _ => bytes.chunk_by(|a, b| is_word(a) && is_word(b)).collect(),
        };
        let Some(at) = random.choice(0..parts.len()) else { break };
        let words: Vec<_> = WORDS.split(' ').map(str::as_bytes).chain([&b"\xff"[..]]).collect();
        match slip {
            0 => parts.insert(at, parts[at]),
            1 | 3 => drop(parts.remove(at)),
            2 => parts.truncate(at + 1),
            4 => parts[at] = parts[random.usize(..parts.len())],
            5 => parts[at] = words[random.usize(..words.len())],
            _ => {
                // Numbers in place of numbers get past the syntax.
                let number = parts[at..].iter().position(|part| part[0].is_ascii_digit());
                parts[at + number.unwrap_or(0)] = words[random.usize(..20)];
            }
        }
        bytes = parts.concat();
    }
    bytes
}

/// One slip in one section, so that a small table gets as many as a large one.
fn mangle_pack(file: &[u8], random: &mut Rng) -> Vec<u8> {
    const EDGES: [u32; 8] = [0, 1, 129, 0xffff, 0x7f7f_ffff, 0x7fc0_0000, 0x8000_0000, u32::MAX];
    let (header, mut rest) = file.split_at(12);
    let mut sections = Vec::new();
    while let Some((length, after @ [_, ..])) = rest.split_first_chunk() {
        let (section, after) = after.split_at(u64::from_le_bytes(*length) as usize);
        sections.push(section.to_vec());
        rest = after;
    }
    let number = random.usize(..sections.len() + 4).saturating_sub(4);
    let section = &mut sections[number];
    let at = random.usize(..section.len() / 4) * 4;
    match random.u8(..8) {
        _ if number == 0 => *section = mangle_text(section, random),
        0 => section.truncate(at),
        1 => section.extend_from_within(at..),
        2..5 => section[at + random.usize(..4)] ^= 1 << random.u8(..8),
        _ => section[at..at + 4].copy_from_slice(&EDGES[random.usize(..8)].to_le_bytes()),
    }
    let framed =
        sections.iter().map(|bytes| [&(bytes.len() as u64).to_le_bytes()[..], bytes].concat());
    [header, &framed.collect::<Vec<_>>().concat(), rest].concat()
}

/// `accepts` says whether the reader took an input. Both outcomes must be met.
fn search(
    good: &[u8],
    mangle: fn(&[u8], &mut Rng) -> Vec<u8>,
    accepts: fn(&Readers, &[u8]) -> bool,
) {
    let readers = Readers::beside(KEPT).unwrap();
    assert!(accepts(&readers, good), "the good input is refused");
    let rounds = env::var("STADIUM_MANGLE_ROUNDS").map_or(ROUNDS, |text| text.parse().unwrap());
    let mut accepted = 0;
    for seed in 0..rounds {
        let input = mangle(good, &mut Rng::with_seed(seed));
        let outcome = catch_unwind(AssertUnwindSafe(|| accepts(&readers, &input)));
        let failed = |_| panic!("seed {seed}:\n{:.4000}", String::from_utf8_lossy(&input));
        accepted += u64::from(outcome.unwrap_or_else(failed));
    }
    assert!((rounds / 50..rounds).contains(&accepted), "{accepted} of {rounds} were accepted");
}

fn kept(name: &str) -> Vec<u8> {
    fs::read(Path::new(KEPT).join(name)).unwrap()
}

#[test]
fn a_mangled_pack_with_a_right_checksum_is_refused_or_can_be_used() {
    search(&kept("people.pack"), mangle_pack, Readers::pack);
}

#[test]
fn a_mangled_seat_list_is_refused_or_holds_a_crowd() {
    search(&kept("seats.csv"), mangle_text, Readers::seats);
}

#[test]
fn a_mangled_description_is_refused_or_holds_a_crowd() {
    search(&kept("venue.toml"), mangle_text, Readers::venue);
}

#[test]
fn a_mangled_events_file_is_refused_or_plays_through() {
    search(&kept("events.csv"), mangle_text, Readers::game);
}

#[test]
fn a_mangled_retrosheet_file_is_refused_or_plays_through() {
    search(&kept("game.EVN"), mangle_text, Readers::game);
}

#[test]
fn a_mangled_manifest_is_refused_or_gives_whole_characters() {
    search(&kept("cast.toml"), mangle_text, Readers::manifest);
}

#[test]
fn a_mangled_camera_is_refused_or_looks_somewhere() {
    search(b"0,2.5,20:1,5,-30:40", mangle_text, Readers::camera);
}
