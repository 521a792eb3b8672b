//! Hunts for an exact hit in a hand that is too large to exhaust. A hit is its own proof.
//!
//! Each attempt works back from the target, spending a few cards at a time on the step that leaves
//! the easiest value to make, until a core remains that the meet can solve at once. Later attempts
//! leave larger cores. The dice have a fixed seed, so every run finds the same expression.

use super::meet::{self, Meet};
use crate::dice::Dice;
use crate::expr::evaluate::evaluate;
use crate::run::Watch;
use crate::search::core::{
    BasicOp, Chain, Fraction, Grammar, Int, Inverse, Mask, Meeting, Move, Outcome, Part, Query,
    Subgoal, Tables, bits_of, highest, lowest, with_width,
};
use crate::search::solutions::Simplest;
use crate::search::solutions::derive::Deriver;
use crate::{Expr, Goal, Op, Stop, Usage};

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
            let attempt = Attempt {
                query,
                grammar,
                watch,
                core,
                bits,
                settles,
                rounds: settles && nth > 1 && outcome.best.is_none(),
            };
            outcome.stopped =
                with_width!(bits, I => run::<I>(&attempt, &mut dice, &mut outcome)).err();
            if outcome.stopped.is_some() || outcome.value() == Some(query.target) {
                return outcome;
            }
        }
    }
    outcome
}

/// A step, and what it leaves for the rest of the cards to make.
type Descent<I> = ((Move, Subgoal), Part, I);

struct Attempt<'a> {
    query: &'a Query<'a>,
    grammar: &'a Grammar<'a>,
    watch: &'a Watch<'a>,
    /// The most cards to leave for the meet.
    core: usize,
    bits: f64,
    /// Whether to note a near miss too, so that a stopped search has something to show.
    settles: bool,
    /// Whether to round each subgoal, for a target so high that no exact steps lead down from it.
    rounds: bool,
}

fn run<I: Int>(attempt: &Attempt, dice: &mut Dice, outcome: &mut Outcome) -> Result<(), Stop> {
    let Attempt { query, grammar, watch, .. } = *attempt;
    let tables = Tables::<I>::within(grammar, attempt.bits, watch);
    let Some(mut part) = attempt.pick_root(dice) else {
        return watch.check();
    };
    let (mut value, mut spine) = (I::saturating_from(query.target), Vec::new());
    while part.size() > attempt.core {
        watch.check()?;
        let Some(descent) = attempt.easiest_step(&tables, part, &Fraction::whole(value), dice)?
        else {
            return Ok(());
        };
        let link;
        (link, part, value) = descent;
        spine.push(link);
    }
    let goals: &[Goal] =
        if attempt.settles { &[Goal::AtLeast, Goal::AtMost] } else { &[Goal::Exact] };
    for &goal in goals {
        let (hit, stopped) =
            Meet(&tables).run(grammar, std::iter::once(part), (goal, value.clone()), false, watch);
        let Some((_, Chain { core, mut links })) = stopped.map_or(Ok(hit), Err)? else {
            continue;
        };
        links.extend(spine.iter().rev().cloned());
        let expr = Simplest::new(&mut Deriver::new(&tables), grammar, watch)
            .of_chain(&Chain { core, links })?;
        attempt.keep(expr, outcome);
    }
    Ok(())
}

impl Attempt<'_> {
    /// Where cards may be left out, short expressions are tried most often.
    fn pick_root(&self, dice: &mut Dice) -> Option<Part> {
        let (grammar, size) = (self.grammar, self.grammar.size());
        let cards = grammar.all_cards();
        let count = match (&grammar.rules.with_ops, grammar.rules.usage) {
            (_, Usage::All) => size,
            (Some(ops), _) if !grammar.rules.concat => ops.len() + 1,
            _ => {
                let longest = self.core + dice.below(size - self.core + 1);
                self.core + dice.below(longest - self.core + 1)
            }
        };
        grammar.root(sample(cards, count, dice))
    }

    /// The step with a few of the cards that leaves the easiest subgoal.
    fn easiest_step<I: Int>(
        &self,
        tables: &Tables<I>,
        part: Part,
        value: &Fraction<I>,
        dice: &mut Dice,
    ) -> Result<Option<Descent<I>>, Stop> {
        let grammar = self.grammar;
        let reach = if grammar.is_flat {
            6
        } else if grammar.rules.keeps_order() {
            4
        } else {
            3
        };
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
            if split.other.shape != part.shape
                && (grammar.rules.allows(Op::Add) || grammar.rules.allows(Op::Sub))
            {
                continue;
            }
            let typical = typical_size(grammar, split.other.cards);
            for how in split.moves {
                let handicap = 0.7 * split.side.size() as f64 + 2.0 * dice.unit();
                for side in &tables.get(split.side)?.values {
                    let Some(rest) = self.undo(value, how.inverse(), side) else {
                        continue;
                    };
                    let rest = Fraction::whole(rest);
                    let score = handicap + (rough_ln(1.0 + rest.approx().abs()) - typical).abs();
                    if score < easiest.0
                        && rest.approx().abs()
                            < grammar.bound(split.other.cards).min(2f64.powi(self.bits as i32))
                        && tables.allowed(rest.clone()).is_some()
                        && !(rest.is_zero() && how.op == BasicOp::Div)
                    {
                        let link = (how, Subgoal::of_fraction(split.side, side));
                        easiest = (score, Some((link, split.other, rest.num.clone())));
                    }
                }
            }
        }
        Ok(easiest.1)
    }

    #[inline]
    fn undo<I: Int>(&self, value: &Fraction<I>, inverse: Inverse, side: &Fraction<I>) -> Option<I> {
        let rest = value.undo(inverse, side)?;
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

    fn keep(&self, expr: Option<Expr>, outcome: &mut Outcome) {
        let Some(expr) = expr else { return };
        if let Ok(value) = evaluate(&expr.nodes(), self.grammar.rules.intermediates) {
            outcome.offer(self.query, value, Some(expr));
            self.watch.report(|progress| progress.best = outcome.value().cloned());
        }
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

/// A logarithm from the float's bits: within 0.06, fast, and the same on every machine.
fn rough_ln(x: f64) -> f64 {
    (x.to_bits() as f64 / (1u64 << 52) as f64 - 1023.0) * std::f64::consts::LN_2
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
