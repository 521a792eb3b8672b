//! A number written with a decimal point, which remembers its digits.

use std::fmt;

use num_bigint::BigInt;
use num_rational::BigRational;

use crate::Number;

/// `.4`, `0.4` and `.40` are one value, but each uses other numbers of a hand.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Decimal {
    digits: String,
    /// How many of the digits stand before the point.
    whole: usize,
    value: Number,
}

impl Decimal {
    /// `None` unless there are only digits, at least one after the point, and no needless 0 in front.
    pub fn new(whole: &str, places: &str) -> Option<Self> {
        let digits = [whole, places].concat();
        let is_padded = whole.len() > 1 && whole.starts_with('0');
        if places.is_empty() || is_padded || !digits.bytes().all(|c| c.is_ascii_digit()) {
            return None;
        }
        let scale = BigInt::from(10).pow(places.len().try_into().ok()?);
        Some(Self {
            value: BigRational::new(digits.parse().ok()?, scale).into(),
            whole: whole.len(),
            digits,
        })
    }

    /// All of the digits, without the point.
    pub fn digits(&self) -> &str {
        &self.digits
    }

    pub fn value(&self) -> &Number {
        &self.value
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (whole, places) = self.digits.split_at(self.whole);
        write!(f, "{whole}.{places}")
    }
}
