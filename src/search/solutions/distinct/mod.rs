//! Every distinct solution, simplest first.
//!
//! The [classes] of a value are built first; then the [player] convention may
//! merge some of them. For the lanes, all that does not depend on the hand is worked out once, in [small].

mod classes;
mod forms;
mod player;
mod small;

pub(crate) use forms::{Form, Forms};
pub(crate) use small::SmallClasses;

use itertools::Itertools;

use super::last_step::WorksBack;
use crate::expr::Node;
use crate::run::Watch;
use crate::search::core::Subgoal;
use crate::{Distinct, Expr, Rules, Stop};
use classes::Classes;
use player::Player;

/// One expression for each class of those that meet one of `roots`.
pub(crate) fn list(
    search: &mut dyn WorksBack,
    roots: impl Iterator<Item = Subgoal>,
    rules: &Rules,
    distinct: Distinct,
    watch: &Watch,
) -> Result<Vec<Expr>, Stop> {
    let mut classes = Classes::new(search, rules.is_one_line(), watch);
    let mut found = Vec::new();
    for root in roots {
        watch.spend(1)?;
        found.extend(classes.of(&root)?);
    }
    let rank = |at: &usize| (classes.members[*at].cost, *at);
    watch.sort_by(&mut found, |a, b| rank(a).cmp(&rank(b)))?;

    let mut keys = Vec::from_iter(found.iter().map(|&at| classes.members[at].form));
    if distinct == Distinct::Player
        && !rules.is_one_line()
        && keys.iter().any(|key| *key != keys[0])
    {
        let values = Vec::from_iter(classes.numbers.keys().filter_map(Node::number).cloned());
        let mut player = Player::new(&mut classes.forms, &values, watch);
        keys.iter().try_for_each(|&form| player.explore(form))?;
        keys.iter_mut().for_each(|form| *form = player.class(*form));
    }

    let (mut solutions, memory) = (Vec::new(), watch.lease());
    for (member, _) in found.into_iter().zip(keys).unique_by(|&(_, key)| key) {
        let solution = classes.expression(member);
        watch.spend(1)?;
        memory.grow(128 + 2 * size_of_val(&*solution.nodes()))?;
        solutions.push(solution);
    }
    Ok(solutions)
}
