//! A coarse grid over the fixed mesh. It says how much sky each place sees, and where there is
//! anything for a shadow to fall on.

use glam::{IVec2, IVec3, UVec3, Vec3, vec3};

use super::Scenery;

const LEAST_CELL: f32 = 1.5;
const MOST_CELLS: f32 = 176.0;
/// How far the grid reaches past the seats and the floodlights, to take in roofs and concourses.
const MARGIN: f32 = 28.0;
/// How far above a floor a person and their flag can reach.
const HEADROOM: f32 = 3.0;
/// A block's side, in cells.
const BLOCK_CELLS: u32 = 2;
/// Beyond the grid, the ground takes shadows in tiles of this side, so many to each side of the eye.
const STREET_TILE: f32 = 8.0;
const STREET_TILES: i32 = 7;
/// The ways to the sky, as steps sideways for each step up, and their weights. Each is taken in
/// all four quarter turns.
const WAYS_UP: [(IVec2, f32); 5] = [
    (IVec2::new(0, 0), 0.04),
    (IVec2::new(1, 0), 0.075),
    (IVec2::new(1, 1), 0.055),
    (IVec2::new(2, 0), 0.045),
    (IVec2::new(2, 2), 0.035),
];

/// A box with the world's axes.
#[derive(Clone, Copy)]
pub struct Block {
    pub centre: Vec3,
    pub half_size: Vec3,
}

impl Block {
    /// Around someone who stands anywhere from `low` to `high`.
    pub fn with_headroom(low: Vec3, high: Vec3) -> Self {
        let high = high + Vec3::Y * HEADROOM;
        Self { centre: (low + high) / 2.0, half_size: (high - low) / 2.0 }
    }
}

/// The ground round the grid, where people walk once they have left.
#[derive(Clone, Copy)]
pub struct Street {
    grid: [Vec3; 2],
}

impl Street {
    /// Only what is near the eye, so that the stands keep their fine shadows in a wide view.
    pub fn receivers(self, eye: Vec3) -> Vec<Block> {
        let ([low, high], side) = (self.grid, vec3(STREET_TILE, 0.0, STREET_TILE));
        let under_eye = ((eye / STREET_TILE).floor() * STREET_TILE).with_y(low.y);
        let steps = -STREET_TILES..=STREET_TILES;
        let steps = steps.clone().flat_map(|x| steps.clone().map(move |z| IVec3::new(x, 0, z)));
        steps
            .map(|step| under_eye + step.as_vec3() * side)
            .filter(|&corner| corner.cmplt(low).any() || (corner + side).cmpgt(high).any())
            .filter(|corner| corner.distance(eye) < STREET_TILE * STREET_TILES as f32)
            .map(|corner| Block::with_headroom(corner, corner + side + Vec3::Y * LEAST_CELL))
            .collect()
    }
}

pub struct VisibilityGrid {
    pub origin: Vec3,
    pub cell: f32,
    pub size: UVec3,
    /// The area of the triangles in each cell, in square cells: by z, then y, then x.
    areas: Vec<f32>,
}

impl VisibilityGrid {
    pub fn new(scenery: &Scenery) -> Self {
        let mesh = &scenery.fixed;
        let (mut low, mut high) =
            bounds(mesh.vertices.iter().map(|vertex| vertex.position)).unwrap_or_default();
        // Ground may run to the horizon, and the grid is for the venue.
        let placed = scenery.instances.iter().map(|instance| instance.position);
        if let Some((near, far)) = bounds(placed.chain(scenery.floodlights.iter().copied())) {
            (low, high) = ((near - MARGIN).clamp(low, high), (far + MARGIN).clamp(low, high));
        }
        let cell = ((high - low).max_element() / MOST_CELLS).max(LEAST_CELL);
        let origin = low - 0.5 * cell;
        let size = ((high - origin) / cell).as_uvec3() + UVec3::new(1, 2, 1);
        let mut visibility_grid =
            Self { origin, cell, size, areas: vec![0.0; size.element_product() as usize] };
        for triangle in mesh.indices.as_chunks::<3>().0 {
            let [a, b, c] =
                triangle.map(|index| (mesh.vertices[index as usize].position - origin) / cell);
            visibility_grid.add([a, b, c], (b - a).cross(c - a).length() / 2.0);
        }
        visibility_grid
    }

    /// Halves a triangle until it is smaller than a cell.
    fn add(&mut self, [a, b, c]: [Vec3; 3], area: f32) {
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        if !area.is_normal() || high.min_element() < 0.0 || low.cmpge(self.size.as_vec3()).any() {
            return;
        }
        if (high - low).max_element() < 0.8 || area < 0.004 {
            let at = self.index(((a + b + c) / 3.0).as_uvec3().min(self.size - 1));
            self.areas[at] += area;
            return;
        }
        let (ab, bc, ca) = (a.distance_squared(b), b.distance_squared(c), c.distance_squared(a));
        let [a, b, c] = if ab >= bc.max(ca) {
            [a, b, c]
        } else if bc >= ca {
            [b, c, a]
        } else {
            [c, a, b]
        };
        self.add([a, a.midpoint(b), c], area / 2.0);
        self.add([a.midpoint(b), b, c], area / 2.0);
    }

