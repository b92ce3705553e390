//! The scoreboard: its structure, and the score on its screen.

use glam::{Vec2, Vec3, vec2, vec3};
use stadium_assets::teams::{Identity, Teams};

use super::artwork::{Artwork, GOLD, Rgb, SCREEN, Sign, WHITE, screen_uv};
use super::builder::{Builder, facing, up};
use super::materials::Finish;
use super::steelwork;
use crate::game::Scoreboard;

const SCREEN_METRES: Vec2 = vec2(24.0, 12.0);
const BORDER: f32 = 0.5;
const BACKGROUND: Rgb = [8, 12, 22];
const PLATE: Rgb = [22, 30, 48];
const UNLIT: Rgb = [44, 52, 68];

/// Builds the board with the middle of its screen at `middle`.
pub fn build(builder: &mut Builder, middle: Vec3, toward: Vec3) {
    builder.within(facing(middle, toward - middle), |board| {
        let half = SCREEN_METRES / 2.0 + BORDER;
        let strip = SCREEN_METRES.x / 3.0 / Sign::ASPECT;
        let foot = -half.y - strip - BORDER;
        board.block(Finish::Steel, vec3(-half.x, foot, -1.6), vec3(half.x, half.y, -0.05));
        board.picture(Finish::Screen, Vec3::ZERO, SCREEN_METRES, screen_uv());
        for place in 0..3 {
            let at = vec3((place as f32 - 1.0) * SCREEN_METRES.x / 3.0, -half.y - strip / 2.0, 0.0);
            board.sign(Finish::Screen, Sign::advert(place), at, strip * 0.96);
        }

        let name = vec2(Sign::ASPECT, 1.0) * 3.4;
        let crest = vec3(name.x / 2.0 + BORDER, half.y + name.y + BORDER, -0.05);
        board.block(Finish::Steel, vec3(-crest.x, half.y, -1.0), crest);
        board.sign(Finish::Screen, Sign::PARK, up(half.y + name.y / 2.0), name.y);
        board.within(facing(vec3(0.0, 0.0, -3.9), Vec3::NEG_Z), |back| {
            back.sign(Finish::Screen, Sign::PARK, up(1.5), SCREEN_METRES.x / Sign::ASPECT);
        });
        for side in [-1.0, 1.0] {
            let leg = vec3(side * half.x * 0.7, 0.0, -2.6);
            steelwork::mast(board, leg - up(middle.y), middle.y + half.y, [1.0, 1.0]);
        }
    });
}

pub fn paint(artwork: &mut Artwork, teams: &Teams, score: &Scoreboard, innings: bool) {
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
    let half = if score.is_bottom() { "BOT" } else { "TOP" };
    artwork.write(
        &format!("{half} {}", score.inning),
        vec2(160.0, 424.0),
        vec2(250.0, 76.0),
        WHITE,
    );
    let lamps = [("B", 3, [70, 210, 110]), ("S", 2, GOLD), ("O", 2, [236, 70, 60])];
    let mut left = 350.0;
    for ((letter, places, colour), lit) in
        lamps.into_iter().zip([score.balls, score.strikes, score.outs])
    {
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
