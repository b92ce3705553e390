//! Numbers as the decimals that people type, which an `f32` holds only nearly.

/// A number that can be held to a limit.
pub trait Decimal: Copy + Into<f64> {
    /// The number as it was typed: 0.65, and not the 0.6499999761581421 that an `f32` widens to.
    fn typed(self) -> f64 {
        self.into()
    }

    /// Whether it is from `low` to `high`, which NaN never is.
    fn is_within(self, [low, high]: [f64; 2]) -> bool {
        (low..=high).contains(&self.into())
    }
}

impl Decimal for u8 {}
impl Decimal for u16 {}
impl Decimal for u32 {}

impl Decimal for f32 {
    fn typed(self) -> f64 {
        // `Display` gives the shortest decimal that rounds to the same bits.
        self.to_string().parse().unwrap_or(self.into())
    }

    /// The limits are rounded as the value was, so a value that was typed at one equals it.
    fn is_within(self, [low, high]: [f64; 2]) -> bool {
        (low as f32..=high as f32).contains(&self)
    }
}

impl Decimal for f64 {
    /// A call that takes `impl Into<f64>` may have been given an `f32`.
    fn typed(self) -> f64 {
        let was_widened = self.fract() != 0.0 && f64::from(self as f32) == self;
        if was_widened { (self as f32).typed() } else { self }
    }
}

/// Rounds a distance, an area or a slope to three decimals. What is worked out from coordinates
/// carries their rounding errors, which stay under half a millimetre up to 4 km from the origin.
pub fn rounded(measure: impl Into<f64>) -> f32 {
    ((measure.into() * 1e3).round() / 1e3) as f32
}
