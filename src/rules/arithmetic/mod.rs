//! What the operators compute and how each is undone, in checked arithmetic. The general engine
//! searches with this; the checker has an evaluator of its own.
//!
//! Every function takes a [`Bound`], and gives nothing for a result that is past it.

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
}

/// What one operand must be, given the other and the result.
#[derive(Debug)]
pub(crate) enum Operand {
    None,
    One(Number),
    /// This, or its opposite.
    EitherSign(Number),
    /// Endlessly many will do, as in `0 * x = 0`; each must be tried.
    Many,
}

impl Operand {
    fn many_if(holds: bool) -> Self {
        if holds { Self::Many } else { Self::None }
    }
}

impl From<Value> for Operand {
    #[inline]
    fn from(only: Value) -> Self {
        only.map_or(Self::None, Self::One)
    }
}
