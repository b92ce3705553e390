//! The land, streets, trees and skyline around the park.
//!
//! All of it is instanced, which keeps it out of the bounds of the fixed mesh.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::hash::{DefaultHasher, Hash, Hasher};

use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

use super::add_shape;
use super::builder::{Builder, facing, up};
use super::materials::Finish;
use super::stands::FloorPlan;
use crate::ground::Orientation;
use crate::{Instance, Scenery, ShapeId};

const HORIZON: f32 = 6000.0;
const PLAZA_WIDTH: f32 = 22.0;
const BLOCK_PITCH: f32 = 74.0;
const BLOCK_HALF: f32 = 30.0;
/// How many blocks deep the city is, beyond the plaza.
const BLOCKS_DEEP: f32 = 6.0;
const STOREY: f32 = 3.7;
const TREE_SPACING: f32 = 13.0;
const BED_RADIUS: f32 = 7.0;
const BED_SPACING: f32 = 22.0;
const BED_RINGS: u32 = 4;
const STREET_LEVEL: f32 = -0.25;
const PLAZA_LEVEL: f32 = -0.04;

/// Half the width and half the depth of each finish of building, and its storeys. Lowest first.
const BUILDINGS: [(Vec2, u32); 7] = [
    (vec2(13.0, 12.0), 3),
    (vec2(12.0, 13.0), 5),
    (vec2(13.0, 11.0), 7),
    (vec2(12.0, 12.0), 11),
    (vec2(13.0, 11.0), 18),
    (vec2(12.0, 12.0), 27),
    (vec2(13.0, 13.0), 38),
];
const WALL_TINTS: [[u8; 3]; 6] = [
    [196, 188, 174],
    [150, 100, 82],
    [170, 176, 184],
    [210, 206, 198],
    [122, 136, 152],
    [176, 150, 122],
];
const LEAF_TINTS: [[u8; 3]; 3] = [[62, 98, 44], [80, 112, 48], [52, 86, 50]];
/// The middle and the radius of each clump of a tree's crown.
const CROWN: [(Vec3, f32); 5] = [
    (vec3(0.0, 7.2, 0.0), 2.6),
    (vec3(1.9, 5.6, 0.4), 2.1),
    (vec3(-1.5, 5.4, 1.3), 2.0),
    (vec3(-0.9, 5.8, -1.7), 2.2),
    (vec3(0.6, 5.0, 1.9), 1.6),
];

/// A number from 0 to 1 that depends on `key` alone.
fn chance(key: impl Hash) -> f32 {
    let mut hasher = DefaultHasher::new();
    key.hash(&mut hasher);
    (hasher.finish() >> 40) as f32 / (1 << 24) as f32
}

fn pick<T: Copy>(choices: &[T], key: impl Hash) -> T {
    choices[(chance(key) * choices.len() as f32) as usize]
}

struct City<'a> {
    scenery: &'a mut Scenery,
    tree: ShapeId,
    block: ShapeId,
    green: ShapeId,
    bed: ShapeId,
    buildings: [ShapeId; BUILDINGS.len()],
}

/// Surrounds the park. The towers gather beyond centre field, and nothing is planted in a hall.
pub fn build(scenery: &mut Scenery, plan: &FloorPlan, orientation: &Orientation, is_indoors: bool) {
    let &Orientation { middle, radius, ahead: downtown, .. } = orientation;
    let plaza = radius + PLAZA_WIDTH;
    let limit = plaza + BLOCKS_DEEP * BLOCK_PITCH;
    let ground = add_shape(scenery, &[(&|builder| ground(builder, plaza, limit), 0.0)]);
    scenery.instances.push(Instance::new(ground, middle, Quat::IDENTITY));

    let mut city = City {
        tree: add_shape(scenery, &[(&|b| tree(b, 8), 0.0), (&|b| tree(b, 4), 0.6)]),
        block: add_shape(scenery, &[(&|builder| block(builder, Finish::Paving), 0.0)]),
        green: add_shape(scenery, &[(&|builder| block(builder, Finish::Lawn), 0.0)]),
        bed: add_shape(scenery, &[(&bed, 0.0)]),
        buildings: BUILDINGS.map(|finish| add_shape(scenery, &[(&|b| building(b, finish), 0.0)])),
        scenery,
    };
    city.landscape(plan, middle, plaza, if is_indoors { 0 } else { BED_RINGS });

    let streets = facing(middle, Quat::from_rotation_y(0.5) * downtown);
    let reach = (limit / BLOCK_PITCH) as i32;
    for cell in (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |z| (x, z))) {
        let offset = vec3(cell.0 as f32, 0.0, cell.1 as f32) * BLOCK_PITCH;
        let depth = (offset.length() - plaza) / (limit - plaza);
        if depth < 1.0 && offset.length() + BLOCK_HALF * 1.5 > plaza {
            let bearing = streets.transform_vector3(offset).normalize_or_zero().dot(downtown);
            let height = (depth * 2.2 - 0.6).clamp(0.0, 1.0) * (0.35 + 0.65 * bearing.max(0.0));
            city.fill(streets, offset, plaza, height, cell);
        }
    }
}

