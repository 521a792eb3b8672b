//! What the engines are made of.

pub(crate) mod arithmetic;
mod basic_op;
pub(crate) mod bound;
pub(crate) mod family;
mod features;
pub(super) mod filter;
pub(crate) mod grammar;
pub(crate) mod invariants;
pub(crate) mod passes;
pub(crate) mod probe;
mod query;
pub(crate) mod race;
pub(crate) mod simd;
pub(crate) mod subgoal;
pub(crate) mod tables;
pub(crate) mod units;
pub(crate) mod window;

pub(crate) use arithmetic::Whole;
pub(crate) use basic_op::{BasicOp, with_constant_op};
pub(crate) use features::Features;
pub(crate) use query::Recent;
pub(crate) use query::{Outcome, Query, Reach, Reached, WEIGHED_UP_TO, fewest_operators_up_to};
pub(crate) use window::Window;
