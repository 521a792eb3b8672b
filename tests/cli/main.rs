//! The `numgame` binary, run as its users run it.

mod batches;
mod blanks;
mod commands;
#[cfg(feature = "formats")]
mod formats;
mod grading;
mod layouts;
mod limits;
mod manual;
mod pipes;
mod play;
mod promises;
mod rules;
mod run;
mod sets;
mod solving;
mod steps;
