//! Painting a team's shirts, cap, flag, towel, scarf and placards.

use stadium_controller::Sport;
use stadium_controller::catalogue::Team;

use super::{Identity, Placard, prints};
use crate::canvas::{Area, Canvas, Colour};
use crate::image::linear;
use crate::lettering::Lettering;
use crate::mesh::Panel;

pub const WHITE: Colour = [250, 250, 246];
const CHARCOAL: Colour = [24, 26, 34];

/// As a ratio of luminances, at which large bold letters still read.
const LEAST_CONTRAST: f32 = 2.8;

/// A team's colours, with a light and a dark one that are sure to read against each other.
pub struct Inks {
    pub primary: Colour,
    pub light: Colour,
    pub dark: Colour,
}

impl Inks {
    pub fn new(primary: Colour, secondary: Colour) -> Self {
        let own = [secondary, primary].into_iter();
        let light = own.clone().find(|&colour| luminance(colour) > 0.45).unwrap_or(WHITE);
        let contrast = |colour| (luminance(light) + 0.05) / (luminance(colour) + 0.05);
        let dark =
            own.clone().find(|&colour| contrast(colour) > LEAST_CONTRAST).unwrap_or(CHARCOAL);
        Self { primary, light, dark }
    }

    /// Reads on any ground.
    fn outlined(&self, width: f32) -> Lettering {
        Lettering { weight: 0.16, ..Lettering::bold(self.light).outlined(self.dark, width) }
    }

    fn on(&self, ground: Colour) -> Colour {
        if luminance(ground) > 0.3 { self.dark } else { self.light }
    }
}

fn luminance([r, g, b]: Colour) -> f32 {
    0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b)
}

/// Any panel but the placard, which is [`placard`]'s.
pub fn panel(team: &Identity, side: Team, sport: Sport, panel: Panel) -> Canvas {
    let inks = Inks::new(team.primary, team.secondary);
    let name = team.short_name.to_uppercase();
    let mut canvas = Canvas::new(panel.aspect());
    match panel {
        Panel::ShirtName if sport == Sport::Football => {
            canvas.picture(&team.logo, [126.0, 0.0, 44.0, 44.0]);
            name_in(&mut canvas, team, &inks.outlined(0.16), [14.0, 54.0, 172.0, 42.0]);
        }
        Panel::ShirtName if sport == Sport::Concert && team.wordmark.is_none() => {
            let style = Lettering { slant: 0.22, ..Lettering::bold(inks.light) };
            let style = style.outlined(team.primary, 0.16);
            match name.split_once(' ') {
                Some((first, rest)) => {
                    canvas.text(&style, first, [8.0, 3.0, 184.0, 46.0]);
                    canvas.text(&style, rest, [8.0, 52.0, 184.0, 44.0]);
                }
                None => canvas.text(&style, &name, [8.0, 16.0, 184.0, 68.0]),
            }
        }
        Panel::Towel if sport == Sport::Football => canvas = scarf(team, &inks),
        Panel::ShirtName => match &team.wordmark {
            Some(wordmark) => canvas.picture(wordmark, [4.0, 4.0, 192.0, 92.0]),
            None => {
                // Many jerseys are white, on which light letters would be lost.
                let inked = Lettering::bold(inks.dark).outlined(inks.light, 0.1);
                let style = Lettering { arch: 0.28, weight: 0.16, ..inked };
                canvas.text(&style, &name, [5.0, 8.0, 190.0, 84.0]);
            }
        },
        Panel::ShirtLogo | Panel::CapLogo => canvas.picture(&team.logo, [2.0, 2.0, 96.0, 96.0]),
        Panel::ShirtPrint if sport == Sport::Concert => {
            canvas = [prints::record, prints::moon, prints::sunset][side as usize]();
        }
        Panel::ShirtPrint => {
            canvas = [prints::sunset, prints::peaks, prints::varsity][side as usize]();
        }
        Panel::BackA | Panel::BackB | Panel::BackC | Panel::BackD => {
            let turn = panel as usize - Panel::BackA as usize;
            if let Some(player) = team.players.iter().cycle().nth(turn) {
                let style = Lettering { arch: 0.25, ..inks.outlined(0.12) };
                canvas.text(&style, &player.name.to_uppercase(), [5.0, 3.0, 90.0, 24.0]);
                canvas.text(
                    &inks.outlined(0.06),
                    &player.number.to_string(),
                    [8.0, 30.0, 84.0, 67.0],
                );
            }
        }
        Panel::Flag | Panel::Placard => {
            canvas.rectangle(team.primary, [0.0, 0.0, 150.0, 100.0]);
            for (colour, width) in [(WHITE, 36.0), (team.secondary, 27.0)] {
                canvas.line(colour, width, &[[-15.0, 110.0], [165.0, -10.0]]);
            }
            canvas.picture(&team.logo, [35.0, 10.0, 80.0, 80.0]);
        }
        Panel::Towel => {
            canvas.rectangle(inks.light, [0.0, 0.0, 250.0, 100.0]);
            for top in [6.0, 86.0] {
                canvas.rectangle(team.primary, [0.0, top, 250.0, 8.0]);
            }
            canvas.picture(&team.logo, [10.0, 19.0, 62.0, 62.0]);
            let area = [78.0, 26.0, 162.0, 48.0];
            let colour = if luminance(team.primary) < 0.3 { team.primary } else { inks.dark };
            name_in(&mut canvas, team, &Lettering { slant: 0.2, ..Lettering::bold(colour) }, area);
        }
        Panel::Staff => {
            let style = Lettering::bold(WHITE).outlined(CHARCOAL, 0.08);
            canvas.text(&style, "STAFF", [8.0, 18.0, 184.0, 64.0]);
        }
    }
    canvas
}

