//! The host's own job system.

use std::sync::{Arc, mpsc};
use std::thread;

use super::*;
use crate::Job;
use crate::lock::Mutex;

/// The hash after an eventful while. `between` is called after each step.
fn played(builder: CrowdBuilder, mut between: impl FnMut(usize)) -> u64 {
    let mut crowd = builder.build().unwrap();
    crowd.post(Event::Interval).unwrap();
    crowd.post(Event::play("home_run", Team::Home)).unwrap();
    for frame in 0..90 {
        crowd.step(0.05).unwrap();
        between(frame);
    }
    crowd.finish().unwrap().state_hash()
}

#[test]
fn any_job_system_gives_the_crowd_that_rayon_does() {
    let expected = played(park(1_500).threads(2), drop);
    let with = |workers, submit: Box<dyn Fn(Job) + Send + Sync>| park(1_500).jobs(workers, submit);

    assert_eq!(played(with(4, Box::new(Job::run)), drop), expected, "inline");
    assert_eq!(played(with(3, Box::new(drop)), drop), expected, "never");
    let spawn = |job: Job| drop(thread::spawn(|| job.run()));
    assert_eq!(played(with(3, Box::new(spawn)), drop), expected, "a thread for each");

    for (workers, every) in [(1, 1), (4, 7)] {
        let queue = Arc::new(Mutex::new(Vec::new()));
        let submit = Box::new({
            let queue = Arc::clone(&queue);
            move |job| queue.lock().push(job)
        });
        let newest_first = |frame| {
            assert!(queue.lock().len() <= workers + 1, "the queue grows");
            let next = || queue.lock().pop();
            if frame % every == 0 {
                std::iter::from_fn(next).for_each(Job::run);
            }
        };
        assert_eq!(played(with(workers, submit), newest_first), expected, "every {every} frames");
        let late = std::mem::take(&mut *queue.lock());
        late.into_iter().for_each(Job::run);
    }
}

#[test]
fn the_hosts_jobs_do_the_frames_work_and_free_the_crowd() {
    let (queue, jobs) = mpsc::channel();
    let mut crowd = park(800).jobs(2, move |job| queue.send(job).unwrap()).build().unwrap();
    assert_eq!(crowd.threads(), 2);
    for _ in 0..3 {
        assert_eq!(crowd.try_step(FRAME).unwrap().number(), 0);
    }
    jobs.try_iter().for_each(Job::run);
    assert_eq!(crowd.try_step(FRAME).unwrap().number(), 1);

    let world = Arc::downgrade(&crowd.world);
    drop(crowd);
    jobs.try_iter().for_each(Job::run);
    assert_eq!(world.strong_count(), 0);
}

#[test]
fn a_host_can_step_from_its_only_worker() {
    let (queue, work) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
    let (answer, hash) = mpsc::channel();
    let own = queue.clone();
    let builder = park(1_500).jobs(1, move |job| drop(own.send(Box::new(|| job.run()))));
    queue.send(Box::new(move || answer.send(played(builder, drop)).unwrap())).unwrap();
    drop(queue);
    work.into_iter().for_each(|job| job());
    assert_eq!(hash.recv().unwrap(), played(park(1_500).threads(0), drop));
}

#[test]
fn a_job_system_without_workers_is_refused() {
    let error = park(10).jobs(0, Job::run).build().err().unwrap();
    assert!(error.to_string().contains("the number of workers is 0"), "{error}");
}
