//! Batches of casts in compute shaders.

use std::sync::Arc;

use bytemuck::{Zeroable, cast_slice};
use stadium_scenery::raycast::tables::{self, Node, Part, Triangle};

use super::{CastMesh, Hit, Segment};
use crate::Gpu;
use crate::error::{Error, require};
use crate::shaders::{
    self, CAST_GROUP, CAST_NOTHING, CastBatch, CastHit, CastNode, CastPart, CastSegment,
    CastTriangle,
};
use crate::vulkan::{
    Buffer, Commands, DescriptorSet, Device, Heap, Pipeline, Resource, Stage, Submission,
};

const MOST_SEGMENTS: usize = 1 << 20;
/// More pairs could keep a GPU for so long that the system resets it.
const MOST_PAIRS: u64 = 1 << 34;
/// All that Vulkan promises along one axis of a dispatch.
const MOST_GROUPS: u32 = 65_535;

const _: () = assert!(
    shaders::CAST_DEPTH == tables::MOST_DEPTH
        && shaders::CAST_SLACK == tables::SLACK
        && shaders::CAST_SHORTEST == tables::SHORTEST
        && CAST_NOTHING == tables::NOTHING
);

/// How a batch finds its hits. Both find the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Search {
    /// A thread for each segment traverses the BVH.
    Hierarchy,
    /// A thread for each segment and each triangle, up to 2³⁴ pairs.
    BruteForce,
}

/// A [`CastMesh`] on a device.
pub struct Caster(Arc<Tables>);

