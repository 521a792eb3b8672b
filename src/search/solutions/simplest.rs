//! The simplest witness, by branch and bound over the last steps of each subgoal.

use rustc_hash::FxHashMap;

use super::cost::Cost;
use super::last_step::{LastStep, WorksBack};
use crate::run::{Lease, Watch};
use crate::search::core::{Chain, Grammar, Subgoal, WEIGHED_UP_TO};
use crate::{Expr, Number, Stop};

type Choice = Option<(Cost, Expr)>;

/// What is known of a subgoal.
struct Known {
    choice: Choice,
    /// The level under which it was chosen.
    level: Cost,
    /// Its last steps, if it is met.
    steps: Vec<LastStep>,
}

pub(crate) struct Simplest<'s> {
    search: &'s mut dyn WorksBack,
    grammar: &'s Grammar<'s>,
    watch: &'s Watch<'s>,
    weighs_steps: bool,
    known: FxHashMap<Subgoal, Known>,
    /// In the second pass, the largest step that the first found. Otherwise nothing.
    level: Cost,
    memory: Lease<'s>,
}

impl<'s> Simplest<'s> {
    pub fn new(
        search: &'s mut dyn WorksBack,
        grammar: &'s Grammar<'s>,
        watch: &'s Watch<'s>,
    ) -> Self {
        let (known, memory) = (FxHashMap::default(), watch.lease());
        Self { search, grammar, watch, weighs_steps: true, known, level: Cost::default(), memory }
    }

    /// The simplest expression that meets any of these subgoals, each for a whole expression.
    ///
    /// An operand may have a larger step than it needs, as long as another is larger still. So a
    /// second pass, in which all steps up to the largest count alike, finds the fewest products.
    pub fn of_any(&mut self, roots: &[Subgoal]) -> Result<Option<Expr>, Stop> {
        self.start(roots.last().map_or(0, |root| root.part.size()));
        let roots = Vec::from_iter(roots.iter().cloned().map(LastStep::Same));
        let mut best = self.cheapest(&roots, &0.into())?;
        if let Some((cost, _)) = best.as_ref().filter(|(cost, _)| cost.weight > 0) {
            self.level = cost.largest_only();
            let leveled = self.cheapest(&roots, &0.into());
            self.level = Cost::default();
            best = leveled?;
        }
        Ok(best.map(|(_, expr)| expr))
    }

    /// The simplest expression for `value` from the hand.
    pub fn of_hand(&mut self, value: &Number) -> Result<Option<Expr>, Stop> {
        self.of_any(&Vec::from_iter(self.grammar.subgoals(value)))
    }

    /// The simplest expression for one operand of a larger one.
    pub fn of_operand(&mut self, subgoal: &Subgoal) -> Result<Option<Expr>, Stop> {
        self.start(subgoal.part.size());
        Ok(self.choose(subgoal)?.map(|(_, expr)| expr))
    }

    /// Writes out a chain. `None` would mean that the search was wrong about an operand.
    pub fn of_chain(&mut self, chain: &Chain) -> Result<Option<Expr>, Stop> {
        let mut whole = self.of_operand(&chain.core)?;
        for (how, side) in &chain.links {
            whole = self.of_operand(side)?.zip(whole).map(|(side, other)| how.write(side, other));
        }
        Ok(whole)
    }

    /// Keeps what is known only while it is of use, and small.
    fn start(&mut self, size: usize) {
        let weighs_steps = size <= WEIGHED_UP_TO;
        if weighs_steps != self.weighs_steps || self.known.len() > 1 << 16 {
            (self.weighs_steps, self.known) = (weighs_steps, FxHashMap::default());
            self.memory = self.watch.lease();
        }
    }

    fn choose(&mut self, subgoal: &Subgoal) -> Result<Choice, Stop> {
        if let Some(number) =
            self.grammar.literal(subgoal.part).filter(|number| *number == subgoal.value)
        {
            return Ok(Some((Cost::default(), Expr::number(number))));
        }
        let steps = match self.known.get_mut(subgoal) {
            // What cannot be made under one level cannot under another.
            Some(known) if known.level == self.level || known.choice.is_none() => {
                return Ok(known.choice.clone());
            }
            Some(known) => std::mem::take(&mut known.steps),
            None => {
                let steps = self.search.last_steps(subgoal)?;
                self.memory.grow(
                    3 * size_of::<(Subgoal, Known)>()
                        + 2 * size_of_val(&steps[..])
                        + subgoal.value.heap_bytes(),
                )?;
                steps
            }
        };
        let choice = self.cheapest(&steps, &subgoal.value)?;
        let steps = if choice.is_some() { steps } else { Vec::new() };
        self.known
            .insert(subgoal.clone(), Known { choice: choice.clone(), level: self.level, steps });
        Ok(choice)
    }

    /// Follows steps that yield `value` from the most promising on, until none could beat the best.
    fn cheapest(&mut self, steps: &[LastStep], value: &Number) -> Result<Choice, Stop> {
        let floors = steps.iter().map(|step| {
            self.as_weighed(step.cost(value)) + step.cost_within(|operand| self.floor(operand))
        });
        let mut floors = Vec::from_iter(floors.zip(0..));
        floors.sort_unstable();
        let mut best: Choice = None;
        for (floor, at) in floors {
            if best.as_ref().is_some_and(|best| best.0 <= floor) {
                break;
            }
            self.watch.spend(1)?;
            let mut cost = self.as_weighed(steps[at].cost(value));
            let expr = steps[at].write(|operand| {
                let choice = self.choose(operand)?;
                Ok::<_, Stop>(choice.map(|(of_operand, expr)| {
                    cost = cost + of_operand;
                    expr
                }))
            })?;
            if expr.is_some() && best.as_ref().is_none_or(|best| cost < best.0) {
                best = expr.map(|expr| (cost, expr));
            }
        }
        Ok(best)
    }

    /// What a step counts for in this pass.
    fn as_weighed(&self, step: Cost) -> Cost {
        match step.operators {
            0 => step,
            _ if self.weighs_steps => step + self.level,
            _ => Cost::operators(1),
        }
    }

    /// A cost that no expression for `subgoal` is below.
    fn floor(&self, subgoal: &Subgoal) -> Cost {
        let (grammar, part) = (self.grammar, subgoal.part);

        if grammar.has_literal(part)
            && grammar.literal(part).is_none_or(|number| number == subgoal.value)
        {
            return Cost::default();
        }
        let others = grammar.fewest_operators(part).saturating_sub(1);
        self.as_weighed(Cost::step(&subgoal.value)) + Cost::operators(others)
    }
}
