//! Joins the game and its crowd to the renderer: what `view` and `render` both draw with.

mod shot;

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, ensure};
use cpu_time::ProcessTime;
use serde_json::{Map, Value, json};
use stadium_assets::teams::PatternSheets;
use stadium_controller::Output;
use stadium_game::Show;
use stadium_renderer::{
    Camera, Frame, Gpu, Instance, MAX_PEOPLE, Measurement, Overlay, Renderer, Scenery, SkyMap,
};
use stadium_scenery::ballpark::Ballpark;
use stadium_scenery::cameras::{BuiltIn, CameraChoice};

pub use self::shot::{Moment, Shot, Subject};
use crate::decals::DecalManager;
use crate::flags::{
    CrowdArgs, Inputs, Outputs, PathChoice, PictureArgs, QualityChoice, ReplayArgs, name_of,
};
use crate::output::{StatsArgs, Summary};
use crate::progress::Reporter;
use crate::sky;
use crate::sources::Sources;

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
    sky: Option<SkyMap>,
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
        let read_sky = |path| sky::read(path, picture.sky_yaw.unwrap_or(0.0));
        let sky = picture.sky.as_deref().map(read_sky).transpose()?;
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
        Ok(Self { show, decals, ballpark, scenery, sheets, sky, quality })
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
        let Content { show, decals, ballpark, scenery, sheets, sky, quality } = content;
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
        let mut renderer = Renderer::new(gpu, &decals.pack, &sheets, &scenery, &settings)?;
        sky.iter().try_for_each(|sky| renderer.set_sky(Some(sky)))?;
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
        Ok(self.show.stage_cheer(camera.view_projection(self.aspect()))?)
    }

    fn aspect(&self) -> f32 {
        self.size[0] as f32 / self.size[1] as f32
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

    /// Draws the show's present frame, and waits for it. The renderer then has the picture.
    pub fn photograph(&mut self, shot: &Shot) -> Result<()> {
        self.finish_decals()?;
        self.draw(shot, |renderer, frame| renderer.draw(frame).and_then(|()| renderer.wait()))
    }

    /// Notes where everything in a shot is in the show's present frame.
    pub fn moment(&self, shot: &Shot) -> Moment {
        Moment {
            people: self.show.frame().people().copied().collect(),
            moving: self.moving(shot),
            camera: shot.camera,
        }
    }

    /// Each pixel's depth and id at one moment, and its motion since another.
    pub fn measure(
        &mut self,
        shot: &Shot,
        [before, now]: [&Moment; 2],
    ) -> Result<Vec<Measurement>> {
        let people = [[&before.people[..]], [&now.people[..]]];
        let [before, now] = [(before, &people[0]), (now, &people[1])].map(|(moment, people)| {
            let mut frame = Frame::new(people, moment.camera);
            frame.moving = &moment.moving;
            shot.set_detail(&mut frame);
            frame
        });
        Ok(self.renderer.measure(&before, &now)?)
    }

    /// The players and the ball.
    fn moving(&self, shot: &Shot) -> Vec<Instance> {
        let (field, time) = (self.show.field(), self.show.frame().time());
        self.ballpark.as_ref().filter(|_| shot.has_players).map_or_else(Vec::new, |ballpark| {
            ballpark.moving(&field.players, field.board.batting, field.ball, time)
        })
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
        let moving = self.moving(shot);
        let mut frame = shot.frame(crowd, self.show.game().sport(), &self.sections, self.aspect());
        (frame.moving, frame.rain) = (&moving, self.show.game().rain(crowd.time()));
        submit(&mut self.renderer, &frame)?;
        if let Some(series) = &mut self.frame_ms {
            let earlier_parts = series.pop_if(|_| shot.part.is_some_and(|[first, _]| first > 0));
            series.push(earlier_parts.unwrap_or(0.0) + start.elapsed().as_secs_f64() * 1e3);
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
