//! Joins the game and its crowd to the renderer: what `view` and `render` both draw with.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, ensure};
use cpu_time::ProcessTime;
use serde_json::{Map, Value, json};
use stadium_assets::teams::PatternSheets;
use stadium_controller::Output;
use stadium_game::Show;
use stadium_renderer::{
    Camera, Colouring, Detail, Frame, Gpu, MAX_PEOPLE, Overlay, Picture, Renderer, Scenery,
};
use stadium_scenery::ballpark::Ballpark;
use stadium_scenery::cameras::{BuiltIn, CameraChoice};

use crate::decals::DecalManager;
use crate::flags::{
    ColouringChoice, CrowdArgs, Inputs, Look, Outputs, PathChoice, PictureArgs, QualityChoice,
    ReplayArgs, name_of,
};
use crate::output::{StatsArgs, Summary};
use crate::progress::Reporter;
use crate::sources::Sources;

/// How one frame is taken.
pub struct Shot {
    pub camera: Camera,
    pub look: Look,
    /// Whether the camera has just jumped.
    pub cut: bool,
    /// A camera to cull for, in place of the one that draws.
    pub frozen: Option<Camera>,
    pub statistics: bool,
}

impl Shot {
    /// The first frame from a camera.
    pub fn new(camera: Camera, look: Look) -> Self {
        Self { camera, look, cut: true, frozen: None, statistics: false }
    }
}

/// What a frame took, from its records to its finished picture.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub wall_ms: f64,
    /// Of every thread, a software device's included.
    pub cpu_ms: f64,
}

pub struct Broadcast {
    pub show: Show,
    pub decals: DecalManager,
    /// `None` where the people are drawn alone.
    ballpark: Option<Ballpark>,
    renderer: Renderer,
    /// Each person's section, by id.
    sections: Vec<u32>,
    size: [u32; 2],
    path: PathChoice,
    quality: QualityChoice,
    /// Kept only for `--stats`, since a window may stay open for days.
    frame_ms: Option<Vec<f64>>,
}

/// All of a [`Broadcast`] that needs no device, and so can be loaded on any thread.
pub struct Content {
    pub show: Show,
    decals: DecalManager,
    ballpark: Ballpark,
    scenery: Scenery,
    sheets: PatternSheets,
    quality: QualityChoice,
}

impl Content {
    pub fn load(
        Sources { people, occasion, building }: Sources,
        crowd: &CrowdArgs,
        picture: &PictureArgs,
        replay: &ReplayArgs,
        quality: QualityChoice,
        reporter: &Reporter,
    ) -> Result<Self> {
        ensure!(
            crowd.spectators.is_none_or(|count| count <= MAX_PEOPLE),
            "at most {MAX_PEOPLE} people can be drawn: lower --spectators, or use `stadium simulate`"
        );
        let teams = people.teams();
        let pack = people.into_pack(quality != QualityChoice::High, reporter)?;
        reporter.begin("Seating the crowd");
        let mut show = crowd.show(pack.catalogue.clone(), occasion, Output::Changes)?;
        let people = show.crowd().id_count();
        ensure!(
            people <= MAX_PEOPLE as usize,
            "the venue has {people} seats and staff, and at most {MAX_PEOPLE} can be drawn"
        );
        let sheets = teams.paint(&pack.catalogue);
        let mut decals = DecalManager::new(Arc::new(pack), &teams);
        decals.paint_faces(show.crowd(), &picture.decal)?;
        if crowd.events.is_none() {
            decals.paint_keen_fans(show.crowd(), &teams, &picture.decal);
        }
        reporter.begin("Building the venue");
        let (ballpark, scenery) =
            Ballpark::for_sport(crowd.sport(), show.crowd().venue(), building, teams);
        show.set_scenery(scenery.clone());
        replay.open(&mut show)?;
        Ok(Self { show, decals, ballpark, scenery, sheets, quality })
    }
}

