//! The meet for five or six cards whose terms and factors may be regrouped, for the value alone.
//!
//! The walk is that of [`super::meet`], with [tables] of up to three cards. At this size, an index
//! costs more than it saves. So each gap's values are [listed](list) as `f32`, and the span of each
//! of its [holes] is compared with all of them, on lanes. It prunes by height as [`super::flat`]
//! does, whose setting up alone would take longer. Like it, it keeps magnitudes apart from their
//! [signs](crate::search::core::Signs).
//!
//! # Order
//!
//! Terms of a sum can be regrouped at will, and so can factors. A sum of up to three cards has a
//! lone card among its terms, which can be taken out of it where it is an operand of a sum. In a gap
//! of four cards, that card becomes the side. In a larger gap it becomes a step of the hole, which
//! leaves at least four. So an operand is of the family that joins it only beside a lone card, and
//! then only if that is the first of the lone cards. The same holds for products.
//!
//! # Fewer forms
//!
//! While `+` and `*` are allowed, regrouping brings in no other operator, and makes no more sums factors.
//! So under fewer operators, or a limit on brackets, the same walk serves, and each value counts what
//! it uses. A difference of magnitudes must then be a subtraction, so no sign may be free.

mod best;
mod holes;
mod kernels;
mod list;
mod magnitude;
mod tables;

use std::cell::RefCell;

use fearless_simd::Simd;

use crate::run::Watch;
use crate::search::core::{
    Family, Features, Grammar, HALVES, Int, Outcome, Query, Span, Window, bits_of, dispatch,
};
use crate::{Goal, Op, Usage};
use best::Best;
use holes::{Hole, Holes};
use list::List;
use tables::{TABLED, Tables};

pub(crate) const ACCEPTS: Features =
    super::flat::ACCEPTS.union(Features::FEWER_FORMS).union(Features::NESTING);

/// Takes a hand whose every term floats hold.
pub(crate) fn solve(query: &Query, grammar: &Grammar, _: &Watch) -> Option<Outcome> {
    let Query { rules, cards, .. } = query;
    let regroups = || {
        rules.allows(Op::Add)
            && rules.allows(Op::Mul)
            && !rules.keeps_order()
            && !rules.left_to_right
    };
    let has_no_signs = || !rules.negation && cards.iter().all(|card| card.sign().is_gt());
    let fits = (5..=6).contains(&grammar.size())
        && grammar.bits() < 52.0
        && (super::flat::ACCEPTS.covers(rules) || (regroups() && has_no_signs()));
    let target = fits.then(|| i128::saturating_from(query.target))?;
    let value = BUFFERS.with_borrow_mut(|buffers| best_value(grammar, query.goal, target, buffers));
    Some(Outcome { best: value.map(|value| (value.into(), None)), stopped: None })
}

thread_local! {
    /// To clear these for each puzzle would show in a profile, so each overwrites the last one's.
    static BUFFERS: RefCell<Box<(Tables, List)>> = RefCell::new(Box::new((Tables::new(), List::new())));
}

fn best_value(
    grammar: &Grammar,
    goal: Goal,
    target: i128,
    (tables, list): &mut (Tables, List),
) -> Option<i128> {
    dispatch!(_ => tables.fill(grammar));
    let height = tables.height(grammar.all_cards() as usize);
    let mut search = |radius| {
        let mut best = Best::new(goal, target, radius, height, magnitude::handicap(grammar.rules));
        dispatch!(simd => search(simd, grammar, tables, list, &mut best));
        best.value
    };
    // A window that is wide near zero catches fractions in droves, so it is the last resort. A low
    // target is nearly always hit, and a high one has a value just below it.
    let is_low = (target.abs() as f64) < height.powf(0.4);
    let near = if is_low { 0 } else { target.abs() / 16 };
    let looks_near = goal != Goal::Exact && (is_low || Window::open(goal, &target).contains(&0));
    looks_near.then(|| search(near)).flatten().or_else(|| search(target.abs() + height as i128))
}

#[inline(always)]
fn search<S: Simd>(simd: S, grammar: &Grammar, tables: &Tables, list: &mut List, best: &mut Best) {
    let may_leave_cards = grammar.rules.usage == Usage::Any;
    if may_leave_cards {
        tables.values().iter().for_each(|&value| best.offer(value));
    }
    let mut holes = Holes::new(tables, may_leave_cards);
    let all = grammar.all_cards();
    // Small gaps go first: they hold most of the expressions, for the least listing.
    for size in TABLED as usize + 1..=grammar.size() {
        for gap in grammar.operands(all, size).map(|gap| gap as usize) {
            let window = best.span;
            let holes = holes.around(gap, all as usize ^ gap, window);
            let mut sides =
                bits_of(HALVES[gap]).filter(|side| (gap ^ side).count_ones() <= TABLED).peekable();
            while sides.peek().is_some() && !holes.is_empty() {
                list.clear();
                while let Some(side) = sides.next_if(|_| !list.is_full()) {
                    for family in Family::BOTH {
                        let join = tables.join(side, family, gap ^ side);
                        if holes.iter().any(|hole| hole.may_take(&join)) {
                            list.push(tables, join);
                        }
                    }
                }
                list.pad();
                for hole in holes {
                    meet(simd, tables, (hole, window), list, best);
                    if best.is_proven() {
                        return;
                    }
                }
            }
        }
    }
}

/// Tries each listed value in a hole that was made for `window`.
#[inline(always)]
fn meet<S: Simd>(
    simd: S,
    tables: &Tables,
    (hole, mut window): (&Hole, Span),
    list: &List,
    best: &mut Best,
) {
    let (mut from, mut span) = (0, hole.span);
    while let Some((start, held)) = list.next_within(simd, from, span) {
        if window == best.span {
            for at in bits_of(held) {
                best.offer(hole.fill(tables, list.exact(tables, start + at)));
            }
            from = start + kernels::BLOCK;
        } else if best.is_proven() {
            return;
        } else {
            (from, window, span) = (start, best.span, hole.span_for(tables, best.span));
        }
    }
}
