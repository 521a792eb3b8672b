//! Sets of fractions, for any operators and intermediates.

use super::ValueSet;
use crate::Rules;
use crate::search::core::BasicOp;
use crate::search::core::arithmetic::Fraction;

pub(crate) struct Rationals(Box<[Fraction<i64>]>);

impl ValueSet for Rationals {
    type Value = Fraction<i64>;

    fn card(card: i32) -> Self::Value {
        Fraction::whole(card.into())
    }

    fn integer(value: &Self::Value) -> Option<i64> {
        value.to_integer()
    }

    #[inline(always)]
    fn steps(a: &Self::Value, b: &Self::Value, rules: &Rules, found: &mut Vec<Self::Value>) {
        for op in BasicOp::ALL
            .into_iter()
            .filter(|&op| rules.allows(op.into()))
        {
            let results = [
                a.apply(op, b),
                (!op.commutes()).then(|| b.apply(op, a)).flatten(),
            ];
            found.extend(
                results
                    .into_iter()
                    .filter_map(|result| result?.into_step(rules.intermediates)),
            );
        }
    }

    fn new(mut values: Vec<Self::Value>) -> Self {
        values.sort_unstable_by(Fraction::compare);
        values.dedup_by(|a, b| a.compare(b).is_eq());
        Self(values[..].into())
    }

    fn values(&self) -> &[Self::Value] {
        &self.0
    }
}