impl Broadcast {
    pub fn open(
        gpu: Gpu,
        sources: Sources,
        crowd: &CrowdArgs,
        picture: &PictureArgs,
        replay: &ReplayArgs,
        quality: QualityChoice,
    ) -> Result<Self> {
        let content =
            Content::load(sources, crowd, picture, replay, quality, &Reporter::default())?;
        Self::new(gpu, content, picture, &crowd.stats)
    }

    pub fn new(
        gpu: Gpu,
        content: Content,
        picture: &PictureArgs,
        stats: &StatsArgs,
    ) -> Result<Self> {
        let Content { show, decals, ballpark, scenery, sheets, quality } = content;
        let people = show.crowd().id_count().max(show.frame().states().len());
        let settings = picture.drawing.settings(picture.size, people as u32, quality);
        let mut sections: Vec<_> =
            show.crowd().spectators().iter().map(|fan| fan.section.0).collect();
        sections.resize(people, u32::MAX);
        let (ballpark, scenery) = if picture.drawing.no_scenery {
            (None, Scenery::default())
        } else {
            (Some(ballpark), scenery)
        };
        let renderer = Renderer::new(gpu, &decals.pack, &sheets, &scenery, &settings)?;
        Ok(Self {
            renderer,
            show,
            decals,
            ballpark,
            sections,
            size: picture.size,
            path: picture.drawing.path,
            quality,
            frame_ms: stats.wanted().then(Vec::new),
        })
    }

    pub fn renderer(&self) -> &Renderer {
        &self.renderer
    }

    pub fn renderer_mut(&mut self) -> &mut Renderer {
        &mut self.renderer
    }

    /// The cameras that the sport is shown with. It opens on the first.
    pub fn cameras(&self) -> [BuiltIn; 5] {
        BuiltIn::for_sport(self.show.game().sport())
    }

    pub fn camera(&self, choice: CameraChoice) -> Camera {
        choice.in_venue(self.show.crowd().venue())
    }

    /// Makes the fans whom this camera sees cheer, in the frame that is about to be drawn.
    pub fn stage_cheer(&mut self, camera: &Camera) -> Result<()> {
        let [width, height] = self.size.map(|side| side as f32);
        Ok(self.show.stage_cheer(camera.view_projection(width / height))?)
    }

    pub fn resize(&mut self, size: [u32; 2]) -> Result<()> {
        if !size.contains(&0) {
            self.size = size;
        }
        Ok(self.renderer.resize(size)?)
    }

    /// Draws the show's present frame into the window.
    pub fn present(&mut self, shot: &Shot, overlay: Overlay) -> Result<()> {
        self.decals.update(&mut self.show, self.renderer.decals_mut(), false)?;
        self.draw(shot, |renderer, frame| renderer.draw_with_overlay(frame, overlay))
    }

    /// Waits for every decal that the show's present frame has, so that each run has the same.
    pub fn finish_decals(&mut self) -> Result<()> {
        self.decals.update(&mut self.show, self.renderer.decals_mut(), true)
    }

    /// Draws the show's present frame, and waits for the picture.
    pub fn photograph(&mut self, shot: &Shot) -> Result<Picture> {
        self.finish_decals()?;
        self.draw(shot, |renderer, frame| renderer.draw(frame).and_then(|()| renderer.wait()))?;
        Ok(self.renderer.read_picture()?)
    }

    /// Draws the show's present frame, waits for it, and says what it cost.
    pub fn time(&mut self, shot: &Shot) -> Result<Cost> {
        self.finish_decals()?;
        let mut cost = Cost::default();
        self.draw(shot, |renderer, frame| {
            let (wall, cpu) = (Instant::now(), ProcessTime::now());
            renderer.draw(frame).and_then(|()| renderer.wait())?;
            cost.wall_ms = wall.elapsed().as_secs_f64() * 1e3;
            cost.cpu_ms = cpu.elapsed().as_secs_f64() * 1e3;
            Ok(())
        })?;
        Ok(cost)
    }

