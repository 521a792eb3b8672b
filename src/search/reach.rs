//! Every integer that a hand can make, and the first that it cannot.

pub(crate) use super::core::Reach;
use super::core::{Outcome, Query, Reached};
use super::engines::general;
use super::plan::{self, Tabulation};
use super::reduce;
use super::solve::solve;
use crate::run::Watch;
use crate::{Goal, Number, Stop};

impl Reach<'_> {
    /// The reachable integers, ascending.
    pub fn all(&self, watch: &Watch) -> Result<Reached, Stop> {
        match self.tabulate_if_cheaper(self.count(), watch)? {
            Some(reached) => Ok(reached),
            None => self.one_by_one(false, watch),
        }
    }

    /// The first positive integer that is out of reach.
    ///
    /// Nobody knows how far off it is. So the search goes target by target, and from time to time
    /// gives tables as much effort as it has spent itself.
    pub fn first_gap(&self, watch: &Watch) -> Result<i64, Stop> {
        let simpler = reduce::rules_from_zero(self.rules, self.cards);
        let hand = Reach {
            rules: simpler.as_ref().unwrap_or(self.rules),
            range: None,
            wants_witness: false,
            ..*self
        };
        let mut gap = 1;
        loop {
            let up_to = |last| Reach { range: Some(gap..=last), ..hand };
            let next = 4 * gap + 15;
            let (targets, furthest) = plan::stretch_for_gap(&hand, gap);
            let (reached, last) = match up_to(furthest).tabulate_if_cheaper(targets, watch)? {
                Some(reached) => (reached, furthest),
                None => (up_to(next).one_by_one(true, watch)?, next),
            };
            gap += reached.iter().zip(gap..).take_while(|((value, _), due)| value.is(*due)).count()
                as i64;
            if gap <= last {
                return Ok(gap);
            }
        }
    }

    /// `None` if tables take more effort than a search for each of so many targets would.
    fn tabulate_if_cheaper(&self, targets: u64, watch: &Watch) -> Result<Option<Reached>, Stop> {
        match plan::tabulation(self, targets, watch) {
            Tabulation::Never => Ok(None),
            Tabulation::Within(effort, tabulate) => {
                watch.with_effort(effort, |watch| tabulate(self, watch))
            }
            Tabulation::Always(tabulate) => tabulate(self, watch).map(Some),
        }
    }

    fn one_by_one(&self, stops_at_gap: bool, watch: &Watch) -> Result<Reached, Stop> {
        let Self { rules, cards, wants_witness, .. } = *self;
        let try_each = |find: &mut dyn FnMut(&Number) -> Outcome| {
            let (mut reached, mut memory) = (Vec::new(), watch.lease());
            for (nth, target) in self.range.clone().into_iter().flatten().enumerate() {
                watch.report(|progress| progress.done = nth as f64 / self.count() as f64);
                watch.check()?;
                match find(&target.into()).proven()? {
                    Some((value, witness)) => {
                        memory.accrue(self.bytes_each(
                            witness.as_ref().map_or(0, |witness| witness.operators().into()),
                        ))?;
                        reached.push((value, witness));
                    }
                    None if stops_at_gap => break,
                    None => {}
                }
            }
            Ok(reached)
        };
        if plan::is_general(rules) {
            return general::with_finder(self, watch, try_each);
        }
        try_each(&mut |target| {
            solve(
                &Query { rules, cards, target, goal: Goal::Exact, wants_witness, recent: None },
                watch,
            )
        })
    }
}
