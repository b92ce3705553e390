//! Painting the big screen: the score or, at a concert, the band's name.

use glam::{Vec2, vec2};
use stadium_controller::Team;
use stadium_pack::teams::{Identity, Teams};

use super::artwork::Artwork;
use super::signs::{GOLD, Rgb, SCREEN, WHITE};
use super::{Progress, Score};

const BACKGROUND: Rgb = [8, 12, 22];
const PLATE: Rgb = [22, 30, 48];
const UNLIT: Rgb = [44, 52, 68];
/// The bars of the level meter behind a band's name.
const BARS: u32 = 32;

pub fn paint(artwork: &mut Artwork, teams: &Teams, score: &Score) {
    artwork.fill(Vec2::ZERO, SCREEN, BACKGROUND);
    let first = match score.progress {
        Progress::Inning { bats_first, .. } => bats_first,
        _ => Team::Home,
    };
    for (team, top) in [(first, 28.0), (first.opponent(), 188.0)] {
        let Identity { short_name: name, primary: colour, .. } = &teams[team];
        artwork.fill(vec2(28.0, top), vec2(760.0, 148.0), *colour);
        artwork.fill(vec2(800.0, top), vec2(196.0, 148.0), PLATE);
        let ink = if teams[team].is_pale() { BACKGROUND } else { WHITE };
        artwork.write(&name.to_uppercase(), vec2(408.0, top + 74.0), vec2(680.0, 84.0), ink);
        let points = score.points[team as usize].to_string();
        artwork.write(&points, vec2(898.0, top + 74.0), vec2(160.0, 108.0), GOLD);
    }

    let caption = match score.progress {
        Progress::Inning { inning, is_bottom, count, .. } => {
            return paint_inning(artwork, inning, is_bottom, count);
        }
        Progress::Minute(minute) => format!("{minute}'"),
        Progress::Quarter(quarter) => format!("QUARTER {quarter}"),
        Progress::Interval => "INTERVAL".to_owned(),
        Progress::Final => "FINAL SCORE".to_owned(),
        Progress::Unknown => "MATCH DAY".to_owned(),
    };
    artwork.write(&caption, vec2(SCREEN.x / 2.0, 424.0), vec2(800.0, 76.0), WHITE);
}

fn paint_inning(artwork: &mut Artwork, inning: u32, is_bottom: bool, count: [u32; 3]) {
    let half = if is_bottom { "BOT" } else { "TOP" };
    artwork.write(&format!("{half} {inning}"), vec2(160.0, 424.0), vec2(250.0, 76.0), WHITE);
    let lamps = [("B", 3, [70, 210, 110]), ("S", 2, GOLD), ("O", 2, [236, 70, 60])];
    let mut left = 350.0;
    for ((letter, places, colour), lit) in lamps.into_iter().zip(count) {
        artwork.write(letter, vec2(left + 24.0, 424.0), vec2(52.0, 60.0), WHITE);
        left += 64.0;
        for place in 0..places {
            artwork.fill(
                vec2(left, 402.0),
                Vec2::splat(44.0),
                if place < lit { colour } else { UNLIT },
            );
            left += 54.0;
        }
        left += 36.0;
    }
}

/// The name over a level meter, which fades from the band's colour toward blue.
pub fn paint_band(artwork: &mut Artwork, band: &Identity) {
    artwork.fill(Vec2::ZERO, SCREEN, BACKGROUND);
    let width = SCREEN.x / BARS as f32;
    for bar in (0..BARS).map(|bar| bar as f32) {
        let height = SCREEN.y * (0.34 + 0.14 * (0.5 * bar).sin() + 0.1 * (1.9 * bar).sin());
        let share = (2.0 * bar / BARS as f32 - 1.0).abs();
        let blend = |(own, blue): (u8, f32)| (f32::from(own) * (1.0 - share) + blue * share) as u8;
        let [red, green, blue] = band.primary;
        let colour = [(red, 30.0), (green, 150.0), (blue, 240.0)].map(blend);
        artwork.fill(vec2(bar * width + 4.0, SCREEN.y - height), vec2(width - 8.0, height), colour);
    }
    artwork.write(&band.name.to_uppercase(), SCREEN * vec2(0.5, 0.24), vec2(900.0, 130.0), WHITE);
}
