//! The approximate blurs, against the exact ones of averaged samples.

use glam::{Vec3, vec3};

use super::stage::*;
use crate::*;

const LONG: Camera = Camera::new(vec3(0.0, 3.0, 14.0), vec3(0.0, 2.5, 0.0), 0.2);

fn error(a: &Picture, b: &Picture) -> f32 {
    let squares = a.rgba.iter().zip(&b.rgba).map(|(a, b)| f32::from(a.abs_diff(*b)).powi(2));
    (squares.sum::<f32>() / a.rgba.len() as f32).sqrt()
}

#[test]
fn one_sample_a_frame_comes_near_the_exact_depth_of_field_and_motion_blur() {
    let (mut renderer, people) = (shared(), crowd(800));
    let [defocused, smeared] =
        [(0.6, 0.0), (0.0, 1.0)].map(|(aperture, shutter)| Lens { aperture, focus: 14.0, shutter });
    for (lens, pan) in [(defocused, 0.0), (smeared, 0.15)] {
        let at = |frame: f32| Camera::new(LONG.eye, LONG.target + Vec3::X * pan * frame, LONG.fov);
        let sharp = shoot(&mut renderer, &people, LONG, |it| it.samples = 3).0;
        let exact = (0..12).map(|sample| {
            shoot(&mut renderer, &people, at(lens.moment(sample, 12) as f32), |it| {
                (it.lens, it.samples, it.part) = (lens, 12, Some([sample, sample + 1]));
            })
        });
        let exact = exact.reduce(|_, later| later).unwrap().0;
        let quick = (-4..=0).map(|frame| {
            shoot(&mut renderer, &people, at(frame as f32), |it| {
                (it.lens, it.cut) = (lens, frame == -4)
            })
        });
        let quick = quick.reduce(|_, later| later).unwrap().0;
        let (blur, miss) = (error(&sharp, &exact), error(&quick, &exact));
        assert!(blur > 8.0 && miss < 0.55 * blur, "{lens:?}: {miss} of {blur}");
    }
}

#[test]
fn a_lens_or_a_light_that_is_no_number_is_refused() {
    let changes: [fn(&mut Frame); 6] = [
        |it| it.lens.aperture = f32::NAN,
        |it| it.lens.focus = 0.0,
        |it| it.lens.shutter = 1.5,
        |it| it.exposure = f32::INFINITY,
        |it| it.sun = Some(Vec3::ZERO),
        |it| it.part = Some([1, 2]),
    ];
    for change in changes {
        let mut frame = Frame::new(&[], LONG);
        change(&mut frame);
        assert!(matches!(shared().draw(&frame), Err(Error::BadInput(_))));
    }
}
