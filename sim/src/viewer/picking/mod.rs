//! What a click does: it selects a person or, while the decals' panel is open, sticks one on.

mod markers;
mod person;
mod pick;
mod stickers;

use std::collections::VecDeque;

use anyhow::Result;
use egui::{Context, Order as Layer, pos2};
use glam::{Vec2, Vec3};
use stadium_controller::{Destination, Order, SpectatorId};
use stadium_renderer::Camera;
use stadium_renderer::raycast::{Caster, Casts, Segment};

use self::person::Selected;
use self::pick::{PendingPick, PickHit, ray};
use self::stickers::Stickers;
use crate::broadcast::Broadcast;
use crate::output::note;

/// A click that meets no body takes whoever is within this share of the picture's height of what
/// it met, since far people are smaller than a hand is steady.
const NEAR_MISS: f32 = 0.008;

#[derive(Default)]
pub struct Picking {
    pub stickers: Stickers,
    selected: Option<Selected>,
    clicks: VecDeque<PendingPick>,
    caster: SceneryCaster,
    /// As of the last frame, to tell a click on a panel from one on the scene.
    gui: Context,
}

/// Casts rays against the scenery. It goes to the device with the first of them.
#[derive(Default)]
struct SceneryCaster(Option<Caster>);

impl SceneryCaster {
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

impl Picking {
    /// Call it before the show or the camera moves on, so that a click meets what was on screen.
    /// `click` is in pixels.
    pub fn update(
        &mut self,
        click: Option<Vec2>,
        camera: &Camera,
        broadcast: &mut Broadcast,
    ) -> Result<()> {
        if let Some(place) = click.and_then(|click| self.place_in_picture(click)) {
            let ray = ray(camera, self.gui.viewport_rect().aspect_ratio(), place);
            match self.caster.cast(&[ray], broadcast) {
                Ok(casts) => {
                    let (pack, frame) = (&broadcast.decals.pack, broadcast.show.frame());
                    self.clicks.push_back(PendingPick::start(ray, casts, pack, frame));
                }
                Err(error) => note!("warning: the click was dropped: {error:#}"),
            }
        }
        while let Some(click) = self.clicks.front_mut() {
            let Some(hit) = click.poll()? else { break };
            let way = (click.ray.end - click.ray.start).normalize();
            self.clicks.pop_front();
            if let Some(selected) = self.selected.as_mut().filter(|selected| selected.awaits_point)
            {
                if let Some(PickHit { point, person, .. }) = hit {
                    let floor = person.map_or(point, |record| record.position);
                    selected.direct(Order::Walk(Destination::Point(floor)), &mut broadcast.show);
                }
            } else if self.stickers.is_open {
                self.stickers.stick(hit, way, broadcast)?;
            } else {
                self.selected =
                    hit.and_then(|it| person_at(it, camera, broadcast)).map(Selected::new);
            }
        }
        // A person's panel describes and directs the live crowd.
        self.selected.take_if(|_| broadcast.show.replay().is_some());
        if let Some(selected) = &mut self.selected {
            selected.route.update(selected.id, camera, &mut self.caster, broadcast)?;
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
            self.selected.take_if(|selected| !selected.lay_out(gui, camera, &mut broadcast.show));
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

fn person_at(hit: PickHit, camera: &Camera, broadcast: &Broadcast) -> Option<SpectatorId> {
    let reach = NEAR_MISS * camera.fov * camera.eye.distance(hit.point);
    let gap = |feet: Vec3| (feet + Vec3::Y * 0.5).distance(hit.point);
    let near = || {
        let people = broadcast.show.frame().people().filter(|it| gap(it.position) < reach);
        people.min_by_key(|it| gap(it.position).to_bits()).copied()
    };
    hit.person.or_else(near).map(|record| record.id)
}
