//! Finds whether a hand can make one value, and then its simplest witness.

use super::budget::TRY;
use super::search::Search;
use super::tables::Tables;
use crate::search::core::{
    Grammar, Halt, Operators, Outcome, Part, Race, Subgoal, WEIGHED_UP_TO, fewest_operators_up_to,
};
use crate::search::solutions::Simplest;
use crate::{Expr, Goal, Number, Stop};

/// An expression for the whole of `root`.
pub(super) struct Hit {
    pub root: Part,
    pub witness: Expr,
}

/// What is sought: a value, from any root or from only one.
#[derive(Clone, Copy)]
pub(super) struct Aim<'a> {
    value: &'a Number,
    root: Option<Part>,
    most: Operators,
}

impl<'a> Aim<'a> {
    pub fn at(value: &'a Number) -> Self {
        Self { value, root: None, most: Operators::Any }
    }

    fn roots(self, grammar: &Grammar) -> impl Iterator<Item = Subgoal> {
        let all = self.root.is_none().then(|| grammar.roots());
        let roots = all.into_iter().flatten().chain(self.root);
        let roots = roots.take_while(move |&root| self.most.allow(grammar.fewest_operators(root)));
        roots.map(move |root| Subgoal { most: self.most, ..Subgoal::new(root, self.value.clone()) })
    }
}

impl Search<'_> {
    /// The first hit in the order of the search, which is in a smallest root. Once a limit has been
    /// reached, any hit will do, unless the rules ask for the fewest numbers.
    pub fn first_hit(&mut self, aim: Aim) -> Result<Option<Hit>, Stop> {
        let race = Race::new(Goal::Exact, aim.value.clone(), true, self.tables.watch);
        let stopped = self.share(&race.turns, &|search| {
            if let Some(hit) = search.hit(aim)? {
                race.offer(search.turn, aim.value.clone(), || hit);
            }
            Ok(())
        });
        let first = race.take_lead().map(|lead| lead.how);
        match stopped {
            Some(stop) if first.is_none() || self.tables.grammar.repeats() => Err(stop),
            _ => Ok(first),
        }
    }

    /// The first hit, on this thread alone.
    pub fn hit(&mut self, aim: Aim) -> Result<Option<Hit>, Halt> {
        for root in aim.roots(&self.tables.grammar) {
            self.enter(root.part)?;
            if let Some(witness) = self.derive(&root)? {
                return Ok(Some(Hit { root: root.part, witness }));
            }
        }
        Ok(None)
    }

    /// A proven value, with the witness to show for it. A limit only leaves that less simple.
    pub fn outcome(&mut self, hit: Hit, value: Number, wants_witness: bool) -> Outcome {
        let simpler = wants_witness.then(|| self.simpler(&hit, &value).ok()).flatten().flatten();
        Outcome { best: Some((value, simpler.or(Some(hit.witness)))), stopped: None }
    }

    /// Whether the hand makes `value`, and how.
    pub fn find(&mut self, value: &Number, wants_witness: bool) -> Outcome {
        match self.first_hit(Aim::at(value)) {
            Ok(hit) => {
                hit.map(|hit| self.outcome(hit, value.clone(), wants_witness)).unwrap_or_default()
            }
            Err(stop) => stop.into(),
        }
    }

    /// Allows one operator more at a time, so that the first success has the fewest.
    fn simpler(&mut self, hit: &Hit, value: &Number) -> Result<Option<Expr>, Halt> {
        let Tables { grammar, watch, .. } = self.tables;
        let up_to = fewest_operators_up_to(grammar.rules);
        let root = Some(hit.root).filter(|_| grammar.size() > up_to);
        let size = root.map_or(grammar.size(), |root| root.size());
        let aim = |most| Aim { value, root, most: Operators::AtMost(most) };
        let used = hit.witness.operators();
        if size > up_to {
            // Only a try, for a witness without the unary operators that the first happened on.
            let binary = size as u16 - 1;
            let plainer = if used > binary { self.fresh(TRY).hit(aim(binary))? } else { None };
            return Ok(plainer.map(|hit| hit.witness));
        }
        let is_weighed = size <= WEIGHED_UP_TO;
        for most in grammar.fewest_operators(hit.root)..used + u16::from(is_weighed) {
            let found = if is_weighed {
                Simplest::new(self, grammar, watch)
                    .of_any(&Vec::from_iter(aim(most).roots(grammar)))?
            } else {
                self.first_hit(aim(most))?.map(|hit| hit.witness)
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }
}
