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
    /// How many of the last digits repeat for ever.
    repeated: usize,
    value: Number,
}

impl Decimal {
    /// The last `repeated` of `places` repeat. `None` unless there are only digits, at least one
    /// after the point, and no needless 0 in front.
    pub fn new(whole: &str, places: &str, repeated: usize) -> Option<Self> {
        let digits = [whole, places].concat();
        let is_padded = whole.len() > 1 && whole.starts_with('0');
        if places.is_empty() || is_padded || !digits.bytes().all(|c| c.is_ascii_digit()) {
            return None;
        }
        let ten_to = |exponent: usize| Some(BigInt::from(10).pow(exponent.try_into().ok()?));
        let (mut num, mut den) = (digits.parse::<BigInt>().ok()?, ten_to(places.len())?);
        if repeated > 0 {
            // The number, less itself shifted by one period, has no tail.
            let period = ten_to(repeated)?;
            (num, den) = (&num - &num / &period, &den - &den / &period);
        }
        Some(Self {
            value: BigRational::new(num, den).into(),
            whole: whole.len(),
            repeated,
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
        match places.split_at(places.len() - self.repeated) {
            (_, "") => write!(f, "{whole}.{places}"),
            (places, repeated) => write!(f, "{whole}.{places}({repeated})"),
        }
    }
}
