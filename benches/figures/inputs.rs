//! Seeded input files.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::measure::scratch;

pub struct Dealer(ChaCha8Rng);

impl Dealer {
    pub fn new() -> Self {
        Self(ChaCha8Rng::seed_from_u64(1))
    }

    pub fn pick<'c, T>(&mut self, choices: &'c [T]) -> &'c T {
        &choices[self.0.next_u32() as usize % choices.len()]
    }

    pub fn number(&mut self, range: RangeInclusive<i64>) -> i64 {
        let (low, high) = range.into_inner();
        low + (self.0.next_u64() % (high - low + 1) as u64) as i64
    }

    pub fn hand(&mut self, size: usize, range: RangeInclusive<i64>) -> Vec<i64> {
        (0..size).map(|_| self.number(range.clone())).collect()
    }

    pub fn draw(&mut self, size: usize, deck: impl IntoIterator<Item = i64>) -> Vec<i64> {
        let mut deck: Vec<i64> = deck.into_iter().collect();
        let take = |_| deck.swap_remove(self.0.next_u32() as usize % deck.len());
        (0..size).map(take).collect()
    }

    /// A target of any magnitude that the hand can reach.
    pub fn target(&mut self, hand: &[i64]) -> i64 {
        power_of_product(hand, f64::from(self.0.next_u32()) / f64::from(u32::MAX))
    }

    /// A plain line with such a target.
    pub fn line(&mut self, size: usize, range: RangeInclusive<i64>) -> String {
        let hand = self.hand(size, range);
        line(&hand, self.target(&hand))
    }
}

pub fn power_of_product(hand: &[i64], power: f64) -> i64 {
    let product: f64 = hand.iter().map(|card| card.abs() as f64 + 1.0).product();
    product.powf(power) as i64
}

pub fn spaced(hand: &[i64]) -> String {
    hand.iter().map(i64::to_string).collect::<Vec<_>>().join(" ")
}

pub fn line(hand: &[i64], target: i64) -> String {
    format!("{} = {target}", spaced(hand))
}

pub fn rows(count: usize, row: impl FnMut(&mut Dealer) -> String) -> PathBuf {
    framed_rows(["", "\n", "\n"], count, row)
}

/// Writes `count` rows, with the text that goes before, between and after them. Each call replaces
/// the file of the last.
pub fn framed_rows(
    [before, between, after]: [&str; 3],
    count: usize,
    mut row: impl FnMut(&mut Dealer) -> String,
) -> PathBuf {
    let (path, mut dealer) = (scratch("input"), Dealer::new());
    let mut file = BufWriter::new(File::create(&path).unwrap());
    for nth in 0..count {
        let lead = if nth == 0 { before } else { between };
        write!(file, "{lead}{}", row(&mut dealer)).unwrap();
    }
    write!(file, "{after}").and_then(|()| file.flush()).unwrap();
    path
}
