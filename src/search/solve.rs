//! Runs the engines of a puzzle's plan.

use super::core::arithmetic::{Int, with_width};
use super::core::grammar::Grammar;
use super::core::tables::Tables;
use super::core::{Outcome, Query, simd};
use super::engines::meet::Meet;
use super::engines::whole_steps::{self, WholeSteps};
use super::engines::{dense, hunt};
use super::plan::{self, Engine, grammar_for, needs_second_look};
use super::solutions::derive::{Deriver, Simplest};
use crate::run::{Resources, Watch};
use crate::{Goal, Number};

/// Solves any puzzle.
pub(crate) fn solve(query: &Query, watch: &Watch) -> Outcome {
    let grammar = grammar_for(query);
    let mut near_miss = None;
    for engine in plan::engines(query, &grammar) {
        let outcome = match engine {
            Engine::WholeSteps => solve_in_whole_numbers(query, watch),
            Engine::Dense => Some(solve_densely(query, &grammar, watch)),
            Engine::Hunt => {
                let hunted = hunt::hunt(query, &grammar, watch);
                if hunted.stopped.is_some() || hunted.value() == Some(query.target) {
                    return hunted;
                }
                near_miss = hunted.best;
                None
            }
            Engine::Meet => Some(exhaust(query, &grammar, watch)),
        };
        if let Some(mut outcome) = outcome {
            if let Some((value, witness)) = near_miss.filter(|_| outcome.stopped.is_some()) {
                outcome.offer(query, value, witness);
            }
            return outcome;
        }
    }
    unreachable!("the last engine of a plan answers every puzzle")
}

/// Looks for an exact hit with an effort that does not grow with the hand. Finding none proves
/// nothing.
pub(crate) fn try_exact(query: &Query, watch: &Watch) -> Outcome {
    hunt::hunt(query, &grammar_for(query), watch)
}

pub(super) fn exhaust(query: &Query, grammar: &Grammar, watch: &Watch) -> Outcome {
    let bits = grammar.bits(grammar.size());
    with_width!(bits, exhaust_in(query, grammar, bits, watch))
}

pub(super) fn exhaust_in<I: Int>(
    query: &Query,
    grammar: &Grammar,
    bits: f64,
    watch: &Watch,
) -> Outcome {
    let tables = Tables::<I>::new(grammar, bits, watch);
    let meet = Meet::new(&tables, query.goal, I::saturating_from(query.target));
    let (hit, stopped) = meet.search_hand(query.wants_witness);
    let best = hit.map(|hit| {
        let simplest = || {
            let mut simplest = Simplest::new(Deriver::new(&tables, watch).for_one_witness());
            (stopped.is_none() && needs_second_look(grammar))
                .then(|| simplest.of_hand(&hit.value).ok()?)?
        };
        // The operands of a hit have their tables, so even a stopped search can write it out.
        let as_found = || {
            let unlimited = Resources::default();
            let watch = Watch::start(&unlimited);
            Simplest::new(Deriver::new(&tables, &watch).with_all_tables())
                .of_chain(&hit.chain)
                .ok()?
        };
        (
            hit.value.to_number(),
            query
                .wants_witness
                .then(|| simplest().or_else(as_found))
                .flatten(),
        )
    });
    Outcome { best, stopped }
}

pub(super) fn solve_densely(query: &Query, grammar: &Grammar, watch: &Watch) -> Outcome {
    let value = dense::solve(
        simd::level(),
        grammar,
        query.goal,
        i64::saturating_from(query.target),
    );
    let Some(value) = value.filter(|_| query.wants_witness) else {
        return Outcome {
            best: value.map(|value| (value.into(), None)),
            stopped: None,
        };
    };
    let tables = Tables::new(grammar, grammar.bits(grammar.size()), watch);
    match Simplest::new(Deriver::new(&tables, watch).for_one_witness()).of_hand(&value) {
        Ok(witness) => Outcome {
            best: Some((value.into(), witness)),
            stopped: None,
        },
        Err(stop) => Outcome {
            best: None,
            stopped: Some(stop),
        },
    }
}

/// Countdown's answer is nearly always the target or next to it, so those are tried one by one.
pub(super) fn solve_in_whole_numbers(query: &Query, watch: &Watch) -> Option<Outcome> {
    let target = query
        .target
        .to_i64()
        .filter(|target| (3..whole_steps::BOUND as i64).contains(target))?;
    let mut whole = WholeSteps::new(query.rules, query.cards)?;
    let offsets: &[i64] = match query.goal {
        Goal::Exact => &[0],
        Goal::AtLeast => &[0, 1, 2],
        Goal::AtMost => &[0, -1, -2],
        Goal::Nearest => &[0, -1, 1],
    };
    let mut attempt = |value: i64| Some((value.into(), Some(whole.witness(value as u64)?)));
    let best = offsets.iter().find_map(|offset| attempt(target + offset));
    if best.is_some() || query.goal == Goal::Exact {
        return Some(Outcome {
            best,
            stopped: None,
        });
    }
    let outcome = exhaust(
        &Query {
            wants_witness: false,
            ..*query
        },
        &grammar_for(query),
        watch,
    );
    match outcome.value().and_then(Number::to_i64) {
        Some(value) if query.wants_witness => Some(Outcome {
            best: Some(attempt(value).filter(|_| value > 0)?),
            ..outcome
        }),
        _ => Some(outcome),
    }
}
