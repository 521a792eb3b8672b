//! The searches, and the one place that picks among them. `docs/search.md` explains each.

mod arithmetic;
mod dense;
mod derive;
mod distinct;
mod grammar;
mod hunt;
pub(crate) mod lanes;
mod meet;
pub(crate) mod reach;
pub(crate) mod shared;
mod simd;
mod tables;
#[cfg(test)]
mod tests;
mod whole;
mod window;

pub(crate) use derive::difficulty::difficulty;
pub use distinct::Distinct;
pub(crate) use distinct::{merge, solutions};

use num_bigint::BigInt;

use crate::limits::{Resources, Watch};
use crate::{Expr, Goal, Number, Rules, Stop};
use arithmetic::{Int, with_width};
use derive::{Deriver, Simplest};
use grammar::Grammar;
use meet::Meet;
use tables::Tables;
use whole::Whole;
use window::Window;

/// One puzzle to search.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub rules: &'a Rules,
    pub cards: &'a [Number],
    pub target: &'a Number,
    /// Overrides the goal of the rules.
    pub goal: Goal,
    pub wants_witness: bool,
}

/// What a search found. It is proven unless the search was stopped.
#[derive(Default)]
pub(crate) struct Outcome {
    pub best: Option<(Number, Option<Expr>)>,
    pub stopped: Option<Stop>,
}

impl Outcome {
    pub fn value(&self) -> Option<&Number> {
        self.best.as_ref().map(|best| &best.0)
    }

    /// The proven answer.
    pub fn proven(self) -> Result<Option<(Number, Option<Expr>)>, Stop> {
        self.stopped.map_or(Ok(self.best), Err)
    }

    /// Keeps a value if it meets the goal better than the best so far.
    fn offer(&mut self, query: &Query, value: Number, witness: Option<Expr>) {
        let target = BigInt::saturating_from(query.target);
        let window = match self.value() {
            Some(best) => {
                Window::beating(query.goal, &target, &BigInt::saturating_from(best), false)
            }
            None => Window::open(query.goal, &target),
        };
        if value.is_integer() && window.contains(&BigInt::saturating_from(&value)) {
            self.best = Some((value, witness));
        }
    }
}

/// Solves any puzzle. Batches of small hands are faster on [`lanes`].
pub(crate) fn solve(query: &Query, watch: &Watch) -> Outcome {
    if let Some(outcome) = solve_in_whole_numbers(query, watch) {
        return outcome;
    }
    let grammar = grammar_for(query);
    if dense::fits(&grammar) {
        return solve_densely(query, &grammar, watch);
    }
    let hunted = if is_worth_hunting(&grammar) {
        hunt::hunt(query, &grammar, watch)
    } else {
        Outcome::default()
    };
    if hunted.stopped.is_some() || hunted.value() == Some(query.target) {
        return hunted;
    }
    let mut outcome = exhaust(query, &grammar, watch);
    if let Some((value, witness)) = hunted.best.filter(|_| outcome.stopped.is_some()) {
        outcome.offer(query, value, witness);
    }
    outcome
}

/// Looks for an exact hit with an effort that does not grow with the hand. Finding none proves
/// nothing.
pub(crate) fn try_exact(query: &Query, watch: &Watch) -> Outcome {
    hunt::hunt(query, &grammar_for(query), watch)
}

pub(crate) fn is_quick_to_exhaust(rules: &Rules, size: usize) -> bool {
    let grammar = Grammar::new(rules, &vec![Number::from(1); size]);
    size <= for_its_size(grammar).quick_size() + 3
}

fn for_its_size(grammar: Grammar) -> Grammar {
    match grammar.size() > FEWEST_OPERATORS_UP_TO + 1 {
        true => grammar.flattened(),
        false => grammar,
    }
}

fn grammar_for<'q>(query: &Query<'q>) -> Grammar<'q> {
    let grammar = for_its_size(Grammar::new(query.rules, query.cards));
    // Under `nearest`, `|v|` is nearer than `v` to a positive target.
    let needs_negatives = match query.goal {
        Goal::AtLeast | Goal::Exact => query.target.sign().is_lt(),
        Goal::Nearest => query.target.sign().is_le(),
        Goal::AtMost => true,
    };
    if needs_negatives {
        grammar
    } else {
        grammar.for_results_from_zero()
    }
}

/// Up to this many cards, or one more in order, a witness has the fewest operators.
const FEWEST_OPERATORS_UP_TO: usize = 8;

fn promises_fewest_operators(grammar: &Grammar) -> bool {
    grammar.size() <= FEWEST_OPERATORS_UP_TO + usize::from(grammar.rules.keeps_order())
}

fn is_worth_hunting(grammar: &Grammar) -> bool {
    // The meet takes the shortest roots first, which a hunt does not.
    let must_be_shortest =
        grammar.rules.usage == crate::Usage::Any && promises_fewest_operators(grammar);
    grammar.size() >= grammar.quick_size() + 2 && !must_be_shortest && !needs_second_look(grammar)
}

/// Whether the first expression that a search meets may not be simple enough.
fn needs_second_look(grammar: &Grammar) -> bool {
    let rules = grammar.rules;
    grammar.size() <= derive::WEIGHED_UP_TO
        || (promises_fewest_operators(grammar) && (rules.concat || rules.negation))
}

fn exhaust(query: &Query, grammar: &Grammar, watch: &Watch) -> Outcome {
    let bits = grammar.bits(grammar.size());
    with_width!(bits, exhaust_in(query, grammar, bits, watch))
}

fn exhaust_in<I: Int>(query: &Query, grammar: &Grammar, bits: f64, watch: &Watch) -> Outcome {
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

fn solve_densely(query: &Query, grammar: &Grammar, watch: &Watch) -> Outcome {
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
fn solve_in_whole_numbers(query: &Query, watch: &Watch) -> Option<Outcome> {
    let target = query
        .target
        .to_i64()
        .filter(|target| (3..whole::BOUND as i64).contains(target))?;
    let mut whole = Whole::new(query.rules, query.cards)?;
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
