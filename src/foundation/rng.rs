//! Seeded choices that are the same on every platform and in every release.
//!
//! The `rand` crates promise only that ChaCha's raw words never change, so ranges and shuffles are made here.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};

use super::ids;

pub struct Rng(ChaCha8Rng);

impl Rng {
    /// Different keys give unrelated streams.
    pub fn new(key: &str) -> Self {
        Self(ChaCha8Rng::from_seed(ids::digest(key.as_bytes())))
    }

    /// Picks a number from `low` to `high`, both included. The span must fit an `i64`.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        let span = u128::from(high.abs_diff(low)) + 1;
        // The word is a fraction of 2^64, and the offset is that same fraction of the span.
        let word = u128::from(self.0.next_u64());
        let offset = (word * span) >> 64;
        low + offset as i64
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.between(0, count as i64 - 1) as usize
    }

    pub fn chance(&mut self, percent: i64) -> bool {
        self.between(0, 99) < percent
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            let other = self.below(last + 1);
            items.swap(last, other);
        }
    }
}
