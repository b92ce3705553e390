use glam::{Mat4, Vec3};

use super::*;

/// From the mound, turned this far from home plate.
fn view(yaw: f32) -> Mat4 {
    let eye = Vec3::new(0.0, 2.0, 18.0);
    let target = eye - Vec3::new(yaw.sin(), 0.0, yaw.cos());
    glam::camera::rh::proj::vulkan::perspective(0.4, 16.0 / 9.0, 0.1, 1e3)
        * glam::camera::rh::view::look_at_mat4(eye, target, Vec3::Y)
}

fn sees(view: Mat4, record: &Record) -> bool {
    let clip = view * (record.position + Vec3::Y).extend(1.0);
    clip.x.abs().max(clip.y.abs()) < clip.w
}

/// Everyone claps at one rate from one moment, so a phase says how old a record is.
fn clapping(threads: usize) -> Crowd {
    let mut crowd = park(3_000).threads(threads).walking(false).build().unwrap();
    let everyone: Vec<SpectatorId> = (0..3_000).map(SpectatorId).collect();
    let claps = |motion: &Motion| motion.name.contains("clap") && motion.looping;
    let clap = MotionId(crowd.catalogue().motions.iter().position(claps).unwrap() as u16);
    crowd.cut(Cut::playing(Selection::People(&everyone), clap, FaceId(0)).lasting(99.0)).unwrap();
    crowd
}

#[test]
fn thinned_sections_are_right_in_the_first_frame_in_which_they_are_seen() {
    for threads in [0, 1] {
        let (mut thinned, mut full) = (clapping(threads), clapping(0));
        let (mut seen, mut behind) = (0, 0);
        for frame in 0..240 {
            // A slow pan, with a cut every 23 frames.
            let view = view(1.1 * ((frame / 23) % 3 - 1) as f32 + 0.002 * frame as f32);
            thinned.thin_outside(Some(view)).unwrap();
            let frames = (thinned.step(FRAME).unwrap(), full.step(FRAME).unwrap());
            for (record, expected) in frames.0.people().zip(frames.1.people()) {
                let lag = expected.body_phase[1].wrapping_sub(record.body_phase[1]) as i16;
                assert_eq!((record.id, record.body), (expected.id, expected.body));
                if sees(view, record) {
                    assert!(lag.unsigned_abs() < 8, "{:?} lags in frame {frame}", record.id);
                    seen += 1;
                }
                behind += u32::from(lag.unsigned_abs() >= 8);
            }
        }
        assert!(seen > 240 * 100 && behind > 240 * 800, "{seen} seen, {behind} behind");
        thinned.thin_outside(None).unwrap();
        let frames = (thinned.step(FRAME).unwrap(), full.step(FRAME).unwrap());
        let lag = |(a, b): (&Record, &Record)| {
            (a.body_phase[1].wrapping_sub(b.body_phase[1]) as i16).unsigned_abs()
        };
        assert!(frames.0.people().zip(frames.1.people()).map(lag).all(|lag| lag < 8));
    }
}

#[test]
fn people_out_of_view_still_cheer_and_go_home_whatever_the_batching() {
    let evening = |builder: CrowdBuilder| {
        let mut crowd = builder.build().unwrap();
        crowd.thin_outside(Some(view(3.0))).unwrap();
        crowd.post(Event::play("home_run", Team::Home)).unwrap();
        run(&mut crowd, 3.0);
        let up = |record: &Record| motion(&crowd, record).to == catalogue::Posture::Standing;
        assert!(share(fans(&crowd, Team::Home), up) > 0.9);
        crowd.post(Event::End).unwrap();
        watch(&mut crowd, 30.0, 30.0, |_| {});
        let hash = crowd.frame().state_hash();
        watch(&mut crowd, 150.0, 20.0, |_| {});
        assert!(crowd.frame().people().all(|record| record.flags.contains(Flags::STAFF)));
        hash
    };
    assert_eq!(evening(park(600).tasks(1)), evening(park(600).threads(2).tasks(7)));
}

#[test]
fn a_cut_to_thinned_fans_finds_them_in_the_midst_of_a_home_run() {
    let [mut thinned, mut full] = [(); 2].map(|()| park(3_000).build().unwrap());
    thinned.thin_outside(Some(view(3.0))).unwrap();
    for crowd in [&mut thinned, &mut full] {
        crowd.post(Event::play("home_run", Team::Home)).unwrap();
        run(crowd, 3.0);
    }
    thinned.thin_outside(Some(view(0.0))).unwrap();
    let [thinned, full] = [thinned, full].map(|mut crowd| {
        crowd.step(FRAME).unwrap();
        let seen = || fans(&crowd, Team::Home).filter(|record| sees(view(0.0), record));
        let up = |record: &Record| motion(&crowd, record).to == catalogue::Posture::Standing;
        [share(seen(), up), share(seen(), |record| record.excitement > 100)]
    });
    let alike = |n: usize| full[n] > 0.8 && (thinned[n] - full[n]).abs() < 0.05;
    assert!(alike(0) && alike(1), "{thinned:?} against {full:?}");
}
