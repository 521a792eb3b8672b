//! Random choices that are the same for a seed on every machine and in every release.

use std::ops::RangeInclusive;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Only the ChaCha stream is taken from a crate: ranges and shuffles in `rand` may change.
pub(crate) struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// From 0 to `most`, inclusive.
    pub fn up_to(&mut self, most: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * (u128::from(most) + 1)) >> 64) as u64
    }

    /// From 0 to just below `count`, which must not be 0.
    pub fn below(&mut self, count: usize) -> usize {
        self.up_to(count as u64 - 1) as usize
    }

    pub fn within(&mut self, range: &RangeInclusive<i64>) -> i64 {
        range.start().wrapping_add_unsigned(self.up_to(range.end().abs_diff(*range.start())))
    }

    /// From 0 to just below 1.
    pub fn unit(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Moves a random choice of `count` items to the front, in random order.
    pub fn shuffle<T>(&mut self, items: &mut [T], count: usize) {
        for index in 0..count {
            items.swap(index, index + self.below(items.len() - index));
        }
    }
}
