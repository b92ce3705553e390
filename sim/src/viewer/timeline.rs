//! The panel that scrubs through what has been kept of the game.

use egui::{
    Align2, Color32, Context, FontId, Rect, Sense, Stroke, Ui, Window, pos2, remap_clamp, vec2,
};
use stadium_game::{Kind, Show};

use super::playback::{Control, Playback};
use crate::window::{MARGIN, is_roomy};

/// In points. The track leaves room for the panels in the corners.
pub const HEIGHT: f32 = 70.0;
const TRACK_HEIGHT: f32 = 30.0;
const CORNERS_WIDTH: f32 = 660.0;
const TRACK_WIDTHS: [f32; 2] = [300.0, 900.0];
const WIDTH_WITH_CLOCK: f32 = 440.0;
/// A young game fills only the first part of the track.
const SHORTEST_SECONDS: f64 = 5.0;
/// Two marks that are nearer than this share one label.
const LABEL_WIDTH: f32 = 70.0;
const PLAYED: Color32 = Color32::from_rgb(90, 150, 220);

/// Returns what the user has asked for.
pub fn lay_out(context: &Context, playback: &Playback, show: &Show) -> Option<Control> {
    if !is_roomy(context) && show.replay().is_none() {
        return None;
    }
    let room = context.content_rect().width();
    let width =
        (room - CORNERS_WIDTH).clamp(TRACK_WIDTHS[0], TRACK_WIDTHS[1]).min(room - 4.0 * MARGIN);
    let panel = Window::new("Timeline").title_bar(false).auto_sized();
    let contents = |ui: &mut Ui| {
        let scrubbed = track(ui, width.max(1.0), playback, show);
        ui.horizontal(|ui| buttons(ui, playback, show, width)).inner.or(scrubbed)
    };
    panel.anchor(Align2::CENTER_BOTTOM, [0.0, -MARGIN]).show(context, contents)?.inner?
}

fn track(ui: &mut Ui, width: f32, playback: &Playback, show: &Show) -> Option<Control> {
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, TRACK_HEIGHT), Sense::click_and_drag());
    let (first, last) = playback.span(show).into_inner();
    let times = first..=if playback.has_live_game() {
        last.max(first + SHORTEST_SECONDS)
    } else {
        last + 1e-6
    };
    let across = f64::from(rect.left())..=f64::from(rect.right());
    let x_of = |time: f64| remap_clamp(time, times.clone(), across.clone()) as f32;

    let (painter, visuals, y) = (ui.painter(), ui.visuals(), rect.bottom() - 8.0);
    let bar = |to: f32| Rect::from_min_max(pos2(rect.left(), y - 3.0), pos2(to, y + 3.0));
    let head = x_of(show.frame().time());
    painter.rect_filled(bar(x_of(last)), 3.0, visuals.widgets.inactive.bg_fill);
    painter.rect_filled(bar(head), 3.0, PLAYED);
    let is_routine = |kind| matches!(kind, Kind::Pitch | Kind::Strike | Kind::Ball | Kind::BallTo);
    let events = show
        .game()
        .events()
        .iter()
        .filter(|it| (first..=last).contains(&it.time) && !is_routine(it.kind));
    let mut free_from = rect.left();
    for event in events {
        let x = x_of(event.time);
        painter.vline(x, y - 8.0..=y + 3.0, Stroke::new(1.0, visuals.text_color()));
        let left = x.min(rect.right() - LABEL_WIDTH);
        if left >= free_from {
            let (name, font) = (event.name.replace('_', " "), FontId::proportional(11.0));
            let at = if left < x { Align2::RIGHT_TOP } else { Align2::LEFT_TOP };
            painter.text(pos2(x, rect.top()), at, name, font, visuals.text_color());
            free_from = x + LABEL_WIDTH;
        }
    }
    painter.circle_filled(pos2(head, y), 6.0, visuals.strong_text_color());

    let pointer = response.interact_pointer_pos()?;
    Some(Control::Seek(remap_clamp(f64::from(pointer.x), across, times)))
}

fn buttons(ui: &mut Ui, playback: &Playback, show: &Show, width: f32) -> Option<Control> {
    let is_instant = show.replay().is_some() && playback.has_live_game();
    let buttons = [
        (if playback.paused { "play" } else { "pause" }, Control::Pause),
        ("reverse", Control::Reverse),
        ("slower", Control::Hasten(0.5)),
        ("faster", Control::Hasten(2.0)),
        (if is_instant { "go live" } else { "replay" }, Control::Replay),
    ];
    let clicked = buttons.map(|(text, control)| ui.button(text).clicked().then_some(control));
    let speed = if playback.is_backward { -playback.speed } else { playback.speed };
    let source = if show.replay().is_some() { "replay" } else { "live" };
    if width >= WIDTH_WITH_CLOCK {
        ui.monospace(format!("{:.1} s {speed:.2}x {source}", show.frame().time()));
    }
    clicked.into_iter().flatten().next()
}
