//! An expression in outline, as a search finds it.

use std::hash::{Hash, Hasher};

use super::arithmetic::{Fraction, Int};
use super::grammar::{Move, Part};

/// A value that a part must have.
#[derive(Debug, Clone)]
pub(crate) struct Subgoal<I> {
    pub part: Part,
    pub value: Fraction<I>,
}

impl<I: Int> Subgoal<I> {
    pub fn new(part: Part, value: &Fraction<I>) -> Self {
        Self { part, value: value.clone() }
    }

    pub fn whole(part: Part, value: I) -> Self {
        Self { part, value: Fraction::whole(value) }
    }

    /// Only subgoals in lowest terms compare and hash by their value.
    pub fn reduced(&self) -> Self {
        Self { part: self.part, value: self.value.reduced() }
    }
}

impl<I: Int> PartialEq for Subgoal<I> {
    fn eq(&self, other: &Self) -> bool {
        (self.part, self.value.num(), self.value.den())
            == (other.part, other.value.num(), other.value.den())
    }
}

impl<I: Int> Eq for Subgoal<I> {}

impl<I: Int> Hash for Subgoal<I> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.part, self.value.num(), self.value.den()).hash(state);
    }
}

/// A core, and the steps around it from the inside
/// out. Each operand is only a subgoal that is known to be met.
pub(crate) struct Chain<I> {
    pub core: Subgoal<I>,
    pub links: Vec<(Move, Subgoal<I>)>,
}

impl<I> Chain<I> {
    pub fn new(core: Subgoal<I>) -> Self {
        Self { core, links: Vec::new() }
    }
}
