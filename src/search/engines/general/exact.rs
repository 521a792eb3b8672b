//! Finds whether a hand can make one value, and then its simplest witness.

use super::backward::Need;
use super::budget::{TRY, fewest_operators_up_to};
use super::search::{Halt, Search};
use crate::search::core::grammar::{Grammar, Part};
use crate::search::core::subgoal::{Operators, Subgoal};
use crate::search::solutions::{Simplest, WEIGHED_UP_TO};
use crate::{Expr, Number, Stop};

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

    fn roots(self, grammar: &Grammar) -> impl Iterator<Item = Part> {
        let all = self.root.is_none().then(|| grammar.roots());
        let roots = all.into_iter().flatten().chain(self.root);
        roots.take_while(move |&root| self.most.allow(grammar.fewest_operators(root)))
    }
}

impl Search<'_> {
    /// A witness for `value`, or `None` if it is proven that there is none.
    pub fn find(&mut self, value: &Number, wants_witness: bool) -> Result<Option<Expr>, Stop> {
        let hit = self.first_hit(Aim::at(value))?;
        Ok(hit.map(|hit| self.settle(hit, value, wants_witness)))
    }

    /// The first hit in the order of the search, which is in a smallest root. Once a limit has been
    /// reached, any hit will do, unless the rules ask for the fewest numbers.
    pub fn first_hit(&mut self, aim: Aim) -> Result<Option<Hit>, Stop> {
        let (hits, stopped) = self.share(&|search, found: &mut Option<(u64, Hit)>| {
            *found = search.hit(aim)?.map(|hit| (search.ticket, hit));
            if found.is_some() { Err(Halt::Done) } else { Ok(()) }
        });
        let first = hits.into_iter().flatten().min_by_key(|(ticket, _)| *ticket);
        match stopped {
            Some(stop) if first.is_none() || self.tables.grammar().repeats() => Err(stop),
            _ => Ok(first.map(|(_, hit)| hit)),
        }
    }

    /// The first hit, on this thread alone.
    pub fn hit(&mut self, aim: Aim) -> Result<Option<Hit>, Halt> {
        for root in aim.roots(self.tables.grammar()) {
            let need = Need::new(self.enter(root)?, aim.value, aim.most);
            if let Some(witness) = self.derive(need)? {
                return Ok(Some(Hit { root, witness }));
            }
        }
        Ok(None)
    }

    /// The witness to show for a hit. The value is proven, so a limit only leaves it less simple.
    pub fn settle(&mut self, hit: Hit, value: &Number, wants_witness: bool) -> Expr {
        let simpler = wants_witness.then(|| self.simpler(&hit, value).ok()).flatten();
        simpler.flatten().unwrap_or(hit.witness)
    }

    /// Allows one operator more at a time, so that the first success has the fewest.
    fn simpler(&mut self, hit: &Hit, value: &Number) -> Result<Option<Expr>, Halt> {
        let (grammar, watch) = (self.tables.grammar(), self.tables.watch);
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
        let mut tries =
            (grammar.fewest_operators(hit.root)..used).map(|most| self.first_hit(aim(most)));
        let shorter = tries.find_map(Result::transpose).transpose()?.map(|hit| hit.witness);
        if size > WEIGHED_UP_TO {
            return Ok(shorter);
        }
        let aim = aim(shorter.map_or(used, |shorter| shorter.operators()));
        let subgoal = |root| Subgoal { most: aim.most, ..Subgoal::new(root, value.clone()) };
        let roots = Vec::from_iter(aim.roots(grammar).map(subgoal));
        Ok(Simplest::new(self, grammar, watch).of_any(&roots)?)
    }
}
