//! A prop's LODs, each about as true as the body's.

use super::hull::{Hull, LAST_CAPE, Plan};
use super::proxies::{quads, wedges};
use super::raster::Raster;
use super::simplify::Simplifier;
use super::surface::{Point, Surface};
use super::visibility::visible_samples;
use super::{leading_bone, reduce};
use crate::bake::atlas::Tiles;
use crate::figure::{Paint, Palette};
use crate::skeleton::{Bone, Skeleton, TIERS};

/// From this error on, in metres, a flat prop is one quad on each side.
const QUAD_ERROR: f32 = 0.025;
const FEWEST_TRIANGLES: usize = 12;
/// The body strays outward by up to its error, so what is worn swells by this share of it.
const CLEARANCE: f32 = 0.4;
/// Over a hull, which has the same rings and sides, it needs no more than this, in metres.
const MOST_CLEARANCE: f32 = 0.024;

/// A light swells by this share of the LOD's error, so that it always covers about a pixel.
const LAMP_SWELLING: f32 = 0.9;
/// A lit surface with a dimmer tint than this is no lamp, and fades with distance like any other.
const LAMP_TINT: f32 = 0.5;

/// The body's LOD that a prop's is to match.
pub struct Step<'a> {
    pub error: f32,
    /// The share of its triangles that the body still has.
    pub share: f32,
    /// The plan of its hull, if it is one.
    pub plan: Option<&'a Plan>,
}

pub struct PropChain<'a> {
    object: u8,
    full: Surface,
    current: Surface,
    form: Form<'a>,
    /// Its bright lights, which are no part of the other surfaces.
    lamps: Surface,
}

enum Form<'a> {
    /// Large and flat: its two quads.
    Banner(Surface),
    /// Over the trunk and both arms, like a poncho.
    Worn(Hull<'a>),
    Solid,
}

impl<'a> PropChain<'a> {
    pub fn new(
        object: u8,
        full: Surface,
        palette: &Palette,
        skeleton: &Skeleton,
        tiles: &'a Tiles,
    ) -> Self {
        let (full, lamps) = split_lamps(full, palette);
        let bone = |point: &Point| leading_bone(&point.vertex).in_tier(TIERS[0]);
        let carries = |wanted| full.points.iter().any(|point| bone(point) == wanted);
        let form = if [Bone::CHEST, Bone::FOREARM_L, Bone::FOREARM_R].into_iter().all(carries) {
            // It has few colours, so every other shot will do.
            let rasters = Raster::all_round(&full).into_iter().step_by(2);
            let samples: Vec<_> =
                rasters.flat_map(|raster| visible_samples(&full, &raster, tiles)).collect();
            Form::Worn(Hull::of_cape(&full, &samples, skeleton, tiles))
        } else {
            quads(&full).map_or(Form::Solid, Form::Banner)
        };
        Self { object, current: full.clone(), full, form, lamps }
    }

    /// The prop beside the next LOD of the body.
    pub fn next(&mut self, simplifier: &Simplifier, step: &Step) -> (u8, Surface) {
        let surface = match (&self.form, step.plan) {
            (Form::Banner(quads), _) if step.error >= QUAD_ERROR => quads.clone(),
            (Form::Worn(hull), Some(plan)) => clear(&hull.loft(plan), step.error),
            _ if self.size() < step.error => Surface::default(),
            (form, _) => {
                // Props start with few triangles for their size, so they lose them more slowly. A
                // banner has fewest, and its pole would be the first to go.
                let pace = if matches!(form, Form::Banner(_)) { 0.2 } else { 0.7 };
                let triangles = (self.full.triangles.len() as f32 * step.share.powf(pace)) as usize;
                self.current =
                    reduce(simplifier, &self.current, triangles.max(FEWEST_TRIANGLES), false);
                match form {
                    Form::Worn(_) => clear(&self.current, step.error),
                    _ => self.current.clone(),
                }
            }
        };
        (self.object, Surface::joined([surface, self.lamps(step.error)]))
    }

    fn lamps(&self, error: f32) -> Surface {
        self.lamps.swollen(|_| LAMP_SWELLING * error)
    }

    /// The side of a square that hides as much as the prop does, on average.
    fn size(&self) -> f32 {
        (self.full.area() / 4.0).sqrt()
    }

    /// What may stand for it in the last LOD, in pieces that can do without each other.
    fn last_pieces(&self, error: f32) -> Vec<Surface> {
        match &self.form {
            Form::Banner(quads) => vec![quads.clone()],
            Form::Worn(hull) => hull.pieces(&LAST_CAPE).map(|piece| clear(&piece, error)).into(),
            Form::Solid if self.size() < error => Vec::new(),
            Form::Solid => vec![wedges(&self.full)],
        }
    }
}

/// The props of one of the last LODs, with at most `room` triangles in all. Lamps come first, then
/// banners, and then what shows the most for its triangles. `pixel` is the width of one where the LOD
/// takes over.
pub fn last(props: &[PropChain], [error, pixel]: [f32; 2], mut room: usize) -> Vec<(u8, Surface)> {
    let mut pieces = Vec::new();
    for (row, prop) in props.iter().enumerate() {
        pieces.push((f32::MAX, row, prop.lamps(pixel)));
        for piece in prop.last_pieces(error).into_iter().filter(|p| !p.triangles.is_empty()) {
            let banner = f32::from(matches!(prop.form, Form::Banner(_)));
            pieces.push((banner + piece.area() / piece.triangles.len() as f32, row, piece));
        }
    }
    pieces.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut kept = vec![Vec::new(); props.len()];
    for (_, row, piece) in pieces {
        if let Some(left) = room.checked_sub(piece.triangles.len()) {
            room = left;
            kept[row].push(piece);
        }
    }
    props.iter().zip(kept).map(|(prop, pieces)| (prop.object, Surface::joined(pieces))).collect()
}

/// A prop without its lamps, and its lamps. A prop that is all lamp counts as having none.
fn split_lamps(prop: Surface, palette: &Palette) -> (Surface, Surface) {
    let is_lamp = |corners: &[u32; 3]| {
        let vertex = prop.points[corners[0] as usize].vertex;
        matches!(palette[usize::from(vertex.slot)], Paint::Light(_))
            && vertex.tint.max_element() > LAMP_TINT
    };
    let (lamps, rest): (Vec<_>, Vec<_>) = prop.triangles.iter().copied().partition(is_lamp);
    if lamps.is_empty() || rest.is_empty() {
        return (prop, Surface::default());
    }
    [rest, lamps]
        .map(|triangles| Surface { points: prop.points.clone(), triangles }.compacted())
        .into()
}

fn clear(worn: &Surface, error: f32) -> Surface {
    worn.swollen(|_| (error * CLEARANCE).min(MOST_CLEARANCE))
}
