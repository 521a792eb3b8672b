//! Which engine does a job.

use super::core::{
    Features, Grammar, Outcome, Query, Reach, Reached, WEIGHED_UP_TO, fewest_operators_up_to,
};
use super::engines::{dense, extremes, flat, general, growth, hunt, lanes, meet, naturals, sums};
use super::reduce;
use crate::run::Watch;
use crate::{Number, Puzzle, Rules, Stop, Usage};

/// `None` leaves the puzzle to the next engine.
pub(super) type Engine = fn(&Query, &Grammar, &Watch) -> Option<Outcome>;

/// Below this many cards, the flat meet gains too little over `meet`.
const FLAT_FROM: usize = 5;
/// From this many cards, an engine for few operators beats a meet, and no witness need be shortest.
const FEW_OPERATORS_FROM: usize = 10;

/// The puzzles that pay for compiling the lanes' stages, and the fewest fives that fill enough lanes.
const PUZZLES_TO_COMPILE_FIVES: usize = 1000;
const FIVES_IN_A_BATCH: usize = 8;

/// The checks that tables may take in place of one search for each target.
const TABLE_EFFORT_A_TARGET: usize = 4;
/// So many are never searched for one by one.
const MOST_TARGETS: u64 = 1 << 29;

/// The outcome of the first engine that takes a puzzle.
pub(super) fn run(query: &Query, watch: &Watch) -> Outcome {
    let (grammar, size) = (grammar_for(query), query.cards.len());
    // The meet takes the shortest roots first, which a hunt does not.
    let must_be_shortest =
        query.rules.usage != Usage::All || query.rules.concat || query.rules.negation;
    let may_hunt = !must_be_shortest || size > fewest_operators_up_to(query.rules);
    // Each with the rules that it accepts, and whether it is worth a try.
    let engines: [(Engine, Features, bool); _] = [
        (extremes::solve, Features::FOUR_OPERATORS, size > WEIGHED_UP_TO),
        (naturals::solve, naturals::ACCEPTS, size <= WEIGHED_UP_TO),
        (sums::solve, sums::ACCEPTS, size >= FEW_OPERATORS_FROM),
        (growth::solve, growth::ACCEPTS, size >= FEW_OPERATORS_FROM),
        (dense::solve, dense::ACCEPTS, true),
        (flat::solve, flat::ACCEPTS, size >= FLAT_FROM),
        (hunt::solve, Features::FOUR_OPERATORS, may_hunt && size >= grammar.quick_size() + 2),
        (meet::solve, Features::FOUR_OPERATORS, true),
        (meet::solve, meet::ACCEPTS_NESTED, size <= reduce::MOST_UNDER_A_LIMIT),
        (general::solve, Features::all(), true),
    ];
    // Only the general engine looks for a fraction.
    let mut features = Features::of_rules(query.rules);
    if !query.target.is_integer() {
        features |= Features::WIDER;
    }
    let mut fit = engines
        .into_iter()
        .filter(|&(_, accepts, is_worth_it)| is_worth_it && accepts.contains(features));
    fit.find_map(|(solve, ..)| solve(query, &grammar, watch))
        .expect("the general engine answers every puzzle")
}

pub(super) fn try_exact(query: &Query, watch: &Watch) -> Outcome {
    if is_general(query.rules) {
        return general::try_exact(query, watch);
    }
    hunt::hunt(query, &grammar_for(query), watch)
}

/// Whether these are wider rules, under which the general engine lists values and solutions.
pub(super) fn is_general(rules: &Rules) -> bool {
    !Features::FOUR_OPERATORS.covers(rules)
}

pub(super) fn grammar_for<'q>(query: &Query<'q>) -> Grammar<'q> {
    for_its_size(Grammar::new(query.rules, query.cards)).unsigned_if(!query.needs_negatives())
}

fn for_its_size(grammar: Grammar) -> Grammar {
    if grammar.size() >= FEW_OPERATORS_FROM { grammar.flattened() } else { grammar }
}

pub(crate) fn is_quick_to_exhaust(rules: &Rules, size: usize) -> bool {
    if is_general(rules) {
        return size <= general::quick_size(rules);
    }
    size <= for_its_size(Grammar::new(rules, &vec![Number::from(1); size])).quick_size() + 3
}

