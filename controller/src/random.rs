//! Random numbers from (seed, owner, counter), so that no result depends on who else drew one.
//! The mixer is SplitMix64 (Steele, Lea and Flood, 2014).

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;
const KEPT_SUMS: usize = 64;

/// Scatters the bits of a word.
pub const fn mix(word: u64) -> u64 {
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// One owner's stream.
#[derive(Clone, Copy, Debug, Default)]
pub struct Random(u64);

impl Random {
    pub const fn new(seed: u64, owner: u64) -> Self {
        Self(mix(mix(seed.wrapping_add(GOLDEN_GAMMA)) ^ owner))
    }

    fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(GOLDEN_GAMMA);
        (mix(self.0) >> 32) as u32
    }

    /// From 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 8) as f32 / (1 << 24) as f32
    }

    /// From -1 to 1.
    pub fn signed(&mut self) -> f32 {
        self.unit() * 2.0 - 1.0
    }

    pub fn between(&mut self, [low, high]: [f32; 2]) -> f32 {
        low + (high - low) * self.unit()
    }

    /// From `low` to `high`, most often near the middle.
    pub fn around(&mut self, [low, high]: [f32; 2]) -> f32 {
        low + (high - low) * 0.5 * (self.unit() + self.unit())
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// An index below `count`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.bits()) * count as u64) >> 32) as usize
    }

    /// One of the items, as likely as its weight, or none if no weight is above zero.
    pub fn weighted<'a, T>(&mut self, items: &'a [T], weight: impl Fn(&T) -> f32) -> Option<&'a T> {
        // The first running sums are kept, so that few weights are worked out twice.
        let (mut sums, mut total) = ([0.0; KEPT_SUMS + 1], 0.0);
        for (index, item) in items.iter().enumerate() {
            sums[index.min(KEPT_SUMS)] = total;
            total += weight(item);
        }
        let roll = self.unit() * total;
        let passed = sums[..items.len().min(KEPT_SUMS)].iter().filter(|&&sum| sum <= roll).count();
        let first = passed.saturating_sub(1);
        let mut reached = sums[first];
        items[first..].iter().find(|item| {
            reached += weight(item);
            roll < reached
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weighted_pick_is_the_first_item_whose_running_sum_passes_the_roll() {
        let mut random = Random::new(1, 0);
        for count in (0..2 * KEPT_SUMS).cycle().take(5000) {
            let items: Vec<_> = (0..count).map(|row| (row, random.signed().max(0.0))).collect();
            let roll = random.clone().unit() * items.iter().map(|item| item.1).sum::<f32>();
            let sum_to = |row| items[..=row].iter().map(|item| item.1).sum::<f32>();
            let picked = random.weighted(&items, |item| item.1).map(|item| item.0);
            assert_eq!(picked, (0..count).find(|&row| roll < sum_to(row)));
        }
    }
}
