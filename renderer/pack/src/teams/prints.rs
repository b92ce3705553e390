//! T-shirt prints that belong to no team, each on a square canvas.

use super::emblems::CREAM;
use crate::canvas::Canvas;
use crate::lettering::Lettering;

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

/// A vinyl record.
pub fn record() -> Canvas {
    let mut canvas = Canvas::new(1.0);
    canvas.disc(CREAM, [50.0, 38.0], 36.0);
    canvas.disc([26, 24, 30], [50.0, 38.0], 33.0);
    for radius in [19.0, 26.0] {
        canvas.ring([120, 120, 130], 1.2, [50.0, 38.0], radius);
    }
    canvas.disc([230, 70, 50], [50.0, 38.0], 12.0);
    canvas.disc(CREAM, [50.0, 38.0], 2.5);
    canvas.text(
        &Lettering::bold(CREAM).outlined([26, 24, 30], 0.12),
        "SIDE B",
        [10., 78., 80., 19.],
    );
    canvas
}

/// A crescent among stars.
pub fn moon() -> Canvas {
    let (night, ice) = ([30, 36, 78], [170, 225, 245]);
    let mut canvas = Canvas::new(1.0);
    canvas.disc(ice, [50.0, 38.0], 35.0);
    canvas.disc(night, [59.0, 33.0], 27.0);
    for (centre, radius) in [([56.0, 24.0], 7.0), ([70.0, 40.0], 5.0), ([52.0, 44.0], 4.0)] {
        canvas.star(CREAM, centre, radius);
    }
    canvas.text(&Lettering::bold(ice).outlined(night, 0.12), "UP LATE", [6.0, 78.0, 88.0, 19.0]);
    canvas
}
