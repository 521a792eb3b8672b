//! The `numgame` command: reads puzzles, asks the library, and writes what it says.

mod args;
mod batch;
mod commands;
mod exit;
mod input;
mod lock;
mod memory;
mod output;
mod quote;
mod session;
mod terminal;

#[cfg(test)]
#[path = "../../tests/support/seeded.rs"]
mod testing;

fn main() {
    exit::abort_on_panic();
    exit::finish(commands::run(args::parse()));
}
