//! Measures and reduces an LOD's colour error against the full body.
//!
//! Both are drawn in the same views, so each triangle of the LOD learns what the full body shows
//! in its place. Collapsing edges may have stretched a collar over a chest; such a triangle is
//! painted anew, with the slots at its corners whose blend comes nearest.

use glam::{Mat3, Vec3};
use rustc_hash::FxHashMap;
use stadium_profiling::profile;

use super::colour::{Blend, Colour, Look, Paints};
use super::raster::Raster;
use super::surface::{Point, Surface, grid};
use super::visibility::Sample;
use crate::bake::atlas::Tiles;

/// Fewer pixels say too little of a triangle.
const FEWEST_PIXELS: usize = 5;
/// A triangle with more is judged by an even choice of about this many.
const MOST_PIXELS: usize = 48;
/// A new coat loses the tile's weave and folds, so it must take away this much contrast.
const WORTHWHILE: f32 = 0.035;
/// How many of the commonest slots a triangle's corners choose from.
const CANDIDATES: usize = 3;
/// A corner's colour fills a third of its triangle, so a slot needs this share of the commonest's.
const LEAST_SHARE: f32 = 0.25;
/// A blend smears a border, so its contrast counts this much more than one slot's.
const BLEND_HANDICAP: f32 = 1.15;

/// A pixel of the full body.
pub struct Pixel {
    pub pixel: u32,
    depth: f32,
    pub look: Look,
    pub colour: Colour,
}

/// The full body, as a set of views shows it.
pub struct ColourError<'a> {
    tiles: &'a Tiles,
    pub paints: Paints,
    pub rasters: Vec<(Raster, Vec<Pixel>)>,
}

/// A pixel that a triangle covers, and the shares of its corners there.
type Hit<'a> = (&'a Pixel, Vec3);

impl<'a> ColourError<'a> {
    pub fn new<'s>(
        full: &Surface,
        surveys: impl Iterator<Item = (Raster, &'s Vec<Sample>)>,
        paints: Paints,
        tiles: &'a Tiles,
    ) -> Self {
        let seen = |sample: &Sample| {
            let look = Look::of(&sample.point(full), tiles);
            Pixel { pixel: sample.pixel, depth: sample.depth, look, colour: paints.albedo(&look) }
        };
        let rasters = surveys.map(|(raster, samples)| (raster, samples.iter().map(seen).collect()));
        Self { tiles, rasters: rasters.collect(), paints }
    }

    /// The LOD repainted, and the error of its colours in metres. A patch that is off by some
    /// contrast changes a pixel as much as an outline would that moved by that share of its width.
    ///
    /// What lies further than `reach` from a triangle is taken to be of another limb.
    pub fn repaint(&self, lod: &Surface, reach: f32) -> (Surface, f32) {
        profile!("repaint");
        let (mut painted, mut error) = (lod.clone(), 0.0f32);
        let mut coats = FxHashMap::<_, (u32, Blend)>::default();
        for (triangle, hits) in self.hits(lod, reach).iter().enumerate() {
            let corners = lod.triangles[triangle].map(|corner| lod.points[corner as usize]);
            if hits.len() < FEWEST_PIXELS || corners[0].tile == self.tiles.portraits() {
                continue;
            }
            let wanted = TargetColours::new(hits);
            let mut contrast = wanted.contrast(self.shown(&corners, hits));
            // A hull has no tile to lose.
            let gain = if corners[0].tile == self.tiles.ramp() { 0.0 } else { WORTHWHILE };
            // A coat is solid, so it would fill a cut-out in.
            let may_coat = contrast > gain && !self.tiles.is_cut_out(corners[0].tile);
            let coat = may_coat.then(|| self.best_coat(hits, &wanted));
            if let Some((less, looks)) = coat.filter(|coat| coat.0 + gain < contrast) {
                contrast = less;
                painted.triangles[triangle] = [0, 1, 2].map(|n| {
                    let Point { vertex, panel, .. } = corners[n];
                    let shading = [vertex.normal, vertex.pattern_uv.extend(0.0)].map(grid);
                    let key = (grid(vertex.position), shading, looks[n].kind(), panel);
                    let new = || (painted.push(corners[n]), Blend::default());
                    let (point, blend) = coats.entry(key).or_insert_with(new);
                    blend.add(&looks[n], hits.len() as f32);
                    *point
                });
            }
            error = error.max(contrast * width(lod, lod.triangles[triangle]));
        }
        for (point, blend) in coats.into_values() {
            let point = &mut painted.points[point as usize];
            *point = blend.mean().on(*point, self.tiles);
        }
        (painted.compacted(), error)
    }

