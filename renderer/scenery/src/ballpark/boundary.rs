//! The wall around the field, with its signs, the batter's eye, the dugouts and the backstop.

use glam::{Affine3A, Vec3, vec3};

use super::builder::{Builder, facing, outward, up};
use super::materials::Finish;
use super::signs::Sign;
use super::stands::{FRONT_PARAPET, FloorPlan};
use crate::ground::Orientation;

/// The wall's height where no seats lie behind it.
const FENCE: f32 = 2.6;
/// The same round a pitch, and the longest of its boards.
const HOARDING: f32 = 1.1;
const HOARDING_LENGTH: f32 = 7.0;
const THICKNESS: f32 = 0.3;
const BATTERS_EYE_HEIGHT: f32 = 9.0;
const BATTERS_EYE_HALF_WIDTH: f32 = 13.0;
const NET_HEIGHT: f32 = 8.0;
/// The backstop covers the wall within this distance of home plate.
const NET_REACH: f32 = 21.0;
/// The bearings from home plate at which the wall shows its distance.
const MARKED_DEGREES: [f32; 3] = [40.0, 11.0, 26.0];

/// One straight piece of the wall. Its ends run so that its +Z faces the field.
struct Panel {
    ends: [Vec3; 2],
    /// Its middle: metres to the left of home plate, and toward centre field.
    left: f32,
    ahead: f32,
    /// The height of the floor behind it, if there is one.
    floor: Option<f32>,
}

impl Panel {
    fn distance(&self) -> f32 {
        self.left.hypot(self.ahead)
    }

    fn degrees(&self) -> f32 {
        self.left.abs().atan2(self.ahead).to_degrees()
    }

    fn height(&self, diamond: bool) -> f32 {
        self.floor
            .map_or(if diamond { FENCE } else { HOARDING }, |floor| floor + FRONT_PARAPET + 0.02)
    }
}

/// What the rest of the park must know of the wall.
pub struct Boundary {
    /// The distances that its three kinds of marker must show.
    pub feet: [u32; 3],
    /// Along third base, then along first.
    pub dugouts: [Option<Dugout>; 2],
}

/// The rail of a dugout.
#[derive(Clone, Copy)]
pub struct Dugout {
    /// Its origin is on the ground under the middle of the rail, and +Z faces the field.
    pub space: Affine3A,
    pub half_length: f32,
}

impl Dugout {
    pub const RAIL_HEIGHT: f32 = 0.7;
    /// From the wall to the rail.
    const DEPTH: f32 = 2.8;

    fn of(panel: &Panel) -> Self {
        let ([a, b], out) = (panel.ends, outward(panel.ends));
        let space = facing(a.midpoint(b) + out * Self::DEPTH, out);
        Self { space, half_length: (a.distance(b) / 2.0 - 1.5).max(0.0) }
    }
}

pub fn build(
    builder: &mut Builder,
    plan: &FloorPlan,
    orientation: &Orientation,
    diamond: bool,
) -> Boundary {
    let panels = panels(plan, orientation, if diamond { f32::MAX } else { HOARDING_LENGTH });
    // The panel on each side of the field for which `miss` is least.
    let pair = |miss: &dyn Fn(&Panel) -> f32| {
        [1.0, -1.0].map(|side| {
            let sided =
                (0..panels.len()).filter(|&index| diamond && panels[index].left * side > 0.0);
            sided.min_by(|&a, &b| miss(&panels[a]).total_cmp(&miss(&panels[b])))
        })
    };
    let markers = MARKED_DEGREES.map(|degrees| pair(&|panel| (panel.degrees() - degrees).abs()));
    let dugouts = pair(&|panel| (panel.ahead - 6.0).abs());

    for (index, panel) in panels.iter().enumerate() {
        let marker = markers.iter().position(|pair| pair.contains(&Some(index)));
        let in_play = diamond && panel.degrees() < 46.0;
        builder.along(panel.ends, |wall, half| {
            let height = panel.height(diamond);
            if in_play && panel.floor.is_none() && panel.left.abs() < BATTERS_EYE_HALF_WIDTH {
                wall.block(
                    Finish::Padding,
                    vec3(-half, 0.0, -1.5),
                    vec3(half, BATTERS_EYE_HEIGHT, -1.0),
                );
            }
            let reach = half + 0.02;
            wall.block(Finish::Padding, vec3(-reach, -0.1, 0.0), vec3(reach, height, THICKNESS));
            if in_play {
                let cap = vec3(reach, height + 0.02, THICKNESS + 0.02);
                wall.block(Finish::Yellow, vec3(-reach, height - 0.1, -0.02), cap);
            }
            if dugouts.contains(&Some(index)) {
                dugout(wall, half, height, Dugout::of(panel).half_length);
            } else if !in_play || panel.left.abs() > BATTERS_EYE_HALF_WIDTH {
                signs(wall, half, height, marker.map(Sign::distance), index);
            }
            if diamond && panel.distance() < NET_REACH && panel.ahead < -8.0 {
                backstop(wall, half, height);
            }
        });
    }
    let feet = |index: usize| (panels[index].distance() / 0.3048) as u32;
    Boundary {
        feet: markers.map(|[left, _]| left.map_or(0, feet)),
        dugouts: dugouts.map(|index| index.map(|index| Dugout::of(&panels[index]))),
    }
}

