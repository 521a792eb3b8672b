//! The `numgame` command: reads puzzles, asks the library, and writes what it says.
//!
//! It is a module of the library's crate so that the Python package can hold it too, and compile the
//! engine once. It is no part of the promised API, and no other module uses it.

mod args;
mod batch;
mod commands;
mod exit;
mod input;
pub mod memory;
mod output;
mod remarks;
mod session;
mod terminal;

/// Runs a command line, whose first word is the program's name, and ends the process.
pub fn main(argv: Vec<std::ffi::OsString>) -> ! {
    exit::abort_on_panic();
    exit::finish(args::parse(argv).and_then(commands::Cli::run))
}
