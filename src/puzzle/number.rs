//! An exact number that needs no allocation while it is small.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::num::NonZero;
use std::str::FromStr;
use std::sync::Arc;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};
use rustc_hash::FxBuildHasher;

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
#[derive(Clone, PartialEq, Eq, derive_more::Debug)]
#[debug("{self}")]
pub struct Number(Repr);

/// In lowest terms, and `Small` whenever both terms are at most `i64::MAX` in size. So equal
/// numbers are stored alike, and a small one can be negated.
#[derive(Clone, PartialEq, Eq)]
enum Repr {
    Small(i64, NonZero<i64>),
    Big(Arc<BigRational>),
}

impl Number {
    /// The same value as a `num-rational` fraction.
    pub fn to_ratio(&self) -> BigRational {
        match &self.0 {
            Repr::Small(num, den) => BigRational::new_raw((*num).into(), den.get().into()),
            Repr::Big(ratio) => BigRational::clone(ratio),
        }
    }

    /// The value, if it is an integer that fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        #[cold]
        fn of_big(ratio: &BigRational) -> Option<i64> {
            ratio.numer().to_i64().filter(|_| ratio.is_integer())
        }
        match &self.0 {
            Repr::Small(num, den) => (den.get() == 1).then_some(*num),
            Repr::Big(ratio) => of_big(ratio),
        }
    }

    /// Whether the number has no fractional part.
    #[inline]
    pub fn is_integer(&self) -> bool {
        match &self.0 {
            Repr::Small(_, den) => den.get() == 1,
            Repr::Big(ratio) => ratio.is_integer(),
        }
    }

    /// How the number compares with zero.
    #[inline]
    pub(crate) fn sign(&self) -> Ordering {
        match &self.0 {
            Repr::Small(num, _) => num.cmp(&0),
            Repr::Big(ratio) => ratio.numer().cmp(&BigInt::ZERO),
        }
    }

    #[inline]
    pub(crate) fn is_negative(&self) -> bool {
        self.sign().is_lt()
    }

    /// Whether the number is one of 0, 1, 2, ...
    #[inline]
    pub(crate) fn is_natural(&self) -> bool {
        self.is_integer() && !self.is_negative()
    }

    #[inline]
    pub(crate) fn is(&self, whole: i64) -> bool {
        self.small() == Some((whole, 1))
    }

    /// The numerator and denominator, if they are small.
    #[inline]
    pub(crate) fn small(&self) -> Option<(i64, i64)> {
        match self.0 {
            Repr::Small(num, den) => Some((num, den.get())),
            Repr::Big(_) => None,
        }
    }

    /// The numerator and denominator, if each is at most `i128::MAX` in size.
    #[inline]
    pub(crate) fn wide(&self) -> Option<(i128, i128)> {
        match &self.0 {
            Repr::Small(num, den) => Some(((*num).into(), den.get().into())),
            Repr::Big(ratio) => {
                let num = ratio.numer().to_i128().filter(|&num| num != i128::MIN);
                num.zip(ratio.denom().to_i128())
            }
        }
    }

    /// The numerator and denominator, rounded.
    #[inline]
    pub(crate) fn rounded_terms(&self) -> (f64, f64) {
        let round = |term: &BigInt| term.to_f64().unwrap_or(f64::INFINITY);
        match &self.0 {
            Repr::Small(num, den) => (*num as f64, den.get() as f64),
            Repr::Big(ratio) => (round(ratio.numer()), round(ratio.denom())),
        }
    }

    /// The size without the sign, rounded.
    #[inline]
    pub(crate) fn magnitude(&self) -> f64 {
        match &self.0 {
            Repr::Small(num, den) => num.abs() as f64 / den.get() as f64,
            Repr::Big(ratio) => match self.wide() {
                Some((num, den)) => num.abs() as f64 / den as f64,
                None => ratio.to_f64().map_or(f64::INFINITY, f64::abs),
            },
        }
    }

    /// The bits of the longer term.
    #[inline]
    pub(crate) fn bits(&self) -> u64 {
        match &self.0 {
            Repr::Small(num, den) => u64::from((num.abs() | den.get()).ilog2()) + 1,
            Repr::Big(ratio) => ratio.numer().bits().max(ratio.denom().bits()),
        }
    }

    /// The memory that it holds beyond its own two words.
    #[inline]
    pub(crate) fn heap_bytes(&self) -> usize {
        self.small().map_or_else(|| 160 + self.bits() as usize / 4, |_| 0)
    }

    #[inline]
    pub(crate) fn negated(&self) -> Self {
        Self(match &self.0 {
            Repr::Small(num, den) => Repr::Small(-num, *den),
            Repr::Big(ratio) => Repr::Big((-&**ratio).into()),
        })
    }

    /// `num / den`, which must be in lowest terms with `den` positive, or have a `den` of zero.
    #[inline]
    pub(crate) fn from_lowest_terms<T: ToPrimitive + Into<BigInt>>(num: T, den: T) -> Self {
        match (num.to_i64(), den.to_i64().and_then(NonZero::new)) {
            (Some(num), Some(den)) if num != i64::MIN => Self(Repr::Small(num, den)),
            _ => Self::big(num, den),
        }
    }

    #[cold]
    fn big(num: impl Into<BigInt>, den: impl Into<BigInt>) -> Self {
        Self(Repr::Big(BigRational::new_raw(num.into(), den.into()).into()))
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

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Number {
            #[inline]
            fn from(num: $integer) -> Self {
                Self::from_lowest_terms(num, One::one())
            }
        }
    )*};
}

from_integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize, BigInt);

impl From<BigRational> for Number {
    fn from(ratio: BigRational) -> Self {
        // `new_raw` can make anything. A hand refuses a denominator of zero.
        let is_settled = ratio.is_integer() || ratio.denom().is_zero();
        let (num, den) = if is_settled { ratio } else { ratio.reduced() }.into_raw();
        Self::from_lowest_terms(num, den)
    }
}

impl FromStr for Number {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        literal::number(text)
    }
}

impl Hash for Number {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        /// The hash of a `BigRational` divides its terms out.
        #[inline(never)]
        fn of_big(ratio: &BigRational) -> u64 {
            FxBuildHasher.hash_one((ratio.numer(), ratio.denom()))
        }
        match &self.0 {
            Repr::Small(num, den) => (num, den).hash(state),
            Repr::Big(ratio) => of_big(ratio).hash(state),
        }
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        #[cold]
        fn compare_large(left: &Number, right: &Number) -> Ordering {
            if let (Some((left, 1)), Some((right, 1))) = (left.wide(), right.wide()) {
                return left.cmp(&right);
            }
            // `Ratio::cmp` divides, and so panics on a denominator of zero.
            let (left, right) = (left.to_ratio(), right.to_ratio());
            (left.numer() * right.denom()).cmp(&(right.numer() * left.denom()))
        }
        let (Some((a, b)), Some((c, d))) = (self.small(), other.small()) else {
            return compare_large(self, other);
        };
        (i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b)))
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
            Repr::Small(num, den) if den.get() == 1 => num.fmt(f),
            Repr::Small(num, den) => write!(f, "{num}/{den}"),
            Repr::Big(ratio) => ratio.fmt(f),
        }
    }
}
