//! [Tidying](crate::Expr::tidy), where the rules let terms move freely and no step need be awkward.

use std::hint::select_unpredictable;

use super::{CARDS, Link, OPERANDS, Shape, Short};
use crate::Op;
use crate::bits::bits_of;

/// The terms of a sum or the factors of a product, each as the bit of its earliest card.
#[derive(Clone, Copy)]
struct Line {
    terms: u32,
    /// Those that are subtracted, or divide.
    inverted: u32,
    /// The place in `Op::ALL` of the operator that joins the others. A card has none of those.
    joins: usize,
}

/// A part that is already tidy: its operand in the new shape, and its value.
type Term = (usize, u64);

impl Short {
    /// `None` if no order keeps every step a whole number from `floor` up.
    #[inline]
    pub fn tidy(&self, floor: u64) -> Option<Self> {
        let mut lines: [Line; OPERANDS] =
            std::array::from_fn(|card| Line { terms: 1 << card, inverted: 0, joins: usize::MAX });
        // One bit for each step that ends a line.
        let mut ends = 0;
        for (result, Link { left, op, right }) in self.shape.links() {
            let joins = op as usize & !1;
            let mut open = |operand: usize| {
                let line = lines[operand];
                let goes_on = line.joins == joins;
                ends &= !(u32::from(goes_on) << operand);
                let whole = (1 << first(line.terms), 0);
                select_unpredictable(goes_on, (line.terms, line.inverted), whole)
            };
            let (left, right) = (open(left), open(right));
            lines[result] = Line {
                terms: left.0 | right.0,
                inverted: left.1 | (right.1 ^ (right.0 * u32::from(!op.commutes()))),
                joins,
            };
            ends |= 1 << result;
        }
        let mut terms = std::array::from_fn(|card| (card, self.cards[card].into()));
        let mut shape = Shape::EMPTY;
        for line in bits_of(ends.into()).map(|end| lines[end % OPERANDS]) {
            terms[first(line.terms)] = write(line, &terms, floor, &mut shape)?;
        }
        Some(Self { shape, ..*self })
    }
}

/// Writes a line in the hand's order, but lets each term wait while its step would be awkward.
#[inline(always)]
fn write(line: Line, terms: &[Term; CARDS], floor: u64, shape: &mut Shape) -> Option<Term> {
    let lead = first(line.terms & !line.inverted);
    let ((mut operand, mut total), mut rest) = (terms[lead], line.terms ^ 1 << lead);
    while rest != 0 {
        let (term, op, value) = bits_of(rest.into()).find_map(|term| {
            let op = Op::ALL[(line.joins + (line.inverted >> term & 1) as usize) % 4];
            Some((term, op, step(total, op, terms[term % CARDS].1, floor)?))
        })?;
        (operand, total) = (shape.push(operand, op, terms[term % CARDS].0), value);
        rest ^= 1 << term;
    }
    Some((operand, total))
}

/// Four numbers of 16 bits cannot overflow.
#[inline(always)]
fn step(left: u64, op: Op, right: u64, floor: u64) -> Option<u64> {
    let value = match op {
        Op::Div => (left.checked_rem(right)? == 0).then(|| left / right)?,
        _ => [left.wrapping_add(right), left.wrapping_sub(right), left.wrapping_mul(right)]
            [op as usize % 3],
    };
    ((value >= floor) & ((op != Op::Sub) | (left >= right))).then_some(value)
}

#[inline(always)]
fn first(terms: u32) -> usize {
    terms.trailing_zeros() as usize % CARDS
}
