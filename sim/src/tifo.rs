//! The picture that a built-in show's cards make.

use anyhow::{Context, Result};
use stadium_controller::CardPicture;
use stadium_pack::canvas::Canvas;
use stadium_pack::lettering::Lettering;
use stadium_pack::teams::Identity;

/// About as many texels as an end has cards, and a few more.
const SIZE: [u32; 2] = [256, 64];
const STRIPE_WIDTH: f32 = 12.0;
/// They keep well clear of the name, or they would read as letters.
const STRIPES: [f32; 2] = [0.0, 244.0];
const WHITE: [u8; 3] = [245, 245, 240];
const BLACK: [u8; 3] = [20, 20, 24];

/// The team's short name on its colour, between stripes.
pub fn paint(team: &Identity) -> Result<CardPicture> {
    let mut canvas = Canvas::filled(SIZE, team.primary).context("the tifo has no size")?;
    let (ink, height) = (if team.is_pale() { BLACK } else { WHITE }, SIZE[1] as f32);
    for left in STRIPES {
        canvas.rectangle(ink, [left, 0.0, STRIPE_WIDTH, height]);
    }
    let name = team.short_name.to_uppercase();
    canvas.text(&Lettering::bold(ink), &name, [42.0, 6.0, 172.0, height - 12.0]);
    Ok(CardPicture::new(SIZE, canvas.rgba())?)
}
