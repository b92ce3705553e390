//! The buffers that each frame fills. `shaders/crowd/` says what is in each.

use stadium_controller::Record;

use super::CrowdConfig;
use crate::DrawPath;
use crate::error::Result;
use crate::shaders::{
    Allocation, CHUNKS_PER_DRAW, COLUMNS, CrowdCounts, CrowdUniforms, DrawCommand, GROUP, History,
    LODS, Person, Queue, ReceiverUniforms, Slot, VIEWS,
};
use crate::vulkan::{Buffer, Device, Heap, Resource, Submission};

pub struct Buffers {
    pub uniforms: Buffer,
    pub records: Buffer,
    /// This frame's and the last's, which swap halves.
    pub kept_records: Buffer,
    pub forced_lods: Buffer,
    pub labels: Buffer,
    pub totals: Buffer,
    pub allocation: Buffer,
    pub people: Buffer,
    /// This frame's and the last's, which swap halves.
    pub bones: Buffer,
    pub mesh_counters: Buffer,
    pub commands: Buffer,
    pub counts: Buffer,
    pub queue: Buffer,
    pub seen_chunks: Buffer,
    pub drawn: Buffer,
    pub marking: Buffer,
    /// One for each view on the culled path, and none on the instanced.
    pub indices: Vec<Buffer>,
    pub commands_per_view: u32,
    /// Those that only shaders touch.
    between_passes: Vec<(&'static str, Buffer)>,
}

impl Buffers {
    pub fn new(device: &Device, meshes: u32, config: &CrowdConfig) -> Result<Self> {
        let groups = config.id_count.div_ceil(GROUP).max(1);
        let (people, views, budgets) = (groups * GROUP, u64::from(config.views()), config.budgets);
        let words = |name, count: u64| Buffer::of::<u32>(device, name, count, Heap::STORAGE);
        let named = |name, count: u64| words(name, count).map(|buffer| (name, buffer));

        let (indices, commands_per_view) = match config.path {
            DrawPath::Culled => {
                let list = |_| {
                    Buffer::of::<[u16; 3]>(
                        device,
                        "the index budget",
                        budgets.triangles,
                        Heap::WRITTEN_INDEX,
                    )
                };
                (
                    (0..views).map(list).collect::<Result<_>>()?,
                    budgets.chunks.div_ceil(CHUNKS_PER_DRAW).max(1),
                )
            }
            DrawPath::Instanced => (Vec::new(), meshes),
        };
        device.check_draws("the crowd", commands_per_view)?;
        let histories = Buffer::of::<History>(device, "histories", people, Heap::STORAGE)?;
        let allocation = Buffer::of::<Allocation>(device, "allocation", 1u32, Heap::INDIRECT)?;
        let queue = Buffer::of::<Queue>(device, "queue", 1u32, Heap::INDIRECT)?;
        let seen_chunks = Buffer::of::<[u32; 4]>(device, "seen chunks", people, Heap::STORAGE)?;
        Submission::once(device, |commands| {
            for buffer in [&histories, &allocation, &queue, &seen_chunks] {
                commands.clear(buffer);
            }
        })?;
        let slots = Buffer::of::<Slot>(
            device,
            "the chunk budget",
            views * u64::from(budgets.chunks),
            Heap::STORAGE,
        )?;
        let all_commands = u64::from(VIEWS + 1) * u64::from(commands_per_view);
        Ok(Self {
            uniforms: Buffer::of::<CrowdUniforms>(device, "crowd uniforms", 1u32, Heap::UNIFORM)?,
            records: Buffer::of::<Record>(device, "records", people, Heap::STORAGE)?,
            kept_records: Buffer::of::<Record>(device, "kept records", 2 * people, Heap::TABLE)?,
            forced_lods: words("forced LODs", people.into())?,
            labels: words("labels", people.into())?,
            totals: words("totals", (LODS * COLUMNS).into())?,
            allocation,
            people: Buffer::of::<Person>(device, "people", people, Heap::STORAGE)?,
            bones: Buffer::of::<[u32; 4]>(
                device,
                "the bone budget",
                2 * u64::from(budgets.bones),
                Heap::STORAGE,
            )?,
            mesh_counters: words("mesh counters", views * u64::from(meshes))?,
            commands: Buffer::of::<DrawCommand>(
                device,
                "crowd commands",
                all_commands,
                Heap::INDIRECT,
            )?,
            counts: Buffer::of::<CrowdCounts>(device, "crowd counts", 1u32, Heap::STORAGE)?,
            queue,
            seen_chunks,
            drawn: words("drawn chunks", views * u64::from(budgets.chunks))?,
            marking: Buffer::of::<ReceiverUniforms>(device, "marking", 1u32, Heap::UNIFORM)?,
            indices,
            commands_per_view,
            between_passes: vec![
                ("histories", histories),
                ("slots", slots),
                named("wanted_lods", people.into())?,
                named("group_sums", (LODS * COLUMNS * groups).into())?,
                named("group_starts", (COLUMNS * groups).into())?,
                named("selections", (2 * people).into())?,
                (
                    "pose_jobs",
                    Buffer::of::<[u32; 4]>(device, "pose jobs", 2 * people, Heap::STORAGE)?,
                ),
                named("chunk_jobs", budgets.chunks.into())?,
                named("draw_starts", all_commands)?,
            ],
        })
    }

    pub fn resources(&self) -> impl Iterator<Item = (&'static str, Resource<'_>)> {
        [
            ("crowd", &self.uniforms),
            ("records", &self.records),
            ("forced_lods", &self.forced_lods),
            ("labels", &self.labels),
            ("totals", &self.totals),
            ("allocation", &self.allocation),
            ("people", &self.people),
            ("bones", &self.bones),
            ("mesh_counters", &self.mesh_counters),
            ("commands", &self.commands),
            ("counts", &self.counts),
            ("kept_records", &self.kept_records),
            ("queue", &self.queue),
            ("seen_chunks", &self.seen_chunks),
            ("drawn", &self.drawn),
            ("marking", &self.marking),
        ]
        .into_iter()
        .chain(self.between_passes.iter().map(|(name, buffer)| (*name, buffer)))
        .map(|(name, buffer)| (name, Resource::Buffer(buffer)))
    }
}