    /// For each triangle, the pixels in which it is in front.
    fn hits(&self, lod: &Surface, reach: f32) -> Vec<Vec<Hit<'_>>> {
        let mut hits = vec![Vec::new(); lod.triangles.len()];
        let mut front = Vec::new();
        for (raster, seen) in &self.rasters {
            raster.draw_front(lod, self.tiles, seen.iter().map(|seen| seen.pixel), &mut front);
            for seen in seen {
                let (depth, triangle, shares) = front[seen.pixel as usize];
                if (depth - seen.depth).abs() < reach {
                    hits[triangle as usize].push((seen, shares));
                }
            }
        }
        for hits in hits.iter_mut().filter(|hits| hits.len() >= 2 * MOST_PIXELS) {
            *hits = hits.iter().copied().step_by(hits.len() / MOST_PIXELS).collect();
        }
        hits
    }

    /// What a triangle shows toward each corner. Its corners have one slot.
    fn shown(&self, corners: &[Point; 3], hits: &[Hit]) -> [Colour; 3] {
        let [a, b, c] = corners.each_ref().map(|corner| &corner.vertex);
        toward_corners(hits, |&(_, Vec3 { x, y, z })| {
            let (tile, _, painted) =
                self.tiles.look(corners[0].tile, a.uv * x + b.uv * y + c.uv * z);
            let tint = tile * (a.tint * x + b.tint * y + c.tint * z);
            self.paints.albedo(&Look { slot: a.slot, tint, painted, occlusion: 1.0 })
        })
    }

    /// The looks for a triangle's corners that leave the least contrast, and that contrast.
    fn best_coat(&self, hits: &[Hit], wanted: &TargetColours) -> (f32, [Look; 3]) {
        let mut counts = [0; Look::KINDS];
        hits.iter().for_each(|(seen, _)| counts[seen.look.kind()] += 1);
        let least = LEAST_SHARE * counts.into_iter().max().unwrap_or(0) as f32;
        let mut kinds: Vec<_> =
            (0..Look::KINDS).filter(|&kind| counts[kind] as f32 > least).collect();
        kinds.sort_by_key(|&kind| std::cmp::Reverse(counts[kind]));
        let looks_of = |&kind: &usize| {
            let mut blends = [Blend::default(); 3];
            for (seen, shares) in hits.iter().filter(|hit| hit.0.look.kind() == kind) {
                (0..3).for_each(|n| blends[n].add(&seen.look, shares[n] * shares[n] + 1e-3));
            }
            blends.map(|blend| (blend.mean(), self.paints.albedo(&blend.mean())))
        };
        let options: Vec<_> = kinds.iter().take(CANDIDATES).map(looks_of).collect();
        let count = options.len();
        let coats = (0..count.pow(3)).map(|code| {
            let picks = [code % count, code / count % count, code / count / count];
            let coat = [0, 1, 2].map(|n| options[picks[n]][n]);
            let contrast = wanted.contrast(wanted.blended(coat.map(|corner| corner.1)));
            let handicap = if picks == [picks[0]; 3] { 1.0 } else { BLEND_HANDICAP };
            (contrast * handicap, (contrast, coat.map(|corner| corner.0)))
        });
        let blends = |(_, (_, [a, b, c])): &(f32, (f32, [Look; 3]))| {
            a.is_painted() == b.is_painted() && a.is_painted() == c.is_painted()
        };
        coats.filter(blends).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default().1
    }
}

/// What the full body shows in a triangle's place.
struct TargetColours {
    /// Toward each corner, as perceived.
    colours: [Colour; 3],
    /// Column `n` has how much of each corner's colour shows toward corner `n`.
    mixing: Mat3,
    /// The share of the pixels that is toward each corner.
    weights: Vec3,
}

