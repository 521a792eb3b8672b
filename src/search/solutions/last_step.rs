//! The last step of an expression, with a subgoal for each operand.

use crate::expr::Node;
use crate::search::core::{Move, Subgoal};
use crate::{Expr, Op, Stop, Unary};

pub(crate) enum LastStep {
    /// No step at all: a number as it is written.
    Number(Node),
    /// No step yet: whatever meets this subgoal meets the one in hand.
    Same(Subgoal),
    Unary(Unary, Subgoal),
    Binary {
        how: Move<Op>,
        side: Subgoal,
        other: Subgoal,
    },
}

impl LastStep {
    /// The expression that ends with this step, if `write` has one for each operand.
    pub fn write<E>(
        &self,
        mut write: impl FnMut(&Subgoal) -> Result<Option<Expr>, E>,
    ) -> Result<Option<Expr>, E> {
        Ok(match self {
            Self::Number(node) => Some(Expr::from_postfix(vec![node.clone()])),
            Self::Same(inner) => write(inner)?,
            Self::Unary(unary, inner) => write(inner)?.map(|inner| inner.under(*unary)),
            // The side is known to be met, so the other operand goes first.
            Self::Binary { how, side, other } => match write(other)? {
                Some(other) => write(side)?.map(|side| how.write(side, other)),
                None => None,
            },
        })
    }
}

pub(crate) trait WorksBack {
    /// Every last step that meets a subgoal, and perhaps some whose operands cannot be made.
    fn last_steps(&mut self, subgoal: &Subgoal) -> Result<Vec<LastStep>, Stop>;
}