/// The plaza, and grass from there to the horizon.
pub fn plain(scenery: &mut Scenery, orientation: &Orientation) {
    let plaza = orientation.radius + PLAZA_WIDTH;
    let rings = |builder: &mut Builder| {
        for (finish, [inner, outer]) in
            [(Finish::Paving, [0.0, plaza]), (Finish::Land, [plaza, HORIZON])]
        {
            builder.lathe(finish, &[(PLAZA_LEVEL, outer), (PLAZA_LEVEL, inner)], Vec2::ONE, 96);
        }
    };
    let ground = add_shape(scenery, &[(&rings, 0.0)]);
    scenery.instances.push(Instance::new(ground, orientation.middle, Quat::IDENTITY));
}

impl City<'_> {
    /// A ring of trees round the plaza, and rings of round beds wherever the park leaves room.
    fn landscape(&mut self, plan: &FloorPlan, middle: Vec3, plaza: f32, rings: u32) {
        let ring = |radius: f32, spacing: f32| {
            let count = (TAU * radius / spacing) as u32;
            let turn = move |index| Quat::from_rotation_y(index as f32 / count as f32 * TAU);
            (0..count).map(move |index| turn(index) * Vec3::Z * radius)
        };
        for (index, offset) in ring(plaza - 6.0, TREE_SPACING).enumerate() {
            self.plant(middle + offset, index);
        }
        let is_free =
            |point: Vec3| plan.through(point).next().is_none() && !plan.is_over_field(point);
        let radii = (1..=rings).map(|ring| plaza - ring as f32 * BED_SPACING);
        for (index, offset) in radii.flat_map(|radius| ring(radius, BED_SPACING)).enumerate() {
            let position = middle + offset;
            if is_free(position) && ring(BED_RADIUS + 5.0, 2.5).all(|rim| is_free(position + rim)) {
                self.scenery.instances.push(Instance::new(self.bed, position, Quat::IDENTITY));
                self.plant(position, index);
            }
        }
    }

    /// A block: buildings, taller as `height` nears 1, or a green where the plaza comes too near.
    fn fill(&mut self, streets: Affine3A, offset: Vec3, plaza: f32, height: f32, cell: (i32, i32)) {
        let rotation = Quat::from_mat3a(&streets.matrix3);
        let clear = |offset: Vec3| offset.length() > plaza + 22.0;
        let lots = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
            .map(|lot| (lot, offset + vec3(lot.0 as f32, 0.0, lot.1 as f32) * BLOCK_HALF / 2.0));
        let built = lots.iter().all(|(_, offset)| clear(*offset)) && chance(cell) > 0.12;
        let paving = if built { self.block } else { self.green };
        let position = streets.transform_point3(offset);
        self.scenery.instances.push(Instance::new(paving, position, rotation));

        for (lot, offset) in lots {
            let position = streets.transform_point3(offset);
            if built {
                let tallness = chance((cell, lot)).powi(2) * (0.3 + 0.7 * height);
                let shape = self.buildings[(tallness * BUILDINGS.len() as f32) as usize];
                let tint = pick(&WALL_TINTS, (lot, cell));
                let turn =
                    Quat::from_rotation_y(pick(&[0.0, 1.0, 2.0], (cell, lot, 0)) * FRAC_PI_2);
                let instance = Instance::new(shape, position, rotation * turn);
                self.scenery.instances.push(instance.tinted(tint));
            } else if offset.length() > plaza + 10.0 {
                for key in (0..3).map(|tree| (cell, lot, tree)) {
                    let scatter = vec3(chance((key, 'x')) - 0.5, 0.0, chance((key, 'z')) - 0.5);
                    self.plant(position + scatter * 20.0, key);
                }
            }
        }
    }

    fn plant(&mut self, position: Vec3, key: impl Hash + Copy) {
        let instance = Instance::new(self.tree, position, Quat::from_rotation_y(chance(key) * TAU));
        let scale = Vec3::splat(0.9 + 0.5 * chance((key, 's')));
        self.scenery.instances.push(instance.scaled(scale).tinted(pick(&LEAF_TINTS, key)));
    }
}

