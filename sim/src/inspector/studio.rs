//! The real renderer, set up to draw a few subjects on a plain backdrop.

use anyhow::Result;
use glam::{Vec2, Vec3, vec3};
use stadium_assets::pack::Pack;
use stadium_assets::teams::Teams;
use stadium_controller::Catalogue;
use stadium_renderer::{
    Camera, Detail, Frame, Gpu, Instance, Light, Material, MaterialId, Mesh, Overlay, Renderer,
    Scenery, Settings, Shape, ShapeId, ShapeLod, Show, Vertex,
};

use super::subject::Subject;

/// The pan and the backrest that seated motions are made for: low and high corners.
const SEAT: [[Vec3; 2]; 2] = [
    [vec3(-0.23, 0.40, -0.45), vec3(0.23, 0.43, -0.08)],
    [vec3(-0.23, 0.48, -0.50), vec3(0.23, 0.82, -0.47)],
];
const SEAT_MATERIAL: Material = Material::new([110, 120, 130], 0.7);

pub struct Studio {
    pub renderer: Renderer,
    catalogue: Catalogue,
}

/// How one picture is taken.
pub struct Take {
    pub camera: Camera,
    pub cut: bool,
    pub samples: u32,
    pub show: Show<'static>,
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
        let mut seat = Mesh::default();
        SEAT.into_iter().for_each(|corners| add_box(&mut seat, corners));
        let scenery = Scenery {
            materials: vec![SEAT_MATERIAL],
            shapes: vec![Shape { lods: vec![ShapeLod { mesh: seat, error: 0.0 }] }],
            ..Scenery::default()
        };
        let (sheets, settings) =
            (teams.paint(&pack.catalogue), Settings::new(size, subjects as u32));
        let renderer = Renderer::new(gpu, pack, &sheets, &scenery, &settings)?;
        Ok(Self { renderer, catalogue: pack.catalogue.clone() })
    }

    /// Draws each subject at its place.
    pub fn draw(
        &mut self,
        placed: &[(Subject, Vec3)],
        take: &Take,
        overlay: Option<Overlay>,
    ) -> Result<()> {
        let catalogue = &self.catalogue;
        let records = placed.iter().enumerate().map(|(id, (s, at))| s.record(catalogue, id, *at));
        let records: Vec<_> = records.collect();
        let lods: Vec<_> = placed.iter().map(|(subject, _)| subject.lod as u8).collect();
        let seated = placed.iter().filter(|(subject, _)| subject.has_seat(catalogue));
        let seats: Vec<_> =
            seated.map(|(s, at)| Instance::new(ShapeId(0), *at, s.turn())).collect();

        let people = [records.as_slice()];
        let mut frame = Frame::new(&people, take.camera);
        frame.light = Light::Studio;
        frame.detail = Detail::PerPerson(&lods);
        frame.moving = &seats;
        (frame.cut, frame.samples, frame.show) = (take.cut, take.samples, take.show);
        match overlay {
            Some(overlay) => self.renderer.draw_with_overlay(&frame, overlay)?,
            None => self.renderer.draw(&frame)?,
        }
        Ok(())
    }
}

fn add_box(mesh: &mut Mesh, [low, high]: [Vec3; 2]) {
    for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let across = vec3(normal.y, normal.z, normal.x);
        let first = mesh.vertices.len() as u32;
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        mesh.vertices.extend([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(u, v)| {
            let corner = normal + across * u + normal.cross(across) * v;
            let position = low.midpoint(high) + corner * (high - low) / 2.0;
            Vertex { position, normal, uv: Vec2::ZERO, material: MaterialId(0) }
        }));
    }
}
