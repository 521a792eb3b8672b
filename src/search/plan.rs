//! The only choice of engine, with every threshold.

use super::core::grammar::{self, Grammar};
use super::core::{BasicOp, Features, Query};
use super::engines::{dense, extremes, flat, general, growth, lanes, naturals, sums};
use super::solutions::WEIGHED_UP_TO;
use crate::{Goal, Intermediates, Number, Op, Rules, Usage};

/// Up to this many cards, or one more in order, a witness has the fewest operators.
const FEWEST_OPERATORS_UP_TO: usize = 8;
/// Fewer cards than this go to the flat meet only if the lanes cannot take them, and then it gains little.
const FLAT_FROM: usize = 5;
/// From this many cards, an engine for few operators beats a meet, and no witness need be shortest.
const FEW_OPERATORS_FROM: usize = FEWEST_OPERATORS_UP_TO + 2;

/// The values near the target that [`Engine::Naturals`] tries one by one, before a meet.
pub(super) const NEAR_TRIES: i64 = 16;
/// The hands of five that pay for compiling the lanes' program, and the fewest that fill enough lanes.
const FIVES_TO_COMPILE: usize = 1000;
const FIVES_IN_A_BATCH: usize = 8;

/// The checks for which [`Engine::Growth`] may run: a few tenths of a second.
pub(super) const GROWTH_EFFORT: usize = 4_000_000;
/// The checks for each try at a plain witness: some tens of milliseconds.
pub(super) const PLAIN_EFFORT: usize = 20_000;
/// The checks that tables may take in place of one search for each target.
pub(super) const TABLE_EFFORT_A_TARGET: usize = 4;

/// How `rules` depart from the default ones. They are taken apart field by field, and variant by
/// variant, so that a new rule does not compile until it is placed here.
pub(super) fn features(rules: &Rules) -> Features {
    let Rules {
        goal,
        usage,
        intermediates,
        ops,
        with_ops,
        in_order,
        concat,
        brackets,
        negation,
        sqrt,
        factorial,
        any_order,
        decimal_point,
        left_to_right,
        max_brackets,
        max_step,
    } = rules;
    let (Goal::AtLeast | Goal::AtMost | Goal::Nearest | Goal::Exact) = goal;
    let usage = match usage {
        Usage::All => Features::NONE,
        Usage::Any => Features::ANY_CARDS,
        Usage::Repeat => Features::WIDER,
    };
    let steps = match intermediates {
        Intermediates::Fractions => Features::NONE,
        Intermediates::Integers => Features::WHOLE_STEPS,
        Intermediates::NonNegative | Intermediates::Positive => {
            Features::WHOLE_STEPS | Features::STEP_FLOOR
        }
    };
    let operators = ops.iter().fold(Features::NONE, |all, op| {
        all | match op {
            Op::Add | Op::Sub | Op::Mul | Op::Div => Features::NONE,
            Op::Pow | Op::Join => Features::WIDER,
        }
    });
    let lacks_one = BasicOp::ALL.iter().any(|&op| !rules.allows(op.into()));
    usage
        | steps
        | operators
        | Features::FEWER_OPS.when(lacks_one)
        | Features::COUNTED_OPS.when(with_ops.is_some())
        | Features::IN_ORDER.when(*in_order || *concat)
        | Features::CONCAT.when(*concat)
        | Features::NO_BRACKETS.when(!brackets)
        | Features::NEGATION.when(*negation)
        | Features::WIDER.when(*sqrt || *factorial || *decimal_point || *left_to_right)
        | Features::WIDER.when(*any_order)
        | Features::WIDER.when(max_brackets.is_some() || max_step.is_some())
}

/// Whether only the general engine knows these rules. It then does every job.
#[inline]
pub(crate) fn is_wider(rules: &Rules) -> bool {
    features(rules).contains(Features::WIDER)
}

/// Whether the rules restrict only which cards are used, and what a step may yield.
pub(crate) fn combines_freely(rules: &Rules) -> bool {
    let free = Features::ANY_CARDS | Features::WHOLE_STEPS | Features::STEP_FLOOR;
    (free | Features::NEGATION).contains(features(rules))
}

/// An engine for one puzzle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Engine {
    Extremes,
    Naturals,
    Sums,
    Growth,
    Dense,
    Flat,
    Hunt,
    Meet,
}

/// The engines to try on a puzzle, in order. Each but the last may leave it to the next.
pub(super) fn engines(query: &Query, grammar: &Grammar) -> impl Iterator<Item = Engine> + use<> {
    let (features, size) = (features(query.rules), grammar.size());
    let takes = |accepted: Features| accepted.contains(features);
    let is_long = size >= FEW_OPERATORS_FROM;
    let is_flat = takes(flat::ACCEPTS) && size >= FLAT_FROM && flat::fits(query, grammar);
    let choices = [
        (Engine::Extremes, takes(extremes::ACCEPTS) && size > WEIGHED_UP_TO),
        (Engine::Naturals, is_in_naturals(features)),
        (Engine::Sums, is_long && sums_take(query)),
        (Engine::Growth, is_long && takes(growth::ACCEPTS) && growth::fits(query)),
        (Engine::Dense, takes(dense::ACCEPTS) && dense::fits(grammar)),
        (Engine::Flat, is_flat),
        (Engine::Hunt, takes(grammar::ACCEPTS) && is_worth_hunting(grammar)),
        (Engine::Meet, takes(grammar::ACCEPTS)),
    ];
    choices.into_iter().filter_map(|(engine, applies)| applies.then_some(engine))
}

