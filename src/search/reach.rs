//! Every integer that a hand can make.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::Query;
use super::solve::solve;
use crate::run::Watch;
use crate::search::core::arithmetic::{Fraction, Int, with_width};
use crate::search::core::grammar::Grammar;
use crate::search::core::tables::{Tables, sort_by};
use crate::search::core::window::Window;
use crate::search::solutions::derive::{Deriver, Simplest};
use crate::{Expr, Goal, Number, Rules, Stop};

/// One hand, and the integers of interest.
pub(crate) struct Reach<'a> {
    pub rules: &'a Rules,
    pub cards: &'a [Number],
    pub range: Option<RangeInclusive<i64>>,
    pub wants_witness: bool,
}

type Reached = Vec<(Number, Option<Expr>)>;

impl Reach<'_> {
    /// The reachable integers, ascending.
    pub fn all(&self, watch: &Watch) -> Result<Reached, Stop> {
        let mut grammar = Grammar::new(self.rules, self.cards);
        if let Some(range) = self.range.clone() {
            if self.is_better_one_by_one(&grammar, range.end().abs_diff(*range.start())) {
                return self.one_by_one(range, watch);
            }
            if *range.start() >= 0 {
                grammar = grammar.for_results_from_zero();
            }
        }
        let bits = grammar.bits(grammar.size());
        with_width!(bits, tabulate(self, &grammar, bits, watch))
    }

    /// The first positive integer that is out of reach.
    pub fn first_gap(&self, watch: &Watch) -> Result<i64, Stop> {
        let mut gap = 1;
        if self.is_better_one_by_one(&Grammar::new(self.rules, self.cards), 0) {
            while self.exact(gap, watch)?.is_some() {
                gap += 1;
            }
        } else {
            let positive = Reach {
                range: Some(1..=i64::MAX),
                wants_witness: false,
                ..*self
            }
            .all(watch)?;
            gap += positive
                .iter()
                .zip(1i64..)
                .take_while(|((value, _), due)| *value == (*due).into())
                .count() as i64;
        }
        Ok(gap)
    }

    /// Tables of all but one card grow some thirty times with each card; one search far less.
    fn is_better_one_by_one(&self, grammar: &Grammar, targets: u64) -> bool {
        let excess = grammar.size().saturating_sub(grammar.quick_size() + 1) as u32;
        excess > 0 && targets < 10u64.saturating_pow(excess + 3)
    }

    fn exact(&self, target: i64, watch: &Watch) -> Result<Option<(Number, Option<Expr>)>, Stop> {
        let Self {
            rules,
            cards,
            wants_witness,
            ..
        } = *self;
        watch.check()?;
        solve(
            &Query {
                rules,
                cards,
                target: &target.into(),
                goal: Goal::Exact,
                wants_witness,
            },
            watch,
        )
        .proven()
    }

    fn one_by_one(&self, range: RangeInclusive<i64>, watch: &Watch) -> Result<Reached, Stop> {
        let (mut reached, memory) = (Vec::new(), watch.lease());
        let count = range.end().abs_diff(*range.start()) as f64 + 1.0;
        for (nth, target) in range.enumerate() {
            watch.report(|progress| progress.done = nth as f64 / count);
            memory.reserve(&mut reached, 1, self.bytes_each())?;
            reached.extend(self.exact(target, watch)?);
        }
        Ok(reached)
    }

    fn bytes_each(&self) -> usize {
        128 + if self.wants_witness {
            64 * self.cards.len()
        } else {
            0
        }
    }
}

/// Builds the table of every part below a root, and keeps only the integers of the root itself.
fn tabulate<I: Int>(
    reach: &Reach,
    grammar: &Grammar,
    bits: f64,
    watch: &Watch,
) -> Result<Reached, Stop> {
    let tables = Tables::<I>::new(grammar, bits, watch);
    let end = |end: &i64| I::from(*end);
    let window = Window {
        lo: reach.range.as_ref().map(|r| end(r.start())),
        hi: reach.range.as_ref().map(|r| end(r.end())),
    };
    let (mut found, mut memory) = (FxHashSet::default(), watch.lease());
    for root in grammar.roots() {
        let mirrors = grammar.negates_results(root);
        let keep = |found: &mut FxHashSet<I>, value: Fraction<I>, mirrors: bool| {
            if let Some(value) = value.to_integer() {
                found.extend(
                    mirrors
                        .then(|| -value.clone())
                        .filter(|value| window.contains(value)),
                );
                found.extend(Some(value).filter(|value| window.contains(value)));
            }
        };
        tables
            .literals(root)
            .for_each(|value| keep(&mut found, value, false));
        for split in grammar.splits(root) {
            let (sides, others) = (tables.get(split.side)?, tables.get(split.other)?);
            for (how, side) in split
                .moves
                .flat_map(|how| sides.values.iter().map(move |side| (how, side)))
            {
                for others in others.values.chunks(4096) {
                    tables.each_result(how, side, others, |value| keep(&mut found, value, mirrors));
                    memory.resize(found.len() * (reach.bytes_each() + tables.value_bytes()))?;
                    watch.check()?;
                }
            }
        }
    }
    let mut values: Vec<I> = found.into_iter().collect();
    sort_by(&mut values, I::cmp, watch)?;
    let mut simplest = Simplest::new(Deriver::new(&tables, watch).with_all_tables());
    let with_witness = |(nth, value): (usize, &I)| {
        watch.check_step(nth * 64 + 63)?;
        watch.report(|progress| progress.done = nth as f64 / values.len() as f64);
        let witness = if reach.wants_witness {
            simplest.of_hand(value)?
        } else {
            None
        };
        Ok((value.to_number(), witness))
    };
    values.iter().enumerate().map(with_witness).collect()
}
