//! How a baseball crowd reacts.

use crate::catalogue::Age;
use crate::catalogue::Posture::{Seated, Standing};
use crate::event::GazeTarget::{Ball, Player, Stage};
use crate::playbook::Stake::{Gains, Indifferent, Loses};
use crate::playbook::situation::{CALM, CARDS, CHANT, RAIN, WAVE};
use crate::playbook::{Brought, Look, Play, Playbook, Reaction, Stake};

/// Name, excitement, the share who react (gaining, losing, indifferent) and their delay.
#[rustfmt::skip]
const PLAYS: &[(&str, f32, [f32; 3], [f32; 2])] = &[
    ("pitch",         0.02, [0.25, 0.25, 0.20], [0.15, 1.0]),
    ("ball",          0.04, [0.06, 0.06, 0.02], [0.20, 1.4]),
    ("strike",        0.08, [0.22, 0.06, 0.05], [0.20, 1.4]),
    ("foul",          0.08, [0.60, 0.60, 0.60], [0.15, 1.2]),
    ("out",           0.20, [0.55, 0.22, 0.18], [0.20, 1.5]),
    ("inning_change", 0.20, [0.45, 0.35, 0.35], [0.50, 7.0]),
    ("gates_open",    0.20, [0.50, 0.50, 0.50], [0.50, 7.0]),
    ("strikeout",     0.40, [0.80, 0.45, 0.35], [0.15, 1.5]),
    ("chance",        0.40, [0.75, 0.60, 0.35], [0.30, 3.0]),
    ("pinch",         0.40, [0.75, 0.60, 0.35], [0.30, 3.0]),
    ("hit",           0.45, [0.85, 0.45, 0.45], [0.15, 1.5]),
    ("run",           0.75, [0.94, 0.70, 0.60], [0.15, 1.6]),
    ("home_run",      0.95, [0.98, 0.80, 0.75], [0.15, 1.7]),
    ("game_end",      0.95, [0.95, 0.70, 0.70], [0.15, 2.0]),
];

/// The share who bring each prop: in cheering sections, among other fans, among neutrals.
const BROUGHT: &[(&str, [f32; 3])] = &[
    ("megaphone", [0.35, 0.05, 0.0]),
    ("thunder_sticks", [0.4, 0.12, 0.01]),
    ("flag", [0.14, 0.025, 0.0]),
    ("towel", [0.4, 0.12, 0.0]),
    ("placard", [0.1, 0.035, 0.005]),
    ("cup", [0.15, 0.28, 0.3]),
    ("food", [0.06, 0.14, 0.16]),
    ("phone", [0.6, 0.8, 0.9]),
    ("poncho", [0.8, 0.8, 0.7]),
];

impl Playbook {
    /// Baseball, for the moods of the built-in motions.
    pub fn baseball() -> Self {
        let play = |&(name, excitement, share, delay): &(&str, _, _, _)| Play {
            share,
            delay,
            ..Play::new(name, excitement)
        };
        Self {
            plays: PLAYS.iter().map(play).collect(),
            reactions: [between_pitches(), small_plays(), big_plays(), together()].concat(),
            brought: BROUGHT.iter().map(|&(prop, share)| Brought::new(prop, share)).collect(),
            rain_gear: Some("poncho".to_owned()),
        }
    }
}

fn sit(weight: f32, mood: &str, face: &str) -> Reaction {
    Reaction::new("", weight, Seated, mood, face)
}

fn stand(weight: f32, mood: &str, face: &str) -> Reaction {
    Reaction::new("", weight, Standing, mood, face)
}

/// The same rows, lasting `seconds`, in each of the situations.
fn when(
    situations: &[&str],
    stake: Option<Stake>,
    seconds: [f32; 2],
    rows: &[Reaction],
) -> Vec<Reaction> {
    let fill = |situation: &str, row: &Reaction| Reaction {
        situation: situation.to_owned(),
        stake,
        seconds,
        ..row.clone()
    };
    situations
        .iter()
        .flat_map(|&situation| rows.iter().map(move |row| fill(situation, row)))
        .collect()
}

