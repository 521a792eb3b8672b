//! From magnitudes back to values with their signs.

use itertools::iproduct;

use super::table::Value;
use crate::search::core::{Chain, Family, Fraction, Move, Signs, Subgoal};
use crate::search::solutions::Simplest;
use crate::{Expr, Stop};

/// An exact magnitude, and the signs that it can take.
pub(super) struct Signed(pub Fraction<i128>, pub Signs);

impl From<&Value> for Signed {
    #[inline]
    fn from(value: &Value) -> Self {
        Self(value.exact(), value.signs)
    }
}

impl Signed {
    #[inline]
    pub fn step(self, how: Move, side: Self) -> Option<Self> {
        let result = self.0.step(how, &side.0)?;
        let (left, right) = how.order(side.1, self.1);
        Some(Self(result.magnitude(), left.step(how.op, right, !result.is_negative())))
    }
}

/// The expression for `value`, from a chain of magnitudes.
///
/// From the inside out, it keeps an expression for each sign that the steps so far can take. Those
/// with a plus come first, so a step is negative only where it must be.
pub(super) fn write(
    simplest: &mut Simplest,
    chain: &Chain,
    value: i128,
) -> Result<Option<Expr>, Stop> {
    let mut with_each_sign = |operand: &Subgoal| {
        let mut ways = Vec::new();
        for value in [operand.value.clone(), operand.value.negated()] {
            let fraction = Fraction::<i128>::from_number(&value);
            ways.extend(fraction.zip(simplest.of_operand(&Subgoal::new(operand.part, value))?));
        }
        Ok::<_, Stop>(ways)
    };
    let mut ways = with_each_sign(&chain.core)?;
    for (how, side) in &chain.links {
        let (sides, mut next) = (with_each_sign(side)?, Vec::new());
        for ((x, inner), (y, side)) in iproduct!(&ways, &sides) {
            let Some(size) = x.magnitude().step(*how, &y.magnitude()) else { continue };
            for &how in Family::of(how.op).moves() {
                let fitting = x
                    .step(how, y)
                    .filter(|result| result.magnitude().compare(&size.magnitude()).is_eq());
                next.extend(fitting.map(|result| (result, how.write(side.clone(), inner.clone()))));
            }
        }
        next.sort_by_key(|(result, _)| result.is_negative());
        next.dedup_by_key(|(result, _)| result.is_negative());
        ways = next;
    }
    Ok(ways.into_iter().find(|(result, _)| result.to_integer() == Some(value)).map(|way| way.1))
}
