//! Whether a result rests on a limit that nobody set: the default bound on steps, or the most
//! numbers that may repeat.
//!
//! A result claims that no expression makes certain integers. That is in doubt if an expression past
//! a limit might. The question is put to the hand afresh, so that its answer does not depend on the
//! path that a search happened to take.

use super::core::{Invariants, Whole, Window, largest_term};
use super::engines::general;
use crate::puzzle::hand::MAX_CARDS;
use crate::rules::arithmetic::Bound;
use crate::run::Watch;
use crate::{Doubt, Number, Op, Rules, Usage};

/// No expression, or none that was not listed, makes an integer of the window. Where there is a
/// count, that is said only of those with at most so many numbers.
pub(crate) type Claim = (Window<Number>, Option<usize>);

pub(crate) fn doubt_of(
    rules: &Rules,
    cards: &[Number],
    claims: impl Iterator<Item = Claim>,
    watch: &Watch,
) -> Doubt {
    let (invariants, mut doubt) = (Invariants::new(rules, cards), Doubt::default());
    let (Some(max_step), Some(least_card)) = (rules.step_bound(), cards.iter().min()) else {
        return doubt;
    };
    // Where steps only grow, each number that is of any use adds at least itself, or else doubles
    // the result. So more numbers than the most make nothing up to this.
    let exhausted: Number =
        if rules.allows(Op::Add) { least_card.times(&MAX_CARDS.into()) } else { u64::MAX.into() };
    let has_no_end = rules.usage == Usage::Repeat && (rules.with_ops.is_none() || rules.concat);
    let bound = Bound::of(max_step);
    let (mut size, mut last_step_counts) = (0, rules.sqrt);
    for (window, numbers) in claims.filter(|claim| invariants.allow_any(&claim.0)) {
        let grows_past =
            |most| invariants.only_grow && window.hi.as_ref().is_some_and(|hi| hi <= most);
        if has_no_end && numbers.is_none() && !grows_past(&exhausted) {
            doubt.max_numbers = Some(MAX_CARDS);
        }
        if !grows_past(max_step) {
            let is_within =
                |end: &Option<Number>| end.as_ref().is_some_and(|end| bound.admits(end));
            last_step_counts |= !(is_within(&window.lo) && is_within(&window.hi));
            size = size.max(numbers.unwrap_or(MAX_CARDS));
        }
    }
    let is_cut = size > 0
        && largest_term(rules, cards) >= max_step.magnitude()
        && general::may_cut(rules, cards, size, last_step_counts, watch);
    Doubt { max_step: is_cut.then(|| max_step.clone()), ..doubt }
}
