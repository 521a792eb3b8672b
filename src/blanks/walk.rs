//! Tries every filling of a template, reading it from left to right as a calculator would.
//!
//! Operators wait on a stack until their right operand is complete, so all the fillings that start
//! alike share the work on that start. Where brackets may be placed, an operator may also be applied
//! sooner or later than its precedence says, which tries every way to group the line once.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::choices::Choice;
use super::line;
use super::remainders::Remainders;
use crate::check::filling::is_true;
use crate::check::{Span, Token};
use crate::expr::evaluate::Fault;
use crate::rules::Binding;
use crate::run::{Lease, Turns, Watch};
use crate::{Op, Rules, Stop, Unary};

/// What the walks of one template share. Each takes one task: some of the choices at each place.
pub(super) struct Search<'a> {
    pub rules: Rules,
    pub most_added: usize,
    pub wants_one: bool,
    pub watch: &'a Watch<'a>,
    pub memory: Lease<'a>,
    /// Whether the bound on steps has cut a line.
    pub is_cut: AtomicBool,
    /// One for each task.
    pub turns: Turns<'a>,
}

impl Search<'_> {
    /// The true lines of the task that has this `turn`.
    pub fn walk(&self, turn: u64, choices: &[&[Choice]]) -> Result<Vec<String>, Stop> {
        let taken = choices.iter().map(|choices| &choices[0].token).collect();
        let mut walk = Walk {
            search: self,
            turn,
            choices,
            taken,
            spent: 0,
            added: vec![],
            steps: 0,
            lines: vec![],
        };
        match walk.before_operand(0, &Waiting::Nothing) {
            Err(Some(stop)) => Err(stop),
            _ => Ok(walk.lines),
        }
    }
}

/// A finished part of the line, which starts at token `start`.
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

/// A walk ends early with the limit that stops it, or with none if it is no longer needed.
type Flow = Result<(), Option<Stop>>;

struct Walk<'a> {
    search: &'a Search<'a>,
    turn: u64,
    choices: &'a [&'a [Choice]],
    /// What stands at each place that has been passed.
    taken: Vec<&'a Token>,
    spent: u128,
    /// The tokens inside each added pair of brackets, and whether it is that of `a | (b | c)`.
    added: Vec<(Span, bool)>,
    steps: usize,
    lines: Vec<String>,
}

