//! Prints a short expression: it measures each operand, and then puts each sign in its place.

use std::fmt;
use std::hint::select_unpredictable;

use super::{CARDS, Link, OPERANDS, Short};
use crate::rules::Binding;

/// Room for four numbers of five digits, their operators and brackets; and then for what is not shown.
const SHOWN: usize = 40;
const ROOM: usize = 64;

impl fmt::Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut widths, mut bindings) = ([0; OPERANDS], [Binding::Number; OPERANDS]);
        for (width, card) in widths.iter_mut().zip(self.cards) {
            *width = 1 + card.checked_ilog10().unwrap_or(0) as usize;
        }
        // A width leaves out the pair of brackets that the operand itself may need.
        let mut pairs = [0; OPERANDS];
        for (result, Link { left, op, right }) in self.shape.links() {
            let facts = op.facts();
            pairs[left] = usize::from(bindings[left] < facts.operands.0);
            pairs[right] = usize::from(bindings[right] < facts.operands.1);
            widths[result] = widths[left] + 3 + widths[right] + 2 * (pairs[left] + pairs[right]);
            bindings[result] = facts.binding;
        }

        let (mut text, mut starts) = ([b' '; ROOM], [SHOWN; OPERANDS]);
        starts[self.shape.top()] = 0;
        for (result, Link { left, op, right }) in self.shape.links().rev() {
            let sign = starts[result] + widths[left] + 2 * pairs[left] + 1;
            text[sign % ROOM] = op.facts().printed.as_bytes()[1];
            for (operand, start) in [(left, starts[result]), (right, sign + 2)] {
                starts[operand] = start + pairs[operand];
                let open = select_unpredictable(pairs[operand] == 1, start, SHOWN);
                let close =
                    select_unpredictable(pairs[operand] == 1, start + 1 + widths[operand], SHOWN);
                (text[open % ROOM], text[close % ROOM]) = (b'(', b')');
            }
        }
        for card in 0..CARDS {
            let (mut rest, end) = (self.cards[card], starts[card] + widths[card]);
            // Most cards have one digit or two, and take the same turns.
            for digit in 1..1 + widths[card].max(2) {
                let place =
                    select_unpredictable(digit <= widths[card], end.wrapping_sub(digit), SHOWN);
                (text[place % ROOM], rest) = (b'0' + (rest % 10) as u8, rest / 10);
            }
        }
        let text = str::from_utf8(&text).map_err(|_| fmt::Error)?;
        f.pad(&text[..widths[self.shape.top()]])
    }
}
