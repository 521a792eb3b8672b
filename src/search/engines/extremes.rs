//! Targets above every value, where the highest value is plain.

use crate::run::Watch;
use crate::search::core::{Grammar, Outcome, Query, Whole};
use crate::{Expr, Goal, Number, Op};

/// Integers from 2 meet the [bound](crate::search::core::bound) with their product, so no value is higher.
pub(crate) fn solve(query: &Query, _: &Grammar, _: &Watch) -> Option<Outcome> {
    let Query { rules, cards, goal, .. } = query;
    if !matches!(goal, Goal::AtMost | Goal::Nearest) {
        return None;
    }
    let meets_bound = rules.allows(Op::Mul)
        && !rules.concat
        && rules.with_ops.is_none()
        && cards.iter().all(|card| card.is_integer() && *card >= 2.into());
    let value = cards.iter().fold(Number::from(1), |product, card| product.times(card));
    let witness =
        cards.iter().cloned().map(Expr::number).reduce(|left, right| left.join(Op::Mul, right));
    (meets_bound && value <= *query.target)
        .then_some(Outcome { best: Some((value, witness)), stopped: None })
}
