//! An instant replay: a home run is played again at a quarter of its speed, and then backward.

use stadium_controller::venue::Venue;
use stadium_controller::{ChangeCursor, Crowd, Error, Event, Frame, Output, Team};

const FRAME_SECONDS: f64 = 1.0 / 60.0;

fn main() -> Result<(), Error> {
    let mut crowd = Crowd::builder(Venue::ballpark(10_000)).output(Output::Changes).build()?;
    crowd.keep_replay(10.0)?;
    crowd.post_at(Event::play("home_run", Team::Home), 1.0)?;
    crowd.step(3.0)?;
    let live = crowd.finish()?.state_hash();
    crowd.step(3.0)?;
    crowd.finish()?;

    // The crowd could go on meanwhile, since the replay shares nothing that changes.
    let mut replay = crowd.replay().expect("a replay is being kept");
    println!("{:?} s in {:.1} MB", replay.span(), replay.bytes() as f64 / 1e6);
    let mut cursor = ChangeCursor::default();
    for number in 0..=480 {
        let frame = replay.at(1.0 + f64::from(number) * FRAME_SECONDS / 4.0)?;
        // A renderer uploads these, and evaluates everyone at the frame's time.
        let changed = frame.changes(&mut cursor).len();
        if number % 40 == 0 {
            println!("{:.2} s {changed:>6} changed {}", frame.time(), bar(frame));
        }
    }
    assert_eq!(replay.frame().state_hash(), live, "a replayed frame is the live one");
    let roaring = bar(replay.frame()).len();
    assert!(bar(replay.at(0.5)?).len() * 3 < roaring, "going back undoes the excitement");
    Ok(())
}

/// The crowd's mean excitement.
fn bar(frame: Frame) -> String {
    let sum: usize = frame.people().map(|record| usize::from(record.excitement)).sum();
    "#".repeat(sum / frame.people().count() / 4)
}
