//! What a click does: it selects a person or, while the decals' panel is open, sticks one on.

mod marks;
mod person;
mod pointing;
mod stickers;

use std::collections::VecDeque;

use anyhow::Result;
use egui::{Context, Order as Layer, pos2};
use glam::{Vec2, Vec3};
use stadium_controller::{Destination, Order, SpectatorId};
use stadium_renderer::Camera;
use stadium_renderer::raycast::{Caster, Casts, Segment};

use self::person::Chosen;
use self::pointing::{Pointing, Spot, sight};
use self::stickers::Stickers;
use crate::broadcast::Broadcast;
use crate::output::note;

/// A click that meets no body takes whoever is within this share of the picture's height of what
/// it met, since far people are smaller than a hand is steady.
const NEAR_MISS: f32 = 0.008;

#[derive(Default)]
pub struct Touch {
    pub stickers: Stickers,
    chosen: Option<Chosen>,
    clicks: VecDeque<Pointing>,
    sights: Sights,
    /// As of the last frame, to tell a click on a panel from one on the scene.
    gui: Context,
}

/// Casts lines of sight against the scenery. It goes to the device with the first of them.
#[derive(Default)]
struct Sights(Option<Caster>);

impl Sights {
    fn cast(&mut self, segments: &[Segment], broadcast: &mut Broadcast) -> Result<Casts> {
        let caster = match &mut self.0 {
            Some(caster) => caster,
            empty => {
                let stands = broadcast.show.stands()?;
                empty.insert(broadcast.renderer_mut().caster(&stands)?)
            }
        };
        Ok(broadcast.renderer_mut().cast(caster, segments)?)
    }
}

impl Touch {
    /// Call it before the show or the camera moves on, so that a click meets what was on screen.
    /// `click` is in pixels.
    pub fn update(
        &mut self,
        click: Option<Vec2>,
        camera: &Camera,
        broadcast: &mut Broadcast,
    ) -> Result<()> {
        if let Some(place) = click.and_then(|click| self.place_in_picture(click)) {
            let sight = sight(camera, self.gui.viewport_rect().aspect_ratio(), place);
            match self.sights.cast(&[sight], broadcast) {
                Ok(casts) => {
                    let (pack, frame) = (&broadcast.decals.pack, broadcast.show.frame());
                    self.clicks.push_back(Pointing::start(sight, casts, pack, frame));
                }
                Err(error) => note!("warning: the click was dropped: {error:#}"),
            }
        }
        while let Some(click) = self.clicks.front_mut() {
            let Some(spot) = click.poll()? else { break };
            let way = (click.sight.end - click.sight.start).normalize();
            self.clicks.pop_front();
            if let Some(chosen) = self.chosen.as_mut().filter(|chosen| chosen.awaits_point) {
                if let Some(Spot { point, person, .. }) = spot {
                    let floor = person.map_or(point, |record| record.position);
                    chosen.direct(Order::Walk(Destination::Point(floor)), &mut broadcast.show);
                }
            } else if self.stickers.is_open {
                self.stickers.stick(spot, way, broadcast)?;
            } else {
                self.chosen = spot.and_then(|it| person_at(it, camera, broadcast)).map(Chosen::new);
            }
        }
        if let Some(chosen) = &mut self.chosen {
            chosen.route.update(chosen.id, camera, &mut self.sights, broadcast)?;
        }
        Ok(())
    }

    pub fn lay_out(
        &mut self,
        gui: &Context,
        shown: bool,
        camera: &Camera,
        broadcast: &mut Broadcast,
    ) {
        self.gui = gui.clone();
        if shown {
            self.stickers.lay_out(gui, broadcast);
            self.chosen.take_if(|chosen| !chosen.lay_out(gui, camera, &mut broadcast.show));
        }
    }

    /// From -1 to 1, with +Y up. None on a panel.
    fn place_in_picture(&self, click: Vec2) -> Option<Vec2> {
        let (point, size) = (click / self.gui.pixels_per_point(), self.gui.viewport_rect().size());
        let layer = self.gui.layer_id_at(pos2(point.x, point.y));
        let place = Vec2::new(2.0 * point.x / size.x - 1.0, 1.0 - 2.0 * point.y / size.y);
        layer.is_none_or(|layer| layer.order == Layer::Background).then_some(place)
    }
}

fn person_at(spot: Spot, camera: &Camera, broadcast: &Broadcast) -> Option<SpectatorId> {
    let reach = NEAR_MISS * camera.fov * camera.eye.distance(spot.point);
    let gap = |feet: Vec3| (feet + Vec3::Y * 0.5).distance(spot.point);
    let near = || {
        let people = broadcast.show.frame().people().filter(|it| gap(it.position) < reach);
        people.min_by_key(|it| gap(it.position).to_bits()).copied()
    };
    spot.person.or_else(near).map(|record| record.id)
}
