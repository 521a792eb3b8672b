//! Hunts for an exact hit in a hand that is too large to exhaust. A hit is its own proof.
//!
//! Each attempt works back from the target, spending a few cards at a time on the step that leaves
//! the easiest value to make, until a core remains that the meet can solve at once. Later attempts
//! leave larger cores. The dice have a fixed seed, so every run finds the same expression.

use super::meet;
use crate::dice::Dice;
use crate::expr::evaluate::{Allowed, evaluate_under};
use crate::run::Watch;
use crate::search::core::{
    BasicOp, Fraction, Grammar, Int, Mask, Meeting, Move, Outcome, Part, Query, Subgoal, Tables,
    bits_of, bound, highest, lowest, with_width,
};
use crate::search::solutions::Simplest;
use crate::search::solutions::derive::Deriver;
use crate::{Goal, Op, Stop, Usage};

/// The cores of the last attempts have this many more cards than those of the first.
const LAST_ROUND: usize = 3;

/// Hunts, and after a miss runs the meet. If a limit stops that, the hunt's near miss still counts.
pub(crate) fn solve(query: &Query, grammar: &Grammar, watch: &Watch) -> Option<Outcome> {
    let hunted = hunt(query, grammar, watch);
    if hunted.stopped.is_some() || hunted.value() == Some(query.target) {
        return Some(hunted);
    }
    let mut outcome = meet::solve(query, grammar, watch)?;
    if let Some((value, witness)) = hunted.best.filter(|_| outcome.stopped.is_some()) {
        outcome.offer(query, value, witness);
    }
    Some(outcome)
}

/// The outcome's value is the target if the hunt succeeded, and otherwise the best near miss.
pub(crate) fn hunt(query: &Query, grammar: &Grammar, watch: &Watch) -> Outcome {
    let mut outcome = Outcome::default();
    let target_bits = query.target.magnitude().log2();
    if target_bits > grammar.bits() {
        return outcome;
    }
    let mut dice = Dice::new(0);
    let stride = grammar.quick_size() / 6;
    for round in 0..=LAST_ROUND {
        let core = grammar.quick_size() + round * stride;
        let spare = grammar.size().saturating_sub(core + 1) / stride;
        // A hunt that fails should cost a small share of the exhaustive search that follows.
        let attempts =
            if spare == 0 { 0 } else { (1 << (2 * spare).min(9)) >> round.min(spare / 2) };
        let bits = grammar.bits_of_any(core).max(target_bits + 8.0);
        for nth in 0..attempts {
            let settles = query.goal != Goal::Exact && spare >= 4 && round == 0 && nth % 8 == 1;
            let rounds = settles && nth > 1 && outcome.best.is_none();
            // Undoing a step multiplies a subgoal by the terms of its side.
            let tried = with_width!(bits + grammar.bits_of_any(side_size(grammar)) + 1.0, I => {
                let tables = &Tables::<I>::within(grammar, bits, watch);
                Attempt { query, tables, core, settles, rounds }.run(&mut dice, &mut outcome)
            });
            outcome.stopped = tried.err();
            if outcome.stopped.is_some() || outcome.value() == Some(query.target) {
                return outcome;
            }
        }
    }
    outcome
}

/// A step, and what it leaves for the rest of the cards to make.
type Descent<I> = ((Move, Subgoal), Part, I);

struct Attempt<'a, I> {
    query: &'a Query<'a>,
    tables: &'a Tables<'a, I>,
    /// The most cards to leave for the meet.
    core: usize,
    /// Whether to note a near miss too, so that a stopped search has something to show.
    settles: bool,
    /// Whether to round each subgoal, for a target so high that no exact steps lead down from it.
    rounds: bool,
}

