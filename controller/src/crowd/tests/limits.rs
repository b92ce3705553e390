use super::*;

#[test]
fn a_refusal_prints_the_number_as_it_was_written() {
    let mut crowd = park(10).build().unwrap();
    for (outcome, words) in [
        (park(10).attendance(1.1).build().map(drop), "is 1.1, but"),
        (crowd.post(Event::play_of_importance("hit", Team::Home, 4.3)), "is 4.3, but"),
        (crowd.step(-0.1_f32).map(drop), "is -0.1, but"),
        (crowd.step(3_600.000_001).map(drop), "is 3600.000001, but"),
        (crowd.aim(GazeTarget::Ball, glam::Vec3::splat(1e12)), "is 1000000000000, but"),
    ] {
        let message = outcome.unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}
