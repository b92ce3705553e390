//! A seated crowd as `bevy_ecs` components and systems: one entity a person, one system a job.
//!
//! It does the controller's per-person work from the same tables, and writes the same records. Its
//! decisions are simpler, which favours it: no posture changes, hurried fades, chants or waves.

use std::collections::HashMap;
use std::f32::consts::{PI, TAU};

use bevy_ecs::prelude::*;
use fastrand::Rng;
use glam::{Vec2, Vec3};
use stadium_controller::playbook::{Play, Stake, situation};
use stadium_controller::{Catalogue, Crowd, FaceId, MotionId, Playbook, Record, Team};

const FADE_SECONDS: f32 = 0.6;
const NECK_LIMITS: [f32; 2] = [1.3, 0.7];
const NECK_SPEED: f32 = 5.0;
const CALM: f32 = 0.05;

#[derive(Clone, Copy, Default)]
struct Clock {
    phase: f32,
    rate: f32,
    looping: bool,
}

#[derive(Default)]
struct Blend {
    clocks: [Clock; 2],
    weight: f32,
}

impl Blend {
    fn advance(&mut self, seconds: f32) {
        for clock in &mut self.clocks {
            clock.phase += clock.rate * seconds;
            if clock.phase >= 1.0 {
                clock.phase = if clock.looping { clock.phase.fract() } else { 1.0 };
            }
        }
        self.weight = (self.weight + seconds / FADE_SECONDS).min(1.0);
    }

    fn fade_to(&mut self, clock: Clock) {
        *self = Self { clocks: [self.clocks[1], clock], weight: 0.0 };
    }
}

#[derive(Component, Default)]
struct Body(Blend);

#[derive(Component, Default)]
struct Face(Blend);

/// What only decisions change: place, looks and the ids of the motions.
#[derive(Component)]
struct Appearance(Record);

#[derive(Component)]
struct Gaze {
    head: Vec3,
    facing: f32,
    target: usize,
    follow: f32,
    offset: [f32; 2],
    rate: f32,
    angles: [f32; 2],
}

#[derive(Component)]
struct Excitement {
    level: f32,
    arousal: f32,
    sympathy: f32,
    section: usize,
    side: usize,
}

#[derive(Component)]
struct Decision {
    seconds_left: f32,
    menu: usize,
}

#[derive(Component)]
struct Fan(Team);

#[derive(Resource, Default)]
struct Inputs {
    seconds: f32,
    targets: [Vec3; 4],
    play: Option<(Play, Team)>,
}

/// By section and side: last frame's mean excitement, and this frame's sum and count.
#[derive(Resource)]
struct Moods(Vec<[(f32, f32, f32); 2]>);

#[derive(Resource)]
struct Output(Vec<Record>);

struct Choice {
    weight: f32,
    motion: MotionId,
    face: FaceId,
    seconds: [f32; 2],
}

#[derive(Resource)]
struct Tables {
    catalogue: Catalogue,
    /// The first is for calm. Each play has three, one for each stake.
    menus: Vec<Vec<Choice>>,
    first_menu: HashMap<String, usize>,
}

#[derive(Resource)]
struct Random(Rng);

fn react(
    mut inputs: ResMut<Inputs>,
    tables: Res<Tables>,
    mut rng: ResMut<Random>,
    mut people: Query<(&Fan, &mut Excitement, &mut Decision)>,
) {
    let Some((play, team)) = inputs.play.take() else { return };
    let first_menu = tables.first_menu[&play.name];
    for (fan, mut excitement, mut decision) in &mut people {
        let stake = Stake::of(fan.0, team) as usize;
        excitement.arousal +=
            (1.0 - excitement.arousal) * play.excitement * [1.0, 0.35, 0.45][stake];
        if rng.0.f32() < play.share[stake] {
            let delay = play.delay[0] + (play.delay[1] - play.delay[0]) * rng.0.f32();
            *decision = Decision { seconds_left: delay, menu: first_menu + stake };
        }
    }
}

