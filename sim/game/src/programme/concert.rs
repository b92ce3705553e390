//! A band's set, and an encore.

use stadium_controller::Team::Home;

use super::Programme;

const SONGS: u32 = 14;
/// A song's tempo is between these shares of its play's.
const TEMPO_SHARES: [f64; 2] = [0.87, 1.0];
/// For the length of a song that has no beat.
const USUAL_TEMPO: f32 = 124.0;
const SHARE_OF_BALLADS: f64 = 0.25;
const BALLAD_SECONDS: [f64; 2] = [150.0, 220.0];
/// A verse and a chorus together, in beats.
const VERSE_BEATS: f64 = 96.0;
const BETWEEN_SONGS_SECONDS: [f64; 2] = [12.0, 25.0];
/// The audience claps for an encore at this tempo, and for this long.
const CALL: (f64, f32) = (112.0, 40.0);

pub fn write(show: &mut Programme) {
    opening(show);
    for _ in 0..SONGS {
        let pause = show.between(BETWEEN_SONGS_SECONDS);
        show.time += pause;
        if show.chance(SHARE_OF_BALLADS) {
            let seconds = show.between(BALLAD_SECONDS);
            ballad(show, seconds);
        } else {
            song(show, "song");
        }
    }
    let (tempo, seconds) = CALL;
    show.chant(8.0, Home, tempo, seconds);
    show.time += 8.0 + f64::from(seconds);
    song(show, "encore");
    show.then(12.0, "game_end", Home);
}

/// A song at its last chorus, which runs straight into a ballad.
fn opening(show: &mut Programme) {
    show.then(0.0, "song", Home);
    show.then(5.0, "chorus", Home);
    show.time += 7.0;
    ballad(show, 35.0);
}

fn song(show: &mut Programme, play: &str) {
    let share = show.between(TEMPO_SHARES) as f32;
    let start = show.then(0.0, play, Home);
    start.tempo = start.tempo.map(|tempo| (tempo * share).round());
    let tempo = f64::from(start.tempo.filter(|&tempo| tempo > 0.0).unwrap_or(USUAL_TEMPO));
    for _ in 0..show.random.u32(3..=4) {
        show.then(VERSE_BEATS * 60.0 / tempo, "chorus", Home);
    }
    show.then(18.0, "applause", Home);
}

fn ballad(show: &mut Programme, seconds: f64) {
    show.then(0.0, "ballad", Home);
    show.then(seconds, "applause", Home);
}
