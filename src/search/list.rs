//! Every distinct expression for a known value.

use super::core::Grammar;
use super::engines::general;
use super::plan;
use super::solutions::derive::with_deriver;
use super::solutions::distinct;
use crate::run::Watch;
use crate::{Distinct, Expr, Number, Rules, Stop};

/// One expression for each class of those that make `value`, simplest first.
pub(crate) fn solutions(
    rules: &Rules,
    cards: &[Number],
    value: &Number,
    distinct: Distinct,
    watch: &Watch,
) -> Result<Vec<Expr>, Stop> {
    if plan::is_general(rules) {
        return general::solutions(rules, cards, value, distinct, watch);
    }
    // At zero, a form and its opposite are both solutions, and one of them needs a negative step.
    let grammar = Grammar::new(rules, cards).unsigned_if(value.sign().is_gt());
    if (value.bits() - 1) as f64 > grammar.bits() {
        return Ok(Vec::new());
    }
    let roots = grammar.subgoals(value);
    with_deriver(&grammar, watch, |search| distinct::list(search, roots, rules, distinct, watch))
}