/// Whether the rules restrict only which cards are used, and what a step may yield.
pub(crate) fn combines_freely(rules: &Rules) -> bool {
    (naturals::ACCEPTS | Features::NEGATION).covers(rules)
}

/// The largest hands of a batch that the lanes solve, once a solver has `seen` so many puzzles in all.
pub(super) fn most_cards_on_lanes(
    rules: &Rules,
    batch: &[Puzzle],
    seen: usize,
    wants_witness: bool,
) -> usize {
    // One search takes less than compiling for the lanes, and this puzzle may be the only one. A
    // witness must come from the lanes even so, as another engine may break a tie otherwise.
    if !lanes::ACCEPTS.covers(rules) || (seen == 1 && !wants_witness) {
        return 0;
    }

    let fives = batch.iter().filter(|puzzle| puzzle.cards().len() == lanes::MOST_CARDS);
    let are_many = seen >= PUZZLES_TO_COMPILE_FIVES && fives.count() >= FIVES_IN_A_BATCH;
    // With a part for each share of the brackets, five cards would need too many registers.
    let takes_fives = are_many && rules.max_brackets.is_none();
    if takes_fives { lanes::MOST_CARDS } else { lanes::MOST_WRITTEN }
}

/// The lanes list functions, but on one line each spelling is a solution of its own.
pub(super) fn most_cards_listed_on_lanes(rules: &Rules) -> usize {
    let lists_functions = lanes::ACCEPTS.covers(rules) && !rules.concat && !rules.is_one_line();
    if lists_functions { lanes::MOST_WRITTEN } else { 0 }
}

/// Lists all the values of a hand, ascending. False, with none listed, if that takes more effort than a
/// search for each of so many targets would.
pub(super) fn tabulate_if_cheaper(
    reach: &Reach,
    targets: u64,
    found: &mut Reached,
    watch: &Watch,
) -> Result<bool, Stop> {
    let Reach { rules, cards, wants_witness, .. } = *reach;
    let grammar = Grammar::new(rules, cards);
    if is_general(rules) {
        let are_few = reach.range.is_some() && targets <= general::one_by_one(&grammar);
        return if are_few { Ok(false) } else { general::scan(reach, found, watch).map(|()| true) };
    }
    let is_natural = !wants_witness && naturals::takes_every_step(rules) && naturals::fits(cards);
    let tabulate = if is_natural { naturals::reach } else { meet::reach };
    // The tables serve the witnesses too.
    let is_small = cards.len() <= grammar.quick_size() + usize::from(wants_witness);
    if is_small || targets >= MOST_TARGETS {
        return tabulate(reach, found, watch).map(|()| true);
    }
    let effort = targets as usize * TABLE_EFFORT_A_TARGET;
    let is_done =
        effort > 0 && watch.with_effort(effort, |watch| tabulate(reach, found, watch))?.is_some();
    if !is_done {
        found.clear();
    }
    Ok(is_done)
}

/// The targets that a large hand makes in natural steps no higher than the last of them. That is
/// nearly all that it makes, at a small share of the cost of a search for each.
pub(super) fn plain_values(reach: &Reach, watch: &Watch) -> Result<Reached, Stop> {
    let Reach { rules, cards, .. } = *reach;
    let mut plain = Reached::new();
    if !reach.wants_witness
        && reach.count() < MOST_TARGETS
        && cards.len() > WEIGHED_UP_TO
        && combines_freely(rules)
        && naturals::fits(cards)
    {
        let rules = &Rules { max_step: reach.window().hi, ..reduce::in_natural_steps(rules) };
        let narrower = Reach { rules, ..reach.clone() };
        let effort = reach.count() as usize;
        watch.with_effort(effort, |watch| naturals::reach(&narrower, &mut plain, watch))?;
    }
    Ok(plain)
}

/// Where every integer below `gap` is made: how many targets a table would spare, and the highest
/// value that it should keep.
pub(super) fn stretch_for_gap(reach: &Reach, gap: i64) -> (u64, i64) {
    let targets = 3 * gap as u64 + 16;
    if is_general(reach.rules) {
        // A scan takes as long for any range, but a hand can have too many values to keep.
        return (targets, (8 * gap).max(1 << 18));
    }
    let has_few_values = naturals::takes_every_step(reach.rules)
        && Grammar::new(reach.rules, reach.cards).bits() < 32.0;
    (if gap > 16 && has_few_values { u64::MAX } else { targets }, i64::MAX)
}
