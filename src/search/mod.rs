//! The searches. `docs/search.md` explains each.

mod batch;
mod core;
mod doubt;
mod engines;
mod list;
mod plan;
mod reach;
mod reduce;
mod solutions;
mod solve;
#[cfg(test)]
mod tests;
mod witness;

pub(crate) use self::core::{Outcome, Query, Reach, Whole, Window};
pub(crate) use batch::Batches;
pub(crate) use doubt::{Claim, doubt_of};
pub(crate) use engines::lanes::Listing;
pub(crate) use engines::naturals::SubsetTables;
pub(crate) use list::solutions;
pub(crate) use plan::{combines_freely, is_quick_to_exhaust};
pub(crate) use solutions::difficulty::difficulty;
pub(crate) use solve::{solve, try_exact};
