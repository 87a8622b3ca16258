//! The secret order in which a test's seeds are given out.
//!
//! Numbering the attempts and shuffling those numbers means that no two attempts share a seed, which
//! random draws below 2^31 would not promise for a large round. A generator sees only the shuffled
//! number, and one seed tells nothing about another.

use crate::foundation::ids::{self, TestId};
use crate::problem::programs::SEED_BOUND;

/// People try small seeds by hand, and a test's practice input has one of them, so those are never given out.
const LEAST_SEED: u64 = 1 << 20;

/// The seed with this number, which counts from 0. Different numbers give different seeds.
pub fn seed(secret: &str, test: TestId, number: u32) -> u64 {
    let span = SEED_BOUND - LEAST_SEED;
    // Shuffling again until the value is in range makes a shuffle of the smaller range ("cycle walking").
    let mut value = (u64::from(number) % span) as u32;
    loop {
        value = shuffle(secret, test, value);
        if u64::from(value) < span {
            return LEAST_SEED + u64::from(value);
        }
    }
}

/// A Feistel network, which is a one-to-one map of 32-bit numbers whatever its round function is.
fn shuffle(secret: &str, test: TestId, value: u32) -> u32 {
    const ROUNDS: u8 = 8;
    let mut left = (value >> 16) as u16;
    let mut right = value as u16;
    for round in 0..ROUNDS {
        let digest = ids::digest(format!("{secret} {test} {round} {right}").as_bytes());
        let mixed = left ^ u16::from_le_bytes([digest[0], digest[1]]);
        left = right;
        right = mixed;
    }
    u32::from(left) << 16 | u32::from(right)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn seeds_are_distinct_and_in_range_and_depend_on_the_secret_and_the_test() {
        let seeds: HashSet<_> = (0..3000).map(|number| seed("secret", TestId(1), number)).collect();
        assert_eq!(seeds.len(), 3000);
        assert!(seeds.iter().all(|seed| (LEAST_SEED..SEED_BOUND).contains(seed)));
        assert!(!seeds.contains(&seed("other", TestId(1), 0)));
        assert!(!seeds.contains(&seed("secret", TestId(2), 0)));
    }
}