fn panels(plan: &FloorPlan, orientation: &Orientation, longest: f32) -> Vec<Panel> {
    let floor_at = |point: Vec3| plan.above(point - up(0.1)).map(|(_, rise)| rise - 0.1);
    let edges = plan.field.iter().flat_map(|field| field.edges()).flat_map(|[a, b]| {
        let count = (a.distance(b) / longest).ceil().max(1.0);
        (0..count as u32).map(move |piece| [piece, piece + 1].map(|i| a.lerp(b, i as f32 / count)))
    });
    let panels = edges.filter_map(|[a, b]| {
        let (middle, behind) = (a.midpoint(b), outward([a, b]) * 0.45);
        let offset = middle - orientation.home;
        let (left, ahead) =
            (offset.dot(Vec3::Y.cross(orientation.ahead)), offset.dot(orientation.ahead));
        // Where a floor lies on both sides, its own parapet is the wall.
        // An aisle's first step may lie behind the middle, and the wall follows the rows.
        let floors = [0.2, 0.8].into_iter().filter_map(|share| floor_at(a.lerp(b, share) + behind));
        let floor = floor_at(middle + behind).map(|floor| floors.fold(floor, f32::max));
        let panel = Panel { ends: [b, a], left, ahead, floor };
        floor_at(middle - behind).is_none().then_some(panel)
    });
    panels.collect()
}

fn signs(wall: &mut Builder, half: f32, height: f32, marker: Option<Sign>, index: usize) {
    let tall = (height * 0.62).min(2.0);
    let count = (2.0 * half / (tall * Sign::ASPECT + 0.4)) as usize;
    for place in 0..count {
        let x = ((place as f32 + 0.5) / count as f32 * 2.0 - 1.0) * half;
        let sign = marker.filter(|_| place == 0).unwrap_or(Sign::advert(index * 3 + place));
        wall.sign(Finish::Sign, sign, vec3(x, height * 0.52, THICKNESS + 0.02), tall);
    }
}

fn dugout(wall: &mut Builder, half: f32, height: f32, half_rail: f32) {
    const ROOF: f32 = 1.8;
    let half = half - 0.3;
    wall.block(Finish::Black, vec3(-half, -0.1, THICKNESS), vec3(half, 0.01, Dugout::DEPTH));
    wall.block(
        Finish::Black,
        vec3(-half, 0.0, THICKNESS),
        vec3(half, height - 0.2, THICKNESS + 0.02),
    );
    wall.block(Finish::Timber, vec3(-half, 0.25, THICKNESS), vec3(half, 0.33, 0.9));
    wall.block(
        Finish::Fascia,
        vec3(-half - 0.2, height - 0.2, 0.1),
        vec3(half + 0.2, height + 0.04, ROOF),
    );
    for side in [-1.0, 1.0] {
        let end = vec3(side * (half + 0.15), height - 0.2, ROOF - 0.1);
        wall.block(Finish::Padding, vec3(side * half, -0.1, THICKNESS), end);
    }
    let rail = [-half_rail, half_rail].map(|x| vec3(x, Dugout::RAIL_HEIGHT, Dugout::DEPTH));
    wall.tube(Finish::Padding, rail, 0.05, 8);
    wall.wall(Finish::Padding, rail.map(|end| end - up(0.3)), 0.06, Dugout::RAIL_HEIGHT);
    let posts = half_rail.ceil().max(1.0);
    for top in (0..=posts as u32).map(|post| rail[0].lerp(rail[1], post as f32 / posts)) {
        wall.tube(Finish::Padding, [top.with_y(0.0), top], 0.045, 6);
    }
}

/// Only the net's cables: from any seat the mesh itself is finer than a pixel.
fn backstop(wall: &mut Builder, half: f32, height: f32) {
    let ends = [-half, half].map(|x| vec3(x, NET_HEIGHT, THICKNESS / 2.0));
    wall.cord(Finish::BlackLine, ends, 0.012);
    for top in ends {
        wall.cord(Finish::BlackLine, [top.with_y(height), top], 0.012);
    }
}
