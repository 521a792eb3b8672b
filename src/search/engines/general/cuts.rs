//! Looks for a step that the bound cuts, from the smallest parts up.

use rustc_hash::FxHashSet;

use super::budget::TRY;
use super::search::{Id, Search};
use super::tables::Tables;
use crate::rules::arithmetic::{Refusal, Value};
use crate::run::Watch;
use crate::search::core::{Flow, Halt, Operators};
use crate::{Number, Rules};

/// False only if no expression of up to `size` numbers has a step past the bound. The effort is
/// fixed. Unless `last_step_counts`, a result that is itself past the bound is of no interest.
pub(crate) fn may_cut(
    rules: &Rules,
    cards: &[Number],
    size: usize,
    last_step_counts: bool,
    watch: &Watch,
) -> bool {
    let tables = Tables::new(rules, cards, None, watch);
    let (mut search, mut seen) = (Search::new(&tables, 1).fresh(16 * TRY), FxHashSet::default());
    let mut roots = tables.grammar.roots().take_while(|root| root.size() <= size);
    let walk = roots.try_for_each(|root| {
        let id = search.enter(root)?;
        search.seek_cut(id, last_step_counts, &mut seen)
    });
    walk.is_err()
}

fn unless_cut(step: Value) -> Flow {
    if step == Err(Refusal::TooLarge) { Err(Halt::Done) } else { Ok(()) }
}

impl Search<'_> {
    fn seek_cut(
        &mut self,
        id: Id,
        last_step_counts: bool,
        seen: &mut FxHashSet<(Id, bool)>,
    ) -> Flow {
        if !seen.insert((id, last_step_counts)) {
            return Ok(());
        }
        let (bound, budget) = (&self.tables.steps.bound, self.tables.budget.scan);
        let unary = self.chart[id].unary.clone();
        self.each_split(id, |search, split| {
            search.seek_cut(split.side, true, seen)?;
            search.seek_cut(split.other, true, seen)
        })?;
        for &(_, operand) in &unary {
            self.seek_cut(operand, last_step_counts, seen)?;
        }
        if !last_step_counts {
            return Ok(());
        }
        self.each_split(id, |search, split| {
            search.each_value(split.other, Operators::Any, budget, |search, other| {
                search.each_value(split.side, Operators::Any, budget, |_, side| {
                    split.moves.each().try_for_each(|how| {
                        let (left, right) = how.order(side.value, other.value);
                        unless_cut((how.op.facts().value)(left, right, bound))
                    })
                })
            })
        })?;
        unary.into_iter().try_for_each(|(unary, operand)| {
            self.each_value(operand, Operators::Any, budget, |_, operand| {
                unless_cut((unary.facts().value)(operand.value, bound))
            })
        })
    }
}
