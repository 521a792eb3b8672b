//! Judges an answer: finds it in a reply, reads it, and audits it against the hand and the rules.

pub(crate) mod audit;
mod claim;
pub(crate) mod filling;
mod find;
mod grade;
mod judge;
mod read;
mod verdict;
mod working;

pub use find::extract_answer;
pub use grade::{Extract, Grade, Label, Reading};
pub(crate) use judge::Judge;
pub(crate) use read::{Placed, Token, equation};
pub(crate) use verdict::{Checked, Span};
pub use verdict::{Detail, Flaw, Reason, Verdict};
pub(crate) use working::are_steps;
