//! Folds the seats that nobody sits on, by writing into their placements.

use bytemuck::Zeroable;
use glam::{UVec3, Vec3};
use stadium_controller::Catalogue;
use stadium_controller::catalogue::Posture;

use super::{Folding, Scenery};
use crate::error::Result;
use crate::shaders::{self, GROUP, MOVING, SeatSearch};
use crate::vulkan::{Buffer, Commands, DescriptorSet, Device, Heap, Pipeline, Resource, Stage};

const CELLS_A_METRE: f32 = 8.0;
/// It keeps round numbers off the borders of the cells.
const CELL_SHIFT: f32 = 0.37;
const HASH: UVec3 = UVec3::new(0x9e37_79b1, 0x85eb_ca77, 0xc2b2_ae3d);
/// A person's position may differ from their seat's by this much rounding, in metres.
const ROUNDING: f32 = 0.004;

pub struct SeatFolding {
    /// To fold every seat, and to lower some.
    pipelines: [Pipeline; 2],
    sets: Vec<DescriptorSet>,
    seats: Buffer,
    sits: Buffer,
    search: SeatSearch,
    /// Up to the last seat.
    placements: u32,
}

impl SeatFolding {
    pub fn new(
        device: &Device,
        scenery: &Scenery,
        folding: Folding,
        catalogue: &Catalogue,
    ) -> Result<Self> {
        let is_seat = Vec::from_iter(scenery.shapes.iter().map(|shape| {
            let mut vertices = shape.lods.iter().flat_map(|lod| &lod.mesh.vertices);
            vertices.any(|vertex| vertex.material == folding.material)
        }));
        let seats = (2 * MOVING..).zip(&scenery.instances);
        let seats = seats.filter(|(_, instance)| is_seat[instance.shape.0 as usize]);
        let table = hash_table(seats.clone().map(|(placement, it)| (placement, it.position)));
        let sits = catalogue.motions.iter().map(|motion| {
            u32::from(motion.from == Posture::Seated) | u32::from(motion.to == Posture::Seated) << 1
        });
        let compute = |shader| Pipeline::compute(device, shader);
        Ok(Self {
            pipelines: [compute(&shaders::FOLD_SEATS)?, compute(&shaders::LOWER_SEATS)?],
            sets: Vec::new(),
            seats: Buffer::with(device, "seats by place", &table, Heap::TABLE)?,
            sits: Buffer::with(device, "motions that sit", &Vec::from_iter(sits), Heap::TABLE)?,
            search: SeatSearch {
                hash: HASH.into(),
                mask: table.len() as u32 - 1,
                cells: CELLS_A_METRE,
                shift: CELL_SHIFT,
                ..Zeroable::zeroed()
            },
            placements: seats.last().map_or(0, |(placement, _)| placement + 1),
        })
    }

    /// The device is idle.
    pub fn bind(&mut self, records: &Buffer, placements: &Buffer) -> Result<()> {
        let resources = [
            ("records", records),
            ("placements", placements),
            ("seats", &self.seats),
            ("sits", &self.sits),
        ];
        let resources = resources.map(|(name, buffer)| (name, Resource::Buffer(buffer)));
        self.sets = self.pipelines.iter().map(|it| it.bind(&resources)).collect::<Result<_>>()?;
        Ok(())
    }

    /// For so many records, which have been written.
    pub fn record(&self, commands: &Commands, people: u32) {
        for ((pipeline, set), count) in
            self.pipelines.iter().zip(&self.sets).zip([self.placements, people])
        {
            commands.barrier(&[Stage::Copy, Stage::Compute, Stage::Draw], &[Stage::Compute]);
            commands.bind(pipeline, set);
            commands.push(pipeline, &SeatSearch { count, ..self.search });
            commands.dispatch(count.div_ceil(GROUP));
        }
        commands.barrier(&[Stage::Compute], &[Stage::Compute, Stage::Draw]);
    }
}

/// Each row is a cell's hash and a placement, or zeros. It is at most half full, so a search ends.
fn hash_table(seats: impl Iterator<Item = (u32, Vec3)>) -> Vec<[u32; 2]> {
    let mut entries = Vec::new();
    for (placement, position) in seats {
        let cell =
            |nudge: f32| ((position + nudge) * CELLS_A_METRE + CELL_SHIFT).floor().as_ivec3();
        let (low, high) = (cell(-ROUNDING), cell(ROUNDING));
        for (x, y) in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| (x, y))) {
            let terms = (low.z..=high.z)
                .map(|z| UVec3::from([x, y, z].map(i32::cast_unsigned)).wrapping_mul(HASH));
            entries.extend(terms.map(|it| [it.x.wrapping_add(it.y).wrapping_add(it.z), placement]));
        }
    }
    // Seats in one place would make one long run, which is slow to fill.
    entries.sort_unstable();
    entries.dedup_by_key(|entry| entry[0]);
    let mut table = vec![[0; 2]; (2 * entries.len()).next_power_of_two()];
    for entry @ [key, _] in entries {
        let mut rows = ((key ^ key >> 16) as usize..).map(|row| row % table.len());
        let free = rows.find(|&row| table[row][1] == 0).unwrap_or_default();
        table[free] = entry;
    }
    table
}
