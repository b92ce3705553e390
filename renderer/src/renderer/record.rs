//! One frame, as a list of passes.

use glam::Vec3;
use stadium_pack::Pack;
use stadium_pack::teams::PatternSheets;

use super::FRAMES_IN_FLIGHT;
use super::geometry::Passes;
use super::shadows::Shadows;
use crate::crowd::{BudgetRange, CrowdConfig, CrowdFrame, CrowdRenderer, HostDepth, View};
use crate::error::Result;
use crate::picture::{
    Cascades, Effect, Effects, Frustum, QualitySettings, Screen, Sky, Targets, Temporal,
};
use crate::scenery::{Block, SceneryRenderer, Street, VisibilityGrid};
use crate::shaders::Sample;
use crate::vulkan::{Device, Load, Resource};
use crate::{Detail, Frame, Scenery, Settings};

/// How far to either side a person can reach, in metres.
const ARM_SPAN: Vec3 = Vec3::new(1.2, 0.0, 1.2);

/// See [`CrowdFrame::coarse_shadow_factor`].
const COARSE_SHADOW_FACTOR: f32 = 2.5;

/// A system resets a GPU that spends seconds on one submission.
const SAMPLES_A_SUBMISSION: u32 = 4;

/// All that frames are drawn with, whatever their size.
pub struct Scene {
    pub crowd: CrowdRenderer,
    pub scenery: SceneryRenderer,
    pub temporal: Temporal,
    pub effects: Effects,
    pub(super) shadows: Shadows,
    pub(super) screen: Screen,
    /// `None` where the settings gave the budgets.
    budget_range: Option<BudgetRange>,
    pub(super) quality: QualitySettings,
    compute_raster: u32,
    receivers: Vec<Block>,
    street: Street,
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
                &pack.catalogue,
                &quality,
                config.uses_draw_count(device),
            )?,
            temporal: Temporal::default(),
            effects: Effects::new(device, &scenery.lines)?,
            shadows: Shadows::new(device, quality.cascades, quality.cascade_side(size[1]))?,
            screen: Screen::new(device, &visibility_grid, quality.occlusion_taps > 0)?,
            budget_range: settings.budgets.is_none().then_some(range),
            quality,
            compute_raster: settings.compute_raster,
            receivers: visibility_grid.receivers(),
            street: visibility_grid.street(),
            floodlights: scenery.floodlights.clone(),
        })
    }

    /// Fits the budgets and the shadow maps to a picture, and makes its targets. The device is idle.
    pub fn resize(&mut self, device: &Device, full_size: [u32; 2]) -> Result<Targets> {
        let size = self.quality.drawn_size(full_size);
        self.effects.forget_targets();
        if let Some(range) = self.budget_range {
            self.crowd.set_budgets(device, range.suggest(size))?;
        }
        let side = self.quality.cascade_side(size[1]);
        if side != self.shadows.side() {
            self.shadows = Shadows::new(device, self.quality.cascades, side)?;
        }
        self.shadows.forget();
        let cascades = if self.quality.crowd_shadows { self.quality.cascades } else { 0 };
        let views = [vec![size], vec![[side; 2]; cascades as usize]].concat();
        self.scenery.bind_camera(self.crowd.reserve(device, &views, self.compute_raster)?)?;
        self.scenery.bind_people(self.crowd.records().0)?;
        self.temporal = Temporal::default();
        self.screen.targets(device, [size, full_size], &self.shadows.maps, &self.scenery.noise)
    }

    /// All input is checked before anything changes, so a refused frame leaves no trace.
    pub fn record(
        &mut self,
        pass: &mut Passes,
        targets: &Targets,
        frame: &Frame,
        in_flight: usize,
        flush: &mut dyn FnMut() -> Result<()>,
    ) -> Result<()> {
        let (commands, triangles) = (pass.commands, pass.triangles);
        self.scenery.check(frame.moving)?;
        let samples = frame.drawn_samples();
        let camera = match frame.has_exact_lens() {
            true => frame.lens.camera_for(frame.camera, samples.start, frame.samples),
            false => frame.camera,
        };
        let frustum = Frustum::new(&camera, targets.picture.size())?;
        let frozen = frame.frozen.map(|camera| Frustum::new(&camera, frustum.size)).transpose()?;
        let sky = Sky::of(frame, self.effects.sky_light());
        let effects = self.effects.wanted(frame, &sky);
        self.make_ready(commands.device, &effects, targets)?;
        let cascades = self.fit_cascades(frame, &frozen.unwrap_or(frustum), &sky);
        let culled_for = frozen
            .map_or(self.temporal.sample(frame, &frustum, samples.start).0, |frustum| {
                frustum.view()
            });
        let crowd_frame = self.crowd_frame(frame, in_flight, culled_for, &cascades, &sky);

        pass.timer.start(commands, frame.statistics);
        let cast_into = if self.quality.crowd_shadows { crowd_frame.cascades } else { &[] };
        let (occluders, same_shadow_maps) = self.shadows.occluders(&crowd_frame);
        self.crowd.begin(
            commands,
            &CrowdFrame { cascades: cast_into, same_shadow_maps, ..crowd_frame },
            &HostDepth::of(&targets.depth, occluders),
            |name| pass.lap(name),
        )?;
        pass.run("cull_scenery", || {
            let error = self.quality.lod_error_scale;
            self.scenery.prepare(
                commands,
                &crowd_frame,
                frame.moving,
                (error, &sky),
                same_shadow_maps,
            );
        });
        pass.run("fold_seats", || self.scenery.fold_seats(commands, self.crowd.records().1));
        self.screen.set_lighting(
            commands,
            sky.uniforms(&frustum, &cascades, &self.floodlights, &self.quality),
        );
        self.effects.begin(commands, frame, &frustum, self.crowd.records().1);
        pass.run("shadows", || self.shadows.draw_scenery(commands, &crowd_frame, &self.scenery));
        for index in samples.clone() {
            if index > samples.start && index.is_multiple_of(SAMPLES_A_SUBMISSION) {
                flush()?;
            }
            let (view, sample) = self.temporal.sample(frame, &frustum, index);
            let counter = triangles.filter(|_| frame.statistics && index + 1 == samples.end);
            let culled_for = if frozen.is_some() { culled_for } else { view };
            self.cull_camera(pass, targets, &culled_for);
            self.draw_surfaces(pass, targets, &culled_for, counter.filter(|_| frozen.is_none()));
            self.draw_decals(pass, targets, &culled_for);
            self.draw_crowd_shadows(pass, targets, cast_into.len());
            if frozen.is_some() {
                commands.render(&[], Some((&targets.depth, 0, Load::Clear)), || {});
                self.draw_surfaces(pass, targets, &view, counter);
                self.draw_decals(pass, targets, &view);
            }
            self.develop(pass, targets, &sample, &effects, &sky);
        }
        if let Some(enlarged) = &targets.enlarged {
            pass.run("enlarge", || commands.stretch(&targets.picture, enlarged));
        }
        if frame.statistics {
            self.crowd.count(commands);
        }
        self.temporal.end_frame(frame, &frustum);
        Ok(())
    }

    pub(super) fn make_ready(
        &mut self,
        device: &Device,
        effects: &[Effect],
        targets: &Targets,
    ) -> Result<()> {
        let shared = self.screen.resources(targets, &self.shadows.maps, &self.scenery.noise);
        let records = [("records", Resource::Buffer(self.crowd.records().0))];
        self.effects.make_ready(device, effects, targets, &[&shared[..], &records].concat())
    }

    /// From a sample's surfaces to the picture. Effects may take the place of either end.
    fn develop(
        &self,
        pass: &mut Passes,
        targets: &Targets,
        sample: &Sample,
        effects: &[Effect],
        sky: &Sky,
    ) {
        let commands = pass.commands;
        targets.finish_surfaces(commands);
        if !matches!(effects, [Effect::GradedLight(_), ..]) {
            pass.run("light", || self.screen.light(commands, targets, sample, sky.lamp_kind));
        }
        let run = |pass: &mut Passes, on_picture: bool| {
            for &effect in effects.iter().filter(|it| it.is_on_the_picture() == on_picture) {
                pass.run(effect.name(), || self.effects.record(commands, effect, targets, sample));
            }
        };
        run(pass, false);
        if !matches!(effects, [.., Effect::Film]) {
            pass.run("resolve", || self.screen.resolve(commands, targets, sample));
        }
        run(pass, true);
    }

    fn fit_cascades(&self, frame: &Frame, frustum: &Frustum, sky: &Sky) -> Cascades {
        let (to_key, side) = (sky.toward_key(frustum, &self.floodlights), self.shadows.side());
        let fit = |more: &[Block]| {
            let receivers = self.receivers.iter().chain(more);
            Cascades::fit(frustum, to_key, receivers, self.quality.cascades, side)
        };
        if !self.receivers.is_empty() {
            return fit(&self.street.receivers(frustum.eye));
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

    pub(super) fn crowd_frame<'a>(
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
            shows_people: frame.shows_people,
            steadies_lods: frame.samples == 1,
            // A visibility buffer cannot be seen from another camera.
            compute_raster: if frame.frozen.is_some() { 0 } else { self.compute_raster },
            occlusion: frame.occlusion,
            shadow_reach: self.quality.shadow_reach(),
            same_shadow_maps: false,
            coarse_shadow_factor: COARSE_SHADOW_FACTOR,
        }
    }
}
