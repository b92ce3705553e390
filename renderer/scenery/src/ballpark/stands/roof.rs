//! A cantilevered roof over the back rows of the top deck.

use glam::Vec3;
use stadium_controller::venue::{Passage, PassageKind, Venue};

use crate::ballpark::builder::{Builder, up};
use crate::ballpark::materials::Finish;

/// The share of an aisle that it covers. More would hide the crowd from the air.
const COVER: f32 = 0.42;
const REAR_HEIGHT: f32 = 4.2;
const FRONT_HEIGHT: f32 = 5.6;
const TRUSS_HEIGHT: f32 = 2.6;
/// Aisles further apart than this belong to different stands.
const LONGEST_SPAN: f32 = 30.0;

/// The steel over one aisle.
#[derive(Clone, Copy)]
struct Rib {
    foot: Vec3,
    rear: Vec3,
    front: Vec3,
}

impl Rib {
    fn over(aisle: &Passage) -> Self {
        let [a, b] = aisle.ends;
        let (bottom, top) = if a.y < b.y { (a, b) } else { (b, a) };
        let run = (bottom - top).with_y(0.0);
        let foot = top - run.normalize_or_zero() * 0.4;
        Self { foot, rear: foot + up(REAR_HEIGHT), front: top + run * COVER + up(FRONT_HEIGHT) }
    }
}

pub fn build(builder: &mut Builder, venue: &Venue, middle: Vec3) {
    let aisles =
        venue.passages.iter().filter(|way| way.kind == PassageKind::Aisle && way.level > 0);
    let mut ribs: Vec<Rib> = aisles.map(Rib::over).collect();
    let highest = ribs.iter().map(|rib| rib.foot.y).fold(0.0, f32::max);
    ribs.retain(|rib| rib.foot.y > highest - 0.5);
    let bearing = |rib: &Rib| (rib.foot.x - middle.x).atan2(rib.foot.z - middle.z);
    ribs.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));

    for (&rib, &next) in ribs.iter().zip(ribs.iter().cycle().skip(1)) {
        truss(builder, rib);
        if rib.foot.distance(next.foot) < LONGEST_SPAN {
            builder.sheet(Finish::Roof, &[rib.rear, rib.front, next.front, next.rear]);
            builder.wall(
                Finish::Steel,
                [rib.front, next.front].map(|end| end + up(0.3)),
                0.25,
                0.9,
            );
            builder.wall(Finish::Steel, [rib.rear, next.rear].map(|end| end + up(0.2)), 0.25, 0.7);
        }
    }
}

fn truss(builder: &mut Builder, Rib { foot, rear, front }: Rib) {
    let peak = rear + up(TRUSS_HEIGHT);
    builder.tube(Finish::Steel, [foot - up(8.0), peak], 0.24, 6);
    builder.wall(Finish::Steel, [rear, front].map(|end| end + up(0.1)), 0.25, 0.5);
    builder.tube(Finish::Steel, [peak, rear.lerp(front, 0.8)], 0.09, 4);
    builder.tube(Finish::Steel, [foot + up(2.4), rear.lerp(front, 0.3)], 0.1, 4);
}