/// The team's wordmark, or else its short name in capitals.
fn name_in(canvas: &mut Canvas, team: &Identity, style: &Lettering, area: Area) {
    match &team.wordmark {
        Some(wordmark) => canvas.picture(wordmark, area),
        None => canvas.text(style, &team.short_name.to_uppercase(), area),
    }
}

/// The name between bars of the team's colours, which are wide so as to read from the far stand. It
/// is a strip of a square, since a panel that is squeezed into one blurs along its length.
fn scarf(team: &Identity, inks: &Inks) -> Canvas {
    let mut canvas = Canvas::new(1.0);
    canvas.rectangle(team.primary, [0.0, 0.0, 100.0, 100.0]);
    for left in [0.0, 14.0, 79.0, 93.0] {
        canvas.rectangle(team.secondary, [left, 0.0, 7.0, 100.0]);
    }
    name_in(&mut canvas, team, &Lettering::bold(inks.on(team.primary)), [25.0, 44.0, 50.0, 12.0]);
    canvas
}

/// A placard. Slogans take turns at four designs.
pub fn placard(team: &Identity, placard: &Placard, design: usize) -> Canvas {
    let inks = Inks::new(team.primary, team.secondary);
    let mut canvas = Canvas::new(Panel::Placard.aspect());
    let whole = [0.0, 0.0, 150.0, 100.0];
    let slogan = match placard {
        Placard::Slogan(slogan) => slogan,
        Placard::Picture(picture) => {
            canvas.rectangle(WHITE, whole);
            canvas.picture(picture, whole);
            return canvas;
        }
    };
    let (style, area) = match design % 4 {
        0 => {
            canvas.rectangle(team.primary, whole);
            canvas.rectangle(WHITE, [5.0, 5.0, 140.0, 90.0]);
            (Lettering::bold(inks.dark), [12.0, 11.0, 126.0, 78.0])
        }
        1 => {
            canvas.rectangle(team.primary, whole);
            for ray in 0..12 {
                let edge = |turn: f32| glam::Vec2::from_angle(turn * std::f32::consts::TAU / 12.0);
                let [a, b] = [0.0, 0.5].map(|half| edge(ray as f32 + half) * 120.0);
                let corners = [[75.0, 50.0], [75.0 + a.x, 50.0 + a.y], [75.0 + b.x, 50.0 + b.y]];
                canvas.polygon(team.primary.map(|channel| channel - channel / 4), &corners);
            }
            (Lettering { slant: 0.18, ..inks.outlined(0.09) }, [7.0, 8.0, 136.0, 84.0])
        }
        2 => {
            canvas.rectangle(inks.dark, whole);
            canvas.picture(&team.logo, [4.0, 22.0, 56.0, 56.0]);
            (Lettering::bold(inks.light), [63.0, 16.0, 82.0, 68.0])
        }
        _ => {
            canvas.rectangle(inks.light, whole);
            canvas.rectangle(team.primary, [0.0, 80.0, 150.0, 20.0]);
            (1..6).for_each(|n| canvas.star(inks.on(team.primary), [25.0 * n as f32, 90.5], 7.5));
            (Lettering { slant: 0.12, ..Lettering::bold(inks.dark) }, [8.0, 6.0, 134.0, 69.0])
        }
    };
    let [left, top, width, height] = area;
    let lines: Vec<_> = slogan.lines().collect();
    let pitch = height / lines.len() as f32;
    for (row, line) in lines.into_iter().enumerate() {
        canvas.text(&style, line, [left, top + pitch * (row as f32 + 0.07), width, pitch * 0.86]);
    }
    canvas
}
