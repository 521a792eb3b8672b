//! One module for each way to search. Each states what it accepts, and [`plan`](super::plan) chooses.

pub(super) mod dense;
pub(super) mod hunt;
pub(super) mod lanes;
pub(super) mod meet;
pub(super) mod subsets;
pub(super) mod whole_steps;
