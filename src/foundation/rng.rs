//! Seeded choices that are the same on every platform and in every release.
//!
//! Only ChaCha's raw words are promised to stay put, so ranges and shuffles are made from them here.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};

use super::ids;

pub struct Rng(ChaCha8Rng);

impl Rng {
    /// Different keys give unrelated streams.
    pub fn new(key: &str) -> Self {
        Self(ChaCha8Rng::from_seed(ids::digest(key.as_bytes())))
    }

    /// A number from `low` to `high`, both included. The span must fit an `i64`.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        let span = u128::from(high.abs_diff(low)) + 1;
        low + ((u128::from(self.0.next_u64()) * span) >> 64) as i64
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
            items.swap(last, self.below(last + 1));
        }
    }
}
