//! Hands a search to the lister of distinct solutions.

use super::exact::Aim;
use super::search::Search;
use super::tables::Tables;
use crate::run::Watch;
use crate::search::core::Subgoal;
use crate::search::solutions::distinct;
use crate::{Distinct, Expr, Number, Rules, Stop};

/// Where numbers repeat, only the expressions with the fewest numbers count.
pub(crate) fn solutions(
    rules: &Rules,
    cards: &[Number],
    value: &Number,
    distinct: Distinct,
    watch: &Watch,
) -> Result<Vec<Expr>, Stop> {
    let tables = Tables::new(rules, cards, Some(value), watch);
    let (mut search, grammar) = (Search::new(&tables, 1), tables.grammar());
    let smallest = if grammar.repeats() { search.first_hit(Aim::at(value))? } else { None };
    let roots = grammar.roots().filter(|_| !grammar.repeats()).chain(smallest.map(|hit| hit.root));
    let roots = roots.map(|root| Subgoal::new(root, value.clone()));
    distinct::list(&mut search, roots, rules, distinct, watch)
}
