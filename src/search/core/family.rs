//! The two families of operators, for the meets in which cards combine freely.

use super::moves::BasicOp::{self, Add, Div, Mul, Sub};
use super::moves::Move;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Family {
    Products,
    Sums,
}

impl Family {
    pub const BOTH: [Self; 2] = [Self::Products, Self::Sums];

    #[inline(always)]
    pub fn of(op: BasicOp) -> Self {
        Self::BOTH[usize::from(op.is_additive())]
    }

    #[inline(always)]
    pub fn opposite(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// With a side `y`: `x + y`, `y - x` and `x - y`, or the same for products.
    #[inline(always)]
    pub const fn moves(self) -> &'static [Move; 3] {
        const fn moves(joins: BasicOp, parts: BasicOp) -> [Move; 3] {
            [
                Move { op: joins, side_first: false },
                Move { op: parts, side_first: true },
                Move { op: parts, side_first: false },
            ]
        }
        match self {
            Self::Products => &const { moves(Mul, Div) },
            Self::Sums => &const { moves(Add, Sub) },
        }
    }

    /// The moves whose results differ in more than their sign.
    #[inline(always)]
    pub fn unsigned_moves(self) -> &'static [Move] {
        &self.moves()[..3 - self as usize]
    }
}
