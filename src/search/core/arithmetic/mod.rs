//! Exact arithmetic in the narrowest integers that a hand allows, and the floats that filter for it.

mod fraction;
mod int;
mod span;

pub(crate) use fraction::Fraction;
pub(crate) use int::{Int, Whole, with_width};
pub(crate) use span::{SLACK, Span, larger};
