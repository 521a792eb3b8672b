//! Distinct solutions.

use std::collections::BTreeSet;

use num_rational::BigRational;
use numgame::{Distinct, Game, Goal, Hand, Puzzle, Solver};
use proptest::prelude::*;

use crate::support::cases::*;
use crate::support::reference::{self, Tree};
use crate::support::seeded;
use crate::{puzzle, solver};

fn leaves(tree: &Tree) -> Vec<BigRational> {
    match tree {
        Tree::Number(_, value) => vec![value.clone()],
        Tree::Negate(inner) => leaves(inner),
        Tree::Binary(left, _, right) => [leaves(left), leaves(right)].concat(),
    }
}

fn evaluate(tree: &Tree, leaves: &mut impl Iterator<Item = BigRational>) -> BigRational {
    match tree {
        Tree::Number(..) => leaves.next().unwrap(),
        Tree::Negate(inner) => -evaluate(inner, leaves),
        Tree::Binary(left, op, right) => {
            reference::apply(&evaluate(left, leaves), *op, &evaluate(right, leaves)).unwrap()
        }
    }
}

/// Tells functions apart by their values at unrelated points, under every swap of equal numbers.
fn fingerprint(tree: &Tree) -> BTreeSet<BigRational> {
    let leaves = leaves(tree);
    let mut numberings: Vec<Vec<usize>> = vec![Vec::new()];
    for leaf in &leaves {
        let copies = leaves.iter().filter(|other| *other == leaf).count();
        let is_free = |taken: &Vec<usize>, copy| {
            !taken
                .iter()
                .zip(&leaves)
                .any(|(&other, value)| other == copy && value == leaf)
        };
        numberings = (numberings.iter())
            .flat_map(|taken| {
                (0..copies)
                    .filter(|&copy| is_free(taken, copy))
                    .map(|copy| [&taken[..], &[copy]].concat())
            })
            .collect();
    }
    let point = |(leaf, copy): (&BigRational, &usize)| {
        let hasher = std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default();
        BigRational::from(num_bigint::BigInt::from(std::hash::BuildHasher::hash_one(
            &hasher,
            (leaf, copy),
        )))
    };
    numberings
        .iter()
        .map(|copies| evaluate(tree, &mut leaves.iter().zip(copies).map(point)))
        .collect()
}

fn line(tree: &Tree) -> String {
    match tree {
        Tree::Number(_, value) => format!("({value})"),
        Tree::Negate(inner) => format!("-{}", line(inner)),
        Tree::Binary(left, op, right) => format!("{}{op}{}", line(left), line(right)),
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn algebra_counts_match_the_reference(case in cases(any_rules(), hands(1..=4, any_card()))) {
        prop_assume!(!(case.rules.negation && case.rules.brackets) || case.cards.len() < 4);
        let all = reference::expressions(&case.cards, &case.rules, true);
        let by_line = (case.rules.in_order || case.rules.concat) && !case.rules.brackets;
        let solver = Solver::new(case.rules.clone())?;
        for (puzzle, answer) in case.puzzles(&case.reachable()) {
            let trees = all.iter().filter(|made| Some(made.value.to_integer()) == answer).map(|made| &*made.tree);
            let expected = match by_line {
                true => trees.map(line).collect::<BTreeSet<_>>().len(),
                false => trees.map(fingerprint).collect::<BTreeSet<_>>().len(),
            };
            let found = solver.solutions(&puzzle, Distinct::Algebra)?.expressions;
            prop_assert_eq!(found.len(), expected, "{}: {:?}", puzzle, found);
            prop_assert!(found.is_sorted_by_key(|solution| solution.steps().len()));
            let players = solver.solutions(&puzzle, Distinct::Player)?.expressions;
            prop_assert_eq!(players.first(), found.first());
            prop_assert!(players.iter().all(|solution| found.contains(solution)));
        }
    }
}

#[test]
fn the_24_game_has_the_published_3017_solutions() {
    let (solver, mut total) = (Solver::new(Game::TwentyFour.rules()).unwrap(), 0);
    let count = |hand: &Hand, _| {
        total += solver
            .solutions(&Puzzle::new(hand.clone(), 24).unwrap(), Distinct::Player)
            .unwrap()
            .expressions
            .len();
        std::ops::ControlFlow::Continue(())
    };
    solver.census(&Game::TwentyFour.deals(), count).unwrap();
    assert_eq!(total, 3017);
}

#[test]
fn wasted_cards_make_no_new_solution_for_any_target_or_size() {
    let solver = solver(|rules| rules.goal = Goal::Exact);
    for (hand, target) in [
        ("2 1 0", 0),
        ("0 101 103 107 109", 0),
        ("101 103 1", 10403),
        ("101 103 0", 10403),
        ("101 103 7 7", 10403),
        ("101 103 8 7", 10403),
        ("1009 1013 0 17 29", 1_022_117),
        ("1009 1013 40 17 23", 1_022_117),
        ("1009 1013 -7 -8", 1_022_117),
    ] {
        let count = |distinct| {
            solver
                .solutions(&puzzle(hand, target), distinct)
                .unwrap()
                .expressions
                .len()
        };
        assert!(count(Distinct::Algebra) > 1, "{hand}");
        assert_eq!(count(Distinct::Player), 1, "{hand}");
    }
}
