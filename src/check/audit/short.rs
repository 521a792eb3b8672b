//! Audits a short expression, under rules that restrict only which numbers it uses and its steps.

use crate::expr::short::{CARDS, Link, OPERANDS, Short};
use crate::{Number, Op, Rules, Usage};

/// The value of a legal expression whose every step is a natural number. `None` for any other.
#[inline]
pub(crate) fn audit(short: &Short, cards: &[Number], rules: &Rules) -> Option<i64> {
    let (floor, mut values) = (rules.intermediates.floor().unwrap_or(0), [0; OPERANDS]);
    // One bit for each operand that is there to be used.
    let (mut free, mut is_legal) = (0u8, cards.len() <= CARDS);
    for (place, (&number, card)) in short.cards.iter().zip(cards).enumerate() {
        (values[place], free) = (i64::from(number), free | 1 << place);
        is_legal &= card.to_i64() == Some(values[place]);
    }
    for (result, Link { left, op, right }) in short.shape.links() {
        for operand in [left, right] {
            is_legal &= free >> operand & 1 == 1;
            free &= !(1 << operand);
        }
        let (left, right) = (values[left], values[right]);
        values[result] = match op {
            Op::Div => (left.checked_rem(right)? == 0).then(|| left / right)?,
            // A lookup, since no branch could be predicted. What saturates is refused below.
            op => *[
                left.saturating_add(right),
                left.saturating_sub(right),
                left.saturating_mul(right),
            ]
            .get(op as usize)?,
        };
        is_legal &= (floor..i64::MAX).contains(&values[result]);
        free |= 1 << result;
    }
    let (top, spare) =
        (short.shape.top(), if rules.usage == Usage::All { 0 } else { (1 << CARDS) - 1 });
    (is_legal && free & !spare == 1 << top).then_some(values[top])
}