fn decide(
    inputs: Res<Inputs>,
    tables: Res<Tables>,
    mut rng: ResMut<Random>,
    mut people: Query<(&mut Decision, &mut Appearance, &mut Body, &mut Face, &mut Gaze)>,
) {
    let (catalogue, rng) = (&tables.catalogue, &mut rng.0);
    for (mut decision, mut appearance, mut body, mut face, mut gaze) in &mut people {
        decision.seconds_left -= inputs.seconds;
        if decision.seconds_left > 0.0 {
            continue;
        }
        let menu = &tables.menus[decision.menu];
        let mut roll = rng.f32() * menu.iter().map(|choice| choice.weight).sum::<f32>();
        let picked = menu.iter().find(|choice| {
            roll -= choice.weight;
            roll < 0.0
        });
        let choice = picked.unwrap_or(&menu[0]);
        let motion = &catalogue.motions[choice.motion.index()];
        let face_seconds = catalogue.faces[choice.face.index()].seconds;
        body.0.fade_to(Clock {
            phase: rng.f32(),
            rate: motion.seconds.recip(),
            looping: motion.looping,
        });
        face.0.fade_to(Clock { phase: rng.f32(), rate: face_seconds.recip(), looping: true });
        let record = &mut appearance.0;
        (record.body, record.face) =
            ([record.body[1], choice.motion], [record.face[1], choice.face]);
        record.props = motion.props;
        gaze.target = rng.usize(..9).saturating_sub(5);
        (gaze.follow, gaze.offset) =
            (motion.gaze, [0.1 * rng.f32() - 0.05, 0.06 * rng.f32() - 0.03]);
        let [shortest, longest] = choice.seconds;
        *decision = Decision { seconds_left: shortest + (longest - shortest) * rng.f32(), menu: 0 };
    }
}

fn advance_clocks(inputs: Res<Inputs>, mut people: Query<(&mut Body, &mut Face)>) {
    for (mut body, mut face) in &mut people {
        body.0.advance(inputs.seconds);
        face.0.advance(inputs.seconds);
    }
}

fn turn_heads(inputs: Res<Inputs>, mut people: Query<&mut Gaze>) {
    let max_turn = NECK_SPEED * inputs.seconds;
    for mut gaze in &mut people {
        let gaze = &mut *gaze;
        let way = inputs.targets[gaze.target] - gaze.head;
        let mut yaw = way.x.atan2(way.z) - gaze.facing;
        if yaw < -PI {
            yaw += TAU;
        }
        let pitch = (way.y / (way.x * way.x + way.z * way.z + 0.01).sqrt()).atan();
        let blend = (gaze.rate * inputs.seconds).min(1.0);
        for (axis, toward) in [yaw, pitch].into_iter().enumerate() {
            let wanted = (toward * gaze.follow + gaze.offset[axis])
                .clamp(-NECK_LIMITS[axis], NECK_LIMITS[axis]);
            gaze.angles[axis] += ((wanted - gaze.angles[axis]) * blend).clamp(-max_turn, max_turn);
        }
    }
}

fn feel(inputs: Res<Inputs>, mut moods: ResMut<Moods>, mut people: Query<&mut Excitement>) {
    let moods = &mut moods.0;
    let (kept, blend) = ((-inputs.seconds / 9.0).exp(), 1.0 - (-1.6 * inputs.seconds).exp());
    for mut excitement in &mut people {
        let own = &mut *excitement;
        let (mood, sum, count) = &mut moods[own.section][own.side];
        own.arousal = (own.arousal * kept).max(CALM);
        own.level += (own.arousal.max(own.sympathy * *mood) - own.level) * blend;
        (*sum, *count) = (*sum + own.level, *count + 1.0);
    }
    for mood in moods.as_flattened_mut() {
        *mood = (mood.1 / mood.2.max(1.0), 0.0, 0.0);
    }
}

fn write_records(
    mut output: ResMut<Output>,
    people: Query<(Ref<Appearance>, &Body, &Face, &Gaze, &Excitement)>,
) {
    let byte = |share: f32| (share * 255.0) as u8;
    for (record, (appearance, body, face, gaze, excitement)) in output.0.iter_mut().zip(&people) {
        if appearance.is_changed() {
            *record = appearance.0;
        }
        record.body_phase = body.0.clocks.map(|clock| (clock.phase * 65535.0) as u16);
        record.face_phase = face.0.clocks.map(|clock| byte(clock.phase));
        record.gaze = gaze.angles.map(|angle| (angle * (32768.0 / PI)) as i16);
        (record.body_weight, record.face_weight) = (byte(body.0.weight), byte(face.0.weight));
        record.excitement = byte(excitement.level);
    }
}

