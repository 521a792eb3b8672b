//! The last step of an expression, with something that stands for each operand.

use super::cost::Cost;
use crate::expr::Node;
use crate::search::core::{Move, Subgoal};
use crate::{Expr, Number, Op, Stop, Unary};

pub(crate) enum LastStep<O = Subgoal> {
    /// No step at all: a number as it is written.
    Number(Node),
    /// No step yet: the operand is the whole of it.
    Same(O),
    Unary(Unary, O),
    Binary {
        how: Move<Op>,
        side: O,
        other: O,
    },
}

impl<O> LastStep<O> {
    #[inline]
    pub fn map<U>(&self, stand_in: impl Fn(&O) -> U) -> LastStep<U> {
        match self {
            Self::Number(node) => LastStep::Number(node.clone()),
            Self::Same(inner) => LastStep::Same(stand_in(inner)),
            Self::Unary(unary, inner) => LastStep::Unary(*unary, stand_in(inner)),
            Self::Binary { how, side, other } => {
                LastStep::Binary { how: *how, side: stand_in(side), other: stand_in(other) }
            }
        }
    }

    /// The cost of this step alone, where it yields `value`.
    pub fn cost(&self, value: &Number) -> Cost {
        match self {
            Self::Number(node) => Cost::number(node),
            Self::Same(_) => Cost::default(),
            Self::Unary(..) => Cost::step(value),
            Self::Binary { how, .. } => Cost::binary(how.op, value),
        }
    }

    /// The cost of its operands together.
    pub fn cost_within(&self, cost: impl Fn(&O) -> Cost) -> Cost {
        match self {
            Self::Number(_) => Cost::default(),
            Self::Same(inner) | Self::Unary(_, inner) => cost(inner),
            Self::Binary { side, other, .. } => cost(side) + cost(other),
        }
    }
}

impl From<LastStep<Expr>> for Expr {
    fn from(step: LastStep<Self>) -> Self {
        match step {
            LastStep::Number(node) => Self::from_postfix(vec![node]),
            LastStep::Same(inner) => inner,
            LastStep::Unary(unary, inner) => inner.under(unary),
            LastStep::Binary { how, side, other } => how.write(side, other),
        }
    }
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
