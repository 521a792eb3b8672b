//! What the unit tests, the integration tests and the benchmarks share.
#![allow(dead_code, reason = "each of them uses a different part")]

pub mod cases;
pub mod reference;
mod seeded;

pub use seeded::seeded;
