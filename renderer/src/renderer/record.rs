//! One frame, as a list of passes.

use glam::Vec3;
use stadium_assets::pack::Pack;
use stadium_assets::teams::PatternSheets;

use super::FRAMES_IN_FLIGHT;
use crate::crowd::{CrowdConfig, CrowdFrame, CrowdRenderer, View};
use crate::error::Result;
use crate::picture::{Cascades, Effort, Lens, Screen, Sky, Targets, Temporal};
use crate::scenery::{Block, SceneryRenderer, Volume};
use crate::vulkan::{Commands, Device, Load, Stopwatch, TriangleCounter};
use crate::{Budgets, Detail, Frame, Scenery, Settings};

/// How far to either side a person can reach, in metres.
const ARM_SPAN: Vec3 = Vec3::new(1.2, 0.0, 1.2);

/// All that frames are drawn with, whatever their size.
pub struct Scene {
    pub crowd: CrowdRenderer,
    pub scenery: SceneryRenderer,
    pub temporal: Temporal,
    screen: Screen,
    effort: Effort,
    receivers: Vec<Block>,
    floodlights: Vec<Vec3>,
}

impl Scene {
    pub fn new(
        device: &Device,
        pack: &Pack,
        sheets: &PatternSheets,
        scenery: &Scenery,
        settings: &Settings,
    ) -> Result<Self> {
        scenery.check()?;
        let effort = Effort::of(settings.quality);
        let budgets = settings
            .budgets
            .unwrap_or_else(|| Budgets::suggested(pack, settings.people, settings.size));
        let config = CrowdConfig {
            cascades: effort.cascades,
            frames_in_flight: FRAMES_IN_FLIGHT,
            path: settings.path,
            force_multi_draw: settings.force_multi_draw,
            ..CrowdConfig::new(settings.people, budgets)
        };
        let crowd = CrowdRenderer::new(device, pack, sheets, &config)?;
        let volume = Volume::new(scenery);
        Ok(Self {
            crowd,
            scenery: SceneryRenderer::new(
                device,
                scenery,
                1 + effort.cascades,
                config.uses_draw_count(device),
            )?,
            temporal: Temporal::default(),
            screen: Screen::new(
                device,
                &volume,
                effort.cascades,
                effort.cascade_side(settings.size[1]),
            )?,
            effort,
            receivers: volume.receivers(),
            floodlights: scenery.floodlights.clone(),
        })
    }

    pub fn targets(&self, device: &Device, size: [u32; 2]) -> Result<Targets> {
        self.screen.targets(device, size, &self.scenery.noise)
    }

    /// All input is checked before anything changes, so a refused frame leaves no trace.
    pub fn record(
        &mut self,
        commands: &Commands,
        targets: &Targets,
        frame: &Frame,
        in_flight: usize,
        stopwatch: &mut Stopwatch,
        triangles: Option<&TriangleCounter>,
    ) -> Result<()> {
        self.scenery.check(frame.moving)?;
        let lens = Lens::new(&frame.camera, targets.picture.size())?;
        let frozen = frame.frozen.map(|camera| Lens::new(&camera, lens.size)).transpose()?;
        let sky = Sky::of(frame.light);
        let cascades = self.fit_cascades(frame, &frozen.unwrap_or(lens), &sky);
        let culled_for = frozen.map_or(self.temporal.sample(frame, &lens, 0).0, |lens| lens.view());
        let crowd_frame = self.crowd_frame(frame, in_flight, culled_for, &cascades, &sky);

        stopwatch.start(commands, frame.statistics);
        self.crowd.prepare(commands, &crowd_frame, |name| stopwatch.lap(commands, name))?;
        let mut pass = |name, record: &mut dyn FnMut()| {
            commands.labelled(name, record);
            stopwatch.lap(commands, name);
        };
        pass("cull_scenery", &mut || {
            self.scenery.prepare(
                commands,
                &crowd_frame,
                frame.moving,
                self.effort.coarseness,
                sky.lamps,
            );
        });
        self.screen.set_lighting(
            commands,
            sky.uniforms(&lens, &cascades, &self.floodlights, &self.effort),
        );
        pass("shadows", &mut || self.draw_shadows(commands, &cascades));
        for index in 0..frame.samples {
            let (view, sample) = self.temporal.sample(frame, &lens, index);
            if index > 0 {
                let culled_for = if frozen.is_some() { culled_for } else { view };
                pass("cull_triangles", &mut || self.crowd.rejitter(commands, &culled_for));
            }
            let counter = triangles.filter(|_| frame.statistics && index + 1 == frame.samples);
            pass("prepass", &mut || self.draw_prepass(commands, targets, &view));
            pass("scenery", &mut || self.draw_scenery(commands, targets, &view));
            pass("base", &mut || self.draw_crowd(commands, targets, &view, counter));
            if self.crowd.has_decals() {
                pass("decals", &mut || self.draw_decals(commands, targets, &view));
            }
            pass("light", &mut || self.screen.light(commands, targets, &sample));
            pass("resolve", &mut || self.screen.resolve(commands, targets, &sample));
        }
        if frame.statistics {
            self.crowd.count(commands);
        }
        self.temporal.end_frame(frame, &lens);
        Ok(())
    }

