//! The viewer's keys. One table both binds them and lists them on screen.

use super::playback::Control;
use crate::window::KeyCode;

/// What a key or a panel asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// To one of the sport's five cameras, counted from 0.
    Cut(usize),
    StagedCut,
    BiggestPlay,
    Fire(String),
    Time(Control),
    Freeze,
    NextLight,
    NextColouring,
    Stats,
    Director,
    Decals,
    Panels,
}

/// The keys of one line of the list, their names, and what they do.
type Line = (&'static [(KeyCode, Action)], &'static str, &'static str);

const LINES: [Line; 17] = [
    (
        &[
            (KeyCode::Digit1, Action::Cut(0)),
            (KeyCode::Digit2, Action::Cut(1)),
            (KeyCode::Digit3, Action::Cut(2)),
            (KeyCode::Digit4, Action::Cut(3)),
            (KeyCode::Digit5, Action::Cut(4)),
        ],
        "1 to 5",
        "cameras",
    ),
    (&[(KeyCode::KeyH, Action::BiggestPlay)], "H", "the biggest play"),
    (&[(KeyCode::KeyC, Action::StagedCut)], "C", "cut to cheering fans"),
    (&[(KeyCode::Space, Action::Time(Control::Pause))], "Space", "pause"),
    (&[(KeyCode::KeyN, Action::Time(Control::Step))], "N", "next frame"),
    (
        &[
            (KeyCode::Minus, Action::Time(Control::Hasten(0.5))),
            (KeyCode::Equal, Action::Time(Control::Hasten(2.0))),
        ],
        "- +",
        "slower, faster",
    ),
    (&[(KeyCode::KeyR, Action::Time(Control::Replay))], "R", "instant replay, go live"),
    (&[(KeyCode::KeyJ, Action::Time(Control::Reverse))], "J", "play backward"),
    (
        &[
            (KeyCode::Comma, Action::Time(Control::Jump(-1.0))),
            (KeyCode::Period, Action::Time(Control::Jump(1.0))),
        ],
        "< >",
        "a second back, on",
    ),
    (&[(KeyCode::KeyF, Action::Freeze)], "F", "freeze culling"),
    (&[(KeyCode::KeyL, Action::NextLight)], "L", "next light"),
    (&[(KeyCode::KeyV, Action::NextColouring)], "V", "colour by LOD, task..."),
    (&[(KeyCode::KeyI, Action::Stats)], "I", "live figures"),
    (&[(KeyCode::KeyG, Action::Director)], "G", "events and settings"),
    (&[], "Click", "select a person"),
    (&[(KeyCode::KeyB, Action::Decals)], "B", "stick decals on"),
    (&[(KeyCode::KeyP, Action::Panels)], "P", "hide the panels"),
];

pub fn action_of(key: KeyCode) -> Option<Action> {
    let mut bindings = LINES.iter().flat_map(|(bindings, ..)| *bindings);
    bindings.find(|(bound, _)| *bound == key).map(|(_, action)| action.clone())
}

pub fn listed() -> impl Iterator<Item = (&'static str, &'static str)> {
    LINES.into_iter().map(|(_, names, meaning)| (names, meaning))
}
