//! `--stats`: what a run cost, and where it ended.

use std::collections::BTreeMap;

use serde::Serialize;
use stadium_controller::Crowd;
use stadium_game::Show;

use crate::output::Summary;

/// Task times are kept for about this many frames, spread evenly over the run.
const BALANCE_SAMPLES: u64 = 4096;

/// Measurements, frame by frame.
pub struct Series {
    work_ms: Vec<f32>,
    caller_us: Vec<f32>,
    walking: Vec<f32>,
    /// By task.
    task_seconds: Vec<Vec<f64>>,
    balance_period: u64,
    /// Since when the seats and aisles, and the whole venue, have been empty.
    clear_since: [Option<f64>; 2],
}

#[derive(Serialize)]
pub struct Score {
    pub home: u32,
    pub away: u32,
}

#[derive(Serialize)]
pub struct Stats {
    pub spectators: usize,
    pub sections: usize,
    pub tasks: usize,
    pub threads: usize,
    pub simd: &'static str,
    pub frames: u64,
    pub state_hash: String,
    pub task_balance: f64,
    pub work_ms: Summary,
    pub caller_us: Summary,
    pub walking: Summary,
    pub inside: usize,
    pub staff: u32,
    pub squeezes: u32,
    pub seating_clear: Option<f64>,
    pub venue_clear: Option<f64>,
    pub score: Score,
    pub events: BTreeMap<String, usize>,
}

impl Series {
    pub fn new(crowd: &Crowd, frames: u64) -> Self {
        Self {
            work_ms: Vec::new(),
            caller_us: Vec::new(),
            walking: Vec::new(),
            task_seconds: vec![Vec::new(); crowd.frame().task_times().len()],
            clear_since: [None; 2],
            balance_period: frames / BALANCE_SAMPLES + 1,
        }
    }

    /// Adds the crowd's frame, and the step that was taken last.
    pub fn add(&mut self, crowd: &Crowd) {
        let frame = crowd.frame();
        self.work_ms.push(frame.task_times().map(|time| time.as_secs_f32() * 1e3).sum());
        self.caller_us.push(crowd.caller_time().as_secs_f32() * 1e6);
        let counts = frame.walking_counts();
        self.walking.push(counts.walking as f32);
        let seating =
            counts.among_seats == 0 && frame.sections().all(|section| section.people == 0);
        for (since, clear) in
            self.clear_since.iter_mut().zip([seating, seating && counts.walking == 0])
        {
            *since = clear.then(|| since.unwrap_or((frame.time() * 1e3).round() / 1e3));
        }
        if frame.number().is_multiple_of(self.balance_period) {
            for (times, time) in self.task_seconds.iter_mut().zip(frame.task_times()) {
                times.push(time.as_secs_f64());
            }
        }
    }

    pub fn figures(&self, show: &Show) -> Stats {
        let (crowd, frame) = (show.crowd(), show.frame());
        let summary = |series: &[f32]| {
            series.iter().map(|&value| (f64::from(value) * 1e4).round() / 1e4).collect()
        };
        let [home, away] = show.game().scoreboard().runs;
        Stats {
            spectators: crowd.spectators().len(),
            sections: crowd.venue().sections.len(),
            tasks: self.task_seconds.len(),
            threads: crowd.threads(),
            simd: crowd.instruction_set().name(),
            frames: frame.number(),
            state_hash: format!("{:016x}", frame.state_hash()),
            task_balance: self.balance(),
            work_ms: summary(&self.work_ms),
            caller_us: summary(&self.caller_us),
            walking: summary(&self.walking),
            inside: crate::tracks::inside(frame),
            staff: frame.walking_counts().staff,
            squeezes: frame.walking_counts().squeezes,
            seating_clear: self.clear_since[0],
            venue_clear: self.clear_since[1],
            score: Score { home, away },
            events: show.game().counts(crowd.playbook()),
        }
    }

    /// The slowest task's median time, over the mean of all tasks' medians.
    fn balance(&self) -> f64 {
        let medians =
            self.task_seconds.iter().map(|times| times.iter().copied().collect::<Summary>().p50);
        let (sum, slowest) =
            medians.fold((0.0, 0.0_f64), |(sum, max), time| (sum + time, max.max(time)));
        if sum > 0.0 {
            (slowest * self.task_seconds.len() as f64 / sum * 1e3).round() / 1e3
        } else {
            1.0
        }
    }
}
