//! Every integer that a hand can make, and the first that it cannot.

use super::core::{Outcome, Query, Reach, Reached};
use super::engines::general;
use super::solve::solve;
use super::{plan, reduce};
use crate::run::Watch;
use crate::{Goal, Number, Stop};

impl Reach<'_> {
    /// Adds the reachable integers, ascending; or, if a limit stops it, those found by then.
    pub fn list(&self, found: &mut Reached, watch: &Watch) -> Result<(), Stop> {
        let mut plain = plan::plain_values(self, watch)?;
        let targets = self.count() - plain.len() as u64;
        let listed = match plan::tabulate_if_cheaper(self, targets, found, watch) {
            Ok(false) => self.one_by_one(&plain, false, found, watch),
            tabulated => tabulated.map(drop),
        };
        plain.truncate(general::MOST_SAVED);
        if found.len() < plain.len() {
            *found = plain;
        }
        listed
    }

    /// The first positive integer that is out of reach.
    ///
    /// Nobody knows how far off it is. So the search goes target by target, and from time to time
    /// gives tables as much effort as it has spent itself.
    pub fn first_gap(&self, watch: &Watch) -> Result<i64, Stop> {
        let simpler = reduce::rules_from_zero(self.rules, self.cards);
        let hand = Reach { rules: simpler.as_ref().unwrap_or(self.rules), ..self.clone() };
        let mut gap = 1;
        loop {
            let up_to = |last| Reach { range: Some(gap..=last), wants_witness: false, ..hand };
            let (targets, mut last) = plan::stretch_for_gap(&hand, gap);
            let mut found = Reached::new();
            if !plan::tabulate_if_cheaper(&up_to(last), targets, &mut found, watch)? {
                last = 4 * gap + 15;
                up_to(last).one_by_one(&Reached::new(), true, &mut found, watch)?;
            }
            let unbroken = found.iter().zip(gap..).take_while(|((value, _), due)| value.is(*due));
            gap += unbroken.count() as i64;
            if gap <= last {
                return Ok(gap);
            }
        }
    }

    /// Searches for each target that is not `known` to be made.
    fn one_by_one(
        &self,
        known: &Reached,
        stops_at_gap: bool,
        found: &mut Reached,
        watch: &Watch,
    ) -> Result<(), Stop> {
        let Self { rules, cards, wants_witness, .. } = *self;
        let mut try_each = |find: &mut dyn FnMut(&Number) -> Outcome| {
            let (mut known, memory) = (known.iter().peekable(), watch.lease());
            for (nth, target) in self.range.clone().into_iter().flatten().enumerate() {
                watch.report(|progress| progress.done = nth as f64 / self.count() as f64);
                watch.check()?;
                let made = match known.next_if(|known| known.0.is(target)) {
                    Some(known) => Some(known.clone()),
                    None => find(&target.into()).proven()?,
                };
                match made {
                    Some(made) => {
                        let operators = made.1.as_ref().map_or(0, |witness| witness.operators());
                        memory.grow(self.bytes_each(operators.into()))?;
                        found.push(made);
                    }
                    None if stops_at_gap => break,
                    None => {}
                }
            }
            Ok(())
        };
        if plan::is_general(rules) {
            return general::with_finder(self, watch, try_each);
        }
        try_each(&mut |target| {
            let goal = Goal::Exact;
            solve(&Query { rules, cards, target, goal, wants_witness, recent: None }, watch)
        })
    }
}