pub(super) fn sums_take(query: &Query) -> bool {
    sums::ACCEPTS.contains(features(query.rules)) && sums::fits(query)
}

/// Whether a meet is worth threads and a progress bar.
pub(super) fn is_large(grammar: &Grammar) -> bool {
    grammar.size() >= grammar.quick_size() + 3
}

/// The rules without negation, if signs can be moved about so freely that it only ever turns a
/// result from 0 up into one below. See [`Grammar::for_results_from_zero`].
pub(super) fn without_negation(rules: &Rules) -> Option<Rules> {
    let free = Features::of(&[Features::NEGATION, Features::ANY_CARDS, Features::WHOLE_STEPS]);
    (rules.negation && free.contains(features(rules)))
        .then(|| Rules { negation: false, ..rules.clone() })
}

/// Whether neither a card nor the answer can be negative.
#[inline]
pub(super) fn is_from_zero(query: &Query) -> bool {
    !needs_negatives(query) && query.cards.iter().all(|card| card.sign().is_ge())
}

#[inline]
fn needs_negatives(query: &Query) -> bool {
    // Under `nearest`, `|v|` is nearer than `v` to a positive target.
    match query.goal {
        Goal::AtLeast | Goal::Exact => query.target.sign().is_lt(),
        Goal::Nearest => query.target.sign().is_le(),
        Goal::AtMost => true,
    }
}

/// Whether a batch goes to the lanes first.
pub(super) fn solves_on_lanes(rules: &Rules) -> bool {
    lanes::ACCEPTS.contains(features(rules))
}

/// Whether the hands of five in a batch go to the lanes too, given how many there were `in_all`.
pub(super) fn takes_fives_on_lanes(rules: &Rules, in_batch: usize, in_all: usize) -> bool {
    in_batch >= FIVES_IN_A_BATCH
        && in_all >= FIVES_TO_COMPILE
        && lanes::ACCEPTS_FIVE.contains(features(rules))
}

/// The lanes list functions, but on one line each spelling is a solution of its own.
pub(super) fn lists_on_lanes(rules: &Rules) -> bool {
    solves_on_lanes(rules) && !rules.is_one_line()
}

pub(super) fn is_in_naturals(features: Features) -> bool {
    naturals::ACCEPTS.contains(features) && features.contains(Features::STEP_FLOOR)
}

/// Whether to list a hand's values without first trying a search for each target.
pub(super) fn is_quick_to_list(grammar: &Grammar) -> bool {
    grammar.size() <= grammar.quick_size() + 1
}

/// Whether a hand in natural numbers has so few values that a first gap is best found by listing
/// them, as long as the gap is not among the first few.
pub(super) fn has_few_values(grammar: &Grammar) -> bool {
    is_in_naturals(features(grammar.rules)) && grammar.bits() < 32.0
}

pub(crate) fn is_quick_to_exhaust(rules: &Rules, size: usize) -> bool {
    if is_wider(rules) {
        return size <= general::quick_size(rules);
    }
    let grammar = Grammar::new(rules, &vec![Number::from(1); size]);
    size <= for_its_size(grammar).quick_size() + 3
}

fn for_its_size(grammar: Grammar) -> Grammar {
    match grammar.size() > FEWEST_OPERATORS_UP_TO + 1 {
        true => grammar.flattened(),
        false => grammar,
    }
}

pub(super) fn grammar_for<'q>(query: &Query<'q>) -> Grammar<'q> {
    let grammar = for_its_size(Grammar::new(query.rules, query.cards));
    if needs_negatives(query) { grammar } else { grammar.for_results_from_zero() }
}

pub(super) fn promises_fewest_operators(grammar: &Grammar) -> bool {
    grammar.size() <= FEWEST_OPERATORS_UP_TO + usize::from(grammar.rules.keeps_order())
}

fn is_worth_hunting(grammar: &Grammar) -> bool {
    // The meet takes the shortest roots first, which a hunt does not.
    let must_be_shortest = grammar.rules.usage == Usage::Any && promises_fewest_operators(grammar);
    grammar.size() >= grammar.quick_size() + 2 && !must_be_shortest && !needs_second_look(grammar)
}

/// Whether the first expression that a search meets may not be simple enough.
pub(super) fn needs_second_look(grammar: &Grammar) -> bool {
    let rules = grammar.rules;
    grammar.size() <= WEIGHED_UP_TO
        || (promises_fewest_operators(grammar) && (rules.concat || rules.negation))
}
