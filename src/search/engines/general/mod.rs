//! The general engine, for the wider rules. It accepts every rule, and rests on no bound but the
//! rules' own.
//!
//! The grammar cuts a hand into parts, and says how each is made from smaller ones. A
//! part that is cheap enough gets a [table] of its values. Any other is walked: [backward] from one
//! value, by undoing each operator, or [forward] through all of its values, without storing them.

mod backward;
mod budget;
mod cuts;
mod exact;
mod forward;
mod numbers;
mod reach;
mod search;
mod solve;
mod steps;
mod table;
mod tables;
mod tabling;
#[cfg(test)]
mod tests;

pub(crate) use budget::{one_by_one, quick_size};
pub(crate) use cuts::may_cut;
pub(crate) use reach::{MOST_SAVED, scan, with_finder};
pub(crate) use solve::{solutions, solve, try_exact};