impl Walk<'_> {
    /// Goes on from token `at`, where an operand starts.
    fn before_operand(&mut self, at: usize, waiting: &Waiting) -> Flow {
        match *self.taken[at] {
            Token::Open(_) => self.before_operand(at + 1, &Waiting::Open(at, waiting)),
            Token::Prefix(unary) => {
                self.before_operand(at + 1, &Waiting::Prefix(at, unary, waiting))
            }
            _ => self.each_choice(at, |walk, &Choice { value, .. }| {
                walk.after_operand(
                    at + 1,
                    Operand { value, binding: Binding::Number, start: at },
                    waiting,
                )
            }),
        }
    }

    /// Goes on from token `at`, which follows `operand`.
    fn after_operand(&mut self, at: usize, operand: Operand, waiting: &Waiting) -> Flow {
        match self.taken.get(at) {
            Some(Token::Op(_) | Token::Suffix(_)) => {
                self.each_choice(at, |walk, _| walk.operator(at, operand, waiting))
            }
            _ => self.close(at, operand, waiting),
        }
    }

    fn each_choice(&mut self, at: usize, go_on: impl Fn(&mut Self, &Choice) -> Flow) -> Flow {
        let spent = self.spent;
        for choice in self.choices[at] {
            if spent & (choice.bit | choice.twins) == choice.twins {
                (self.taken[at], self.spent) = (&choice.token, spent | choice.spends);
                self.count_step()?;
                go_on(self, choice)?;
            }
        }
        self.spent = spent;
        Ok(())
    }

    /// Goes on with each operand that the operator at `at` may take on its left: first the one that
    /// its binding gives it, and then any other, if brackets may be added.
    fn operator(&mut self, at: usize, left: Operand, waiting: &Waiting) -> Flow {
        let token = self.taken[at];
        let (binding, least) = match token {
            Token::Op(op) => (op.facts().binding, op.facts().operands.0),
            _ => (Binding::Factorial, Binding::Number),
        };
        let is_taken = match waiting {
            Waiting::Binary(_, op, _) => binding < op.facts().operands.1,
            Waiting::Prefix(_, unary, _) => binding < unary.facts().operand,
            _ => false,
        };
        let added = self.added.len();
        let ways = if added < self.search.most_added { 2 } else { 1 };
        for applies_first in [is_taken, !is_taken].into_iter().take(ways) {
            if applies_first {
                if let Some((left, waiting)) = self.apply(at, left, waiting) {
                    self.operator(at, left, waiting)?;
                }
            } else if self.brackets_fit(left, at, least) {
                let factorial = Operand { value: Remainders::UNKNOWN, binding, ..left };
                match *token {
                    Token::Op(op) => {
                        self.before_operand(at + 1, &Waiting::Binary(left, op, waiting))?
                    }
                    _ => self.after_operand(at + 1, factorial, waiting)?,
                }
            }
            self.added.truncate(added);
        }
        Ok(())
    }

    /// Applies the operator that waits for `right`, which ends before token `end`.
    fn apply<'w>(
        &mut self,
        end: usize,
        right: Operand,
        waiting: &'w Waiting,
    ) -> Option<(Operand, &'w Waiting<'w>)> {
        let (operand, least, below) = match *waiting {
            // The brackets of `a + (b - c)` or `a * (b * c)` would change nothing.
            Waiting::Binary(left, op, below)
                if !op.commutes() || right.binding != op.facts().binding =>
            {
                let (value, binding) = (left.value.apply(op, right.value), op.facts().binding);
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
            let regroups_joins =
                operand.binding == Binding::Join && least == Op::Join.facts().operands.1;
            self.added.push((operand.start..end, regroups_joins));
        }
        self.added.len() <= self.search.most_added
    }

    /// Applies all that waits within a pair of brackets or a side, which ends before token `at`.
    fn close(&mut self, at: usize, operand: Operand, waiting: &Waiting) -> Flow {
        self.count_step()?;
        match *waiting {
            Waiting::Open(start, below) => self.after_operand(
                at + 1,
                Operand { binding: Binding::Number, start, ..operand },
                below,
            ),
            Waiting::Nothing => self.before_operand(at + 1, &Waiting::LeftSide(operand.value)),
            Waiting::LeftSide(left) if left.may_equal(operand.value) => self.confirm(),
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

    fn count_step(&mut self) -> Flow {
        self.steps += 1;
        if self.steps.is_multiple_of(1 << 14) { self.check() } else { Ok(()) }
    }

    fn check(&self) -> Flow {
        if self.search.turns.is_needed(self.turn) {
            Ok(self.search.watch.check()?)
        } else {
            Err(None)
        }
    }

    /// Shows the checker a line that may be true, and keeps it if it is.
    fn confirm(&mut self) -> Flow {
        let Search { rules, memory, is_cut, turns, wants_one, .. } = self.search;
        let without = |dropped: Option<&Span>| {
            let pairs =
                self.added.iter().map(|(pair, _)| pair).filter(|&pair| Some(pair) != dropped);
            line(&self.taken, &Vec::from_iter(pairs))
        };
        // Brackets between joins matter only where a 0 would vanish.
        let is_idle = |(pair, regroups_joins): &(Span, bool)| {
            *regroups_joins && is_true(&without(Some(pair)), rules) == Ok(true)
        };
        let line = without(None);
        match is_true(&line, rules) {
            Ok(true) if !self.added.iter().any(is_idle) => {
                memory.grow(line.capacity() + 2 * size_of::<String>())?;
                self.lines.push(line);
                if *wants_one {
                    turns.end_with(self.turn);
                    return Err(None);
                }
            }
            Err((_, Fault::TooLarge)) => is_cut.store(true, Relaxed),
            _ => {}
        }
        self.check()
    }
}
