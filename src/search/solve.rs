//! The path of one puzzle: simpler rules, plain bounds, one engine, one witness.

use super::core::{Outcome, Query};
use super::{plan, reduce, witness};
use crate::run::Watch;

/// Solves any puzzle.
pub(crate) fn solve(query: &Query, watch: &Watch) -> Outcome {
    let rules = &*reduce::rules(query);
    let Some((goal, target)) = &reduce::aim(query) else {
        return Outcome::default();
    };
    let query = Query { rules, goal: *goal, target, ..*query };
    if let Some(rules) = &reduce::relaxed(&query) {
        let mut outcome = solve(&Query { rules, wants_witness: true, ..query }, watch);
        // Tidying drops the brackets that only regroup.
        if let Some((_, Some(witness))) = &mut outcome.best {
            *witness = witness.tidy(query.cards, query.rules);
        }
        if outcome.stands(&query) {
            return outcome;
        }
        // No better value can be made, so if this one is past the bound on steps, all that remain are.
        if let Outcome { best: Some((target, _)), stopped: None } = &outcome
            && reduce::aim(&Query { target, ..query }).is_none()
        {
            return Outcome::default();
        }
    }
    witness::complete(&query, plan::run(&query, watch), watch)
}

/// Looks for an exact hit with an effort that does not grow with the hand. Finding none proves
/// nothing.
pub(crate) fn try_exact(query: &Query, watch: &Watch) -> Outcome {
    witness::complete(query, plan::try_exact(query, watch), watch)
}
