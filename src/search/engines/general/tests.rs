//! The walks against the reference. Small hands would get tables, so here the budget is starved.

use num_bigint::BigInt;
use proptest::prelude::*;
use proptest::sample::select;

use super::budget::Budget;
use super::search::Search;
use super::tables::Tables;
use crate::check::audit::audit;
use crate::run::{Resources, Watch};
use crate::search::core::{Reach, Reached};
use crate::testing::cases::*;
use crate::testing::{reference, seeded};
use crate::{Expr, Limits, Number};

/// Each value of the hand with its witness, by a scan; and each target's witness, by working back.
fn walk(
    case: &Case,
    targets: &[Number],
    size: u64,
    threads: usize,
) -> (Reached, Vec<Option<Expr>>) {
    let resources = Resources::new(Limits { threads, ..Limits::default() }, None);
    let watch = Watch::start(&resources);
    let tables = || Tables {
        budget: Budget { alone: 0, scan: size, for_one: size, growth: size },
        ..Tables::new(&case.rules, case.hand().numbers(), None, &watch)
    };
    let (tables, weighed) = (tables(), Tables { weighs_steps: true, ..tables() });
    let hand = case.hand();
    let reach =
        Reach { rules: &case.rules, cards: hand.numbers(), range: None, wants_witness: true };
    let mut search = Search::new(&tables, 1);
    let find =
        |target: &Number| search.find(target, true).proven().unwrap().and_then(|best| best.1);
    let mut scanned = Reached::new();
    super::reach::scan_with(&weighed, &reach, &mut scanned).unwrap();
    (scanned, targets.iter().map(find).collect())
}

fn is_simplest(
    case: &Case,
    value: &Number,
    witness: &Expr,
    simplest: &reference::Cost,
) -> Result<(), TestCaseError> {
    prop_assert_eq!(
        audit(&witness.nodes(), case.hand().numbers(), &case.rules),
        Ok(value.clone()),
        "{}",
        witness
    );
    let cost = (witness.steps().iter())
        .fold(reference::without_steps(&witness.to_string()), |cost, step| {
            reference::with_step(cost, &step.value.to_ratio())
        });
    prop_assert_eq!((cost.0, cost.1, cost.2), (simplest.0, simplest.1, simplest.2), "{}", witness);
    // Steps are weighed as floats, which cannot order those that are very near each other.
    if cost.1.1 == 0 && cost.3 < BigInt::from(1u64 << 50).into() {
        prop_assert_eq!(&cost.3, &simplest.3, "{}", witness);
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn walks_find_the_simplest_witnesses_on_any_number_of_threads(
        case in cases(wider_rules(), hands(2..=5, any_card())),
        size in select(&[0, 2, 40][..]),
    ) {
        prop_assume!(case.is_within(9));
        let reachable = case.reachable();
        let targets = Vec::from_iter(case.puzzles(&reachable).iter().map(|(puzzle, _)| puzzle.target().clone()));
        let walked = walk(&case, &targets, size, 1);
        prop_assert_eq!(&walked, &walk(&case, &targets, size, 3));
        let (scanned, found) = walked;
        prop_assert_eq!(scanned.len(), reachable.len());
        let scanned = scanned.iter().map(|(value, witness)| (value, witness));
        for (value, witness) in scanned.chain(targets.iter().zip(&found)) {
            match (witness, reachable.get(value.to_ratio().numer())) {
                (Some(witness), Some(simplest)) => is_simplest(&case, value, witness, simplest)?,
                (None, None) => {}
                differing => prop_assert!(false, "{}: {:?}", value, differing),
            }
        }
    }
}
