//! The rules of a game, as data.

mod game;
mod names;
mod op;
mod options;

pub use game::Game;
pub use op::Op;
pub use options::RuleOptions;

use crate::{Error, Number};

/// Which expressions are legal, and which of their values is the answer.
///
/// Start from the default or from a [`Game`], and change what differs. Under any rules only an
/// integer result counts, and an expression that divides by zero has no value.
///
/// ```
/// use numgame::{Goal, Op, Rules};
///
/// let mut rules = Rules::default();
/// rules.goal = Goal::Nearest;
/// rules.ops = vec![Op::Add, Op::Mul];
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// Which reachable integer is the answer.
    pub goal: Goal,
    /// How many of the numbers must be used.
    pub usage: Usage,
    /// What each operation may yield.
    pub intermediates: Intermediates,
    /// The operators allowed. Default: all four.
    pub ops: Vec<Op>,
    /// Exactly these binary operators, each once, in any order. Default: no such demand.
    pub with_ops: Option<Vec<Op>>,
    /// The numbers keep their order. Default: false.
    pub in_order: bool,
    /// Neighbours may be written together as one number, which never starts with 0. Implies
    /// `in_order`. Default: false.
    pub concat: bool,
    /// Without brackets, an expression is one flat line with the usual precedence. Default: true.
    pub brackets: bool,
    /// Unary minus is allowed; without brackets, only before the first number. Default: false.
    pub negation: bool,
}

/// Which reachable integer is the answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Goal {
    /// The smallest at or above the target.
    #[default]
    AtLeast,
    /// The largest at or below the target.
    AtMost,
    /// The closest to the target; a tie goes to the smaller.
    Nearest,
    /// The target itself.
    Exact,
}

/// How many of a hand's numbers an expression uses. None is used more often than it was dealt.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Usage {
    /// Every number.
    #[default]
    All,
    /// One or more.
    Any,
}

/// What each operation may yield. The hand's own numbers are not bound by this.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Intermediates {
    /// Any rational number.
    #[default]
    Fractions,
    /// Integers of either sign.
    Integers,
    /// Integers from 0.
    NonNegative,
    /// Integers from 1.
    Positive,
}

impl Intermediates {
    /// The smallest value that a step may yield, if there is one.
    pub(crate) fn floor(self) -> Option<i64> {
        match self {
            Self::Fractions | Self::Integers => None,
            Self::NonNegative => Some(0),
            Self::Positive => Some(1),
        }
    }

    pub(crate) fn are_whole(self) -> bool {
        self != Self::Fractions
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            goal: Goal::default(),
            usage: Usage::default(),
            intermediates: Intermediates::default(),
            ops: Op::ALL.to_vec(),
            with_ops: None,
            in_order: false,
            concat: false,
            brackets: true,
            negation: false,
        }
    }
}

impl Rules {
    #[inline]
    pub(crate) fn allows(&self, op: Op) -> bool {
        self.ops.contains(&op) && self.with_ops.as_ref().is_none_or(|ops| ops.contains(&op))
    }

    #[inline]
    pub(crate) fn keeps_order(&self) -> bool {
        self.in_order || self.concat
    }

    /// Whether an expression is only signs written between the numbers as they stand.
    pub(crate) fn is_one_line(&self) -> bool {
        self.keeps_order() && !self.brackets
    }

    /// Refuses rules that have no meaning for any hand.
    pub(crate) fn validate(&self) -> Result<(), Error> {
        let mut demanded = self.with_ops.iter().flatten();
        let fault = if self.ops.is_empty() {
            "no operator is allowed; name at least one of + - * /".into()
        } else if let Some(op) = demanded.find(|op| !self.ops.contains(op)) {
            format!("{op} is among the operators to use, but not among those allowed")
        } else if self.negation && self.intermediates.floor().is_some() {
            "negation makes negative steps, which these intermediates forbid; allow integers or \
             fractions, or leave negation out"
                .into()
        } else {
            return Ok(());
        };
        Err(Error::Rules(fault))
    }

    /// Refuses a hand for which the rules have no meaning.
    #[inline]
    pub(crate) fn validate_hand(&self, cards: &[Number]) -> Result<(), Error> {
        if self.concat
            && let Some(card) = cards.iter().find(|card| !card.is_natural())
        {
            return Err(Error::Rules(format!(
                "{card} cannot be written together with a neighbour; concatenation needs whole \
                 numbers from 0"
            )));
        }
        let Some(demanded) = self.with_ops.as_ref().map(Vec::len) else {
            return Ok(());
        };
        let gaps = cards.len() - 1;
        let may_be_fewer = self.concat || self.usage == Usage::Any;
        if demanded > gaps || (demanded < gaps && !may_be_fewer) {
            return Err(Error::Rules(format!(
                "a hand of {} takes {} {gaps} operators, but the rules demand {demanded}",
                cards.len(),
                if may_be_fewer { "at most" } else { "exactly" },
            )));
        }
        Ok(())
    }
}
