//! The built-in logos, each on a square canvas.

use glam::Vec2;

use super::panels::{Inks, WHITE};
use crate::canvas::{Canvas, Colour};
use crate::lettering::Lettering;

pub const CREAM: Colour = [255, 243, 220];
const CENTRE: [f32; 2] = [50.0, 50.0];

/// A rimmed disc, which reads on a shirt of any colour.
fn roundel(rim: Colour, field: Colour) -> Canvas {
    let mut canvas = Canvas::new(1.0);
    for (colour, radius) in [(field, 48.5), (WHITE, 46.5), (rim, 44.0), (field, 39.5)] {
        canvas.disc(colour, CENTRE, radius);
    }
    canvas
}

/// For a team that brings no logo.
pub fn monogram(inks: &Inks, initial: &str) -> Canvas {
    let mut canvas = roundel(inks.light, inks.dark);
    canvas.text(&Lettering::bold(inks.light), initial, [25.0, 25.0, 50.0, 50.0]);
    canvas
}

#[rustfmt::skip]
pub fn fox(inks: &Inks) -> Canvas {
    let (fur, shade) = ([244, 112, 32], [205, 72, 20]);
    let mut canvas = roundel(inks.primary, inks.dark);
    let head = [[50., 31.], [39., 29.], [19., 9.], [17., 30.], [21., 45.], [11., 59.], [30., 71.], [42., 84.], [50., 89.]];
    canvas.line(inks.dark, 6.0, &head);
    canvas.line(inks.dark, 6.0, &head.map(|[x, y]| [100.0 - x, y]));
    canvas.mirrored(fur, &head);
    canvas.mirrored(inks.dark, &[[23., 19.], [34., 32.], [24., 39.]]);
    canvas.mirrored(shade, &[[50., 31.], [43., 30.], [46., 52.], [50., 72.]]);
    canvas.mirrored(CREAM, &[[50., 80.], [44., 76.], [39., 62.], [26., 56.], [11., 59.], [30., 71.], [42., 84.], [50., 89.]]);
    canvas.mirrored(inks.dark, &[[27., 46.], [38., 50.], [43., 58.], [33., 55.]]);
    canvas.mirrored(inks.dark, &[[50., 75.], [43., 76.], [45., 81.], [50., 84.]]);
    canvas
}

#[rustfmt::skip]
pub fn comet(inks: &Inks) -> Canvas {
    let mut canvas = roundel(inks.light, inks.dark);
    let tail = [[24., 47.], [62., 13.], [55., 29.], [92., 8.], [71., 45.], [87., 38.], [53., 76.]];
    canvas.line(inks.dark, 6.0, &tail);
    canvas.polygon([70, 170, 245], &tail);
    canvas.polygon(WHITE, &[[30., 52.], [76., 24.], [48., 70.]]);
    canvas.disc(inks.dark, [39., 61.], 22.5);
    canvas.disc(inks.light, [39., 61.], 20.0);
    canvas.star(inks.dark, [39., 62.], 16.0);
    canvas
}

pub fn baseball(inks: &Inks) -> Canvas {
    let mut canvas = roundel(inks.primary, inks.dark);
    canvas.disc(WHITE, CENTRE, 33.0);
    for side in [-1.0, 1.0] {
        let on_seam = |step: i32, radius: f32| {
            let (sin, cos) = (step as f32 * 0.19).sin_cos();
            [50.0 + side * (45.0 - radius * cos), 50.0 + radius * sin]
        };
        let thread = [200, 40, 45];
        canvas.line(thread, 1.8, &(-4..=4).map(|step| on_seam(step, 31.0)).collect::<Vec<_>>());
        for step in -3..=3 {
            canvas.line(thread, 1.8, &[on_seam(step, 28.0), on_seam(step, 34.0)]);
        }
    }
    canvas
}

/// A football club's crest, with room for a device between 25 and 75.
#[rustfmt::skip]
fn shield(inks: &Inks) -> Canvas {
    let outline = [[50., 3.], [30., 8.], [11., 6.], [11., 50.], [17., 70.], [31., 86.], [50., 98.]];
    let mut canvas = Canvas::new(1.0);
    for (colour, size) in [(inks.dark, 1.0), (inks.light, 0.93), (inks.dark, 0.8)] {
        canvas.mirrored(colour, &outline.map(|point| point.map(|at| 50.0 + (at - 50.0) * size)));
    }
    canvas
}