struct Tables {
    device: Device,
    buffers: [(&'static str, Buffer); 3],
    bvh: Pipeline,
    every_pair: Pipeline,
    report: Pipeline,
    /// With no segments.
    batch: CastBatch,
}

/// A batch that the device is working on, or has finished. Dropping it waits for the device.
#[must_use = "the hits are lost unless they are polled or waited for"]
pub struct Casts {
    /// First, so that it waits before the rest is dropped.
    submission: Submission,
    download: Buffer,
    segments: usize,
    /// What the commands use.
    _kept: (Vec<DescriptorSet>, [Buffer; 4], Arc<Tables>),
}

impl Gpu {
    /// Uploads a mesh to cast against, and waits for that.
    pub fn caster(&mut self, mesh: &CastMesh) -> Result<Caster, Error> {
        let device = &self.device;
        let table = |name, bytes: &[u8]| {
            Buffer::with(device, name, bytes, Heap::STORAGE).map(|buffer| (name, buffer))
        };
        let (nodes, triangles, parts, root) = mesh.tables();
        let tables = Tables {
            device: device.clone(),
            buffers: [
                table("cast_nodes", cast_slice(&Vec::from_iter(nodes.iter().map(node_row))))?,
                table(
                    "cast_triangles",
                    cast_slice(&Vec::from_iter(triangles.iter().map(triangle_row))),
                )?,
                table("cast_parts", cast_slice(&Vec::from_iter(parts.iter().map(part_row))))?,
            ],
            bvh: Pipeline::compute(device, &shaders::CAST_THROUGH_BVH)?,
            every_pair: Pipeline::compute(device, &shaders::CAST_EVERY_PAIR)?,
            report: Pipeline::compute(device, &shaders::REPORT_NEAREST)?,
            batch: CastBatch {
                parts: parts.len() as u32,
                root,
                numbers: mesh.triangle_count(),
                ..Zeroable::zeroed()
            },
        };
        self.validation_log.check()?;
        Ok(Caster(Arc::new(tables)))
    }

    /// Starts casting up to 1,048,576 segments, behind the work that the device already has, and
    /// returns at once.
    pub fn cast(&mut self, caster: &Caster, segments: &[Segment]) -> Result<Casts, Error> {
        self.cast_by(caster, segments, Search::Hierarchy)
    }

    /// [`Self::cast`], with a choice of search.
    pub fn cast_by(
        &mut self,
        Caster(tables): &Caster,
        segments: &[Segment],
        search: Search,
    ) -> Result<Casts, Error> {
        let (device, count) = (&self.device, segments.len() as u32);
        tables.check(device, segments, search)?;
        let row = |it: &Segment| CastSegment { start: it.start, end: it.end, ..Zeroable::zeroed() };
        let rows: Vec<_> = segments.iter().map(row).collect();
        let upload = Buffer::with(device, "segment staging", &rows, Heap::Upload)?;
        let input = Buffer::of::<CastSegment>(device, "segments", count, Heap::STORAGE)?;
        let nearest = Buffer::of::<u32>(device, "nearest triangles", count, Heap::STORAGE)?;
        let hits = Buffer::of::<CastHit>(device, "hits", count, Heap::STORAGE)?;
        let download = Buffer::of::<CastHit>(device, "hit download", count, Heap::Download)?;

        let own = [("segments", &input), ("nearest", &nearest), ("hits", &hits)].into_iter();
        let all = own.chain(tables.buffers.iter().map(|(name, buffer)| (*name, buffer)));
        let resources: Vec<_> = all.map(|(name, it)| (name, Resource::Buffer(it))).collect();
        let batch = CastBatch { segments: count, ..tables.batch };
        let submission = Submission::new(device, "casts")?;
        let commands = submission.begin()?;
        commands.copy(&upload, &input, upload.bytes);
        commands.clear(&nearest);
        commands.barrier(&[Stage::Copy], &[Stage::Compute]);
        let mut sets = Vec::new();
        let mut last = &tables.bvh;
        if search == Search::BruteForce {
            commands.bind(&tables.every_pair, sets.push_mut(tables.every_pair.bind(&resources)?));
            try_every_pair(&commands, &tables.every_pair, batch);
            last = &tables.report;
        }
        commands.bind(last, sets.push_mut(last.bind(&resources)?));
        commands.push(last, &batch);
        commands.dispatch(count.div_ceil(CAST_GROUP));
        commands.barrier(&[Stage::Compute], &[Stage::Copy]);
        commands.copy(&hits, &download, hits.bytes);
        commands.barrier(&[Stage::Copy], &[Stage::Host]);
        submission.submit()?;

        let _kept = (sets, [upload, input, nearest, hits], Arc::clone(tables));
        let casts = Casts { submission, download, segments: segments.len(), _kept };
        self.validation_log.check()?;
        Ok(casts)
    }
}

impl Tables {
    fn check(&self, device: &Device, segments: &[Segment], search: Search) -> Result<(), Error> {
        require!(
            Arc::ptr_eq(&device.shared, &self.device.shared),
            "the caster is of another device"
        );
        let (count, triangles) = (segments.len(), self.batch.numbers);
        require!(
            count <= MOST_SEGMENTS,
            "{count} segments are too many: a batch has {MOST_SEGMENTS}"
        );
        require!(
            search != Search::BruteForce || count as u64 * u64::from(triangles) <= MOST_PAIRS,
            "{count} segments against {triangles} triangles are too many for brute force"
        );
        for (row, segment) in segments.iter().enumerate() {
            require!((segment.end - segment.start).is_finite(), "segment {row} is not finite");
        }
        Ok(())
    }
}

fn node_row(&Node { bounds, first, axis_count }: &Node) -> CastNode {
    CastNode { low: bounds.min, first, high: bounds.max, axis_count }
}

fn triangle_row(&Triangle { corners: [a, b, c], row }: &Triangle) -> CastTriangle {
    CastTriangle { a, b, c, row, ..Zeroable::zeroed() }
}

fn part_row(part: &Part) -> CastPart {
    let Part { position, scale, instance, root, first_triangle, triangles, first_number, .. } =
        *part;
    let placed = CastPart { rotation: part.rotation.into(), position, scale, ..Zeroable::zeroed() };
    CastPart { instance, root, first_triangle, triangles, first_number, ..placed }
}

fn try_every_pair(commands: &Commands, pipeline: &Pipeline, batch: CastBatch) {
    for first_segment in (0..batch.segments).step_by(MOST_GROUPS as usize) {
        for first_number in (0..batch.numbers).step_by((MOST_GROUPS * CAST_GROUP) as usize) {
            commands.push(pipeline, &CastBatch { first_segment, first_number, ..batch });
            let groups = (batch.numbers - first_number).div_ceil(CAST_GROUP);
            let grid = [groups, batch.segments - first_segment];
            commands.dispatch_grid(grid.map(|side| side.min(MOST_GROUPS)));
            commands.barrier(&[Stage::Compute], &[Stage::Compute]);
        }
    }
}

impl Casts {
    /// Each segment's nearest hit, if the device has finished. It never waits.
    pub fn poll(&self) -> Result<Option<Vec<Option<Hit>>>, Error> {
        Ok(self.submission.is_done()?.then(|| self.read()))
    }

    /// Waits for each segment's nearest hit.
    pub fn wait(self) -> Result<Vec<Option<Hit>>, Error> {
        self.submission.wait()?;
        Ok(self.read())
    }

    fn read(&self) -> Vec<Option<Hit>> {
        let rows = self.download.mapped().chunks_exact(size_of::<CastHit>()).take(self.segments);
        let hit = |CastHit { point, normal, share, triangle, instance, .. }| {
            let instance = Some(instance).filter(|&row| row != CAST_NOTHING);
            (triangle != CAST_NOTHING).then_some(Hit::new(point, normal, share, triangle, instance))
        };
        rows.map(bytemuck::pod_read_unaligned).map(hit).collect()
    }
}
