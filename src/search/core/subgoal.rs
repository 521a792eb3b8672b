//! What is asked of a part on the way back from a value, and an expression in outline.

use super::arithmetic::{Fraction, Int};
use super::grammar::{Grammar, Part};
use super::moves::Move;
use crate::Number;

/// A value that a part must have.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Subgoal {
    pub part: Part,
    pub value: Number,
    pub most: Operators,
    /// Whether the step above negates it, so that it should not end with a negation of its own.
    pub is_negated: bool,
    /// Whether a zero is to absorb the other operand of its last step. Every value of that operand will
    /// do, so such steps are listed apart, and only if they are asked for.
    pub absorbs: bool,
}

impl Subgoal {
    pub fn new(part: Part, value: Number) -> Self {
        Self { part, value, most: Operators::Any, is_negated: false, absorbs: false }
    }

    pub fn of_fraction<I: Int>(part: Part, value: &Fraction<I>) -> Self {
        Self::new(part, value.to_number())
    }
}

impl Grammar<'_> {
    /// The subgoals of which any one gives the hand this value.
    pub fn subgoals(&self, value: &Number) -> impl Iterator<Item = Subgoal> {
        self.roots().map(|root| Subgoal::new(root, value.clone()))
    }
}

/// The most operators that an expression may have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Operators {
    AtMost(u16),
    Any,
}

impl Operators {
    /// What is left after `used`, unless that is too many.
    #[inline]
    pub fn after(self, used: u16) -> Option<Self> {
        match self {
            Self::AtMost(most) => most.checked_sub(used).map(Self::AtMost),
            Self::Any => Some(Self::Any),
        }
    }

    #[inline]
    pub fn allow(self, used: u16) -> bool {
        self >= Self::AtMost(used)
    }
}

/// An expression as a meet finds it: a core, and the steps around it from the inside out. Each
/// operand is only a subgoal that is known to be met.
pub(crate) struct Chain {
    pub core: Subgoal,
    pub links: Vec<(Move, Subgoal)>,
}

impl Chain {
    pub fn new(core: Subgoal) -> Self {
        Self { core, links: Vec::new() }
    }
}
