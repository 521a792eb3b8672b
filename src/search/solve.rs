//! Runs the engines of a puzzle's plan.

use super::core::arithmetic::{Int, Whole, with_width};
use super::core::grammar::Grammar;
use super::core::race::Race;
use super::core::tables::Tables;
use super::core::{Outcome, Query, simd};
use super::engines::flat::Flat;
use super::engines::meet::Meet;
use super::engines::naturals::{self, Simplest};
use super::engines::{dense, extremes, general, growth, hunt, sums};
use super::plan::{self, Engine};
use super::solutions::{self, derive};
use crate::run::Watch;
use crate::{Expr, Goal, Number, Usage};

/// Solves any puzzle.
pub(crate) fn solve(query: &Query, watch: &Watch) -> Outcome {
    if plan::is_wider(query.rules) {
        return general::solve(
            &Query { rules: &query.rules.for_target(query.target), ..*query },
            watch,
        );
    }
    super::plain::improve(query, by_plan(query, watch), watch)
}

/// Looks for an exact hit with an effort that does not grow with the hand. Finding none proves
/// nothing.
pub(crate) fn try_exact(query: &Query, watch: &Watch) -> Outcome {
    if plan::is_wider(query.rules) {
        return general::try_exact(query, watch);
    }
    super::plain::improve(query, hunt::hunt(query, &plan::grammar_for(query), watch), watch)
}

/// Solves a puzzle, with the witness that its engine gives.
pub(super) fn by_plan(query: &Query, watch: &Watch) -> Outcome {
    if let Some(rules) = &plan::without_negation(query.rules).filter(|_| plan::is_from_zero(query))
    {
        return by_plan(&Query { rules, ..*query }, watch);
    }
    if let Some(floor) =
        &extremes::floor(query).map(Number::from).filter(|floor| query.target < floor)
    {
        return match query.goal {
            Goal::Exact | Goal::AtMost => Outcome::default(),
            Goal::AtLeast | Goal::Nearest => {
                by_plan(&Query { target: floor, goal: Goal::AtLeast, ..*query }, watch)
            }
        };
    }
    let (grammar, mut near_miss) = (plan::grammar_for(query), None);
    let outcome = plan::engines(query, &grammar).find_map(|engine| match engine {
        Engine::Extremes => extremes::solve(query, &grammar),
        Engine::Naturals => in_naturals(query, &grammar, watch),
        Engine::Sums => Some(sums::solve(query, watch).unwrap_or_else(Outcome::from)),
        Engine::Growth => watch
            .with_effort(plan::GROWTH_EFFORT, |watch| growth::solve(query, watch))
            .unwrap_or_else(|stop| Some(stop.into())),
        Engine::Dense => dense_meet(query, &grammar, simd::level(), watch),
        Engine::Flat => flat_meet(query, &grammar, simd::level(), watch),
        Engine::Hunt => match hunt::hunt(query, &grammar, watch) {
            hunted if hunted.stopped.is_some() || hunted.value() == Some(query.target) => {
                Some(hunted)
            }
            missed => {
                near_miss = missed.best;
                None
            }
        },
        Engine::Meet => Some(meet(query, &grammar, watch)),
    });
    let mut outcome = outcome.expect("the last engine of a plan answers every puzzle");
    if let Some((value, witness)) = near_miss.filter(|_| outcome.stopped.is_some()) {
        outcome.offer(query, value, witness);
    }
    outcome
}

pub(super) fn meet(query: &Query, grammar: &Grammar, watch: &Watch) -> Outcome {
    with_width!(grammar.bits(), I => meet_in::<I>(query, grammar, watch))
}

pub(super) fn meet_in<I: Int>(query: &Query, grammar: &Grammar, watch: &Watch) -> Outcome {
    let tables = Tables::<I>::new(grammar, watch);
    let race =
        Race::new(query.goal, I::saturating_from(query.target), plan::is_large(grammar), watch);
    let (hit, stopped) = race.run(&Meet(&tables), grammar, grammar.roots(), query.wants_witness);
    let best = hit.map(|hit| {
        let simplest = || {
            (stopped.is_none() && plan::needs_second_look(grammar))
                .then(|| simplest_of(grammar, &hit.value.to_number(), watch))?
        };
        let witness = || simplest().or_else(|| derive::write(&tables, &hit.chain));
        (hit.value.to_number(), query.wants_witness.then(witness).flatten())
    });
    Outcome { best, stopped }
}

