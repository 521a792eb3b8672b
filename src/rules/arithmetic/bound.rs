//! The bound on the terms of a step.

use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::Signed;

use super::{Refusal, Value};
use crate::Number;

const LARGEST_WIDE: u128 = i128::MAX as u128;

/// The largest numerator or denominator allowed. A later variant allows more.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Bound {
    /// At most `i128::MAX`, as the default bound is. A term that overflows `i128` is past it.
    Wide(u128),
    Big(Arc<BigInt>),
    None,
}

impl Bound {
    /// The least bound that admits `value`.
    pub fn of(value: &Number) -> Self {
        match value.wide() {
            Some((num, den)) => Self::Wide(num.abs().max(den).unsigned_abs()),
            None => {
                let (num, den) = value.to_ratio().into_raw();
                Self::Big(num.abs().max(den).into())
            }
        }
    }

    /// To a power of two, if it is not big.
    pub fn rounded_up(self) -> Self {
        match self {
            Self::Wide(most) => Self::Wide(most.next_power_of_two().min(LARGEST_WIDE)),
            large => large,
        }
    }

    #[inline]
    pub fn admits(&self, value: &Number) -> bool {
        if let (Self::Wide(most), Some((num, den))) = (self, value.small()) {
            return u128::from(num.abs().max(den).unsigned_abs()) <= *most;
        }
        matches!(self, Self::None) || self.admits_large(value)
    }

    #[inline(never)]
    fn admits_large(&self, value: &Number) -> bool {
        Self::of(value) <= *self
    }

    /// No term that is allowed has more bits. Operators that need this always have a bound.
    pub fn bits(&self) -> u64 {
        match self {
            Self::Wide(most) => (u128::BITS - most.leading_zeros()).into(),
            Self::Big(most) => most.bits(),
            Self::None => u32::MAX.into(),
        }
    }

    pub(super) fn admit(&self, value: Number) -> Value {
        if self.admits(&value) { Ok(value) } else { Err(Refusal::TooLarge) }
    }

    /// `num / den`, which must be in lowest terms with `den` positive.
    #[inline]
    pub(super) fn admit_terms(&self, num: i128, den: i128) -> Value {
        match self {
            Self::Wide(most) if num.unsigned_abs().max(den.unsigned_abs()) > *most => {
                Err(Refusal::TooLarge)
            }
            _ => Ok(Number::from_lowest_terms(num, den)),
        }
    }
}
