// Keeps everyone's timed state, and makes their records. It repeats the controller's
// `state/evaluate.rs`, which defines the function and explains its constants.
#include "crowd/layout.wgsl"

const GAZE_POINTS = 32u;
const ON_FOOT = 0x80000000u;
const NEVER_JUMPED = 255u;
const NECK_LIMITS = vec2(1.3, 0.7);
const GAZE_UNIT = PI / 32768.0;

// A field of several names holds the first in its low bits.
struct TimedState {
    position: vec3f,
    id: u32,
    yaw_model: u32,
    body: u32,
    props_palette_pattern: u32,
    card_flags: u32,
    since: u32,
    body_phase: u32,
    body_rate: u32,
    face_phase_face: u32,
    face_rate_weights: u32,
    fade_rates_sympathy_jump_age: u32,
    arousal_shortfall: u32,
    gaze_point_follow_offset: u32,
    gaze_error: u32,
    gaze_rate_eye_height_turn_rate: u32,
    velocity: u32,
    place: u32,
}

struct TimedStates { at: array<TimedState> }

struct Constants {
    tick: u32,
    fraction: f32,
    previous_tick: u32,
    gaze_points: array<vec4f, GAZE_POINTS>,
}

// Of changes or of people.
var<immediate> count: u32;
var<uniform> constants: Constants;
var<storage> moods: Words;
var<storage> changes: TimedStates;
var<storage, read_write> states: TimedStates;
var<storage, read_write> records: Records;

fn bytes(word: u32) -> vec4f {
    return vec4f((vec4(word) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u));
}

fn signed_bytes(word: u32) -> vec4f {
    return vec4f(bitcast<vec4i>(vec4(word) << vec4(24u, 16u, 8u, 0u)) >> vec4(24u));
}

fn shorts(word: u32) -> vec2f {
    return vec2f(vec2(word & 0xffffu, word >> 16u));
}

fn signed_shorts(word: u32) -> vec2f {
    return vec2f(bitcast<vec2i>(vec2(word << 16u, word)) >> vec2(16u));
}

// The whole parts of two numbers, each wrapped to so many bits.
fn packed_pair(pair: vec2f, bits: u32) -> u32 {
    let whole = bitcast<vec2u>(vec2i(pair)) & vec2((1u << bits) - 1u);
    return whole.x | (whole.y << bits);
}

fn decay(exponents: vec3f) -> vec3f {
    var share = max(1.0 - exponents / 16.0, vec3(0.25));
    share *= share;
    share *= share;
    share *= share;
    return share * share;
}

fn sine_and_cosine(yaw: u32) -> vec2f {
    let half_turns = signed_shorts((yaw & 0xffffu) | ((yaw + 16384u) << 16u)) / 32768.0;
    let parabola = half_turns * (4.0 - abs(half_turns) * 4.0);
    return parabola * (abs(parabola) * 0.225 + 0.775);
}

fn wanted_gaze(state: TimedState) -> vec2f {
    let eyes = state.position + vec3(0.0, bytes(state.gaze_rate_eye_height_turn_rate).y / 64.0, 0.0);
    let to = constants.gaze_points[state.gaze_point_follow_offset & 255u].xyz - eyes;
    let facing = sine_and_cosine(state.yaw_model);
    let left = to.x * facing.y - to.z * facing.x;
    let ahead = dot(to.xz, facing);
    let range_squared = left * left + ahead * ahead + 1e-2;
    let range = sqrt(range_squared);
    let front = range + ahead;
    let half_yaw = left * front / (front * front + range_squared * 0.02);
    let tangents = clamp(vec2(half_yaw, to.y / range), vec2(-0.8), vec2(0.8));
    let toward = tangents * (0.99 - tangents * tangents * 0.235) * vec2(2.0, 1.0);
    let follow = bytes(state.gaze_point_follow_offset).y / 255.0;
    let offset = signed_bytes(state.gaze_point_follow_offset).zw / 64.0;
    return clamp(toward * follow + offset, -NECK_LIMITS, NECK_LIMITS);
}

