//! What the operators compute and how each is undone, in checked arithmetic. The general engine
//! searches with this; the checker has an evaluator of its own.
//!
//! Every function takes a [`Bound`], and gives nothing for a result that is past it.
//!
//! The inverse of a binary operator gives the only operand that may do; for a power, up to its sign.
//! Whoever uses it takes the step forwards to see that it does.

mod bound;
pub(crate) mod digits;
pub(crate) mod field;
pub(crate) mod powers;
mod terms;
#[cfg(test)]
mod tests;

pub(crate) use bound::Bound;
pub(crate) use terms::Term;

use crate::Number;

/// What a step yields.
pub(crate) type Value = Result<Number, Refusal>;

/// Why a step yields nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// It has no rational value.
    Undefined,
    /// It has one, which is past the bound.
    TooLarge,
    /// Endlessly many would do, as for `0 / 0`.
    Ambiguous,
}

impl Refusal {
    /// For a step that has the same result whatever one operand is, and perhaps the one that is wanted.
    fn of_constant(is_wanted: bool) -> Value {
        Err(if is_wanted { Self::Ambiguous } else { Self::Undefined })
    }
}