/// `None` if a limit came before the witness.
pub(super) fn dense_meet(
    query: &Query,
    grammar: &Grammar,
    level: simd::Level,
    watch: &Watch,
) -> Option<Outcome> {
    let proven = |best| Some(Outcome { best, stopped: None });
    let is_exact = query.goal == Goal::Exact;
    if is_exact
        && query.wants_witness
        && let Some(witness) = natural_witness(grammar, query.target)
    {
        return proven(Some((query.target.clone(), Some(witness))));
    }
    match dense::solve(level, grammar, query.goal, i64::saturating_from(query.target))
        .map(Number::from)
    {
        Some(value) if query.wants_witness => {
            let natural = (!is_exact).then(|| natural_witness(grammar, &value)).flatten();
            let witness = natural.or_else(|| simplest_of(grammar, &value, watch))?;
            proven(Some((value, Some(witness))))
        }
        value => proven(value.map(|value| (value, None))),
    }
}

/// `None` if only a negative value could be the answer.
pub(super) fn flat_meet(
    query: &Query,
    grammar: &Grammar,
    level: simd::Level,
    watch: &Watch,
) -> Option<Outcome> {
    let target = i128::saturating_from(query.target);
    let lowest =
        if matches!(query.goal, Goal::AtLeast | Goal::Exact) { target as f64 } else { 0.0 };
    let race = Race::new(query.goal, target, plan::is_large(grammar), watch);
    let (hit, stopped) = race.run(
        &Flat::new(level, grammar, lowest, watch),
        grammar,
        grammar.roots(),
        query.wants_witness,
    );
    if hit.is_none() && stopped.is_none() && query.goal == Goal::AtMost {
        return None;
    }
    let best = hit.map(|hit| {
        let value = hit.value.to_number();
        let simplest =
            || plan::needs_second_look(grammar).then(|| simplest_of(grammar, &value, watch))?;
        let as_found = || {
            derive::write(
                &Tables::<i128>::new(grammar, &Watch::start(&Default::default())),
                &hit.chain,
            )
        };
        let witness = query.wants_witness.then(|| simplest().or_else(as_found)).flatten();
        (value, witness)
    });
    Some(Outcome { best, stopped })
}

/// Countdown's answer is nearly always the target or next to it, so those are tried one by one.
pub(super) fn in_naturals(query: &Query, grammar: &Grammar, watch: &Watch) -> Option<Outcome> {
    let target =
        query.target.to_i64().filter(|target| (1..naturals::BOUND as i64).contains(target))?;
    let mut simplest =
        Simplest::new(query.rules.usage, query.rules.intermediates.floor()?, query.cards)?;
    let nth_best = |nth: i64| match query.goal {
        Goal::Exact => (nth == 0).then_some(target),
        Goal::AtLeast => Some(target + nth),
        Goal::AtMost => Some(target - nth),
        Goal::Nearest => Some(if nth % 2 == 0 { target + nth / 2 } else { target - 1 - nth / 2 }),
    };
    let mut attempt = |value: i64| Some((value.into(), Some(simplest.witness(value as u64)?)));
    let mut near = (0..plan::NEAR_TRIES).map_while(nth_best).take_while(|&value| value > 0);
    let best = near.find_map(&mut attempt);
    if best.is_some() || query.goal == Goal::Exact {
        return Some(Outcome { best, stopped: None });
    }
    let outcome = meet(&Query { wants_witness: false, ..*query }, grammar, watch);
    match outcome.value().and_then(Number::to_i64) {
        Some(value) if query.wants_witness => {
            Some(Outcome { best: Some(attempt(value).filter(|_| value > 0)?), ..outcome })
        }
        _ => Some(outcome),
    }
}

fn simplest_of(grammar: &Grammar, value: &Number, watch: &Watch) -> Option<Expr> {
    derive::with_deriver(grammar, watch, |search| {
        solutions::Simplest::new(search, grammar, watch).of_hand(value).ok()?
    })
}

fn natural_witness(grammar: &Grammar, value: &Number) -> Option<Expr> {
    let value = value.to_i64().filter(|&value| value > 0 && grammar.rules.usage == Usage::All)?;
    Simplest::new(Usage::All, 0, grammar.cards())?.witness(value as u64)
}
