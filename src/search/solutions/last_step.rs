//! The last step of an expression, with a subgoal for each operand.

use crate::expr::Node;
use crate::search::core::grammar::Move;
use crate::search::core::subgoal::Subgoal;
use crate::{Op, Stop, Unary};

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

pub(crate) trait WorksBack {
    /// Every last step that meets a subgoal, and perhaps some whose operands cannot be made.
    fn last_steps(&mut self, subgoal: &Subgoal) -> Result<Vec<LastStep>, Stop>;
}
