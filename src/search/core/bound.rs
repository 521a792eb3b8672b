//! The bound on a hand's values, by which every engine picks its arithmetic; and the tests by which
//! the meets drop a hole that is too high for its gap.
//!
//! Let `M` be the product of the cards' [weights](weight). Every value over those cards, unreduced,
//! has a numerator of at most `M` and a denominator of at most `M / 2`. So no value exceeds `M`, or
//! lies between 0 and `1 / M`.
//!
//! Each weight is such a bound for its card, and the bounds multiply: `a/b + c/d` has the numerator
//! `ad + cb <= M·N/2 + N·M/2`, and the other three operators have less.

use super::arithmetic::{Span, larger};
use super::moves::{BasicOp, Move};
use crate::Number;
use crate::rules::arithmetic::digits;

/// A card's numerator and denominator, rounded, and without its sign.
#[inline]
pub(crate) fn terms(card: &Number) -> (f64, f64) {
    let (num, den) = card.rounded_terms();
    (num.abs(), den)
}

/// The factor of the card `num / den` in the bound.
#[inline]
pub(crate) fn weight((num, den): (f64, f64)) -> f64 {
    larger(num.abs(), 2.0 * den)
}

/// A card's factor where it may be written onto another: 10 to the power of its digits.
pub(crate) fn shift(card: &Number) -> f64 {
    (0..digits::length(card)).map(|_| 10.0).product()
}

/// A logarithm from the float's bits: fast, the same on every machine, and less than 0.09 too low.
#[inline]
pub(crate) fn rough_log2(x: f64) -> f64 {
    x.to_bits() as f64 / (1u64 << 52) as f64 - 1023.0
}

/// The least denominator of `g`, where a step with a side `y = num / den` makes of it a result `w`
/// in `span`, whose denominator is at least `outer`.
///
/// The denominator of `w` is at most that of `g` times a term of `y`; and for `w = y / g`, so is its
/// numerator.
#[inline(always)]
pub(crate) fn least_den(outer: f64, span: Span, how: Move, (num, den): (f64, f64)) -> f64 {
    let factor = match (how.op, how.side_first) {
        (BasicOp::Div, false) => 1.0 / num,
        (BasicOp::Div, true) => span.lo * (1.0 / num),
        _ => 1.0 / den,
    };
    larger(outer * factor, 1.0)
}

/// Whether a value of at most this `height` could lie in a span from zero up, with a denominator of
/// at least `least_den`.
#[inline(always)]
pub(crate) fn is_in_reach(Span { lo, hi }: Span, least_den: f64, height: f64) -> bool {
    (least_den * (1.0 + lo) <= height) & (lo <= hi) & ((lo == 0.0) | (hi * height >= 1.0))
}
