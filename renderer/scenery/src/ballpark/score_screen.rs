//! Painting the score on the scoreboard's screen.

use glam::{Vec2, vec2};
use stadium_pack::teams::{Identity, Teams};

use super::Score;
use super::artwork::Artwork;
use super::signs::{GOLD, Rgb, SCREEN, WHITE};

const BACKGROUND: Rgb = [8, 12, 22];
const PLATE: Rgb = [22, 30, 48];
const UNLIT: Rgb = [44, 52, 68];

pub fn paint(artwork: &mut Artwork, teams: &Teams, score: &Score, innings: bool) {
    artwork.fill(Vec2::ZERO, SCREEN, BACKGROUND);
    for (team, top) in [(score.bats_first, 28.0), (score.bats_first.opponent(), 188.0)] {
        let Identity { short_name: name, primary: colour, .. } = &teams[team];
        artwork.fill(vec2(28.0, top), vec2(760.0, 148.0), *colour);
        artwork.fill(vec2(800.0, top), vec2(196.0, 148.0), PLATE);
        let pale = colour.iter().map(|&channel| u32::from(channel)).sum::<u32>() > 480;
        let ink = if pale { BACKGROUND } else { WHITE };
        artwork.write(&name.to_uppercase(), vec2(408.0, top + 74.0), vec2(680.0, 84.0), ink);
        let runs = score.runs[team as usize].to_string();
        artwork.write(&runs, vec2(898.0, top + 74.0), vec2(160.0, 108.0), GOLD);
    }

    if !innings {
        artwork.write("MATCH DAY", vec2(SCREEN.x / 2.0, 424.0), vec2(800.0, 76.0), WHITE);
        return;
    }
    let half = if score.is_bottom { "BOT" } else { "TOP" };
    artwork.write(
        &format!("{half} {}", score.inning),
        vec2(160.0, 424.0),
        vec2(250.0, 76.0),
        WHITE,
    );
    let lamps = [("B", 3, [70, 210, 110]), ("S", 2, GOLD), ("O", 2, [236, 70, 60])];
    let mut left = 350.0;
    for ((letter, places, colour), lit) in lamps.into_iter().zip(score.count) {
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
