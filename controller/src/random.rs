//! Random numbers from (seed, owner, counter), so that no result depends on who else drew one.
//! The mixer is SplitMix64 (Steele, Lea and Flood, 2014).

pub const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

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

    /// A stream for one occasion, which leaves this one as it is.
    pub fn fork(self, occasion: u64) -> Self {
        Self(self.0 ^ mix(occasion.wrapping_add(GOLDEN_GAMMA)))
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
        let roll = self.unit() * items.iter().map(&weight).sum::<f32>();
        let mut reached = 0.0;
        items.iter().find(|item| {
            reached += weight(item);
            roll < reached
        })
    }
}
