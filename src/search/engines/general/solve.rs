//! Solves a puzzle under its goal: the target, then its neighbours, then a scan of every value.
//! Also lists the solutions for one value.

use super::budget::{TRY, one_by_one};
use super::exact::{Aim, Hit};
use super::search::Search;
use super::tables::Tables;
use crate::rules::arithmetic::Bound;
use crate::run::Watch;
use crate::search::core::{Flow, Grammar, Halt, Outcome, Query, Race, Subgoal, Whole, candidates};
use crate::search::solutions::distinct;
use crate::{Distinct, Expr, Goal, Number, Rules, Stop};

/// It answers every puzzle, and settles on its witness while it has the tables.
pub(crate) fn solve(query: &Query, _: &Grammar, watch: &Watch) -> Option<Outcome> {
    let outcome = ceilings(query).into_iter().find_map(|ceiling| {
        let mut tables = Tables::new(query.rules, query.cards, ceiling.as_ref(), watch);
        let recent = query.recent.filter(|_| tables.grammar.repeats());
        recent.inspect(|recent| tables.reuse(recent));
        let outcome = Search::new(&tables, 1).best(query);
        let is_miss = outcome.best.is_none() && outcome.stopped.is_none();
        let is_settled = !is_miss || tables.steps.ceiling == Bound::None;
        recent.inspect(|recent| tables.keep_for_next_row(recent));
        is_settled.then_some(outcome)
    });
    Some(outcome.unwrap_or_default())
}

/// Looks for an exact hit with a fixed effort. Finding none proves nothing.
pub(crate) fn try_exact(query: &Query, watch: &Watch) -> Outcome {
    let tables = Tables::new(query.rules, query.cards, Some(query.target), watch);
    let mut search = Search::new(&tables, 1);
    match search.fresh(4 * TRY).hit(Aim::at(query.target)) {
        Ok(Some(hit)) => search.outcome(hit, query.target.clone(), query.wants_witness),
        Err(Halt::Stopped(stop)) => stop.into(),
        _ => Outcome::default(),
    }
}

/// The distinct solutions. Where numbers repeat, only those with the fewest numbers count.
pub(crate) fn solutions(
    rules: &Rules,
    cards: &[Number],
    value: &Number,
    distinct: Distinct,
    watch: &Watch,
) -> Result<Vec<Expr>, Stop> {
    let tables = Tables::new(rules, cards, Some(value), watch);
    let (mut search, grammar) = (Search::new(&tables, 1), &tables.grammar);
    let smallest = if grammar.repeats() { search.first_hit(Aim::at(value))? } else { None };
    let roots = grammar.roots().filter(|_| !grammar.repeats()).chain(smallest.map(|hit| hit.root));
    let roots = roots.map(|root| Subgoal::new(root, value.clone()));
    distinct::list(&mut search, roots, rules, distinct, watch)
}

/// The largest results to look among, in turn. Where steps only grow, a low one saves most of the
/// work, and the best value under it is the best of all.
fn ceilings(Query { goal, target, .. }: &Query) -> Vec<Option<Number>> {
    if matches!(goal, Goal::Exact | Goal::AtMost) {
        return vec![Some(Number::clone(target))];
    }
    let twice = Number::clone(target).max(8.into()).times(&2.into());
    vec![Some(twice.clone()), Some(twice.times(&twice)), None]
}

impl Search<'_> {
    fn best(&mut self, &Query { goal, target, wants_witness, .. }: &Query) -> Outcome {
        let race = Race::new(goal, target.clone(), true, self.tables.watch);
        if goal != Goal::Exact && self.tables.grammar.size() > 5 {
            self.find_early_lead(&race, target);
        }
        let neighbours = (one_by_one(&self.tables.grammar) / 8).min(1 << 10) as usize;
        let mut tries = candidates(goal, target).take(1 + neighbours);
        let near =
            tries.find_map(|value| Some((self.first_hit(Aim::at(&value)).transpose()?, value)));
        let stopped = match near {
            Some((Ok(hit), value)) => return self.outcome(hit, value, wants_witness),
            Some((Err(stop), _)) => Some(stop),
            None if goal == Goal::Exact => None,
            None => self.share(&race.turns, &|search| search.scan_for_best(&race)),
        };
        match race.take_lead() {
            Some(lead) if stopped.is_none() => self.outcome(lead.how, lead.value, wants_witness),
            lead => {
                Outcome { best: lead.map(|lead| (lead.value, Some(lead.how.witness))), stopped }
            }
        }
    }

    /// Finds a value to show if a long search is stopped. One that soon hits its target needs none.
    fn find_early_lead(&mut self, race: &Race<Number, Hit>, target: &Number) {
        self.effort = TRY / 16;
        let hit = self.hit(Aim::at(target));
        self.effort = u64::MAX;
        if !matches!(hit, Ok(Some(_))) {
            // It ends by giving up; a limit is met again by the search proper.
            _ = self.fresh(TRY / 4).scan_for_best(race);
        }
    }

    fn scan_for_best(&mut self, race: &Race<Number, Hit>) -> Flow {
        let mut window = race.window(0);
        self.each_integer(&mut |search, made, root| {
            if window.contains(made.value) {
                let hit = || Hit { root, witness: made.witness(&search.tables.shelves) };
                window = race.offer(search.turn, made.value.clone(), hit);
            }
            Ok(())
        })
    }
}
