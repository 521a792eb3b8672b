//! An exact number that needs no allocation while it is small.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

use super::literal::{self, MAX_DIGITS};
use crate::Error;

/// An exact rational number: a [`BigRational`] that is stored inline while it is small.
///
/// It is read from an integer, a fraction, a decimal or one of the cards `A J Q K`.
///
/// ```
/// use numgame::{BigRational, Number};
///
/// let half: Number = "0.5".parse()?;
/// assert_eq!(half.to_string(), "1/2");
/// assert_eq!(half.to_ratio(), BigRational::new(1.into(), 2.into()));
/// assert_eq!("q".parse::<Number>()?.to_i64(), Some(12));
/// # Ok::<(), numgame::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Number(Repr);

/// In lowest terms, and `Small` whenever that fits, so that equal numbers are stored alike.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Small { num: i64, den: u32 },
    Big(Arc<BigRational>),
}

impl Number {
    /// The same value as a `num-rational` fraction.
    pub fn to_ratio(&self) -> BigRational {
        match &self.0 {
            Repr::Small { num, den } => BigRational::new_raw((*num).into(), (*den).into()),
            Repr::Big(ratio) => BigRational::clone(ratio),
        }
    }

    /// The value, if it is an integer that fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Repr::Small { num, den: 1 } => Some(num),
            _ => None,
        }
    }

    /// Whether the number has no fractional part.
    #[inline]
    pub fn is_integer(&self) -> bool {
        match &self.0 {
            Repr::Small { den, .. } => *den == 1,
            Repr::Big(ratio) => ratio.is_integer(),
        }
    }

    /// How the number compares with zero.
    #[inline]
    pub(crate) fn sign(&self) -> Ordering {
        match &self.0 {
            Repr::Small { num, .. } => num.cmp(&0),
            Repr::Big(ratio) => ratio.numer().cmp(&BigInt::ZERO),
        }
    }

    /// Whether the number is one of 0, 1, 2, ...
    #[inline]
    pub(crate) fn is_natural(&self) -> bool {
        self.is_integer() && self.sign().is_ge()
    }

    /// The numerator and denominator, if they are small.
    #[inline]
    pub(crate) fn small(&self) -> Option<(i64, u32)> {
        match self.0 {
            Repr::Small { num, den } => Some((num, den)),
            Repr::Big(_) => None,
        }
    }

    /// The numerator and denominator, rounded.
    pub(crate) fn rounded_terms(&self) -> (f64, f64) {
        let round = |term: &BigInt| term.to_f64().unwrap_or(f64::INFINITY);
        match &self.0 {
            Repr::Small { num, den } => (*num as f64, f64::from(*den)),
            Repr::Big(ratio) => (round(ratio.numer()), round(ratio.denom())),
        }
    }

    /// `num / den`, which must be in lowest terms with `den` positive.
    #[inline]
    pub(crate) fn from_lowest_terms(num: i128, den: i128) -> Self {
        match (num.try_into(), den.try_into()) {
            (Ok(num), Ok(den)) => Self(Repr::Small { num, den }),
            _ => Self(Repr::Big(Arc::new(BigRational::new_raw(num.into(), den.into())))),
        }
    }

    /// Refuses an input that is past the limit on digits, or is no number.
    #[inline]
    pub(crate) fn check_input(&self) -> Result<(), Error> {
        #[cold]
        fn check(ratio: &BigRational) -> Result<(), Error> {
            let limit = BigInt::from(10).pow(MAX_DIGITS as u32);
            if ratio.denom().is_zero() {
                Err(Error::Input(format!("{ratio} divides by zero")))
            } else if ratio.numer().abs() >= limit || *ratio.denom() >= limit {
                Err(literal::too_long("a number"))
            } else {
                Ok(())
            }
        }
        if let Repr::Big(ratio) = &self.0 { check(ratio) } else { Ok(()) }
    }
}

impl From<i64> for Number {
    #[inline]
    fn from(num: i64) -> Self {
        Self(Repr::Small { num, den: 1 })
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Number {
            #[inline]
            fn from(num: $integer) -> Self {
                num.to_i64().map_or_else(|| BigInt::from(num).into(), Self::from)
            }
        }
    )*};
}

from_integers!(i8, i16, i32, i128, isize, u8, u16, u32, u64, u128, usize);

impl From<BigInt> for Number {
    fn from(num: BigInt) -> Self {
        BigRational::from(num).into()
    }
}

impl From<BigRational> for Number {
    fn from(ratio: BigRational) -> Self {
        // `new_raw` can make anything. A hand refuses a denominator of zero.
        if ratio.denom().is_zero() {
            return Self(Repr::Big(Arc::new(ratio)));
        }
        let ratio = if ratio.is_integer() { ratio } else { ratio.reduced() };
        match (ratio.numer().to_i64(), ratio.denom().to_u32()) {
            (Some(num), Some(den)) => Self(Repr::Small { num, den }),
            _ => Self(Repr::Big(Arc::new(ratio))),
        }
    }
}

impl FromStr for Number {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        literal::number(text)
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.small(), other.small()) {
            (Some((a, b)), Some((c, d))) => {
                (i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b)))
            }
            // `Ratio::cmp` divides, and so panics on a denominator of zero.
            _ => {
                let (left, right) = (self.to_ratio(), other.to_ratio());
                (left.numer() * right.denom()).cmp(&(right.numer() * left.denom()))
            }
        }
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Repr::Small { num, den: 1 } => num.fmt(f),
            Repr::Small { num, den } => write!(f, "{num}/{den}"),
            Repr::Big(ratio) => ratio.fmt(f),
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
