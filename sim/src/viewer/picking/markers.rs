//! What is drawn over the scene for the selected person: a pointer, and their route.

use anyhow::Result;
use egui::{Color32, Context, LayerId, Pos2, Shape, Stroke, vec2};
use glam::Vec3;
use stadium_controller::SpectatorId;
use stadium_renderer::Camera;
use stadium_renderer::raycast::{Casts, Segment};

use super::SceneryCaster;
use crate::broadcast::Broadcast;

const INK: Color32 = Color32::from_rgb(255, 214, 64);
const OUTLINE: Color32 = Color32::from_black_alpha(170);
/// A route is drawn in steps of about this length, this far above the floor.
const STEP: f32 = 0.5;
const ABOVE_THE_FLOOR: Vec3 = Vec3::new(0.0, 0.3, 0.0);

/// Someone's route, and which of it the stands hide. That is cast on the device, a frame or two
/// behind.
#[derive(Default)]
pub struct Route {
    /// Each step, and whether it is hidden.
    steps: Vec<(Vec3, bool)>,
    next: Option<(Vec<Vec3>, Casts)>,
}

impl Route {
    pub(super) fn update(
        &mut self,
        id: SpectatorId,
        camera: &Camera,
        caster: &mut SceneryCaster,
        broadcast: &mut Broadcast,
    ) -> Result<()> {
        if let Some((steps, casts)) = &self.next {
            let Some(hits) = casts.poll()? else { return Ok(()) };
            self.steps = steps.iter().zip(hits).map(|(&at, hit)| (at, hit.is_some())).collect();
            self.next = None;
        }
        let corners = broadcast.show.crowd().route(id)?;
        // From the far end, so that the steps keep still as the walker goes.
        let legs = corners.windows(2).rev().flat_map(|leg| {
            let count = (leg[0].distance(leg[1]) / STEP).ceil() as u32;
            (0..count).map(|step| leg[1].move_towards(leg[0], step as f32 * STEP))
        });
        let steps: Vec<_> =
            legs.chain(corners.first().copied()).map(|at| at + ABOVE_THE_FLOOR).collect();
        if steps.is_empty() {
            self.steps.clear();
            return Ok(());
        }
        let lines: Vec<_> = steps.iter().map(|&end| Segment { start: camera.eye, end }).collect();
        self.next = Some((steps, caster.cast(&lines, broadcast)?));
        Ok(())
    }

    /// A line where it is in sight, and dots where it runs behind the stands.
    pub fn draw(&self, gui: &Context, camera: &Camera) {
        let (painter, place) = (gui.layer_painter(LayerId::background()), projection(gui, camera));
        let seen =
            self.steps.chunk_by(|a, b| a.1 == b.1 && place(a.0).is_some() == place(b.0).is_some());
        for run in seen {
            let mut points: Vec<_> = run.iter().filter_map(|step| place(step.0)).collect();
            points.dedup_by(|next, kept| next.distance(*kept) < 4.0);
            if run[0].1 {
                painter.extend(points.iter().map(|&at| Shape::circle_filled(at, 2.5, OUTLINE)));
                painter.extend(points.iter().map(|&at| Shape::circle_filled(at, 1.5, INK)));
            } else {
                painter.line(points.clone(), Stroke::new(5.0, OUTLINE));
                painter.line(points, Stroke::new(3.0, INK));
            }
        }
        if let Some(goal) = self.steps.first().and_then(|step| place(step.0)) {
            painter.circle(goal, 6.0, INK, Stroke::new(1.5, OUTLINE));
        }
    }
}

/// An arrowhead that points down at a place.
pub fn point_at(gui: &Context, camera: &Camera, place: Vec3) {
    if let Some(tip) = projection(gui, camera)(place) {
        let corners = vec![tip, tip + vec2(-8.0, -14.0), tip + vec2(8.0, -14.0)];
        let arrow = Shape::convex_polygon(corners, INK, Stroke::new(1.5, OUTLINE));
        gui.layer_painter(LayerId::background()).add(arrow);
    }
}

/// From the world to the window. None behind the camera.
fn projection(gui: &Context, camera: &Camera) -> impl Fn(Vec3) -> Option<Pos2> + use<> {
    let window = gui.viewport_rect();
    let to_clip = camera.view_projection(window.aspect_ratio());
    move |point| {
        let clip = to_clip * point.extend(1.0);
        (clip.w > 0.1)
            .then(|| window.center() + vec2(clip.x, clip.y) / clip.w * window.size() / 2.0)
    }
}
