//! A rational number in two machine words while it fits, and the bound on its terms.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::num::NonZero;
use std::ops::Neg;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use crate::Number;

const LARGEST_SMALL: u64 = i64::MAX as u64;

/// In lowest terms, and `Small` whenever both terms are at most `i64::MAX` in size. A [`Number`]
/// would allocate for a denominator of 2^32, which powers reach all the time.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Ratio {
    Small(i64, NonZero<i64>),
    Big(Arc<BigRational>),
}

/// The largest numerator or denominator allowed. A later variant allows more.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Bound {
    Small(u64),
    Big(Arc<BigUint>),
    None,
}

impl Ratio {
    /// `whole` must not be `i64::MIN`.
    pub const fn whole(whole: i64) -> Self {
        Self::Small(whole, NonZero::new(1).expect("1 is not 0"))
    }

    /// `num / den`, which must be in lowest terms with `den` positive.
    #[inline]
    pub(super) fn from_terms(num: i128, den: i128, bound: &Bound) -> Option<Self> {
        let height = num.unsigned_abs().max(den.unsigned_abs());
        match bound {
            Bound::Small(most) if height > u128::from(*most) => None,
            _ if height <= u128::from(LARGEST_SMALL) => {
                Some(Self::Small(num as i64, NonZero::new(den as i64)?))
            }
            _ => Self::from_big(BigRational::new_raw(num.into(), den.into()), bound),
        }
    }

    /// `ratio` must be in lowest terms.
    #[cold]
    pub(super) fn from_big(ratio: BigRational, bound: &Bound) -> Option<Self> {
        Some(Self::from(ratio)).filter(|ratio| bound.admits(ratio))
    }

    /// The numerator and denominator, if they are small.
    #[inline]
    pub fn small(&self) -> Option<(i64, i64)> {
        match *self {
            Self::Small(num, den) => Some((num, den.get())),
            Self::Big(_) => None,
        }
    }

    pub(super) fn to_big(&self) -> BigRational {
        match self {
            Self::Small(num, den) => BigRational::new_raw((*num).into(), den.get().into()),
            Self::Big(ratio) => BigRational::clone(ratio),
        }
    }

    pub fn to_number(&self) -> Number {
        match self.small() {
            Some((num, den)) => Number::from_lowest_terms(num.into(), den.into()),
            None => self.to_big().into(),
        }
    }

    /// The size without the sign, rounded.
    #[inline]
    pub fn magnitude(&self) -> f64 {
        match self {
            Self::Small(num, den) => num.abs() as f64 / den.get() as f64,
            Self::Big(ratio) => ratio.to_f64().map_or(f64::INFINITY, f64::abs),
        }
    }

    /// The bits of the longer term.
    #[inline]
    pub fn bits(&self) -> u64 {
        match self {
            Self::Small(num, den) => (num.abs() | den.get()).ilog2() as u64 + 1,
            Self::Big(ratio) => ratio.numer().bits().max(ratio.denom().bits()),
        }
    }

    #[inline]
    pub fn is_integer(&self) -> bool {
        match self {
            Self::Small(_, den) => den.get() == 1,
            Self::Big(ratio) => ratio.is_integer(),
        }
    }

    #[inline]
    pub fn is_negative(&self) -> bool {
        match self {
            Self::Small(num, _) => *num < 0,
            Self::Big(ratio) => ratio.is_negative(),
        }
    }

    #[inline]
    pub fn is_natural(&self) -> bool {
        self.is_integer() && !self.is_negative()
    }

    #[inline]
    pub fn is(&self, whole: i64) -> bool {
        self.small() == Some((whole, 1))
    }

    pub fn abs(&self) -> Self {
        if self.is_negative() { -self } else { self.clone() }
    }

    /// One over this, unless it is 0.
    #[inline]
    pub(super) fn recip(&self) -> Option<Self> {
        Some(match self {
            Self::Small(num, den) => {
                Self::Small(den.get() * num.signum(), NonZero::new(num.abs())?)
            }
            Self::Big(ratio) => Self::Big(Arc::new(ratio.recip())),
        })
    }
}

impl Neg for &Ratio {
    type Output = Ratio;

    #[inline]
    fn neg(self) -> Ratio {
        match self {
            Ratio::Small(num, den) => Ratio::Small(-num, *den),
            Ratio::Big(ratio) => Ratio::Big(Arc::new(-&**ratio)),
        }
    }
}

impl From<BigRational> for Ratio {
    fn from(ratio: BigRational) -> Self {
        let small = |term: &BigInt| term.to_i64().filter(|&term| term != i64::MIN);
        match (small(ratio.numer()), small(ratio.denom()).and_then(NonZero::new)) {
            (Some(num), Some(den)) => Self::Small(num, den),
            _ => Self::Big(Arc::new(ratio)),
        }
    }
}

impl From<&Number> for Ratio {
    fn from(number: &Number) -> Self {
        match number.to_i64() {
            Some(whole) if whole != i64::MIN => Self::whole(whole),
            _ => number.to_ratio().into(),
        }
    }
}

impl Hash for Ratio {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Small(num, den) => (num, den).hash(state),
            // The hash of a `BigRational` divides its terms out.
            Self::Big(ratio) => (ratio.numer(), ratio.denom()).hash(state),
        }
    }
}

impl Ord for Ratio {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.small(), other.small()) {
            (Some((a, b)), Some((c, d))) => {
                (i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b)))
            }
            _ => self.to_big().cmp(&other.to_big()),
        }
    }
}

impl PartialOrd for Ratio {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Bound {
    /// The least bound that admits `value`.
    pub fn of(value: &Ratio) -> Self {
        match value {
            Ratio::Small(num, den) => Self::Small(num.abs().max(den.get()).unsigned_abs()),
            Ratio::Big(ratio) => Self::Big(Arc::new(height(ratio).clone())),
        }
    }

    /// To a power of two, if it is small.
    pub fn rounded_up(self) -> Self {
        match self {
            Self::Small(most) => Self::Small(most.next_power_of_two().min(LARGEST_SMALL)),
            large => large,
        }
    }

    #[inline]
    pub fn admits(&self, value: &Ratio) -> bool {
        match (self, value) {
            (Self::Small(most), Ratio::Small(num, den)) => {
                num.abs().max(den.get()).unsigned_abs() <= *most
            }
            (Self::Small(_), Ratio::Big(_)) => false,
            (Self::Big(most), Ratio::Big(ratio)) => height(ratio) <= most,
            _ => true,
        }
    }

    /// No term that is allowed has more bits. Operators that need this always have a bound.
    pub(super) fn bits(&self) -> u64 {
        match self {
            Self::Small(_) => 63,
            Self::Big(most) => most.bits(),
            Self::None => u32::MAX.into(),
        }
    }
}

pub(super) fn height(ratio: &BigRational) -> &BigUint {
    ratio.numer().magnitude().max(ratio.denom().magnitude())
}
