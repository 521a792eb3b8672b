//! Makes a puzzle as simple as it can be before any engine sees it.

use std::borrow::Cow;

use super::core::{Features, Invariants, Query, WEIGHED_UP_TO, Window, largest_term};
use crate::{Goal, Intermediates, Number, Rules, Usage};

/// The rules under which a sign can be moved anywhere in an expression.
const FREE_SIGNS: Features =
    Features::NEGATION.union(Features::ANY_CARDS).union(Features::WHOLE_STEPS);

/// A larger hand under a limit on steps or on nesting goes straight to the general engine, which soon
/// hits an easy target where a meet would first build its tables.
pub(super) const MOST_UNDER_A_LIMIT: usize = 9;

/// The simplest rules that give this puzzle the same answer, and an equally simple witness.
pub(super) fn rules<'q>(query: &Query<'q>) -> Cow<'q, Rules> {
    let mut rules = query.rules.for_target(query.target);
    // Some rules fall back on the default bound, so the hand must be within that too.
    if let Some(most) = &rules.max_step
        && largest_term(&rules, query.cards) < most.magnitude().min(1e38)
    {
        rules.to_mut().max_step = None;
    }
    // With no pair of brackets, `2 * -3` is still allowed; on a flat line it is not.
    if rules.max_brackets == Some(0) && !rules.negation {
        let rules = rules.to_mut();
        (rules.brackets, rules.max_brackets) = (false, None);
    }
    without_negation(&rules).filter(|_| query.is_from_zero()).map_or(rules, Cow::Owned)
}

/// The rules without the limits that the quick engines do not know, if one of those then takes the
/// puzzle. A limit only rules expressions out, so an answer whose witness keeps it stands.
pub(super) fn relaxed(&Query { rules, cards, .. }: &Query) -> Option<Rules> {
    // The engines for a small hand count brackets themselves.
    let max_brackets = rules.max_brackets.filter(|_| cards.len() <= WEIGHED_UP_TO);
    let has_limit = rules.max_step.is_some() || max_brackets != rules.max_brackets;
    let relaxed = (has_limit && cards.len() <= MOST_UNDER_A_LIMIT).then(|| Rules {
        max_step: None,
        max_brackets,
        ..rules.clone()
    });
    relaxed.filter(|rules| Features::FOUR_OPERATORS.covers(rules))
}

/// The rules without negation, if signs can be moved about so freely that it only ever turns a
/// result from 0 up into one below.
pub(super) fn without_negation(rules: &Rules) -> Option<Rules> {
    (rules.negation && FREE_SIGNS.covers(rules)).then(|| Rules { negation: false, ..rules.clone() })
}

/// A goal and a target with the same answer, past the integers that plainly cannot be made. `None` if
/// those are all that meet the goal.
pub(super) fn aim(&Query { rules, cards, target, goal, .. }: &Query) -> Option<(Goal, Number)> {
    let steps = Invariants::new(rules, cards);
    let ends_with_step = rules.usage == Usage::All && cards.len() > 1 && !rules.concat;
    let results_are_like_steps = ends_with_step || cards.iter().all(|card| steps.allow(card));
    if !results_are_like_steps || !target.is_integer() {
        return Some((goal, target.clone()));
    }
    let mut window = Window::open(goal, target);
    if steps.only_grow && rules.usage == Usage::All {
        window.lo = window.lo.max(cards.iter().max().cloned());
    }
    let is_past_max_step =
        ends_with_step && rules.max_step.as_ref().is_some_and(|most| !window.reaches(most));
    let is_past_every_value = !Window::open(goal, target).reaches(&0.into())
        && target.magnitude() > largest_term(rules, cards);
    if is_past_max_step || is_past_every_value || !steps.allow_any(&window) {
        return None;
    }
    let is_below_floor = steps.floor.is_some_and(|floor| *target < floor.into());
    let looks_up = goal == Goal::AtLeast || (goal == Goal::Nearest && is_below_floor);
    Some(if looks_up { (Goal::AtLeast, steps.at_least(target)) } else { (goal, target.clone()) })
}

/// The simplest rules under which a hand makes the same integers from 0 up.
///
/// Without its signs, each step of whole numbers is a step of natural ones: `|a - b|` is a sum or a
/// difference of `|a|` and `|b|`.
pub(super) fn rules_from_zero(rules: &Rules, cards: &[Number]) -> Option<Rules> {
    let drops_signs = FREE_SIGNS.covers(rules)
        && rules.intermediates.are_whole()
        && cards.iter().all(Number::is_natural);
    drops_signs.then(|| in_natural_steps(rules))
}

/// Narrower rules, under which no step is a fraction or below 0.
pub(super) fn in_natural_steps(rules: &Rules) -> Rules {
    let mut natural = Rules { negation: false, ..rules.clone() };
    if rules.intermediates.floor().is_none() {
        natural.intermediates = Intermediates::NonNegative;
    }
    natural
}
