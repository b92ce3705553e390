//! Parsers for the values of flags. Each refusal says what would be accepted.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use glam::{Vec3, vec3};

const LONGEST_SIDE: u32 = 8192;

/// A picture's width and height, such as `1280x720`.
pub fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text| whole(1..=LONGEST_SIDE)(text).ok();
    let sides = text.split_once(['x', 'X', '×']);
    sides.and_then(|(width, height)| Some([side(width)?, side(height)?])).ok_or_else(|| {
        format!("give a width and a height from 1 to {LONGEST_SIDE}, such as 1280x720")
    })
}

/// The way to the sun, from its azimuth and its elevation in degrees.
pub fn sun(text: &str) -> Result<Vec3, String> {
    let angle = |text, range| number(range)(text).ok().map(f32::to_radians);
    let angles = text.split_once(',').and_then(|(azimuth, elevation)| {
        Some((angle(azimuth, -360.0..=360.0)?, angle(elevation, 0.0..=90.0)?))
    });
    let (azimuth, elevation) = angles
        .ok_or("give an azimuth from -360 to 360 and an elevation from 0 to 90, such as 210,35")?;
    Ok(vec3(azimuth.sin(), 0.0, azimuth.cos()) * elevation.cos() + Vec3::Y * elevation.sin())
}

/// A whole number in `range`.
pub fn whole<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Display + Clone,
{
    within("a whole number", range)
}

/// A number in `range`, which therefore is neither NaN nor infinite.
pub fn number<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Display + Clone,
{
    within("a number", range)
}

fn within<T>(
    kind: &'static str,
    range: RangeInclusive<T>,
) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Display + Clone,
{
    move |text| {
        let value = text.trim().parse().ok().filter(|value| range.contains(value));
        value.ok_or_else(|| format!("give {kind} from {} to {}", range.start(), range.end()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_outside_its_range_is_refused_with_the_range() {
        let share = number(0.0..=1.0f32);
        assert_eq!(share(" 0.25"), Ok(0.25));
        for text in ["1.01", "-0.1", "NaN", "inf", "", "half"] {
            assert_eq!(share(text), Err("give a number from 0 to 1".to_owned()), "{text}");
        }
    }
}