pub struct BevyCrowd {
    world: World,
    schedule: Schedule,
    playbook: Playbook,
}

impl BevyCrowd {
    /// The same people in the same seats.
    pub fn like(crowd: &Crowd) -> Self {
        let (mut world, mut rng, playbook) =
            (World::new(), Rng::with_seed(1), Playbook::baseball());
        for record in crowd.frame().people() {
            let who = crowd.spectators()[record.id.index()];
            let (head, facing) = (record.position + Vec3::Y * 1.2, record.yaw_radians());
            let (section, side) = (who.section.index(), usize::from(who.team == Team::Away));
            world.spawn((
                Appearance(*record),
                Body::default(),
                Face::default(),
                Gaze {
                    head,
                    facing,
                    target: 0,
                    follow: 1.0,
                    offset: [0.0; 2],
                    rate: 5.0,
                    angles: [0.0; 2],
                },
                Excitement {
                    level: CALM,
                    arousal: CALM,
                    sympathy: 0.55 + 0.4 * who.temperament,
                    section,
                    side,
                },
                Decision { seconds_left: 8.0 * rng.f32(), menu: 0 },
                Fan(who.team),
            ));
        }
        world.insert_resource(Inputs {
            targets: [Vec3::new(0.0, 1.5, 18.44); 4],
            ..Inputs::default()
        });
        world.insert_resource(Moods(vec![Default::default(); crowd.venue().sections.len()]));
        world.insert_resource(Output(crowd.frame().people().copied().collect()));
        world.insert_resource(tables(crowd.catalogue().clone(), &playbook));
        world.insert_resource(Random(rng));
        let mut schedule = Schedule::default();
        schedule
            .add_systems((react, decide, advance_clocks, turn_heads, feel, write_records).chain());
        Self { world, schedule, playbook }
    }

    pub fn step(&mut self, seconds: f32, play: Option<(&str, Team)>, ball: Vec3) -> &[Record] {
        let named = |name| self.playbook.plays.iter().find(|play| play.name == name).cloned();
        let mut inputs = self.world.resource_mut::<Inputs>();
        (inputs.seconds, inputs.targets[0]) = (seconds, ball);
        inputs.play = play.and_then(|(name, team)| Some((named(name)?, team)));
        self.schedule.run(&mut self.world);
        self.records()
    }

    /// Moves the first people to these places on the plan, as fast as they can be written.
    pub fn place(&mut self, points: impl Iterator<Item = Vec2>) {
        for (record, point) in self.world.resource_mut::<Output>().0.iter_mut().zip(points) {
            (record.position.x, record.position.z) = point.into();
        }
    }

    pub fn records(&self) -> &[Record] {
        &self.world.resource::<Output>().0
    }
}

fn tables(catalogue: Catalogue, playbook: &Playbook) -> Tables {
    let menu = |name: &str, stake: Stake| {
        let rows = playbook
            .reactions
            .iter()
            .filter(|row| row.situation == name && row.stake.is_none_or(|only| only == stake));
        let choices = rows.filter_map(|row| {
            let motion = catalogue
                .motions
                .iter()
                .position(|motion| motion.mood == row.mood && motion.from == row.posture)?;
            let (motion, face) = (MotionId(motion as u16), catalogue.face(&row.face)?);
            Some(Choice { weight: row.weight, motion, face, seconds: row.seconds })
        });
        choices.collect()
    };
    let (mut menus, mut first_menu) =
        (vec![menu(situation::CALM, Stake::Indifferent)], HashMap::new());
    for play in &playbook.plays {
        first_menu.insert(play.name.clone(), menus.len());
        menus.extend(Stake::ALL.map(|stake| menu(&play.name, stake)));
    }
    Tables { catalogue, menus, first_menu }
}
