//! The monotone cubic (Fritsch and Butland, 1984) that motions and body shapes are interpolated by.
//! It eases into every extreme and never overshoots.

/// The value at `t`, from 0 to 1, across an interval that starts at the value `from` and is `span`
/// long. `secants` are the mean slopes of the interval before it, of itself, and of the next.
pub fn monotone_cubic(from: f32, span: f32, [before, middle, after]: [f32; 3], t: f32) -> f32 {
    let slope = |a: f32, b: f32| if a * b > 0.0 { 2.0 * a * b / (a + b) } else { 0.0 };
    let (start, end) = (slope(before, middle), slope(middle, after));
    let bend = (3.0 * middle - 2.0 * start - end) + t * (start + end - 2.0 * middle);
    from + span * t * (start + t * bend)
}
