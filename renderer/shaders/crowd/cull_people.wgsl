// Chooses each person's LOD in each view, and then how far all must coarsen to fit the budgets.
#include "crowd/demand.wgsl"

const SCAN_THREADS = 128u;
// One part in this many. See `is_over`.
const ROOM_TO_SPARE = 8u;

var forced_lods: Table;
var<storage, read_write> wanted_lods: Words;
// By bias, column and group.
var<storage, read_write> group_sums: Words;
// By bias and column. A pack's limit on chunks keeps their sums from wrapping, and a sum of
// triangles can only wrap once the chunks are far over budget.
var<storage, read_write> totals: Counters;
// By column and group.
var<storage, read_write> group_starts: Words;
var<storage, read_write> allocation: Allocation;

var<workgroup> partial_sums: array<u32, SCAN_THREADS>;

// The coarsest LOD within the error: a binary search, since errors only grow.
fn lod_within(model: u32, error: f32) -> u32 {
    var lod = 0u;
    for (var step = LODS / 2u; step > 0u; step >>= 1u) {
        lod += select(0u, step, lod_at(model * LODS + lod + step).error <= error);
    }
    return lod;
}

// A LOD never depends on being seen, so that culling cannot change the picture.
fn choose_lods(person: u32) -> u32 {
    let record = record_at(person);
    let is_present = (person < crowd.people) & (((record.card_flags >> 24u) & ABSENT) == 0u);
    let model = select(0u, model_of(record), is_present);
    let centre = vec4(record.position + rotate(yaw_of(record), model_at(model).centre), 1.0);
    let radius = model_at(model).radius;
    let by_error = crowd.detail == DETAIL_BY_ERROR;

    let forced =
        select(crowd.detail, texel(forced_lods, person).x, crowd.detail == DETAIL_PER_PERSON);
    var camera_lod = 0u;
    var wanted = ~0u;
    var covered = !is_present;
    for (var index = 0u; index < VIEWS; index++) {
        let view = crowd.views[index];
        let own = lod_within(model, abs(dot(view.allowed_error, centre)));
        camera_lod = select(camera_lod, select(forced, own, by_error), index == 0u);
        let lod = select(camera_lod, max(own, coarsen(camera_lod, 1u)), by_error & (index > 0u));

        let inside = min(min(dot(view.planes[2], centre), dot(view.planes[3], centre)),
            min(dot(view.planes[4], centre), dot(view.planes[5], centre)));
        let between = min(dot(view.planes[0], centre), dot(view.planes[1], centre));
        let touches = !covered & (index < crowd.view_count) & (min(inside, between) >= -radius);
        covered |= touches & (inside > radius + view.border);
        wanted ^= select(0u, (HIDDEN ^ lod) << (5u * index), touches);
    }
    return wanted;
}

fn measure(group: u32, lane: u32, wanted: u32, bias: u32) {
    enter_demand(lane, record_at(group * GROUP + lane), wanted, bias * EVERY_BIAS);
    workgroupBarrier();
    if lane < COLUMNS {
        let sum = scan_column(lane, 0u);
        group_sums.at[(bias * COLUMNS + lane) * crowd.groups + group] = sum;
        atomicAdd(&totals.at[bias * COLUMNS + lane], sum);
    }
}

fn total(bias: u32, column: u32) -> u32 {
    return atomicLoad(&totals.at[bias * COLUMNS + column]);
}

fn last_biases() -> u32 {
    return allocation.biases_by_turn[1u - crowd.turn] * crowd.keeps_biases;
}

// A bias below the last frame's must leave room to spare, or a view at the edge of its budget would
// flicker between two. The spare is a share of what the greatest bias leaves, so it can be met.
fn is_over(bias: u32, column: u32, budget: u32, last_bias: u32) -> bool {
    var spare = 0u;
    if bias < last_bias {
        spare = (budget - total(LODS - 1u, column)) / ROOM_TO_SPARE;
    }
    return total(bias, column) > budget - spare;
}

// The least biases at which everything fits. The budgets are checked to fit the greatest.
fn least_biases(most: u32, last: u32) -> u32 {
    var bone_bias = 0u;
    while bone_bias < most
        && is_over(bone_bias, BONES_COLUMN, crowd.bone_budget, bias_of(last, VIEWS)) {
        bone_bias++;
    }
    var biases = bone_bias << (4u * VIEWS);
    for (var view = 0u; view < VIEWS; view++) {
        let before = bias_of(last, view);
        var bias = bone_bias;
        while bias < most
            && (is_over(bias, CHUNKS_COLUMN + view, crowd.chunk_budget, before)
                || is_over(bias, TRIANGLES_COLUMN + view, crowd.triangle_budget, before)) {
            bias++;
        }
        biases |= bias << (4u * view);
    }
    return biases;
}

@compute @workgroup_size(GROUP)
fn cull_people(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let person = group.x * GROUP + lane;
    let wanted = choose_lods(person);
    wanted_lods.at[person] = wanted;
    measure(group.x, lane, wanted, 0u);
}

@compute @workgroup_size(1)
fn plan_coarser() {
    let fits = (least_biases(1u, 0u) | last_biases()) == 0u;
    allocation.coarser = vec4(select(crowd.groups, 0u, fits), 1u, 1u, 0u);
}

@compute @workgroup_size(GROUP)
fn measure_coarser(
    @builtin(workgroup_id) group: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    let wanted = wanted_lods.at[group.x * GROUP + lane];
    for (var bias = 1u; bias < LODS; bias++) {
        measure(group.x, lane, wanted, bias);
        workgroupBarrier();
    }
}

fn publish(column: u32, sum: u32, biases: u32) {
    if column == BONES_COLUMN {
        allocation.bones = sum;
        allocation.biases = biases;
        allocation.biases_by_turn[crowd.turn] = biases;
    } else if column < TRIANGLES_COLUMN {
        allocation.chunks[column - CHUNKS_COLUMN] = dispatch_for(sum, GROUP);
        allocation.draw_counts[column - CHUNKS_COLUMN] =
            (sum + CHUNKS_PER_DRAW - 1u) / CHUNKS_PER_DRAW;
    } else {
        allocation.triangles[column - TRIANGLES_COLUMN] = sum;
    }
}

// A workgroup for each column turns the groups' sums into their starts.
@compute @workgroup_size(SCAN_THREADS)
fn scan_groups(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let column = group.x;
    let biases = least_biases(LODS - 1u, last_biases());
    let view = select((column - CHUNKS_COLUMN) % VIEWS, VIEWS, column < CHUNKS_COLUMN);
    let sums = (bias_of(biases, view) * COLUMNS + column) * crowd.groups;
    let share = (crowd.groups + SCAN_THREADS - 1u) / SCAN_THREADS;
    let end = min((lane + 1u) * share, crowd.groups);

    var own = 0u;
    for (var at = lane * share; at < end; at++) {
        own += group_sums.at[sums + at];
    }
    partial_sums[lane] = own;
    workgroupBarrier();

    var sum = 0u;
    for (var before = 0u; before < lane; before++) {
        sum += partial_sums[before];
    }
    for (var at = lane * share; at < end; at++) {
        group_starts.at[column * crowd.groups + at] = sum;
        sum += group_sums.at[sums + at];
    }
    if lane == SCAN_THREADS - 1u {
        publish(column, sum, biases);
    }
}
