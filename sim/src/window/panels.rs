//! What every scene's panels share, so that they suit a window of any size.

use egui::{Align2, Context, Grid, ScrollArea, Ui, Vec2, Window, vec2};

/// From the window's edges, in points.
pub const MARGIN: f32 = 8.0;
/// The height that a panel's frame, title and margins take.
const CHROME_HEIGHT: f32 = 64.0;
/// In a smaller window, the panels that are always there would hide much of the picture.
const ROOMY: Vec2 = vec2(900.0, 520.0);

/// Whether the window has room for the panels that are always there.
pub fn is_roomy(context: &Context) -> bool {
    let size = context.content_rect().size();
    size.x >= ROOMY.x && size.y >= ROOMY.y
}

/// A panel that is always there. In a small window it starts folded to its title.
pub fn corner_panel(
    context: &Context,
    title: &str,
    corner: Align2,
    contents: impl FnOnce(&mut Ui),
) {
    let panel = Window::new(title).anchor(corner, -corner.to_sign() * MARGIN).auto_sized();
    if is_roomy(context) {
        panel.show(context, scrolled(contents));
    } else {
        // An egui window that starts collapsed has no width, so a header folds in its place.
        panel.title_bar(false).show(context, |ui| ui.collapsing(title, scrolled(contents)));
    }
}

/// Lists keys and what they do, as a panel's table.
pub fn list_keys<'a>(ui: &mut Ui, keys: impl IntoIterator<Item = (&'a str, &'a str)>) {
    Grid::new("keys").show(ui, |ui| {
        for (key, action) in keys.into_iter().chain([("Esc", "quit")]) {
            ui.strong(key);
            ui.label(action);
            ui.end_row();
        }
    });
}

/// A panel's contents, with a scroll bar if they are taller than the window.
pub fn scrolled(contents: impl FnOnce(&mut Ui)) -> impl FnOnce(&mut Ui) {
    |ui| {
        let room = (ui.ctx().content_rect().height() - CHROME_HEIGHT).max(0.0);
        ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, contents);
    }
}