impl TargetColours {
    fn new(hits: &[Hit]) -> Self {
        let sums = hits.iter().fold([Vec3::splat(1e-6); 3], |sums, &(_, shares)| {
            [0, 1, 2].map(|n| sums[n] + shares * shares[n])
        });
        let [x, y, z] = sums.map(|sum| sum / sum.element_sum());
        Self {
            colours: toward_corners(hits, |(seen, _)| seen.colour).map(Colour::perceived),
            mixing: Mat3::from_cols(x, y, z),
            weights: Vec3::from(sums.map(Vec3::element_sum)) / hits.len() as f32,
        }
    }

    fn blended(&self, [a, b, c]: [Colour; 3]) -> [Colour; 3] {
        [0, 1, 2].map(|n| self.mixing.col(n)).map(|of| a * of.x + b * of.y + c * of.z)
    }

    fn contrast(&self, shown: [Colour; 3]) -> f32 {
        let squares = [0, 1, 2].map(|n| shown[n].perceived().contrast_squared(self.colours[n]));
        self.weights.dot(squares.into()).sqrt()
    }
}

/// For each corner, the mean of the pixels' colours by that corner's share in them.
fn toward_corners(hits: &[Hit], colour: impl Fn(&Hit) -> Colour) -> [Colour; 3] {
    let (mut sums, mut weights) = ([Colour::default(); 3], Vec3::splat(1e-6));
    for hit in hits {
        let colour = colour(hit);
        (0..3).for_each(|n| sums[n] += colour * hit.1[n]);
        weights += hit.1;
    }
    [0, 1, 2].map(|n| sums[n] * weights[n].recip())
}

/// The diameter of a triangle's inscribed circle.
fn width(surface: &Surface, corners: [u32; 3]) -> f32 {
    let [a, b, c] = surface.positions_of(corners);
    4.0 * surface.area_of(corners).length() / (a.distance(b) + b.distance(c) + c.distance(a))
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::super::visibility::visible_samples;
    use super::*;
    use crate::figure::{Paint, Palette, Tile, Vertex};

    const RED: u8 = 1;

    /// Upright strips of a square metre, each with its left edge, its right edge and its slot.
    fn strips(strips: &[(f32, f32, u8)]) -> Surface {
        Surface::joined(strips.iter().map(|&(left, right, slot)| {
            let points = [(left, 0.0), (right, 0.0), (right, 1.0), (left, 1.0)].map(|(x, y)| {
                let vertex = Vertex { position: vec3(x, y, 0.0), slot, ..Vertex::default() };
                Point { vertex, ..Point::default() }
            });
            Surface { points: points.into(), triangles: vec![[0, 1, 2], [0, 2, 3]] }
        }))
    }

    /// The slots of a red square once it is held to these strips, and its error.
    fn red_square_for(full: &[(f32, f32, u8)]) -> (Vec<u8>, f32) {
        let (full, mut palette) = (strips(full), Palette::default());
        palette[usize::from(RED)] = Paint::Fixed([200, 0, 0]);
        let tiles = Tiles::arrange(vec![Tile::plain(0.5)], false, 0).unwrap();
        let raster = Raster::all_round(&full)[0];
        let (samples, paints) = (visible_samples(&full, &raster, &tiles), Paints::new(&[palette]));
        let colour_error =
            ColourError::new(&full, [(raster, &samples)].into_iter(), paints, &tiles);
        let (painted, error) = colour_error.repaint(&strips(&[(0.0, 1.0, RED)]), 0.01);
        (painted.points.iter().map(|point| point.vertex.slot).collect(), error)
    }

    #[test]
    fn piping_that_has_spread_over_a_shirt_gives_way_to_the_shirt() {
        let (slots, _) = red_square_for(&[(0.0, 0.48, 0), (0.48, 0.52, RED), (0.52, 1.0, 0)]);
        assert_eq!(slots, [0; 4]);
    }

    #[test]
    fn colours_that_no_coat_can_match_count_as_error() {
        let (slots, right) = red_square_for(&[(0.0, 1.0, RED)]);
        assert!(slots == [RED; 4] && right < 1e-3, "{right}");
        let (_, wrong) = red_square_for(&[(0.0, 0.45, 0), (0.45, 0.55, RED), (0.55, 1.0, 0)]);
        assert!(wrong > 0.015, "{wrong}");
    }
}
