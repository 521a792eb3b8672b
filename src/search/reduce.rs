//! Makes a puzzle as simple as it can be before any engine sees it.

use std::borrow::Cow;

use super::core::{Features, Invariants, Query, Window, fewest_operators_up_to, largest_term};
use crate::{Goal, Intermediates, Number, Rules, Usage};

/// The rules under which a sign can be moved anywhere in an expression.
const FREE_SIGNS: Features =
    Features::NEGATION.union(Features::ANY_CARDS).union(Features::WHOLE_STEPS);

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

/// The rules without their bound on steps, if a quick engine then takes the puzzle. A bound only rules
/// expressions out, so an answer whose witness keeps to it is the answer under it too.
pub(super) fn without_bound(query: &Query) -> Option<Rules> {
    query.rules.max_step.as_ref()?;
    let rules = Rules { max_step: None, ..query.rules.clone() };
    let is_quick = query.cards.len() <= fewest_operators_up_to(&rules)
        && !Features::of_rules(&rules).contains(Features::WIDER);
    is_quick.then_some(rules)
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
    let looks_up = goal == Goal::AtLeast || (goal == Goal::Nearest && steps.is_below_floor(target));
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
