//! Cuts a meet into units of work, in a fixed order that does not depend on the threads.

use super::grammar::{Grammar, Mask, Part};

/// All the expressions over `root` whose walk ends at an operand made of the cards `gap`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Unit {
    /// Its place in that order, from 1.
    pub turn: u64,
    pub root: Part,
    pub gap: Mask,
    /// The most cards that a table has.
    pub tabled: usize,
    /// The unit takes only the splits whose number is `stripe` modulo `stripes`.
    pub stripe: usize,
    pub stripes: usize,
    /// An estimate of the share of the search that comes before this unit.
    pub done: f64,
}

pub(crate) fn units(
    grammar: &Grammar,
    roots: impl Iterator<Item = Part>,
    tabled_size: fn(usize) -> usize,
    is_large: bool,
) -> impl Iterator<Item = Unit> {
    let levels = roots.flat_map(move |root| {
        let smallest = (tabled_size(root.size()) + 1).min(root.size());
        (smallest..=root.size()).rev().map(move |size| (root, size))
    });
    let units = levels.flat_map(move |(root, size)| {
        let tabled = tabled_size(root.size());
        // The empty hole is alone in its level, and its probes build the largest tables.
        let stripes = if is_large && size == root.size() && tabled > 2 { 32 } else { 1 };
        let (before, each) = if is_large && root.size() == grammar.size() {
            shares(grammar, root, tabled, size)
        } else {
            (0.0, 0.0)
        };
        grammar.operands(root.cards, size).enumerate().flat_map(move |(nth, gap)| {
            (0..stripes).map(move |stripe| {
                let done = before + each * (nth as f64 + stripe as f64 / stripes as f64);
                Unit { turn: 0, root, gap, tabled, stripe, stripes, done: done.min(1.0) }
            })
        })
    });
    units.zip(1..).map(|(unit, turn)| Unit { turn, ..unit })
}

/// The estimated share of the work before the gaps of `size` cards, and that of each such gap.
fn shares(grammar: &Grammar, root: Part, tabled: usize, size: usize) -> (f64, f64) {
    let n = root.size();
    let ways = |of: usize, take: usize| {
        if grammar.rules.keeps_order() {
            (of - take + 1) as f64
        } else {
            (0..take).map(|k| (of - k) as f64 / (k + 1) as f64).product()
        }
    };
    // Close to 1, 5, 47, 733, 15907: the values of that many unrelated cards.
    let values = |cards: usize| (1..cards).map(|k| 6.0 * k as f64 - 1.5).product::<f64>();
    let level = |size: usize| {
        let holes = values(n - size + 1);
        let splits = (size.saturating_sub(tabled).max(1)..=size / 2).map(|side| {
            let (sides, others) = (values(side), values(size - side));
            // A value costs about as much to build and sort as a hundred probes.
            let building = if size == n { 100.0 * others } else { 0.0 };
            ways(size, side) * (sides * holes.min(others) + building)
        });
        ways(n, size) * (splits.sum::<f64>() + 50.0 * holes)
    };
    let total: f64 = (tabled + 1..=n).map(level).sum();
    ((size + 1..=n).map(level).sum::<f64>() / total, level(size) / ways(n, size) / total)
}
