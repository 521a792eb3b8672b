//! Tries every filling of a template, reading it from left to right as a calculator would.
//!
//! Operators wait on a stack until their right operand is complete, so all the fillings that start
//! alike share the work on that start. Where brackets may be placed, an operator may also be applied
//! sooner or later than its precedence says, which tries every way to group the line once.
//!
//! Values are only screened here. Each is a numerator and a denominator modulo 2^64, never reduced.
//! Sides that are equal have equal cross products, and so equal remainders: no true line is lost. A
//! line that passes is shown to the checker, whose exact arithmetic decides.

use std::num::Wrapping;
use std::ops::Range;

use super::{Template, line};
use crate::check::Piece;
use crate::rules::Binding;
use crate::{BigInt, Number, Op, Rules, Stop, Unary, Usage};

#[derive(Clone, Copy)]
struct Remainders(Wrapping<u64>, Wrapping<u64>);

impl Remainders {
    /// Stands for a value that is not followed. It stays so, and passes every screen.
    const UNKNOWN: Self = Self(Wrapping(0), Wrapping(0));

    fn of(number: &Number) -> Self {
        let low_bits = |term: &BigInt| {
            let low = Wrapping(term.iter_u64_digits().next().unwrap_or(0));
            if *term < BigInt::ZERO { -low } else { low }
        };
        match number.to_i64() {
            Some(small) => Self(Wrapping(small as u64), Wrapping(1)),
            None => Self(low_bits(number.to_ratio().numer()), low_bits(number.to_ratio().denom())),
        }
    }

    fn apply(self, op: Op, Self(c, d): Self) -> Self {
        let Self(a, b) = self;
        match op {
            Op::Add => Self(a * d + c * b, b * d),
            Op::Sub => Self(a * d - c * b, b * d),
            Op::Mul => Self(a * c, b * d),
            Op::Div => Self(a * d, b * c),
            _ => Self::UNKNOWN,
        }
    }

    fn apply_unary(self, unary: Unary) -> Self {
        if unary == Unary::Negate { Self(-self.0, self.1) } else { Self::UNKNOWN }
    }
}

/// A finished part of the line, which starts at piece `start`.
#[derive(Clone, Copy)]
struct Operand {
    value: Remainders,
    binding: Binding,
    start: usize,
}

