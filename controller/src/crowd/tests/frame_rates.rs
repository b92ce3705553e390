use super::*;

#[test]
fn every_frame_rate_gives_the_same_crowd_walkers_included() {
    let hashes = |fps: f64| {
        let mut crowd = park(1_500).build().unwrap();
        let hashes = [10.0, 20.0, 40.0].map(|end| {
            play_to(&mut crowd, end, fps, |_| {});
            crowd.frame().state_hash()
        });
        assert!(crowd.frame().walking_counts().walking > 50);
        hashes
    };
    let expected = hashes(60.0);
    for fps in [0.5, 24.0, 30.0, 59.9, 144.0] {
        assert_eq!(hashes(fps), expected, "{fps} fps");
    }
}

#[test]
fn steps_in_single_precision_meet_at_a_common_time() {
    let hashes = [24_u16, 30, 60, 144].map(|fps| {
        let mut crowd = park(400).build().unwrap();
        (0..fps * 30).for_each(|_| _ = crowd.step(f32::from(fps).recip()).unwrap());
        crowd.finish().unwrap().state_hash()
    });
    assert_eq!(hashes, [hashes[0]; 4]);
}

#[test]
fn uneven_steps_and_pauses_change_nothing() {
    let [mut uneven, mut even] = [(); 2].map(|()| park(800).build().unwrap());
    let (mut random, mut left) = (crate::random::Random::new(3, 0), 30.0_f64);
    while left > 0.0 {
        let step = (f64::from(random.unit()) * [0.0, 0.01, 0.3][random.below(3)]).min(left);
        uneven.step(step).unwrap();
        left -= step;
    }
    run(&mut even, 30.0);
    assert_eq!(uneven.finish().unwrap().state_hash(), even.frame().state_hash());
}

#[test]
fn newcomers_are_the_same_people_at_any_frame_rate() {
    let hashes = [24.0, 144.0].map(|fps| {
        let mut crowd = park(300).attendance(0.0).build().unwrap();
        watch(&mut crowd, 10.0, fps, |_| {});
        crowd.admit(&Vec::from_iter(venue::SeatId::range(0..50)), Team::Home).unwrap();
        watch(&mut crowd, 1.0, fps, |_| {});
        crowd.frame().state_hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}
