//! A number written with a decimal point, which remembers its digits.

use derive_more::Display;

use crate::{BigInt, BigRational, Number};

/// `.4`, `0.4` and `.40` are one value, but each uses other numbers of a hand.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Display)]
#[display("{printed}")]
pub(crate) struct Decimal {
    /// All of the digits, without the point.
    pub digits: String,
    pub value: Number,
    printed: String,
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
        let ten_to = |exponent| BigInt::from(10).pow(exponent as u32);
        let (mut num, mut den) = (digits.parse::<BigInt>().ok()?, ten_to(places.len()));
        let (once, period) = places.split_at(places.len().checked_sub(repeated)?);
        let mut printed = format!("{whole}.{once}");
        if repeated > 0 {
            // The number, less itself shifted by one period, has no tail.
            num -= &num / ten_to(repeated);
            den -= ten_to(once.len());
            printed += &format!("({period})");
        }
        Some(Self { digits, value: BigRational::new(num, den).into(), printed })
    }
}
