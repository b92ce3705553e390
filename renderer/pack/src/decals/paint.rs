//! Painting what a decal shows: any picture, a team's face paint, or a ball's scuff.

use glam::vec2;

use super::DecalPicture;
use crate::canvas::Canvas;
use crate::image::Image;
use crate::teams::Identity;

impl DecalPicture {
    /// An sRGB picture with straight alpha, as large as fits in the middle of the square.
    pub fn new(image: &Image) -> Self {
        Self::drawn(|canvas| canvas.picture(image, [0.0, 0.0, 100.0, 100.0]))
    }

    /// A few ways to wear a team's colours, each made for
    /// [`DecalShape::on_face`](super::DecalShape::on_face).
    pub fn face_paints(team: &Identity) -> Vec<Self> {
        let (first, second) = (team.primary, team.secondary);
        let stripes = |canvas: &mut Canvas| {
            for side in [-1.0, 1.0] {
                for (colour, y) in [(first, 47.0), (second, 53.0), (first, 59.0)] {
                    let stroke = [[50.0 + 17.0 * side, y], [50.0 + 38.0 * side, y - 3.0]];
                    canvas.line(colour, 5.6, &stroke);
                }
            }
        };
        let halves = |canvas: &mut Canvas| {
            for (colour, side) in [(first, -1.0), (second, 1.0)] {
                let round = (0..=24).map(|step| (step as f32 * 7.5).to_radians().sin_cos());
                let outline =
                    round.map(|(x, y)| [50.0 + 45.0 * side * x.abs().sqrt(), 50.0 - 48.0 * y]);
                canvas.polygon(colour, &outline.collect::<Vec<_>>());
            }
        };
        let mask = |canvas: &mut Canvas| {
            let band = [[50.0, 24.0], [26.0, 20.0], [6.0, 24.0], [9.0, 44.0], [28.0, 53.0]];
            canvas.mirrored(first, &[&band[..], &[[50.0, 44.0]]].concat());
            for x in [24.0, 76.0] {
                canvas.star(second, [x, 61.0], 9.0);
            }
        };
        let crest = |canvas: &mut Canvas| {
            canvas.picture(&team.logo, [61.0, 43.0, 26.0, 26.0]);
            canvas.line(first, 5.6, &[[33.0, 50.0], [13.0, 47.0]]);
            canvas.line(second, 5.6, &[[33.0, 56.0], [13.0, 53.0]]);
        };
        vec![Self::drawn(stripes), Self::drawn(halves), Self::drawn(mask), Self::drawn(crest)]
    }

    /// The mark that a ball leaves: a smear of pale leather and infield dirt.
    pub fn scuff() -> Self {
        const SIDE: u32 = 64;
        Self::new(&Image::from_fn(SIDE, SIDE, |x, y| {
            let at = (vec2(x as f32, y as f32) + 0.5) / SIDE as f32 * 2.0 - 1.0;
            let grain = |cell: u32| (cell.wrapping_mul(0x9e37_79b1) >> 13 & 255) as f32 / 255.0;
            let streak = 0.6 * grain(x * x) + 0.4 * grain((x + 7) * (x + y / 3 * SIDE));
            let radius = (at * vec2(1.5, 1.05)).length();
            let cover = ((1.0 - radius) * 2.5).clamp(0.0, 1.0) * (0.45 + 0.5 * streak);
            let [red, green, blue] =
                if radius + 0.3 * streak < 0.6 { [214, 200, 178] } else { [128, 92, 64] };
            [red, green, blue, (cover * 255.0) as u8]
        }))
    }

    fn drawn(draw: impl FnOnce(&mut Canvas)) -> Self {
        let mut canvas = Canvas::new(1.0);
        draw(&mut canvas);
        Self::premultiplied(canvas.layer()).expect("a canvas is the size of a decal")
    }
}
