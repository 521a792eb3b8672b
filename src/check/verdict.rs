//! The outcome of a check.

use std::ops::Range;

use derive_more::Display;

/// A stretch of bytes, or of nodes.
pub(crate) type Span = Range<usize>;
/// What a text comes to, unless it has a flaw.
pub(crate) type Checked<T = ()> = Result<T, Flaw>;

/// Whether an answer is right. See [`Solver::check`](crate::Solver::check).
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    /// The answer keeps every rule and reaches the goal.
    Valid,
    /// The answer is wrong or unreadable.
    Invalid(Flaw),
}

/// The first thing found wrong with an answer. It prints as its message.
#[derive(Debug, Clone, PartialEq, Eq, Display)]
#[display("{message}")]
#[non_exhaustive]
pub struct Flaw {
    /// The kind of fault.
    pub reason: Reason,
    /// What is wrong, in words, such as "uses 4 twice; the hand has one".
    pub message: String,
    /// The bytes of the answer that are at fault, where the fault has a place.
    pub span: Option<Range<usize>>,
    /// Which case it is of [`Reason::WrongNumbers`] or [`Reason::WrongValue`].
    pub detail: Option<Detail>,
}

/// The cases of wrong numbers, and of a wrong value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Detail {
    /// A number of the hand is left out.
    Unused,
    /// A number is used more often than it is in hand.
    Reused,
    /// A number is not in the hand at all.
    Foreign,
    /// The answer says that there is no solution, and there is one.
    FalseClaim,
    /// The value would meet the goal, but a better one can be made.
    NotBest,
    /// The value does not meet the goal.
    OtherValue,
}

impl Detail {
    /// Its name in a record, such as `false-claim`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unused => "unused",
            Self::Reused => "reused",
            Self::Foreign => "foreign",
            Self::FalseClaim => "false-claim",
            Self::NotBest => "not-best",
            Self::OtherValue => "other-value",
        }
    }

    pub(crate) fn flaw(self, message: impl Into<String>) -> Flaw {
        let reason = if self <= Self::Foreign { Reason::WrongNumbers } else { Reason::WrongValue };
        Flaw { detail: Some(self), ..reason.flaw(message) }
    }
}

/// The kinds of fault. Each prints in kebab case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
#[display("{}", self.name())]
#[non_exhaustive]
pub enum Reason {
    /// There is nothing to judge.
    NoAnswer,
    /// The text is not an expression.
    Syntax,
    /// An operator, a negation or a bracket that the rules forbid.
    OperatorNotAllowed,
    /// A number is not in the hand, is used too often, or is left out.
    WrongNumbers,
    /// The numbers are out of order.
    WrongOrder,
    /// A divisor is zero.
    DivisionByZero,
    /// A step yields a value that the rules forbid.
    IntermediateNotAllowed,
    /// The value is not the answer, or a claim of no solution is false.
    WrongValue,
    /// A step's result, or its list of what is left, is not true.
    WrongStep,
    /// A filling changes what its template has written.
    WrongTemplate,
}

impl Flaw {
    pub(crate) fn at(self, span: impl Into<Option<Span>>) -> Self {
        Self { span: span.into(), ..self }
    }

    pub(crate) fn at_node(self, at: usize) -> Self {
        self.at(at..at + 1)
    }

    /// The same flaw, with some words before its message.
    pub(crate) fn after(self, words: impl std::fmt::Display) -> Self {
        Self { message: format!("{words} {self}"), ..self }
    }

    /// The character of `text` at which the flaw starts, from 1.
    pub(crate) fn column(&self, text: &str) -> Option<usize> {
        Some(text.get(..self.span.as_ref()?.start)?.chars().count() + 1)
    }
}

impl Reason {
    /// The name that it prints as, such as `wrong-value`.
    pub fn name(self) -> &'static str {
        match self {
            Self::NoAnswer => "no-answer",
            Self::Syntax => "syntax",
            Self::OperatorNotAllowed => "operator-not-allowed",
            Self::WrongNumbers => "wrong-numbers",
            Self::WrongOrder => "wrong-order",
            Self::DivisionByZero => "division-by-zero",
            Self::IntermediateNotAllowed => "intermediate-not-allowed",
            Self::WrongValue => "wrong-value",
            Self::WrongStep => "wrong-step",
            Self::WrongTemplate => "wrong-template",
        }
    }

    /// Wrong numbers and a wrong value have a [`Detail`] to make their flaw.
    pub(crate) fn flaw(self, message: impl Into<String>) -> Flaw {
        Flaw { reason: self, message: message.into(), span: None, detail: None }
    }
}
