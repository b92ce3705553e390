//! The built-in logos and T-shirt prints, each on a square canvas.

use super::panels::{Inks, WHITE};
use crate::canvas::{Canvas, Colour};
use crate::lettering::Lettering;

const CREAM: Colour = [255, 243, 220];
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

/// A setting sun, in stripes.
pub fn sunset() -> Canvas {
    let mut canvas = Canvas::new(1.0);
    let stripes = [[255, 205, 80], [252, 160, 60], [240, 105, 70], [205, 65, 95], [70, 130, 170]];
    for (stripe, colour) in stripes.into_iter().enumerate() {
        let top = 6.0 + 13.0 * stripe as f32;
        let edge = |step: i32, side: f32| {
            let y = top + step as f32 * (1.5 - 0.1 * stripe as f32);
            [50.0 + side * (38.0f32.powi(2) - (y - 44.0).powi(2)).max(0.0).sqrt(), y]
        };
        let right = (0..=8).map(|step| edge(step, 1.0));
        canvas.polygon(
            colour,
            &right.chain((0..=8).rev().map(|s| edge(s, -1.0))).collect::<Vec<_>>(),
        );
    }
    let style = Lettering::bold(CREAM).outlined([35, 45, 70], 0.12);
    canvas.text(&style, "SUMMER", [6.0, 72.0, 88.0, 22.0]);
    canvas
}

#[rustfmt::skip]
pub fn peaks() -> Canvas {
    let (pine, slate) = ([30, 70, 70], [90, 135, 150]);
    let mut canvas = Canvas::new(1.0);
    canvas.disc([250, 180, 70], [66., 28.], 18.0);
    canvas.polygon(slate, &[[42., 68.], [70., 32.], [95., 68.]]);
    canvas.line(CREAM, 3.0, &[[6., 68.], [38., 14.], [74., 68.], [6., 68.]]);
    canvas.polygon(pine, &[[6., 68.], [38., 14.], [74., 68.]]);
    canvas.polygon(CREAM, &[[38., 14.], [52., 35.], [44., 32.], [38., 40.], [33., 32.], [26., 35.]]);
    canvas.text(&Lettering::bold(CREAM).outlined(pine, 0.12), "WANDER", [6., 73., 88., 21.]);
    canvas
}

pub fn varsity() -> Canvas {
    let mut canvas = Canvas::new(1.0);
    let style = Lettering::bold(CREAM).outlined([40, 40, 55], 0.1);
    canvas.text(&Lettering { arch: 0.5, ..style.clone() }, "ATHLETIC", [3.0, 8.0, 94.0, 32.0]);
    canvas.text(&Lettering { colour: [235, 170, 50], ..style }, "89", [22.0, 42.0, 56.0, 46.0]);
    canvas
}