    fn fit_cascades(&self, frame: &Frame, lens: &Lens, sky: &Sky) -> Cascades {
        let (to_key, side) =
            (sky.toward_key(lens, &self.floodlights), self.screen.shadow_maps.size()[0]);
        let fit = |receivers: &[Block]| {
            Cascades::fit(lens, to_key, receivers, self.effort.cascades, side)
        };
        if !self.receivers.is_empty() {
            return fit(&self.receivers);
        }
        // With no floor to go by, the people themselves say where shadows can fall.
        let people = frame
            .people
            .iter()
            .copied()
            .flatten()
            .filter(|it| it.is_present() && it.position.is_finite());
        fit(&people
            .map(|it| Block::with_headroom(it.position - ARM_SPAN, it.position + ARM_SPAN))
            .collect::<Vec<_>>())
    }

    fn crowd_frame<'a>(
        &self,
        frame: &Frame<'a>,
        in_flight: usize,
        camera: View,
        cascades: &'a Cascades,
        sky: &Sky,
    ) -> CrowdFrame<'a> {
        CrowdFrame {
            in_flight,
            people: frame.people,
            camera,
            previous_clip_from_world: self.temporal.previous(frame),
            cascades: &cascades.views,
            cascade_border: Some(cascades.border),
            detail: match frame.detail {
                Detail::Error(pixels) => Detail::Error(pixels * self.effort.coarseness),
                forced => forced,
            },
            caster_error: self.effort.caster_error,
            row_shade: sky.row_shade,
            show: frame.show,
            cull_people: frame.cull_people,
        }
    }

    fn draw_shadows(&self, commands: &Commands, cascades: &Cascades) {
        for (cascade, view) in cascades.views.iter().enumerate() {
            commands.render(&[], Some((&self.screen.shadow_maps, cascade, Load::Clear)), || {
                self.scenery.draw_shadow(commands, cascade, view);
                self.crowd.draw_shadow(commands, cascade);
            });
        }
    }

    fn draw_prepass(&self, commands: &Commands, targets: &Targets, view: &View) {
        commands.render(&[], Some((&targets.depth, 0, Load::Clear)), || {
            self.crowd.draw_depth(commands, view)
        });
    }

    /// Between the crowd's two passes, so that each hides the other's pixels from shading.
    fn draw_scenery(&self, commands: &Commands, targets: &Targets, view: &View) {
        let surfaces = targets.surfaces.each_ref().map(|image| (image, Load::Clear));
        commands.render(&surfaces, Some((&targets.depth, 0, Load::Keep)), || {
            self.scenery.draw_base(commands, view)
        });
    }

    fn draw_decals(&self, commands: &Commands, targets: &Targets, view: &View) {
        let surfaces = targets.surfaces.each_ref().map(|image| (image, Load::Keep));
        commands.render(&surfaces, Some((&targets.depth, 0, Load::Keep)), || {
            self.crowd.draw_decals(commands, view)
        });
    }

    fn draw_crowd(
        &self,
        commands: &Commands,
        targets: &Targets,
        view: &View,
        counter: Option<&TriangleCounter>,
    ) {
        let surfaces = targets.surfaces.each_ref().map(|image| (image, Load::Keep));
        let draw = || {
            commands.render(&surfaces, Some((&targets.depth, 0, Load::Keep)), || {
                self.crowd.draw_base(commands, view)
            })
        };
        match counter {
            Some(counter) => counter.count(commands, draw),
            None => draw(),
        }
    }
}