impl<I: Int> Attempt<'_, I> {
    fn run(&self, dice: &mut Dice, outcome: &mut Outcome) -> Result<(), Stop> {
        let Tables { grammar, watch, .. } = *self.tables;
        let Some(mut part) = self.pick_root(dice) else {
            return watch.check();
        };
        let (mut value, mut spine) = (I::saturating_from(self.query.target), Vec::new());
        while part.size() > self.core {
            watch.check()?;
            let Some(descent) = self.easiest_step(part, &Fraction::whole(value), dice)? else {
                return Ok(());
            };
            let link;
            (link, part, value) = descent;
            spine.push(link);
        }
        let goals: &[Goal] =
            if self.settles { &[Goal::AtLeast, Goal::AtMost] } else { &[Goal::Exact] };
        for &goal in goals {
            let (hit, stopped) = self.tables.run(
                grammar,
                std::iter::once(part),
                (goal, value.clone()),
                false,
                watch,
            );
            let Some((_, mut chain)) = stopped.map_or(Ok(hit), Err)? else {
                continue;
            };
            chain.links.extend(spine.iter().rev().cloned());
            if let Some(expr) =
                Simplest::new(&mut Deriver::new(self.tables), grammar, watch).of_chain(&chain)?
                && let Ok(value) = evaluate_under(&expr.nodes(), &Allowed::ANY)
            {
                outcome.offer(self.query, value, Some(expr));
                watch.report(|progress| progress.best = outcome.value().cloned());
            }
        }
        Ok(())
    }

    /// Where cards may be left out, short expressions are tried most often.
    fn pick_root(&self, dice: &mut Dice) -> Option<Part> {
        let grammar = self.tables.grammar;
        let count = match (&grammar.rules.with_ops, grammar.rules.usage) {
            (_, Usage::All) => grammar.size(),
            (Some(ops), _) if !grammar.rules.concat => ops.len() + 1,
            _ => {
                let longest = self.core + dice.below(grammar.size() - self.core + 1);
                self.core + dice.below(longest - self.core + 1)
            }
        };
        grammar.root(sample(grammar.all_cards(), count, dice))
    }

    /// The step with a few of the cards that leaves the easiest subgoal.
    fn easiest_step(
        &self,
        part: Part,
        value: &Fraction<I>,
        dice: &mut Dice,
    ) -> Result<Option<Descent<I>>, Stop> {
        let (tables, grammar) = (self.tables, self.tables.grammar);
        let reach = side_size(grammar);
        let pool = if grammar.rules.keeps_order() {
            lowest(part.cards, reach) | highest(part.cards, reach)
        } else {
            sample(part.cards, 6, dice)
        };
        if tables.allowed(value.clone()).is_none() {
            return Ok(None);
        }
        let mut easiest = (f64::INFINITY, None);
        for split in grammar.splits_from(part, pool, 1..=reach.min(part.size() - self.core)) {
            if split.other.shape != part.shape && grammar.rules.binaries().any(Op::is_additive) {
                continue;
            }
            let typical = typical_size(grammar, split.other.cards);
            for how in split.moves {
                let handicap = 0.7 * split.side.size() as f64 + 2.0 * dice.unit();
                for side in &tables.get(split.side)?.values {
                    let Some(rest) = self.undo(value, how, side) else {
                        continue;
                    };
                    let rest = Fraction::whole(rest);
                    let score = handicap + (rough_ln(1.0 + rest.approx().abs()) - typical).abs();
                    if score < easiest.0
                        && rest.approx().abs()
                            < grammar.bound(split.other.cards).min(2f64.powi(tables.bits as i32))
                        && tables.allowed(rest.clone()).is_some()
                        && !(rest.is_zero() && how.op == BasicOp::Div)
                    {
                        let link = (how, Subgoal::of_fraction(split.side, side));
                        easiest = (score, Some((link, split.other, rest.num)));
                    }
                }
            }
        }
        Ok(easiest.1)
    }

    #[inline]
    fn undo(&self, value: &Fraction<I>, how: Move, side: &Fraction<I>) -> Option<I> {
        let rest = value.undo(how, side)?;
        if !self.rounds {
            return rest.to_integer();
        }
        // Rounding a small subgoal would change it too much.
        let rest = rest.reduced();
        (rest.den.is_one() || rest.approx().abs() > 100.0).then(|| match self.query.goal {
            Goal::AtMost => rest.num.div_floor(&rest.den),
            _ => rest.num.div_ceil(&rest.den),
        })
    }
}

/// The most cards that one step spends.
fn side_size(grammar: &Grammar) -> usize {
    if grammar.is_flat {
        6
    } else if grammar.rules.keeps_order() {
        4
    } else {
        3
    }
}

/// The logarithm of the values that these cards make most often.
fn typical_size(grammar: &Grammar, cards: Mask) -> f64 {
    let mass = rough_ln(grammar.mass(cards));
    match Op::ALL.map(|op| grammar.rules.allows(op)) {
        [_, true, _, _] | [_, _, true, true] => 0.0,
        [_, _, true, _] => mass + 0.5 * f64::from(cards.count_ones()),
        [_, _, _, true] => mass - 1.5,
        _ => mass,
    }
}

fn rough_ln(x: f64) -> f64 {
    bound::rough_log2(x) * std::f64::consts::LN_2
}

/// `count` of the cards, at random.
fn sample(cards: Mask, count: usize, dice: &mut Dice) -> Mask {
    let (mut left, mut chosen) = (cards.count_ones() as usize, 0 as Mask);
    for card in bits_of(cards) {
        if dice.below(left) < count.saturating_sub(chosen.count_ones() as usize) {
            chosen |= 1 << card;
        }
        left -= 1;
    }
    chosen
}
