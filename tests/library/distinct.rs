//! Distinct solutions.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use num_bigint::BigInt;
use num_rational::BigRational;
use numgame::{Distinct, Game, Goal, Hand, Op, Puzzle, Solver, Unary};
use proptest::prelude::*;

use crate::support::cases::*;
use crate::support::reference::{self, Made, Tree};
use crate::support::seeded;
use crate::{puzzle, solver};

fn leaves(tree: &Tree) -> Vec<String> {
    match tree {
        Tree::Number(written) => vec![written.clone()],
        Tree::Unary(_, inner) => leaves(inner),
        Tree::Binary(left, _, right) => [leaves(left), leaves(right)].concat(),
    }
}

/// A point that is unrelated to any other.
fn scramble(key: impl Hash) -> BigRational {
    BigInt::from(BuildHasherDefault::<DefaultHasher>::default().hash_one(key)).into()
}

/// A wider operator obeys no law, so any function of its operands can stand for it.
fn evaluate(tree: &Tree, leaves: &mut impl Iterator<Item = BigRational>) -> BigRational {
    match tree {
        Tree::Number(..) => leaves.next().unwrap(),
        Tree::Unary(Unary::Negate, inner) => -evaluate(inner, leaves),
        Tree::Unary(unary, inner) => scramble((unary, evaluate(inner, leaves))),
        Tree::Binary(left, op @ (Op::Pow | Op::Join), right) => {
            scramble((evaluate(left, leaves), op, evaluate(right, leaves)))
        }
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
            !taken.iter().zip(&leaves).any(|(&other, value)| other == copy && value == leaf)
        };
        numberings = (numberings.iter())
            .flat_map(|taken| {
                (0..copies)
                    .filter(|&copy| is_free(taken, copy))
                    .map(|copy| [&taken[..], &[copy]].concat())
            })
            .collect();
    }
    numberings
        .iter()
        .map(|copies| evaluate(tree, &mut leaves.iter().zip(copies).map(scramble)))
        .collect()
}

fn line(tree: &Tree) -> String {
    match tree {
        Tree::Number(written) => format!("({written})"),
        Tree::Unary(unary, inner) => format!("{unary}[{}]", line(inner)),
        Tree::Binary(left, op, right) => format!("{}{op}{}", line(left), line(right)),
    }
}

/// `counts` says which of the reference's expressions are solutions.
fn counts_match(case: &Case, counts: fn(&Made) -> bool) -> Result<(), TestCaseError> {
    let (rules, all) = (&case.rules, reference::expressions(&case.cards, &case.rules, true));
    let by_line = (rules.in_order || (rules.concat && !rules.any_order))
        && (!rules.brackets || rules.max_brackets == Some(0) || rules.left_to_right);
    let solver = Solver::new(rules.clone())?;
    for (puzzle, answer) in case.puzzles(&case.reachable()) {
        let solutions =
            all.iter().filter(|made| counts(made) && Some(made.value.to_integer()) == answer);
        let trees = solutions.map(|made| &*made.tree);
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
    Ok(())
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn algebra_counts_match_the_reference(case in cases(any_rules(), hands(1..=4, any_card()))) {
        prop_assume!(!(case.rules.negation && case.rules.brackets) || case.cards.len() < 4);
        counts_match(&case, |_| true)?;
    }
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn algebra_counts_match_under_the_wider_rules(case in cases(wider_rules(), hands(1..=4, any_card()))) {
        prop_assume!(case.is_within(8));
        counts_match(&case, |made| !made.has_idle_step)?;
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
        let count =
            |distinct| solver.solutions(&puzzle(hand, target), distinct).unwrap().expressions.len();
        assert!(count(Distinct::Algebra) > 1, "{hand}");
        assert_eq!(count(Distinct::Player), 1, "{hand}");
    }
}