/// Rings, so that no pixel is shaded twice.
fn ground(builder: &mut Builder, plaza: f32, limit: f32) {
    let rings = [
        (Finish::Paving, [0.0, plaza], PLAZA_LEVEL),
        (Finish::Lawn, [plaza - 10.0, plaza - 2.0], PLAZA_LEVEL + 0.02),
        (Finish::Asphalt, [plaza, plaza + 9.0], PLAZA_LEVEL),
        (Finish::Asphalt, [plaza, limit + BLOCK_HALF], STREET_LEVEL),
        (Finish::Land, [limit + BLOCK_HALF, HORIZON], STREET_LEVEL),
    ];
    for (finish, [inner, outer], level) in rings {
        builder.lathe(finish, &[(level, outer), (level, inner)], Vec2::ONE, 96);
    }
}

fn block(builder: &mut Builder, finish: Finish) {
    let half = vec3(BLOCK_HALF, 0.0, BLOCK_HALF);
    builder.block(finish, up(STREET_LEVEL) - half, up(STREET_LEVEL / 2.0) + half);
}

fn bed(builder: &mut Builder) {
    builder.lathe(Finish::Lawn, &[(PLAZA_LEVEL, BED_RADIUS), (0.3, 0.0)], Vec2::ONE, 20);
}

fn tree(builder: &mut Builder, sides: u32) {
    builder.tube(Finish::Bark, [up(STREET_LEVEL), up(5.0)], 0.25, sides.min(5));
    for (middle, radius) in CROWN {
        builder.ball(Finish::Cloth, middle, vec3(1.0, 0.85, 1.0) * radius, sides);
    }
}

fn building(builder: &mut Builder, (half, storeys): (Vec2, u32)) {
    let top = storeys as f32 * STOREY + 1.2;
    let corner = vec3(half.x, 0.0, half.y);
    builder.block(Finish::Cloth, up(STREET_LEVEL) - corner, up(top) + corner);
    builder.block(Finish::Concrete, up(top) - corner * 0.94, up(top + 0.1) + corner * 0.94);
    builder.block(Finish::Cloth, up(top) - corner * 0.5, up(top + 3.0) + corner * 0.15);
    for (side, outward) in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].into_iter().enumerate() {
        let reach = (corner - corner * outward.abs()).length() - 1.2;
        builder.within(facing(corner * outward, outward), |wall| {
            let mut pane = |finish, [left, right]: [f32; 2], [low, high]: [f32; 2], z| {
                let corners = [(left, low), (right, low), (right, high), (left, high)];
                wall.face(finish, &corners.map(|(x, y)| vec3(x * reach, y, z)));
            };
            for storey in 0..storeys {
                let heights = [1.2, 3.1].map(|height| storey as f32 * STOREY + height);
                let lit = chance((storeys, side, storey)) * 1.4 - 1.0;
                pane(Finish::Glass, [-1.0, 1.0], heights, 0.05);
                pane(Finish::LitWindow, [lit, lit + 0.6 * chance((storey, side))], heights, 0.1);
            }
            for pier in [-0.6, -0.2, 0.2, 0.6] {
                pane(Finish::Cloth, [pier - 0.04, pier + 0.04], [0.0, top], 0.15);
            }
        });
    }
}