#[rustfmt::skip]
fn between_pitches() -> Vec<Reaction> {
    [
        when(&[CALM], None, [5.0, 14.0], &[
            sit(9.0, "idle", "neutral"),
            sit(4.0, "idle", "smile"),
            sit(1.5, "tense", "neutral"),
            sit(4.0, "eat", "chew").excited(0.0, 0.4),
            sit(3.0, "drink", "neutral").excited(0.0, 0.4),
            sit(1.2, "phone", "neutral").excited(0.0, 0.25),
            sit(6.0, "tense", "smile").excited(0.3, 1.0),
            stand(9.0, "idle", "smile").excited(0.5, 1.0).loud(0.2),
        ]),
        when(&[CALM], None, [2.5, 6.0], &[
            sit(3.0, "idle", "neutral").look(Look::Around),
            sit(1.2, "fidget", "neutral"),
            sit(0.3, "point", "talk").look(Look::At(Player)).loud(0.1),
            sit(2.0, "chat_left", "talk").look(Look::Left).loud(0.15),
            sit(2.0, "chat_right", "talk").look(Look::Right).loud(0.15),
            sit(0.6, "chat_left", "laugh").look(Look::Left).loud(0.25),
            sit(0.6, "chat_right", "laugh").look(Look::Right).loud(0.25),
            sit(4.0, "idle", "smile").look(Look::Around).aged(&[Age::Child]),
        ]),
        when(&["inning_change", "gates_open"], None, [4.0, 12.0], &[
            stand(3.0, "idle", "neutral").look(Look::Around),
            stand(0.6, "phone", "smile"),
            sit(2.0, "fidget", "neutral"),
            sit(2.0, "phone", "neutral"),
            sit(4.0, "drink", "neutral"),
            sit(2.0, "chat_left", "talk").look(Look::Left).loud(0.2),
            sit(2.0, "chat_right", "talk").look(Look::Right).loud(0.2),
        ]),
        when(&[RAIN], None, [4.0, 12.0], &[
            sit(3.0, "cold", "wince"),
            sit(1.0, "idle", "sad").look(Look::Around),
        ]),
    ]
    .concat()
}

#[rustfmt::skip]
fn small_plays() -> Vec<Reaction> {
    [
        when(&["pitch"], None, [3.0, 7.0], &[
            sit(2.0, "idle", "neutral").look(Look::At(Ball)),
            sit(1.0, "tense", "tense").look(Look::At(Ball)),
            sit(1.5, "pray", "tense").look(Look::At(Stage)).excited(0.25, 1.0),
        ]),
        when(&["foul"], None, [2.0, 4.0], &[
            sit(9.0, "idle", "neutral").look(Look::At(Ball)),
            sit(4.0, "idle", "surprise").look(Look::At(Ball)).loud(0.2),
            sit(1.0, "point", "surprise").look(Look::At(Ball)).loud(0.3),
            sit(0.3, "duck", "wince"),
            stand(0.3, "reach", "shout").look(Look::At(Ball)).loud(0.5),
        ]),
        when(&["ball", "strike", "out"], Some(Gains), [1.5, 3.5], &[
            sit(6.0, "clap", "smile").loud(0.4),
            sit(9.0, "prop_beat", "smile").loud(0.6),
            sit(1.0, "cheer", "shout").loud(0.7),
            stand(2.0, "clap", "smile").excited(0.3, 1.0).loud(0.5),
        ]),
        when(&["ball", "strike", "out"], Some(Loses), [1.5, 3.5], &[
            sit(3.0, "dismay", "wince").loud(0.15),
            sit(2.0, "idle", "sad"),
            sit(1.5, "despair", "wince").excited(0.25, 1.0).loud(0.2),
        ]),
        when(&["ball", "strike", "out", "strikeout", "hit"], Some(Indifferent), [1.5, 3.5], &[
            sit(3.0, "clap", "smile").loud(0.3),
            sit(1.0, "tense", "surprise").look(Look::At(Ball)),
        ]),
        // A chance for one side is a pinch for the other, so the two plays share their rows.
        when(&["chance", "pinch"], Some(Gains), [6.0, 14.0], &[
            stand(3.0, "clap", "shout").loud(0.6),
            sit(3.0, "clap", "smile").loud(0.4),
            stand(9.0, "prop_beat", "shout").loud(0.8),
            stand(9.0, "prop_cheer", "shout").loud(0.7),
            stand(9.0, "placard", "shout").placard("rally").loud(0.6),
            sit(2.0, "tense", "smile"),
        ]),
        when(&["chance", "pinch"], Some(Loses), [6.0, 14.0], &[
            sit(4.0, "pray", "tense").look(Look::At(Stage)),
            sit(3.0, "tense", "tense").look(Look::At(Stage)),
            stand(0.7, "pray", "tense").look(Look::At(Stage)),
            sit(6.0, "placard", "tense").placard("defend").loud(0.3),
        ]),
        when(&["chance", "pinch"], Some(Indifferent), [6.0, 14.0], &[sit(1.0, "tense", "tense")]),
    ]
    .concat()
}

