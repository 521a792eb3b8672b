//! How hard a value is to find: the fewer and the more awkward its solutions, the harder.
//!
//! Each way to build the value gets an ease, the product of a weight for each of its steps. The
//! score is `9 - log2(total ease)`, so one point more means half the ease. `docs/puzzle-sets.md`
//! says how the weights were chosen, and how well they predict people.

use rustc_hash::FxHashMap;

use super::{Deriver, Subgoal};
use crate::run::{Lease, Watch};
use crate::search::core::BasicOp;
use crate::search::core::arithmetic::{Fraction, Int, with_width};
use crate::search::core::grammar::Grammar;
use crate::search::core::tables::Tables;
use crate::{Number, Rules, Stop};

/// The score, to one decimal and from 0; `None` if the value cannot be made.
pub(crate) fn difficulty(
    rules: &Rules,
    cards: &[Number],
    value: &Number,
    watch: &Watch,
) -> Result<Option<f64>, Stop> {
    fn total<I: Int>(
        grammar: &Grammar,
        bits: f64,
        value: &Number,
        watch: &Watch,
    ) -> Result<f64, Stop> {
        let tables = Tables::<I>::new(grammar, bits, watch);
        let mut ease = Ease {
            deriver: Deriver::new(&tables, watch),
            familiar: value.rounded_terms().0.abs().max(24.0),
            known: FxHashMap::default(),
            memory: watch.lease(),
        };
        grammar.roots().map(|root| ease.of(&Subgoal::whole(root, I::saturating_from(value)))).sum()
    }
    let mut grammar = Grammar::new(rules, cards);
    if value.sign().is_ge() {
        grammar = grammar.for_results_from_zero();
    }
    let bits = grammar.bits(grammar.size());
    let ease = with_width!(bits, total(&grammar, bits, value, watch))?;
    Ok((ease > 0.0).then(|| ((9.0 - ease.log2()).max(0.0) * 10.0).round() / 10.0))
}

struct Ease<'t, I> {
    deriver: Deriver<'t, I>,
    /// Steps up to this size cost nothing extra.
    familiar: f64,
    known: FxHashMap<Subgoal<I>, f64>,
    memory: Lease<'t>,
}

impl<I: Int> Ease<'_, I> {
    fn of(&mut self, subgoal: &Subgoal<I>) -> Result<f64, Stop> {
        if let Some(&known) = self.known.get(subgoal) {
            return Ok(known);
        }
        let mut total = 0.0;
        let (derivations, _memory) = self.deriver.derivations(subgoal)?;
        for derivation in derivations {
            let negation = if derivation.negated { NEGATIVE } else { 1.0 };
            let Some(step) = &derivation.step else {
                total += negation;
                continue;
            };
            for other in self.deriver.others(step)? {
                let operands = self.of(&other)?;
                if operands > 0.0 {
                    let (left, right) = step.how.order(&step.side, &other);
                    let ease = negation
                        * self.weight(left, step.how.op, right, &subgoal.value)
                        * operands
                        * self.of(&step.side)?;
                    total += ease.max(f64::MIN_POSITIVE);
                }
            }
        }
        self.memory
            .grow(3 * (size_of::<(Subgoal<I>, f64)>() + self.deriver.tables.value_bytes()))?;
        self.known.insert(subgoal.clone(), total);
        Ok(total)
    }

    fn weight(
        &self,
        left: &Subgoal<I>,
        op: BasicOp,
        right: &Subgoal<I>,
        value: &Fraction<I>,
    ) -> f64 {
        let is_one = |value: &Fraction<I>| value.num() == value.den();
        let is_trivial = match op {
            BasicOp::Add | BasicOp::Sub => {
                [&left.value, &right.value, value].iter().any(|x| x.is_zero())
            }
            BasicOp::Mul | BasicOp::Div => {
                [&left.value, &right.value, value].into_iter().any(is_one)
            }
        };
        let size = (self.familiar / value.approx().abs()).min(1.0);
        let weights = [
            (op == BasicOp::Sub, 0.7),
            (op == BasicOp::Div, 0.5),
            (!value.den().is_one(), 0.03),
            (value.is_negative(), NEGATIVE),
            (true, size * size),
            (is_trivial, 3.0),
            // People look for two halves, such as 4 * 6, and then for a way to make each.
            (left.part.size() > 1 && right.part.size() > 1, 2.0),
        ];
        weights.iter().filter(|(applies, _)| *applies).map(|(_, weight)| weight).product()
    }
}

const NEGATIVE: f64 = 0.25;
