//! Edge collapse by meshoptimizer, steered by what a viewer would notice: shading, colour borders,
//! art, the face, and the joints' bending.

use glam::{Quat, Vec2, Vec3};
use meshopt::{SimplifyOptions, SimplifyVertex};
use rustc_hash::FxHashMap;
use stadium_profiling::profile;

use super::bent_pose::BentPose;
use super::surface::{Point, Surface, places};
use super::{is_on_hand, leading_bone};
use crate::bake::atlas::Tiles;
use crate::figure::{PALETTE_SLOTS, Paint, Palette, Vertex};
use crate::skeleton::{BONES, Bone, Side, TIERS};

const ATTRIBUTES: usize = 14;
/// For the normal, the UV, the pattern UV, the bent position, the colour and the occlusion.
const WEIGHTS: [f32; ATTRIBUTES] =
    [0.3, 0.3, 0.3, 0.2, 0.2, 0.3, 0.3, 4.0, 4.0, 4.0, 1.0, 1.0, 1.0, 0.3];
/// The simplifier sees these parts so much larger than they are, and so spares them.
const MAGNIFIED: [(Bone, f32); 3] = [(Bone::HEAD, 2.1), (Bone::HAND_L, 1.6), (Bone::HAND_R, 1.6)];
/// In radians: a shout.
const JAW_OPENING: f32 = 0.35;
/// With fewer triangles a mouth cannot do both, and had better shut than open.
const MOUTH_OPEN_FROM: usize = 800;
/// In head heights. Ragged teeth are noticed long before anything else of their size, so all that
/// is this near the mouth is spared, as are the brows, from [`FACE_SPARED_FROM`] triangles up.
const MOUTH_RADIUS: f32 = 0.13;
const FACE_SPARED_FROM: usize = 1300;
/// With fewer triangles, the small loose pieces that pruning would take are hands and shoes.
const PRUNED_FROM: usize = 700;

/// The most that the colours of a flat patch differ by.
const SWATCH_WITHIN: f32 = 0.02;

/// Whether an edge may collapse across a seam between colours, tiles or UV islands.
#[derive(Clone, Copy, PartialEq)]
pub enum Seams {
    /// Never. Where many seams meet, simplification stalls.
    Kept,
    /// At the price of the colour that it moves.
    Priced,
}

/// Simplification stops at whichever limit it meets first.
#[derive(Clone, Copy)]
pub struct Limits {
    pub triangles: usize,
    /// By meshoptimizer's estimate, in metres.
    pub error: f32,
    pub seams: Seams,
    /// Whether what is on the hands stays as it is.
    pub hands_locked: bool,
}

pub struct Simplifier<'a> {
    bent_pose: &'a BentPose<'a>,
    colours: [Vec3; PALETTE_SLOTS],
    /// By patch of the body: see [`swatches`].
    swatches: FxHashMap<u32, (u16, Vec3, f32)>,
}

impl<'a> Simplifier<'a> {
    pub fn new(
        bent_pose: &'a BentPose<'a>,
        palette: &Palette,
        body: &Surface,
        tiles: &Tiles,
    ) -> Self {
        // Two slots that match in this palette may differ in the next, so each is set a little apart.
        let colours = std::array::from_fn(|slot| {
            let colour = match palette[slot] {
                Paint::Fixed(colour) | Paint::Skin(colour) | Paint::Hair(colour) => {
                    Vec3::from(colour.map(f32::from)) / 255.0
                }
                Paint::Primary => Vec3::ZERO,
                _ => Vec3::ONE,
            };
            colour * 0.7 + (Vec3::new(0.8192, 0.6710, 0.5497) * slot as f32).fract() * 0.3
        });
        Self { bent_pose, colours, swatches: swatches(body, tiles) }
    }

