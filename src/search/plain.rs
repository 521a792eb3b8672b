//! Looks for a witness that a person would write, in a hand too large to weigh them all.
//!
//! Each try is a search for the known value under narrower rules, with a fixed effort.

use super::core::{Outcome, Query};
use super::engines::sums;
use super::solutions::WEIGHED_UP_TO;
use super::{plan, solve};
use crate::expr::Node;
use crate::run::Watch;
use crate::{Expr, Goal, Intermediates, Number, Op, Rules, Stop, Usage};

/// Whether a search applies, and the search.
type Try<'t> = (bool, &'t dyn Fn(&Watch) -> Outcome);

/// The same outcome, perhaps with a plainer witness.
pub(super) fn improve(query: &Query, mut outcome: Outcome, watch: &Watch) -> Outcome {
    if let Some((target, Some(witness))) = &mut outcome.best
        && query.wants_witness
        && outcome.stopped.is_none()
        && query.cards.len() > WEIGHED_UP_TO
        && target.sign().is_ge()
        // The value stands, even if a limit cuts the tries short.
        && let Ok(Some(plain)) = plainer(&Query { target, goal: Goal::Exact, ..*query }, witness, watch)
    {
        *witness = plain;
    }
    outcome
}

fn plainer(query: &Query, found: &Expr, watch: &Watch) -> Result<Option<Expr>, Stop> {
    let is_natural = query.rules.intermediates.floor().is_some();
    let natural = Rules {
        intermediates: if is_natural {
            query.rules.intermediates
        } else {
            Intermediates::NonNegative
        },
        negation: false,
        ..query.rules.clone()
    };
    let mut only_sums = natural.clone();
    only_sums.ops.retain(|op| matches!(op, Op::Add | Op::Sub));
    let (natural, only_sums) =
        (Query { rules: &natural, ..*query }, Query { rules: &only_sums, ..*query });

    let grammar = plan::grammar_for(&natural);
    let must_be_shortest = plan::promises_fewest_operators(&grammar);
    let tries: [Try; 3] = [
        // The meet takes the fewest cards first.
        (query.rules.usage == Usage::Any, &|watch| solve::meet(&natural, &grammar, watch)),
        (plan::sums_take(&only_sums), &|watch| sums::solve(&only_sums, watch).unwrap_or_default()),
        (!is_natural, &|watch| solve::by_plan(&natural, watch)),
    ];
    for (_, search) in tries.iter().filter(|(applies, _)| *applies) {
        if let Some(Some((_, Some(plain)))) =
            watch.with_effort(plan::PLAIN_EFFORT, |watch| search(watch).proven())?
            && !(must_be_shortest && operators(&plain) > operators(found))
        {
            return Ok(weighed(query, &plain, watch).or(Some(plain)));
        }
    }
    Ok(weighed(query, found, watch))
}

fn operators(expr: &Expr) -> usize {
    expr.nodes().iter().filter(|node| node.number().is_none()).count()
}

/// The simplest witness from the same cards as `expr`, if they are few enough to weigh.
fn weighed(query: &Query, expr: &Expr, watch: &Watch) -> Option<Expr> {
    let cards: Vec<Number> = expr.nodes().iter().filter_map(Node::number).cloned().collect();
    let rules = Rules { usage: Usage::All, ..query.rules.clone() };
    let few = Query { rules: &rules, cards: &cards, ..*query };
    (cards.len() <= WEIGHED_UP_TO && !rules.concat)
        .then(|| solve::by_plan(&few, watch).proven().ok()??.1)?
}
