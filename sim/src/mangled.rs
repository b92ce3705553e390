//! Property tests of the text readers. Whatever is done to a good input, it is either refused with
//! a message that names its file, or it runs.
//!
//! `STADIUM_MANGLE_ROUNDS` asks for a longer search.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::{env, fs};

use fastrand::Rng;
use stadium_controller::venue::{ReadOptions, Venue};
use stadium_controller::{Crowd, Event};

use crate::cameras::CameraChoice;
use crate::game::Game;
use crate::show::cues;

const ROUNDS: u64 = 400;
/// What a word is replaced with, set apart by spaces: the edges of each type, and stray syntax.
const WORDS: &str = "0 -0 1 -1 2 0.001 0.5 9 99 255 256 65536 4294967296 1e9 1e39 -1e39 1e-40 1e999 \
    nan inf 1,5 1.234 1:05 \" ' , ; : = # [ ] [] ( ) - + / . \t \n \0 ß \u{feff} true home id play";

const SEATS: &str = "section,row,seat,x,y,z,yaw,team,deck\n\
    A,1,1,0,1,9,180,home,0\nA,1,2,0.5,1,9,180,home,0\nA,1,3,1,1,9,,,\n\
    A,2,1,0,1.3,9.8,,,\nA,2,2,0.5,1.3,9.8,,,\nA,2,3,1,1.3,9.8,,,\n\
    B,1,1,2.8,1,9,,away,\nB,2,1,2.8,1.3,9.8,,away,\n";
const DESCRIPTION: &str = "version = 1\nname = \"Hall\"\nunits = \"m\"\n\
    field = [[-9, 0, -9], [9, 0, -9], [9, 0, 9], [-9, 0, 9]]\n[points]\nscoreboard = [0, 9, -20]\n\
    [[stand]]\nsections = [\"A\", 2]\nfrom = [-8, 1, 10]\nto = [8, 1, 10]\nrows = 2\nrise = 0.4\n\
    concourse = 4\nexits = 1\nconcessions = 1\ndeck = 0\n\
    [[concourse]]\noutline = [[8, 1.7, 12], [14, 1.7, 12], [14, 1.7, 15], [8, 1.7, 15]]\n\
    [[passage]]\nkind = \"exit\"\nfrom = [14, 1.7, 13]\nto = [19, 0, 13]\nwidth = 2\nsteps = 9\n\
    [[concession]]\nat = [11, 1.7, 15]\nyaw = 180\nwidth = 3\n[[post]]\nat = [9, 1.7, 14]\n";
const EVENTS: &str = "time,event,team,value\n0,gates_open,,\n1.5,home_run,home,2\n\
    0:30,chant,away,120\n40,wave,,35\n50,rain,,1\n60,inning_change,,\n1:00:00,game_end,,\n";
const RETROSHEET: &str = "id,AAA1\nplay,1,0,a,12,BCFX,S8/L8\nplay,1,0,b,10,B,SB2\n\
    play,1,0,b,12,B.CFS,K+WP.2-3;B-1\nplay,1,0,c,00,X,64(1)3/GDP.3-H\nradj,d,2\n\
    play,10,1,d,00,,PO2(E4).2X3(85)\nplay,10,1,e,00,X,HR/F9\n";

/// Up to three slips: a word replaced or dropped, a line doubled or dropped, or the end cut off.
fn mangle(text: &str, random: &mut Rng) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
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

/// `accepts` says whether the reader took an input. Both outcomes must be met.
fn search(good: &str, mut accepts: impl FnMut(&[u8]) -> bool) {
    assert!(accepts(good.as_bytes()), "the good input is refused");
    let rounds = env::var("STADIUM_MANGLE_ROUNDS").map_or(ROUNDS, |text| text.parse().unwrap());
    let mut accepted = 0;
    for seed in 0..rounds {
        let input = mangle(good, &mut Rng::with_seed(seed));
        let outcome = catch_unwind(AssertUnwindSafe(|| accepts(&input)));
        let failed = |_| panic!("seed {seed}:\n{}", String::from_utf8_lossy(&input));
        accepted += u64::from(outcome.unwrap_or_else(failed));
    }
    assert!((rounds / 50..rounds).contains(&accepted), "{accepted} of {rounds} were accepted");
}

fn search_files<T>(
    name: &str,
    good: &str,
    read: impl Fn(&Path) -> anyhow::Result<T>,
    mut run: impl FnMut(T),
) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    search(good, |bytes| {
        fs::write(&path, bytes).unwrap();
        let named = |error: &_| assert!(format!("{error:#}").contains(name), "{error:#}");
        read(&path).inspect_err(named).map(&mut run).is_ok()
    });
}

fn search_venues(name: &str, good: &str) {
    let read = |path: &Path| Ok(Venue::read(path, ReadOptions::default())?);
    search_files(name, good, read, |venue| {
        venue.faults().unwrap();
        let mut crowd = Crowd::builder(venue).spectators(1).threads(0).build().unwrap();
        let seats: Vec<_> = (0..crowd.venue().seats.len().min(40)).collect();
        crowd.fill(&seats, Default::default()).unwrap();
        crowd.post(Event::End).unwrap();
        for _ in 0..40 {
            assert!(crowd.step(1.0).unwrap().people().all(|record| record.position.is_finite()));
        }
    });
}

fn search_games(name: &str, good: &str) {
    let mut crowd = Crowd::builder(Venue::ballpark(20)).threads(0).build().unwrap();
    search_files(
        name,
        good,
        |path| Game::read(path, None),
        |mut game| {
            let mut last = 0.0;
            while let Some((event, before)) = game.next_due(f64::MAX) {
                assert!(event.time >= std::mem::replace(&mut last, event.time));
                cues::tell(&mut crowd, event, &before).unwrap();
            }
            crowd.step(0.1).unwrap();
        },
    );
}

#[test]
fn a_mangled_seat_list_is_refused_or_holds_a_crowd() {
    search_venues("seats.csv", SEATS);
}

#[test]
fn a_mangled_description_is_refused_or_holds_a_crowd() {
    search_venues("venue.toml", DESCRIPTION);
}

#[test]
fn a_mangled_events_file_is_refused_or_plays_through() {
    search_games("events.csv", EVENTS);
}

#[test]
fn a_mangled_retrosheet_file_is_refused_or_plays_through() {
    search_games("game.EVN", RETROSHEET);
}

#[test]
fn a_mangled_camera_is_refused_or_looks_somewhere() {
    search("0,2.5,20:1,5,-30:40", |bytes| {
        let choice = String::from_utf8_lossy(bytes).parse();
        if let Ok(CameraChoice::Custom(camera)) = choice {
            assert!((camera.target - camera.eye).try_normalize().is_some());
            assert!((camera.fov / 2.0).tan().is_normal() && camera.fov > 0.0);
        }
        choice.is_ok()
    });
}
