//! Countdown, Krypto and their kin, where every card and every step is a natural number.
//!
//! Such hands have few values, and none needs a fraction. On that one arithmetic stand the
//! [simplest] witness of up to six cards, and the tables of [subsets], which list one hand's
//! values or serve a census of many.

mod lists;
mod marks;
mod simplest;
mod slots;
mod steps;
mod subsets;
mod table;

pub(crate) use steps::fits;
pub(crate) use subsets::{SubsetTables, reach};

use crate::run::Watch;
use crate::search::core::{Features, Grammar, Outcome, Query, candidates};
use crate::{Goal, Intermediates, Rules, Usage};
use simplest::NaturalSearch;

pub(crate) const ACCEPTS: Features =
    Features::ANY_CARDS.union(Features::WHOLE_STEPS).union(Features::STEP_FLOOR);

/// Countdown's answer is nearly always the target or next to it, so this many are tried one by one.
const NEAR_TRIES: usize = 16;

/// Whether every step must be a natural number, and the cards combine freely.
pub(crate) fn takes_every_step(rules: &Rules) -> bool {
    ACCEPTS.covers(rules) && rules.intermediates.floor().is_some()
}

/// Gives the simplest witness too.
///
/// Where steps have no floor, it can only confirm an exact target. All expressions that use every
/// card have as many operators, so one in natural numbers is then the simplest of all.
pub(crate) fn solve(query: &Query, grammar: &Grammar, _: &Watch) -> Option<Outcome> {
    let Query { rules, goal, .. } = *query;
    let floor = rules.intermediates.floor();
    let may_confirm = goal == Goal::Exact
        && query.wants_witness
        && rules.usage == Usage::All
        && rules.intermediates == Intermediates::Fractions
        && grammar.size() >= 5;
    let target =
        query.target.to_i64().filter(|target| (1..steps::BOUND as i64).contains(target))?;
    let mut simplest = NaturalSearch::new(grammar, floor.or(may_confirm.then_some(0))?)?;
    let mut near = candidates(goal, &target).take(NEAR_TRIES).take_while(|&value| value > 0);
    let best = near.find_map(|value| Some((value.into(), Some(simplest.witness(value as u64)?))));
    let is_proven = best.is_some() || (goal == Goal::Exact && floor.is_some());
    is_proven.then_some(Outcome { best, stopped: None })
}
