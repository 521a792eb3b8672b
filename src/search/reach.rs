//! Every integer that a hand can make.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::engines::{general, naturals};
use super::solve::solve;
use super::{Query, plan};
use crate::run::Watch;
use crate::search::core::arithmetic::{Int, with_width};
use crate::search::core::grammar::Grammar;
use crate::search::core::tables::{Tables, sort_by};
use crate::search::core::window::Window;
use crate::search::solutions::Simplest;
use crate::search::solutions::derive::Deriver;
use crate::{Expr, Goal, Number, Rules, Stop};

/// One hand, and the integers of interest.
pub(crate) struct Reach<'a> {
    pub rules: &'a Rules,
    pub cards: &'a [Number],
    pub range: Option<RangeInclusive<i64>>,
    pub wants_witness: bool,
}

pub(crate) type Reached = Vec<(Number, Option<Expr>)>;

impl Reach<'_> {
    /// The reachable integers, ascending.
    pub fn all(&self, watch: &Watch) -> Result<Reached, Stop> {
        if plan::is_wider(self.rules) {
            return general::reach(self, watch);
        }
        let is_quick = plan::is_quick_to_list(&Grammar::new(self.rules, self.cards));
        match self.range.clone().filter(|_| !is_quick) {
            None => self.tabulate(watch),
            Some(range) => {
                match self.tabulate_if_cheaper(range.end().abs_diff(*range.start()), watch)? {
                    Some(reached) => Ok(reached),
                    None => self.one_by_one(range, watch),
                }
            }
        }
    }

    /// The first positive integer that is out of reach.
    ///
    /// Nobody knows how far off it is. So the search goes target by target, and from time to time
    /// gives tables as much effort as it has spent itself.
    pub fn first_gap(&self, watch: &Watch) -> Result<i64, Stop> {
        if plan::is_wider(self.rules) {
            return general::first_gap(self.rules, self.cards, watch);
        }
        let grammar = Grammar::new(self.rules, self.cards);
        let positive = Reach { range: Some(1..=i64::MAX), wants_witness: false, ..*self };
        let mut gap = 1;
        let reached = loop {
            if plan::is_quick_to_list(&grammar) || (gap > 16 && plan::has_few_values(&grammar)) {
                break positive.tabulate(watch)?;
            }
            if let Some(reached) = positive.tabulate_if_cheaper(4 * gap as u64, watch)? {
                break reached;
            }
            for target in gap..4 * gap + 16 {
                if positive.exact(target, watch)?.is_none() {
                    return Ok(target);
                }
            }
            gap = 4 * gap + 16;
        };
        let unbroken =
            reached.iter().zip(1i64..).take_while(|((value, _), due)| *value == (*due).into());
        Ok(1 + unbroken.count() as i64)
    }

    /// `None` if tables take more effort than a search for each of so many targets would.
    fn tabulate_if_cheaper(&self, targets: u64, watch: &Watch) -> Result<Option<Reached>, Stop> {
        match (targets as usize)
            .checked_mul(plan::TABLE_EFFORT_A_TARGET)
            .filter(|_| targets < 1 << 30)
        {
            Some(effort) => watch.with_effort(effort, |watch| self.tabulate(watch)),
            None => self.tabulate(watch).map(Some),
        }
    }

    fn tabulate(&self, watch: &Watch) -> Result<Reached, Stop> {
        let mut grammar = Grammar::new(self.rules, self.cards);
        if !self.wants_witness
            && plan::is_in_naturals(plan::features(self.rules))
            && naturals::fits(self.cards)
        {
            let values =
                naturals::reach(&grammar, &self.range.clone().unwrap_or(0..=i64::MAX), watch)?;
            watch.lease().grow(values.len() * self.bytes_each())?;
            return Ok(values.into_iter().map(|value| (value.into(), None)).collect());
        }
        if self.range.as_ref().is_some_and(|range| *range.start() >= 0) {
            grammar = grammar.for_results_from_zero();
        }
        with_width!(grammar.bits(), I => tabulate::<I>(self, &grammar, watch))
    }

    fn exact(&self, target: i64, watch: &Watch) -> Result<Option<(Number, Option<Expr>)>, Stop> {
        let Self { rules, cards, wants_witness, .. } = *self;
        watch.check()?;
        solve(
            &Query {
                rules,
                cards,
                target: &target.into(),
                goal: Goal::Exact,
                wants_witness,
                recent: None,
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
        128 + if self.wants_witness { 64 * self.cards.len() } else { 0 }
    }
}

/// Builds the table of every part below a root, and keeps only the integers of the root itself.
fn tabulate<I: Int>(reach: &Reach, grammar: &Grammar, watch: &Watch) -> Result<Reached, Stop> {
    let tables = Tables::<I>::new(grammar, watch);
    let end = |end: &i64| I::from(*end);
    let window = Window {
        lo: reach.range.as_ref().map(|r| end(r.start())),
        hi: reach.range.as_ref().map(|r| end(r.end())),
    };
    let (mut found, mut memory) = (FxHashSet::default(), watch.lease());
    for root in grammar.roots() {
        tables.each_value(root, &mut |values| {
            let integers = values.drain(..).filter_map(|value| value.to_integer());
            found.extend(integers.filter(|value| window.contains(value)));
            memory.resize(found.len() * (reach.bytes_each() + tables.value_bytes()))
        })?;
    }
    let mut values: Vec<I> = found.into_iter().collect();
    sort_by(&mut values, I::cmp, watch)?;
    let mut deriver = Deriver::new(&tables, watch).with_all_tables();
    let mut simplest = Simplest::new(&mut deriver, grammar, watch);
    let with_witness = |(nth, value): (usize, &I)| {
        watch.check_step(nth * 64 + 63)?;
        watch.report(|progress| progress.done = nth as f64 / values.len() as f64);
        let value = value.to_number();
        let witness = if reach.wants_witness { simplest.of_hand(&value)? } else { None };
        Ok((value, witness))
    };
    values.iter().enumerate().map(with_witness).collect()
}