/// What waits for the operand that is being read, and what waits below that.
enum Waiting<'w> {
    Nothing,
    Binary(Operand, Op, &'w Self),
    Prefix(usize, Unary, &'w Self),
    Open(usize, &'w Self),
    LeftSide(Remainders),
}

/// Why a walk ends early.
pub(super) enum Halt {
    Enough,
    Stopped(Stop),
}

pub(super) type Flow = Result<(), Halt>;

/// The things that one kind of blank may take.
struct Stock<T> {
    items: Vec<T>,
    /// One bit for each item that is spent.
    spent: u64,
    /// For each item, one bit for each equal one before it.
    twins: Vec<u64>,
    repeats: bool,
    in_order: bool,
}

impl<T: PartialEq> Stock<T> {
    fn new(items: Vec<T>, repeats: bool, in_order: bool) -> Self {
        let twins = |at| (0..at).filter(|&it| items[it] == items[at]).map(|it| 1 << it).sum();
        Self { twins: (0..items.len()).map(twins).collect(), items, spent: 0, repeats, in_order }
    }

    /// What is spent once item `at` is taken; `None` if it cannot be, or an equal one comes first.
    fn after_taking(&self, at: usize) -> Option<u64> {
        let is_free = self.spent >> at & 1 == 0 && self.twins[at] & !self.spent == 0;
        is_free.then(|| match (self.repeats, self.in_order) {
            (true, _) => 0,
            (_, true) => u64::MAX >> (63 - at),
            _ => self.spent | 1 << at,
        })
    }
}

struct Walk<'a> {
    pieces: &'a [Piece],
    /// The value of each piece that is a number.
    written: Vec<Remainders>,
    numbers: Stock<&'a Number>,
    cards: Vec<Remainders>,
    ops: Stock<Op>,
    /// For each blank that has been passed, the place in its stock of what it took.
    taken: Vec<usize>,
    /// What the first blanks must take.
    forced: &'a [usize],
    added: Vec<Range<usize>>,
    most_added: usize,
    steps: usize,
    check: &'a dyn Fn() -> Flow,
    visit: &'a mut dyn FnMut(String) -> Flow,
}

fn operators(rules: &Rules) -> Vec<Op> {
    rules.with_ops.clone().unwrap_or_else(|| rules.binaries().collect())
}

/// How many things each blank of a template chooses from, at most.
pub(super) fn choices(template: &Template, rules: &Rules) -> Vec<usize> {
    let ops = operators(rules).len();
    let choices = |piece: &Piece| match piece {
        Piece::NumberBlank => Some(template.numbers.len()),
        Piece::OpBlank => Some(ops),
        _ => None,
    };
    template.pieces.iter().filter_map(choices).collect()
}

/// Shows `visit` each line that may be true, among those whose first blanks take the `forced` choices.
/// It calls `check` every few thousand steps.
pub(super) fn walk(
    template: &Template,
    rules: &Rules,
    forced: &[usize],
    most_added: usize,
    check: &dyn Fn() -> Flow,
    visit: &mut dyn FnMut(String) -> Flow,
) -> Flow {
    let value = |piece: &Piece| match piece {
        Piece::Number(node) => node.number().map_or(Remainders::UNKNOWN, Remainders::of),
        _ => Remainders::UNKNOWN,
    };
    let numbers = &template.numbers;
    let mut walk = Walk {
        pieces: &template.pieces,
        written: template.pieces.iter().map(value).collect(),
        numbers: Stock::new(numbers.iter().collect(), rules.usage == Usage::Repeat, rules.in_order),
        cards: numbers.iter().map(Remainders::of).collect(),
        ops: Stock::new(operators(rules), rules.with_ops.is_none(), false),
        taken: Vec::new(),
        forced,
        added: Vec::new(),
        most_added,
        steps: 0,
        check,
        visit,
    };
    walk.before_operand(0, &Waiting::Nothing)
}

impl Walk<'_> {
    /// Goes on from piece `at`, where an operand starts.
    fn before_operand(&mut self, at: usize, waiting: &Waiting) -> Flow {
        let number = |value| Operand { value, binding: Binding::Number, start: at };
        match self.pieces[at] {
            Piece::Open => self.before_operand(at + 1, &Waiting::Open(at, waiting)),
            Piece::Prefix(unary) => {
                self.before_operand(at + 1, &Waiting::Prefix(at, unary, waiting))
            }
            Piece::NumberBlank => self.each_choice(
                |walk| &mut walk.numbers,
                |walk, card| walk.after_operand(at + 1, number(walk.cards[card]), waiting),
            ),
            _ => self.after_operand(at + 1, number(self.written[at]), waiting),
        }
    }

    /// Goes on from piece `at`, which follows `operand`.
    fn after_operand(&mut self, at: usize, operand: Operand, waiting: &Waiting) -> Flow {
        match self.pieces.get(at) {
            Some(&Piece::Op(op)) => self.operator(at, op, operand, waiting),
            Some(Piece::OpBlank) => self.each_choice(
                |walk| &mut walk.ops,
                |walk, op| walk.operator(at, walk.ops.items[op], operand, waiting),
            ),
            Some(&Piece::Suffix(unary)) => {
                let (binding, least) = (unary.facts().binding, unary.facts().operand);
                self.each_left_operand(
                    at,
                    binding,
                    least,
                    operand,
                    waiting,
                    &|walk, left, waiting| {
                        let value = left.value.apply_unary(unary);
                        walk.after_operand(at + 1, Operand { value, binding, ..left }, waiting)
                    },
                )
            }
            _ => self.close(at, operand, waiting),
        }
    }

    fn operator(&mut self, at: usize, op: Op, operand: Operand, waiting: &Waiting) -> Flow {
        let (binding, least) = (op.facts().binding, op.facts().operands.0);
        self.each_left_operand(at, binding, least, operand, waiting, &|walk, left, waiting| {
            walk.before_operand(at + 1, &Waiting::Binary(left, op, waiting))
        })
    }

    /// Goes on with each operand that the operator at `at` may take on its left: first the one that
    /// its `binding` gives it, and then any other, if brackets may be added.
    fn each_left_operand(
        &mut self,
        at: usize,
        binding: Binding,
        least: Binding,
        operand: Operand,
        waiting: &Waiting,
        go_on: &impl Fn(&mut Self, Operand, &Waiting) -> Flow,
    ) -> Flow {
        let is_taken = match waiting {
            Waiting::Binary(_, op, _) => binding < op.facts().operands.1,
            Waiting::Prefix(_, unary, _) => binding < unary.facts().operand,
            _ => false,
        };
        let ways = if self.added.len() < self.most_added { 2 } else { 1 };
        let added = self.added.len();
        for applies_first in [is_taken, !is_taken].into_iter().take(ways) {
            if !applies_first {
                if self.brackets_fit(operand, at, least) {
                    go_on(self, operand, waiting)?;
                }
            } else if let Some((operand, waiting)) = self.apply(at, operand, waiting) {
                self.each_left_operand(at, binding, least, operand, waiting, go_on)?;
            }
            self.added.truncate(added);
        }
        Ok(())
    }

    /// Applies the operator that waits for `right`, which ends before piece `end`.
    fn apply<'w>(
        &mut self,
        end: usize,
        right: Operand,
        waiting: &'w Waiting<'w>,
    ) -> Option<(Operand, &'w Waiting<'w>)> {
        let (operand, least, below) = match *waiting {
            Waiting::Binary(left, op, below) => {
                let (value, binding) = (left.value.apply(op, right.value), op.facts().binding);
                // The brackets of `a + (b - c)` or `a * (b * c)` would change nothing.
                if op.commutes() && right.binding == binding {
                    return None;
                }
                (Operand { value, binding, ..left }, op.facts().operands.1, below)
            }
            Waiting::Prefix(start, unary, below) => {
                let (value, binding) = (right.value.apply_unary(unary), unary.facts().binding);
                (Operand { value, binding, start }, unary.facts().operand, below)
            }
            _ => return None,
        };
        // A sign needs no brackets after another operator, as in `2 - -3`.
        (right.binding == Binding::Negation || self.brackets_fit(right, end, least))
            .then_some((operand, below))
    }

    /// Adds the brackets that an operand needs if it binds less tightly than `least`.
    fn brackets_fit(&mut self, operand: Operand, end: usize, least: Binding) -> bool {
        if operand.binding < least {
            self.added.push(operand.start..end);
        }
        self.added.len() <= self.most_added
    }

    /// Applies all that waits within a pair of brackets or a side, which ends before piece `at`.
    fn close(&mut self, at: usize, operand: Operand, waiting: &Waiting) -> Flow {
        self.count_step()?;
        match *waiting {
            Waiting::Open(start, below) => {
                let operand = Operand { binding: Binding::Number, start, ..operand };
                self.after_operand(at + 1, operand, below)
            }
            Waiting::Nothing => self.before_operand(at + 1, &Waiting::LeftSide(operand.value)),
            Waiting::LeftSide(left) => self.screen(left, operand.value),
            _ => {
                let added = self.added.len();
                if let Some((operand, below)) = self.apply(at, operand, waiting) {
                    self.close(at, operand, below)?;
                }
                self.added.truncate(added);
                Ok(())
            }
        }
    }

    /// Goes on with each item that the next blank may take from a stock.
    fn each_choice<T: PartialEq>(
        &mut self,
        stock: impl Fn(&mut Self) -> &mut Stock<T>,
        go_on: impl Fn(&mut Self, usize) -> Flow,
    ) -> Flow {
        let (spent, count) = (stock(self).spent, stock(self).items.len());
        for item in self.forced.get(self.taken.len()).map_or(0..count, |&item| item..item + 1) {
            if let Some(now_spent) = stock(self).after_taking(item) {
                stock(self).spent = now_spent;
                self.taken.push(item);
                self.count_step()?;
                go_on(self, item)?;
                self.taken.pop();
                stock(self).spent = spent;
            }
        }
        Ok(())
    }

    fn count_step(&mut self) -> Flow {
        self.steps += 1;
        if self.steps.is_multiple_of(1 << 14) { (self.check)() } else { Ok(()) }
    }

    fn screen(&mut self, left: Remainders, right: Remainders) -> Flow {
        if left.0 * right.1 != right.0 * left.1 {
            return Ok(());
        }
        let mut taken = self.taken.iter().copied();
        let mut take = || taken.next().expect("every blank has been passed");
        let filled = |piece: &Piece| match piece {
            Piece::NumberBlank => Piece::number(self.numbers.items[take()].clone()),
            Piece::OpBlank => Piece::Op(self.ops.items[take()]),
            written => written.clone(),
        };
        (self.visit)(line(&Vec::from_iter(self.pieces.iter().map(filled)), &self.added))
    }
}
