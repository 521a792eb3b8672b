//! Targets beyond every value, which the [bound](crate::search::core::bound) settles at once.

use crate::run::Watch;
use crate::search::core::{Grammar, Outcome, Query, Whole};
use crate::{Expr, Goal, Number, Op};

/// `None` unless the answer is plain.
pub(crate) fn solve(query: &Query, grammar: &Grammar, _: &Watch) -> Option<Outcome> {
    let is_high = query.target.sign().is_gt();
    let beyond = query.target.magnitude().log2() - grammar.bits();
    match query.goal {
        _ if beyond < -1e-6 => None,
        Goal::AtMost | Goal::Nearest if is_high => product(query),
        Goal::AtLeast | Goal::Nearest if !is_high => None,
        _ => (beyond > 0.0).then(Outcome::default),
    }
}

/// Integers from 2 meet the bound with their product, so no value is higher.
fn product(query: &Query) -> Option<Outcome> {
    let Query { rules, cards, .. } = query;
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
