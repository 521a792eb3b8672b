//! The `player` convention: solutions that differ only in how they waste cards are the same.
//!
//! A form *reduces* to a smaller one by dropping what has no effect, at any depth:
//!
//! - terms of a sum that add up to 0, such as `+ 0`, `+ (3 - 2 - 1)` or `+ y - y`;
//! - factors of a product that multiply to 1, such as `* 1`, `/ (3 - 2)` or `* y / y`;
//! - everything that a zero multiplies, or is divided by;
//! - an exponent that leaves its base as it is, as in `x^1` and `1^y`, and the 0 of `0 | x`.
//!
//! Two solutions are the same when a chain of reductions, taken in either direction, joins them.

use rustc_hash::FxHashMap;

use super::forms::{FORM_BYTES, Form, Forms, Node, Operands};
use crate::rules::arithmetic::Bound;
use crate::run::{Lease, Watch};
use crate::{Number, Op, Operator, Stop};

pub(super) struct Player<'a> {
    forms: &'a mut Forms,
    /// The value of each label.
    cards: &'a [Number],
    watch: &'a Watch<'a>,
    memory: Lease<'a>,
    /// For each node that has been met, the forms that one reduction makes of it.
    reductions: FxHashMap<usize, Operands>,
    /// A union-find forest over the forms that have been explored.
    parents: FxHashMap<Form, Form>,
}

impl<'a> Player<'a> {
    pub fn new(forms: &'a mut Forms, cards: &'a [Number], watch: &'a Watch<'a>) -> Self {
        let (reductions, parents) = Default::default();
        Self { forms, cards, watch, memory: watch.lease(), reductions, parents }
    }

    /// Joins a form with all that it reduces to.
    pub fn explore(&mut self, form: Form) -> Result<(), Stop> {
        if self.parents.contains_key(&form) {
            return Ok(());
        }
        self.parents.insert(form, form);
        for reduced in self.reductions(form)? {
            self.explore(reduced)?;
            let (root, other) = (self.class(form), self.class(reduced));
            self.parents.insert(root, other);
        }
        Ok(())
    }

    /// The form that stands for an explored form's class.
    pub fn class(&mut self, mut form: Form) -> Form {
        while let parent = self.parents[&form]
            && parent != form
        {
            self.parents.insert(form, self.parents[&parent]);
            form = parent;
        }
        form
    }

    /// The value of a node, without the form's flag.
    fn value(&self, form: Form) -> Number {
        match *self.forms.node(form) {
            Node::Card(label) | Node::Opaque(.., label) => self.cards[label as usize].clone(),
            Node::Group { additive, ref operands } => {
                let neutral = Number::from(i64::from(!additive));
                operands
                    .iter()
                    .fold(neutral, |total, &operand| self.extend(&total, operand, additive))
            }
        }
    }

    fn extend(&self, total: &Number, operand: Form, additive: bool) -> Number {
        let op = Op::ALL[2 * usize::from(!additive) + usize::from(operand.is_flagged())];
        // The forms are those of legal expressions, so no divisor is zero.
        (op.facts().value)(total, &self.value(operand), &Bound::None)
            .unwrap_or_else(|_| total.clone())
    }

    fn reductions(&mut self, form: Form) -> Result<Operands, Stop> {
        let unsigned = match self.reductions.get(&form.node()).cloned() {
            Some(known) => known,
            None => {
                let found = match self.forms.node(form).clone() {
                    Node::Card(_) => Operands::new(),
                    Node::Group { additive, operands } => self.reduce(&operands, additive)?,
                    Node::Opaque(operator, operands, label) => {
                        self.reduce_opaque(operator, &operands, label)?
                    }
                };
                self.memory.grow(2 * FORM_BYTES + size_of_val(&found[..]))?;
                self.reductions.entry(form.node()).or_insert(found).clone()
            }
        };
        Ok(unsigned
            .iter()
            .map(|&reduced| self.forms.negated_if(reduced, form.is_flagged()))
            .collect())
    }

    /// The forms that one reduction makes of a sum or a product.
    fn reduce(&mut self, operands: &[Form], additive: bool) -> Result<Operands, Stop> {
        let mut found = Operands::new();
        let neutral = Number::from(i64::from(!additive));
        self.drop_neutral(operands, additive, (0, 0), &neutral, &mut found)?;
        for (at, &operand) in operands.iter().enumerate() {
            if !additive && self.value(operand).is(0) {
                // The sign of the other factors goes with them.
                found.extend([operand, self.forms.negated_if(operand, true)]);
            }
            for reduced in self.reductions(operand.unflagged())? {
                let added = Some((reduced, operand.is_flagged()));
                found.push(self.forms.rebuild(operands, additive, !(1 << at), added));
            }
        }
        found.sort_unstable();
        found.dedup();
        Ok(found)
    }

    fn reduce_opaque(
        &mut self,
        operator: Operator,
        operands: &[Form],
        label: u32,
    ) -> Result<Operands, Stop> {
        let main = match operator {
            Operator::Binary(Op::Join) => operands[1],
            _ => operands[0],
        };
        let change = self.extend(&self.cards[label as usize], main.opposite(), true);
        let mut found = Operands::from_iter(change.is(0).then_some(main));
        for (at, &operand) in operands.iter().enumerate() {
            for reduced in self.reductions(operand)? {
                let mut operands = Operands::from(operands);
                operands[at] = reduced;
                found.push(self.forms.opaque(operator, &operands, label));
            }
        }
        Ok(found)
    }

    /// Tries adding each operand from `next` on to those `dropped`, which come to `total`.
    fn drop_neutral(
        &mut self,
        operands: &[Form],
        additive: bool,
        (dropped, next): (u64, usize),
        total: &Number,
        found: &mut Operands,
    ) -> Result<(), Stop> {
        self.watch.spend(16)?;
        for at in next..operands.len() {
            // Of equal operands, only the first that is left is worth dropping.
            if at > next && operands[at] == operands[at - 1] {
                continue;
            }
            let (dropped, total) = (dropped | 1 << at, self.extend(total, operands[at], additive));
            // A factor may be -1 only because its sign was pulled out, so the sign stays behind.
            let is_neutral = if additive { total.is(0) } else { total.is(1) || total.is(-1) };
            let mut kept = operands.iter().enumerate().filter(|(at, _)| dropped >> at & 1 == 0);
            if is_neutral && kept.any(|(_, operand)| additive || !operand.is_flagged()) {
                let rest = self.forms.rebuild(operands, additive, !dropped, None);
                found.push(self.forms.negated_if(rest, total.is_negative()));
            }
            self.drop_neutral(operands, additive, (dropped, at + 1), &total, found)?;
        }
        Ok(())
    }
}
