//! What the engines are made of. They take all of it from here.

mod arithmetic;
pub(crate) mod bound;
mod family;
mod features;
mod filter;
mod grammar;
mod halt;
mod invariants;
mod moves;
mod passes;
mod probe;
mod query;
mod race;
mod signs;
pub(crate) mod simd;
mod subgoal;
mod tables;
mod units;
mod window;

pub(crate) use crate::bits::bits_of;
pub(crate) use arithmetic::{Fraction, Int, SLACK, Span, Whole, larger, with_width};
pub(crate) use bound::{is_in_reach, least_den, weight};
pub(crate) use family::Family;
pub(crate) use features::Features;
pub(crate) use filter::{Filter, Filters, Ring, View};
pub(crate) use grammar::{
    Grammar, HALVES, Mask, Moves, Part, Split, Twins, count, first, highest, lowest,
};
pub(crate) use halt::{Flow, Halt};
pub(crate) use invariants::{Invariants, largest_term};
pub(crate) use moves::{BasicOp, Move, with_constant_op};
pub(crate) use passes::{Meeting, Pass};
pub(crate) use probe::{Others, PADDING, Row, padded, probe};
pub(crate) use query::{
    Outcome, Query, Reach, Reached, Recent, WEIGHED_UP_TO, fewest_operators_up_to,
};
pub(crate) use race::Race;
pub(crate) use signs::Signs;
pub(crate) use simd::{LongVectors, dispatch, in_own_frame};
pub(crate) use subgoal::{Chain, Operators, Subgoal};
pub(crate) use tables::{OnceMap, Table, Tables};
pub(crate) use units::Unit;
pub(crate) use window::{Window, best_of, candidates};

/// A hash map that numbers its entries, in the order in which they came.
pub(crate) type OrderedMap<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;
