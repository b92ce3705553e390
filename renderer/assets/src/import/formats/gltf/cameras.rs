//! A camera, the nodes that carry it, and a zoom by `KHR_animation_pointer`.

use glam::{Affine3A, Quat, Vec2};
use gltf::json::animation::{Animation, Channel, Interpolation, Property};
use gltf::json::validation::Checked::Valid;

use super::takes::Curve;
use super::{Document, parts_of};
use crate::import::cameras::{Key, Keys, TrackRequest, choose, no_track, rate_of};
use crate::import::error::{Result, damaged};
use crate::import::files::Folder;
use crate::import::formats::Purpose;

pub fn read(bytes: &[u8], folder: &Folder, request: &TrackRequest) -> Result<Keys> {
    // The camera may be in the file of the venue's model, which has that many nodes.
    let document = Document::parse(bytes, folder, Purpose::Building)?;
    let (root, tree) = (&document.root, document.tree(Purpose::Building)?);
    let lens_of = |node: usize| root.nodes[node].camera;
    let concerns = |channel: &Channel, lineage: &[usize]| match channel.target.path {
        Valid(_) => lineage.contains(&channel.target.node.value()),
        _ => lens_of(lineage[0]).is_some_and(|lens| is_zoom(channel, lens.value())),
    };
    let channels = || root.animations.iter().flat_map(|animation| &animation.channels);
    let cameras = (0..root.nodes.len()).filter(|&node| lens_of(node).is_some());
    let node = choose(
        cameras,
        request,
        |node| tree.name(node).to_owned(),
        |node| {
            let lineage = Vec::from_iter(tree.lineage(node));
            channels().any(|channel| concerns(channel, &lineage))
        },
    )?;
    let lineage = Vec::from_iter(tree.lineage(node));
    let lens = lens_of(node).map(|lens| document.get(lens)).transpose()?;
    let lens = lens.and_then(|lens| lens.perspective.as_ref());
    let lens = lens.ok_or_else(|| no_track("its camera is orthographic"))?;

    // Blender gives the camera, its parent and its lens an animation each, so all play together.
    let (mut curves, mut zoom) = (Vec::<Curve>::new(), None);
    for animation in &root.animations {
        let own = animation.channels.iter().filter(|channel| concerns(channel, &lineage));
        let animation = Animation { channels: own.cloned().collect(), ..animation.clone() };
        for curve in document.curves(&animation, animation.name.as_deref().unwrap_or_default())? {
            if curves.iter().any(|it| (it.node, it.property) == (curve.node, curve.property)) {
                let name = tree.name(curve.node);
                return Err(no_track(format!("several animations move '{name}'; export only one")));
            }
            curves.push(curve);
        }
        if let Some(channel) =
            animation.channels.iter().find(|it| !matches!(it.target.path, Valid(_)))
        {
            zoom = Some(document.zoom(&animation, channel)?);
        }
    }
    let mut times = Vec::from_iter(curves.iter().chain(&zoom).flat_map(|it| &it.times).copied());
    times.sort_by(f32::total_cmp);
    let span = [times.first(), times.last()].map(|time| time.map_or(0.0, |&time| time.into()));

    let local = |node: usize, time: f32| {
        let own = |property| curves.iter().find(|it| (it.node, it.property) == (node, property));
        let keyed = [Property::Scale, Property::Rotation, Property::Translation].map(own);
        if keyed.iter().all(Option::is_none) {
            return tree.nodes[node].local;
        }
        let [scale, rotation, translation] = keyed.map(|it| it.map(|curve| curve.at(time)));
        let rest = parts_of(&root.nodes[node]);
        Affine3A::from_scale_rotation_translation(
            scale.map_or(rest.0, |it| it.truncate()),
            rotation.map_or(rest.1, |it| Quat::from_vec4(it).normalize()),
            translation.map_or(rest.2, |it| it.truncate()),
        )
    };
    let keys = Keys::sample(span, rate_of(&times), request, lineage.len(), |time| {
        let time = time as f32;
        let locals = lineage.iter().map(|&node| local(node, time));
        Key::of(locals, zoom.as_ref().map_or(lens.yfov, |zoom| zoom.at(time).x), Vec2::ZERO)
    })?;
    Ok(Keys { aspect: lens.aspect_ratio, ..keys })
}

/// `schema` has put its pointer in its extras.
fn is_zoom(channel: &Channel, lens: usize) -> bool {
    let pointer = channel.target.extras.as_ref().map(|extras| extras.get().trim_matches('"'));
    pointer == Some(&format!("/cameras/{lens}/perspective/yfov"))
}

impl Document<'_> {
    fn zoom(&self, animation: &Animation, channel: &Channel) -> Result<Curve> {
        let wrong = || damaged("the keys of its camera's field of view do not match their times");
        let sampler = animation.samplers.get(channel.sampler.value()).ok_or_else(wrong)?;
        let Valid(interpolation) = sampler.interpolation else { return Err(wrong()) };
        let (times, values) =
            (self.numbers(sampler.input, 1)?.values, self.numbers(sampler.output, 1)?);
        let rows = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        if times.is_empty() || !times.is_sorted() || values.count() < rows * times.len() {
            return Err(wrong());
        }
        // It is a plain number, as a scale is.
        Ok(Curve { node: 0, property: Property::Scale, interpolation, times, values })
    }
}
