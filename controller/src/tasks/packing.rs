//! Packs zones into batches of equal cost.
//!
//! A batch is a run of consecutive zones. That keeps neighbours in one cache, and the frame's
//! records in one order whatever the batching.

/// Batches are packed anew once the slowest costs this much more than the mean.
const TOLERATED_IMBALANCE: f32 = 1.06;

pub fn is_unbalanced(costs: impl ExactSizeIterator<Item = f32>) -> bool {
    let count = costs.len() as f32;
    let (sum, costliest) =
        costs.fold((0.0, 0.0_f32), |(sum, max), cost| (sum + cost, max.max(cost)));
    costliest * count > TOLERATED_IMBALANCE * sum
}

/// Deals zones to batches, in order.
pub struct Partitioner {
    share: f64,
    last: usize,
    dealt: f64,
}

impl Partitioner {
    pub fn new(costs: impl Iterator<Item = f32>, batches: usize) -> Self {
        Self {
            share: costs.map(f64::from).sum::<f64>() / batches as f64,
            last: batches - 1,
            dealt: 0.0,
        }
    }

    /// The batch of the next zone: the one whose share holds the zone's middle.
    pub fn deal(&mut self, cost: f32) -> usize {
        let middle = self.dealt + f64::from(cost) * 0.5;
        self.dealt += f64::from(cost);
        ((middle / self.share) as usize).min(self.last)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn no_batch_is_more_than_one_zone_off_its_share() {
        let mut random = Random::new(1, 1);
        for batches in [1, 3, 8, 30] {
            let costs: Vec<f32> = (0..300).map(|_| random.between([1.0, 200.0])).collect();
            let mut partitioner = Partitioner::new(costs.iter().copied(), batches);
            let dealt: Vec<usize> = costs.iter().map(|&cost| partitioner.deal(cost)).collect();
            assert!(dealt.is_sorted());
            let share = costs.iter().sum::<f32>() / batches as f32;
            for batch in 0..batches {
                let own = costs.iter().zip(&dealt).filter(|(_, to)| **to == batch);
                assert!((own.map(|(cost, _)| cost).sum::<f32>() - share).abs() <= 200.0);
            }
        }
    }

    #[test]
    fn only_a_clear_imbalance_asks_for_repacking() {
        assert!(!is_unbalanced([100.0, 104.0, 96.0].into_iter()));
        assert!(is_unbalanced([100.0, 120.0, 80.0].into_iter()));
    }
}
