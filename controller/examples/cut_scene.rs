//! A cut scene: a close shot that opens on fans who are already cheering, and one fan directed.

use glam::Vec3;
use glam::camera::rh::{proj::directx::perspective, view::look_at_mat4};
use stadium_controller::venue::Venue;
use stadium_controller::{Activity, Crowd, Cut, Error, Order, Selection, Team};

fn main() -> Result<(), Error> {
    let mut crowd = Crowd::builder(Venue::ballpark(10_000)).build()?;
    crowd.step(1.0 / 60.0)?;

    // The camera cuts to the stand behind home plate.
    let eye = Vec3::new(0.0, 3.0, -10.0);
    let view_projection = perspective(0.6, 16.0 / 9.0, 0.1, 500.0)
        * look_at_mat4(eye, Vec3::new(0.0, 4.0, -25.0), Vec3::Y);
    let in_shot = Selection::LargestInView { view_projection, most: 300 };
    crowd.seat_walkers(in_shot, 6.0)?;
    let staged = crowd.cut(Cut::reacting(in_shot, "home_run", Team::Home).lasting(6.0))?.to_vec();

    // No step has been taken, yet the frame that is about to be drawn has them on their feet.
    let stands = |id| crowd.status(id).is_ok_and(|status| status.activity == Activity::Standing);
    let standing = staged.iter().filter(|&&id| stands(id)).count();
    println!("{standing} of the {} in the shot are standing", staged.len());
    assert!(standing * 2 > staged.len());

    // An order takes the usual frame, and is cross-faded.
    let star = Selection::People(&staged[..1]);
    crowd.direct(star, Order::Look(eye))?;
    for _ in 0..120 {
        crowd.step(1.0 / 60.0)?;
    }
    crowd.direct(star, Order::Resume)?;
    Ok(())
}
