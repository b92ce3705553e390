//! The passes that cull and draw geometry for one sample.

use super::record::Scene;
use crate::crowd::View;
use crate::picture::Targets;
use crate::vulkan::{Commands, ImageState, Load, PassTimer, TriangleCounter};

impl Scene {
    /// The scenery's large triangles hide the crowd, and then both hide the rest of the scenery.
    pub(super) fn cull_camera(&self, pass: &mut Passes, targets: &Targets, view: &View) {
        let commands = pass.commands;
        let draw_depth = |load, draw: &dyn Fn()| {
            commands.render(&[], Some((&targets.depth, 0, load)), draw);
            commands.transition(&[(&targets.depth, ImageState::Sampled)]);
        };
        pass.run("cull_scenery", || self.scenery.cull_occluders(commands, view));
        pass.run("occluders", || {
            draw_depth(Load::Clear, &|| self.scenery.draw_occluders(commands, view))
        });
        self.crowd.cull_early(commands, view, |name| pass.lap(name));
        if self.quality.prepass {
            pass.run("prepass", || draw_depth(Load::Keep, &|| self.crowd.draw_occluders(commands)));
        }
        self.crowd.rasterise_late(commands, |name| pass.lap(name));
        let culling = self.crowd.camera_culling();
        pass.run("cull_scenery", || self.scenery.cull_camera(commands, view, culling));
        self.crowd.shade(commands, |name| pass.lap(name));
        pass.run("shade_scenery", || self.scenery.shade(commands, view, culling));
    }

    pub(super) fn draw_surfaces(
        &self,
        pass: &mut Passes,
        targets: &Targets,
        view: &View,
        counter: Option<&TriangleCounter>,
    ) {
        let (commands, depth) = (pass.commands, Some((&targets.depth, 0, Load::Keep)));
        let render = |load, draw: &dyn Fn()| {
            commands.render(&targets.surfaces.each_ref().map(|image| (image, load)), depth, draw)
        };
        let scenery = || self.scenery.draw_base(commands, view);
        let crowd = || self.crowd.draw_base_counted(commands, view, counter);
        counter.inspect(|counter| counter.reset(commands));
        // The crowd's depth comes first, since it hides much of the scenery from shading.
        if self.quality.prepass {
            pass.run("prepass", || {
                commands.render(&[], depth, || self.crowd.draw_depth(commands, view))
            });
            pass.run("scenery", || render(Load::Clear, &scenery));
            pass.run("base", || render(Load::Keep, &crowd));
        } else {
            pass.run("base", || render(Load::Clear, &crowd));
            pass.run("scenery", || render(Load::Keep, &scenery));
        }
    }

    pub(super) fn draw_decals(&self, pass: &mut Passes, targets: &Targets, view: &View) {
        if self.crowd.has_decals() {
            let (commands, depth) = (pass.commands, Some((&targets.depth, 0, Load::Keep)));
            let colors = targets.surfaces.each_ref().map(|image| (image, Load::Keep));
            let draw = || self.crowd.draw_decals(commands, view);
            pass.run("decals", || commands.render(&colors, depth, draw));
        }
    }

    pub(super) fn draw_crowd_shadows(&self, pass: &mut Passes, targets: &Targets, cascades: usize) {
        let (commands, maps) = (pass.commands, &self.shadows.maps);
        commands.transition(&[(&targets.depth, ImageState::Sampled), (maps, ImageState::Sampled)]);
        self.crowd.cull_shadows(commands, |name| pass.lap(name));
        pass.run("crowd_shadows", || {
            for cascade in 0..cascades {
                let draw = || self.crowd.draw_shadow(commands, cascade);
                commands.render(&[], Some((maps, cascade, Load::Keep)), draw);
            }
            commands.transition(&[(maps, ImageState::Sampled)]);
        });
    }
}

/// Records passes under their names, and times them.
pub struct Passes<'a> {
    pub commands: &'a Commands<'a>,
    pub timer: &'a mut PassTimer,
    pub triangles: Option<&'a TriangleCounter>,
}

impl Passes<'_> {
    pub fn run(&mut self, name: &'static str, record: impl FnOnce()) {
        self.commands.labelled(name, record);
        self.lap(name);
    }

    pub fn lap(&mut self, name: &'static str) {
        self.timer.lap(self.commands, name);
    }
}
