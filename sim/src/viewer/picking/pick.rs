//! What is under the cursor. The scenery is cast against on the device and the people are skinned
//! on a worker, so a click holds up no frame.

use std::sync::Arc;

use anyhow::Result;
use glam::{Quat, Vec2, Vec3};
use stadium_assets::decals::{Pending, world_bones};
use stadium_assets::pack::{Pack, SkinVertex};
use stadium_controller::{Frame, Record};
use stadium_renderer::Camera;
use stadium_renderer::raycast::{Casts, Hit, Segment};

/// The camera's near plane, and beyond anything that is built.
const DEPTHS: [f32; 2] = [Camera::NEAR, 5000.0];

/// The ray through a place in the picture, which runs from -1 to 1 with +Y up.
pub fn ray(camera: &Camera, aspect: f32, place: Vec2) -> Segment {
    let ([right, down, ahead], across) = (camera.axes(), place * camera.half_extent(aspect));
    let way = ahead + right * across.x - down * across.y;
    Segment { start: camera.eye + way * DEPTHS[0], end: camera.eye + way * DEPTHS[1] }
}

/// The first thing on a ray.
#[derive(Clone, Copy)]
pub struct PickHit {
    pub point: Vec3,
    pub normal: Vec3,
    /// As they were at the click. None on the scenery.
    pub person: Option<Record>,
    share: f32,
}

impl From<Hit> for PickHit {
    fn from(Hit { point, normal, share, .. }: Hit) -> Self {
        Self { point, normal, person: None, share }
    }
}

/// A click whose answer is on its way.
pub struct PendingPick {
    pub ray: Segment,
    scenery: Casts,
    people: Pending<Option<PickHit>>,
}

impl PendingPick {
    /// `scenery` is the cast of `ray` alone.
    pub fn start(ray: Segment, scenery: Casts, pack: &Arc<Pack>, frame: Frame) -> Self {
        let near = frame.people().filter_map(|it| Some((entry(pack, it, ray)?, *it)));
        let (near, pack) = (near.collect(), Arc::clone(pack));
        Self { ray, scenery, people: Pending::start(move || first_person(&pack, near, ray)) }
    }

    /// None until both have answered. Then what was met, if anything.
    pub fn poll(&mut self) -> Result<Option<Option<PickHit>>> {
        let Some(hits) = self.scenery.poll()? else { return Ok(None) };
        let nearest = |person: Option<PickHit>| {
            let both = person.into_iter().chain(hits[0].map(PickHit::from));
            both.min_by(|a, b| a.share.total_cmp(&b.share))
        };
        Ok(self.people.poll().map(nearest))
    }
}

/// The share of the line at which it enters the sphere round a person, if it does.
fn entry(pack: &Pack, record: &Record, ray: Segment) -> Option<f32> {
    let (model, (way, length)) =
        (&pack.models[record.model.index()], (ray.end - ray.start).normalize_and_length());
    let centre = record.position + Quat::from_rotation_y(record.yaw_radians()) * model.centre;
    let along = (centre - ray.start).dot(way);
    (along > -model.radius && centre.distance(ray.start + way * along) < model.radius)
        .then_some((along - model.radius) / length)
}

fn first_person(pack: &Pack, mut near: Vec<(f32, Record)>, ray: Segment) -> Option<PickHit> {
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut first: Option<PickHit> = None;
    for (entry, record) in near {
        if first.is_some_and(|hit| hit.share < entry) {
            break;
        }
        let both = first.into_iter().chain(on_person(pack, record, ray));
        first = both.min_by(|a, b| a.share.total_cmp(&b.share));
    }
    first
}

/// On their finest LOD, with the props that they show.
fn on_person(pack: &Pack, record: Record, ray: Segment) -> Option<PickHit> {
    let (bones, lod) = (world_bones(pack, &record).ok()?, &pack.lods_of(record.model)[0]);
    let skin = |vertex: &SkinVertex| -> Vec3 {
        let weights = vertex.bones.into_iter().zip(vertex.weights);
        let carried = |(bone, weight): (u8, u8)| {
            let place = bones[usize::from(bone)].transform_point3(vertex.rest_position());
            place * (f32::from(weight) / 255.0)
        };
        weights.map(carried).sum()
    };
    let first = lod.first_vertex as usize;
    let posed: Vec<_> = pack.skin[first..][..lod.vertices as usize].iter().map(skin).collect();
    let is_shown = |rows: &[usize; 3]| (record.props.0 | 1) >> pack.skin[rows[0]].object & 1 == 1;
    let shown = pack.corners_of(lod).filter(is_shown);
    let triangles: Vec<_> = shown.map(|rows| rows.map(|row| posed[row - first])).collect();

    let (share, row) = ray.first_crossing(triangles.iter().copied())?;
    let ([a, b, c], way) = (triangles[row], ray.end - ray.start);
    let normal = (b - a).cross(c - a).normalize_or_zero();
    let normal = if normal.dot(way) > 0.0 { -normal } else { normal };
    Some(PickHit { point: ray.start + way * share, normal, person: Some(record), share })
}

#[cfg(test)]
mod tests {
    use glam::vec3;
    use stadium_assets::bake::{self, Selection};
    use stadium_controller::SpectatorId;

    use super::*;

    #[test]
    fn a_click_finds_the_nearest_body_and_passes_through_the_gap_beside_it() {
        let selection = Selection::models(&["fan_m01"]);
        let pack = bake::builtin(&selection, &|_| {}).unwrap();
        let body = [pack.catalogue.motion("stand_idle").unwrap(); 2];
        let people =
            [(0, vec3(0.0, 0.0, 0.0)), (1, vec3(0.0, 0.0, 1.0)), (2, vec3(0.6, 0.0, -1.0))].map(
                |(id, position)| Record {
                    id: SpectatorId(id),
                    position,
                    body,
                    ..Record::default()
                },
            );
        let camera = Camera::new(vec3(0.0, 1.2, 20.0), vec3(0.0, 1.2, 0.0), 0.2);
        let under = |point: Vec3| {
            let place = camera.view_projection(1.5).project_point3(point).truncate();
            let ray = ray(&camera, 1.5, place.with_y(-place.y));
            let near = people.iter().filter_map(|it| Some((entry(&pack, it, ray)?, *it)));
            Some(first_person(&pack, near.collect(), ray)?.person?.id.0)
        };
        assert_eq!(under(vec3(0.0, 1.2, 0.0)), Some(1));
        assert_eq!(under(vec3(0.6, 1.2, -1.0)), Some(2));
        assert_eq!(under(vec3(-0.6, 1.2, 0.0)), None);
    }
}
