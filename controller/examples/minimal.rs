//! The least that runs a crowd.

use stadium_controller::venue::Venue;
use stadium_controller::{Crowd, Error, Event, Team};

fn main() -> Result<(), Error> {
    let mut crowd = Crowd::builder(Venue::ballpark(10_000)).build()?;
    crowd.post(Event::play("home_run", Team::Home))?;
    for _ in 0..180 {
        let frame = crowd.step(1.0 / 60.0)?;
        // A host uploads these slices as they are.
        let _records = frame.slices();
    }
    let excited = crowd.frame().people().filter(|person| person.excitement > 128).count();
    println!("{excited} of {} are excited", crowd.spectators().len());
    assert!(excited > 5_000);
    Ok(())
}
