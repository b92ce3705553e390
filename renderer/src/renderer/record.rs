//! One frame, as a list of passes.

use glam::Vec3;
use stadium_pack::Pack;
use stadium_pack::teams::PatternSheets;

use super::FRAMES_IN_FLIGHT;
use super::shadows::Shadows;
use crate::crowd::{BudgetRange, CrowdConfig, CrowdFrame, CrowdRenderer, View};
use crate::error::Result;
use crate::picture::{Cascades, Frustum, QualitySettings, Screen, Sky, Targets, Temporal};
use crate::scenery::{Block, SceneryRenderer, VisibilityGrid};
use crate::vulkan::{Commands, Device, ImageState, Load, PassTimer, TriangleCounter};
use crate::{Detail, Frame, Scenery, Settings};

/// How far to either side a person can reach, in metres.
const ARM_SPAN: Vec3 = Vec3::new(1.2, 0.0, 1.2);

/// A system resets a GPU that spends seconds on one submission.
const SAMPLES_A_SUBMISSION: u32 = 4;

/// All that frames are drawn with, whatever their size.
pub struct Scene {
    pub crowd: CrowdRenderer,
    pub scenery: SceneryRenderer,
    pub temporal: Temporal,
    shadows: Shadows,
    screen: Screen,
    /// `None` where the settings gave the budgets.
    budget_range: Option<BudgetRange>,
    quality: QualitySettings,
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
        let mut quality = QualitySettings::of(settings.quality);
        quality.prepass &= settings.prepass;
        let range = BudgetRange::new(pack, settings.id_count);
        let size = quality.drawn_size(settings.size);
        let budgets = settings.budgets.unwrap_or_else(|| range.suggest(size));
        let config = CrowdConfig {
            cascades: if quality.crowd_shadows { quality.cascades } else { 0 },
            prepass: quality.prepass,
            frames_in_flight: FRAMES_IN_FLIGHT,
            path: settings.path,
            force_multi_draw: settings.force_multi_draw,
            ..CrowdConfig::new(settings.id_count, budgets)
        };
        let crowd = CrowdRenderer::new(device, pack, sheets, &config)?;
        let visibility_grid = VisibilityGrid::new(scenery);
        Ok(Self {
            crowd,
            scenery: SceneryRenderer::new(
                device,
                scenery,
                &quality,
                config.uses_draw_count(device),
            )?,
            temporal: Temporal::default(),
            shadows: Shadows::new(device, quality.cascades, quality.cascade_side(size[1]))?,
            screen: Screen::new(device, &visibility_grid)?,
            budget_range: settings.budgets.is_none().then_some(range),
            quality,
            receivers: visibility_grid.receivers(),
            floodlights: scenery.floodlights.clone(),
        })
    }

    /// Fits the budgets and the shadow maps to a picture, and makes its targets. The device is idle.
    pub fn resize(&mut self, device: &Device, full_size: [u32; 2]) -> Result<Targets> {
        let size = self.quality.drawn_size(full_size);
        if let Some(range) = self.budget_range {
            self.crowd.set_budgets(device, range.suggest(size))?;
        }
        let side = self.quality.cascade_side(size[1]);
        if side != self.shadows.side() {
            self.shadows = Shadows::new(device, self.quality.cascades, side)?;
        }
        self.shadows.forget();
        self.temporal = Temporal::default();
        self.screen.targets(device, [size, full_size], &self.shadows.maps, &self.scenery.noise)
    }

    /// All input is checked before anything changes, so a refused frame leaves no trace.
    pub fn record(
        &mut self,
        commands: &Commands,
        targets: &Targets,
        frame: &Frame,
        in_flight: usize,
        (pass_timer, triangles): (&mut PassTimer, Option<&TriangleCounter>),
        mut flush: impl FnMut() -> Result<()>,
    ) -> Result<()> {
        self.scenery.check(frame.moving)?;
        let frustum = Frustum::new(&frame.camera, targets.picture.size())?;
        let frozen = frame.frozen.map(|camera| Frustum::new(&camera, frustum.size)).transpose()?;
        let sky = Sky::of(frame.light);
        let cascades = self.fit_cascades(frame, &frozen.unwrap_or(frustum), &sky);
        let culled_for =
            frozen.map_or(self.temporal.sample(frame, &frustum, 0).0, |frustum| frustum.view());
        let crowd_frame = self.crowd_frame(frame, in_flight, culled_for, &cascades, &sky);

        pass_timer.start(commands, frame.statistics);
        let cast_into = if self.quality.crowd_shadows { crowd_frame.cascades } else { &[] };
        self.crowd.prepare(
            commands,
            &CrowdFrame { cascades: cast_into, ..crowd_frame },
            |name| pass_timer.lap(commands, name),
        )?;
        let mut pass = |name, record: &mut dyn FnMut()| {
            commands.labelled(name, record);
            pass_timer.lap(commands, name);
        };
        pass("cull_scenery", &mut || {
            self.scenery.prepare(
                commands,
                &crowd_frame,
                frame.moving,
                self.quality.lod_error_scale,
                sky.lamps,
            );
        });
        self.screen.set_lighting(
            commands,
            sky.uniforms(&frustum, &cascades, &self.floodlights, &self.quality),
        );
        pass("shadows", &mut || {
            self.shadows.draw(commands, &crowd_frame, &self.scenery, &self.crowd);
            commands.transition(&[(&self.shadows.maps, ImageState::Sampled)]);
        });
        for index in 0..frame.samples {
            let (view, sample) = self.temporal.sample(frame, &frustum, index);
            if index > 0 {
                if index.is_multiple_of(SAMPLES_A_SUBMISSION) {
                    flush()?;
                }
                let culled_for = if frozen.is_some() { culled_for } else { view };
                pass("cull_triangles", &mut || self.crowd.rejitter(commands, &culled_for));
            }
            let counter = triangles.filter(|_| frame.statistics && index + 1 == frame.samples);
            // The crowd's depth comes first, since it hides much of the scenery from shading.
            if self.quality.prepass {
                pass("prepass", &mut || self.draw_prepass(commands, targets, &view));
                pass("scenery", &mut || self.draw_scenery(commands, targets, &view));
                pass("base", &mut || self.draw_crowd(commands, targets, &view, counter));
            } else {
                pass("base", &mut || self.draw_crowd(commands, targets, &view, counter));
                pass("scenery", &mut || self.draw_scenery(commands, targets, &view));
            }
            if self.crowd.has_decals() {
                pass("decals", &mut || self.draw_decals(commands, targets, &view));
            }
            pass("light", &mut || self.screen.light(commands, targets, &sample));
            pass("resolve", &mut || self.screen.resolve(commands, targets, &sample));
        }
        if let Some(enlarged) = &targets.enlarged {
            pass("enlarge", &mut || commands.stretch(&targets.picture, enlarged));
        }
        if frame.statistics {
            self.crowd.count(commands);
        }
        self.temporal.end_frame(frame, &frustum);
        Ok(())
    }

    fn fit_cascades(&self, frame: &Frame, frustum: &Frustum, sky: &Sky) -> Cascades {
        let (to_key, side) = (sky.toward_key(frustum, &self.floodlights), self.shadows.side());
        let fit = |receivers: &[Block]| {
            Cascades::fit(frustum, to_key, receivers, self.quality.cascades, side)
        };
        if !self.receivers.is_empty() {
            return fit(&self.receivers);
        }
        // With no floor to go by, the people themselves say where shadows can fall.
        let timed = frame.timed.iter().flat_map(|crowd| crowd.slices());
        let people = frame
            .people
            .iter()
            .copied()
            .chain(timed)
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
            timed: frame.timed,
            camera,
            previous_clip_from_world: self.temporal.previous(frame),
            cascades: &cascades.views,
            cascade_border: Some(cascades.border),
            detail: match frame.detail {
                Detail::PixelError(pixels) => {
                    Detail::PixelError(pixels * self.quality.lod_error_scale)
                }
                forced => forced,
            },
            shadow_error: self.quality.shadow_error,
            row_shade: sky.row_shade,
            colouring: frame.colouring,
            cull_people: frame.cull_people,
            steadies_lods: frame.samples == 1,
        }
    }

    fn draw_prepass(&self, commands: &Commands, targets: &Targets, view: &View) {
        commands.render(&[], Some((&targets.depth, 0, Load::Clear)), || {
            self.crowd.draw_depth(commands, view)
        });
    }

    fn draw_scenery(&self, commands: &Commands, targets: &Targets, view: &View) {
        let load = if self.quality.prepass { Load::Clear } else { Load::Keep };
        let surfaces = targets.surfaces.each_ref().map(|image| (image, load));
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
        let load = if self.quality.prepass { Load::Keep } else { Load::Clear };
        let surfaces = targets.surfaces.each_ref().map(|image| (image, load));
        let draw = || {
            commands.render(&surfaces, Some((&targets.depth, 0, load)), || {
                self.crowd.draw_base(commands, view)
            })
        };
        match counter {
            Some(counter) => counter.count(commands, draw),
            None => draw(),
        }
    }
}