    fn index(&self, cell: UVec3) -> usize {
        ((cell.z * self.size.y + cell.y) * self.size.x + cell.x) as usize
    }

    pub fn street(&self) -> Street {
        Street { grid: [self.origin, self.origin + self.size.as_vec3() * self.cell] }
    }

    /// Boxes around every surface, and around whoever may stand on it.
    pub fn receivers(&self) -> Vec<Block> {
        let mut blocks = Vec::new();
        for (row, areas) in (0..).zip(self.areas.chunks(self.size.x as usize)) {
            let (y, z) = (row % self.size.y, row / self.size.y);
            let filled = (0..).zip(areas).filter(|(_, area)| **area > 0.0);
            blocks.extend(filled.map(|(x, _)| (UVec3::new(x, y, z) / BLOCK_CELLS).to_array()));
        }
        blocks.sort_unstable();
        blocks.dedup();
        let side = BLOCK_CELLS as f32 * self.cell;
        let low = |block| self.origin + UVec3::from(block).as_vec3() * side;
        blocks
            .into_iter()
            .map(|block| Block::with_headroom(low(block), low(block) + side))
            .collect()
    }

    /// For each cell: the share of the sky that it sees times how open it is, and how open it is.
    pub fn sky_visibility(&self) -> Vec<[u8; 2]> {
        let open: Vec<f32> = self.areas.iter().map(|area| (1.0 - 1.3 * area).max(0.0)).collect();
        let mut seen = vec![0.0; open.len()];
        for (step, weight) in WAYS_UP {
            for step in [step, step.perp(), -step, -step.perp()] {
                self.sweep(&open, step, weight, &mut seen);
            }
        }
        seen.iter()
            .zip(&open)
            .map(|(seen, open)| [seen, open].map(|share| (share * 255.0 + 0.5) as u8))
            .collect()
    }

    /// Carries light down from the top a layer at a time, so that each cell costs one step.
    fn sweep(&self, open: &[f32], step: IVec2, weight: f32, seen: &mut [f32]) {
        // The layers have a rim of open sky, as wide as the longest step.
        const RIM: usize = 2;
        let (width, depth) = (self.size.x as usize, self.size.z as usize);
        let stride = width + 2 * RIM;
        let start = |z: usize, step: IVec2| {
            (z + RIM).wrapping_add_signed(step.y as isize) * stride
                + RIM.wrapping_add_signed(step.x as isize)
        };
        let mut above = vec![1.0f32; stride * (depth + 2 * RIM)];
        let mut layer = above.clone();
        // A long step passes through a cell on its way.
        let (mut passed, long) = (above.clone(), step.abs().max_element() > 1);
        for y in (0..self.size.y).rev() {
            for z in 0..depth {
                let row = self.index(UVec3::new(0, y, z as u32));
                let (open, seen) = (&open[row..][..width], &mut seen[row..][..width]);
                let (light, passed) =
                    (&above[start(z, step)..][..width], &passed[start(z, step / 2)..][..width]);
                let layer = &mut layer[start(z, IVec2::ZERO)..][..width];
                for x in 0..width {
                    layer[x] = open[x] * light[x] * passed[x];
                    seen[x] += weight * layer[x];
                }
            }
            for z in (0..depth).filter(|_| long) {
                let row = self.index(UVec3::new(0, y, z as u32));
                passed[start(z, IVec2::ZERO)..][..width].copy_from_slice(&open[row..][..width]);
            }
            std::mem::swap(&mut above, &mut layer);
        }
    }
}

fn bounds(points: impl Iterator<Item = Vec3>) -> Option<(Vec3, Vec3)> {
    points
        .map(|point| (point, point))
        .reduce(|(low, high), (point, _)| (low.min(point), high.max(point)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::stage::add_quad;

    #[test]
    fn a_roof_hides_more_of_the_sky_the_deeper_under_it() {
        let mut scenery = Scenery::default();
        add_quad(&mut scenery.fixed, Vec3::ZERO, [Vec3::Z * 90.0, Vec3::X * 90.0]);
        add_quad(&mut scenery.fixed, Vec3::Y * 6.0, [Vec3::Z * 90.0, Vec3::X * 45.0]);
        let visibility_grid = VisibilityGrid::new(&scenery);
        let cells = visibility_grid.sky_visibility();
        let at = |x| {
            cells[visibility_grid.index(
                ((Vec3::new(x, 1.5, 45.0) - visibility_grid.origin) / visibility_grid.cell)
                    .as_uvec3(),
            )][0]
        };
        assert!(
            at(20.0) < 25 && (50..160).contains(&at(43.0)) && at(70.0) == 255,
            "{:?}",
            [20.0, 43.0, 70.0].map(at)
        );
    }
}
