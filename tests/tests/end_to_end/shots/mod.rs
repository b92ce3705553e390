//! What `render` gives a compositor: tracked cameras, plates, EXR and video.

mod plates;
mod tracks;
#[cfg(unix)]
mod video;

use stadium_tests::Scratch;

/// In a draft, people cast no shadows on the venue.
const SCENE: &str = "render --pack few.pack --spectators 400 --size 160x90 --quality draft";

fn render(scratch: &Scratch, flags: &str) -> stadium_tests::Outcome {
    scratch.run(&format!("{SCENE} {flags}"))
}
