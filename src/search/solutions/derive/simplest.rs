//! The simplest witness, by branch and bound over the derivations of a subgoal.

use rustc_hash::FxHashMap;

use super::{Cost, Derivation, Deriver, Other};
use crate::run::Lease;
use crate::search::core::arithmetic::{Fraction, Int};
use crate::search::core::chain::{Chain, Subgoal};
use crate::{Expr, Stop};

/// Beyond this many cards only the operators are counted: weighing the steps too would cost many
/// times the search itself.
pub(crate) const WEIGHED_UP_TO: usize = 6;

type Choice = Option<(Cost, Expr)>;

pub(crate) struct Simplest<'t, I> {
    deriver: Deriver<'t, I>,
    weighs_steps: bool,
    known: FxHashMap<Subgoal<I>, Choice>,
    /// In the second pass: the largest step that the first found, and what is known under it.
    leveled: Option<(Cost, FxHashMap<Subgoal<I>, Choice>)>,
    memory: Lease<'t>,
}

impl<'t, I: Int> Simplest<'t, I> {
    pub fn new(deriver: Deriver<'t, I>) -> Self {
        let memory = deriver.watch.lease();
        Self { deriver, weighs_steps: true, known: FxHashMap::default(), leveled: None, memory }
    }

    /// The simplest expression for `value` over any root.
    ///
    /// An operand may have a larger step than it needs, as long as another is larger still. So a
    /// second pass, in which all steps up to the largest count alike, finds the fewest products.
    pub fn of_hand(&mut self, value: &I) -> Result<Option<Expr>, Stop> {
        self.start(self.deriver.tables.grammar.size())?;
        let mut best = self.over_roots(value)?;
        if let Some((cost, _)) =
            best.as_ref().filter(|(cost, _)| self.weighs_steps && cost.has_products())
        {
            self.leveled = Some((cost.largest_only(), FxHashMap::default()));
            let leveled = self.over_roots(value);
            self.leveled = None;
            best = leveled?;
        }
        Ok(best.map(|(_, expr)| expr))
    }

    fn over_roots(&mut self, value: &I) -> Result<Choice, Stop> {
        let mut best = None;
        for (nth, root) in self.deriver.tables.grammar.roots().enumerate() {
            self.deriver.watch.check_step(nth)?;
            let subgoal = Subgoal::whole(root, value.clone());
            if self.could_beat(self.floor(&subgoal), &best) {
                let choice = self.choose(&subgoal)?;
                self.keep_better(&mut best, choice);
            }
        }
        Ok(best)
    }

    /// Writes out a chain. `None` would mean that the search was wrong about an operand.
    pub fn of_chain(&mut self, chain: &Chain<I>) -> Result<Option<Expr>, Stop> {
        let mut operand = |subgoal: &Subgoal<I>| {
            self.start(subgoal.part.size())?;
            Ok::<_, Stop>(self.choose(&subgoal.reduced())?.map(|(_, expr)| expr))
        };
        let mut whole = operand(&chain.core)?;
        for (how, side) in &chain.links {
            whole = operand(side)?.zip(whole).map(|(side, other)| {
                let (left, right) = how.order(side, other);
                left.join(how.op.into(), right)
            });
        }
        Ok(whole)
    }

    /// Keeps what is known only while it is of use, and small.
    fn start(&mut self, size: usize) -> Result<(), Stop> {
        let weighs_steps = size <= WEIGHED_UP_TO;
        if weighs_steps != self.weighs_steps || self.known.len() > 1 << 16 {
            (self.weighs_steps, self.known) = (weighs_steps, FxHashMap::default());
            self.memory.resize(0)?;
        }
        Ok(())
    }

