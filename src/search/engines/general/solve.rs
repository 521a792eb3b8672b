//! Solves a puzzle under its goal: the target, then its neighbours, then a scan of every value.

use super::budget::TRY;
use super::exact::Aim;
use super::reach::Kept;
use super::search::{Flow, Halt, Search};
use super::tables::Tables;
use crate::rules::arithmetic::Bound;
use crate::rules::arithmetic::field::{difference, product, sum};
use crate::run::Watch;
use crate::search::core::{Outcome, Query};
use crate::{Expr, Goal, Number, Stop};

/// The integer that best meets a goal so far.
type Best = Option<(Number, Kept)>;

/// The goal and the target.
struct Wish(Goal, Number);

impl Wish {
    /// The less, the better `value` meets the goal; `None` if it does not.
    fn distance(&self, value: &Number) -> Option<(Number, bool)> {
        let above = difference(value, &self.1, &Bound::None).ok().filter(Number::is_integer)?;
        let meets = match self.0 {
            Goal::AtLeast => !above.is_negative(),
            Goal::AtMost => above.is_negative() || above.is(0),
            Goal::Nearest => true,
            Goal::Exact => above.is(0),
        };
        meets.then(|| (above.negated().max(above.clone()), !above.is_negative()))
    }

    /// The integers beside the target that meet the goal, the best first.
    fn neighbours(&self) -> impl Iterator<Item = Number> {
        let offsets = (1..).flat_map(|offset| [-offset, offset]).map(Number::from);
        let values = offsets.filter_map(|offset| sum(&self.1, &offset, &Bound::None).ok());
        values.filter(|value| self.distance(value).is_some())
    }
}

pub(crate) fn solve(query: &Query, watch: &Watch) -> Outcome {
    let wish = Wish(query.goal, query.target.clone());
    let mut near_miss = None;
    let found = ceilings(&wish).into_iter().find_map(|ceiling| {
        let mut tables = Tables::new(query.rules, query.cards, ceiling.as_ref(), watch);
        let recent = query.recent.filter(|_| tables.grammar().repeats());
        recent.inspect(|recent| tables.inherit(recent));
        let found = Search::new(&tables, 1).best(&wish, query.wants_witness, &mut near_miss);
        recent.inspect(|recent| tables.bequeath(recent));
        let is_final = tables.steps.ceiling == Bound::None || !matches!(found, Ok(None));
        is_final.then_some(found)
    });
    let (best, stopped) = match found.unwrap_or(Ok(None)) {
        Ok(best) => (best, None),
        Err(stop) => (near_miss, Some(stop)),
    };
    Outcome { best: best.map(|(value, witness)| (value, Some(witness))), stopped }
}

/// Looks for an exact hit with a fixed effort. Finding none proves nothing.
pub(crate) fn try_exact(query: &Query, watch: &Watch) -> Outcome {
    let target = query.target.clone();
    let tables = Tables::new(query.rules, query.cards, Some(&target), watch);
    let mut search = Search::new(&tables, 1);
    let mut outcome = Outcome::default();
    match search.fresh(4 * TRY).hit(Aim::at(&target)) {
        Ok(Some(hit)) => {
            let witness = search.settle(hit, &target, query.wants_witness);
            outcome.best = Some((query.target.clone(), Some(witness)));
        }
        Err(Halt::Stopped(stop)) => outcome.stopped = Some(stop),
        Ok(None) | Err(_) => {}
    }
    outcome
}

/// The largest results to look among, in turn. Where steps only grow, a low one saves most of the
/// work, and the best value under it is the best of all.
fn ceilings(Wish(goal, target): &Wish) -> Vec<Option<Number>> {
    if matches!(goal, Goal::Exact | Goal::AtMost) {
        return vec![Some(target.clone())];
    }
    let twice = product(target.max(&Number::from(8)), &Number::from(2), &Bound::None).ok();
    let squared = twice.as_ref().and_then(|twice| product(twice, twice, &Bound::None).ok());
    vec![twice, squared, None]
}

impl Search<'_> {
    /// The proven best value. If a limit comes first, `near_miss` has the best that was seen.
    fn best(
        &mut self,
        wish: &Wish,
        wants_witness: bool,
        near_miss: &mut Option<(Number, Expr)>,
    ) -> Result<Option<(Number, Expr)>, Stop> {
        let (grammar, Wish(goal, target)) = (self.tables.grammar(), wish);
        let is_worth_a_glance = *goal != Goal::Exact && grammar.size() > 5;
        if is_worth_a_glance && near_miss.is_none() {
            *near_miss = self.glance(wish);
        }
        let others =
            if *goal == Goal::Exact { 0 } else { (self.tables.budget.one_by_one / 8).min(1 << 10) };
        let neighbours = wish.neighbours().take(others as usize);
        for value in std::iter::once(target.clone()).chain(neighbours) {
            if let Some(witness) = self.find(&value, wants_witness)? {
                return Ok(Some((value, witness)));
            }
        }
        if *goal == Goal::Exact {
            return Ok(None);
        }
        let (bests, stopped) = self.share(&|search, best| search.scan_for_best(wish, best));
        let ranked = bests
            .into_iter()
            .flatten()
            .map(|(value, kept)| ((wish.distance(&value), kept.rank), value, kept.witness));
        let best = ranked.reduce(|best, next| if next.0 < best.0 { next } else { best });
        let best = best.map(|(_, value, witness)| (value, witness));
        let Some(stop) = stopped else {
            return Ok(best);
        };
        *near_miss =
            near_miss.take().into_iter().chain(best).min_by_key(|(value, _)| wish.distance(value));
        Err(stop)
    }

    /// A value to show if a long search is stopped. A search that soon hits its target needs none.
    fn glance(&mut self, wish: &Wish) -> Option<(Number, Expr)> {
        self.effort = TRY / 16;
        let hit = self.hit(Aim::at(&wish.1));
        self.effort = u64::MAX;
        let mut best = None;
        if !matches!(hit, Ok(Some(_))) {
            // It ends by giving up; a limit is met again by the search proper.
            let _ = self.fresh(TRY / 4).scan_for_best(wish, &mut best);
        }
        best.map(|(value, kept)| (value, kept.witness))
    }

    fn scan_for_best(&mut self, wish: &Wish, best: &mut Best) -> Flow {
        let mut to_beat = None;
        self.each_integer(&mut |search, made, numbers| {
            let Some(distance) = wish.distance(made.value) else {
                return Ok(());
            };
            match (to_beat.as_ref().map(|to_beat| distance.cmp(to_beat)), &mut *best) {
                (Some(std::cmp::Ordering::Greater), _) => {}
                (Some(std::cmp::Ordering::Equal), Some((_, kept))) => {
                    kept.offer(search, made, numbers)
                }
                _ => {
                    search.tables.watch.report(|progress| {
                        let shown = progress.best.as_ref().and_then(|shown| wish.distance(shown));
                        if shown.is_none_or(|shown| distance < shown) {
                            progress.best = Some(made.value.clone());
                        }
                    });
                    *best = Some((made.value.clone(), Kept::new(search, made, numbers)));
                    to_beat = Some(distance);
                }
            }
            Ok(())
        })
    }
}
