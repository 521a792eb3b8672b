//! Only `+` and `*`, on numbers from 1, for a target near their sum.
//!
//! Start from the sum of all the cards. Every expression comes from it by replacing two groups of
//! terms with their product, again and again. That never lowers the sum of the terms above 1, so a
//! branch ends as soon as that sum has passed the window.

use rustc_hash::FxHashSet;

use crate::run::{Lease, Watch};
use crate::search::core::{Features, Grammar, Mask, Outcome, Query, Window, bits_of};
use crate::{Expr, Number, Op, Stop};

pub(crate) const ACCEPTS: Features = Features::NARROWER;

/// The largest card and target. Past it the branches are too many.
const LARGEST: i64 = 1 << 20;

/// The checks after which it leaves the puzzle to a meet: a few tenths of a second.
const EFFORT: usize = 4_000_000;

pub(crate) fn solve(query: &Query, _: &Grammar, watch: &Watch) -> Option<Outcome> {
    if query.rules.binaries().ne([Op::Add, Op::Mul]) {
        return None;
    }
    let small =
        |number: &Number, least| number.to_i64().filter(|it| (least..=LARGEST).contains(it));
    let target = small(query.target, -LARGEST)?;
    let terms = query.cards.iter().map(|card| small(card, 1)).collect::<Option<_>>()?;
    let tried = watch.with_effort(EFFORT, |watch| search(query, terms, target, watch));
    tried.unwrap_or_else(|stop| Some(stop.into()))
}

fn search(query: &Query, mut terms: Vec<i64>, target: i64, watch: &Watch) -> Result<Outcome, Stop> {
    let mut growth = Growth {
        query,
        watch,
        target,
        window: Window::open(query.goal, &target),
        path: Vec::new(),
        best: None,
        seen: FxHashSet::default(),
        memory: watch.lease(),
    };
    growth.settle(&mut terms, |&term| term);
    growth.explore(&terms)?;
    let best = growth.best.take().map(|(value, path)| (value.into(), growth.write(&terms, &path)));
    Ok(Outcome { best, stopped: None })
}

/// The places of two groups of terms that are multiplied.
type Product = [Mask; 2];

struct Growth<'a> {
    query: &'a Query<'a>,
    watch: &'a Watch<'a>,
    target: i64,
    window: Window<i64>,
    path: Vec<Product>,
    best: Option<(i64, Vec<Product>)>,
    seen: FxHashSet<Vec<i64>>,
    memory: Lease<'a>,
}

impl Growth<'_> {
    fn explore(&mut self, terms: &[i64]) -> Result<(), Stop> {
        let sum = terms.iter().sum();
        if self.window.contains(&sum) {
            self.window = Window::beating(self.query.goal, &self.target, Some(&sum), false);
            self.best = Some((sum, self.path.clone()));
        }
        let floor = terms.iter().filter(|&&term| term > 1).sum();
        if self.has_room(floor) && self.seen.insert(terms.into()) {
            self.memory.grow(64 + size_of_val(terms))?;
            self.choose(terms, floor, 0, [0; 2], [0; 2])?;
        }
        Ok(())
    }

    fn has_room(&self, floor: i64) -> bool {
        // While nothing meets the goal, no branch need go further than its first step past the target.
        !self.window.is_empty() && floor <= self.window.hi.unwrap_or(1 << 56)
    }

    /// Tries each way to add terms from `next` on to the two groups, whose sums are `sums`.
    fn choose(
        &mut self,
        terms: &[i64],
        floor: i64,
        next: usize,
        groups: Product,
        sums: [i64; 2],
    ) -> Result<(), Stop> {
        let (rules, is_new) = (self.query.rules, groups[0] == 0);
        let end =
            if rules.keeps_order() && !is_new { terms.len().min(next + 1) } else { terms.len() };
        for at in next..end {
            // Of equal terms in any order, the first that is left will do.
            if at > next && terms[at] == terms[at - 1] && !rules.keeps_order() {
                continue;
            }
            for group in 0..2 - usize::from(is_new) {
                let is_closed = groups[group] != 0
                    && (!rules.brackets || (group == 0 && groups[1] != 0 && rules.keeps_order()));
                let (mut groups, mut sums) = (groups, sums);
                groups[group] |= 1 << at;
                sums[group] += terms[at];
                // The product adds at least this much to the floor, and more terms only raise it.
                let [p, q] = sums.map(|sum| i128::from(sum.max(1)));
                let gain = ((p - 1) * (q - 1) - 1).clamp(0, 1 << 50) as i64;
                let hopeless = groups[1] == 0 && p > 1 && !self.has_room(floor + p as i64 - 2);
                if is_closed
                    || !self.has_room(floor + gain)
                    || (hopeless && !groups[0].is_power_of_two())
                {
                    continue;
                }
                self.watch.check()?;
                // `1 * (a + b)` is `1 * a + b`.
                let is_idle = sums.contains(&1) && (groups[0] | groups[1]).count_ones() > 2;
                if groups[1] != 0 && !is_idle {
                    self.path.push(groups);
                    let next = self.multiplied(terms, groups, sums[0] * sums[1], |&term| term);
                    self.explore(&next)?;
                    self.path.pop();
                }
                self.choose(terms, floor, at + 1, groups, sums)?;
            }
        }
        Ok(())
    }

    /// The terms, with `product` in place of the two groups.
    fn multiplied<T: Clone>(
        &self,
        terms: &[T],
        [left, right]: Product,
        product: T,
        value: impl Fn(&T) -> i64,
    ) -> Vec<T> {
        let kept = (0..terms.len()).filter(|at| (left | right) >> at & 1 == 0);
        let mut next: Vec<T> = kept.map(|at| terms[at].clone()).collect();
        next.insert(left.trailing_zeros() as usize, product);
        self.settle(&mut next, value);
        next
    }

    /// Sorts the terms if their order is free, so that equal sums of them are seen to be equal.
    fn settle<T>(&self, terms: &mut [T], value: impl Fn(&T) -> i64) {
        if !self.query.rules.keeps_order() {
            terms.sort_by_key(value);
        }
    }

    fn write(&self, cards: &[i64], path: &[Product]) -> Option<Expr> {
        let add = |a: (i64, Expr), b: (i64, Expr)| (a.0 + b.0, a.1.join(Op::Add, b.1));
        let mut terms: Vec<_> =
            cards.iter().map(|&card| (card, Expr::number(card.into()))).collect();
        for &groups in path {
            let [left, right] =
                groups.map(|group| bits_of(group).map(|at| terms[at].clone()).reduce(add));
            let (left, right) = (left?, right?);
            let product = (left.0 * right.0, left.1.join(Op::Mul, right.1));
            terms = self.multiplied(&terms, groups, product, |term| term.0);
        }
        // A product of products has brackets until it is tidied, and the rules may allow none.
        let (_, sum) = terms.into_iter().reduce(add)?;
        Some(sum.tidy(self.query.cards, self.query.rules))
    }
}