    /// Never empty: where the limits would leave nothing, it gives the surface back.
    pub fn simplify(&self, surface: &Surface, limits: Limits) -> Surface {
        profile!("simplify");
        if surface.triangles.len() <= limits.triangles {
            return surface.clone();
        }
        let jaw = Quat::from_rotation_x(if limits.triangles < MOUTH_OPEN_FROM {
            0.0
        } else {
            JAW_OPENING
        });
        let vertices = || surface.points.iter().map(|point| &point.vertex);
        let mut positions: Vec<_> =
            vertices().map(|vertex| self.stage(vertex, jaw).to_array()).collect();
        let mut attributes: Vec<_> =
            surface.points.iter().map(|point| self.attributes(point)).collect();
        let places = places(positions.iter().map(|position| position.map(f32::to_bits)));
        let flags = self.flags(surface, &places, limits);
        let mut triangles = surface.triangles.clone();
        let indices = meshopt::simplify_with_update(
            triangles.as_flattened_mut(),
            &mut positions,
            attributes.as_flattened_mut(),
            &WEIGHTS,
            size_of::<[f32; ATTRIBUTES]>(),
            Some(&flags),
            limits.triangles * 3,
            limits.error,
            SimplifyOptions::Permissive
                | SimplifyOptions::ErrorAbsolute
                | SimplifyOptions::PreserveFolds
                | if limits.triangles < PRUNED_FROM {
                    SimplifyOptions::None
                } else {
                    SimplifyOptions::Prune
                },
            None,
        );
        if indices == 0 {
            return surface.clone();
        }
        triangles.truncate(indices / 3);

        let mut simpler = Surface { points: surface.points.clone(), triangles };
        for (index, Point { vertex, .. }) in simpler.points.iter_mut().enumerate() {
            // Moving the points that are left keeps the volume. But a point that slid along a finger
            // or a lip would keep its old bones, so those of the magnified parts stay where they are.
            if growths(vertex).next().is_none() {
                let moved = &attributes[index];
                vertex.position = positions[index].into();
                vertex.normal = Vec3::from_slice(moved).normalize_or(vertex.normal);
                vertex.uv = Vec2::from_slice(&moved[3..]).clamp(Vec2::ZERO, Vec2::ONE);
                vertex.pattern_uv = Vec2::from_slice(&moved[5..]);
            }
        }
        mend(&mut simpler, &places);
        simpler.compacted()
    }

    /// Where the simplifier sees a vertex: magnified, and with the mouth open, since lips that touch
    /// would be taken for one seam and sewn together.
    fn stage(&self, vertex: &Vertex, jaw: Quat) -> Vec3 {
        let rest = self.bent_pose.skeleton;
        let shares = vertex.bones.into_iter().zip(vertex.weights);
        let on_jaw: f32 = shares.filter(|share| share.0 == Bone::JAW.0).map(|share| share.1).sum();
        let from_hinge = vertex.position - rest[Bone::JAW];
        let gape = (jaw * from_hinge - from_hinge) * on_jaw;
        let open = vertex.position + gape;
        open + growths(vertex).map(|(part, growth)| (open - rest[part]) * growth).sum::<Vec3>()
    }

    fn flags(&self, surface: &Surface, places: &[u32], limits: Limits) -> Vec<SimplifyVertex> {
        let rest = self.bent_pose.skeleton;
        let mouth = rest[Bone::MOUTH_L].midpoint(rest[Bone::MOUTH_R]);
        let mouth_radius = MOUTH_RADIUS * rest.head_height();
        let look = |point: &Point| (point.tile, point.panel, point.vertex.slot);
        // A border between flat colours costs nothing to slide along, so its corners would go first.
        let mut on_border = vec![false; places.len()];
        for (point, &place) in surface.points.iter().zip(places) {
            let [own, twin] = [point, &surface.points[place as usize]].map(|it| self.swatch(it));
            on_border[place as usize] |= own != twin;
        }
        let flags = |(point, &place): (&Point, &u32)| {
            let (vertex, twin) = (&point.vertex, &surface.points[place as usize]);
            let seam = look(point) != look(twin) || !vertex.uv.abs_diff_eq(twin.vertex.uv, 0.01);
            let expressive = vertex.position.distance(mouth) < mouth_radius
                || leading_bone(vertex).on(Side::Left) == Bone::BROW_L;
            let is_spared = expressive && limits.triangles >= FACE_SPARED_FROM;
            let mut flags = SimplifyVertex::None;
            flags.set(SimplifyVertex::Lock, limits.hands_locked && is_on_hand(vertex));
            flags.set(SimplifyVertex::Protect, seam && limits.seams == Seams::Kept);
            flags.set(SimplifyVertex::Priority, is_spared || on_border[place as usize]);
            flags
        };
        surface.points.iter().zip(places).map(flags).collect()
    }

