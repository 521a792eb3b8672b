//! The witness to show for a value.
//!
//! For a small hand that is the simplest, which depends on the value alone and not on the engine
//! that found it. A large hand keeps the engine's expression, unless a short try finds a plainer one.

use super::core::{Outcome, Query, WEIGHED_UP_TO, fewest_operators_up_to};
use super::engines::{meet, naturals, sums};
use super::solutions::Simplest;
use super::solutions::derive::with_deriver;
use super::{plan, reduce};
use crate::expr::Node;
use crate::run::Watch;
use crate::{Expr, Goal, Rules, Stop, Usage};

/// The checks for each try at a plain witness: some tens of milliseconds.
const PLAIN_EFFORT: usize = 20_000;

/// Gives a proven outcome its witness, if one is wanted. An engine that gives one for a small hand
/// gives the simplest, and the general engine does its best for every hand.
pub(super) fn complete(query: &Query, mut outcome: Outcome, watch: &Watch) -> Outcome {
    let is_wanted = query.wants_witness && outcome.stopped.is_none();
    let Some((target, witness)) = outcome.best.as_mut().filter(|_| is_wanted) else {
        return outcome;
    };
    let exact = Query { target, goal: Goal::Exact, ..*query };
    match witness {
        None => match simplest(&exact, watch) {
            Ok(simplest) => *witness = simplest,
            Err(stop) => outcome.stopped = Some(stop),
        },
        Some(found)
            if query.cards.len() > WEIGHED_UP_TO
                && target.is_integer()
                && !plan::is_general(query.rules) =>
        {
            // The value stands, even if a limit cuts these short.
            _ = shorten(&exact, found, watch).and_then(|()| make_plain(&exact, found, watch));
        }
        Some(_) => {}
    }
    outcome
}

/// The simplest witness; past [`WEIGHED_UP_TO`] cards, any with the fewest operators.
fn simplest(query: &Query, watch: &Watch) -> Result<Option<Expr>, Stop> {
    let grammar = plan::grammar_for(query);
    let natural =
        naturals::ACCEPTS.covers(query.rules).then(|| naturals::solve(query, &grammar, watch));
    if let Some(Outcome { best: Some((_, witness)), .. }) = natural.flatten() {
        return Ok(witness);
    }
    with_deriver(&grammar, watch, |search| {
        Simplest::new(search, &grammar, watch).of_hand(query.target)
    })
}

fn promises_fewest_operators(query: &Query) -> bool {
    query.cards.len() <= fewest_operators_up_to(query.rules)
}

/// A meet takes the fewest cards first, but may spend needless operators on signs or between digits.
fn shorten(query: &Query, found: &mut Expr, watch: &Watch) -> Result<(), Stop> {
    if promises_fewest_operators(query)
        && (query.rules.concat || query.rules.negation)
        && let Some(shortest) = simplest(query, watch)?
    {
        *found = shortest;
    }
    Ok(())
}

/// Looks for what a person would write: few cards, then sums alone, then whole steps, each with no
/// step below 0. Each try is a search for the known value under narrower rules, with a fixed effort.
fn make_plain(query: &Query, found: &mut Expr, watch: &Watch) -> Result<(), Stop> {
    if query.target.is_negative() {
        return Ok(());
    }
    let is_natural = query.rules.intermediates.floor().is_some();
    let natural = reduce::in_natural_steps(query.rules);
    let mut only_sums = natural.clone();
    only_sums.ops.retain(|op| op.is_additive());
    let tries: [(bool, &Rules, plan::Engine); 3] = [
        (query.rules.usage == Usage::Any, &natural, meet::solve),
        (sums::ACCEPTS.covers(&only_sums), &only_sums, sums::solve),
        (!is_natural, &natural, |query, _, watch| Some(plan::run(query, watch))),
    ];
    for (_, rules, engine) in tries.into_iter().filter(|(applies, ..)| *applies) {
        let narrower = Query { rules, ..*query };
        let attempt = |watch: &Watch| {
            let outcome = engine(&narrower, &plan::grammar_for(&narrower), watch);
            let mut plain = outcome.unwrap_or_default().proven()?.and_then(|best| best.1);
            plain.iter_mut().try_for_each(|plain| shorten(&narrower, plain, watch))?;
            Ok(plain)
        };
        if let Some(Some(plain)) = watch.with_effort(PLAIN_EFFORT, attempt)?
            && !(promises_fewest_operators(query) && plain.operators() > found.operators())
        {
            *found = plain;
            break;
        }
    }
    // The cards that it uses may be few enough to weigh.
    let cards = Vec::from_iter(found.nodes().iter().filter_map(Node::number).cloned());
    let rules = Rules { usage: Usage::All, ..query.rules.clone() };
    if cards.len() <= WEIGHED_UP_TO
        && !rules.concat
        && let Some(weighed) = simplest(&Query { rules: &rules, cards: &cards, ..*query }, watch)?
    {
        *found = weighed;
    }
    Ok(())
}
