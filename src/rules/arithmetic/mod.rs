//! What the operators compute and how each is undone, in checked arithmetic. The general engine
//! searches with this; the checker has an evaluator of its own.
//!
//! Every function takes a [`Bound`], and gives nothing for a result that is past it.

pub(crate) mod digits;
pub(crate) mod field;
pub(crate) mod powers;
mod ratio;
#[cfg(test)]
mod tests;

pub(crate) use ratio::{Bound, Ratio};

/// What one operand must be, given the other and the result.
#[derive(Debug)]
pub(crate) enum Operand {
    None,
    One(Ratio),
    /// This, or its opposite.
    EitherSign(Ratio),
    /// Endlessly many will do, as in `0 * x = 0`; each must be tried.
    Many,
}

impl Operand {
    fn many_if(holds: bool) -> Self {
        if holds { Self::Many } else { Self::None }
    }
}

impl From<Option<Ratio>> for Operand {
    #[inline]
    fn from(only: Option<Ratio>) -> Self {
        only.map_or(Self::None, Self::One)
    }
}
