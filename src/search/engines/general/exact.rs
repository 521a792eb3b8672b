//! Finds whether a hand can make one value, and then its simplest witness.

use super::backward::{Pick, Subgoal};
use super::budget::{SIMPLEST_UP_TO, TRY, fewest_operators_up_to};
use super::search::{Halt, Search};
use super::witness::{Operators, Witness};
use crate::search::core::grammar::Part;
use crate::{Number, Stop};

/// An expression for the whole of `root`.
pub(super) struct Hit {
    pub root: Part,
    pub witness: Witness,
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
}

impl Search<'_> {
    /// A witness for `value`, or `None` if it is proven that there is none.
    pub fn find(&mut self, value: &Number, wants_witness: bool) -> Result<Option<Witness>, Stop> {
        let hit = self.first_hit(Aim::at(value))?;
        Ok(hit.map(|hit| self.settle(hit, value, wants_witness)))
    }

    /// The first hit in the order of the search, which is in a smallest root. Once a limit has been
    /// reached, any hit will do, unless the rules ask for the fewest numbers.
    pub fn first_hit(&mut self, aim: Aim) -> Result<Option<Hit>, Stop> {
        let (hits, stopped) = self.share(&|search, found: &mut Option<(u64, Hit)>| {
            *found = search.hit(aim, Pick::First)?.map(|hit| (search.ticket, hit));
            if found.is_some() { Err(Halt::Done) } else { Ok(()) }
        });
        let first = hits.into_iter().flatten().min_by_key(|(ticket, _)| *ticket);
        match stopped {
            Some(stop) if first.is_none() || self.tables.grammar().repeats() => Err(stop),
            _ => Ok(first.map(|(_, hit)| hit)),
        }
    }

    /// On this thread alone.
    pub fn hit(&mut self, aim: Aim, pick: Pick) -> Result<Option<Hit>, Halt> {
        let grammar = self.tables.grammar();
        let all = aim.root.is_none().then(|| grammar.roots());
        let roots = all.into_iter().flatten().chain(aim.root);
        let mut best: Option<Hit> = None;
        for root in roots.take_while(|root| aim.most.allow(grammar.fewest_operators(*root))) {
            let subgoal = Subgoal::new(self.enter(root)?, aim.value, aim.most);
            let found = self.derive(subgoal, pick)?;
            if let Some(witness) =
                found.filter(|new| best.as_ref().is_none_or(|old| new.cost < old.witness.cost))
            {
                best = Some(Hit { root, witness });
                if pick == Pick::First {
                    break;
                }
            }
        }
        Ok(best)
    }

    /// The witness to show for a hit. The value is proven, so a limit only leaves it less simple.
    pub fn settle(&mut self, hit: Hit, value: &Number, wants_witness: bool) -> Witness {
        let simpler = wants_witness.then(|| self.simpler(&hit, value).ok()).flatten();
        simpler.flatten().unwrap_or(hit).witness
    }

    /// Allows one operator more at a time, so that the first success has the fewest.
    fn simpler(&mut self, hit: &Hit, value: &Number) -> Result<Option<Hit>, Halt> {
        let grammar = self.tables.grammar();
        let up_to = fewest_operators_up_to(grammar.rules);
        let root = Some(hit.root).filter(|_| grammar.size() > up_to);
        let size = root.map_or(grammar.size(), |root| root.size());
        let aim = |most| Aim { value, root, most: Operators::AtMost(most) };
        let (fewest, used) = (grammar.fewest_operators(hit.root), hit.witness.cost.operators);
        if size > up_to {
            // Only a try, for a witness without the unary operators that the first happened on.
            let binary = size as u16 - 1;
            return match used > binary {
                true => self.fresh(TRY).hit(aim(binary), Pick::First),
                false => Ok(None),
            };
        }
        for most in fewest..used + u16::from(size <= SIMPLEST_UP_TO) {
            let found = match size <= SIMPLEST_UP_TO {
                true => self.hit(aim(most), Pick::Simplest)?,
                false => self.first_hit(aim(most))?,
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }
}
