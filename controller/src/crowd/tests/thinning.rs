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

#[test]
fn thinning_changes_nothing_but_the_age_of_records_out_of_view() {
    for threads in [0, 1] {
        let [mut thinned, mut full] =
            [threads, 0].map(|it| park(3_000).threads(it).build().unwrap());
        let (mut seen, mut behind) = (0, 0);
        for frame in 0..240 {
            // A slow pan, with a cut every 23 frames.
            let view = view(1.1 * ((frame / 23) % 3 - 1) as f32 + 0.002 * frame as f32);
            thinned.thin_outside(Some(view)).unwrap();
            if frame == 40 {
                _ = [&mut thinned, &mut full]
                    .map(|it| it.post(Event::play("home_run", Team::Home)).unwrap());
            }
            let frames = (thinned.step(FRAME).unwrap(), full.step(FRAME).unwrap());
            assert_eq!(frames.0.state_hash(), frames.1.state_hash());
            for (record, expected) in frames.0.people().zip(frames.1.people()) {
                assert!(
                    record == expected || !sees(view, record),
                    "{:?} in frame {frame}",
                    record.id
                );
                seen += u32::from(sees(view, record));
                behind += u32::from(record != expected);
            }
        }
        assert!(seen > 240 * 100 && behind > 240 * 800, "{seen} seen, {behind} behind");
        thinned.thin_outside(None).unwrap();
        assert!(thinned.step(FRAME).unwrap().people().eq(full.step(FRAME).unwrap().people()));
    }
}
