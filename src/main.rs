//! The `numgame` command.

fn main() {
    numgame::cli::main(std::env::args_os().collect())
}
