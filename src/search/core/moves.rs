//! The operators as the searches see them, each with the order of its operands.

use crate::rules::arithmetic::{Bound, Value};
use crate::{Expr, Number, Op};

/// The four operators for which the [bound](super::bound) holds. The engines that rest on it cannot
/// name any other. They stand in the same order as the first four of [`Op`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum BasicOp {
    Add,
    Sub,
    Mul,
    Div,
}

impl BasicOp {
    pub const ALL: [Self; 4] = [Self::Add, Self::Sub, Self::Mul, Self::Div];

    pub fn of(op: Op) -> Option<Self> {
        Self::ALL.get(op as usize).copied()
    }

    /// `+` and `-` are one family, and `*` and `/` the other.
    #[inline]
    pub fn is_additive(self) -> bool {
        matches!(self, Self::Add | Self::Sub)
    }
}

impl From<BasicOp> for Op {
    #[inline]
    fn from(op: BasicOp) -> Self {
        Self::ALL[op as usize]
    }
}

/// Compiles `body` once for each operator, so that a loop in it does not choose on every turn.
macro_rules! with_constant_op {
    ($op:expr, |$name:ident| $body:expr) => {
        with_constant_op!(@each $op, $name, $body, Add Sub Mul Div)
    };
    (@each $op:expr, $name:ident, $body:expr, $($variant:ident)*) => {
        match $op {
            $($crate::search::core::BasicOp::$variant => {
                let $name = $crate::search::core::BasicOp::$variant;
                $body
            })*
        }
    };
}
pub(crate) use with_constant_op;

/// An operator, and which half of a split stands first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Move<O = BasicOp> {
    pub op: O,
    pub side_first: bool,
}

impl<O: Into<Op> + Copy> Move<O> {
    pub fn write(self, side: Expr, other: Expr) -> Expr {
        let (left, right) = self.order(side, other);
        left.join(self.op.into(), right)
    }

    /// The one value of the other half that [may make](crate::rules::arithmetic) `value` with `side`.
    #[inline]
    pub fn undo(self, value: &Number, side: &Number, bound: &Bound) -> Value {
        let facts = self.op.into().facts();
        (if self.side_first { facts.right } else { facts.left })(value, side, bound)
    }

    /// The left and right operands.
    #[inline(always)]
    pub fn order<T>(self, side: T, other: T) -> (T, T) {
        if self.side_first { (side, other) } else { (other, side) }
    }
}

impl Move {
    /// The move with this [index](Move::index).
    #[inline(always)]
    pub fn at(index: usize) -> Self {
        Self { op: BasicOp::ALL[index / 2 % 4], side_first: index % 2 == 1 }
    }

    /// Its place among the eight moves.
    #[inline(always)]
    pub fn index(self) -> usize {
        2 * self.op as usize + usize::from(self.side_first)
    }

    /// The move that gets the other half's value back, with the result in its place.
    #[inline]
    pub fn inverse(self) -> Self {
        match (self.op, self.side_first) {
            (BasicOp::Sub | BasicOp::Div, true) => self,
            _ => Self { op: BasicOp::ALL[self.op as usize ^ 1], side_first: false },
        }
    }

    /// Whether the other half is a divisor.
    #[inline]
    pub fn divides_side(self) -> bool {
        self.op == BasicOp::Div && self.side_first
    }

    /// Whether a side of zero makes the result zero, whatever the other half is.
    #[inline]
    pub fn absorbs_zero(self) -> bool {
        self.op == BasicOp::Mul || self.divides_side()
    }
}
