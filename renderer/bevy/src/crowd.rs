//! The controller in the main world: it starts when its pack has loaded, and steps with Bevy's time.

use std::sync::Arc;

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use stadium_controller::{Catalogue, Crowd, CrowdBuilder, Event, GazeTarget, Output};
use stadium_pack::teams::{PatternSheets, Teams};

use crate::CrowdPack;

pub fn plugin(app: &mut App) {
    let systems = (start, paint, step).chain().run_if(resource_exists::<Stadium>);
    app.add_message::<CrowdEvent>()
        .init_resource::<CrowdTeams>()
        .add_systems(PostUpdate, systems.in_set(StepCrowd).after(TransformSystems::Propagate));
}

/// The systems in `PostUpdate` that post the frame's events and step the crowd by Bevy's virtual
/// time. Stage a cut after them.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct StepCrowd;

/// Something that happens in the game. One that is written while the pack loads waits for it. One
/// that the crowd refuses, such as a play that its playbook lacks, is logged as an error.
#[derive(Message, Clone, Debug)]
pub struct CrowdEvent(pub Event);

/// People watch the entity that has this.
#[derive(Component, Clone, Copy, Debug)]
#[require(Transform)]
pub struct Watched(pub GazeTarget);

/// The teams' colours and art, which are painted again whenever this changes. By default they are
/// baseball's.
#[derive(Resource, Clone, Debug, Default, Deref, DerefMut)]
pub struct CrowdTeams(pub Teams);

/// The crowd. The venue's coordinates are the world's. Remove it to end the crowd and free its
/// memory.
#[derive(Resource)]
pub struct Stadium {
    pack: Handle<CrowdPack>,
    state: State,
    pub(crate) look: Option<Arc<Look>>,
}

/// What the crowd is drawn from.
pub struct Look {
    pub pack: CrowdPack,
    /// The pack's, with the playbook's placards.
    pub catalogue: Catalogue,
    pub art: PatternSheets,
}

enum State {
    Loading { builder: Box<SyncCell<CrowdBuilder>>, events: Vec<Event> },
    Running(Box<Crowd>),
    Failed(stadium_controller::Error),
    Starting,
}

impl Stadium {
    /// A crowd that starts once the pack has loaded. The builder is given the pack's catalogue, with
    /// its playbook's placards, and changes as its output.
    pub fn new(pack: Handle<CrowdPack>, crowd: CrowdBuilder) -> Self {
        let builder = Box::new(SyncCell::new(crowd));
        Self { pack, state: State::Loading { builder, events: Vec::new() }, look: None }
    }

    /// The controller, once it has started: for its frames, its people and how it sounds.
    pub fn crowd(&self) -> Option<&Crowd> {
        if let State::Running(crowd) = &self.state { Some(crowd) } else { None }
    }

    /// The same, for orders, cuts, checkpoints and saves.
    pub fn crowd_mut(&mut self) -> Option<&mut Crowd> {
        if let State::Running(crowd) = &mut self.state { Some(crowd) } else { None }
    }

    /// Why the crowd could not start, or has stopped. It is logged too. A pack that does not load is
    /// reported by the `AssetServer`.
    pub fn error(&self) -> Option<&stadium_controller::Error> {
        if let State::Failed(error) = &self.state { Some(error) } else { None }
    }

    fn fail(&mut self, error: stadium_controller::Error) {
        error!("the crowd has stopped: {error}");
        self.state = State::Failed(error);
    }

    fn post(&mut self, event: Event) {
        match &mut self.state {
            State::Loading { events, .. } => events.push(event),
            State::Running(crowd) => {
                if let Err(error) = crowd.post(event) {
                    error!("the crowd refused an event: {error}");
                }
            }
            State::Failed(_) | State::Starting => {}
        }
    }
}

fn start(mut stadium: ResMut<Stadium>, packs: Res<Assets<CrowdPack>>) {
    let Some(pack) = packs.get(&stadium.pack) else { return };
    let (builder, events) = match std::mem::replace(&mut stadium.state, State::Starting) {
        State::Loading { builder, events } => (SyncCell::to_inner(*builder), events),
        started => return stadium.state = started,
    };
    match builder
        .catalogue_with_placards(pack.pack().catalogue.clone())
        .output(Output::Changes)
        .build()
    {
        Ok(crowd) => stadium.state = State::Running(Box::new(crowd)),
        Err(error) => stadium.fail(error),
    }
    events.into_iter().for_each(|event| stadium.post(event));
}

/// A pack that is reloaded is taken only if the crowd's ids mean the same in it.
fn paint(mut stadium: ResMut<Stadium>, packs: Res<Assets<CrowdPack>>, teams: Res<CrowdTeams>) {
    let (Some(crowd), Some(mut pack)) = (stadium.crowd(), packs.get(&stadium.pack)) else { return };
    if let Some(Look { pack: shown, .. }) = stadium.look.as_deref() {
        if !shown.is(pack) && shown.pack().catalogue != pack.pack().catalogue {
            warn_once!("the pack now has other people: insert a new `Stadium` to show them");
            pack = shown;
        }
        if shown.is(pack) && !teams.is_changed() {
            return;
        }
    }
    let mut catalogue = pack.pack().catalogue.clone();
    catalogue.patterns.clone_from(&crowd.catalogue().patterns);
    let art = teams.0.clone().with_slogans(crowd.playbook()).paint(&catalogue);
    stadium.look = Some(Arc::new(Look { pack: pack.clone(), catalogue, art }));
}

fn step(
    mut stadium: ResMut<Stadium>,
    mut events: MessageReader<CrowdEvent>,
    watched: Query<(&Watched, &GlobalTransform)>,
    time: Res<Time>,
) {
    events.read().for_each(|event| stadium.post(event.0.clone()));
    let Some(crowd) = stadium.crowd_mut() else { return };
    for (&Watched(target), place) in &watched {
        if let Err(error) = crowd.aim(target, place.translation().to_array().into()) {
            error_once!("the crowd cannot watch {target:?}: {error}");
        }
    }
    if let Err(error) = crowd.step(time.delta_secs_f64()) {
        stadium.fail(error);
    }
}
