//! Expressions: how they are stored, evaluated, tidied and printed.

pub(crate) mod evaluate;
mod print;
mod tidy;

pub use print::Step;

use crate::{Number, Op};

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
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Expr {
    /// In postfix order, so that an operand is a slice and evaluation needs no recursion.
    nodes: Vec<Node>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Number(Number),
    Negate,
    Binary(Op),
}

impl Expr {
    /// `nodes` must be one whole expression in postfix order.
    pub(crate) fn from_postfix(nodes: Vec<Node>) -> Self {
        Self { nodes }
    }

    pub(crate) fn number(number: Number) -> Self {
        Self {
            nodes: vec![Node::Number(number)],
        }
    }

    pub(crate) fn join(mut self, op: Op, right: Self) -> Self {
        self.nodes.extend(right.nodes);
        self.nodes.push(Node::Binary(op));
        self
    }

    pub(crate) fn negated_if(mut self, negate: bool) -> Self {
        self.nodes.extend(negate.then_some(Node::Negate));
        self
    }

    pub(crate) fn nodes(&self) -> &[Node] {
        &self.nodes
    }
}

/// The last whole operand of `nodes`, and what stands before it.
pub(crate) fn split_operand(nodes: &[Node]) -> (&[Node], &[Node]) {
    let (mut start, mut missing) = (nodes.len(), 1);
    while missing > 0 && start > 0 {
        start -= 1;
        match nodes[start] {
            Node::Number(_) => missing -= 1,
            Node::Negate => {}
            Node::Binary(_) => missing += 1,
        }
    }
    nodes.split_at(start)
}

/// The operator that an operand applies last, if that is a binary one.
fn last_op(nodes: &[Node]) -> Option<Op> {
    match nodes.last() {
        Some(Node::Binary(op)) => Some(*op),
        _ => None,
    }
}

/// Whether `operand` must stand in brackets beside `op`.
pub(crate) fn needs_brackets(operand: Option<Op>, op: Op, on_right: bool) -> bool {
    operand.is_some_and(|inner| {
        let same_family = inner.is_additive() == op.is_additive();
        if same_family {
            on_right
        } else {
            inner.is_additive()
        }
    })
}
