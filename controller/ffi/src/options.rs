//! The settings of a crowd.

use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::Arc;

use stadium_controller::venue::Venue;
use stadium_controller::{Audience, Crowd, CrowdBuilder, Output, Playbook, SavedGame};

use crate::catalogue::{StadiumCatalogue, builtin_catalogue};
use crate::error::{Outcome, StadiumResult, guard};
use crate::jobs::{OpenGate, StadiumJob};
use crate::playbook::StadiumPlaybook;
use crate::pointers::{check_size, optional, put, rows};
use crate::threads::Threads;
use crate::values::{STADIUM_DEFAULT, StadiumSport, decode, given, sport_of};

const MOST_THREADS: i32 = 1024;

/// Who comes to the game.
#[repr(u32)]
pub enum StadiumAudience {
    /// Followers of two professional clubs.
    League = 0,
    /// Pupils of two schools, and their families.
    School = 1,
    /// Many visitors from abroad, and many neutrals.
    International = 2,
}

/// What the workers hand back in each frame.
#[repr(u32)]
pub enum StadiumOutput {
    /// Everyone's record, and the changes too.
    Records = 0,
    /// Only the timed states that have changed, which costs far less.
    Changes = 1,
}

/// The settings of a crowd. Start from `stadium_crowd_options_init`.
#[repr(C)]
pub struct StadiumCrowdOptions {
    /// The size of this struct.
    pub size: u32,
    /// The `StadiumSport` whose catalogue and playbook stand in for null ones. Baseball by default.
    pub sport: u32,
    /// It is copied, and may be null.
    pub catalogue: *const StadiumCatalogue,
    /// It is copied, and may be null.
    pub playbook: *const StadiumPlaybook,
    /// What `stadium_crowd_save` wrote, or null. It replaces the settings of who comes.
    pub saved_game: *const u8,
    /// In bytes.
    pub saved_game_length: usize,
    /// The same seed and input give the same crowd, bit for bit. 1 by default.
    pub seed: u64,
    /// Exactly this many come. With `STADIUM_DEFAULT`, `attendance` decides.
    pub spectators: i32,
    /// The share of the seats that are taken. `STADIUM_DEFAULT` is 0.97.
    pub attendance: f32,
    /// The share of those with a side who follow the visitors. With `STADIUM_DEFAULT` they fill
    /// their own sections and a few seats elsewhere.
    pub away_share: f32,
    /// A `StadiumAudience`.
    pub audience: u32,
    /// A `StadiumOutput`.
    pub output: u32,
    /// How many threads to start or, with `submit`, how many of the host's workers to use.
    /// `STADIUM_DEFAULT` is the cores less one. With 0 and no `submit`, tasks run inside each step.
    pub threads: i32,
    /// The host's job system, or null. It must pass the job to `stadium_job_run`, on any thread, at
    /// once or later, and call nothing else of this crowd. It is called from the crowd's functions
    /// and from running jobs, several at a time, and never after `stadium_crowd_destroy` returns.
    pub submit: Option<unsafe extern "C" fn(user: *mut c_void, job: *mut StadiumJob)>,
    /// What `submit` is given.
    pub user: *mut c_void,
    /// Whether people leave their seats, as they do by default.
    pub walking: bool,
    /// Whether people wait outside for `stadium_post_gates_open`.
    pub start_outside: bool,
}

/// What runs a crowd's jobs. Dropping it stops that.
pub(crate) enum Runner {
    Caller,
    Own { _threads: Threads },
    Host { _gate: OpenGate },
}

impl StadiumCrowdOptions {
    /// Every setting but the threads.
    pub(crate) unsafe fn builder(&self, venue: Arc<Venue>) -> Outcome<CrowdBuilder> {
        let sport = sport_of(self.sport)?;
        let playbook = optional(self.playbook, "options->playbook")?;
        let playbook =
            playbook.map_or_else(|| Playbook::for_sport(sport), |it| it.playbook.clone());
        let catalogue = match optional(self.catalogue, "options->catalogue")? {
            Some(given) => (*given.catalogue).clone(),
            None => builtin_catalogue(sport, &playbook),
        };
        let audience = decode!(self.audience, StadiumAudience {
            League => Audience::League,
            School => Audience::School,
            International => Audience::International,
        })?;
        let output = decode!(self.output, StadiumOutput {
            Records => Output::Records,
            Changes => Output::Changes,
        })?;
        let mut builder = Crowd::builder(venue).catalogue(catalogue).playbook(playbook);
        builder = builder.seed(self.seed).audience(audience).output(output);
        builder = builder.walking(self.walking).start_outside(self.start_outside);
        if let Some(share) = given(self.attendance) {
            builder = builder.attendance(share);
        }
        if let Some(count) = given(self.spectators) {
            builder = builder.spectators(count_of("options->spectators", count, i32::MAX)?);
        }
        if let Some(share) = given(self.away_share) {
            builder = builder.away_share(share);
        }
        if !self.saved_game.is_null() || self.saved_game_length > 0 {
            let bytes = rows(self.saved_game, self.saved_game_length, "options->saved_game")?;
            let unusable = |error| StadiumResult::File.failure(format!("the saved game: {error}"));
            builder = builder.load(SavedGame::read(bytes).map_err(unusable)?);
        }
        Ok(builder)
    }

    /// Gives the builder its threads.
    pub(crate) fn runner(&self, builder: CrowdBuilder) -> Outcome<(CrowdBuilder, Runner)> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = match given(self.threads) {
            Some(count) => count_of("options->threads", count, MOST_THREADS)?,
            None => (cores() - 1).max(1),
        };
        Ok(match self.submit {
            Some(submit) => {
                let open = OpenGate::new(submit, self.user);
                let gate = Arc::clone(&open.0);
                (builder.jobs(threads, move |job| gate.submit(job)), Runner::Host { _gate: open })
            }
            None if threads == 0 => (builder.threads(0), Runner::Caller),
            None => {
                let own = Threads::start(threads).or_else(|error| {
                    StadiumResult::Threads.because(format!("cannot start the threads: {error}"))
                })?;
                let queue = Arc::clone(&own.queue);
                (builder.jobs(threads, move |job| queue.submit(job)), Runner::Own { _threads: own })
            }
        })
    }
}

fn count_of(name: &str, count: i32, most: i32) -> Outcome<usize> {
    match count {
        ..0 => StadiumResult::Value.because(format!("`{name}` is {count}, which is negative")),
        _ if count > most => {
            StadiumResult::Value.because(format!("`{name}` is {count}, which is over {most}"))
        }
        _ => Ok(count as usize),
    }
}

/// Fills in every default. `size` is the size of the struct.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_crowd_options_init(
    options: *mut StadiumCrowdOptions,
    size: usize,
) -> StadiumResult {
    let defaults = StadiumCrowdOptions {
        size: size as u32,
        sport: StadiumSport::Baseball as u32,
        catalogue: null(),
        playbook: null(),
        saved_game: null(),
        saved_game_length: 0,
        seed: 1,
        spectators: STADIUM_DEFAULT,
        attendance: STADIUM_DEFAULT as f32,
        away_share: STADIUM_DEFAULT as f32,
        audience: StadiumAudience::League as u32,
        output: StadiumOutput::Records as u32,
        threads: STADIUM_DEFAULT,
        submit: None,
        user: null_mut(),
        walking: true,
        start_outside: false,
    };
    guard(|| {
        check_size::<StadiumCrowdOptions>(size, "size")?;
        put(options, "options", defaults)
    })
}