#[rustfmt::skip]
fn big_plays() -> Vec<Reaction> {
    let celebration = |placard: &str| [
        stand(10.0, "cheer", "shout").loud(1.0).then("afterglow"),
        stand(2.0, "cheer", "laugh").loud(0.8).then("afterglow"),
        stand(2.5, "jump", "shout").loud(1.0).then("afterglow"),
        stand(2.0, "clap", "laugh").loud(0.7).then("afterglow"),
        stand(40.0, "prop_cheer", "shout").loud(1.0).then("afterglow"),
        stand(20.0, "prop_beat", "shout").loud(1.0).then("afterglow"),
        stand(30.0, "placard", "shout").placard(placard).loud(0.9).then("afterglow"),
        stand(0.4, "phone", "laugh").loud(0.4).then("afterglow"),
        sit(4.0, "cheer", "laugh").aged(&[Age::Older]).loud(0.6),
    ];
    let applause = |placard: &str| [
        stand(3.0, "clap", "laugh").loud(0.6),
        stand(2.0, "cheer", "shout").loud(0.9),
        sit(3.0, "cheer", "shout").loud(0.8),
        sit(4.0, "clap", "smile").loud(0.5),
        sit(9.0, "prop_beat", "laugh").loud(0.7),
        stand(9.0, "prop_cheer", "shout").loud(0.9),
        stand(12.0, "placard", "shout").placard(placard).loud(0.7),
        stand(5.0, "jump", "shout").excited(0.4, 1.0).loud(1.0),
    ];
    [
        when(&["hit"], Some(Gains), [2.5, 6.0], &applause("rally")),
        when(&["strikeout"], Some(Gains), [2.5, 5.0], &applause("strikeout")),
        when(&["run", "game_end"], Some(Gains), [3.5, 8.0], &celebration("celebrate")),
        when(&["home_run"], Some(Gains), [5.0, 11.0], &celebration("home_run")),
        when(&["afterglow"], None, [2.5, 7.0], &[
            stand(5.0, "clap", "smile").loud(0.6),
            stand(2.0, "cheer", "laugh").excited(0.45, 1.0).loud(0.8).then("afterglow"),
            stand(1.5, "idle", "laugh").look(Look::Around).loud(0.3),
            stand(9.0, "prop_cheer", "laugh").loud(0.6),
            sit(1.5, "clap", "smile").loud(0.4),
        ]),
        when(&["hit", "strikeout"], Some(Loses), [2.0, 4.5], &[
            sit(3.0, "dismay", "wince").loud(0.2),
            sit(1.5, "despair", "wince").loud(0.2),
            sit(2.0, "tense", "sad"),
        ]),
        when(&["run", "home_run", "game_end"], Some(Loses), [3.5, 9.0], &[
            sit(4.0, "despair", "wince").loud(0.2),
            sit(2.5, "dismay", "sad").loud(0.1),
            sit(2.5, "idle", "sad"),
            stand(0.4, "despair", "wince").loud(0.3),
        ]),
        when(&["run", "home_run", "game_end"], Some(Indifferent), [3.5, 8.0], &[
            sit(3.0, "clap", "smile").loud(0.4),
            stand(4.0, "clap", "smile").loud(0.5),
            stand(1.0, "phone", "surprise"),
            sit(1.0, "point", "surprise").look(Look::At(Ball)).loud(0.3),
        ]),
    ]
    .concat()
}

#[rustfmt::skip]
fn together() -> Vec<Reaction> {
    [
        when(&[CHANT], None, [6.0, 14.0], &[
            sit(6.0, "clap", "sing").loud(0.7),
            stand(2.0, "clap", "sing").loud(0.8),
            stand(6.0, "clap", "sing").excited(0.3, 1.0).loud(0.9),
            sit(20.0, "prop_beat", "sing").loud(0.9),
            stand(20.0, "prop_beat", "sing").loud(1.0),
            stand(20.0, "prop_cheer", "sing").loud(0.9),
            stand(10.0, "placard", "sing").placard("rally").loud(0.7),
        ]),
        when(&[WAVE], None, [1.0, 1.0], &[
            sit(1.0, "wave", "shout").loud(0.8),
            stand(1.0, "wave", "shout").loud(0.8),
        ]),
        when(&[CARDS], None, [10.0, 10.0], &[sit(1.0, "card", "smile")]),
    ]
    .concat()
}

/// Shorthand that keeps each row of the table on one line.
impl Reaction {
    fn excited(self, low: f32, high: f32) -> Self {
        Self { excitement: [low, high], ..self }
    }

    fn aged(self, ages: &[Age]) -> Self {
        Self { ages: ages.to_vec(), ..self }
    }

    fn look(self, look: Look) -> Self {
        Self { look, ..self }
    }

    fn loud(self, loudness: f32) -> Self {
        Self { loudness, ..self }
    }

    fn placard(self, kind: &str) -> Self {
        Self { placard: Some(kind.to_owned()), ..self }
    }

    fn then(self, situation: &str) -> Self {
        Self { then: Some(situation.to_owned()), ..self }
    }
}
