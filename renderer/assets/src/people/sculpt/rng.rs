//! Seeded random choices.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// Random choices that follow from a name alone. Each is the XXH3 hash of a counter, which is fixed
/// by a specification, so no update of a library can change who the built-in people are.
pub struct NameRng {
    seed: u64,
    counter: u64,
}

impl NameRng {
    pub fn new(name: &str) -> Self {
        Self { seed: xxh3_64(name.as_bytes()), counter: 0 }
    }

    /// From 0 up to 1.
    pub fn unit(&mut self) -> f32 {
        self.counter += 1;
        (xxh3_64_with_seed(&self.counter.to_le_bytes(), self.seed) >> 40) as f32 / (1 << 24) as f32
    }

    /// Within `reach` of 0.
    pub fn jitter(&mut self, reach: f32) -> f32 {
        (2.0 * self.unit() - 1.0) * reach
    }

    pub fn chance(&mut self, odds: f32) -> bool {
        self.unit() < odds
    }

    /// Any of `choices`. Repeat one to make it likelier.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[(self.unit() * choices.len() as f32) as usize]
    }

    /// One of `choices`, each as likely as its weight.
    pub fn weighted<T: Copy>(&mut self, choices: &[(T, u8)]) -> T {
        let total: f32 = choices.iter().map(|choice| f32::from(choice.1)).sum();
        let mut left = self.unit() * total;
        let hit = choices.iter().find(|choice| {
            left -= f32::from(choice.1);
            left < 0.0
        });
        hit.unwrap_or(&choices[0]).0
    }
}
