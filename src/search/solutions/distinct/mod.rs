//! Every distinct solution, simplest first.
//!
//! The general search builds the [classes] of a value; then the [player] convention may
//! merge some of them. For the lanes, all that does not depend on the hand is worked out once, in [small].

mod classes;
mod forms;
mod player;
mod small;

pub(crate) use forms::{FORM_BYTES, Form, Forms};
pub(crate) use small::SmallClasses;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::expr::Node;
use crate::run::Watch;
use crate::search::core::arithmetic::{Fraction, Int, with_width};
use crate::search::core::chain::Subgoal;
use crate::search::core::grammar::Grammar;
use crate::search::core::tables::{Tables, sort_by};
use crate::search::engines::general;
use crate::search::plan;
use crate::{Distinct, Expr, Number, Rules, Stop, Usage};
use classes::Classes;
use player::Player;

/// One expression for each class of those that make `value`.
pub(crate) fn solutions(
    rules: &Rules,
    cards: &[Number],
    value: &Number,
    distinct: Distinct,
    watch: &Watch,
) -> Result<Vec<Expr>, Stop> {
    if plan::is_wider(rules) {
        return general::solutions(rules, cards, value, distinct, watch);
    }
    let mut grammar = Grammar::new(rules, cards);
    // At zero, a form and its opposite are both solutions, and one of them needs a negative step.
    if value.sign().is_gt() {
        grammar = grammar.for_results_from_zero();
    }
    let bits = grammar.bits(grammar.size());
    if value.rounded_terms().0.abs().log2() > bits {
        return Ok(Vec::new());
    }
    with_width!(bits, list(&grammar, bits, value, distinct, watch))
}

fn list<I: Int>(
    grammar: &Grammar,
    bits: f64,
    value: &Number,
    distinct: Distinct,
    watch: &Watch,
) -> Result<Vec<Expr>, Stop> {
    let tables = Tables::<I>::new(grammar, bits, watch);
    let mut classes = Classes::new(&tables, watch);
    let mut found = Vec::new();
    for (nth, root) in grammar.roots().enumerate() {
        watch.check_step(nth)?;
        found.extend(classes.of(&Subgoal::whole(root, I::saturating_from(value)))?);
    }
    let members = &classes.members;
    sort_by(&mut found, |&a, &b| members[a].cost.compare(&members[b].cost).then(a.cmp(&b)), watch)?;
    let by_line = grammar.rules.is_one_line();
    if !by_line {
        let keys = found.iter().map(|&member| members[member].form).collect();
        let mut is_first =
            firsts::<I>(keys, &mut classes.forms, classes.labels.numbers(), distinct, watch)?;
        found.retain(|_| is_first.next() == Some(true));
    }
    let (mut solutions, mut seen_lines, mut memory) =
        (Vec::new(), FxHashSet::default(), watch.lease());
    for (nth, member) in found.into_iter().enumerate() {
        watch.check_step(nth)?;
        memory.accrue(128 + 4 * grammar.size() * size_of::<Node>())?;
        let mut nodes = Vec::with_capacity(2 * grammar.size());
        classes.write(member, &mut nodes);
        let expr = Expr::from_postfix(nodes);
        // Leaving out one card or its twin can spell the same line.
        if !by_line || grammar.rules.usage == Usage::All || seen_lines.insert(expr.clone()) {
            solutions.push(expr);
        }
    }
    Ok(solutions)
}

/// For each of `keys`, whether it is the first of its class.
pub(crate) fn firsts<I: Int>(
    mut keys: Vec<Form>,
    forms: &mut Forms,
    labels: &[Number],
    distinct: Distinct,
    watch: &Watch,
) -> Result<impl Iterator<Item = bool> + use<I>, Stop> {
    if distinct == Distinct::Player && keys.iter().any(|key| *key != keys[0]) {
        let values: SmallVec<[Fraction<I>; 4]> =
            labels.iter().filter_map(Fraction::from_number).collect();
        let mut player = Player::new(forms, &values, watch);
        keys.iter().try_for_each(|&form| player.explore(form))?;
        keys.iter_mut().for_each(|form| *form = player.class(*form));
    }
    let mut is_seen = vec![false; 2 * forms.len()];
    Ok(keys.into_iter().map(move |key| !std::mem::replace(&mut is_seen[key.index()], true)))
}
