//! An FBX file's camera, by way of `ufbx`.

use glam::DVec2;
use stadium_controller::venue::UpAxis;
use ufbx::{AnimStack, ApertureMode, Camera, Element, Node, Scene};

use super::keys::{Evidence, Key, Keys};
use super::{TrackRequest, TrackSpace, choose, no_track};
use crate::import::error::{Result, damaged, listed};
use crate::import::formats::{Purpose, fbx_affine, fbx_options};

const MILLIMETRES_IN_AN_INCH: f64 = 25.4;

pub fn read(bytes: &[u8], request: &TrackRequest) -> Result<Keys> {
    let options = ufbx::LoadOpts {
        ignore_geometry: true,
        ignore_embedded: true,
        target_camera_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        ..fbx_options(Purpose::Building)
    };
    let file = ufbx::load_memory(bytes, options).map_err(|error| damaged(&error.description))?;
    let cameras = file.nodes.iter().filter_map(|node| Some((&**node, node.camera.as_deref()?)));
    let (node, lens) = choose(
        cameras,
        request,
        |(node, _)| node.element.name.to_string(),
        |(node, lens)| {
            let mut parts = lineage(node).map(|node| &node.element).chain([&lens.element]);
            parts.any(|part| takes_of(&file, part).next().is_some())
        },
    )?;
    if lens.projection_mode != ufbx::ProjectionMode::Perspective {
        return Err(no_track("its camera is orthographic"));
    }
    if node.element.connections_dst.iter().any(|it| &*it.dst_prop == "LookAtProperty") {
        return Err(no_track("its camera aims at a target; bake its motion to a free camera"));
    }

    let carriers = lineage(node).map(|node| Ok((node, take_of(&file, &node.element, node)?)));
    let carriers = carriers.collect::<Result<Vec<_>>>()?;
    let zoom = take_of(&file, &lens.element, node)?;
    let takes = || carriers.iter().filter_map(|(_, take)| *take).chain(zoom);
    let start = takes().map(|take| take.time_begin).reduce(f64::min).unwrap_or(0.0);
    let end = takes().map(|take| take.time_end).fold(start, f64::max);
    let fps = Some(file.settings.frames_per_second).filter(|fps| (0.1..=1000.0).contains(fps));

    let keys = Keys::sample([start, end], fps, request, carriers.len(), |time| {
        let local = |&(node, take): &(&Node, Option<&AnimStack>)| {
            let moved = take.map(|take| node.evaluate_transform(&take.anim, time));
            fbx_affine(&ufbx::transform_to_matrix(&moved.unwrap_or(node.local_transform)))
        };
        let (fov, shift) = lens_at(lens, zoom, time);
        Key::of(carriers.iter().map(local), fov as f32, shift.as_vec2())
    })?;
    let is_z_up = file.settings.axes.up == ufbx::CoordinateAxis::PositiveZ;
    let up = if is_z_up { UpAxis::Z } else { UpAxis::Y };
    Ok(Keys {
        aspect: Some((lens.field_of_view_tan.x / lens.field_of_view_tan.y) as f32),
        space: TrackSpace { metres: file.settings.unit_meters, up },
        evidence: Evidence::Stated,
        ..keys
    })
}

fn lineage(node: &Node) -> impl Iterator<Item = &Node> {
    std::iter::successors(Some(node), |node| node.parent.as_deref())
}

fn takes_of<'a>(file: &'a Scene, part: &'a Element) -> impl Iterator<Item = &'a AnimStack> {
    file.anim_stacks.iter().map(|take| &**take).filter(|take| {
        let mut keyed = take.layers.iter().flat_map(|layer| layer.anim_props.iter());
        keyed.any(|it| it.element.element_id == part.element_id)
    })
}

/// The take that animates a part of this node. By default, Blender writes one for every pair of an
/// object and an action, and names an object's own action after it.
fn take_of<'a>(file: &'a Scene, part: &'a Element, node: &Node) -> Result<Option<&'a AnimStack>> {
    let (takes, name) = (Vec::from_iter(takes_of(file, part)), &*node.element.name);
    let own = takes.iter().find(|take| *take.element.name == format!("{name}|{name}Action"));
    match (&takes[..], own) {
        ([], _) => Ok(None),
        ([only], _) | (_, Some(only)) => Ok(Some(only)),
        _ => Err(no_track(format!(
            "several takes move '{name}' ({}); export only one, in Blender without All Actions",
            listed(takes.iter().map(|take| &*take.element.name))
        ))),
    }
}

/// The vertical field of view and the shift. `ufbx` has fitted the film to the picture, for the lens at rest.
fn lens_at(lens: &Camera, take: Option<&AnimStack>, time: f64) -> (f64, DVec2) {
    let at_rest = |name| lens.element.props.find_prop(name).map_or(0.0, |it| it.value_vec4.x);
    let now = |name| {
        let keyed = take.map(|take| ufbx::evaluate_prop(&take.anim, &lens.element, name, time));
        keyed.map_or_else(|| at_rest(name), |it| it.value_vec4.x)
    };
    let widening =
        |name| (now(name).to_radians() / 2.0).tan() / (at_rest(name).to_radians() / 2.0).tan();
    let growth = match lens.aperture_mode {
        ApertureMode::FocalLength => at_rest("FocalLength") / now("FocalLength"),
        ApertureMode::HorizontalAndVertical => widening("FieldOfViewY"),
        _ => widening("FieldOfView"),
    };
    let inches = DVec2::new(now("FilmOffsetX"), -now("FilmOffsetY"));
    let shift = match inches {
        DVec2::ZERO => DVec2::ZERO,
        _ => inches * MILLIMETRES_IN_AN_INCH / now("FocalLength"),
    };
    (2.0 * (lens.field_of_view_tan.y * growth).atan(), shift)
}
