//! How far an LOD has moved the patterns on a body: a print, a stripe, the edge of a fringe.
//!
//! [`ColourError`](super::colour_error::ColourError) compares each triangle's mean colours, which
//! says nothing of a pattern that is bent within them. This compares single points. Where the LOD
//! and the full body differ, the error is the way to the nearest point at which either has the
//! other's colour, times the contrast. So a border that has moved counts by how far, and a line that
//! is lost by half its width.

use glam::{IVec3, Vec3};
use rustc_hash::FxHashMap;
use stadium_profiling::profile;

use super::colour::{Colour, Look, Paints};
use super::raster::{NO_LAYER, Raster};
use super::surface::Surface;
use super::visibility::Sample;
use crate::bake::atlas::Tiles;

/// Less is shading, and no pattern.
const LEAST_CONTRAST: f32 = 0.12;
/// Between a cut-out and whatever is behind the person where it is gone.
const BACKGROUND_CONTRAST: f32 = 0.35;
/// The side of a cell of the grid of points, in metres, and how many cells away a match may be.
const CELL: f32 = 0.02;
const REACH: i32 = 2;
/// The nearest point of the grid is about this much further than the nearest of the surface.
const SPACING: f32 = 0.003;
/// From each of these errors of shape on, only larger damage can count, and fewer views will find it.
const FEWER_VIEWS_FROM: [f32; 3] = [0.002, 0.006, 0.012];
/// The worst so many points do not count. Together they are about the size of a thumbnail.
const OUTLIERS: usize = 8;
/// A point of the LOD stands for the full body's if their depths are within so many errors of shape,
/// and this many metres.
const DEPTH_ERRORS: f32 = 1.5;
const DEPTH_SLACK: f32 = 0.002;

/// A visible point of the full body.
struct Spot {
    position: Vec3,
    /// As perceived.
    colour: Colour,
    is_cut_out: bool,
}

/// What an LOD shows in a spot's place.
#[derive(Clone, Copy)]
enum Shown {
    /// Another limb or nothing, for which the error of shape speaks. Or it was not looked at.
    Elsewhere,
    /// Nothing, where there was a cut-out.
    Gone,
    Colour(Colour),
}

pub struct PatternError<'a> {
    tiles: &'a Tiles,
    paints: &'a Paints,
    views: Vec<(Raster, &'a [Sample])>,
    /// One for each sample of each view.
    spots: Vec<Spot>,
    grid: FxHashMap<IVec3, Vec<u32>>,
}

