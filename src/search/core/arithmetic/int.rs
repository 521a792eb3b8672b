//! The three widths of integer.

use std::cmp::Ordering;
use std::fmt::Debug;
use std::hash::Hash;

use num_bigint::BigInt;

use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use crate::Number;
use crate::rules::arithmetic::{Bound, Term, field};

/// An integer, with arithmetic that takes no ownership.
pub(crate) trait Whole: Ord + Clone + From<i64> + Into<Number> {
    fn plus(&self, other: &Self) -> Self;
    fn minus(&self, other: &Self) -> Self;
    fn times(&self, other: &Self) -> Self;

    fn to_number(&self) -> Number {
        self.clone().into()
    }
}

impl Whole for Number {
    fn plus(&self, other: &Self) -> Self {
        field::sum(self, other, &Bound::None).expect("nothing bounds the sum")
    }

    fn minus(&self, other: &Self) -> Self {
        self.plus(&other.negated())
    }

    fn times(&self, other: &Self) -> Self {
        field::product(self, other, &Bound::None).expect("nothing bounds the product")
    }
}

/// An integer type in which a search does its arithmetic unchecked, because
/// [`Grammar::bits`](crate::search::core::grammar::Grammar::bits) proves that nothing overflows.
pub(crate) trait Int:
    Whole + Term + TryFrom<BigInt> + Hash + Debug + Send + Sync + 'static
{
    /// Terms stay below 2 to this power, which leaves room for a window around a target.
    const BITS: u32;

    /// Compares `a * b` with `c * d`, either of which may be too wide for `Self`.
    #[inline]
    fn cmp_products(a: &Self, b: &Self, c: &Self, d: &Self) -> Ordering {
        let wide = |x: &Self| -> BigInt { x.clone().into() };
        match (a.checked_mul(b), c.checked_mul(d)) {
            (Some(left), Some(right)) => left.cmp(&right),
            _ => (wide(a) * wide(b)).cmp(&(wide(c) * wide(d))),
        }
    }

    /// `self / den`, within three roundings; infinite or zero where `f64` runs out.
    #[inline]
    fn over(&self, den: &Self) -> f64 {
        match (self.to_f64(), den.to_f64()) {
            (Some(num), Some(den)) if Self::BITS < 1000 || (num + den).is_finite() => num / den,
            _ => BigRational::new_raw(self.clone().into(), den.clone().into())
                .to_f64()
                .unwrap_or(0.0),
        }
    }

    /// An integer, pulled in to just beyond every value if it is wider.
    fn saturating_from(number: &Number) -> Self {
        let (mut wide, _) = number.to_ratio().into_raw();
        if wide.bits() > Self::BITS.into() {
            wide = wide.signum() << Self::BITS;
        }
        Self::try_from(wide).unwrap_or_else(|_| unreachable!("it was clamped to fit"))
    }
}

/// Evaluates `body` with `width` as the narrowest [`Int`] that holds `bits`.
macro_rules! with_width {
    ($bits:expr, $width:ident => $body:expr) => {
        match $bits {
            bits if bits < f64::from(<i64 as Int>::BITS) => {
                type $width = i64;
                $body
            }
            bits if bits < f64::from(<i128 as Int>::BITS) => {
                type $width = i128;
                $body
            }
            _ => {
                type $width = num_bigint::BigInt;
                $body
            }
        }
    };
}
pub(crate) use with_width;

macro_rules! widths {
    ($($integer:ty),*) => {$(
        impl Whole for $integer {
            #[inline]
            fn plus(&self, other: &Self) -> Self {
                self + other
            }

            #[inline]
            fn minus(&self, other: &Self) -> Self {
                self - other
            }

            #[inline]
            fn times(&self, other: &Self) -> Self {
                self * other
            }
        }
    )*};
}

widths!(i64, i128, BigInt);

impl Int for i64 {
    const BITS: u32 = 61;

    #[inline]
    fn cmp_products(a: &Self, b: &Self, c: &Self, d: &Self) -> Ordering {
        (i128::from(*a) * i128::from(*b)).cmp(&(i128::from(*c) * i128::from(*d)))
    }
}

impl Int for i128 {
    const BITS: u32 = 125;
}

impl Int for BigInt {
    const BITS: u32 = u32::MAX;
}
