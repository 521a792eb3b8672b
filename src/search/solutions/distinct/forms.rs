//! Normal forms. Two expressions are the same function of the cards, up to swapping equal cards,
//! exactly when they have the same form: sums and products flattened, their operands sorted, and
//! signs pulled to the top.

use smallvec::SmallVec;

use crate::Operator;
use crate::search::core::{BasicOp, OrderedMap};

/// The memory that a form takes, with its place in a hash table.
pub(crate) const FORM_BYTES: usize = 256;

/// A node of [`Forms`], and a flag. On a whole form or a term, the flag is a minus sign; on a
/// factor, it makes a divisor.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Form(u32);

impl Form {
    pub(super) fn of_node(node: usize) -> Self {
        Self(2 * node as u32)
    }

    pub(super) fn node(self) -> usize {
        (self.0 / 2) as usize
    }

    pub(super) fn is_flagged(self) -> bool {
        self.0 % 2 == 1
    }

    pub(super) fn unflagged(self) -> Self {
        Self(self.0 & !1)
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub(super) fn flipped_if(self, flip: bool) -> Self {
        Self(self.0 ^ u32::from(flip))
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

pub(super) type Operands = SmallVec<[Form; 4]>;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Node {
    /// A number, by a label that equal numbers share.
    Card(u32),
    /// The terms of a sum, or the factors of a product.
    Group { additive: bool, operands: Operands },
    /// An operator that obeys no law here, its operands in order, and the label of its value.
    Opaque(Operator, Operands, u32),
}

/// Stores each form once, so that forms are compared by their numbers.
#[derive(Default)]
pub(crate) struct Forms {
    /// Each node, and whether swapping equal cards negates it, as in `a - a`. Such a node is its
    /// own opposite, and never has a minus sign.
    nodes: OrderedMap<Node, bool>,
}

impl Forms {
    pub fn card(&mut self, label: u32) -> Form {
        self.intern(Node::Card(label), false)
    }

    pub fn join(&mut self, left: Form, op: BasicOp, right: Form) -> Form {
        let is_inverse = matches!(op, BasicOp::Sub | BasicOp::Div);
        self.combine(op.is_additive(), [(left, false), (right, is_inverse)])
    }

    pub fn opaque(&mut self, operator: Operator, operands: &[Form], label: u32) -> Form {
        self.intern(Node::Opaque(operator, operands.into(), label), false)
    }

    pub fn is_quotient(&self, form: Form) -> bool {
        matches!(self.node(form), Node::Group { additive: false, operands } if operands.iter().any(|f| f.is_flagged()))
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn node(&self, form: Form) -> &Node {
        self.nodes.get_index(form.node()).expect("a form has a node").0
    }

    pub fn negated_if(&self, form: Form, negate: bool) -> Form {
        if self.nodes[form.node()] { form.unflagged() } else { form.flipped_if(negate) }
    }

    /// The sum or the product of one or more signed forms, each with whether it is subtracted or divides.
    pub(super) fn combine(
        &mut self,
        additive: bool,
        forms: impl IntoIterator<Item = (Form, bool)>,
    ) -> Form {
        let (mut operands, mut is_negated) = (Operands::new(), false);
        for (form, is_inverse) in forms {
            let flat = match self.node(form) {
                Node::Group { additive: inner, operands } if *inner == additive => operands,
                _ => &[form.unflagged()][..],
            };
            // A term keeps its sign, and a factor gives it up to the product.
            if additive {
                let is_minus = is_inverse ^ form.is_flagged();
                operands.extend(flat.iter().map(|&term| self.negated_if(term, is_minus)));
            } else {
                is_negated ^= form.is_flagged();
                operands.extend(flat.iter().map(|factor| factor.flipped_if(is_inverse)));
            }
        }
        operands.sort_unstable();
        let form = match operands[..] {
            [only] if additive || !only.is_flagged() => only,
            _ if additive => self.sum(operands),
            _ => {
                let is_own_opposite = operands.iter().any(|factor| self.nodes[factor.node()]);
                self.intern(Node::Group { additive, operands }, is_own_opposite)
            }
        };
        self.negated_if(form, is_negated)
    }

    /// Of a sum and its opposite, the one whose sorted terms come first is stored.
    fn sum(&mut self, terms: Operands) -> Form {
        let mut opposites: Operands =
            terms.iter().map(|&term| self.negated_if(term, true)).collect();
        opposites.sort_unstable();
        let (is_negated, is_own_opposite) = (opposites < terms, opposites == terms);
        let operands = if is_negated { opposites } else { terms };
        self.intern(Node::Group { additive: true, operands }, is_own_opposite)
            .flipped_if(is_negated)
    }

    /// The sum or product of those `operands` that are `kept`, and perhaps of one more with its flag.
    pub(super) fn rebuild(
        &mut self,
        operands: &[Form],
        additive: bool,
        kept: u64,
        added: Option<(Form, bool)>,
    ) -> Form {
        let kept = operands.iter().enumerate().filter(|(at, _)| kept >> at & 1 == 1);
        let flagged = kept.map(|(_, operand)| (operand.unflagged(), operand.is_flagged()));
        self.combine(additive, flagged.chain(added))
    }

    fn intern(&mut self, node: Node, is_own_opposite: bool) -> Form {
        Form::of_node(self.nodes.insert_full(node, is_own_opposite).0)
    }
}
