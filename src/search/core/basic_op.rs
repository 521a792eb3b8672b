//! The four operators for which the [bound](super::bound) holds. The engines that rest on it cannot
//! name any other.

use crate::Op;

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
        Self::ALL.into_iter().find(|&basic| Op::from(basic) == op)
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
        [Self::Add, Self::Sub, Self::Mul, Self::Div][op as usize]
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