    fn choose(&mut self, subgoal: &Subgoal<I>) -> Result<Choice, Stop> {
        match (self.known.get(subgoal), &self.leveled) {
            (Some(known @ None), _) | (Some(known), None) => return Ok(known.clone()),
            (_, Some((_, leveled))) if leveled.contains_key(subgoal) => {
                return Ok(leveled[subgoal].clone());
            }
            _ => {}
        }
        let tables = self.deriver.tables;
        if tables
            .literals(subgoal.part)
            .next()
            .is_some_and(|literal| literal.compare(&subgoal.value).is_eq())
        {
            return Ok(tables
                .grammar
                .literal(subgoal.part)
                .map(|number| (Cost::default(), Expr::number(number))));
        }
        let (derivations, _memory) = self.deriver.derivations(subgoal)?;
        let mut derivations: Vec<_> = derivations
            .into_iter()
            .map(|derivation| (self.floor_of_derivation(subgoal, &derivation), derivation))
            .collect();
        derivations.sort_by(|a, b| a.0.compare(&b.0));
        let mut best = None;
        for (floor, derivation) in &derivations {
            if self.could_beat(*floor, &best) {
                self.follow(subgoal, derivation, &mut best)?;
            }
        }
        self.memory
            .grow(3 * (size_of::<(Subgoal<I>, Choice)>() + self.deriver.tables.value_bytes()))?;
        let known = self.leveled.as_mut().map_or(&mut self.known, |(_, leveled)| leveled);
        known.insert(subgoal.clone(), best.clone());
        Ok(best)
    }

    fn follow(
        &mut self,
        subgoal: &Subgoal<I>,
        derivation: &Derivation<I>,
        best: &mut Choice,
    ) -> Result<(), Stop> {
        let own = self.own_cost(subgoal, derivation);
        let Some(step) = &derivation.step else {
            let literal = self.deriver.tables.grammar.literal(subgoal.part);
            self.keep_better(
                best,
                literal.map(|number| (own, Expr::number(number).negated_if(derivation.negated))),
            );
            return Ok(());
        };
        let mut others = self.deriver.others(step)?;
        if self.weighs_steps {
            others.sort_by(|a, b| self.floor(a).compare(&self.floor(b)));
        }
        for other in &others {
            if !self.could_beat(own + self.floor(&step.side) + self.floor(other), best) {
                continue;
            }
            let Some((other_cost, other)) = self.choose(other)? else {
                continue;
            };
            let choice = self.choose(&step.side)?.map(|(side_cost, side)| {
                let (left, right) = step.how.order(side, other);
                (
                    own + side_cost + other_cost,
                    left.join(step.how.op.into(), right).negated_if(derivation.negated),
                )
            });
            self.keep_better(best, choice);
        }
        Ok(())
    }

    fn own_cost(&self, subgoal: &Subgoal<I>, derivation: &Derivation<I>) -> Cost {
        let cost = derivation.cost(subgoal, |value| self.step(value));
        if self.weighs_steps { cost } else { Cost::operators(cost.operators) }
    }

    fn step(&self, value: &Fraction<I>) -> Cost {
        if self.weighs_steps {
            Cost::step(value) + self.leveled.as_ref().map_or(Cost::default(), |leveled| leveled.0)
        } else {
            Cost::operators(1)
        }
    }

    /// A cost that no expression for `subgoal` is below.
    fn floor(&self, subgoal: &Subgoal<I>) -> Cost {
        let tables = self.deriver.tables;
        if subgoal.part.size() == 1
            || tables.literals(subgoal.part).any(|literal| literal.compare(&subgoal.value).is_eq())
        {
            return Cost::default();
        }
        self.step(&subgoal.value)
            + Cost::operators(usize::from(tables.grammar.fewest_operators(subgoal.part).max(1)) - 1)
    }

    fn floor_of_derivation(&self, subgoal: &Subgoal<I>, derivation: &Derivation<I>) -> Cost {
        let grammar = self.deriver.tables.grammar;
        let operands = derivation.step.as_ref().map(|step| {
            self.floor(&step.side)
                + match &step.other {
                    Other::Exactly(other) => self.floor(other),
                    Other::Anything(part) if grammar.has_literal(*part) => Cost::default(),
                    Other::Anything(part) => {
                        Cost::operators(usize::from(grammar.fewest_operators(*part).max(1)))
                    }
                }
        });
        self.own_cost(subgoal, derivation) + operands.unwrap_or_default()
    }

    fn could_beat(&self, cost: Cost, best: &Choice) -> bool {
        best.as_ref().is_none_or(|(best, _)| cost < *best)
    }

    fn keep_better(&self, best: &mut Choice, choice: Choice) {
        if choice.as_ref().is_some_and(|(cost, _)| self.could_beat(*cost, best)) {
            *best = choice;
        }
    }
}
