//! Smooth functions of one number.

use crate::curve::monotone_cubic;

/// From `a` at 0 to `b` at 1.
pub fn lerp(a: f32, b: f32, at: f32) -> f32 {
    a + (b - a) * at
}

/// Eases from 0 at `from` to 1 at `to`, which may be the lesser.
pub fn ramp(from: f32, to: f32, at: f32) -> f32 {
    let t = ((at - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// 1 at 0, and about a third at ±`width`.
pub fn bell(at: f32, width: f32) -> f32 {
    (-(at / width).powi(2)).exp()
}

/// `step / steps`.
pub fn share(step: usize, steps: usize) -> f32 {
    step as f32 / steps.max(1) as f32
}

/// The row of a table at `at` in its first column, which must rise. The curve is smooth, never
/// overshoots and is level beyond the ends.
pub fn spline<const N: usize>(table: &[[f32; N]], at: f32) -> [f32; N] {
    let last = table.len() - 1;
    let at = at.clamp(table[0][0], table[last][0]);
    let row = table.partition_point(|row| row[0] <= at).clamp(1, last) - 1;
    let span = table[row + 1][0] - table[row][0];
    let t = (at - table[row][0]) / span;
    std::array::from_fn(|column| {
        let secant = |row: usize| {
            (table[row + 1][column] - table[row][column]) / (table[row + 1][0] - table[row][0])
        };
        let secants = [row.saturating_sub(1), row, (row + 1).min(last - 1)].map(secant);
        monotone_cubic(table[row][column], span, secants, t)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spline_passes_through_its_rows_without_overshooting() {
        let table = [[0.0, 1.0], [1.0, 1.0], [1.2, 5.0], [4.0, 5.5]];
        for [at, value] in table {
            assert!((spline(&table, at)[1] - value).abs() < 1e-5);
        }
        let values: Vec<f32> = (-5..50).map(|step| spline(&table, step as f32 / 10.0)[1]).collect();
        assert!(values.windows(2).all(|pair| pair[1] >= pair[0] - 1e-5));
    }
}
