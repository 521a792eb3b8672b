//! The library, through its public API.

mod blanks;
mod checking;
mod deals;
mod distinct;
mod fields;
mod finding;
mod large_hands;
mod notation;
mod options;
mod solving;
mod steps;
#[path = "../support/mod.rs"]
mod support;
mod wider;
mod working;

use numgame::{Puzzle, Rules, Solver};

fn puzzle(hand: &str, target: i64) -> Puzzle {
    Puzzle::new(hand.parse().unwrap(), target).unwrap()
}

/// A solver under the default rules, as `change` leaves them.
fn solver(change: impl FnOnce(&mut Rules)) -> Solver {
    let mut rules = Rules::default();
    change(&mut rules);
    Solver::new(rules).unwrap()
}
