//! Refuses rules that have no meaning, with the reason.

use super::arithmetic::digits;
use super::{Rules, Usage};
use crate::puzzle::hand::MAX_CARDS;
use crate::puzzle::literal::MAX_DIGITS;
use crate::{Error, Goal, Number, Op, Puzzle};

impl Rules {
    /// Refuses rules that have no meaning for any hand.
    pub(crate) fn validate(&self) -> Result<(), Error> {
        let mut demanded = self.with_ops.iter().flatten();
        let fault = if self.ops.is_empty() {
            "no operator is allowed; name at least one of + - * / ^ |".into()
        } else if let Some(op) = demanded.find(|op| !self.ops.contains(op)) {
            format!("{op} is among the operators to use, but not among those allowed")
        } else if let Some(contradiction) = self.contradiction() {
            contradiction.into()
        } else if self.max_step.as_ref().is_some_and(|most| !is_bound(most)) {
            format!("--max-step takes a whole number from 1, of at most {MAX_DIGITS} digits")
        } else {
            return Ok(());
        };
        Err(Error::Rules(fault))
    }

    fn contradiction(&self) -> Option<&'static str> {
        first_that_applies([
            (
                self.negation && self.intermediates.floor().is_some(),
                "negation makes negative steps, which these intermediates forbid; allow integers \
                 or fractions, or leave negation out",
            ),
            (
                self.in_order && self.any_order,
                "--in-order keeps the order and --any-order lifts it; leave one out",
            ),
            (
                self.any_order && !self.concat,
                "--any-order lifts the order that --concat implies; add --concat, or leave it out",
            ),
            (
                self.repeating && !self.decimal_point,
                "--repeating repeats the digits after a point; add --decimal-point, or leave it out",
            ),
            (
                self.in_order && self.usage == Usage::Repeat,
                "--use repeat takes the numbers in any order, so --in-order has no meaning for \
                 it; leave one out",
            ),
            (
                !self.brackets && self.max_brackets.is_some_and(|most| most > 0),
                "--no-brackets forbids the brackets that --max-brackets allows; leave one out",
            ),
            (
                self.left_to_right && self.bracket_limit().is_some(),
                "--left-to-right has neither precedence nor brackets, so --no-brackets and \
                 --max-brackets have no meaning for it; leave them out",
            ),
        ])
    }

    /// Fails, with the reason, if [`Solver::difficulty`](crate::Solver::difficulty) cannot score
    /// puzzles under these rules.
    pub fn validate_difficulty(&self) -> Result<(), Error> {
        let unscored = first_that_applies([
            (self.ops.contains(&Op::Pow), "^"),
            (self.ops.contains(&Op::Join), "|"),
            (self.sqrt, "--sqrt"),
            (self.factorial, "--factorial"),
            (self.double_factorial, "--double-factorial"),
            (self.any_order, "--any-order"),
            (self.decimal_point, "--decimal-point"),
            (self.usage == Usage::Repeat, "--use repeat"),
            (self.left_to_right, "--left-to-right"),
            (self.max_brackets.is_some(), "--max-brackets"),
            (self.max_step.is_some(), "--max-step"),
        ]);
        match unscored {
            None => Ok(()),
            Some(rule) => Err(Error::Rules(format!(
                "difficulty cannot be scored under {rule}, as the scale was fitted to people's \
                 play with + - * / alone; leave out one or the other"
            ))),
        }
    }

    /// Fails, with the reason, if [`Solver::moves`](crate::Solver::moves) and
    /// [labels](crate::Reading::label_steps) have no meaning under these rules.
    pub fn validate_moves(&self) -> Result<(), Error> {
        self.binds_later_steps().map_or(Ok(()), |rule| {
            Err(Error::Rules(format!(
                "single steps cannot be judged under {rule}, since what a step leaves is then not \
                 simply a hand; leave that rule out"
            )))
        })
    }

    /// The rule, if there is one, under which what a step leaves is not simply a hand.
    pub(crate) fn binds_later_steps(&self) -> Option<&'static str> {
        first_that_applies([
            (self.concat, "--concat"),
            (self.in_order, "--in-order"),
            (self.decimal_point, "--decimal-point"),
            (self.with_ops.is_some(), "--with-ops"),
            (self.usage == Usage::Repeat, "--use repeat"),
            (self.left_to_right, "--left-to-right"),
            (!self.brackets, "--no-brackets"),
            (self.max_brackets.is_some(), "--max-brackets"),
        ])
    }

    /// Refuses a puzzle for which the rules have no meaning.
    #[inline]
    pub(crate) fn validate_puzzle(&self, puzzle: &Puzzle) -> Result<(), Error> {
        if !puzzle.target().is_integer() && self.goal != Goal::Exact {
            return Err(fraction_needs_exact(puzzle.target()));
        }
        self.validate_hand(puzzle.cards())
    }

    /// Refuses a hand for which the rules have no meaning.
    #[inline]
    pub(crate) fn validate_hand(&self, cards: &[Number]) -> Result<(), Error> {
        if (self.concat || self.decimal_point)
            && let Some(card) = cards.iter().find(|card| !card.is_natural())
        {
            let what = match self.concat {
                true => "be written together with a neighbour; concatenation",
                false => "take a decimal point; that",
            };
            return Err(Error::Rules(format!("{card} cannot {what} needs whole numbers from 0")));
        }
        let Some(demanded) = self.with_ops.as_ref().map(Vec::len) else {
            return Ok(());
        };
        let most = match self.usage {
            Usage::Repeat => MAX_CARDS,
            _ => cards.len(),
        };
        let (gaps, may_be_fewer) = (most - 1, self.concat || self.usage != Usage::All);
        if demanded > gaps || (demanded < gaps && !may_be_fewer) {
            return Err(Error::Rules(format!(
                "a hand of {most} takes {} {gaps} operators, but the rules demand {demanded}",
                if may_be_fewer { "at most" } else { "exactly" },
            )));
        }
        Ok(())
    }
}

fn first_that_applies<T>(cases: impl IntoIterator<Item = (bool, T)>) -> Option<T> {
    cases.into_iter().find_map(|(applies, case)| applies.then_some(case))
}

pub(super) fn is_bound(number: &Number) -> bool {
    number.check_input().is_ok() && number.is_integer() && number.sign().is_gt()
}

#[cold]
fn fraction_needs_exact(target: &Number) -> Error {
    // A short decimal is shown as it was most likely written. A float prints it exactly.
    let is_short = target.bits() < 20 && digits::places(target).is_some_and(|places| places < 7);
    let (num, den) = target.rounded_terms();
    let shown = if is_short { (num / den).to_string() } else { target.to_string() };
    Error::Input(format!(
        "the target {shown} is not an integer, and only the goal `exact` takes a fraction; use --goal exact"
    ))
}