impl<'a> PatternError<'a> {
    pub fn new(
        full: &Surface,
        views: Vec<(Raster, &'a [Sample])>,
        paints: &'a Paints,
        tiles: &'a Tiles,
    ) -> Self {
        let mut this = Self { tiles, paints, views, spots: Vec::new(), grid: FxHashMap::default() };
        let spot = |&Sample { triangle, shares, .. }: &Sample| {
            let corners = full.triangles[triangle as usize];
            let [a, b, c] = full.positions_of(corners);
            Spot {
                position: a * shares.x + b * shares.y + c * shares.z,
                colour: this.colour(full, corners, shares),
                is_cut_out: tiles.is_cut_out(full.tile_of(corners)),
            }
        };
        this.spots = this.views.iter().flat_map(|view| view.1).map(spot).collect();
        for (row, spot) in (0..).zip(&this.spots) {
            this.grid.entry(cell_of(spot.position)).or_default().push(row);
        }
        this
    }

    /// The error in metres, or `shape_error` if that is more.
    pub fn error(&self, lod: &Surface, shape_error: f32) -> f32 {
        profile!("measure patterns");
        let shown = self.shown(lod, shape_error);
        let error = |(spot, &seen): (&Spot, &Shown)| {
            let contrast = match seen {
                Shown::Elsewhere => return None,
                Shown::Gone => BACKGROUND_CONTRAST,
                Shown::Colour(colour) => colour.contrast_squared(spot.colour).sqrt(),
            };
            let alike = |a: Colour, b: Shown| matches!(b, Shown::Colour(b) if 4.0 * a.contrast_squared(b) < contrast * contrast);
            let is_match =
                |row: usize| alike(spot.colour, shown[row]) || alike(self.spots[row].colour, seen);
            let way =
                || self.way_to(spot.position, shape_error / contrast + SPACING, is_match) - SPACING;
            (contrast > LEAST_CONTRAST).then(|| contrast * way()).filter(|&it| it > shape_error)
        };
        let mut errors = Vec::from_iter(self.spots.iter().zip(&shown).filter_map(error));
        errors.sort_by(|a, b| b.total_cmp(a));
        errors.get(OUTLIERS).copied().unwrap_or(shape_error)
    }

    fn colour(&self, surface: &Surface, corners: [u32; 3], shares: Vec3) -> Colour {
        let [a, b, c] = corners.map(|corner| &surface.points[corner as usize].vertex);
        let (tile, painted) =
            self.tiles.look_closely(surface.tile_of(corners), surface.uv_at(corners, shares));
        let tint = tile * (a.tint * shares.x + b.tint * shares.y + c.tint * shares.z);
        let of = |slot| self.paints.albedo(&Look { slot, tint, painted, occlusion: 1.0 });
        match a.slot == b.slot && a.slot == c.slot {
            true => of(a.slot),
            false => of(a.slot) * shares.x + of(b.slot) * shares.y + of(c.slot) * shares.z,
        }
        .perceived()
    }

    fn shown(&self, lod: &Surface, shape_error: f32) -> Vec<Shown> {
        let depth_within = DEPTH_ERRORS * shape_error + DEPTH_SLACK;
        let step = 1 + FEWER_VIEWS_FROM.iter().filter(|&&from| shape_error >= from).count();
        let (mut shown, mut front) = (Vec::with_capacity(self.spots.len()), Vec::new());
        for (view, (raster, samples)) in self.views.iter().enumerate() {
            if view % step > 0 {
                shown.resize(shown.len() + samples.len(), Shown::Elsewhere);
                continue;
            }
            raster.draw_front(lod, self.tiles, samples.iter().map(|it| it.pixel), &mut front);
            for sample in *samples {
                let (depth, triangle, shares) = front[sample.pixel as usize];
                let colour =
                    || Shown::Colour(self.colour(lod, lod.triangles[triangle as usize], shares));
                // The error of shape takes a card for solid, so it misses strands that have gone.
                shown.push(match self.spots[shown.len()].is_cut_out {
                    _ if (depth - sample.depth).abs() < depth_within => colour(),
                    true if depth == NO_LAYER.0 => Shown::Gone,
                    true if depth < sample.depth => colour(),
                    _ => Shown::Elsewhere,
                });
            }
        }
        shown
    }

    /// The distance to the nearest spot that matches, or to any that is within `enough`.
    fn way_to(&self, from: Vec3, enough: f32, is_match: impl Fn(usize) -> bool) -> f32 {
        let mut nearest = CELL * REACH as f32;
        for shell in 0..=REACH {
            if nearest <= enough.max(CELL * (shell - 1) as f32) {
                break;
            }
            let along = || -shell..=shell;
            let steps =
                along().flat_map(|x| along().flat_map(move |y| along().map(move |z| [x, y, z])));
            for step in steps.map(IVec3::from).filter(|step| step.abs().max_element() == shell) {
                for &row in self.grid.get(&(cell_of(from) + step)).into_iter().flatten() {
                    let distance = self.spots[row as usize].position.distance(from);
                    if distance < nearest && is_match(row as usize) {
                        nearest = distance;
                    }
                }
                if nearest <= enough {
                    break;
                }
            }
        }
        nearest
    }
}

fn cell_of(position: Vec3) -> IVec3 {
    (position / CELL).floor().as_ivec3()
}
