//! The `numgame` binary, run as its users run it.

mod batches;
mod commands;
mod limits;
mod manual;
mod run;
mod solving;
