//! How hard a value is to find: the fewer and the more awkward its solutions, the harder.
//!
//! Each way to build the value gets an ease, the product of a weight for each of its steps. The
//! score is `9 - log2(total ease)`, so one point more means half the ease. `docs/puzzle-sets.md`
//! says how the weights were chosen, and how well they predict people.

use rustc_hash::FxHashMap;

use super::derive::with_deriver;
use super::last_step::{LastStep, WorksBack};
use crate::run::{Lease, Watch};
use crate::search::core::{Grammar, Subgoal};
use crate::{Number, Op, Rules, Stop};

/// The score, to one decimal and from 0; `None` if the value cannot be made.
pub(crate) fn difficulty(
    rules: &Rules,
    cards: &[Number],
    value: &Number,
    watch: &Watch,
) -> Result<Option<f64>, Stop> {
    let grammar = Grammar::new(rules, cards).unsigned_if(!value.is_negative());
    let ease: f64 = with_deriver(&grammar, watch, |search| {
        let familiar = value.magnitude().max(24.0);
        let mut ease =
            Ease { search, familiar, known: FxHashMap::default(), memory: watch.lease() };
        grammar.subgoals(value).map(|root| ease.of(&root)).sum::<Result<_, _>>()
    })?;
    Ok((ease > 0.0).then(|| ((9.0 - ease.log2()).max(0.0) * 10.0).round() / 10.0))
}

struct Ease<'s> {
    search: &'s mut dyn WorksBack,
    /// Steps up to this size cost nothing extra.
    familiar: f64,
    known: FxHashMap<Subgoal, f64>,
    memory: Lease<'s>,
}

impl Ease<'_> {
    fn of(&mut self, subgoal: &Subgoal) -> Result<f64, Stop> {
        if let Some(&known) = self.known.get(subgoal) {
            return Ok(known);
        }
        // A negated step is weighed by the value that the negation gives it.
        let value = if subgoal.is_negated { &subgoal.value.negated() } else { &subgoal.value };
        let mut total = 0.0;
        for step in self.search.last_steps(subgoal)? {
            total += match step {
                LastStep::Number(_) => 1.0,
                LastStep::Same(inner) => self.of(&inner)?,
                LastStep::Unary(_, inner) => NEGATIVE * self.of(&inner)?,
                LastStep::Binary { how, side, other } => match self.of(&other)? {
                    0.0 => 0.0,
                    others => {
                        (self.weight(how.op, &side, &other, value) * others * self.of(&side)?)
                            .max(f64::MIN_POSITIVE)
                    }
                },
            };
        }
        self.memory.grow(3 * size_of::<(Subgoal, f64)>() + subgoal.value.heap_bytes())?;
        self.known.insert(subgoal.clone(), total);
        Ok(total)
    }

    fn weight(&self, op: Op, side: &Subgoal, other: &Subgoal, value: &Number) -> f64 {
        let neutral = i64::from(!op.is_additive());
        let is_trivial = [&side.value, &other.value, value].iter().any(|term| term.is(neutral));
        let size = (self.familiar / value.magnitude()).min(1.0);
        let weights = [
            (op == Op::Sub, 0.7),
            (op == Op::Div, 0.5),
            (!value.is_integer(), 0.03),
            (value.is_negative(), NEGATIVE),
            (true, size * size),
            (is_trivial, 3.0),
            // People look for two halves, such as 4 * 6, and then for a way to make each.
            (side.part.size() > 1 && other.part.size() > 1, 2.0),
        ];
        weights.iter().filter(|(applies, _)| *applies).map(|(_, weight)| weight).product()
    }
}

const NEGATIVE: f64 = 0.25;
