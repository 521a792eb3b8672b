//! Works back from a known value to the expressions that make it.
//!
//! A search that [`WorksBack`] lists the last steps that could meet a subgoal. Folding over those
//! gives the [simplest] witness, the [difficulty], and every [distinct] solution. The general engine
//! is one such search, and under the four operators [derive](mod@derive) is a far quicker one.

mod cost;
pub(crate) mod derive;
pub(crate) mod difficulty;
pub(crate) mod distinct;
mod last_step;
mod simplest;

pub(crate) use cost::Cost;
pub(crate) use last_step::{LastStep, WorksBack};
pub(crate) use simplest::Simplest;