fn excitement_of(state: TimedState, kept: vec2f) -> f32 {
    let index = select((state.place >> 8u) & 0x3fffffu, 0u, state.place >= ON_FOOT);
    let mood = f32((moods.at[index / 4u] >> (8u * (index % 4u))) & 255u);
    let caught = bytes(state.fade_rates_sympathy_jump_age).z * mood / 65025.0;
    let levels = shorts(state.arousal_shortfall) * kept;
    return max(max((levels.x - levels.y) / 65535.0, caught), 0.05);
}

fn card_and_flags(state: TimedState) -> u32 {
    let age = state.fade_rates_sympathy_jump_age >> 24u;
    let has_jumped = age != NEVER_JUMPED && bitcast<i32>(state.since - age - constants.previous_tick) >= 0;
    return (state.card_flags & ~(TELEPORTED << 24u)) | select(0u, TELEPORTED << 24u, has_jumped);
}

fn record_of(state: TimedState) -> Record {
    let ticks = f32(bitcast<i32>(constants.tick - state.since)) + constants.fraction;
    let seconds = clamp(ticks * (1.0 / 60.0), 0.0, 4000.0);

    var position = state.position;
    var yaw_model = state.yaw_model;
    if state.place >= ON_FOOT {
        let level = signed_shorts(state.velocity) / 4096.0;
        position += vec3(level.x, signed_bytes(state.place).x / 120.0, level.y) * seconds;
        let turned = i32(signed_shorts(state.gaze_rate_eye_height_turn_rate).y * 2.0 * seconds);
        yaw_model = (yaw_model & 0xffff0000u) | ((yaw_model + bitcast<u32>(turned)) & 0xffffu);
    }

    let rates = signed_shorts(state.body_rate);
    let looped = shorts(state.body_phase) + abs(rates) * (seconds * 16.0);
    let body_phases = select(looped, min(looped, vec2(65535.0)), rates < vec2(0.0));
    let face_phases = bytes(state.face_phase_face).xy + bytes(state.face_rate_weights).xy * (seconds * 2.0);
    let faded = signed_bytes(state.fade_rates_sympathy_jump_age).xy * (seconds * (255.0 / 8.0));
    let weights = clamp(bytes(state.face_rate_weights).zw + faded, vec2(0.0), vec2(255.0));

    let kept = decay(seconds * vec3(1.0 / 9.0, 1.6, bytes(state.gaze_rate_eye_height_turn_rate).x / 16.0));
    let gaze = wanted_gaze(state) + signed_shorts(state.gaze_error) * (kept.z * GAZE_UNIT);
    let excitement = min(u32(excitement_of(state, kept.xy) * 255.0), 255u);
    return Record(
        position,
        state.id,
        yaw_model,
        state.body,
        state.props_palette_pattern,
        card_and_flags(state),
        packed_pair(body_phases, 16u),
        packed_pair(face_phases, 8u) | (state.face_phase_face & 0xffff0000u),
        packed_pair(clamp(gaze, -NECK_LIMITS, NECK_LIMITS) / GAZE_UNIT, 16u),
        packed_pair(weights, 8u) | (excitement << 16u),
    );
}

// An id may come twice, but then with the same state.
@compute @workgroup_size(GROUP)
fn apply_changes(@builtin(global_invocation_id) id: vec3u) {
    if id.x < count {
        states.at[changes.at[id.x].id] = changes.at[id.x];
    }
}

@compute @workgroup_size(GROUP)
fn evaluate(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= count {
        return;
    }
    let state = states.at[id.x];
    // The rest of an absent person's state has not been checked.
    var record = Record(vec3(0.0), id.x, 0u, 0u, 0u, ABSENT << 24u, 0u, 0u, 0u, 0u);
    if (state.card_flags & (ABSENT << 24u)) == 0u {
        record = record_of(state);
    }
    records.at[id.x] = record;
}
