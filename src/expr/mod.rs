//! Expressions: how they are stored, evaluated, tidied and printed.

mod decimal;
pub(crate) mod evaluate;
mod print;
pub(crate) mod short;
mod step;
mod tidy;

pub(crate) use decimal::Decimal;
pub use step::{Operator, Step};

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use derive_more::Debug;

use crate::rules::Binding;
use crate::{Number, Op, Unary};
use short::{Shape, Short};

/// An expression over a hand's numbers.
///
/// It prints as ASCII with the usual precedence. A negative or fractional number of the hand stands
/// in brackets, as in `(-3)` and `(1/2)`.
///
/// ```
/// use numgame::{Game, Puzzle, Solver};
///
/// let solver = Solver::new(Game::TwentyFour.rules())?;
/// let answer = solver.solve(&Puzzle::new("3 3 8 8".parse()?, 24)?)?;
/// let witness = answer.witness().unwrap();
/// assert_eq!(witness.to_string(), "8 / (3 - 8 / 3)");
/// assert_eq!(witness.steps()[1].to_string(), "3 - 8/3 = 1/3");
/// # Ok::<(), numgame::Error>(())
/// ```
#[derive(Clone, Debug)]
#[debug("{self}")]
pub struct Expr(Repr);

#[derive(Clone)]
enum Repr {
    /// In postfix order, so that an operand is a slice and evaluation needs no recursion.
    Nodes(Vec<Node>),
    Short(Short),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Number(Number),
    Decimal(Arc<Decimal>),
    Unary(Unary),
    Binary(Op),
}

impl Node {
    pub const NEGATE: Self = Self::Unary(Unary::Negate);

    /// The value, unless this is an operator.
    #[inline]
    pub fn number(&self) -> Option<&Number> {
        match self {
            Self::Number(number) => Some(number),
            Self::Decimal(decimal) => Some(&decimal.value),
            _ => None,
        }
    }

    /// The digits that a number is written with, without any point.
    pub fn digits(&self) -> String {
        match self {
            Self::Decimal(decimal) => decimal.digits.clone(),
            _ => self.number().map(Number::to_string).unwrap_or_default(),
        }
    }

    /// How tightly an operand that ends with this node holds together.
    fn binding(&self) -> Binding {
        match self {
            Self::Unary(unary) => unary.facts().binding,
            Self::Binary(op) => op.facts().binding,
            _ => Binding::Number,
        }
    }
}

impl Expr {
    /// `nodes` must be one whole expression in postfix order.
    pub(crate) fn from_postfix(nodes: Vec<Node>) -> Self {
        Self(Repr::Nodes(nodes))
    }

    /// `shape` must be one whole expression, with at least one step.
    #[inline]
    pub(crate) fn of_shape(shape: Shape, cards: &[Number]) -> Self {
        Short::new(shape, cards).map_or_else(|| Self::from_postfix(shape.nodes(cards)), Self::from)
    }

    pub(crate) fn number(number: Number) -> Self {
        Self::from_postfix(vec![Node::Number(number)])
    }

    pub(crate) fn join(self, op: Op, right: Self) -> Self {
        Self::from_postfix([&*self.nodes(), &right.nodes(), &[Node::Binary(op)]].concat())
    }

    pub(crate) fn under(self, unary: Unary) -> Self {
        Self::from_postfix([&*self.nodes(), &[Node::Unary(unary)]].concat())
    }

    pub(crate) fn operators(&self) -> u16 {
        self.nodes().iter().filter(|node| node.number().is_none()).count() as u16
    }

    #[inline]
    pub(crate) fn as_short(&self) -> Option<&Short> {
        match &self.0 {
            Repr::Nodes(_) => None,
            Repr::Short(short) => Some(short),
        }
    }

    pub(crate) fn nodes(&self) -> Cow<'_, [Node]> {
        match &self.0 {
            Repr::Nodes(nodes) => nodes.into(),
            Repr::Short(short) => short.nodes().into(),
        }
    }
}

impl From<Short> for Expr {
    #[inline]
    fn from(short: Short) -> Self {
        Self(Repr::Short(short))
    }
}

impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.nodes() == other.nodes()
    }
}

impl Eq for Expr {}

impl Hash for Expr {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.nodes().hash(state);
    }
}

/// The last whole operand of `nodes`, and what stands before it.
pub(crate) fn split_operand(nodes: &[Node]) -> (&[Node], &[Node]) {
    let (mut start, mut missing) = (nodes.len(), 1);
    while missing > 0 && start > 0 {
        start -= 1;
        match nodes[start] {
            Node::Binary(_) => missing += 1,
            Node::Unary(_) => {}
            _ => missing -= 1,
        }
    }
    nodes.split_at(start)
}

/// How many operands of node `at` must stand in brackets. A number's own do not count, as in `(-3)`
/// and `sqrt(4)`.
pub(crate) fn brackets_at(nodes: &[Node], at: usize) -> usize {
    let is_loose = |end: usize, least| usize::from(nodes[end - 1].binding() < least);
    match nodes[at] {
        Node::Unary(unary) => is_loose(at, unary.facts().operand),
        Node::Binary(op) => {
            let (left, right) = op.facts().operands;
            is_loose(split_operand(&nodes[..at]).0.len(), left) + is_loose(at, right)
        }
        _ => 0,
    }
}