    fn draw(
        &mut self,
        shot: &Shot,
        submit: impl FnOnce(&mut Renderer, &Frame) -> Result<(), stadium_renderer::Error>,
    ) -> Result<()> {
        let (crowd, field) = (self.show.frame(), self.show.field());
        if let Some(picture) = self.ballpark.as_mut().and_then(|it| it.repaint(field.score)) {
            self.renderer.set_picture(&picture)?;
        }
        let start = Instant::now();
        let moving = self.ballpark.as_ref().map_or_else(Vec::new, |ballpark| {
            ballpark.moving(&field.players, field.board.batting, field.ball, crowd.time())
        });

        let mut frame = Frame::timed(crowd, shot.camera);
        frame.moving = &moving;
        frame.cut = shot.cut;
        frame.frozen = shot.frozen;
        frame.statistics = shot.statistics;
        frame.light = shot.look.light_for(self.show.game().sport()).into();
        frame.samples = shot.look.samples.unwrap_or(1);
        frame.detail = Detail::PixelError(shot.look.lod_error);
        frame.cull_people = !shot.look.no_person_cull;
        frame.occlusion = !shot.look.no_occlusion;
        frame.colouring = match shot.look.show {
            ColouringChoice::Shaded => Colouring::Shaded,
            ColouringChoice::Lod => Colouring::Lod,
            ColouringChoice::Chunk => Colouring::Chunk,
            ColouringChoice::BoneTier => Colouring::BoneTier,
            ColouringChoice::Section => Colouring::Labels(&self.sections),
            ColouringChoice::Task => Colouring::Task,
            ColouringChoice::Excitement => Colouring::Excitement,
            ColouringChoice::Velocity => Colouring::Velocity,
        };
        submit(&mut self.renderer, &frame)?;
        if let Some(series) = &mut self.frame_ms {
            series.push(start.elapsed().as_secs_f64() * 1e3);
        }
        Ok(())
    }

    /// Fails if validation found anything, and otherwise writes the last frame's figures.
    pub fn finish(mut self, stats: &StatsArgs) -> Result<()> {
        // The window's panel can load pictures long after the outputs were first checked.
        let pictures = Inputs::default().with("a decal", &self.decals.files);
        Outputs::default().with_stats(stats).check(&pictures)?;
        self.renderer.wait()?;
        let figures = self.figures();
        self.close()?;
        stats.write(&figures)
    }

    /// Fails if validation found anything.
    pub fn close(self) -> Result<()> {
        Ok(self.renderer.finish()?)
    }

    fn figures(&self) -> Value {
        let last = self.renderer.statistics().cloned().unwrap_or_default();
        let series = self.frame_ms.as_deref().unwrap_or_default();
        let passes = last.pass_ms.iter().map(|&(name, ms)| (name.to_owned(), json!(ms)));
        json!({
            "device": self.renderer.gpu().name(),
            "path": name_of(self.path),
            "quality": name_of(self.quality),
            "size": self.size,
            "visible": last.camera.people,
            "visible_by_lod": Value::from_iter(last.lods.iter().map(|lod| lod.people)),
            "posed": last.posed,
            "vertices_skinned": last.vertices_skinned(),
            "shadow_triangles_in": last.shadow_triangles_in(),
            "triangles_hardware": last.triangles_hardware,
            "device_bytes": last.device_bytes,
            "bones": last.bones.used,
            "pose_bytes": last.pose_bytes,
            "upload_bytes": last.upload_bytes,
            "triangles_in": last.camera.triangles_in,
            "triangles_drawn": last.camera.triangles_drawn,
            "triangles_queried": last.triangles_queried,
            "shadow_triangles": Value::from_iter(last.cascades.iter().map(|view| view.triangles_drawn)),
            "draw_calls": last.draw_calls,
            "decals": self.renderer.decals().used().decals,
            "overflow": last.overflow,
            "pass_ms": Map::from_iter(passes),
            "frames": series.len(),
            "frame_ms": Summary::from_iter(series.iter().copied()),
        })
    }
}
