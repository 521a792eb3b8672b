//! Only `+` and `-`, on any number of small integers.
//!
//! However it is bracketed, such an expression only gives each card a sign. So the sums of each
//! prefix of the hand are kept as bits, and one more card shifts them both ways.

use num_bigint::BigUint;

use crate::run::Watch;
use crate::search::core::{Features, Grammar, Outcome, Query};
use crate::{Expr, Number, Op, Rules, Stop, Unary, Usage};

pub(crate) const ACCEPTS: Features =
    Features::NARROWER.union(Features::ANY_CARDS).union(Features::NEGATION);

/// The largest sum of the cards' magnitudes.
const MOST_MASS: i64 = 1 << 21;

fn fits(Query { rules, cards, .. }: &Query) -> bool {
    let subtracts = rules.allows(Op::Sub);
    // Steps keep above a floor if the terms that are added can all come first.
    let keeps_floor = |floor: i64| {
        !(subtracts && rules.keeps_order()) && cards.iter().all(|card| *card >= floor.into())
    };
    rules.allows(Op::Add)
        && rules.binaries().all(Op::is_additive)
        && (subtracts || !rules.negation)
        && rules.intermediates.floor().is_none_or(keeps_floor)
}

/// How far an expression has come.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Empty,
    /// It has only terms to subtract, and awaits one to subtract them from.
    Owing,
    Complete,
}

pub(crate) fn solve(query: &Query, _: &Grammar, watch: &Watch) -> Option<Outcome> {
    let cards: Vec<i64> = query.cards.iter().map(Number::to_i64).collect::<Option<_>>()?;
    let mass = cards.iter().fold(0, |mass, card| card.saturating_abs().saturating_add(mass));
    (fits(query) && mass <= MOST_MASS)
        .then(|| search(query, &cards, mass, watch).unwrap_or_else(Outcome::from))
}

fn search(query: &Query, cards: &[i64], mass: i64, watch: &Watch) -> Result<Outcome, Stop> {
    let moves = moves(query.rules);
    let memory = watch.lease();
    memory.grow(cards.len() * mass as usize)?;
    // For each prefix and stage, one bit for each sum, from `-mass` up.
    let mut prefixes = vec![[BigUint::from(1u8) << mass, BigUint::ZERO, BigUint::ZERO]];
    for (nth, card) in cards.iter().enumerate() {
        watch.check()?;
        let mut next: [BigUint; 3] = Default::default();
        for &(from, sign, to) in &moves {
            let (sums, shift) = (&prefixes[nth][from as usize], sign * card);
            next[to as usize] |= if shift < 0 { sums >> -shift } else { sums << shift };
        }
        prefixes.push(next);
    }
    let has = |length: usize, stage: Stage, sum: i64| {
        sum >= -mass && prefixes[length][stage as usize].bit((sum + mass) as u64)
    };

    let lowest = query.rules.intermediates.floor().unwrap_or(-mass);
    let aim = query.target.clone().clamp(lowest.into(), mass.into()).to_i64().unwrap_or(0);
    let is_made = |sum: &i64| has(cards.len(), Stage::Complete, *sum);
    let mut outcome = Outcome::default();
    for value in [(aim..=mass).find(is_made), (lowest..=aim).rfind(is_made)].into_iter().flatten() {
        let (mut terms, mut stage, mut sum) = (Vec::new(), Stage::Complete, value);
        for (nth, &card) in cards.iter().enumerate().rev() {
            let leads_here =
                |&&(from, sign, to): &&_| to == stage && has(nth, from, sum - sign * card);
            if let Some(&(from, sign, _)) = moves.iter().find(leads_here) {
                (stage, sum) = (from, sum - sign * card);
                terms.extend((sign != 0).then_some((sign, card)));
            }
        }
        terms.reverse();
        outcome.offer(query, value.into(), write(terms, query.rules.keeps_order()));
    }
    Ok(outcome)
}

/// What the rules allow a card to do: the stage before it, its sign or 0, and the stage after. The
/// plainest come first.
fn moves(rules: &Rules) -> Vec<(Stage, i64, Stage)> {
    use Stage::{Complete, Empty, Owing};
    let (skips, subtracts) = (rules.usage == Usage::Any, rules.allows(Op::Sub));
    let owes = subtracts && !rules.keeps_order();
    let moves = [
        (skips, (Empty, 0, Empty)),
        (skips, (Owing, 0, Owing)),
        (skips, (Complete, 0, Complete)),
        (true, (Empty, 1, Complete)),
        (true, (Complete, 1, Complete)),
        (subtracts, (Complete, -1, Complete)),
        (owes, (Owing, 1, Complete)),
        (owes, (Empty, -1, Owing)),
        (owes, (Owing, -1, Owing)),
        (rules.negation, (Empty, -1, Complete)),
    ];
    moves.into_iter().filter_map(|(is_legal, step)| is_legal.then_some(step)).collect()
}

fn write(mut terms: Vec<(i64, i64)>, keeps_order: bool) -> Option<Expr> {
    if !keeps_order {
        terms.sort_by_key(|&(sign, _)| -sign);
    }
    terms.into_iter().fold(None, |sum, (sign, card)| {
        let term = Expr::number(card.into());
        Some(match sum {
            Some(sum) => Expr::join(sum, if sign < 0 { Op::Sub } else { Op::Add }, term),
            None if sign < 0 => term.under(Unary::Negate),
            None => term,
        })
    })
}