    /// Its patch's flat colour, and how much the paint applies.
    fn swatch(&self, point: &Point) -> Option<(Vec3, f32)> {
        // A prop counts its patches anew, but has other tiles.
        let &(tile, colour, painted) = self.swatches.get(&point.patch)?;
        (tile == point.tile).then_some((colour, painted))
    }

    fn attributes(&self, point @ Point { vertex, .. }: &Point) -> [f32; ATTRIBUTES] {
        let Vertex { normal: n, uv, pattern_uv: art, occlusion, .. } = *vertex;
        let bent = self.bent_pose.bend(vertex, BONES);
        let paint = self.colours[usize::from(vertex.slot)];
        let c = vertex.tint
            * match self.swatch(point) {
                Some((colour, painted)) => colour.map(f32::sqrt) * Vec3::ONE.lerp(paint, painted),
                None => paint,
            };
        [n.x, n.y, n.z, uv.x, uv.y, art.x, art.y, bent.x, bent.y, bent.z, c.x, c.y, c.z, occlusion]
    }
}

/// The patches that take one flat colour from their tile, as those of a model with a palette texture
/// do. Each has its tile, that colour, and how much the paint applies. Their UVs hardly differ, so
/// nothing else tells the simplifier that a border runs between them.
fn swatches(body: &Surface, tiles: &Tiles) -> FxHashMap<u32, (u16, Vec3, f32)> {
    let mut patches = FxHashMap::default();
    for Point { vertex, tile, patch, .. } in &body.points {
        let (colour, painted) = tiles.look_closely(*tile, vertex.uv);
        let (first, is_flat) = patches.entry(*patch).or_insert(((*tile, colour, painted), true));
        *is_flat &= first.1.extend(first.2).abs_diff_eq(colour.extend(painted), SWATCH_WITHIN);
    }
    let is_plain = |(_, colour, painted): (u16, Vec3, f32)| colour.min_element().min(painted) > 0.7;
    let flat = patches.into_iter().filter(|&(_, (look, is_flat))| is_flat && !is_plain(look));
    flat.map(|(patch, (look, _))| (patch, look)).collect()
}

pub fn magnification(vertex: &Vertex) -> f32 {
    1.0 + growths(vertex).map(|(_, growth)| growth).sum::<f32>()
}

fn growths(vertex: &Vertex) -> impl Iterator<Item = (Bone, f32)> {
    let shares = vertex.bones.into_iter().zip(vertex.weights).filter(|share| share.1 > 0.0);
    shares.filter_map(|(bone, weight)| {
        let (part, factor) =
            MAGNIFIED.into_iter().find(|row| row.0 == Bone(bone).in_tier(TIERS[0]))?;
        Some((part, (factor - 1.0) * weight))
    })
}

/// A collapse across a seam leaves triangles with corners in different patches, which would smear
/// one colour or tile into another. Each such triangle goes wholly to the patch that has most of it.
fn mend(surface: &mut Surface, places: &[u32]) {
    let home = |surface: &Surface, c: u32| (places[c as usize], surface.points[c as usize].patch);
    let mut by_home = FxHashMap::default();
    for &corner in surface.triangles.as_flattened() {
        by_home.entry(home(surface, corner)).or_insert(corner);
    }
    for index in 0..surface.triangles.len() {
        let corners = surface.triangles[index];
        let homes = corners.map(|corner| home(surface, corner));
        if homes.iter().all(|home| home.1 == homes[0].1) {
            continue;
        }
        let claim = |&corner: &usize| {
            let patch = homes[corner].1;
            let present = homes.iter().filter(|home| by_home.contains_key(&(home.0, patch)));
            (present.count(), homes.iter().filter(|home| home.1 == patch).count())
        };
        let model = surface.points[corners[(0..3).max_by_key(claim).unwrap_or(0)] as usize];
        for (corner, (place, patch)) in homes.into_iter().enumerate() {
            if patch != model.patch {
                let Vertex { position, normal, bones, weights, .. } =
                    surface.points[corners[corner] as usize].vertex;
                let vertex = Vertex { position, normal, bones, weights, ..model.vertex };
                surface.triangles[index][corner] = *by_home
                    .entry((place, model.patch))
                    .or_insert_with(|| surface.push(Point { vertex, ..model }));
            }
        }
    }
}
