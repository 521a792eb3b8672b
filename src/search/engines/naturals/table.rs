//! The distinct values of one set of cards, from those of its halves.

use std::ops::Range;

use super::steps::steps;
use crate::Stop;
use crate::run::Watch;
use crate::search::core::bits_of;

/// The pairs of operands that room is made for at a time.
const CHUNK: usize = 1 << 14;

/// The `legal` results of every step between two `halves`, and the `known` values, ascending.
///
/// Most results are low and come many times over, so those are gathered as bits. The rest are sorted.
pub(super) fn table(
    halves: &[(&[u64], &[u64])],
    legal: Range<u64>,
    known: impl Iterator<Item = u64>,
    watch: &Watch,
) -> Result<Vec<u64>, Stop> {
    let pairs: usize = halves.iter().map(|(sides, others)| sides.len() * others.len()).sum();
    let words = (legal.end / 64 + 1).min(pairs as u64).min(1 << 24) as usize;
    let memory = watch.lease();
    memory.grow(size_of::<u64>() * words)?;
    let (mut low, mut high) = (vec![0u64; words], Vec::new());
    known.for_each(|value| add(value, &mut low, &mut high));
    for (sides, others) in halves {
        for (&a, others) in sides.iter().flat_map(|a| others.chunks(CHUNK).map(move |b| (a, b))) {
            memory.reserve(&mut high, 4 * others.len(), size_of::<u64>())?;
            add_steps(a, others, legal.clone(), &mut low, &mut high);
            watch.spend(1 + others.len() / 4)?;
        }
    }
    watch.sort_by(&mut high, u64::cmp)?;
    high.dedup();
    let lows: usize = low.iter().map(|word| word.count_ones() as usize).sum();
    let mut values = Vec::new();
    memory.reserve(&mut values, lows + high.len(), size_of::<u64>())?;
    for (&word, base) in low.iter().zip((0..).step_by(64)) {
        values.extend(bits_of(word).map(|bit| base + bit as u64));
    }
    values.append(&mut high);
    Ok(values)
}

/// The hot loop. In a frame of its own, all that it needs stays in registers.
#[inline(never)]
fn add_steps(a: u64, others: &[u64], legal: Range<u64>, low: &mut [u64], high: &mut Vec<u64>) {
    for &b in others {
        for (is_whole, value) in steps(a, b) {
            if is_whole && legal.contains(&value) {
                add(value, low, high);
            }
        }
    }
}

fn add(value: u64, low: &mut [u64], high: &mut Vec<u64>) {
    match low.get_mut((value / 64) as usize) {
        Some(word) => *word |= 1 << (value % 64),
        None => high.push(value),
    }
}