#[rustfmt::skip]
pub fn tower(inks: &Inks) -> Canvas {
    let mut canvas = shield(inks);
    let wall = [[50., 22.], [45., 22.], [45., 29.], [40., 29.], [40., 22.], [31., 22.], [31., 37.], [37., 43.], [35., 72.], [50., 72.]];
    canvas.mirrored(inks.light, &wall);
    canvas.disc(inks.dark, [50., 59.], 6.0);
    canvas.rectangle(inks.dark, [44., 59., 12., 14.]);
    canvas
}

#[rustfmt::skip]
pub fn anchor(inks: &Inks) -> Canvas {
    let mut canvas = shield(inks);
    canvas.ring(inks.light, 4.0, [50., 25.], 5.5);
    canvas.line(inks.light, 6.0, &[[50., 32.], [50., 75.]]);
    canvas.line(inks.light, 5.0, &[[37., 40.], [63., 40.]]);
    canvas.line(inks.light, 6.0, &[[30., 56.], [36., 68.], [50., 76.], [64., 68.], [70., 56.]]);
    canvas
}

pub fn football(inks: &Inks) -> Canvas {
    let mut canvas = roundel(inks.primary, inks.dark);
    canvas.disc(WHITE, CENTRE, 33.0);
    let toward = |fifths: f32| Vec2::from_angle((72.0 * fifths - 90.0).to_radians());
    let pentagon = |centre: Vec2, radius: f32, first: f32| {
        [0.0, 1.0, 2.0, 3.0, 4.0].map(|n| (centre + toward(first + n) * radius).to_array())
    };
    let (middle, leather) = (Vec2::from(CENTRE), [30, 30, 34]);
    canvas.polygon(leather, &pentagon(middle, 11.0, 0.0));
    for fifths in [0.0, 1.0, 2.0, 3.0, 4.0] {
        let patch = middle + toward(fifths) * 26.0;
        canvas.line(leather, 1.6, &[CENTRE, patch.to_array()]);
        canvas.polygon(leather, &pentagon(patch, 7.5, fifths + 2.5));
    }
    canvas
}

#[rustfmt::skip]
pub fn viper(inks: &Inks) -> Canvas {
    let mut canvas = roundel(inks.light, inks.dark);
    canvas.mirrored(inks.light, &[[50., 17.], [34., 21.], [21., 38.], [30., 58.], [41., 70.], [50., 72.]]);
    canvas.mirrored(inks.dark, &[[29., 37.], [44., 46.], [43., 52.], [33., 48.]]);
    canvas.mirrored(inks.dark, &[[50., 22.], [44., 30.], [50., 40.]]);
    canvas.mirrored(WHITE, &[[35., 64.], [42., 70.], [39., 85.]]);
    canvas.line([230, 60, 70], 2.5, &[[46., 87.], [50., 81.], [50., 73.], [50., 81.], [54., 87.]]);
    canvas
}

#[rustfmt::skip]
pub fn bolt(inks: &Inks) -> Canvas {
    let mut canvas = roundel(inks.light, inks.dark);
    canvas.polygon([255, 226, 90], &[[62., 13.], [28., 55.], [46., 55.], [38., 88.], [73., 43.], [54., 43.]]);
    canvas
}

pub fn basketball(inks: &Inks) -> Canvas {
    let seam = [40, 28, 24];
    let mut canvas = roundel(inks.primary, seam);
    canvas.disc([232, 122, 40], CENTRE, 34.0);
    canvas.line(seam, 2.4, &[[16.0, 50.0], [84.0, 50.0]]);
    canvas.line(seam, 2.4, &[[50.0, 16.0], [50.0, 84.0]]);
    for side in [-1.0, 1.0] {
        let on_seam = |step: i32| {
            let (sin, cos) = (step as f32 * 0.22).sin_cos();
            [50.0 + side * (45.0 - 32.0 * cos), 50.0 + 32.0 * sin]
        };
        canvas.line(seam, 2.4, &Vec::from_iter((-4..=4).map(on_seam)));
    }
    canvas
}

/// A band's mark: the bars of a level meter in a ring.
pub fn sound_wave(inks: &Inks) -> Canvas {
    let mut canvas = Canvas::new(1.0);
    canvas.disc(inks.dark, CENTRE, 48.0);
    canvas.ring(inks.primary, 7.0, CENTRE, 43.0);
    for (bar, reach) in [6.0, 17.0, 28.0, 12.0, 22.0, 6.0].into_iter().enumerate() {
        let (x, colour) = (22.5 + 11.0 * bar as f32, [[70, 215, 235], inks.light][bar % 2]);
        canvas.line(colour, 6.5, &[[x, 50.0 - reach], [x, 50.0 + reach]]);
    }
    canvas
}
