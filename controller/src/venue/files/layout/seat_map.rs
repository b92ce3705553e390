//! Puts listed seats in order, and finds those near a point.

use std::collections::HashMap;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::Listed;
use crate::venue::{Label, Labels};

const CELL_METRES: f32 = 2.0;

pub struct SeatMap<'a> {
    pub seats: &'a [Listed<'a>],
    cells: HashMap<IVec2, Vec<u32>>,
}

impl<'a> SeatMap<'a> {
    pub fn new(seats: &'a [Listed<'a>]) -> Self {
        let mut cells: HashMap<_, Vec<_>> = HashMap::new();
        for (index, seat) in (0..).zip(seats) {
            cells.entry(cell(seat.position.xz())).or_default().push(index);
        }
        Self { seats, cells }
    }

    /// How many seats share a point's cell.
    pub fn crowding(&self, point: Vec3) -> usize {
        self.cells.get(&cell(point.xz())).map_or(0, Vec::len)
    }

    /// The seats within `reach` of a point on the plan: the index of each, and the way to it.
    pub fn near(&self, point: Vec3, reach: f32) -> impl Iterator<Item = (usize, Vec3)> {
        let (low, high) = (cell(point.xz() - reach), cell(point.xz() + reach));
        (low.x..=high.x)
            .flat_map(move |x| (low.y..=high.y).map(move |z| IVec2::new(x, z)))
            .filter_map(|cell| self.cells.get(&cell))
            .flatten()
            .map(move |&index| (index as usize, self.seats[index as usize].position - point))
            .filter(move |(_, offset)| offset.xz().length_squared() <= reach * reach)
    }
}

fn cell(point: Vec2) -> IVec2 {
    (point / CELL_METRES).floor().as_ivec2()
}

/// Sorts by section, row and seat, with `9` before `10`. Equal seats keep their order.
pub fn sort_by_label(seats: &mut [Listed], labels: &Labels) {
    let mut ranks: HashMap<Label, usize> =
        seats.iter().flat_map(|seat| seat.labels).map(|label| (label, 0)).collect();
    let mut used: Vec<Label> = ranks.keys().copied().collect();
    used.sort_by_cached_key(|&label| (padded(labels.text(label)), labels.text(label)));
    ranks.extend(used.into_iter().zip(0..));
    seats.sort_by_cached_key(|seat| seat.labels.map(|label| ranks[&label]));
}

/// A label with each of its numbers made equally long.
fn padded(label: &str) -> Vec<u8> {
    const DIGITS: usize = 12;
    let runs = label.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let zeros =
        |run: &[u8]| DIGITS.saturating_sub(run.len()) * usize::from(run[0].is_ascii_digit());
    runs.flat_map(|run| std::iter::repeat_n(b'0', zeros(run)).chain(run.iter().copied())).collect()
}
