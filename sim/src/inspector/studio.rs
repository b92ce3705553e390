//! The real renderer, set up to draw a few subjects on a plain backdrop.

use anyhow::Result;
use glam::Vec3;
use stadium_assets::pack::Pack;
use stadium_assets::teams::Teams;
use stadium_controller::Catalogue;
use stadium_renderer::{
    Camera, Colouring, Detail, Frame, Gpu, Instance, Light, Overlay, Renderer, Settings, ShapeId,
};

use super::subject::Subject;

const SEAT_TINT: [u8; 3] = [70, 90, 105];

pub struct Studio {
    pub renderer: Renderer,
    catalogue: Catalogue,
    seat: ShapeId,
}

/// How one picture is taken.
pub struct ShotSettings {
    pub camera: Camera,
    pub cut: bool,
    pub samples: u32,
    pub show: Colouring<'static>,
}

impl Studio {
    /// A studio for up to `subjects` at a time.
    pub fn open(
        gpu: Gpu,
        pack: &Pack,
        teams: &Teams,
        size: [u32; 2],
        subjects: usize,
    ) -> Result<Self> {
        let (scenery, seat) = stadium_scenery::Scenery::lone_seat();
        let (sheets, settings) =
            (teams.paint(&pack.catalogue), Settings::new(size, subjects as u32));
        let renderer = Renderer::new(gpu, pack, &sheets, &scenery, &settings)?;
        Ok(Self { renderer, catalogue: pack.catalogue.clone(), seat })
    }

    /// Draws each subject at its place.
    pub fn draw(
        &mut self,
        placed: &[(Subject, Vec3)],
        take: &ShotSettings,
        overlay: Option<Overlay>,
    ) -> Result<()> {
        let catalogue = &self.catalogue;
        let records = placed.iter().enumerate().map(|(id, (s, at))| s.record(catalogue, id, *at));
        let records: Vec<_> = records.collect();
        let lods: Vec<_> = placed.iter().map(|(subject, _)| subject.lod as u8).collect();
        let seated = placed.iter().filter(|(subject, _)| subject.has_seat(catalogue));
        let seats: Vec<_> = seated
            .map(|(s, at)| Instance::new(self.seat, *at, s.turn()).tinted(SEAT_TINT))
            .collect();

        let people = [records.as_slice()];
        let mut frame = Frame::new(&people, take.camera);
        frame.light = Light::Studio;
        frame.detail = Detail::PerPerson(&lods);
        frame.moving = &seats;
        (frame.cut, frame.samples, frame.colouring) = (take.cut, take.samples, take.show);
        match overlay {
            Some(overlay) => self.renderer.draw_with_overlay(&frame, overlay)?,
            None => self.renderer.draw(&frame)?,
        }
        Ok(())
    }
}
