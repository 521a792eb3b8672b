//! One module for each way to search. Each may decline a puzzle, and [`plan`](super::plan) says in
//! which order they are asked.

pub(super) mod dense;
pub(super) mod extremes;
pub(super) mod flat;
pub(super) mod general;
pub(super) mod growth;
pub(super) mod hunt;
pub(super) mod lanes;
pub(super) mod meet;
pub(super) mod naturals;
pub(super) mod sums;
