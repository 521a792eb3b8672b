//! An exact, fast solver, checker and generator for "make a number" puzzles: the 24 game,
//! Countdown, Krypto, digit puzzles, and "the smallest integer at or above a target".
//!
//! ```
//! use numgame::{Hand, Puzzle, Rules, Solver};
//!
//! let solver = Solver::new(Rules::default())?;
//! let answer = solver.solve(&Puzzle::new(Hand::new([13, 7, 5, 2])?, 33)?)?;
//! assert_eq!(answer.value(), Some(&34.into()));
//! # Ok::<(), numgame::Error>(())
//! ```
//!
//! Everything goes through a [`Solver`], made from [`Rules`] or from a [`Game`]'s. An [`Answer`] is
//! proven, or says that a [limit](Limits) stopped it. The library does no I/O, and does not panic
//! on any input. By default nothing is limited, and a hard hand of twelve or more numbers can use up
//! all memory: set [`Limits`] for hands that you do not choose.
//!
//! # Features
//!
//! - `cli` (default): the `numgame` command and its dependencies. A library user can leave it out.
//! - `formats` (default): the command reads Parquet, Arrow, xlsx, gzip and zstd.
//! - `simd` (default): use the widest vector instructions that the CPU has, chosen at run time.
//!   Without it the same kernels run as portable scalar code.

mod answer;
mod bits;
mod blanks;
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
#[allow(rustdoc::invalid_html_tags, reason = "its comments are the text of --help")]
pub mod cli;
mod deals;
mod dice;
mod error;
mod expr;
pub mod fields;
mod puzzle;
mod rules;
mod run;
mod search;
mod solver;

pub use num_bigint::BigInt;
pub use num_rational::BigRational;

pub use answer::{Answer, Doubt, Solution, Solutions};
pub use blanks::{Fillings, Template};
pub use check::{Detail, Extract, Flaw, Grade, Label, Reading, Reason, Verdict, extract_answer};
pub use deals::{Audit, Census, DealOptions, Deals, Deck, Finding, Level, PuzzleSet, Recipe};
pub use error::{Error, Stop};
pub use expr::{Expr, Operator, Step};
pub use puzzle::{Hand, Number, Puzzle};
pub use rules::{Distinct, Game, Goal, Intermediates, Op, RuleOptions, Rules, Unary, Usage};
pub use run::{Limits, Progress};
pub use solver::{Move, Moves, Solver};

// The command knows the library by its name, as any user does. So does the tests' reference.
extern crate self as numgame;
#[cfg(test)]
#[path = "../tests/support/mod.rs"]
mod testing;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
